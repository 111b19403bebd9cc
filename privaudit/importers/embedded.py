"""Adds what is written inside an export's pictures and videos, which its lists leave out.

Platforms strip this from what they show, so only whoever holds the export can read it.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from privaudit.archive.tree import Tree
from privaudit.importers.common.builders import track_of
from privaudit.importers.common.values import is_at
from privaudit.media.metadata import Metadata, has_media_name, read_metadata
from privaudit.model.account import Account
from privaudit.model.records import PRIVATE, Photo, Track, Unread
from privaudit.model.values import record_id


def with_embedded(account: Account, tree: Tree, opened: set[object]) -> Account:
    """`opened` gathers the files of all accounts, since Instagram and Threads share a folder."""
    listed = {photo.member for photo in account.photos}
    telling: dict[str, Metadata] = {}
    unread: list[Unread] = []
    # In the archive's order, which a tgz can give without going back.
    for member in filter(has_media_name, tree):
        if not member.size or (member.name not in listed and member.open in opened):
            continue
        opened.add(member.open)
        if member.name not in listed and "/" not in member.name:
            # Platforms keep media in folders, so somebody put this here, perhaps to share it.
            unread.append(Unread(member.name, "not part of the export; name it by itself"))
            continue
        file = read_metadata(member)
        # Encoders write captions too, so one alone does not make an attachment a record.
        if file.position or file.serial or file.owner or (file.texts and member.name in listed):
            telling[member.name] = file
        unread += file.unread(PRIVATE.audience)
    distinct = {file.digest: file for name, file in telling.items() if name not in listed}
    unlisted = map(_unlisted, distinct.values())
    pairs = [(photo, telling.get(photo.member)) for photo in account.photos]
    return account.changed(
        photos=(*unlisted, *(_filled(photo, file) if file else photo for photo, file in pairs)),
        tracks=(*account.tracks, *_beside_shown_places(pairs)),
        unread=(*account.unread, *unread),
    )


def _unlisted(file: Metadata) -> Photo:
    """Such as an attachment. It may be anybody's, so it stays out of the owner's routine."""
    photo = file.photo(record_id("file", file.digest), PRIVATE)
    return replace(photo, time=None, time_slack=0.0, utc_offset=None, tagged=(), faces=())


def _filled(photo: Photo, file: Metadata) -> Photo:
    inside = file.photo(photo.id, PRIVATE)
    inscriptions = (*photo.inscriptions, *inside.inscriptions)
    photo = replace(photo, camera=inside.camera or photo.camera, inscriptions=inscriptions)
    if inside.place and photo.place is None:
        # The position is from when the picture was taken, which may be long before the upload.
        gap = abs(photo.time - file.time) if photo.time and file.time else 0.0
        photo = replace(photo, place=inside.place, time_slack=max(photo.time_slack, gap))
    return photo


def _beside_shown_places(pairs: list[tuple[Photo, Metadata | None]]) -> Iterator[Track]:
    """A photo has one place, so a file that contradicts it needs a record of its own."""
    points = [
        (time, *file.position)
        for photo, file in pairs
        if file and file.position and (place := photo.place) and (time := file.time or photo.time)
        if not is_at(place, *file.position)
    ]
    if points:
        yield track_of(points, "inside-files", PRIVATE)
