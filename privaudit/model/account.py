"""One account's records, and the part of them that each observer can see."""

import dataclasses
import functools
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NoReturn, ParamSpec, Self, TypeVar, cast

from msgspec.structs import replace

from privaudit.model.actions import USUAL_OFFERS, Offer
from privaudit.model.levels import Audience, Observer
from privaudit.model.memo import Memo, Records, Token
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

P = ParamSpec("P")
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
_PARTS = {"posts": ("place",), "photos": ("place", "camera")}
"""What has a visibility apart from its record's."""
_PLACELESS_KEPT = 8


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
    lineage: Token = dataclasses.field(default_factory=Token)
    """Shared by an account and its copies."""
    batch: Token = dataclasses.field(default_factory=Token)
    """Shared by all the accounts of one command."""

    def __post_init__(self) -> None:
        for kind in RECORD_KINDS:
            if not isinstance(records := getattr(self, kind), Records):
                object.__setattr__(self, kind, Records(records))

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
    def order(self) -> tuple[str, str]:
        """Sorts accounts in the same way, whichever export was named first."""
        return self.platform, self.key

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
        return dataclasses.replace(self, **fields)

    def seen_by(self, observer: Observer) -> Self:
        """The records that `observer` can see, without the parts of them that they cannot."""
        if observer is Observer.ARCHIVE:
            return self
        held = (kind for kind in RECORD_KINDS if not isinstance(getattr(self, kind), _Withheld))
        return self.changed(**{kind: _VISIBLE[kind, observer](self) for kind in held})

    def only(self, kinds: Iterable[str]) -> Self:
        """A copy in which reading any other kind of record raises `WithheldError`."""
        wanted = {kind.removeprefix("placeless_") for kind in kinds}
        return self.changed(**{kind: _WITHHELD[kind] for kind in _WITHHELD.keys() - wanted})

    def tokens(self, kinds: Iterable[str]) -> list[Token]:
        """Equal for two accounts only if one is a copy of the other with the same such records."""
        return [self.lineage, *(getattr(self, kind).token for kind in kinds)]


class WithheldError(LookupError):
    """Its argument is the kind of record that was read without being asked for."""


class _Withheld(Records):
    kind: str

    def _refuse(self, *_: object) -> NoReturn:
        raise WithheldError(self.kind)

    __iter__ = __len__ = __getitem__ = __contains__ = __add__ = _refuse


_WITHHELD = {kind: _Withheld() for kind in RECORD_KINDS}
for _kind, _records in _WITHHELD.items():
    _records.kind = _kind

_DERIVED = Memo()


def derived_from(*kinds: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a function of one or more accounts while the named record kinds stay the same.

    Observers, analyzers and remedies then share the work. The function must read no other kind,
    and its result must not hold an account, or neither is ever freed. Without kinds, the result is
    shared by an account and all its copies.
    """

    def decorate(derive: Callable[P, T]) -> Callable[P, T]:
        @functools.wraps(derive)
        def remembered(*accounts: Any) -> T:
            tokens = [token for account in accounts for token in account.tokens(kinds)]
            key = (derive, *(account.label for account in accounts))
            return _DERIVED.get(tokens, key, functools.partial(derive, *accounts))

        return cast(Callable[P, T], remembered)

    return decorate


def per_batch(make: Callable[[], T]) -> Callable[[Account], T]:
    """One store for all accounts of a command and their copies, such as of results by text."""
    return lambda account: _DERIVED.get([account.batch], make, make)


def _placeless(kind: str) -> Callable[[Account], Records]:
    @derived_from()
    def earlier(account: Account) -> deque[Records]:
        return deque(maxlen=_PLACELESS_KEPT)

    @derived_from(kind)
    def placeless(account: Account) -> Records:
        bare = Records([replace(r, place=None) if r.place else r for r in getattr(account, kind)])
        if bare not in (known := earlier(account)):
            known.append(bare)
        return known[known.index(bare)]

    return placeless


_PLACELESS = {kind: _placeless(kind) for kind in ("posts", "photos")}


def _visible(kind: str, observer: Observer) -> Callable[[Account], Records]:
    audiences = observer.audiences

    @derived_from(kind)
    def visible(account: Account) -> Records:
        records: Records = getattr(account, kind)
        kept = [record for record in records if record.visibility.audience in audiences]
        for name in _PARTS.get(kind, ()):
            for at, part in enumerate(map(attrgetter(name), kept)):
                if part is not None and part.visibility.audience not in audiences:
                    kept[at] = replace(kept[at], **{name: None})
        if kind == "photos":
            kept = [_with_visible_inscriptions(photo, audiences) for photo in kept]
        shown = Records(kept)
        # Observers who see the same records get the same tuple, and so share derived work.
        wider = _VISIBLE[kind, Observer.PUBLIC](account) if observer.rank else records
        return next((same for same in (records, wider) if same == shown), shown)

    return visible


def _with_visible_inscriptions(photo: Photo, audiences: frozenset[Audience]) -> Photo:
    shown = tuple(each for each in photo.inscriptions if each.visibility.audience in audiences)
    return photo if shown == photo.inscriptions else replace(photo, inscriptions=shown)


_VISIBLE = {
    (kind, observer): _visible(kind, observer)
    for kind in RECORD_KINDS
    for observer in (Observer.PUBLIC, Observer.CONTACTS)
}
