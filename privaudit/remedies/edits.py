"""What each action does to a copy of an account."""

import random
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any

from msgspec.structs import replace

from privaudit.model import scope
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Evidence, box_of
from privaudit.model.fixes import Fix, merged
from privaudit.model.levels import Audience
from privaudit.model.records import (
    PRIVATE,
    Box,
    Inscription,
    InscriptionKind,
    Person,
    Photo,
    PlaceKind,
    Post,
)

Ids = Collection[str]
REMOVED = "[removed]"
_BLANK = "\N{FULL BLOCK}"
_BLANKS = re.compile(f"{_BLANK}+")
_VECTOR_LENGTH = 128


def edited(account: Account, fixes: Iterable[Fix]) -> Account:
    for fix in merged(fixes):
        account = _EDITS[fix.action](account, fix)
    return account


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text keeps its length, so the spans of other findings still hold."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = _BLANK * len(letters[start:end])
    return "".join(letters)


def legible(text: str) -> str:
    """Blanked text, as it is shown to a reader."""
    return _BLANKS.sub(REMOVED, text)


def _each(records: tuple[Any, ...], ids: Ids, edit: Callable[[Any], Any]) -> tuple[Any, ...]:
    """Edits that give None delete. Untouched records stay one tuple, so derived work is kept."""
    if not any(record.id in ids for record in records):
        return records
    edited = [edit(record) if record.id in ids else record for record in records]
    return tuple(record for record in edited if record is not None)


def _with_attachments(account: Account, ids: Ids) -> set[str]:
    return {*ids, *(photo for post in account.posts if post.id in ids for photo in post.photos)}


def _place_in_text(post: Post) -> list[tuple[int, int]]:
    """A check-in's text often repeats its venue, which a reader needs no tag for."""
    place = post.place
    if not place or place.kind is PlaceKind.AREA:
        return []
    return [
        match.span()
        for words in (place.address, place.name)
        if words and words.casefold() in post.text.casefold()
        for match in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", post.text, re.IGNORECASE)
    ]


def names_its_place(post: Post) -> bool:
    return bool(_place_in_text(post))


def _unlocated(post: Post) -> Post:
    spans = _place_in_text(post)
    return replace(post, place=None, text=blanked(post.text, spans) if spans else post.text)


def without_any_location(account: Account) -> Account:
    """As a platform's setting does it: a venue that the text names is still known by name."""

    def untagged(post: Post) -> Post:
        named = post.place and names_its_place(post) and replace(post.place, lat=None, lon=None)
        return replace(post, place=named or None)

    return account.changed(posts=tuple(untagged(p) if p.place else p for p in account.posts))


def without_locations(account: Account, ids: Ids) -> Account:
    ids = _with_attachments(account, ids)
    return account.changed(
        posts=_each(account.posts, ids, _unlocated),
        photos=_each(account.photos, ids, lambda photo: replace(photo, place=None)),
        tracks=_each(account.tracks, ids, lambda _: None),
    )


def without_records(account: Account, ids: Ids) -> Account:
    ids = _with_attachments(account, ids)
    kinds = ("posts", "photos", "tracks")
    return account.changed(**{k: _each(getattr(account, k), ids, lambda _: None) for k in kinds})


def unnamed(photo: Photo) -> Photo:
    """Without its tags. A face whose pixels were not read can still be matched by an attacker, so
    it gets a vector that stands for its person."""
    faces = (replace(f, name="", vector=f.vector or _vector_for(f.name)) for f in photo.faces)
    return replace(photo, tagged=(), faces=tuple(faces))


def _vector_for(name: str) -> bytes:
    if not name:
        return b""
    dice = random.Random(name.casefold())
    return array("f", (dice.gauss(0, 0.1) for _ in range(_VECTOR_LENGTH))).tobytes()


def without_metadata(account: Account, ids: Ids) -> Account:
    def stripped(photo: Photo) -> Photo:
        # A posted photo keeps the date of its post.
        time = None if account.is_loose_files else photo.time
        kept = tuple(filter(stays, photo.inscriptions))
        return replace(unnamed(photo), place=None, camera=None, time=time, inscriptions=kept)

    def stays(text: Inscription) -> bool:
        # Cleaning a file does not touch the caption that a platform shows.
        is_shown = not account.is_loose_files and text.visibility.audience is not Audience.PRIVATE
        return is_shown or text.kind is not InscriptionKind.METADATA

    # Evidence tells the files of one moment apart as "ID-2", "ID-3" and so on.
    ids = {*ids, *(id.rpartition("-")[0] for id in ids)}
    return account.changed(photos=_each(account.photos, ids, stripped))


