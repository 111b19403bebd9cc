"""All of an account's words, wherever they stand. Text rules and `scrub` read nothing else."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from privaudit.analyzers.common.lettering.personal import personal_lettering
from privaudit.model.account import Account, derived_from, per_batch
from privaudit.model.findings import Evidence
from privaudit.model.records import (
    Box,
    FieldKind,
    Inscription,
    InscriptionKind,
    Photo,
    Post,
    PostKind,
    ProfileField,
)

H = TypeVar("H")

PASSAGE_KINDS = ("placeless_posts", "placeless_photos", "profile")
"""The `needs` of an analyzer that reads passages."""


class Origin(StrEnum):
    POST = "post"
    PROFILE = "profile"
    COMMUNITY = "community"  # the name of the forum that a post is in
    METADATA = "metadata"
    LETTERING = "lettering"


class Passage(Struct, frozen=True, gc=False):
    text: str
    origin: Origin
    account: str
    record: Post | Photo | ProfileField
    inscription: Inscription | None = None

    @property
    def time(self) -> float | None:
        return None if isinstance(self.record, ProfileField) else self.record.time

    @property
    def field(self) -> FieldKind | None:
        """What the profile or the file says that this text is."""
        if isinstance(self.record, ProfileField):
            return self.record.kind
        return self.inscription.field if self.inscription else None

    @property
    def is_reposted(self) -> bool:
        return isinstance(self.record, Post) and self.record.kind is PostKind.REPOST

    @property
    def is_app_written(self) -> bool:
        return isinstance(self.record, Post) and self.record.app_written

    def evidence(self, start: int = 0, end: int | None = None, value: str = "") -> Evidence:
        """Points at `text[start:end]`: by its span, or in a picture by the box of its lines."""
        end = len(self.text) if end is None else end
        if self.inscription:
            whole = Evidence.of(self.account, self.record, self.inscription.visibility)
            return replace(whole, box=_box_of(self.inscription, start, end), value=value)
        span = None if self.origin is Origin.COMMUNITY else (start, end)
        return replace(Evidence.of(self.account, self.record), span=span, value=value)


def _box_of(inscription: Inscription, start: int, end: int) -> Box | None:
    first, last = (inscription.text.count("\n", 0, at) for at in (start, max(end - 1, start)))
    boxes = inscription.boxes[first : last + 1] or inscription.boxes
    return enclosing(boxes) if boxes else None


def enclosing(boxes: Sequence[Box]) -> Box:
    return Box(
        min(box.left for box in boxes),
        min(box.top for box in boxes),
        max(box.right for box in boxes),
        max(box.bottom for box in boxes),
    )


@derived_from(*PASSAGE_KINDS)
def passages(account: Account) -> tuple[Passage, ...]:
    """The profile's, then the posts' and the pictures', each with the latest first."""
    found = [Passage(f.value, Origin.PROFILE, account.id, f) for f in account.profile if f.value]
    for post in reversed(account.placeless_posts):
        if post.text:
            found.append(Passage(post.text, Origin.POST, account.id, post))
        if post.community:
            found.append(Passage(post.community, Origin.COMMUNITY, account.id, post))
    personal = personal_lettering(account)
    found += [
        Passage(each.text, Origin(each.kind.value), account.id, photo, each)
        for photo in reversed(account.placeless_photos)
        for each in photo.inscriptions
        if each.kind is InscriptionKind.METADATA or each in personal
    ]
    return tuple(found)


def passage_search(
    search: Callable[[Sequence[str]], Iterable[tuple[int, H]]],
) -> Callable[[Account], Iterator[tuple[Passage, H]]]:
    """Turn a search of texts, which gives each hit with its text's index, into one of an account.

    Each distinct text is searched once, for all observers, accounts and changed copies.
    """

    @per_batch
    def searched() -> tuple[set[str], defaultdict[str, list[H]]]:
        return set(), defaultdict(list)

    def hits_in(account: Account) -> Iterator[tuple[Passage, H]]:
        known, hits = searched(account)
        texts = [*dict.fromkeys(p.text for p in passages(account) if p.text not in known)]
        for index, hit in [*search(texts)] if texts else ():
            hits[texts[index]].append(hit)
        known.update(texts)
        return ((p, hit) for p in passages(account) if p.text in hits for hit in hits[p.text])

    return hits_in
