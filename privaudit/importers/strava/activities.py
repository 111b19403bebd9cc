"""Pairs the rows of activities.csv with their routes and pictures."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from functools import partial

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.builders import Ids, photo_at, post_at, track_of
from privaudit.importers.common.dated import each_row
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.layouts import holds
from privaudit.importers.common.leftovers import unknown_columns
from privaudit.importers.common.tables import Row, Table, has_columns, number, read_table
from privaudit.importers.common.values import joined, stated_position
from privaudit.importers.tracks.files import (
    TRACK_FILE,
    read_recording,
    read_tracks,
    route_ends,
    without_positions,
    without_track,
)
from privaudit.importers.tracks.sport_files import VIRTUAL
from privaudit.model.records import ASSUMED_PUBLIC, Photo, PostKind, Record, Unread
from privaudit.model.sweep import Holds
from privaudit.model.values import record_id
from privaudit.model.wording import counted

_ACTIVITY = ("Activity ID|id", "Activity Date|date", "Activity Name|name", "Activity Type|type")
_PRIVATE_NOTE = "Activity Private Note"
_SEGMENT = (
    "Segment Name",
    "Activity ID",
    *(f"{end} {axis}" for end in ("Starting", "Ending") for axis in ("Latitude", "Longitude")),
)
_GENERATED_NAME = re.compile(r"(?:Morning|Lunch|Afternoon|Evening|Night)(?:\s[A-Z][\w-]+){1,3}")
_ROUTE = re.compile(rf"activities/[^/]+{TRACK_FILE}", re.IGNORECASE)
_MEDIA = re.compile(r"(?:media|photos)/[^/|]+\.\w+")


def ordered_table(member: Member, *english: str, needed: int = 2) -> tuple[Table, list[str | int]]:
    """The table and its leading columns: by name in English, and by position in any language.

    Strava translates its headers but keeps their order. An English table must have the first
    `needed` of them.
    """
    present = [name for name in english if has_columns(member, name)]
    # Other languages share a word or two, such as "Radius".
    if 2 * len(present) > len(english) or english[0] in present:
        return read_table(member, *english[:needed], *present[:1]), list(english)

    def is_header(keys: list[str]) -> bool:
        return sum(map(bool, keys)) >= len(english) and not any(map(str.isdigit, "".join(keys[:2])))

    return read_table(member, is_header=is_header), list(range(len(english)))


def is_activity_list(member: Member) -> bool:
    names_routes = holds(rf"[,;\"]activities/\d+{TRACK_FILE}")
    return has_columns(member, "Activity ID", "Activity Date", "Activity Type") or (
        member.basename.lower().startswith("activities") and names_routes(member)
    )


class Activities:
    """The export does not say who sees each one, and the default setting does not tell."""

    def __init__(self, tree: Tree) -> None:
        self._stored = {
            _stored_name(member.name): member
            for member in tree.find(f"{_ROUTE.pattern}|routes/[^/]+{TRACK_FILE}|{_MEDIA.pattern}")
        }
        self._captions: dict[str, str] = {}
        self._listed: set[str] = set()
        self._ids = Ids(r"\d+")
        self._tally: Counter[str] = Counter()

    def read_captions(self, member: Member) -> Iterator[Record]:
        table, (path, caption) = ordered_table(member, "Media Filename", "Media Caption")
        self._captions |= {_stored_name(row[path]): row[caption] for row in table}
        return unknown_columns(member, table)

    def read_route_names(self, member: Member) -> Iterator[Record]:
        table, (name, path) = ordered_table(member, "Route Name", "Route Filename")
        self._captions |= {_stored_name(row[path]): row[name] for row in table}
        return unknown_columns(member, table)

    def read_segments(self, member: Member) -> Iterator[Record]:
        """The stretches that the owner cut from an activity and published."""
        table, (name, _, *axes) = ordered_table(member, *_SEGMENT)

        def segment(row: Row) -> Iterator[Record]:
            degrees = [number(row[axis]) for axis in axes]
            start, end = stated_position(*degrees[:2]), stated_position(*degrees[2:])
            if start and end:
                yield from route_ends(start, end, PROBABLY_PUBLIC, self._ids, row[name])

        return each_item(member, table, segment)

    def read(self, member: Member) -> Iterator[Record]:
        table, leading = ordered_table(member, *_ACTIVITY)
        convert = partial(self._activity, leading)
        # Its other columns, up to a hundred in any language, are measurements and private notes.
        yield from each_row(
            member, table, leading[1], convert, harmless=_PRIVATE_NOTE, wanted=Holds.POSITION
        )
        if missing := self._tally.pop("missing", 0):
            routes = counted(missing, "activity", "activities")
            yield Unread(member.name, f"the export lacks the route of {routes}")

    def unlisted(self) -> Iterator[Record]:
        yield from without_positions(self._tally["empty"])
        rest = {name: m for name, m in self._stored.items() if name not in self._listed}
        routes = [
            (member, self._captions.pop(name, ""))
            for name, member in rest.items()
            if not _MEDIA.match(name)
        ]
        yield from read_tracks(routes, ASSUMED_PUBLIC, self._ids)
        for name in filter(_MEDIA.match, rest):
            yield photo_at(None, record_id(name), ASSUMED_PUBLIC, rest[name].name)
        for name, text in self._captions.items():
            if text:
                yield post_at(
                    None, record_id("caption", name), ASSUMED_PUBLIC, text, PostKind.COMMENT
                )

    def _activity(
        self, leading: list[str | int], row: Row, when: Moment | None
    ) -> Iterator[Record]:
        stated, _, name, sport = (row[column] for column in leading)
        if when is None and not stated.isdigit():
            raise UnreadableError("not an activity")
        stated = stated.removesuffix(".0")
        id = self._ids.of("activity", when, stated)
        cells = [cell.strip() for cell in row.cells]
        route = next((cell for cell in cells if _ROUTE.fullmatch(cell) or cell == "#error#"), "")
        paths = [path for cell in cells if _MEDIA.match(cell) for path in cell.split("|")]
        photos = list(self._photos(paths, when))
        description = row[4 if leading[0] == 0 else "Activity Description|description"]
        yield post_at(
            when,
            id,
            ASSUMED_PUBLIC,
            joined(
                "" if _GENERATED_NAME.fullmatch(name) else name,
                "" if description == route else description,
                *(self._captions.pop(_stored_name(path), "") for path in paths),
            ),
            url=f"https://www.strava.com/activities/{id}" if id == stated else "",
            photos=tuple(photo.id for photo in photos),
        )
        yield from photos
        if route:
            yield from self._route(_stored_name(route), id, bool(VIRTUAL.search(sport)))

    def _photos(self, paths: list[str], when: Moment | None) -> Iterator[Photo]:
        for name in map(_stored_name, paths):
            self._listed.add(name)
            stored = self._stored.get(name)
            yield photo_at(when, record_id(name), ASSUMED_PUBLIC, stored.name if stored else "")

    def _route(self, name: str, id: str, is_virtual: bool) -> Iterator[Record]:
        if name in self._listed and name in self._stored:
            return  # Two overlapping exports list it.
        self._listed.add(name)
        if is_virtual or name not in self._stored:
            self._tally["empty" if is_virtual else "missing"] += 1
            return
        recording = read_recording(self._stored[name])
        if recording.routes:
            yield track_of(sum(recording.routes, array("d")), id, ASSUMED_PUBLIC, is_activity=True)
        yield from without_track(self._stored[name], recording, ASSUMED_PUBLIC, self._ids)
        self._tally["empty"] += recording.is_empty and not recording.gap


def _stored_name(path: str) -> str:
    """The folder and file, without the .gz that the list keeps when a file is unpacked."""
    return "/".join(path.lower().split("/")[-2:]).removesuffix(".gz")
