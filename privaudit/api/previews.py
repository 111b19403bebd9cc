"""Small pictures of the posts and photos that a revealed audit points at."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from privaudit.archive.faults import UnreadableError
from privaudit.importers.loading import Export
from privaudit.media.pixels.decoding import preview
from privaudit.media.pixels.stage import with_files
from privaudit.model.audit import Pointer
from privaudit.model.errors import InputError
from privaudit.model.progress import Progress
from privaudit.model.records import Photo

_MOST_THUMBNAILS = 200
_MOST_CROPS = 30
_THUMBNAIL_SIDE = 80
_CROP_SIDE = 280


def previews(
    exports: Iterable[Export], pointers: Iterable[Pointer], progress: Progress
) -> dict[str, bytes]:
    """A JPEG by `Pointer.key`: of the marked part if there is one. The first pointers win."""
    by_key: dict[str, list[Pointer]] = defaultdict(list)
    for pointer in pointers:
        by_key[pointer.key].append(pointer)
    files = {}
    for export in exports:
        members = {photo.id: member for photo, member in with_files(_stills(export), export.tree)}
        covers = {
            p.id: members[id]
            for p in export.account.posts
            for id in p.photos[::-1]
            if id in members
        }
        files[export.account.id] = covers | members
    shown = [same for same in by_key.values() if same[0].record in files[same[0].account]]
    marked = (same for same in shown if any(pointer.box for pointer in same))
    crops = {same[0].key: same for same in islice(marked, _MOST_CROPS)}
    chosen = {same[0].key: same for same in shown[:_MOST_THUMBNAILS]} | crops
    pictures = {}
    for done, (key, same) in enumerate(chosen.items()):
        progress("Making thumbnails", done, len(chosen))
        boxes = [pointer.box for pointer in same if pointer.box] if key in crops else []
        # A picture that cannot be opened is already listed as unread.
        with suppress(UnreadableError, InputError):
            content = files[same[0].account][same[0].record].read()
            pictures[key] = preview(content, boxes, _CROP_SIDE if boxes else _THUMBNAIL_SIDE)
    return pictures


def _stills(export: Export) -> list[Photo]:
    return [photo for photo in export.account.photos if not photo.is_video]
