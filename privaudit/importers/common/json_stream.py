"""Decodes the long lists of a JSON file a block at a time, so memory does not grow with them.

The JSON may be the value of a JavaScript assignment, as in X's files. Nothing is evaluated.
"""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import IO, Any, TypeVar

import msgspec
import numpy as np

from privaudit.archive.faults import UnreadableError
from privaudit.archive.limits import MAX_NESTING, check_record, check_streamed, too_deep
from privaudit.archive.tree import Member
from privaudit.importers.common.contents import without_bom

Item = TypeVar("Item")

BLOCK_BYTES = 2**19
TOP = ""
"""The key of a list that is the whole file."""

_LOOK_AHEAD = 4096
_ASSIGNMENT = re.compile(rb"\s*(?:[\w. ]+=)?")
_TRAILER = b"; \t\r\n\0\x1a"
_KEY = re.compile(rb'"((?:[^"\\]|\\.)*)"\s*:')
_FIRST_KEY = re.compile(rb'\{\s*"[^"]*"')
_STEPS = np.zeros(256, np.int8)
_STEPS[list(b"[{")], _STEPS[list(b"]}")] = 1, -1
_IS_MARK = np.isin(np.arange(256), list(b'[]{},"'))


def read_batches(member: Member, shapes: Mapping[str, type]) -> Iterator[tuple[str, list[Any]]]:
    """Runs of items under each top-level key in `shapes`, with None for each bad item.

    A value that is no list comes as a run of one. A cut is raised after the last whole item.
    """
    check_streamed(member.size)
    with member.open() as stream:
        text = _Text(stream)
        if text.take(b"["):
            yield from ((TOP, batch) for batch in text.items(shapes.get(TOP)))
        elif text.take(b"{"):
            while not text.take(b"}"):
                key = text.key()
                batches = text.items if text.take(b"[") else text.value
                yield from ((key, batch) for batch in batches(shapes.get(key)))
                text.take(b",")
        else:
            raise UnreadableError("not valid JSON")
        text.finish()


def read_items(member: Member, shape: type[Item]) -> Iterator[Item | None]:
    """As `read_batches`, item by item, for a file that is one list."""
    for key, batch in read_batches(member, {TOP: shape}):
        if key != TOP:
            raise UnreadableError("layout not recognised")
        yield from batch


def read_object(member: Member) -> Any:
    return msgspec.json.decode(_value(member.read()).rstrip(_TRAILER))


def _value(script: bytes) -> bytes:
    return _ASSIGNMENT.sub(b"", without_bom(script), count=1)


class _Text:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._data = _value(stream.read(BLOCK_BYTES))

    def _more(self) -> bool:
        check_record(len(self._data))
        # Doubling keeps one long record from being scanned once for every block.
        block = self._stream.read(max(BLOCK_BYTES, len(self._data)))
        self._data += block
        return bool(block)

    def _skip_space(self) -> None:
        self._data = self._data.lstrip()
        while len(self._data) < _LOOK_AHEAD and self._more():
            self._data = self._data.lstrip()

    def take(self, mark: bytes) -> bool:
        self._skip_space()
        if not self._data:
            raise EOFError
        found = self._data.startswith(mark)
        self._data = self._data.removeprefix(mark)
        return found

    def key(self) -> str:
        if not (match := _KEY.match(self._data)):
            raise UnreadableError("not valid JSON") if b":" in self._data else EOFError
        self._data = self._data[match.end() :]
        return match[1].decode(errors="replace")

    def finish(self) -> None:
        self._skip_space()
        if self._data.strip(_TRAILER):
            raise UnreadableError("more follows the end of the JSON, and was not read")

    def value(self, shape: type | None) -> Iterator[list[Any]]:
        while not (ends := _ends(self._data)):
            if not self._more():
                raise EOFError
        yield [_item(self._data[: ends[0]], shape)] if shape else []
        self._data = self._data[ends[0] :]

    def items(self, shape: type | None) -> Iterator[list[Any]]:
        if self.take(b"]"):
            return
        is_closed = False
        while not is_closed:
            batch = self._by_guess(shape) if shape else None
            if batch is None:
                batch, is_closed = self._by_scan(shape)
            if batch:
                yield batch
            if not is_closed and not self._more() and not batch and not _ends(self._data):
                yield (shape and _whole(self._data, shape)) or []
                raise EOFError

    def _by_guess(self, shape: type) -> list[Any] | None:
        """The items before the last that starts like the first, or None if they do not decode."""
        first = _FIRST_KEY.match(self._data)
        cut = self._data.rfind(first[0]) if first else 0
        comma = self._data.rfind(b",", 0, cut)
        if comma <= 0 or self._data[comma + 1 : cut].strip():
            return None
        batch = _whole(memoryview(self._data)[:comma], shape)
        if batch is not None:
            self._data = self._data[cut:]
        return batch

    def _by_scan(self, shape: type | None) -> tuple[list[Any], bool]:
        data, ends = self._data, _ends(self._data)
        if not ends:
            return [], False
        self._data = data[ends[-1] + 1 :].lstrip()
        is_closed = data[ends[-1]] != ord(",")
        if shape is None:
            return [], is_closed
        batch = _whole(memoryview(data)[: ends[-1]], shape)
        if batch is None:
            batch = [_item(data[start + 1 : end], shape) for start, end in pairwise([-1, *ends])]
        return batch, is_closed


def _ends(data: bytes) -> list[int]:
    """Where each value ends: at a comma, or at the bracket that closes what they are in."""
    plain = np.frombuffer(data.replace(b"\\\\", b"__").replace(b'\\"', b"__"), np.uint8)
    places = np.flatnonzero(_IS_MARK[plain])
    marks = plain[places]
    outside = ~np.logical_xor.accumulate(marks == ord('"'))
    depth = np.cumsum(_STEPS[marks] * outside, dtype=np.int32)
    if depth.max(initial=0) > MAX_NESTING:
        raise too_deep()
    is_end = (depth < 0) | (outside & (depth == 0) & (marks == ord(",")))
    if depth.min(initial=0) < 0:
        is_end[np.argmax(depth < 0) + 1 :] = False
    ends = places[is_end]
    check_record(int(np.diff(ends, prepend=0).max(initial=0)))
    return list(ends.tolist())


@cache
def _decoder(shape: type) -> msgspec.json.Decoder[list[Any]]:
    return msgspec.json.Decoder(list[shape], strict=False)  # type: ignore[valid-type]


def _whole(items: memoryview | bytes, shape: type) -> list[Any] | None:
    try:
        return _decoder(shape).decode(b"".join([b"[", items, b"]"]))
    except (msgspec.DecodeError, UnicodeError):
        return None


def _item(text: bytes, shape: type) -> Any:
    batch = _whole(text, shape) or _whole(_mended(text), shape)
    return batch[0] if batch else None


def _mended(text: bytes) -> bytes:
    """The item as JSON that msgspec takes, without the half emoji that X can leave."""
    try:
        value = json.loads(text.decode(errors="replace"), strict=False)
    except ValueError:
        return b""
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")
