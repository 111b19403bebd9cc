"""JPEG, PNG, WebP and GIF: the listed parts are copied, and whatever follows the end is not."""

import struct
import zlib
from itertools import pairwise

from privaudit.media import jpeg, stills
from privaudit.media.cleaning.blocks import anonymous_profile, exif_of, panorama_xmp
from privaudit.media.source import FileBytes

_ICC_PART = 65_000
_WEBP_HAS_EXIF, _WEBP_HAS_XMP = 0x08, 0x04


def _segment(marker: int, body: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def clean_jpeg(data: bytes, orientation: int) -> bytes:
    header, picture, profile = [], [], b""
    found = list(jpeg.segments(FileBytes.of(data)))
    if found[-1][0] != jpeg.END_OF_IMAGE:
        raise EOFError
    for (marker, start, end), (_, following, _) in pairwise(found):
        body = data[start + 4 : end]
        if marker == jpeg.START_OF_SCAN:
            picture.append(data[start:following])
        elif marker in jpeg.PICTURE_MARKERS:
            picture.append(_segment(marker, body))
        elif marker == 0xE0 and body.startswith(b"JFIF\0"):
            header.append(_segment(marker, body[:12] + b"\0\0"))  # Without its thumbnail.
        elif marker == 0xEE and body.startswith(b"Adobe"):
            header.append(_segment(marker, body[:12]))  # Says how colours are encoded.
        elif body.startswith(jpeg.ICC_PREFIX):
            profile += body[len(jpeg.ICC_PREFIX) + 2 :]
        elif body.startswith(jpeg.XMP_PREFIX) and (packet := panorama_xmp(body)):
            header.append(_segment(marker, jpeg.XMP_PREFIX + packet))
    if orientation > 1:
        header.append(_segment(0xE1, b"Exif\0\0" + exif_of(orientation)))
    profile = profile and anonymous_profile(profile)
    parts = [profile[start : start + _ICC_PART] for start in range(0, len(profile), _ICC_PART)]
    for number, part in enumerate(parts, 1):
        header.append(_segment(0xE2, jpeg.ICC_PREFIX + bytes([number, len(parts)]) + part))
    return b"".join([b"\xff\xd8", *header, *picture, b"\xff\xd9"])


def _png_chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)


def clean_png(data: bytes, orientation: int) -> bytes:
    kept = [data[:8]]
    for kind, start, end in stills.png_chunks(FileBytes.of(data)):
        if kind in stills.PNG_PICTURE:
            kept.append(data[start - 8 : end + 4])
        elif kind == b"iCCP":
            profile = anonymous_profile(stills.inflated(data[start:end].partition(b"\0")[2][1:]))
            kept.append(_png_chunk(kind, b"icc\0\0" + zlib.compress(profile)))
        if kind == b"IHDR" and orientation > 1:
            kept.append(_png_chunk(b"eXIf", exif_of(orientation)))
    return b"".join(kept)


def clean_webp(data: bytes, orientation: int) -> bytes:
    kept = []
    for kind, start, end in stills.webp_chunks(FileBytes.of(data)):
        body = data[start:end]
        if kind in stills.WEBP_PICTURE:
            kept.append((kind, body))
        elif kind == b"VP8X":
            flags = body[0] & ~(_WEBP_HAS_EXIF | _WEBP_HAS_XMP)
            if orientation > 1:
                flags |= _WEBP_HAS_EXIF
            kept.append((kind, bytes([flags]) + body[1:10]))
        elif kind == b"ICCP":
            kept.append((kind, anonymous_profile(body)))
    if orientation > 1:
        kept.append((b"EXIF", exif_of(orientation)))
    chunks = b"".join(k + len(b).to_bytes(4, "little") + b + bytes(len(b) % 2) for k, b in kept)
    return b"RIFF" + (len(chunks) + 4).to_bytes(4, "little") + b"WEBP" + chunks


def clean_gif(data: bytes, orientation: int) -> bytes:
    header, *blocks = stills.gif_blocks(data)
    return header + b"".join(block for block in blocks if block.startswith(stills.GIF_PICTURE))
