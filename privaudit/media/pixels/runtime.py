"""Runs networks on one core. Only this module imports ONNX Runtime, which can send telemetry."""

import os
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from privaudit.media.pixels.graph import for_any_size
from privaudit.media.pixels.models import has_runtime

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

_FATAL_ONLY = 4

cv2.setNumThreads(1)  # Whole pictures are shared out among the cores.
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)


class Network:
    """A model with one input, on ONNX Runtime."""

    def __init__(self, model: bytes | Path) -> None:
        # Read once, at import. The uploader is native code, which Python cannot stop later.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # For Windows builds that log to the system instead.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # It would keep a plan for every size of input.
        options.log_severity_level = _FATAL_ONLY
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name

    def run(self, values: Floats, outputs: Sequence[str] = ()) -> list[Floats]:
        """The named outputs, or the only one."""
        results: list[Floats] = self._session.run(list(outputs), {self._input: values})
        return results

    def metadata(self, key: str) -> str:
        return str(self._session.get_modelmeta().custom_metadata_map[key])


class OpenCVNetwork:
    """The same at half the speed."""

    def __init__(self, model: bytes) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))

    def run(self, values: Floats, outputs: Sequence[str] = ()) -> list[Floats]:
        self._network.setInput(values)
        results = self._network.forward(outputs or self._network.getUnconnectedOutLayersNames())
        return [np.asarray(result, np.float32) for result in results]


def face_network(model: bytes, is_resized: bool = False) -> Network | OpenCVNetwork:
    """Faces are also found where ONNX Runtime has no wheel."""
    if not has_runtime():
        return OpenCVNetwork(model)
    return Network(for_any_size(model) if is_resized else model)


def as_planes(pixels: Pixels) -> Floats:
    """An RGB picture as a batch of one, in planes of blue, green and red."""
    return pixels.transpose(2, 0, 1)[None, ::-1].astype(np.float32, order="C")


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    method = cv2.INTER_AREA if width < 0.45 * pixels.shape[1] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=method), np.uint8)
