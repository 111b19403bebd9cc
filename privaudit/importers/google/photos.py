"""A Google Photos library: one record for each picture, however many files and albums hold it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from msgspec.structs import replace

from privaudit.archive.names import is_video
from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_CONTACTS, PROBABLY_PUBLIC
from privaudit.importers.common.builders import Ids
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.guard import each_member
from privaudit.importers.google.sidecar_names import pair
from privaudit.importers.google.sidecars import Sidecar, Sidecars
from privaudit.media.clock import WIDEST_OFFSET
from privaudit.media.metadata import Metadata, extension_of, read_metadata
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    PRIVATE,
    Inscription,
    InscriptionKind,
    Notice,
    Person,
    Photo,
    Place,
    PlaceKind,
    Record,
    Unread,
    Visibility,
)
from privaudit.model.wording import counted

MAX_OPENED = 20_000
"""How many files are opened although they have a sidecar."""

_DAY = 86_400
_QUARTER_HOUR = 900


class PhotoSource(Enum):
    LIBRARY = auto()
    FOLDER = auto()  # taken out of the library with their sidecars, perhaps to be shared
    MAPS = auto()  # added to places in Maps


@dataclass(slots=True, eq=False)
class _Item:
    sidecar: Sidecar | None
    files: list[Member]
    """The original first, then its edits and its clip."""
    is_shared: bool
    seen: list[Metadata] = field(default_factory=list)

    @property
    def position(self) -> tuple[float, float] | None:
        stated = (each.position for each in (self.sidecar, *self.seen) if each)
        return next(filter(None, stated), None)


def read_photos(members: Sequence[Member], source: PhotoSource, ids: Ids) -> Iterator[Record]:
    sidecars = Sidecars()
    yield from each_member((m for m in members if extension_of(m.name) == "json"), sidecars.read)
    media = [member for member in members if extension_of(member.name) != "json"]
    items = _items(media, sidecars)
    yield from _look_inside(items, media, source)
    items = _without_copies(items)
    yield from _about_unopened(items)
    undate_others = _span_of_others(items) > _DAY
    for item in items:
        photo = _photo(item, source)
        when = Moment(photo.time) if photo.time else None
        photo = replace(
            photo, id=ids.of("place photo" if source is PhotoSource.MAPS else "photo", when)
        )
        if undate_others and item.sidecar and item.sidecar.by_somebody_else and photo.place:
            photo = replace(photo, time=None)
        yield photo
    if items and source is PhotoSource.LIBRARY:
        yield Notice(
            "Google Photos does not export who can see an album. Photos count as private, except "
            "in albums with comments or likes. To see what you share, open Sharing in the app."
        )


def _is_video(name: str) -> bool:
    return is_video(name) or extension_of(name) == "mp"  # A Pixel's motion clip.


def _items(media: list[Member], sidecars: Sidecars) -> list[_Item]:
    pairs = pair((member.name for member in media), sidecars.by_name)
    files = defaultdict(list)
    items = []
    for member in media:
        if member.name in pairs:
            files[pairs[member.name]].append(member)
        else:
            is_shared = member.name.rpartition("/")[0] in sidecars.shared_folders
            items.append(_Item(None, [member], is_shared))
    # The title and time find an album's copy. The size tells two such pictures apart.
    alike: defaultdict[tuple[str, float | None], list[_Item]] = defaultdict(list)
    for name in sorted(sidecars.by_name, key=lambda name: (name not in files, name)):
        sidecar = sidecars.by_name[name]
        own = sorted(files.get(name, ()), key=lambda m: (_is_video(m.name), len(m.name)))
        is_shared = sidecar.is_shared or name.rpartition("/")[0] in sidecars.shared_folders
        others = alike[sidecar.title or name, sidecar.time]
        same = next((item for item in others if _is_copy(item, sidecar, own)), None)
        if same is None:
            others.append(_Item(sidecar, own, is_shared))
            continue
        same.is_shared |= is_shared
        sizes = {member.size for member in same.files}
        same.files += [member for member in own if member.size not in sizes]
    return [item for others in alike.values() for item in others] + items


def _is_copy(item: _Item, sidecar: Sidecar, files: list[Member]) -> bool:
    is_same_file = not (files and item.files) or files[0].size == item.files[0].size
    return is_same_file and item.sidecar is not None and item.sidecar.position == sidecar.position


def _look_inside(items: list[_Item], media: list[Member], source: PhotoSource) -> Iterator[Unread]:
    """Opens every file without a sidecar, then others, first those with no known position."""
    chosen: list[Member] = []
    optional: list[Member] = []
    for item in sorted(items, key=lambda item: item.position is not None):
        (optional if item.sidecar else chosen).extend(item.files)
    wanted = set(map(id, chosen + optional[:MAX_OPENED]))
    # In the archive's order, which a tgz can give without going back.
    read = {id(member): read_metadata(member) for member in media if id(member) in wanted}
    for item in items:
        item.seen = [read[id(member)] for member in item.files if id(member) in read]
        for file in item.seen:
            yield from file.unread(_visibility(item, source).audience)


def _without_copies(items: list[_Item]) -> list[_Item]:
    """Drops what has no sidecar and is either no picture or a copy of another."""
    kept = []
    by_digest: dict[str, _Item] = {}
    for item in items:
        digest = item.seen[0].digest if item.seen else ""
        first = by_digest.setdefault(digest, item) if digest else item
        if item.sidecar or not item.seen or (digest and first is item):
            kept.append(item)
        else:
            first.is_shared |= item.is_shared
    return kept


def _about_unopened(items: list[_Item]) -> Iterator[Record]:
    unopened = [item for item in items if len(item.seen) < len(item.files)]
    if unknown := [item for item in unopened if item.position is None]:
        yield Unread(
            unknown[0].files[0].name,
            f"one of {counted(len(unknown), 'photo or video', 'photos or videos')} that may hold "
            "a position and went unopened; unpack the export and give it a folder at a time",
        )
    if absent := sum(not item.files for item in items):
        yield Notice(
            f"For {counted(absent, 'photo or video', 'photos or videos')} the export has Google's "
            "record but not the file. If it came in parts, check that you gave all of them."
        )
    if located := len(unopened) - len(unknown):
        yield Notice(
            f"For {counted(located, 'photo or video', 'photos or videos')} only Google's own "
            "record was read: time, position and people. Camera serial numbers and names inside "
            "those files were not checked."
        )


def _span_of_others(items: list[_Item]) -> float:
    """The seconds that others' located photos span. Days of them would pass for a routine."""
    sidecars = (item.sidecar for item in items if item.sidecar and item.position)
    times = [each.time for each in sidecars if each.by_somebody_else and each.time]
    return max(times, default=0) - min(times, default=0)


