"""The CSV layout of docs/csv.md, for platforms that have no importer."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from privaudit.archive.faults import READ_FAULTS, UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import Ids, post_at
from privaudit.importers.common.csv_columns import CONTENT, LAT, LON, TIME, is_own_csv
from privaudit.importers.common.dated import without_date
from privaudit.importers.common.dates import DateColumn, Moment
from privaudit.importers.common.guard import each_member
from privaudit.importers.common.tables import Row, number, read_table
from privaudit.importers.common.values import stated_position
from privaudit.importers.contract import Importer
from privaudit.media.coordinates import spelled_degrees
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Notice,
    Place,
    PlaceKind,
    Post,
    Record,
    Unread,
)
from privaudit.model.values import record_id
from privaudit.model.wording import counted

_KNOWN = f"{TIME}|{CONTENT}|place".split("|")
_AUDIENCES = {
    "": ASSUMED_PUBLIC,
    **dict.fromkeys(("public", "everyone"), PUBLIC),
    **dict.fromkeys(("contacts", "friends", "followers"), CONTACTS),
    **dict.fromkeys(("private", "only me"), PRIVATE),
}
_FIXES = {
    "time": "write it as 2024-03-12T14:22:05+01:00",
    "position": "write latitude and longitude in degrees, as 53.8008 and -1.5491",
    "audience": "write public, contacts or private",
}


class CsvFile(Importer):
    """A file that is named by itself is an account of its own, so that two can be compared."""

    id = "csv"
    title = "CSV"
    confirmed = True

    def locate(self, tree: Tree) -> list[str]:
        if len(tree) != 1:
            return []
        # One that lacks the time is taken too, so that reading can say so.
        signs = ((), (LAT, LON), ("text", "audience"))
        return [m.name for m in tree if any(is_own_csv(m, *needed) for needed in signs)]

    def identify(self, tree: Tree) -> str | None:
        """The file's name and earliest row, which stay as rows are added."""
        (member,) = tree
        earliest = None
        # Without an answer, what can be read of a damaged file would join another account.
        with suppress(*READ_FAULTS):
            for row in read_table(member, TIME, CONTENT):
                marks = [row[TIME], *row.cells]
                earliest = min(earliest or marks, marks)
        return record_id(member.basename, earliest)

    def read(self, tree: Tree) -> Iterator[Record]:
        return each_member(tree, partial(_read, Ids()))


class CsvFolder(CsvFile):
    """The files in a folder or zip are one account, unless a platform's export holds them."""

    loose = True

    def locate(self, tree: Tree) -> list[str]:
        return [m.name for m in tree if is_own_csv(m)]


def _read(ids: Ids, member: Member) -> Iterator[Record]:
    table = read_table(member, "time|" + TIME, CONTENT)
    if (table.index(LAT) is None) != (table.index(LON) is None):
        raise UnreadableError("needs both a lat and a lon column, or neither")
    dates = DateColumn(table.cells(TIME))
    faults: dict[str, list[int]] = {part: [] for part in _FIXES}
    undated = 0
    for row in table:
        post, misread = _post(row, dates, ids)
        undated += post.time is None
        for part in misread:
            faults[part].append(row.line)
        yield post
    for part, lines in faults.items():
        if lines:
            more = f" and {len(lines) - 1:,} more" if len(lines) > 1 else ""
            reason = f"line {lines[0]}{more}: {part} not understood; {_FIXES[part]}"
            yield Unread(member.name, reason)
    yield from without_date(undated, "row")
    if unknown := sum(key not in ("", *_KNOWN) for key in table.columns):
        yield Notice(f"Not read: {counted(unknown, 'column')} that docs/csv.md does not name.")


def _post(row: Row, dates: DateColumn, ids: Ids) -> tuple[Post, list[str]]:
    """The post, without the parts that were not understood, and the names of those."""
    misread = []
    when: Moment | None = None
    try:
        # Spreadsheets often keep the day and the clock in two columns.
        written = " ".join(dict.fromkeys(filter(None, (row[TIME], row["time"]))))
        when = dates.read(written) if written else None
    except (ValueError, OverflowError):
        misread.append("time")
    shown = _AUDIENCES.get(row["audience"].casefold())
    if shown is None:
        shown = ASSUMED_PUBLIC
        misread.append("audience")
    try:
        position = _position(row)
    except (ValueError, ArithmeticError, UnreadableError):
        position = None
        misread.append("position")
    place = None
    if position or row["place"]:
        kind = PlaceKind.VENUE if row["place"] else PlaceKind.DEVICE
        lat, lon = position or (None, None)
        place = Place(shown, kind, lat, lon, row["place"])
    return post_at(when, ids.of("row", when), shown, row["text"], place=place), misread


def _position(row: Row) -> tuple[float, float] | None:
    axes = [row[LAT], row[LON]]
    if not any(axes):
        if not (pair := row["position"].strip("()[] ")):
            return None
        splits = (re.split(between, pair) for between in (r"\s*;\s*", r",\s+", ",", r"\s+"))
        axes = next((split for split in splits if len(split) == 2), [])
    lat, lon = map(_degrees, axes)
    return stated_position(lat, lon)


def _degrees(cell: str) -> float:
    if not cell:
        raise ValueError("half a position")
    try:
        return number(cell) or 0.0
    except ValueError:
        if "," in cell:  # It could be a decimal comma, or come before the minutes.
            raise
        return spelled_degrees(cell)


PLUGINS = [CsvFile(), CsvFolder()]
