"""Reads records whose date may be missing or garbled, and counts those."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from privaudit.archive.tree import Member
from privaudit.importers.common.dates import DateColumn, Moment, moment
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.leftovers import unknown_columns
from privaudit.importers.common.tables import Row, Table
from privaudit.importers.common.values import text_of
from privaudit.model.records import Notice, Record, Unread
from privaudit.model.sweep import Holds
from privaudit.model.wording import counted

Item = TypeVar("Item")
_utc_moment = partial(moment, utc=True)


def each_dated(
    member: Member,
    items: Iterable[Item],
    date_of: Callable[[Item], Any],
    convert: Callable[[Item, Moment | None], Iterable[Record]],
    read: Callable[[str], Moment] = _utc_moment,
) -> Iterator[Record]:
    """As `each_item`. An item whose date is missing or not understood is kept, and counted."""
    undated: Counter[bool] = Counter()

    def dated(item: Item) -> Iterable[Record]:
        text = text_of(date_of(item))
        try:
            when = read(text)
        except (ValueError, OverflowError):
            when = None
            undated[bool(text)] += 1
        return convert(item, when)

    yield from each_item(member, items, dated)
    if garbled := undated[True]:
        yield Unread(member.name, f"{counted(garbled, 'date')} not understood")
    yield from without_date(undated[False], "record")


def each_row(
    member: Member,
    table: Table,
    date_column: str | int,
    convert: Callable[[Row, Moment | None], Iterable[Record]],
    *,
    utc: bool = True,
    harmless: str = "",
    wanted: Holds = Holds.ANYTHING,
) -> Iterator[Record]:
    """As `each_dated`. Columns that `convert` never asks for then go to `unknown_columns`."""

    def date_of(row: Row) -> str:
        if len(row.cells) < 2:
            raise ValueError("a stray line")
        return row[date_column]

    dates = DateColumn(table.cells(date_column), utc=utc)
    yield from each_dated(member, table, date_of, convert, dates.read)
    yield from unknown_columns(member, table, harmless, wanted)


def without_date(count: int, one: str, several: str = "") -> Iterator[Notice]:
    if count:
        yield Notice(
            f"No usable date on {counted(count, one, several)}, which checks that rely on time "
            "left out."
        )
