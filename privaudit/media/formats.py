"""Tells formats apart by their first bytes."""

import re
from collections.abc import Callable

from privaudit.archive.faults import UnreadableError
from privaudit.media import stills
from privaudit.media.exif import read_tiff
from privaudit.media.heif import read_heif
from privaudit.media.jpeg import read_fujifilm_raw, read_jpeg
from privaudit.media.source import FileBytes
from privaudit.media.tags import Tags
from privaudit.media.video import read_video
from privaudit.media.xmp import read_xmp

Reader = Callable[[Tags, FileBytes], None]
SIGNATURE_BYTES = 64


def read_sidecar(tags: Tags, source: FileBytes) -> None:
    packet = source.read(0, source.size)
    if not packet.strip(b"\0 \t\r\n"):
        raise UnreadableError("empty file")
    read_xmp(tags, packet)


def _refuse(tags: Tags, source: FileBytes) -> None:
    raise UnreadableError("a photo or video format whose metadata privaudit cannot read")


_SIGNATURES: tuple[tuple[bytes, Reader], ...] = (
    (rb"\xff\xd8\xff", read_jpeg),
    (rb"\x89PNG\r\n\x1a\n", stills.read_png),
    (rb"RIFF....WEBP", stills.read_webp),
    (rb"....ftyp(?:hei[cxms]|hev[cx]|mif[12]|msf1|avi[fs])", read_heif),
    (rb"....ftyp(?!M4[ABP] )|\0...(?:moov|mdat|wide)", read_video),
    (rb"II\*\0|MM\0\*|IIR[OS]|MMOR|IIU\0", read_tiff),
    (rb"FUJIFILMCCD-RAW", read_fujifilm_raw),
    (rb"GIF8[79]a", stills.read_gif),
    (rb"BM.{12}[\x28\x34\x38\x6c\x7c]\0\0\0", stills.read_bmp),
    (rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:\?xpacket|x:xmpmeta)", read_sidecar),
    # BigTIFF, AVI, Matroska, Windows Media, Photoshop, JPEG XL and JPEG 2000.
    (rb"II\+\0|MM\0\+|RIFF....AVI |\x1aE\xdf\xa3|0&\xb2u|8BPS|\0\0\0\x0c(?:JXL|jP ) ", _refuse),
)
_MATCHERS = [(re.compile(pattern, re.DOTALL).match, read) for pattern, read in _SIGNATURES]


def reader_for(head: bytes) -> Reader | None:
    return next((read for match, read in _MATCHERS if match(head)), None)
