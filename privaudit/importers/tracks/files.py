"""Opens a track file of any format, packed or not, and turns it into records."""

import gzip
import io
import math
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO

from privaudit.archive.faults import READ_FAULTS, UnreadableError, reason_for
from privaudit.archive.limits import MIB, check_streamed, check_whole_read
from privaudit.archive.tree import Member
from privaudit.importers.common.builders import Ids, post_at, track_of
from privaudit.importers.common.contents import HEAD_BYTES, without_bom
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.values import Position
from privaudit.importers.tracks import map_files, sport_files
from privaudit.importers.tracks.recording import Recording
from privaudit.model.errors import LimitError
from privaudit.model.records import (
    KnownPlace,
    Notice,
    Place,
    PlaceKind,
    Record,
    Unread,
    Visibility,
)
from privaudit.model.sweep import Holds, sweep_text
from privaudit.model.values import record_id
from privaudit.model.wording import counted

TRACK_FILE = r"\.(?:gpx|tcx|fit|km[lz]|geojson)(?:\.gz)?"
MAX_INFLATED_BYTES = 256 * MIB

_LONGEST_ACTIVITY = 86_400
_LOOP_DEGREES = 0.001  # about 100 m


def read_tracks(
    members: Iterable[tuple[Member, str]], visibility: Visibility, ids: Ids
) -> Iterator[Record]:
    """The records of files that no list of activities describes, each given with its title."""
    empty = 0
    for member, title in members:
        recording = read_recording(member)
        for points in recording.routes:
            start, end = min(points[::3]), max(points[::3])
            # One run saved in two formats gets one id, and so counts once.
            id = record_id("track", start, end)
            is_activity = end - start <= _LONGEST_ACTIVITY
            yield track_of(points, id, visibility, is_activity=is_activity)
            if is_activity:
                yield post_at(Moment(start), id, visibility, title)
        yield from without_track(member, recording, visibility, ids, title)
        empty += recording.is_empty and not recording.gap
    yield from without_positions(empty)


def without_track(
    member: Member, recording: Recording, visibility: Visibility, ids: Ids, title: str = ""
) -> Iterator[Record]:
    """The records for all that a file holds besides its timed routes."""
    for start, end in recording.undated:
        yield from route_ends(start, end, visibility, ids, title)
    for time, position, name, description in recording.waypoints:
        when = Moment(time) if time else None
        place = Place(visibility, PlaceKind.DEVICE, *position, name)
        yield post_at(when, ids.of("waypoint", when), visibility, description, place=place)
        if name.casefold() in ("home", "work"):
            yield KnownPlace(name.casefold(), *position, visibility)
    if recording.gap:
        yield Unread(member.name, recording.gap)


def route_ends(
    start: Position, end: Position, visibility: Visibility, ids: Ids, text: str = ""
) -> Iterator[Record]:
    """An undated post at each end of a route without times, or one for a loop."""
    for position in (start,) if math.dist(start, end) < _LOOP_DEGREES else (start, end):
        place = Place(visibility, PlaceKind.DEVICE, *position)
        yield post_at(None, ids.of("route", None), visibility, text, place=place)


def without_positions(count: int) -> Iterator[Notice]:
    if count:
        yield Notice(
            f"No real positions in {counted(count, 'track file')}, as from indoor or virtual "
            "activities."
        )


def read_recording(member: Member) -> Recording:
    """Raises only past the size limit."""
    recording = Recording()
    try:
        with _opened(member) as stream:
            _read(member, stream, recording)
    except READ_FAULTS as fault:
        recording.damage = reason_for(fault) if member.size else "empty file"
    recording.end_route()
    return recording


def _read(member: Member, stream: IO[bytes], recording: Recording) -> None:
    start = stream.read(HEAD_BYTES)
    stream.seek(0)
    if start[8:12] == b".FIT":
        return sport_files.read_fit(stream, recording)
    if member.name.lower().endswith(".srt"):
        read = map_files.read_subtitles
    elif without_bom(start).lstrip().startswith(b"{"):
        read = map_files.read_geojson
    elif b"<kml" in start:
        read = map_files.read_kml
    else:
        sport_files.read_xml(stream, recording)
        # Only its start, since a virtual ride is long and its positions are not real.
        return _sweep_if_empty(start, recording, Holds.CONTACT)
    check_whole_read(member.size)
    content = without_bom(stream.read())
    read(content, recording)
    return _sweep_if_empty(content, recording, ~Holds.PROSE)


def _sweep_if_empty(content: bytes, recording: Recording, wanted: Holds) -> None:
    """Without a position, no record would stand for the file."""
    recording.end_route()
    if recording.is_empty and (holds := sweep_text(content.decode(errors="replace"), wanted)):
        raise UnreadableError(f"holds {holds.described} outside any route or point")


def _opened(member: Member) -> IO[bytes]:
    check_streamed(member.size)
    magic = member.head(2)
    if magic not in (b"\x1f\x8b", b"PK"):
        return member.open()
    with member.open() as stream, _map_in(stream) if magic == b"PK" else gzip.open(stream) as inner:
        content = inner.read(MAX_INFLATED_BYTES + 1)
    if len(content) > MAX_INFLATED_BYTES:
        raise LimitError(
            f"A packed track file inflates to more than {MAX_INFLATED_BYTES // MIB} MiB, the "
            "limit. Unpack it first, or leave it out."
        )
    return io.BytesIO(content)


def _map_in(kmz: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(kmz)
    # A PNG is an icon. Anything else, such as a photo, would go unchecked.
    files = [each for each in archive.infolist() if not each.filename.endswith(("/", ".png"))]
    if len(files) != 1:
        raise UnreadableError("holds more than a map; unzip it and name the folder")
    try:
        return archive.open(files[0])
    except (RuntimeError, NotImplementedError):
        raise UnreadableError("locked, or packed in a way that is not read") from None
