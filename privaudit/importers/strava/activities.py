"""Pairs the rows of activities.csv with their routes and pictures."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from functools import partial

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import Ids, photo_at, post_at, track_of
from privaudit.importers.common.dated import each_row
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.layouts import holds
from privaudit.importers.common.routes import ROUTE_FILE, VIRTUAL, read_recording, without_positions
from privaudit.importers.common.tables import Row, Table, has_columns, read_table
from privaudit.importers.common.values import joined
from privaudit.importers.tracks import read_tracks
from privaudit.model.records import Photo, Record, Unread, Visibility
from privaudit.model.values import record_id
from privaudit.model.wording import counted

_ACTIVITY = ("Activity ID|id", "Activity Date|date", "Activity Name|name", "Activity Type|type")
_GENERATED_NAME = re.compile(r"(?:Morning|Lunch|Afternoon|Evening|Night)(?: [A-Z][\w-]+){1,3}")
_ROUTE = re.compile(rf"activities/[^/]+{ROUTE_FILE}", re.IGNORECASE)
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
    names_routes = holds(rf"[,;\"]activities/\d+{ROUTE_FILE}")
    return has_columns(member, "Activity ID", "Activity Date", "Activity Type") or (
        member.basename.lower().startswith("activities") and names_routes(member)
    )


class Activities:
    def __init__(self, tree: Tree, shown: Visibility) -> None:
        self._shown = shown
        self._stored = {
            _stored_name(member.name): member
            for member in tree.find(f"{_ROUTE.pattern}|{_MEDIA.pattern}")
        }
        self._listed: set[str] = set()
        self._ids = Ids(r"\d+")
        self._tally: Counter[str] = Counter()

    def read(self, member: Member) -> Iterator[Record]:
        table, leading = ordered_table(member, *_ACTIVITY)
        yield from each_row(member, table, leading[1], partial(self._activity, leading))
        if missing := self._tally.pop("missing", 0):
            routes = counted(missing, "activity", "activities")
            yield Unread(member.name, f"the export lacks the route of {routes}")

    def unlisted(self) -> Iterator[Record]:
        yield from without_positions(self._tally["empty"])
        rest = {name: m for name, m in self._stored.items() if name not in self._listed}
        routes = [member for name, member in rest.items() if not _MEDIA.match(name)]
        yield from read_tracks(routes, self._shown)
        for name in filter(_MEDIA.match, rest):
            yield photo_at(None, record_id(name), self._shown, rest[name].name)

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
        paths = (path for cell in cells if _MEDIA.match(cell) for path in cell.split("|"))
        photos = list(self._photos(paths, when))
        description = row[4 if leading[0] == 0 else "Activity Description|description"]
        yield post_at(
            when,
            id,
            self._shown,
            joined(
                "" if _GENERATED_NAME.fullmatch(name) else name,
                "" if description == route else description,
            ),
            url=f"https://www.strava.com/activities/{id}" if id == stated else "",
            photos=tuple(photo.id for photo in photos),
        )
        yield from photos
        if route:
            yield from self._route(_stored_name(route), id, bool(VIRTUAL.search(sport)))

    def _photos(self, paths: Iterator[str], when: Moment | None) -> Iterator[Photo]:
        for name in map(_stored_name, paths):
            self._listed.add(name)
            stored = self._stored.get(name)
            yield photo_at(when, record_id(name), self._shown, stored.name if stored else "")

    def _route(self, name: str, id: str, is_virtual: bool) -> Iterator[Record]:
        if name in self._listed and name in self._stored:
            return  # Two overlapping exports list it.
        self._listed.add(name)
        if is_virtual or name not in self._stored:
            self._tally["empty" if is_virtual else "missing"] += 1
            return
        recording = read_recording(self._stored[name])
        if recording.routes:
            yield track_of(sum(recording.routes, array("d")), id, self._shown, is_activity=True)
        if recording.gap:
            yield Unread(self._stored[name].name, recording.gap)
        elif not recording.routes:
            self._tally["empty"] += 1


def _stored_name(path: str) -> str:
    """People unpack the gzipped files, and the list goes on naming them as they were."""
    return "/".join(path.lower().split("/")[-2:]).removesuffix(".gz")