def without_tags(account: Account, ids: Ids) -> Account:
    return account.changed(
        posts=_each(account.posts, ids, lambda post: replace(post, tagged=())),
        photos=_each(account.photos, _with_attachments(account, ids), unnamed),
    )


def _by_record(evidence: Iterable[Evidence]) -> dict[str, list[Evidence]]:
    found = defaultdict(list)
    for item in evidence:
        found[item.record].append(item)
    return found


def without_faces(account: Account, evidence: Iterable[Evidence]) -> Account:
    """As if the photos were cropped to leave out the faces in the boxes, and posted untagged."""
    marked = _by_record(evidence)

    def cropped(photo: Photo) -> Photo:
        boxes = {item.box for item in marked[photo.id]}
        kept = tuple(face for face in photo.faces if box_of(face) not in boxes)
        return replace(photo, faces=kept, tagged=())

    return account.changed(photos=_each(account.photos, marked, cropped))


def with_boxes_covered(account: Account, evidence: Iterable[Evidence]) -> Account:
    marked = _by_record(evidence)

    def covered(photo: Photo) -> Photo:
        paint = [item.box for item in marked[photo.id] if item.box]
        kept = []
        for each in photo.inscriptions:
            hidden = {n for n, box in enumerate(each.boxes) if any(_holds(p, box) for p in paint)}
            if not hidden or len(hidden) < len(each.boxes):
                lines = enumerate(each.text.split("\n"))
                text = "\n".join(_BLANK * len(line) if n in hidden else line for n, line in lines)
                kept.append(replace(each, text=text))
        return replace(photo, inscriptions=tuple(kept))

    return account.changed(photos=_each(account.photos, marked, covered))


def _holds(outer: Box, inner: Box) -> bool:
    x, y = (inner.left + inner.right) / 2, (inner.top + inner.bottom) / 2
    return outer.left <= x <= outer.right and outer.top <= y <= outer.bottom


def without_spans(account: Account, evidence: Iterable[Evidence]) -> Account:
    marked = _by_record(evidence)

    def reworded(post: Post) -> Post:
        return replace(post, text=blanked(post.text, (i.span for i in marked[post.id] if i.span)))

    return account.changed(posts=_each(account.posts, marked, reworded))


def without_fields(account: Account, kinds: Ids) -> Account:
    return account.changed(profile=tuple(f for f in account.profile if f.kind not in kinds))


def with_settings_closed(account: Account, names: Ids) -> Account:
    closed = (replace(s, value="friends") if s.name in names else s for s in account.settings)
    return account.changed(settings=tuple(closed))


def with_contacts_hidden(account: Account) -> Account:
    return account.changed(contacts=tuple(replace(c, visibility=PRIVATE) for c in account.contacts))


def without_people(account: Account, people: Collection[Person]) -> Account:
    """A restricted friend sees what a stranger sees."""
    return account.changed(contacts=tuple(c for c in account.contacts if c.person not in people))


_EDITS: dict[Action, Callable[[Account, Fix], Account]] = {
    Action.UNLOCATE: lambda account, fix: without_locations(account, fix.ids),
    Action.UNLOCATE_ALL: lambda account, _: without_any_location(account),
    Action.STRIP: lambda account, fix: without_metadata(account, fix.ids),
    Action.UNTAG: lambda account, fix: without_tags(account, fix.ids),
    Action.REWORD: lambda account, fix: without_spans(account, fix.records),
    Action.CROP: lambda account, fix: without_faces(account, fix.records),
    Action.COVER: lambda account, fix: with_boxes_covered(account, fix.records),
    Action.DELETE: lambda account, fix: without_records(account, fix.ids),
    Action.CHANGE_PROFILE: lambda account, fix: without_fields(account, fix.ids),
    Action.CLOSE_SETTINGS: lambda account, fix: with_settings_closed(account, fix.ids),
    Action.HIDE_CONTACTS: lambda account, _: with_contacts_hidden(account),
    Action.RESTRICT: lambda account, fix: without_people(account, fix.people),
    Action.MAKE_PRIVATE: lambda account, _: scope.with_audience(account, Audience.CONTACTS),
    # Seeded, so that the same export gets the same advice.
    Action.DELAY: lambda a, fix: scope.delayed(a, fix.ids, fix.seconds, random.Random(0)),
}
