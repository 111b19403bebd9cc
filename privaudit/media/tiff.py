"""TIFF directories, which EXIF, raw files and maker notes all use.

Pillow's reader skips a damaged entry with at most a warning, which would hide a position.
"""

import math
import struct
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Literal, Self

from privaudit.media.source import Read
from privaudit.media.tags import SHORTEST_TEXT, text_of

ByteOrder = Literal["<", ">"]
BYTE_ORDERS: dict[bytes, ByteOrder] = {b"II": "<", b"MM": ">"}

_CODES = dict(enumerate("BBHIIbBhiifdI", 1)) | {129: "B"}
_TEXTS = (1, 2, 7, 129)
_RATIONALS = (5, 10)
_WIDTHS = {
    kind: struct.calcsize("<" + code) * (2 if kind in _RATIONALS else 1)
    for kind, code in _CODES.items()
}


class Ifd:
    """Values are decoded on demand, so a fault in a tag that nobody asks for costs nothing."""

    def __init__(self, read: Read, order: ByteOrder, offset: int, base: int = 0) -> None:
        self.read, self.order, self.offset, self._base = read, order, offset, base
        (count,) = struct.unpack(order + "H", read(offset, 2))
        self._link = offset + 2 + count * 12
        table = struct.iter_unpack(order + "HHI4s", read(offset + 2, count * 12))
        self._entries = {entry[0]: entry for entry in table}
        if 2 * sum(entry[1] not in _CODES for entry in self._entries.values() if entry[0]) > count:
            raise ValueError("not a directory")

    @classmethod
    def first(cls, read: Read, base: int = 0) -> Self:
        """The directory that the TIFF header at `base` points at."""
        header = read(base, 8)
        order = BYTE_ORDERS[header[:2]]
        (offset,) = struct.unpack(order + "I", header[4:])
        if offset < len(header):
            raise ValueError("not a directory")
        return cls(read, order, base + offset, base)

    def __contains__(self, tag: int) -> bool:
        return tag in self._entries

    def child(self, tag: int) -> "Ifd | None":
        offset = self.integer(tag)
        if not offset:
            return None
        return Ifd(self.read, self.order, self._base + offset, self._base)

    def linked(self, tag: int) -> list["Ifd"]:
        """The next directory in the chain, and those that `tag` lists."""
        offsets = self.numbers(tag)
        with suppress(EOFError):  # Some writers leave out the last link.
            offsets += struct.unpack(self.order + "I", self.read(self._link, 4))
        found = []
        for offset in filter(None, offsets):
            # Editors drop a thumbnail's directory and keep the link to it.
            with suppress(EOFError, ValueError):
                found.append(Ifd(self.read, self.order, self._base + int(offset), self._base))
        return found

    def blobs(self, known: Container[int]) -> Iterator[bytes]:
        """The values of the other tags that hold text or plain bytes."""
        for tag, kind, count, _ in self._entries.values():
            if kind in _TEXTS and count >= SHORTEST_TEXT and tag not in known:
                with suppress(EOFError):  # It points outside the file, so it is not there.
                    yield self.raw(tag)

    def span(self, tag: int) -> tuple[int, int]:
        """The start and length of a value of more than four bytes."""
        _, kind, count, field = self._entries[tag]
        return self._base + struct.unpack(self.order + "I", field)[0], count * _WIDTHS[kind]

    def raw(self, tag: int) -> bytes:
        if tag not in self._entries:
            return b""
        _, kind, count, field = self._entries[tag]
        length = count and count * _WIDTHS[kind]
        return bytes(field[:length]) if length <= 4 else self.read(*self.span(tag))

    def is_text(self, tag: int) -> bool:
        return tag in self._entries and self._entries[tag][1] in _TEXTS

    def text(self, tag: int) -> str:
        return text_of(self.raw(tag)) if self.is_text(tag) else ""

    def numbers(self, tag: int) -> list[float]:
        """0/0, which writers use for "unknown", gives 0. Any other n/0 gives NaN."""
        if not (raw := self.raw(tag)):
            return []
        kind = self._entries[tag][1]
        values = [value for (value,) in struct.iter_unpack(self.order + _CODES[kind], raw)]
        if kind not in _RATIONALS:
            return values
        pairs = zip(values[::2], values[1::2], strict=True)
        return [top / bottom if bottom else top and math.nan for top, bottom in pairs]

    def integer(self, tag: int) -> int:
        return int(next(iter(self.numbers(tag)), 0))
