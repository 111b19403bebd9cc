"""Sweeps the files, columns and sections that no reader took, so that none passes unseen."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from privaudit.archive.faults import READ_FAULTS, UnreadableError, reason_for
from privaudit.archive.limits import MIB
from privaudit.archive.names import is_archive
from privaudit.archive.tree import Member
from privaudit.importers.common.contents import HEAD_BYTES
from privaudit.importers.common.json_stream import read_object
from privaudit.importers.common.tables import Table, read_table
from privaudit.importers.common.values import repaired, strings_in
from privaudit.model.levels import Audience
from privaudit.model.records import Unread
from privaudit.model.sweep import Holds, sweep_text

_BLOCK = 4 * MIB
_OVERLAP = 1024
_FURNITURE = re.compile(r"\.(?:css|ico|eot|[ot]tf|woff2?|md5|sha\d*(?:sum)?|aae|ctg)$", re.I)
_SETTINGS = re.compile(r"(?:setting|preference).*\.(?:json|js|csv|html?)$", re.IGNORECASE)
_LABEL_KEYS = frozenset(("label", "ent_field_name"))
_DEGREES = re.compile(r"[-+]?(?:1[0-7]\d|0?\d?\d)[.,]\d{4,}")
_RATIO = re.compile(r"[-+]?[01][.,]\d+")


def unknown_file(member: Member) -> Iterator[Unread]:
    """An `Unread` unless the file is harmless. Who can see it is not known, so anyone may."""
    if is_archive(member.name):
        yield Unread(member.name, "an archive that was not opened; unpack it and name the folder")
        return
    if _FURNITURE.search(member.name):
        return
    # The sentences in a settings file are the platform's own.
    is_settings = _SETTINGS.search(member.name)
    try:
        if holds := _sweep_file(member, ~Holds.PROSE if is_settings else Holds.ANYTHING):
            yield Unread(member.name, f"a file of an unknown kind that holds {holds.described}")
    except READ_FAULTS as fault:
        yield Unread(member.name, reason_for(fault))


def private_file(member: Member) -> Iterator[Unread]:
    """For a file that was never shown. A position in it matters to whoever gets the export."""
    try:
        start = member.head(HEAD_BYTES)
    except READ_FAULTS as fault:
        yield Unread(member.name, reason_for(fault), Audience.PRIVATE)
        return
    if b"\0" not in start and sweep_text(start.decode(errors="replace"), Holds.POSITION):
        yield Unread(member.name, "a private file that holds a position", Audience.PRIVATE)


def unknown_section(member: Member, value: Any, is_private: bool = False) -> Iterator[Unread]:
    """For a decoded part of a JSON file."""
    if holds := _sweep_json(value, Holds.POSITION if is_private else Holds.ANYTHING):
        reason = f"a section of an unknown kind holds {holds.described}"
        yield Unread(member.name, reason, Audience.PRIVATE if is_private else Audience.PUBLIC)


def unknown_keys(member: Member, values: list[dict[str, Any]]) -> Iterator[Unread]:
    """For what a reader passed over inside its records. Sentences there are the platform's."""
    if holds := _sweep_json(values, ~Holds.PROSE):
        yield Unread(member.name, f"a field of an unknown kind holds {holds.described}")


def unknown_columns(
    member: Member, table: Table, harmless: str = "", wanted: Holds = Holds.ANYTHING
) -> Iterator[Unread]:
    """An `Unread` for each column that holds something, was not read and is not `harmless`."""
    for column, holds in _sweep_columns(table, table.unused(harmless), wanted):
        reason = f"column {column + 1} has a name that is not known, and holds {holds.described}"
        yield Unread(member.name, reason)
    if holds := sweep_text(table.title, ~Holds.PROSE & wanted):
        yield Unread(member.name, f"the lines above the header hold {holds.described}")


def _sweep_columns(table: Table, columns: list[int], wanted: Holds) -> Iterator[tuple[int, Holds]]:
    values = {column: {cell for _, cell in table.cells(column)} - {""} for column in columns}
    # Unless the table is one of measurements, two columns of long decimals may be a position.
    decimals = [column for column in columns if any(map(_DEGREES.fullmatch, values[column]))]
    are_ratios = all(_RATIO.fullmatch(cell) for column in decimals for cell in values[column])
    is_pair = len(decimals) > 1 and wanted is Holds.ANYTHING and not are_ratios
    for column, cells in values.items():
        if is_pair and column in decimals:
            yield column, Holds.POSITION
        elif holds := sweep_text(_labelled(table.columns[column], cells), wanted):
            yield column, holds


def _labelled(name: str, cells: Iterable[str]) -> str:
    """The cells one a line, with the column's name before each number."""
    return "".join(f"{name}={cell}\n" if cell[-1].isdigit() else f"{cell}\n" for cell in cells)


def _sweep_file(member: Member, wanted: Holds) -> Holds:
    with member.open() as stream:
        block = stream.read(_BLOCK)
        if b"\0" in block.strip(b"\0") or block.startswith(b"%PDF") or b"base64,/9j/" in block:
            raise UnreadableError("of a kind that privaudit cannot look inside")
        if member.size <= _BLOCK:
            return _sweep_document(member, block.decode(errors="replace"), wanted)
        while not (holds := sweep_text(block.decode(errors="replace"), wanted)):
            if not (more := stream.read(_BLOCK)):
                break
            block = block[-_OVERLAP:] + more
    return holds


def _sweep_document(member: Member, text: str, wanted: Holds) -> Holds:
    """Leaves out the format's own words, such as keys, headers and markup, where it is known."""
    name = member.name.lower()
    try:
        if name.endswith((".json", ".js")):
            return _sweep_json(read_object(member), wanted)
        if name.endswith((".csv", ".tsv")):
            table = read_table(member)
            holds = sweep_text(text, ~Holds.PROSE & wanted)
            for _, more in _sweep_columns(table, table.unused(), wanted):
                holds |= more
            return holds
    except READ_FAULTS:
        pass  # Then it is swept as plain text.
    if name.endswith((".html", ".htm")):
        return _sweep_page(text, wanted)
    return sweep_text(text, wanted)


def _sweep_json(value: Any, wanted: Holds) -> Holds:
    holds = sweep_text(msgspec.json.encode(value).decode(), Holds.POSITION)
    if wanted is not Holds.POSITION:
        holds |= sweep_text("\n".join(map(repaired, strings_in(value, _LABEL_KEYS))), wanted)
    return holds


def _sweep_page(text: str, wanted: Holds) -> Holds:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(text)
    page.strip_tags(["style", "svg"])
    content = page.css_first('main, [role="main"]') or page
    holds = sweep_text(content.html or "", Holds.POSITION)
    content.strip_tags(["script"])
    return holds | sweep_text(content.text(separator="\n"), wanted)