def _visibility(item: _Item, source: PhotoSource) -> Visibility:
    if source is PhotoSource.LIBRARY:
        return PROBABLY_CONTACTS if item.is_shared else PRIVATE
    return PROBABLY_PUBLIC if source is PhotoSource.MAPS else ASSUMED_PUBLIC


def _photo(item: _Item, source: PhotoSource) -> Photo:
    visibility, on_maps = _visibility(item, source), source is PhotoSource.MAPS
    sidecar = item.sidecar
    name = item.files[0].name if item.files else ""
    file = next((each for each in item.seen if each.member == name and each.digest), None)
    file = file or Metadata(name, is_video=_is_video(name or (sidecar.title if sidecar else "")))
    # Members of a shared album can download the original. Maps shows only the place.
    photo = file.photo("", visibility, PRIVATE if on_maps else visibility)
    if position := item.position:
        kind = PlaceKind.VENUE if on_maps else PlaceKind.DEVICE
        photo = replace(photo, place=Place(visibility, kind, *position))
    if sidecar is None:
        return photo
    photo = replace(photo, tagged=tuple(map(Person, dict.fromkeys(sidecar.names + file.names))))
    if sidecar.description:
        caption = Inscription(InscriptionKind.METADATA, sidecar.description, visibility)
        photo = replace(photo, inscriptions=(*photo.inscriptions, caption))
    if sidecar.time is None:
        return photo
    return replace(photo, time=sidecar.time, time_slack=0.0, utc_offset=_offset(file, sidecar.time))


def _offset(file: Metadata, time: float) -> int | None:
    """The file's UTC offset, or else its wall clock less the sidecar's UTC time."""
    if file.utc_offset is not None or file.time is None or not file.time_slack:
        return file.utc_offset
    ahead = round(file.time - time)
    # None for zero too, as Google takes a clock without a zone for UTC.
    return ahead if ahead and not ahead % _QUARTER_HOUR and abs(ahead) <= WIDEST_OFFSET else None
