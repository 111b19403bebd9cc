"""IPTC's captions and credits, and the Photoshop resources that carry them."""

import struct

from privaudit.media.tags import Tags, text_of

_RECORD_START, _ENVELOPE = 0x1C, 1
_BYLINE, _SUBLOCATION, _CREDIT, _COPYRIGHT, _CONTACT, _WRITER = 80, 92, 110, 116, 118, 122
# Title, keywords, location name, instructions, city, state, country, headline and two captions.
_CAPTIONS = (5, 25, 27, 40, 90, 95, 101, 105, 120, 121)
_IPTC_RESOURCE = 0x0404


def read_resources(tags: Tags, block: bytes) -> None:
    at = 0
    while block.startswith(b"8BIM", at):
        number, name_length = struct.unpack_from(">HB", block, at + 4)
        start = at + 6 + (name_length + 2) // 2 * 2 + 4
        length = int.from_bytes(block[start - 4 : start])
        if number == _IPTC_RESOURCE:
            read_iptc(tags, block[start : start + length])
        else:
            tags.set_aside(block[start : start + length])
        at = start + length + length % 2
    tags.set_aside(block[at:])


def read_iptc(tags: Tags, block: bytes) -> None:
    at = 0
    while at + 5 <= len(block) and block[at] == _RECORD_START:
        record, number, length = struct.unpack_from(">xBBH", block, at)
        if length & 0x8000:  # Only previews and makers' own data are this long.
            break
        if record != _ENVELOPE:
            _take(tags, number, block[at + 5 : at + 5 + length])
        at += 5 + length
    tags.set_aside(block[at:])


def _take(tags: Tags, number: int, value: bytes) -> None:
    text = text_of(value)
    if number in (_BYLINE, _WRITER):
        tags.describe(owner=text)
    elif number == _COPYRIGHT:
        tags.credit(text)
    elif number == _SUBLOCATION:
        tags.name_place(text)
    elif number in (*_CAPTIONS, _CREDIT, _CONTACT):
        tags.caption(text)
    else:
        tags.set_aside(value)
