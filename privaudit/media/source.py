"""Random access to a file that reads little and seldom seeks, since a seek in a zip inflates."""

import io
from collections.abc import Callable
from typing import IO, Self

from privaudit.archive.faults import UnreadableError

Read = Callable[[int, int], bytes]
"""Gives exactly `count` bytes from `offset`, or raises."""

MAX_METADATA_BYTES = 64 * 2**20


MAX_LEFTOVER_BYTES = 4 * 2**20
"""A longer stretch that nothing points at is taken for unused frames or a sensor's raw data."""

_BLOCK = 2**15
_BLOCKS_KEPT = 64


class FileBytes:
    def __init__(self, stream: IO[bytes], size: int) -> None:
        self.size = size
        self.head = stream.read(_BLOCK)
        self.furthest = 0
        """Where the read that ended last in the file ended."""
        self._stream = stream
        self._blocks: dict[int, bytes] = {}

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(io.BytesIO(data), len(data))

    def read(self, offset: int, count: int) -> bytes:
        end = offset + count
        if offset < 0 or count < 0 or end > self.size:
            raise EOFError
        self.furthest = max(self.furthest, end)
        if end <= len(self.head):
            return self.head[offset:end]
        check_size(count)
        first, skip = divmod(offset, _BLOCK)
        blocks = map(self._block, range(first, (end - 1) // _BLOCK + 1))
        return slices_of(b"".join(blocks))(skip, count)

    def rest(self, offset: int) -> bytes:
        return self.read(offset, self.size - offset) if offset < self.size else b""

    def _block(self, number: int) -> bytes:
        if not number:
            return self.head
        if number not in self._blocks:
            if len(self._blocks) == _BLOCKS_KEPT:
                del self._blocks[next(iter(self._blocks))]
            self._stream.seek(number * _BLOCK)
            self._blocks[number] = self._stream.read(_BLOCK)
        return self._blocks[number]


def check_size(count: int) -> None:
    if count > MAX_METADATA_BYTES:
        raise UnreadableError(f"metadata past the limit of {MAX_METADATA_BYTES >> 20} MiB")


def slices_of(data: bytes) -> Read:
    def read(offset: int, count: int) -> bytes:
        if offset < 0 or offset + count > len(data):
            raise EOFError
        return data[offset : offset + count]

    return read
