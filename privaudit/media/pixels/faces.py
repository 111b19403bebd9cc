"""Finds faces, and describes each as 128 numbers that lie close together for one person."""

import math
from functools import cache

import dlib
from msgspec.structs import replace

from privaudit.media.pixels.detectors import load_detector
from privaudit.media.pixels.models import DetectorChoice, face_model
from privaudit.media.pixels.network import CHIP_SIDE, as_input, as_onnx
from privaudit.media.pixels.runtime import Floats, Pixels, face_network
from privaudit.model.records import Face

NETWORK_FILE = "dlib_face_recognition_resnet_model_v1.dat"
_LANDMARKS_FILE = "shape_predictor_5_face_landmarks.dat"
_CHIP_PADDING = 0.25
SMALLEST_FACE = 36
"""Blurrier faces get no vector: they match strangers more often, and their own person less."""


class Embedder:
    def __init__(self) -> None:
        self._landmarks = dlib.shape_predictor(str(face_model(_LANDMARKS_FILE)))
        self._network = face_network(as_onnx(face_model(NETWORK_FILE).read_bytes()))

    def chip(self, pixels: Pixels, face: Face) -> Pixels:
        """The face cut out, with its eyes and nose where the network expects them."""
        height, width = pixels.shape[:2]
        x, y = face.x * width, face.y * height
        half = math.sqrt(face.width * width * face.height * height) / 2
        box = dlib.rectangle(*map(round, (x - half, y - half, x + half, y + half)))
        chip: Pixels = dlib.get_face_chip(
            pixels, self._landmarks(pixels, box), CHIP_SIDE, _CHIP_PADDING
        )
        return chip

    def vector(self, chip: Pixels) -> Floats:
        return self._network.run(as_input(chip))[0].ravel()


_detector = cache(load_detector)
_embedder = cache(Embedder)


def find_faces(
    pixels: Pixels, regions: tuple[Face, ...], choice: DetectorChoice
) -> tuple[Face, ...]:
    """The `regions` that the file marks, with their vectors, and then the untagged faces."""
    found = [face for face, _ in _detector(choice).find(pixels)]
    marked = []
    for region in regions:
        # The landmark model is used to a detector's box, and regions are drawn in many ways.
        if twin := _twin_of(region, found):
            found.remove(twin)
        marked.append(replace(region, vector=_vector(pixels, twin or region)))
    return (*marked, *(replace(face, vector=_vector(pixels, face)) for face in found))


def _twin_of(region: Face, found: list[Face]) -> Face | None:
    def offset(face: Face) -> float:
        return max(
            abs(face.x - region.x) / max(face.width, region.width),
            abs(face.y - region.y) / max(face.height, region.height),
        )

    return min((face for face in found if offset(face) < 0.5), key=offset, default=None)


def _vector(pixels: Pixels, face: Face) -> bytes:
    height, width = pixels.shape[:2]
    if face.width * width * face.height * height < SMALLEST_FACE**2:
        return b""
    return _embedder().vector(_embedder().chip(pixels, face)).tobytes()
