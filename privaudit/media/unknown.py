"""Looks into the blocks, tracks and trailers that no format's reader knows.

A picture, clip, EXIF block or XMP packet inside one is read as such. Its text is searched for a
position, and goes through the sweep. What holds nothing of the kind is harmless.
"""

import re
from contextlib import suppress

from privaudit.archive.faults import READ_FAULTS, UnreadableError
from privaudit.media.exif import read_exif
from privaudit.media.formats import SIGNATURE_BYTES, reader_for
from privaudit.media.source import MAX_METADATA_BYTES, FileBytes
from privaudit.media.stills import inflated
from privaudit.media.tags import SHORTEST_TEXT, Tags
from privaudit.media.xmp import read_xmp
from privaudit.model.sweep import Holds, sweep_text

_UNKNOWN_POSITION = "a block that no reader knows seems to hold a position"
_UNKNOWN_CONTACT = "a block that no reader knows seems to hold contact details"
_PACKED = "has an archive, document or sensor log attached, which is not read"
_MAX_DEPTH = 100
_MAX_BYTES = 4 * MAX_METADATA_BYTES

# Each starts with fixed bytes, which makes its search fast. The number is their offset in a file.
_INNER_FILES = [
    (re.compile(pattern, re.DOTALL), offset)
    for pattern, offset in (
        (rb"\xff\xd8\xff(?:[\xe0-\xef\xfe]..[ -~]{2}|\xdb\0[\x43\x84])", 0),
        (rb"ftyp(?<=\0\0\0.ftyp)", 4),
        (rb"\x89PNG\r\n\x1a\n", 0),
        (rb"WEBPVP8", 8),
    )
]
_EXIF = re.compile(rb"Exif\0\0(?:II\*\0|MM\0\*)")
_TIFF_STARTS = (b"II*\0\x08\0\0\0", b"MM\0*\0\0\0\x08")
_ZLIB_STARTS = (b"x\x01", b"x\x9c", b"x\xda")
# Zip, gzip, 7z, RAR and PDF; then the end of Insta360's log, and a dashcam's.
_PACKED_STARTS = (b"PK\3\4", b"\x1f\x8b\x08", b"7z\xbc\xaf", b"Rar!\x1a", b"%PDF-")
_SENSOR_LOGS = (b"8db42d694ccc418790edff439fe026bf", b"freeGPS ")

# Turns printable bytes into "a" and keeps zeros, so that runs of text are found by plain search.
_SHAPES = b"\0" + b"." * 31 + b"a" * 95 + b"." * 129
_RUNS = (
    (re.compile(b"a" * SHORTEST_TEXT + b"a*"), "ascii"),
    (re.compile(b"a\0" * SHORTEST_TEXT + b"(?:a\0)*"), "utf-16-le"),
)
_LATITUDE = re.compile(r"latitude(?!_?ref)(?![ -~]{0,12}?(?:0|[\"'<\]]))", re.I)
_SERIAL = re.compile(r"""erial_?n(?:o|umber)\W{1,4}([a-z]{0,4}\d[\w-]{4,30})""", re.I)
_MARKUP = re.compile(r"<[^<>]*>")


def read_unknown(tags: Tags) -> None:
    """Reads what was set aside, then what that held in turn."""
    blocks, total = _blocks(tags), 0
    for _ in range(_MAX_DEPTH):
        if not blocks:
            return
        if (total := total + sum(map(len, blocks))) > _MAX_BYTES:
            break
        inner = Tags(position=tags.position)
        for block in blocks:
            inner.attempt("a block inside it", _read_block, inner, block)
        tags.absorb(inner)
        blocks = _blocks(inner)
    raise UnreadableError("holds too many pictures or clips inside one another")


def _blocks(tags: Tags) -> list[bytes]:
    return [*tags.unknown, bytes(tags.unknown_fields)] if tags.unknown_fields else tags.unknown


def _read_block(tags: Tags, block: bytes) -> None:
    found = ((pattern.search(block), offset) for pattern, offset in _INNER_FILES)
    start = min((max(m.start() - offset, 0) for m, offset in found if m), default=len(block))
    if _read_inner_file(tags, block[start:]):
        block = block[:start]
    if block.startswith(_TIFF_STARTS):
        return read_exif(tags, block)
    if block.startswith(_ZLIB_STARTS):
        with suppress(*READ_FAULTS):
            return tags.set_aside(inflated(block))
    if match := _EXIF.search(block):
        read_exif(tags, block[match.start() :])
    before, opening, rest = block.partition(b"<x:xmpmeta")
    packet, closing, after = rest.partition(b"</x:xmpmeta>")
    if closing:
        read_xmp(tags, opening + packet + closing)
        tags.set_aside(after)
        block = before
    if block.lstrip(b"\0\r\n").startswith(_PACKED_STARTS) or any(s in block for s in _SENSOR_LOGS):
        raise UnreadableError(_PACKED)
    return _read_text(tags, block)


def _read_inner_file(tags: Tags, data: bytes) -> bool:
    """Returns whether it was whole. If not, its bytes are searched like any others."""
    if (read := reader_for(data[:SIGNATURE_BYTES])) is None:
        return False
    try:
        read(tags, FileBytes.of(data))
    except READ_FAULTS:
        return False
    return True


def _read_text(tags: Tags, block: bytes) -> None:
    text = _text_in(block)
    # A binary format parts a label from its value, so neither need be in a run of text.
    is_labelled = b"atitude" in block
    tags.locate_in(block.decode("latin-1") if is_labelled else text)
    if serial := _SERIAL.search(text):
        tags.describe(serial=serial[1])
    if tags.position:  # The file cannot pass, and one fix takes out whatever else it holds.
        return
    holds = sweep_text(text)
    if is_labelled and _LATITUDE.search(block.decode("latin-1")):
        holds |= Holds.POSITION
    if Holds.POSITION in holds:
        raise UnreadableError(_UNKNOWN_POSITION)
    if holds & (Holds.PROSE | Holds.CONTACT):
        tags.caption("\n".join(filter(sweep_text, _MARKUP.sub("\n", text).splitlines())))
    if Holds.CONTACT in holds:
        raise UnreadableError(_UNKNOWN_CONTACT)


def _text_in(block: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := block.decode().strip("\0")):
            return text
    shapes = block.translate(_SHAPES) + b"\0"
    return "\n".join(
        block[match.start() : match.end()].decode(encoding, "ignore")
        for pattern, encoding in _RUNS
        for match in pattern.finditer(shapes)
    )
