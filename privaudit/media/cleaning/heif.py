"""The parts of a HEIC or AVIF file that make up its main picture.

Thumbnails, depth maps and further pictures go, since they can show what an edit took out.
"""

import struct
from collections.abc import Iterator

from privaudit.archive.faults import UnreadableError
from privaudit.media import heif
from privaudit.media.boxes import Atom, whole_file
from privaudit.media.cleaning.blocks import anonymous_profile
from privaudit.media.cleaning.pieces import Piece, as_handler, as_padding, with_headers, written
from privaudit.media.source import FileBytes

_HOLDS_ITEMS = (b"mdat", b"idat")
_PARENTS = {b"meta": 4, b"iprp": 0, b"ipco": 0}
_TRANSPARENCY = (b":auxiliary:alpha", b":auxid:1")


def heif_pieces(source: FileBytes) -> Iterator[Piece]:
    top = whole_file(source)
    meta = top.find(b"meta")
    if meta is None or top.find(b"moov"):
        raise UnreadableError("a damaged picture, or a sequence; save it as JPEG first")
    parts = meta.parts(4)
    kept = _needed_items(parts)
    yield from _structure(top, 0, kept)
    for _, spans in heif.item_locations(parts, kept):
        if any(not length or start + length > source.size for start, length in spans):
            raise EOFError
        yield from (Piece(start, start + length) for start, length in spans)


def _needed_items(parts: dict[bytes, Atom]) -> set[int]:
    """The main picture, its transparency, and the tiles that they are made of."""
    links = parts[b"iref"].children(4) if b"iref" in parts else ()
    references = [(link.kind, _linked(parts[b"iref"], link)) for link in links]
    properties = heif.item_properties(parts)
    needed = [heif.primary_item(parts)]
    for item in needed:
        for kind, (origin, *targets) in references:
            if kind == b"dimg" and origin == item:
                needed += set(targets).difference(needed)
            elif kind == b"auxl" and item in targets and origin not in needed:
                purpose = properties[origin][b"auxC"].content()
                if any(name in purpose for name in _TRANSPARENCY):
                    needed.append(origin)
    kinds = dict(heif.item_kinds(parts[b"iinf"]))
    if any(kinds[item] not in heif.PICTURE_ITEMS for item in needed):
        raise UnreadableError("compressed in an unusual way; save it as JPEG first")
    return set(needed)


def _linked(references: Atom, link: Atom) -> list[int]:
    """The item that a reference starts at, then those that it leads to."""
    code, content = ">I" if references.head(1)[0] else ">H", link.content()
    width = struct.calcsize(code)
    return [item for (item,) in struct.iter_unpack(code, content[:width] + content[width + 2 :])]


def _structure(parent: Atom, skip: int, kept: set[int]) -> Iterator[Piece]:
    for header, box in with_headers(parent, skip):
        if box.kind in _PARENTS:
            yield Piece(header.start, box.start + _PARENTS[box.kind])
            yield from _structure(box, _PARENTS[box.kind], kept)
        elif box.kind == b"iinf":
            yield from _listing(header, box, kept)
        elif box.kind == b"iref":
            yield from _references(header, box, kept)
        elif box.kind == b"hdlr":
            yield as_handler(header, box)
        elif box.kind == b"colr" and box.head(4) != b"nclx":
            yield Piece(header.start, box.start + 4)
            yield written(box.start + 4, anonymous_profile(box.content()[4:]))
        elif box.kind in (*heif.STRUCTURE, *heif.PROPERTIES):
            yield Piece(header.start, box.end)
        elif box.kind in _HOLDS_ITEMS:
            yield header
        else:
            yield from as_padding(header)


def _listing(header: Piece, listing: Atom, kept: set[int]) -> Iterator[Piece]:
    """Taking an item out would move the others, so it is hidden under a kind that nobody knows."""
    skip = heif.listing_header(listing)
    yield Piece(header.start, listing.start + skip)
    entries = zip(with_headers(listing, skip), heif.item_kinds(listing), strict=True)
    for (before, entry), (item, _) in entries:
        kind_at = entry.start + (10 if entry.head(1) == b"\3" else 8)
        if item in kept:
            yield Piece(before.start, kind_at + 4)
        else:
            yield Piece(before.start, entry.start + 3)
            yield written(entry.start + 3, b"\1")
            yield Piece(entry.start + 4, kind_at)
            yield written(kind_at, b"free")


def _references(header: Piece, references: Atom, kept: set[int]) -> Iterator[Piece]:
    yield Piece(header.start, references.start + 4)
    for before, link in with_headers(references, 4):
        yield from [before] if _linked(references, link)[0] in kept else as_padding(before)
        yield Piece(link.start, link.end)
