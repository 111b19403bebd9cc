"""Writes and edits the few ONNX messages of a plain network. Field numbers are onnx.proto's."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

_FLOAT = 1
_INT, _INTS = 2, 7
_IR_VERSION = 4
_OPSET = 9
_GRAPH = 7
_INPUT, _OUTPUT, _INNER_VALUE = 11, 12, 13


class Graph:
    """Values are referred to by the names that the methods return."""

    INPUT = "input"

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def constant(self, values: NDArray[np.float32]) -> str:
        name = f"v{len(self._parts)}"
        tensor = _each(1, values.shape) + _field(2, _FLOAT) + _field(8, name)
        self._parts.append(_field(5, tensor + _field(9, values.astype("<f4").tobytes())))
        return name

    def apply(self, operator: str, *inputs: str, **attributes: int | Sequence[int]) -> str:
        name = f"v{len(self._parts)}"
        settings = [_attribute(key, value) for key, value in attributes.items()]
        node = _each(1, inputs) + _field(2, name) + _field(4, operator) + _each(5, settings)
        self._parts.append(_field(1, node))
        return name

    def model(self, input_shape: Sequence[int], output: str, output_shape: Sequence[int]) -> bytes:
        first, last = _value(self.INPUT, input_shape), _value(output, output_shape)
        graph = b"".join([*self._parts, _field(_INPUT, first), _field(_OUTPUT, last)])
        return _field(1, _IR_VERSION) + _field(8, _field(2, _OPSET)) + _field(_GRAPH, graph)


def for_any_size(model: bytes) -> bytes:
    """The model without its declared shapes, which hold it to the size that it was saved for."""
    fields = list(_fields(model))
    graph = dict(fields)[_GRAPH]
    assert isinstance(graph, bytes)
    parts = []
    for number, value in _fields(graph):
        if number in (_INPUT, _OUTPUT) and isinstance(value, bytes):
            name = dict(_fields(value))[1]
            value = _field(1, name) + _field(2, _field(1, _field(1, _FLOAT)))
        if number != _INNER_VALUE:
            parts.append(_field(number, value))
    others = (_field(number, value) for number, value in fields if number != _GRAPH)
    return b"".join(others) + _field(_GRAPH, b"".join(parts))


def _attribute(name: str, value: int | Sequence[int]) -> bytes:
    if isinstance(value, int):
        return _field(1, name) + _field(3, value) + _field(20, _INT)
    return _field(1, name) + _each(8, value) + _field(20, _INTS)


def _value(name: str, shape: Sequence[int]) -> bytes:
    dimensions = _each(1, [_field(1, length) for length in shape])
    return _field(1, name) + _field(2, _field(1, _field(1, _FLOAT) + _field(2, dimensions)))


def _each(number: int, values: Sequence[int | str | bytes]) -> bytes:
    return b"".join(_field(number, value) for value in values)


def _field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    content = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(content)) + content


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)


def _fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    """The reverse of `_field`, for a whole message."""
    stream = io.BytesIO(message)
    while stream.tell() < len(message):
        key, value = _read_varint(stream), _read_varint(stream)
        yield key >> 3, stream.read(value) if key & 2 else value


def _read_varint(stream: io.BytesIO) -> int:
    (byte,) = stream.read(1)
    return byte if byte < 128 else byte & 127 | _read_varint(stream) << 7
