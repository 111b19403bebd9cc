"""One account's records, and the part of them that each observer can see."""

import dataclasses
import functools
from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from privaudit.model.actions import USUAL_OFFERS, Offer
from privaudit.model.levels import Observer
from privaudit.model.records import (
    LOOSE_PLATFORMS,
    Chat,
    Contact,
    FieldKind,
    Holding,
    KnownPlace,
    Notice,
    Photo,
    Post,
    ProfileField,
    Record,
    Setting,
    Track,
    Unread,
)

T = TypeVar("T")

_SHELVES: dict[type, str] = {
    Post: "posts",
    Photo: "photos",
    ProfileField: "profile",
    Contact: "contacts",
    Chat: "chats",
    Track: "tracks",
    KnownPlace: "known_places",
    Holding: "holdings",
    Setting: "settings",
    Unread: "unread",
    Notice: "notices",
}
RECORD_KINDS = tuple(name for name in _SHELVES.values() if name not in ("unread", "notices"))


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Account:
    id: str
    """The label in this audit: "a1", "a2" and so on, or "c1" for a companion."""
    platform: str
    title: str = ""
    """The platform's name as people write it."""
    key: str = ""
    """Tells this account from others on its platform. It may be a handle: never show it."""
    offers: tuple[Offer, ...] = USUAL_OFFERS
    """What its platform lets the owner change."""
    posts: tuple[Post, ...] = ()
    photos: tuple[Photo, ...] = ()
    profile: tuple[ProfileField, ...] = ()
    contacts: tuple[Contact, ...] = ()
    chats: tuple[Chat, ...] = ()
    tracks: tuple[Track, ...] = ()
    known_places: tuple[KnownPlace, ...] = ()
    holdings: tuple[Holding, ...] = ()
    settings: tuple[Setting, ...] = ()
    unread: tuple[Unread, ...] = ()
    notices: tuple[Notice, ...] = ()
    _derived: dict[tuple[object, ...], tuple[object, Any]] = dataclasses.field(default_factory=dict)

    @classmethod
    def of(
        cls, id: str, platform: str, records: Iterable[Record], title: str = "", key: str = ""
    ) -> Self:
        """Sort records by kind, dropping the repeats that overlapping exports bring.

        Of records with one id the first is kept. Posts and photos end up in time order, undated
        ones first.
        """
        shelves: dict[str, Any] = defaultdict(dict)
        for record in records:
            shelves[_SHELVES[type(record)]].setdefault(getattr(record, "id", record), record)
        fields: dict[str, Any] = {name: tuple(shelf.values()) for name, shelf in shelves.items()}
        for name in {"posts", "photos"} & fields.keys():
            fields[name] = tuple(sorted(fields[name], key=lambda record: record.time or 0.0))
        return cls(id, platform, title or platform, key, **fields)

    @property
    def label(self) -> str:
        """How findings name the account. A handle here would tie a pseudonym to its owner."""
        return f"{self.title} ({self.id})"

    @property
    def placeless_posts(self) -> tuple[Post, ...]:
        """One and the same tuple for as long as only places change.

        Work that reads no place names it in `derived_from` or `needs`, in place of "posts".
        """
        return _PLACELESS["posts"](self)

    @property
    def placeless_photos(self) -> tuple[Photo, ...]:
        return _PLACELESS["photos"](self)

    @property
    def is_loose_files(self) -> bool:
        return self.platform in LOOSE_PLATFORMS

    def values(self, kind: FieldKind) -> list[str]:
        return [field.value for field in self.profile if field.kind is kind]

    def changed(self, **fields: Any) -> Self:
        """A copy with other records. It reuses what was derived from the unchanged kinds."""
        return dataclasses.replace(self, _derived=dict(self._derived), **fields)

    def seen_by(self, observer: Observer) -> Self:
        """The records that `observer` can see, without the places and cameras that they cannot."""
        if observer is Observer.ARCHIVE:
            return self
        fields: dict[str, Any] = {kind: _VISIBLE[kind, observer](self) for kind in RECORD_KINDS}
        return dataclasses.replace(self, **fields)


def derived_from(*kinds: str) -> Callable[[Callable[[Account], T]], Callable[[Account], T]]:
    """Remember a function of an account for as long as the named record kinds stay the same.

    Observers, analyzers and remedies then share the work. The function must read no other kind.
    """

    def decorate(derive: Callable[[Account], T]) -> Callable[[Account], T]:
        @functools.wraps(derive)
        def remembered(account: Account) -> T:
            inputs = tuple(getattr(account, kind) for kind in kinds)
            key = (derive, *map(id, inputs))
            if key not in account._derived:
                # Holding the inputs keeps their ids from being reused.
                account._derived[key] = (inputs, derive(account))
            result: T = account._derived[key][1]
            return result

        return remembered

    return decorate


def _placeless(kind: str) -> Callable[[Account], tuple[Any, ...]]:
    def project(account: Account) -> tuple[Any, ...]:
        bare = tuple([replace(r, place=None) if r.place else r for r in getattr(account, kind)])
        earlier = (result for key, (_, result) in account._derived.items() if key[0] is project)
        return next((same for same in earlier if same == bare), bare)

    return derived_from(kind)(project)


_PLACELESS = {kind: _placeless(kind) for kind in ("posts", "photos")}
_PARTS = {"posts": ("place",), "photos": ("place", "camera")}
"""What has a visibility apart from its record's."""


def _visible(kind: str, observer: Observer) -> Callable[[Account], tuple[Any, ...]]:
    audiences = observer.audiences

    @derived_from(kind)
    def visible(account: Account) -> tuple[Any, ...]:
        records: tuple[Any, ...] = getattr(account, kind)
        kept = [record for record in records if record.visibility.audience in audiences]
        for name in _PARTS.get(kind, ()):
            for at, part in enumerate(map(attrgetter(name), kept)):
                if part is not None and part.visibility.audience not in audiences:
                    kept[at] = replace(kept[at], **{name: None})
        shown = tuple(kept)
        # Observers who see the same records get the same tuple, and so share derived work.
        wider = _VISIBLE[kind, Observer.PUBLIC](account) if observer.rank else records
        return next((same for same in (records, wider) if same == shown), shown)

    return visible


_VISIBLE = {
    (kind, observer): _visible(kind, observer)
    for kind in RECORD_KINDS
    for observer in (Observer.PUBLIC, Observer.CONTACTS)
}
