"""Adds what is written inside an export's pictures and videos, which its lists leave out.

Platforms strip this from what they show, so only whoever holds the export can read it.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from privaudit.archive.limits import MAX_CHEAP_SEEK_BYTES, MAX_INFLATED_SEEK_BYTES
from privaudit.archive.names import is_video
from privaudit.archive.tree import Tree
from privaudit.importers.common.builders import track_of
from privaudit.importers.common.values import is_at
from privaudit.media.coordinates import NOT_UNDERSTOOD
from privaudit.media.metadata import Metadata, has_media_name, read_metadata
from privaudit.model.account import Account
from privaudit.model.records import PRIVATE, Notice, Photo, Track, Unread
from privaudit.model.values import record_id
from privaudit.model.wording import counted


def with_embedded(account: Account, tree: Tree, opened: set[object]) -> Account:
    """`opened` gathers the files of all accounts, since Instagram and Threads share a folder."""
    listed = {photo.member for photo in account.photos}
    telling: dict[str, Metadata] = {}
    unread: list[Unread] = []
    unchecked = 0
    # In the archive's order, which a tgz can give without going back.
    for member in filter(has_media_name, tree):
        if not member.size or (member.name not in listed and member.open in opened):
            continue
        opened.add(member.open)
        if member.name not in listed and "/" not in member.name:
            # Platforms keep media in folders, so somebody put this here, perhaps to share it.
            unread.append(Unread(member.name, "not part of the export; name it by itself"))
            continue
        reach = MAX_CHEAP_SEEK_BYTES if is_video(member.name) else MAX_INFLATED_SEEK_BYTES
        file = read_metadata(member, reach=reach)
        if file.position or file.serial or file.owner:
            telling[member.name] = file
        if file.damage == NOT_UNDERSTOOD:
            unread += file.unread()
        elif file.damage and not file.position:
            unchecked += 1
    distinct = {file.digest: file for name, file in telling.items() if name not in listed}
    unlisted = map(_unlisted, distinct.values())
    pairs = [(photo, telling.get(photo.member)) for photo in account.photos]
    return account.changed(
        photos=(*unlisted, *(_filled(photo, file) if file else photo for photo, file in pairs)),
        tracks=(*account.tracks, *_beside_shown_places(pairs)),
        unread=(*account.unread, *unread),
        notices=(*account.notices, *_about_unchecked(unchecked)),
    )


def _unlisted(file: Metadata) -> Photo:
    """Such as an attachment. It may be anybody's, so it stays out of the owner's routine."""
    photo = file.photo(record_id("file", file.digest), PRIVATE)
    return replace(photo, time=None, time_slack=0.0, utc_offset=None, tagged=(), faces=())


def _filled(photo: Photo, file: Metadata) -> Photo:
    inside = file.photo(photo.id, PRIVATE)
    if inside.camera:
        photo = replace(photo, camera=inside.camera)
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


def _about_unchecked(count: int) -> Iterator[Notice]:
    if count:
        yield Notice(
            "Not checked for a position inside the file: "
            f"{counted(count, 'picture or video', 'pictures or videos')}. Large videos are opened "
            "only in an unpacked export. Other files may be damaged, or in a format not read."
        )
