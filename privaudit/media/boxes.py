"""The nested boxes of HEIF, MP4 and QuickTime files."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from privaudit.media.source import FileBytes
from privaudit.media.tags import Tags

_KIND = re.compile(rb"[\w ]{4}")


class Atom(NamedTuple):
    """A box, by its QuickTime name."""

    source: FileBytes
    kind: bytes
    start: int
    """Of its content, past the header."""
    end: int

    def content(self) -> bytes:
        return self.source.read(self.start, self.end - self.start)

    def head(self, count: int) -> bytes:
        return self.source.read(self.start, min(count, self.end - self.start))

    def children(self, skip: int = 0) -> Iterator["Atom"]:
        """Only headers are read, so nothing seeks past a box that ends the file."""
        at = self.start + skip
        while at + 8 <= self.end:
            size, kind = struct.unpack(">I4s", self.source.read(at, 8))
            start = at + 8
            if size == 1:
                size, start = int.from_bytes(self.source.read(start, 8)), start + 8
            end = at + size if size else self.end
            if not start <= end <= self.end:
                raise EOFError
            yield Atom(self.source, kind, start, end)
            at = end

    def parts(self, skip: int = 0) -> dict[bytes, "Atom"]:
        return {child.kind: child for child in self.children(skip)}

    def find(self, *path: bytes) -> "Atom | None":
        for child in self.children():
            if child.kind == path[0]:
                return child.find(*path[1:]) if path[1:] else child
        return None


def whole_file(source: FileBytes) -> Atom:
    return Atom(source, b"", 0, source.size)


def top_boxes(tags: Tags, source: FileBytes) -> Iterator[Atom]:
    """The file's outermost boxes. What follows the last one is set aside."""
    end = 0
    try:
        for box in whole_file(source).children():
            if not _KIND.fullmatch(box.kind):
                break
            yield box
            end = box.end
    except EOFError:
        if source.read(end + 4, 4) in (b"ftyp", b"mdat", b"moov", b"meta"):
            raise
    tags.set_aside(source.rest(end))
