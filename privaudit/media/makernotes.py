"""Serial numbers and owners in the makers' private EXIF blocks, and Apple's Live Photo id."""

import struct

from privaudit.media.source import slices_of
from privaudit.media.tags import Tags, text_of
from privaudit.media.tiff import BYTE_ORDERS, Ifd

_APPLE_LIVE_ID = 0x0011
_CANON_OWNER, _CANON_SERIAL, _SIGMA_SERIAL = 0x0009, 0x000C, 0x0002
_NIKON_SERIALS = (0x001D, 0x00A0)
_FUJIFILM_SERIAL, _PANASONIC_SERIAL, _PENTAX_SERIAL, _SONY_SERIAL = 0x0010, 0x0025, 0x0229, 0x2031
_OLYMPUS_EQUIPMENT, _OLYMPUS_SERIAL, _OLYMPUS_EARLY_SERIALS = 0x2010, 0x0101, (0x0404, 0x101A)
_OLYMPUS_HEADERS = {b"OLYMPUS\0": 12, b"OM SYSTE": 16}


def read_maker_note(tags: Tags, shot: Ifd, tag: int) -> None:
    start, length = shot.span(tag)
    if length < 18:
        return
    head = shot.read(start, 18)
    if head.startswith(b"Apple iOS\0"):
        note = Ifd(slices_of(shot.raw(tag)), ">", 14)
        tags.live_id = note.text(_APPLE_LIVE_ID)
    elif tags.make == "Canon":
        read_canon_note(tags, _canon_note(shot, start, length))
    elif not tags.serial:
        tags.describe(serial=_serial(shot, start, head))


def read_canon_note(tags: Tags, note: Ifd) -> None:
    tags.describe(serial=f"{note.integer(_CANON_SERIAL):010d}")
    tags.describe(owner=note.text(_CANON_OWNER))


def _canon_note(shot: Ifd, start: int, length: int) -> Ifd:
    """Editors move the note without mending its offsets. Its footer says where it began."""
    footer = shot.read(start + length - 8, 8)
    moved = 0
    if footer[:4] in (b"II*\0", b"MM\0*"):
        moved = start - struct.unpack(shot.order + "I", footer[4:])[0]
    return Ifd(shot.read, shot.order, start, moved)


def _serial(shot: Ifd, start: int, head: bytes) -> str:
    read = shot.read
    if head.startswith(b"Nikon\0\2"):
        note = Ifd.first(read, start + 10)
        return next(filter(None, map(note.text, _NIKON_SERIALS)), "")
    if head.startswith(b"FUJIFILM"):
        offset = int.from_bytes(head[8:12], "little")
        return Ifd(read, "<", start + offset, start).text(_FUJIFILM_SERIAL)
    if header := _OLYMPUS_HEADERS.get(head[:8]):
        order = BYTE_ORDERS[head[header - 4 : header - 2]]
        equipment = Ifd(read, order, start + header, start).child(_OLYMPUS_EQUIPMENT)
        return equipment.text(_OLYMPUS_SERIAL) if equipment else ""
    if head.startswith((b"OLYMP\0", b"EPSON\0")):
        note = Ifd(read, shot.order, start + 8)
        if _OLYMPUS_EQUIPMENT not in note:
            return next(filter(None, map(note.text, _OLYMPUS_EARLY_SERIALS)), "")
        return Ifd(read, shot.order, note.span(_OLYMPUS_EQUIPMENT)[0]).text(_OLYMPUS_SERIAL)
    if head.startswith(b"Panasonic\0"):
        note = Ifd(read, shot.order, start + 12)
        return text_of(note.raw(_PANASONIC_SERIAL).lstrip(b"\0"))
    if head.startswith(b"SIGMA\0"):
        return Ifd(read, shot.order, start + 10).text(_SIGMA_SERIAL)
    if head.startswith((b"SONY DSC ", b"SONY CAM ")):
        return Ifd(read, shot.order, start + 12).text(_SONY_SERIAL)
    if head.startswith(b"PENTAX \0"):
        return Ifd(read, BYTE_ORDERS[head[8:10]], start + 10, start).text(_PENTAX_SERIAL)
    if head.startswith(b"AOC\0"):
        order = BYTE_ORDERS.get(head[4:6], shot.order)
        return Ifd(read, order, start + 6).text(_PENTAX_SERIAL)
    return ""
