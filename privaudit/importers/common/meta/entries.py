"""One listing of a post or picture in a Meta export, and how two listings of one are joined."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from privaudit.importers.common.audiences import assumed, wider
from privaudit.importers.common.values import Position, union
from privaudit.model.records import PRIVATE, Person, Place, PlaceKind, PostKind, Visibility

_HOUR = 3600
_EDITED_POSTS = 50
_ALIKE_PERCENT = 70


class TimePrecision(NamedTuple):
    """How well an HTML page gives a time. JSON gives it exactly, and has no clock."""

    clock: str = ""
    slack: float = 0.0
    utc_offset: int | None = None
    has_seconds: bool = True


EXACT = TimePrecision()


class Media(Struct, gc=False):
    uri: str
    time: float | None
    """When it was uploaded."""
    taken: float | None = None
    position: Position | None = None
    camera: str = ""
    ip: str = ""
    is_video: bool = False
    is_profile: bool = False
    has_bad_position: bool = False
    precision: TimePrecision = EXACT
    captions: tuple[str, ...] = ()
    """What its album shows with it."""


class ListedPost(Struct, gc=False):
    """One listing of a post."""

    kind: PostKind
    visibility: Visibility
    time: float | None
    text: str = ""
    place: Place | None = None
    media: tuple[Media, ...] = ()
    links: tuple[str, ...] = ()
    tagged: tuple[Person, ...] = ()
    mentioned: tuple[Person, ...] = ()
    app: str = ""
    community: str = ""
    precision: TimePrecision = EXACT


class PendingPhoto(Struct, gc=False):
    id: str
    media: Media
    visibility: Visibility
    tagged: tuple[Person, ...] = ()
    is_placed: bool = False
    """Its post, or another picture of that post, already carries its position."""


class PendingPost(Struct, gc=False):
    entry: ListedPost
    pictures: tuple[PendingPhoto, ...]


def unexplained_place(position: Position, shown: Visibility) -> Place:
    return Place(assumed(shown), PlaceKind.UNEXPLAINED, *position)


class Twins:
    """Finds the listing of a post in another export. Each is given out once."""

    def __init__(self, drafts: list[PendingPost]) -> None:
        self._by_picture = {(d.entry.kind, each.id): d for d in drafts for each in d.pictures}
        self._by_text: dict[object, list[PendingPost]] = defaultdict(list)
        for draft in sorted(drafts, key=_time):
            self._by_text[_wording(draft.entry)].append(draft)
        self._taken: set[int] = set()

    def take(self, draft: PendingPost) -> PendingPost | None:
        entry, time = draft.entry, _time(draft)
        sharing = (self._by_picture.get((entry.kind, each.id)) for each in draft.pictures)
        # Both clocks may be out, and a zone may have been changed between the exports.
        reach = 2 * max(entry.precision.slack, _HOUR) if entry.time else math.inf
        alike = self._by_text.get(_wording(entry), [])
        first, last = (
            bisect_left(alike, time - reach, key=_time),
            bisect_right(alike, time + reach, key=_time),
        )
        near = (
            d
            for d in alike[first:last]
            if not (d.pictures and draft.pictures) and could_be_one(d.entry, entry)
        )
        free = [d for d in (*filter(None, sharing), *near) if id(d) not in self._taken]
        twin = min(free, key=lambda other: abs(_time(other) - time), default=None)
        self._taken.add(id(twin))
        return twin


def join_versions(posts: list[PendingPost], versions: list[ListedPost]) -> list[PendingPost]:
    """Adds each earlier wording to its post, and returns those that fit none as posts.

    The export does not link the two, so it is the most alike of the posts just before the edit.
    """
    if not versions:
        return []
    from rapidfuzz.fuzz import token_set_ratio

    ordered, rest = sorted(posts, key=_time), []
    for version in versions:
        end = bisect_right(ordered, version.time or math.inf, key=_time)
        before = (post.entry for post in reversed(ordered[max(end - _EDITED_POSTS, 0) : end]))
        scored = [
            (token_set_ratio(entry.text, version.text), entry)
            for entry in before
            if entry.kind is version.kind
        ]
        score, entry = max(scored, key=lambda pair: pair[0], default=(0, version))
        if score < _ALIKE_PERCENT:
            rest.append(PendingPost(version, ()))
        elif version.text not in entry.text:
            entry.text += f"\n{version.text}"
    return rest


def _time(draft: PendingPost) -> float:
    return draft.entry.time or 0.0


def _wording(entry: ListedPost) -> tuple[PostKind, str]:
    return entry.kind, "".join(entry.text.split())


def when(entry: ListedPost) -> tuple[PostKind, float | None, str]:
    return entry.kind, entry.time, entry.precision.clock


def could_be_one(first: ListedPost, second: ListedPost) -> bool:
    if first.text and second.text and first.text.split() != second.text.split():
        return False
    names = {entry.place.name for entry in (first, second) if entry.place}
    return len(names - {""}) <= 1


def hide(entry: ListedPost) -> None:
    entry.visibility = PRIVATE
    entry.place = entry.place and replace(entry.place, visibility=PRIVATE)


def merge(kept: PendingPost, other: PendingPost) -> None:
    entry, more = kept.entry, other.entry
    kept.pictures = tuple({each.id: each for each in kept.pictures + other.pictures}.values())
    entry.visibility = wider(entry.visibility, more.visibility)
    entry.text = entry.text or more.text
    entry.app = entry.app or more.app
    entry.community = entry.community or more.community
    entry.tagged = union(entry.tagged, more.tagged)
    entry.mentioned = union(entry.mentioned, more.mentioned)
    entry.links = union(entry.links, more.links)
    if more.place and (not entry.place or (entry.place.lat is None and more.place.lat is not None)):
        entry.place = more.place


def merge_media(kept: Media, other: Media) -> None:
    if other.time and (not kept.time or (kept.precision.clock and not other.precision.clock)):
        kept.time, kept.precision = other.time, other.precision
    kept.taken = kept.taken or other.taken
    kept.position = kept.position or other.position
    kept.camera = kept.camera or other.camera
    kept.captions = union(kept.captions, other.captions)
    kept.ip = kept.ip or other.ip
    kept.is_video |= other.is_video
    kept.is_profile |= other.is_profile
