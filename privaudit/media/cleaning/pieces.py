"""HEIF and MP4 point into themselves by offset, so a copy keeps its length and blanks the rest."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from privaudit.archive.tree import Member
from privaudit.media.boxes import Atom

_BLOCK = 2**20


class Piece(NamedTuple):
    start: int
    end: int
    content: bytes | None = None
    """What stands there in the copy. None keeps the original bytes."""


def written(start: int, content: bytes) -> Piece:
    return Piece(start, start + len(content), content)


def with_headers(parent: Atom, skip: int = 0) -> Iterator[tuple[Piece, Atom]]:
    """Each child, after the piece that is its header."""
    at = parent.start + skip
    for box in parent.children(skip):
        yield Piece(at, box.start), box
        at = box.end


def as_handler(header: Piece, box: Atom) -> Piece:
    """Keeps the kind of media, but not the maker and the free text after it."""
    return Piece(header.start, min(box.start + 12, box.end))


def as_padding(header: Piece) -> Iterator[Piece]:
    """Keeps a box's size but renames it, so that players step over it."""
    yield Piece(header.start, header.start + 4)
    yield written(header.start + 4, b"free")
    yield Piece(header.start + 8, header.end)


def assembled(member: Member, pieces: Iterable[Piece]) -> Iterator[bytes]:
    """The file with zeros wherever no piece lies. Read front to back, in blocks."""
    at = 0
    ordered = sorted(pieces, key=lambda piece: piece.start)
    with member.open() as stream:
        for start, end, content in [*ordered, Piece(member.size, member.size)]:
            end = min(end, member.size)
            while at < min(start, end):
                yield bytes(count := min(_BLOCK, start - at, end - at))
                at += count
            if content is not None:
                yield content[at - start : end - start]
            else:
                for first in range(at, end, _BLOCK):
                    stream.seek(first)
                    yield stream.read(min(_BLOCK, end - first))
            at = max(at, end)
