"""CSV rows by column name, from files as exported and as spreadsheets save them again."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice

from privaudit.archive.faults import UnreadableError
from privaudit.archive.limits import MAX_WHOLE_READ_BYTES
from privaudit.archive.tree import Member
from privaudit.importers.common.contents import HEAD_BYTES, head_of

HeaderTest = Callable[[list[str]], bool]

_SEPARATORS = ",;\t|"
_HEADER_LINES = 40
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?", re.IGNORECASE)


def column_key(name: str) -> str:
    """Makes "First Name", "first_name" and " FIRSTNAME" the same."""
    return "".join(filter(str.isalnum, name.casefold()))


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """Where it starts in the file, from 1."""
    cells: list[str]
    table: "Table"

    def __getitem__(self, column: str | int) -> str:
        """The trimmed cell, or "" if there is none. "lat|latitude" takes the first that exists."""
        index = self.table.index(column)
        return self.cells[index].strip() if index is not None and index < len(self.cells) else ""


class Table:
    """Can be iterated more than once. Of columns with one name, the first counts."""

    def __init__(
        self,
        header: list[str],
        lines: Callable[[], Iterable[tuple[int, list[str]]]],
        title: str = "",
    ) -> None:
        self.columns = [column_key(name) for name in header]
        self.title = title
        """The lines above the header."""
        self._lines = lines
        self._indexes: dict[str | int, int | None] = {}

    def index(self, column: str | int) -> int | None:
        if column not in self._indexes:
            is_number = isinstance(column, int)
            self._indexes[column] = int(column) if is_number else _index(self.columns, str(column))
        return self._indexes[column]

    def every(self, names: str) -> list[int]:
        """All columns that have one of the names in "text|caption"."""
        keys = set(map(column_key, names.split("|"))) - {""}
        return [index for index, key in enumerate(self.columns) if key in keys]

    def unused(self, known: str = "") -> list[int]:
        """The columns that nothing has asked for, other than the `known` ones."""
        used = {*self._indexes.values(), *self.every(known)}
        return [index for index in range(len(self.columns)) if index not in used]

    def __iter__(self) -> Iterator[Row]:
        """The rows that are not empty. One with too many cells is raised as a fault at the end."""
        width, too_wide = len(self.columns), []
        for line, cells in self._lines():
            if len(cells) > width and "".join(cells[width:]).strip():
                too_wide.append(line)
            elif "".join(cells).strip():
                yield Row(line, cells, self)
        if too_wide:
            raise UnreadableError(
                f"line {too_wide[0]} has more cells than the header; "
                "put quotes around a cell that has the separator in it"
            )

    def cells(self, column: str | int) -> Iterator[tuple[int, str]]:
        """Each row's line and cell, as `dates.DateColumn` takes them."""
        with suppress(UnreadableError):  # Whoever reads the rows meets it after the sound ones.
            yield from ((row.line, row[column]) for row in self)


def read_table(source: Member | str, *needed: str, is_header: HeaderTest | None = None) -> Table:
    """The rows below the first line that has every `needed` column and passes `is_header`.

    `is_header` is given the line's column keys.
    """
    text = table_text(source) if isinstance(source, Member) else source.removeprefix("\ufeff")
    found = _find_header(text, needed, is_header)
    if found is None:
        missing = [name for name in needed if not _find_header(text, [name], None)]
        raise UnreadableError(
            f"has no {missing[0].partition('|')[0]} column" if missing else "layout not recognised"
        )
    above, separator, header = found
    title = "".join(islice(io.StringIO(text[:HEAD_BYTES], newline=""), above))
    return Table(header, partial(_rows, text, above + 1, separator), title)


def table_text(member: Member) -> str:
    try:
        return member.read().decode("utf-8-sig")
    except UnicodeError:
        raise UnreadableError('not UTF-8 text; save it as "CSV UTF-8"') from None


def has_columns(member: Member, *needed: str, is_header: HeaderTest | None = None) -> bool:
    """Whether the file's start has a header with these columns. It never raises."""
    head = head_of(member).decode(errors="replace")
    return _find_header(head, needed, is_header) is not None


def number(cell: str) -> float | None:
    """With a decimal point or comma; None for an empty cell. Raises for anything else."""
    plain = (
        unicodedata.normalize("NFKC", cell).strip().removeprefix("'").replace("\N{MINUS SIGN}", "-")
    )
    if not plain:
        return None
    if not _NUMBER.fullmatch(plain):
        raise ValueError("not a number")
    return float(plain.replace(",", "."))


def _rows(text: str, skipped: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MAX_WHOLE_READ_BYTES)
    below = islice(io.StringIO(text, newline=""), skipped, None)
    # A quote that never closes takes every later row into its cell, and this blank line too.
    rows = csv.reader(chain(below, ["\n"]), delimiter=separator, skipinitialspace=True)
    line, cells = skipped + 1, next(rows)
    following = line + rows.line_num
    for more in rows:
        yield line, cells
        line, cells, following = following, more, skipped + 1 + rows.line_num
    if cells:
        raise UnreadableError(f"line {line}: a quote never closes, so the rest was not read")


def _index(keys: list[str], column: str) -> int | None:
    ranks = _ranks(column)
    best = min(ranks.keys() & keys, key=ranks.__getitem__, default=None)
    return None if best is None else keys.index(best)


@cache
def _ranks(names: str) -> dict[str, int]:
    keys = dict.fromkeys(map(column_key, names.split("|")))
    return {key: rank for rank, key in enumerate(keys)}


def _find_header(
    text: str, needed: Iterable[str], is_header: HeaderTest | None
) -> tuple[int, str, list[str]] | None:
    lines = islice(io.StringIO(text[:HEAD_BYTES], newline=""), _HEADER_LINES)
    for above, line in enumerate(lines):
        splits = {
            each: next(csv.reader([line], delimiter=each, skipinitialspace=True), [])
            for each in _SEPARATORS
        }
        separator = max(splits, key=lambda each: len(splits[each]))
        keys = [column_key(name) for name in splits[separator]]
        named = any(keys) and all(_index(keys, column) is not None for column in needed)
        if named and (is_header is None or is_header(keys)):
            return above, separator, splits[separator]
    return None
