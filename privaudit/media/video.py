"""MP4 and QuickTime, and Canon's CR3, which is built the same way."""

import re
import struct

from privaudit.archive.faults import UnreadableError
from privaudit.media.boxes import Atom, top_boxes
from privaudit.media.clock import parse_clock
from privaudit.media.coordinates import iso_6709
from privaudit.media.exif import read_gps, read_pictures, read_shot
from privaudit.media.makernotes import read_canon_note
from privaudit.media.source import FileBytes, slices_of
from privaudit.media.tags import Tags, text_of
from privaudit.media.tiff import Ifd
from privaudit.media.tracks import read_tracks
from privaudit.media.xmp import read_xmp
from privaudit.model.values import plausible_time

_SECONDS_FROM_1904_TO_1970 = 2_082_844_800
_XMP_UUID = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
_CANON_UUID = bytes.fromhex("85c0b687820f11e08111f4ce462b6a48")
_CANON_PARTS = {
    b"CMT1": read_pictures,
    b"CMT2": read_shot,
    b"CMT3": read_canon_note,
    b"CMT4": read_gps,
}
_PARENTS = (b"moov", b"trak", b"udta")
# Edit lists, references between tracks, and the indexes of fragments.
_STRUCTURE = b"ftyp edts tref tapt iods mvex moof mfra sidx".split()
_NIKON_LATITUDE = b"\x01\x20\0\x02\0\x05"
_APPLE = b"com.apple.quicktime."
_POSITIONS = (b"\xa9xyz", b"location.ISO6709", b"location", b"location-eng")
_DATES = (b"\xa9day", b"creationdate")
_MODELS = (b"\xa9mod", b"\xa9mdl", b"model", b"com.android.model")
_OWNERS = (b"\xa9ART", b"\xa9aut", b"aART", b"auth", b"perf", b"author", b"artist")
_SERIALS = (b"slno", b"SNum", b"\xa9csn", b"camera.serialnumber")
_NOTICES = (b"\xa9cpy", b"cprt", b"copyright")
_CAPTIONS = b"""\xa9nam \xa9cmt \xa9des \xa9inf desc ldes titl dscp keyw
    title comment description keywords information""".split()
_3GPP_TEXTS = (b"auth", b"perf", b"cprt", b"titl", b"dscp")


def read_video(tags: Tags, source: FileBytes) -> None:
    """Once there is a position, the samples are not read."""
    tags.is_video = source.head[8:12] != b"crx "
    movie, data = None, []
    for box in top_boxes(tags, source):
        if box.kind == b"mdat":
            data.append(box)
            continue
        read_box(tags, box)
        if box.kind == b"moov":
            movie = box
            if tags.position:
                return
    if movie is None:
        raise EOFError
    if tags.is_video and not tags.position:
        tags.attempt("video tracks", read_tracks, tags, movie, data)


def read_box(tags: Tags, box: Atom) -> None:
    if box.kind in _PARENTS:
        for child in box.children():
            tags.attempt("video metadata", read_box, tags, child)
    elif box.kind == b"meta":
        _read_items(tags, box)
    elif box.kind == b"uuid":
        _read_extension(tags, box)
    elif box.kind == b"mvhd":
        header = box.head(12)
        created = int.from_bytes(header[4:12] if header[0] else header[4:8])
        tags.utc = plausible_time(created - _SECONDS_FROM_1904_TO_1970)
    elif box.kind == b"tkhd":
        turn, width, height = struct.unpack(">i32xII", box.content()[-44:])
        if width and not tags.upright_size:
            tags.upright_size = (width >> 16, height >> 16) if turn else (height >> 16, width >> 16)
    elif box.kind == b"mdia":
        if handler := box.find(b"hdlr"):  # Its name is free text.
            tags.set_aside(handler.content()[24:])
    elif box.kind not in _STRUCTURE:
        _read_user_data(tags, box.kind, box.content())


def _read_user_data(tags: Tags, kind: bytes, content: bytes) -> None:
    if kind == b"XMP_":
        read_xmp(tags, content)
    elif kind == b"loci":
        tags.locate(*_3gpp_position(content))
        tags.name_place(_3gpp_text(content))
    elif content[4:8] == b"data":
        _take(tags, kind, content[16:])
    elif kind in _3GPP_TEXTS:
        _take(tags, kind, _3gpp_text(content).encode())
    elif kind.startswith(b"\xa9"):
        _take(tags, kind, content[4:][: int.from_bytes(content[:2])])
    else:
        _take(tags, kind, content)
        if kind == b"NCDT" and _NIKON_LATITUDE in content:
            raise UnreadableError("may hold a position in a maker's own format, which is not read")


def _3gpp_text(content: bytes) -> str:
    """After a version and a language comes UTF-8, or UTF-16 with a byte order mark."""
    if content[6:8] in (b"\xfe\xff", b"\xff\xfe"):
        return content[6:].decode("utf-16", "ignore").partition("\0")[0]
    return text_of(content[6:])


def _3gpp_position(content: bytes) -> tuple[float, float]:
    name = re.match(rb"(?s).{6}(?:(?:\xfe\xff|\xff\xfe)(?:..)*?\0\0|[^\0]*\0)", content)
    lon, lat = struct.unpack_from(">xii", content, name.end() if name else len(content))
    return lat / 65536, lon / 65536


def _read_extension(tags: Tags, box: Atom) -> None:
    uuid = box.head(16)
    if uuid == _XMP_UUID:
        read_xmp(tags, box.content()[16:])
    elif uuid == _CANON_UUID:
        for part in box.children(16):
            if read := _CANON_PARTS.get(part.kind):
                read(tags, Ifd.first(slices_of(part.content())))
    else:
        tags.set_aside(box.content()[16:])


def _read_items(tags: Tags, meta: Atom) -> None:
    # MP4 puts a version before the children, and QuickTime does not.
    parts = meta.parts(0 if any(meta.head(4)) else 4)
    keys = parts.pop(b"keys").children(8) if b"keys" in parts else ()
    names = {n.to_bytes(4): key.content().removeprefix(_APPLE) for n, key in enumerate(keys, 1)}
    for item in parts.pop(b"ilst").children() if b"ilst" in parts else ():
        values = item.parts()
        name = values[b"name"].content()[4:] if b"name" in values else item.kind
        if data := values.get(b"data"):
            tags.attempt("video metadata", _take, tags, names.get(name, name), data.content()[8:])
    for kind, box in parts.items():
        if kind != b"hdlr":
            tags.set_aside(box.content())


def _take(tags: Tags, name: bytes, value: bytes) -> None:
    text = text_of(value)
    if name in _POSITIONS:
        tags.locate(*iso_6709(text))
    elif name in _DATES:
        clock = parse_clock(text)
        tags.taken = clock if clock and not clock.slack else tags.taken
    elif name in _MODELS:
        tags.describe(model=text)
    elif name in _OWNERS:
        tags.describe(owner=text)
    elif name in _SERIALS:
        tags.describe(serial=text)
    elif name in _NOTICES:
        tags.credit(text)
    elif name in _CAPTIONS:
        tags.comment(value)
    elif name == b"location.name":
        tags.name_place(text)
    elif name == b"content.identifier":
        tags.live_id = text
    else:
        tags.set_aside_field(name, value)
