"""Two ways to find faces, behind one interface."""

import math
from typing import Protocol

import cv2
import dlib
import numpy as np

from privaudit.media.pixels.models import HOG, DetectorChoice
from privaudit.media.pixels.runtime import Pixels, as_planes, face_network, resized
from privaudit.model.records import Face

Scored = list[tuple[Face, float]]


class FaceDetector(Protocol):
    def find(self, pixels: Pixels) -> Scored:
        """Each face of an RGB picture with its score, as a square from brow to chin."""


def load_detector(choice: DetectorChoice) -> FaceDetector:
    return Hog() if choice == HOG else YuNet(choice.weights)


class Hog:
    """dlib's frontal detector, on grey for speed. It needs 80 px, so pictures are enlarged."""

    _MOST_PIXELS = 4_000_000
    _MOST_ENLARGEMENT = 2.0

    def __init__(self, threshold: float = -0.2) -> None:
        self._threshold = threshold
        self._detector = dlib.get_frontal_face_detector()

    def find(self, pixels: Pixels) -> Scored:
        grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)
        scaled = _fitted(grey, self._MOST_PIXELS, self._MOST_ENLARGEMENT)
        boxes, scores, _ = self._detector.run(scaled, 0, self._threshold)
        return [
            (_square(box.dcenter().x, box.dcenter().y, box.width(), scaled), score)
            for box, score in zip(boxes, scores, strict=True)
        ]


class YuNet:
    _MOST_PIXELS = 400_000
    _CLOSE_UP_PIXELS = 40_000
    """The network can miss a face that fills the picture, until the picture is smaller."""
    _CENTRE_HEIGHT = 0.55
    """Where in YuNet's taller box the landmark model expects the middle of its square."""
    _STRIDES = (8, 16, 32)
    _MOST_OVERLAP = 0.3

    def __init__(self, weights: bytes, threshold: float = 0.7) -> None:
        self._network = face_network(weights, is_resized=True)
        self._threshold = threshold

    def find(self, pixels: Pixels) -> Scored:
        scaled = _fitted(pixels, self._MOST_PIXELS, 1.0)
        return self._search(scaled) or self._search(_fitted(scaled, self._CLOSE_UP_PIXELS, 1.0))

    def _search(self, scaled: Pixels) -> Scored:
        boxes, scores = self._candidates(scaled)
        found = []
        for at in cv2.dnn.NMSBoxes(boxes, scores, self._threshold, self._MOST_OVERLAP):
            x, y, w, h = boxes[at]
            face = _square(x + w / 2, y + h * self._CENTRE_HEIGHT, math.sqrt(w * h), scaled)
            found.append((face, scores[at]))
        return found

    def _candidates(self, scaled: Pixels) -> tuple[list[list[float]], list[float]]:
        """Boxes as left, top, width and height, and their scores. Each stride has its own grid."""
        below, beside = (-side % self._STRIDES[-1] for side in scaled.shape[:2])
        padded = np.pad(scaled, [(0, below), (0, beside), (0, 0)])
        names = [f"{kind}_{stride}" for kind in ("cls", "obj", "bbox") for stride in self._STRIDES]
        outputs = self._network.run(as_planes(padded), names)
        boxes, scores = [], []
        for level, stride in enumerate(self._STRIDES):
            face, thing, shape = (output[0] for output in outputs[level :: len(self._STRIDES)])
            score = np.sqrt(face * thing).ravel()
            cells = np.flatnonzero(score >= self._threshold)
            rows, columns = np.divmod(cells, padded.shape[1] // stride)
            centres = np.column_stack([columns, rows]) + shape[cells, :2]
            sizes = np.exp(shape[cells, 2:])
            boxes += (np.hstack([centres - sizes / 2, sizes]) * stride).tolist()
            scores += score[cells].tolist()
        return boxes, scores


def _fitted(pixels: Pixels, most_pixels: int, most_enlargement: float) -> Pixels:
    height, width = pixels.shape[:2]
    scale = min(most_enlargement, math.sqrt(most_pixels / (width * height)))
    return resized(pixels, math.ceil(width * scale), math.ceil(height * scale))


def _square(x: float, y: float, side: float, within: Pixels) -> Face:
    height, width = within.shape[:2]
    return Face(x / width, y / height, side / width, side / height)
