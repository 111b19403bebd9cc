"""The labelled photos, and what the product finds in them, remembered in the temporary folder."""

import hashlib
import os
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from benchmarks.data import DATA, rows
from privaudit.analyzers.common.faces import SAME_PERSON_DISTANCE, as_vectors
from privaudit.media import pixels
from privaudit.media.pixels.extractors import Search, Sight, extract
from privaudit.media.pixels.models import HOG, DetectorChoice, choose_detector

Box = tuple[float, float, float, float]
"""Left, top, width and height in pixels."""

LFW = DATA / "lfw-subset" / "people"
WIDER = DATA / "wider-val-200" / "images"
_DECIDING_MODULES = ("decoding", "detectors", "extractors", "faces", "graph", "network")


def detector_choices() -> list[DetectorChoice]:
    best = choose_detector()
    if best == HOG:
        print("YuNet is left out: run `privaudit models fetch`, or set PRIVAUDIT_MODELS.")
    return list(dict.fromkeys([HOG, best]))


def wider_photos() -> list[Path]:
    return [WIDER / row["image"] for row in rows("wider-val-200/images.csv")]


def wider_boxes() -> dict[str, list[tuple[Box, bool]]]:
    """For each photo, its boxes and whether each is valid."""
    boxes = defaultdict(list)
    for row in rows("wider-val-200/boxes.csv"):
        box = (float(row["x"]), float(row["y"]), float(row["w"]), float(row["h"]))
        boxes[row["image"]].append((box, row["invalid"] == "0"))
    return boxes


def sights_of(paths: Sequence[Path], choice: DetectorChoice) -> list[Sight]:
    """Each photo is looked at again only when the product's pixel code has changed."""
    sources = [Path(pixels.__file__).with_name(f"{name}.py") for name in _DECIDING_MODULES]
    code = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    folder = Path(tempfile.gettempdir(), f"privaudit-faces-{os.getuid()}", f"{choice.name}-{code}")
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    folder.mkdir(exist_ok=True)
    for path in paths:
        if not (folder / path.name).exists():
            sight = extract(path.read_bytes(), (), Search(choice))
            (folder / path.name).write_bytes(msgspec.msgpack.encode(sight))
    return [msgspec.msgpack.decode((folder / path.name).read_bytes(), type=Sight) for path in paths]


def distance(one: bytes, other: bytes) -> float:
    first, second = as_vectors([one, other])
    return float(np.linalg.norm(first - second))


def same_person(one: bytes, other: bytes) -> bool:
    return distance(one, other) <= SAME_PERSON_DISTANCE
