"""Finds the metadata blocks in PNG, WebP, GIF and BMP.

Pillow decodes a PNG to reach the chunks after its pixels, and reads a WebP whole.
"""

import struct
import zlib
from collections.abc import Iterator

from privaudit.media.exif import read_exif
from privaudit.media.iptc import read_iptc, read_resources
from privaudit.media.source import MAX_METADATA_BYTES, FileBytes, check_size
from privaudit.media.tags import Tags, text_of
from privaudit.media.xmp import read_xmp

PNG_PICTURE = frozenset(
    b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB cICP sBIT pHYs acTL fcTL fdAT".split()
)
WEBP_PICTURE = (b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF")
# A frame, its timing, whether the frames loop, and the end.
GIF_PICTURE = (b",", b"!\xf9", b"!\xff\x0bNETSCAPE2.0", b";")

_PNG_CAPTIONS = (b"title", b"description", b"comment", b"caption", b"location", b"address")
_PNG_OWNERS = (b"author", b"artist", b"exif:artist", b"exif:cameraownername")
_GIF_XMP, _GIF_COMMENT = b"!\xff\x0bXMP DataXMP", b"!\xfe"

Chunk = tuple[bytes, int, int]
"""Its kind, and the start and end of its content."""


def png_chunks(source: FileBytes) -> Iterator[Chunk]:
    at, kind = 8, b""
    while kind != b"IEND":
        length, kind = struct.unpack(">I4s", source.read(at, 8))
        if not kind.isalpha():
            raise ValueError("not a chunk")
        yield kind, at + 8, at + 8 + length
        at += 12 + length


def read_png(tags: Tags, source: FileBytes) -> None:
    for kind, start, end in png_chunks(source):
        if kind == b"IHDR":
            tags.stored_size = struct.unpack(">II", source.read(start, 8))
        elif kind == b"IEND":
            tags.set_aside(source.rest(end + 4))
        elif kind not in PNG_PICTURE and kind != b"iCCP":
            content = source.read(start, end - start)
            tags.attempt("PNG data", _read_png_chunk, tags, kind, content)


def _read_png_chunk(tags: Tags, kind: bytes, content: bytes) -> None:
    if kind.lower() == b"exif":
        read_exif(tags, content)
    elif kind not in (b"tEXt", b"zTXt", b"iTXt"):
        tags.set_aside(content)
    else:
        keyword, _, text = content.partition(b"\0")
        if kind == b"zTXt":
            text = inflated(text[1:])
        elif kind == b"iTXt":
            body = text[2:].split(b"\0", 2)[2]
            text = inflated(body) if text[0] else body
        _read_png_text(tags, keyword.lower(), text)


def _read_png_text(tags: Tags, keyword: bytes, text: bytes) -> None:
    if keyword == b"xml:com.adobe.xmp":
        read_xmp(tags, text)
    elif keyword in _PNG_OWNERS:
        tags.describe(owner=text_of(text))
    elif keyword.startswith(b"exif:") and keyword.endswith(b"serialnumber"):
        tags.describe(serial=text_of(text))
    elif keyword == b"copyright":
        tags.credit(text_of(text))
    elif keyword in _PNG_CAPTIONS:
        tags.comment(text)
    elif keyword.startswith(b"raw profile type "):
        _read_profile(tags, keyword.rpartition(b" ")[2], _raw_profile(text))
    else:
        tags.set_aside_field(keyword, text)


def _read_profile(tags: Tags, kind: bytes, profile: bytes) -> None:
    if kind in (b"exif", b"app1"):
        read_exif(tags, profile)
    elif kind == b"xmp":
        read_xmp(tags, profile)
    elif kind in (b"iptc", b"8bim"):
        (read_resources if profile.startswith(b"8BIM") else read_iptc)(tags, profile)
    elif kind not in (b"icc", b"icm"):
        tags.set_aside(profile)


def _raw_profile(text: bytes) -> bytes:
    """ImageMagick's form: a line with a name, a line with a length, then hexadecimal."""
    return bytes.fromhex(text.split(b"\n", 3)[3].decode())


def inflated(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    text = inflater.decompress(data, MAX_METADATA_BYTES + 1)
    check_size(len(text))
    if not inflater.eof:
        raise EOFError
    return text


def webp_chunks(source: FileBytes) -> Iterator[Chunk]:
    at, end = 12, _riff_end(source)
    while at < end:
        kind, length = struct.unpack("<4sI", source.read(at, 8))
        if at + 8 + length > source.size:
            raise EOFError
        yield kind, at + 8, at + 8 + length
        at += 8 + length + length % 2


def _riff_end(source: FileBytes) -> int:
    return 8 + int.from_bytes(source.read(4, 4), "little")


def read_webp(tags: Tags, source: FileBytes) -> None:
    for kind, start, end in webp_chunks(source):
        if kind == b"EXIF":
            read_exif(tags, source.read(start, end - start))
        elif kind == b"XMP ":
            read_xmp(tags, source.read(start, end - start))
        elif tags.stored_size is None:
            tags.stored_size = _webp_size(kind, source.read(start, min(end - start, 10)))
        elif kind not in (*WEBP_PICTURE, b"ICCP"):
            tags.set_aside(source.read(start, end - start))
    tags.set_aside(source.rest(_riff_end(source)))


def _webp_size(kind: bytes, header: bytes) -> tuple[int, int]:
    bits = int.from_bytes(header, "little")
    if kind == b"VP8X":
        return (bits >> 32 & 0xFFFFFF) + 1, (bits >> 56) + 1
    if kind == b"VP8L":
        return (bits >> 8 & 0x3FFF) + 1, (bits >> 22 & 0x3FFF) + 1
    return bits >> 48 & 0x3FFF, bits >> 64 & 0x3FFF


def gif_blocks(data: bytes) -> Iterator[bytes]:
    """The header, then each frame and extension, then the closing ";"."""
    at = 13 + _palette_bytes(data[10])
    yield data[:at]
    while data[at] != ord(";"):
        end = at + (11 + _palette_bytes(data[at + 9]) if data[at] == ord(",") else 2)
        while data[end]:
            end += data[end] + 1
        yield data[at : end + 1]
        at = end + 1
    yield b";"


def _palette_bytes(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def read_gif(tags: Tags, source: FileBytes) -> None:
    tags.stored_size = struct.unpack("<HH", source.read(6, 4))
    header, *blocks = gif_blocks(source.rest(0))
    for block in blocks:
        if block.startswith(_GIF_XMP):
            read_xmp(tags, block.removeprefix(_GIF_XMP).partition(b"\x01\xff\xfe")[0])
        elif block.startswith(_GIF_COMMENT):
            tags.comment(_gif_content(block))
        elif not block.startswith((*GIF_PICTURE, b"!\xff\x0bICCRGBG1")):
            tags.set_aside(_gif_content(block))
    tags.set_aside(source.rest(len(header) + sum(map(len, blocks))))


def _gif_content(extension: bytes) -> bytes:
    pieces, at = [], 2
    while length := extension[at]:
        pieces.append(extension[at + 1 : at + 1 + length])
        at += 1 + length
    return b"".join(pieces)


def read_bmp(tags: Tags, source: FileBytes) -> None:
    length, width, height = struct.unpack("<2xI12xii", source.read(0, 26))
    tags.stored_size = width, abs(height)
    tags.set_aside(source.rest(length or source.size))
