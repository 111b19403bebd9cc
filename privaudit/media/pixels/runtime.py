"""Runs networks on ONNX Runtime. Only this module imports it: by default it sends telemetry."""

import os
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

# Read once, when the library starts. Its uploader is native code, which Python cannot stop later.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # For Windows builds that log to the system instead.
cv2.setNumThreads(1)  # Whole pictures are shared out among the cores.

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

_FATAL_ONLY = 4


class Network:
    """A model with one input, on one core."""

    def __init__(self, model: bytes | Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # It would keep a plan for every size of input.
        options.log_severity_level = _FATAL_ONLY
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name

    def run(self, values: Floats) -> list[Floats]:
        outputs: list[Floats] = self._session.run(None, {self._input: values})
        return outputs

    def metadata(self, key: str) -> str:
        return str(self._session.get_modelmeta().custom_metadata_map[key])


def as_planes(pixels: Pixels) -> Floats:
    """An RGB picture as a batch of one, in planes of blue, green and red."""
    return pixels.transpose(2, 0, 1)[None, ::-1].astype(np.float32, order="C")


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    method = cv2.INTER_AREA if width < 0.45 * pixels.shape[1] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=method), np.uint8)
