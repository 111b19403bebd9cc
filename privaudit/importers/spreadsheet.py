"""The CSV layout of docs/csv.md, for platforms that have no importer."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from privaudit.archive.faults import READ_FAULTS, UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import Ids, post_at
from privaudit.importers.common.csv_columns import (
    AUDIENCE,
    CONTENT,
    LAT,
    LON,
    PLACE,
    POSITION,
    TEXT,
    TIME,
    has_csv_columns,
)
from privaudit.importers.common.dated import without_date
from privaudit.importers.common.dates import DateColumn, Moment
from privaudit.importers.common.guard import each_member
from privaudit.importers.common.leftovers import unknown_columns
from privaudit.importers.common.tables import Row, Table, number, read_table
from privaudit.importers.common.values import joined, stated_position
from privaudit.importers.contract import KEY_SEPARATOR, Importer
from privaudit.media.coordinates import spelled_degrees
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Place,
    PlaceKind,
    Post,
    Record,
    Unread,
)
from privaudit.model.sweep import Holds, sweep_text
from privaudit.model.values import record_id

# A file in this layout has all the columns of one of these.
_SIGNS = ((TIME, CONTENT), (LAT, LON), (TEXT, f"{AUDIENCE}|{POSITION}|id|url"))
_HAS_DEGREES = re.compile(r"\d[.,]\d.*\d[.,]\d|\d ?(?:°|deg\b)")
_ABSENT = re.compile(r"#?n/?a|nan|null|none|-", re.IGNORECASE)
_POINT = re.compile(r"POINT ?Z? ?\((\S+) ([^\s)]+).*", re.IGNORECASE)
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


class CsvFiles(Importer):
    """A lone file is an account of its own, so two can be compared. Several in a folder are one."""

    id = "csv"
    title = "CSV"
    confirmed = True
    loose = True

    def locate(self, tree: Tree) -> list[str]:
        return [member.name for member in tree if _sign_of(member)]

    def identify(self, tree: Tree) -> str | None:
        """From a lone file's name and earliest row, which stay as rows are added."""
        if len(tree) > 1:
            return None
        (member,) = tree
        earliest = None
        # Without an answer, what can be read of a damaged file would join another account.
        with suppress(*READ_FAULTS):
            for row in _table(member):
                marks = [row[TIME], *row.cells]
                earliest = min(earliest or marks, marks)
        return member.basename + KEY_SEPARATOR + record_id(member.basename, earliest)

    def read(self, tree: Tree) -> Iterator[Record]:
        return each_member(tree, partial(_read, Ids()))


def _sign_of(member: Member) -> tuple[str, ...]:
    return next((needed for needed in _SIGNS if has_csv_columns(member, *needed)), ())


def _table(member: Member) -> Table:
    return read_table(member, *(_sign_of(member) or _SIGNS[0]))


def _read(ids: Ids, member: Member) -> Iterator[Record]:
    table = _table(member)
    if (table.index(LAT) is None) != (table.index(LON) is None):
        raise UnreadableError("needs both a lat and a lon column, or neither")
    dates = DateColumn(table.cells(TIME))
    faults: dict[str, list[int]] = {part: [] for part in _FIXES}
    texts, undated = table.every(TEXT), 0
    for row in table:
        post, misread = _post(row, texts, dates, ids)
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
    yield from unknown_columns(member, table)


def _post(row: Row, texts: list[int], dates: DateColumn, ids: Ids) -> tuple[Post, list[str]]:
    """The post, without the parts that were not understood, and the names of those."""
    misread = []
    when: Moment | None = None
    try:
        # Spreadsheets often keep the day and the clock in two columns.
        written = " ".join(dict.fromkeys(filter(None, (row[TIME], row["time"]))))
        when = dates.read(written) if written else None
    except (ValueError, OverflowError):
        misread.append("time")
    shown = _AUDIENCES.get(row[AUDIENCE].casefold())
    if shown is None:
        shown = ASSUMED_PUBLIC
        misread.append("audience")
    try:
        position = _position(row)
    except (ValueError, ArithmeticError, UnreadableError):
        position = None
        misread.append("position")
    # A column named "location" or "place" holds either.
    name = "" if _has_degrees(row[PLACE]) else row[PLACE]
    name = name or ("" if _is_position(row[POSITION]) else row[POSITION])
    place = None
    if position or name:
        lat, lon = position or (None, None)
        place = Place(shown, PlaceKind.VENUE if name else PlaceKind.DEVICE, lat, lon, name)
    # Without a position, only the text rules can judge an address.
    address = name if name and not position and sweep_text(name, Holds.CONTACT) else ""
    text = joined(*(row[column] for column in texts), address)
    return post_at(when, ids.of("row", when), shown, text, place=place), misread


def _has_degrees(name: str) -> bool:
    return bool(_HAS_DEGREES.search(name) and sweep_text(name, Holds.POSITION))


def _is_position(cell: str) -> bool:
    """Whether the cell is empty or meant as a position, and not as a place's name."""
    return bool(_HAS_DEGREES.search(cell)) or not any(map(str.isalpha, cell))


def _position(row: Row) -> tuple[float, float] | None:
    axes = ["" if _ABSENT.fullmatch(cell) else cell for cell in (row[LAT], row[LON])]
    whole = row[POSITION] or (row[PLACE] if _has_degrees(row[PLACE]) else "")
    if any(axes):
        # exiftool can give the hemisphere a column of its own.
        sides = row["GPS Latitude Ref"][:1], row["GPS Longitude Ref"][:1]
        axes = [
            axis + side if axis[-1:].isdigit() else axis
            for axis, side in zip(axes, sides, strict=True)
        ]
    elif point := _POINT.fullmatch(whole):
        axes = [point[2], point[1]]
    elif _is_position(whole) and (pair := whole.strip("()[] ")):
        splits = (re.split(between, pair) for between in (r"\s*;\s*", r",\s+", ",", r"\s+"))
        axes = next((split for split in splits if len(split) == 2), [])
    else:
        return None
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


PLUGINS = [CsvFiles()]
