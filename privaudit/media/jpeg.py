"""JPEG. Pillow leaves out extended XMP and trailers, and refuses the largest phone photos."""

import struct
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from privaudit.media.exif import EXIF_PREFIX, read_exif
from privaudit.media.iptc import read_resources
from privaudit.media.source import FileBytes
from privaudit.media.tags import Tags
from privaudit.media.xmp import read_xmp

START_OF_SCAN, END_OF_IMAGE = 0xDA, 0xD9
PICTURE_MARKERS = range(0xC0, 0xE0)
ICC_PREFIX = b"ICC_PROFILE\0"
XMP_PREFIX = b"http://ns.adobe.com/xap/1.0/\0"

_EXTENDED_XMP_PREFIX = b"http://ns.adobe.com/xmp/extension/\0"
_PHOTOSHOP_PREFIX = b"Photoshop 3.0\0"
_JUMBF, _COMMENT = 0xEB, 0xFE
_FRAME_HEADERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
# Inside compressed pixels, 0xFF is followed only by 0, a restart marker or more 0xFF.
_ENDS_PIXELS = np.isin(np.arange(256), [*range(0xC0, 0xD0), *range(0xD8, 0xFF)])
_SCAN_BYTES = 2**18


def read_jpeg(tags: Tags, source: FileBytes) -> None:
    """Once there is a position, the pixels are not searched for what follows them."""
    joined: defaultdict[bytes | int, list[bytes]] = defaultdict(list)
    try:
        for marker, at, end in segments(source):
            if marker == START_OF_SCAN and tags.position:
                break
            if marker == END_OF_IMAGE:
                tags.set_aside(source.rest(end))
            elif marker in _FRAME_HEADERS:
                height, width = struct.unpack(">5xHH", source.read(at, 9))
                tags.stored_size = width, height
            elif marker not in PICTURE_MARKERS:
                _read_segment(tags, marker, source.read(at, end - at)[4:], joined)
    finally:
        _read_joined(tags, joined)


def read_fujifilm_raw(tags: Tags, source: FileBytes) -> None:
    """Its metadata is that of the JPEG preview inside it."""
    read_jpeg(tags, FileBytes.of(source.read(*struct.unpack(">II", source.read(84, 8)))))


def segments(source: FileBytes) -> Iterator[tuple[int, int, int]]:
    """Each segment's marker, start and end. Pixels lie between a scan and the next segment.

    A file that is cut short inside its pixels has no `END_OF_IMAGE`.
    """
    at: int | None = 2
    while at is not None:
        lead, marker = source.read(at, 2)
        if lead != 0xFF:
            raise ValueError("not a segment")
        if marker == 0xFF:
            at += 1
        elif marker == END_OF_IMAGE:
            yield marker, at, at + 2
            return
        else:
            end = at + 2 + max(2, int.from_bytes(source.read(at + 2, 2)))
            yield marker, at, end
            at = _end_of_pixels(source, end) if marker == START_OF_SCAN else end


def _end_of_pixels(source: FileBytes, start: int) -> int | None:
    """NumPy finds the next marker ten times faster than `bytes.find` or a pattern does."""
    for at in range(start, source.size, _SCAN_BYTES):
        block = np.frombuffer(source.read(at, min(_SCAN_BYTES + 1, source.size - at)), np.uint8)
        leads = np.flatnonzero(block[:-1] == 0xFF)
        if (ends := leads[_ENDS_PIXELS[block[leads + 1]]]).size:
            return at + int(ends[0])
    return None


def _read_segment(
    tags: Tags, marker: int, content: bytes, joined: defaultdict[bytes | int, list[bytes]]
) -> None:
    """What can run over several segments is gathered in `joined`."""
    if content.startswith(EXIF_PREFIX):
        read_exif(tags, content)
    elif content.startswith(XMP_PREFIX):
        read_xmp(tags, content.removeprefix(XMP_PREFIX))
    elif content.startswith(_EXTENDED_XMP_PREFIX):
        body = content.removeprefix(_EXTENDED_XMP_PREFIX)
        joined[body[:32]].append(body[36:])
    elif content.startswith(_PHOTOSHOP_PREFIX):
        joined[_PHOTOSHOP_PREFIX].append(content.removeprefix(_PHOTOSHOP_PREFIX))
    elif marker == _COMMENT:
        tags.comment(content)
    elif not content.startswith(ICC_PREFIX):
        # Content credentials repeat their headers in each segment.
        joined[marker].append(content[16:] if marker == _JUMBF and joined[marker] else content)


def _read_joined(tags: Tags, joined: dict[bytes | int, list[bytes]]) -> None:
    for kind, pieces in joined.items():
        if isinstance(kind, int):
            tags.set_aside(b"".join(pieces))
        elif kind == _PHOTOSHOP_PREFIX:
            read_resources(tags, b"".join(pieces))
        else:
            # Each piece of extended XMP starts with its big-endian offset, which sorts it.
            read_xmp(tags, b"".join(piece[4:] for piece in sorted(pieces)))
