"""HEIC and AVIF. libheif would read each file whole, and refuse one whose pixels are damaged."""

import io
import struct
from collections.abc import Iterable, Iterator

from privaudit.archive.faults import UnreadableError
from privaudit.media.boxes import Atom, top_boxes
from privaudit.media.exif import read_exif
from privaudit.media.source import FileBytes, check_size
from privaudit.media.tags import Tags
from privaudit.media.video import read_box
from privaudit.media.xmp import read_xmp

PICTURE_ITEMS = (b"hvc1", b"av01", b"grid", b"iovl", b"iden", b"tmap")
STRUCTURE = (b"ftyp", b"hdlr", b"dinf", b"pitm", b"iinf", b"iref", b"iloc", b"ipma")
PROPERTIES = b"hvcC av1C ispe pixi irot imir clap pasp auxC colr clli mdcv a1op lsel a1lx".split()

_ORIENTATION_BY_QUARTER_TURNS = (1, 8, 3, 6)


class _Numbers:
    """Big-endian numbers, one after another, after a box's version and flags."""

    def __init__(self, box: Atom) -> None:
        self._stream = io.BytesIO(box.content())
        self.version, self.flags = self.take(1), self.take(3)

    def take(self, width: int) -> int:
        field = self._stream.read(width)
        if len(field) < width:
            raise EOFError
        return int.from_bytes(field)


def read_heif(tags: Tags, source: FileBytes) -> None:
    for box in top_boxes(tags, source):
        if box.kind == b"meta":
            _read_meta(tags, box)
        elif box.kind not in (b"ftyp", b"mdat"):
            read_box(tags, box)
        if tags.position:
            return
    if tags.upright_size is None:
        raise EOFError


def _read_meta(tags: Tags, meta: Atom) -> None:
    parts = meta.parts(4)
    kinds = {id: kind for id, kind in item_kinds(parts[b"iinf"]) if kind not in PICTURE_ITEMS}
    items = sorted(item_locations(parts, kinds), key=lambda item: item[1])
    blocks = [(kinds[id], b"".join(meta.source.read(*s) for s in spans)) for id, spans in items]
    for kind, block in sorted(blocks, key=lambda pair: pair[0]):
        if kind == b"Exif":
            read_exif(tags, block[4 + int.from_bytes(block[:4]) :] or block)
        elif kind == b"XMP":
            read_xmp(tags, block)
        else:
            tags.set_aside(block)
    _read_shape(tags, item_properties(parts)[primary_item(parts)])
    for box in (*meta.children(4), *parts[b"iprp"].parts()[b"ipco"].children()):
        if box.kind not in (*STRUCTURE, *PROPERTIES, b"iprp", b"idat", b"grpl"):
            tags.set_aside(box.content())


def listing_header(listing: Atom) -> int:
    """How many bytes come before the first entry."""
    return 8 if listing.head(1)[0] else 6


def item_kinds(listing: Atom) -> Iterator[tuple[int, bytes]]:
    for entry in listing.children(listing_header(listing)):
        content = entry.content()
        id_end = 8 if content[0] == 3 else 6
        kind = content[id_end + 2 : id_end + 6]
        is_xmp = kind == b"mime" and b"application/rdf+xml" in content
        yield int.from_bytes(content[4:id_end]), b"XMP" if is_xmp else kind


def item_locations(
    parts: dict[bytes, Atom], wanted: Iterable[int]
) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """Each wanted item, with the start and length of its pieces."""
    fields = _Numbers(parts[b"iloc"])
    offset_width, length_width = divmod(fields.take(1), 16)
    base_width, index_width = divmod(fields.take(1), 16)
    id_width = 4 if fields.version == 2 else 2
    missing = set(wanted)
    for _ in range(fields.take(id_width)):
        item = fields.take(id_width)
        method = fields.take(2) & 0xF if fields.version else 0
        fields.take(2)
        base = fields.take(base_width) + (parts[b"idat"].start if method == 1 else 0)
        spans = []
        for _ in range(fields.take(2)):
            fields.take(index_width if fields.version else 0)
            spans.append((base + fields.take(offset_width), fields.take(length_width)))
            if not spans[-1][1]:
                break
        if item in missing and method < 2:
            missing.remove(item)
            check_size(sum(length for _, length in spans))
            yield item, spans
    if missing:
        raise UnreadableError("lists metadata that could not be found in it")


def primary_item(parts: dict[bytes, Atom]) -> int:
    primary = _Numbers(parts[b"pitm"])
    return primary.take(4 if primary.version else 2)


def item_properties(parts: dict[bytes, Atom]) -> dict[int, dict[bytes, Atom]]:
    holders = parts[b"iprp"].parts()
    properties = dict(enumerate(holders[b"ipco"].children(), 1))
    links = _Numbers(holders[b"ipma"])
    width, mask = (2, 0x7FFF) if links.flags & 1 else (1, 0x7F)
    found = {}
    for _ in range(links.take(4)):
        item = links.take(4 if links.version else 2)
        numbers = [links.take(width) & mask for _ in range(links.take(1))]
        found[item] = {properties[n].kind: properties[n] for n in numbers if n}
    return found


def _read_shape(tags: Tags, own: dict[bytes, Atom]) -> None:
    across, down = struct.unpack(">4xII", own[b"ispe"].head(12))
    if b"clap" in own:
        crop = struct.unpack(">4I", own[b"clap"].head(16))
        across, down = crop[0] // crop[1], crop[2] // crop[3]
    turns = own[b"irot"].head(1)[0] & 3 if b"irot" in own else 0
    tags.upright_size = (down, across) if turns % 2 else (across, down)
    tags.orientation = tags.orientation or _ORIENTATION_BY_QUARTER_TURNS[turns]
