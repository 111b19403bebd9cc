"""Turns dlib's face network into ONNX, which runs many times as fast as dlib's wheel does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from privaudit.media.pixels.graph import Graph
from privaudit.media.pixels.runtime import Floats, Pixels

CHIP_SIDE = 150
_MEAN_COLOUR = np.array([122.782, 117.001, 104.298], np.float32)[:, None, None]
_VECTOR_LENGTH = 128
_STEM_CHANNELS = 32
_STAGES = ((32, 3), (64, 4), (128, 3), (256, 3), (256, 1))
"""Channels and residual blocks. Each stage but the first starts by halving the picture."""
_LAST_LAYER = b"fc_2\x01\x80\x02\x00\x01"
"""Its name, its 128 outputs and its 256 inputs."""


def as_onnx(dlib_file: bytes) -> bytes:
    """Takes what `as_input` makes of one chip."""
    network = _Builder(dlib_file)
    graph = network.graph
    flow = graph.apply("Relu", network.stem())
    flow = graph.apply("MaxPool", flow, kernel_shape=[3, 3], strides=[2, 2])
    channels, side = _STEM_CHANNELS, 35
    for stage, (wider, blocks) in enumerate(_STAGES):
        if stage:
            flow = network.halving_block(flow, channels, wider, side)
            channels, side, blocks = wider, side // 2, blocks - 1
        for _ in range(blocks):
            flow = network.join(network.branch(flow, channels, channels, stride=1), flow)
    flow = graph.apply("Flatten", graph.apply("GlobalAveragePool", flow))
    matrix = network.parameters(_LAST_LAYER).reshape(channels, _VECTOR_LENGTH)
    output = graph.apply("MatMul", flow, graph.constant(matrix))
    return graph.model([1, 12, CHIP_SIDE // 2, CHIP_SIDE // 2], output, [1, _VECTOR_LENGTH])


def as_input(chip: Pixels) -> Floats:
    planes = _folded(chip.transpose(2, 0, 1)[None])
    scaled: Floats = (planes - _MEAN_COLOUR.repeat(4, axis=0)) / 256
    return scaled


def _folded(planes: NDArray[Any]) -> Floats:
    """Each 2 x 2 block of pixels becomes one pixel with four times the channels."""
    count, channels, side, _ = planes.shape
    blocks = planes.reshape(count, channels, side // 2, 2, side // 2, 2).transpose(0, 1, 3, 5, 2, 4)
    return blocks.astype(np.float32, order="C").reshape(count, 4 * channels, side // 2, side // 2)


class _Builder:
    """Adds layers in the order in which the file holds them."""

    def __init__(self, dlib_file: bytes) -> None:
        self.graph = Graph()
        self._file = dlib_file
        self._at = 0

    def stem(self) -> str:
        """7 x 7 in steps of 2 equals 4 x 4 on folded pixels, which runs faster."""
        weights, bias = self.filters(3, _STEM_CHANNELS, 7)
        padded = np.pad(weights, [(0, 0), (0, 0), (0, 1), (0, 1)])
        return self.convolve(self.graph.INPUT, _folded(padded), bias, stride=1, padding=0)

    def halving_block(self, flow: str, channels: int, wider: int, side: int) -> str:
        """dlib adds tensors of unequal shape by padding the smaller with zeros."""
        branch = self.branch(flow, channels, wider, stride=2)
        if side % 2 == 0:
            branch = self.graph.apply("Pad", branch, pads=[0, 0, 0, 0, 0, 0, 1, 1])
        skip = self.graph.apply("AveragePool", flow, kernel_shape=[2, 2], strides=[2, 2])
        if wider > channels:
            skip = self.graph.apply("Pad", skip, pads=[0, 0, 0, 0, 0, wider - channels, 0, 0])
        return self.join(branch, skip)

    def branch(self, flow: str, channels: int, wider: int, stride: int) -> str:
        flow = self.convolve(flow, *self.filters(channels, wider, 3), stride, int(stride == 1))
        flow = self.graph.apply("Relu", flow)
        return self.convolve(flow, *self.filters(wider, wider, 3), stride=1, padding=1)

    def join(self, branch: str, skip: str) -> str:
        return self.graph.apply("Relu", self.graph.apply("Add", branch, skip))

    def convolve(self, flow: str, weights: Floats, bias: Floats, stride: int, padding: int) -> str:
        return self.graph.apply(
            "Conv",
            flow,
            self.graph.constant(weights),
            self.graph.constant(bias),
            kernel_shape=weights.shape[2:],
            strides=[stride] * 2,
            pads=[padding] * 4,
        )

    def filters(self, channels: int, count: int, side: int) -> tuple[Floats, Floats]:
        """The next convolution's weights and bias, times the affine layer that follows it."""
        parameters = self.parameters(b"con_4")
        scale, shift = self.parameters(b"affine_").reshape(2, count)
        weights = parameters[:-count].reshape(count, channels, side, side)
        return weights * scale[:, None, None, None], parameters[-count:] * scale + shift

    def parameters(self, heading: bytes) -> Floats:
        """The tensor after the next `heading`: a version, four dimensions, then the numbers."""
        self._at = self._file.index(heading, self._at) + len(heading)
        self._integer()
        count = self._integer() * self._integer() * self._integer() * self._integer()
        values = np.frombuffer(self._file, "<f4", count, self._at)
        self._at += values.nbytes
        return values

    def _integer(self) -> int:
        start = self._at + 1
        self._at = start + self._file[self._at]
        return int.from_bytes(self._file[start : self._at], "little")
