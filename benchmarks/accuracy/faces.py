"""Accuracy of finding, matching and grouping faces: `python -m benchmarks.accuracy.faces`.

Settings were chosen on development data: the 1st, 3rd, 5th... photo of wider-val-200, and the
people of lfw-subset who are not in clustering.csv. `--development` prints those figures.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.accuracy.faces_data import (
    LFW,
    Box,
    detector_choices,
    same_person,
    sights_of,
    wider_boxes,
    wider_photos,
)
from benchmarks.data import rows
from privaudit.analyzers.common import faces
from privaudit.media.pixels.extractors import Sight
from privaudit.media.pixels.models import DetectorChoice
from privaudit.media.pixels.stage import prominence
from privaudit.model.records import PUBLIC, Face, Photo

USABLE_WIDTH = 32
RECURRING = 3
DISTANCES = (0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.9, 1.0)


def matched_boxes(sight: Sight, boxes: Sequence[Box]) -> set[int]:
    """A box is found by a face whose centre lies in it. Each face and box counts once."""
    found: set[int] = set()
    for face in sight.faces:
        x, y = face.x * sight.size[0], face.y * sight.size[1]
        offsets = {
            at: abs(left + width / 2 - x) + abs(top + height / 2 - y)
            for at, (left, top, width, height) in enumerate(boxes)
            if at not in found and left <= x <= left + width and top <= y <= top + height
        }
        if offsets:
            found.add(min(offsets, key=offsets.__getitem__))
    return found


def detection(paths: Sequence[Path], choice: DetectorChoice) -> str:
    truth = wider_boxes()
    usable = recalled = right = claimed = 0
    for path, sight in zip(paths, sights_of(paths, choice), strict=True):
        boxes = truth[path.name]
        found = matched_boxes(sight, [box for box, _ in boxes])
        wanted = {at for at, (box, valid) in enumerate(boxes) if valid and box[2] >= USABLE_WIDTH}
        usable, recalled = usable + len(wanted), recalled + len(wanted & found)
        right, claimed = right + len(found), claimed + len(sight.faces)
    return f"recall {recalled / usable:.3f} of {usable}, precision {right / claimed:.3f}"


def main_faces(images: Sequence[str], choice: DetectorChoice) -> list[Face | None]:
    """LFW's label belongs to the face in the middle."""
    return [
        max(filter(_is_central, sight.faces), key=prominence, default=None)
        for sight in sights_of([LFW / image for image in images], choice)
    ]


def _is_central(face: Face) -> bool:
    return bool(face.vector) and max(abs(face.x - 0.5), abs(face.y - 0.5)) < face.width / 2


def verification(choice: DetectorChoice) -> str:
    """A pair in which a face was not found is answered "different"."""
    pairs = rows("lfw-subset/pairs.csv")
    sides = (main_faces([pair[side] for pair in pairs], choice) for side in ("image_a", "image_b"))
    answers = [
        same_person(one.vector, other.vector) if one and other else None
        for one, other in zip(*sides, strict=True)
    ]
    right = sum(
        bool(answer) == (pair["same"] == "1") for answer, pair in zip(answers, pairs, strict=True)
    )
    return f"{right / len(pairs):.2%} of {len(pairs)} right; {answers.count(None)} lack a face"


def grouping(images: Sequence[str], choice: DetectorChoice, limit: float) -> str:
    """Over pairs of photos. One without a face is a group of its own."""
    found = main_faces(images, choice)
    photos = [Photo("", PUBLIC, None, faces=(face,) if face else ()) for face in found]
    people = faces.group_faces(photos, limit).in_photo
    groups = [persons[0] if persons else -1 - at for at, persons in enumerate(people)]
    names = [person_of(image) for image in images]
    both = _pairs(list(zip(groups, names, strict=True)))
    return f"precision {both / _pairs(groups):.3f}, recall {both / _pairs(names):.3f}"


def _pairs(labels: Sequence[object]) -> int:
    return sum(count * (count - 1) // 2 for count in Counter(labels).values())


def person_of(image: str) -> str:
    return image.partition("/")[0]


def strangers_distances(images: Sequence[str], choice: DetectorChoice) -> NDArray[np.float64]:
    from scipy.spatial.distance import pdist

    found = {
        image: face for image, face in zip(images, main_faces(images, choice), strict=True) if face
    }
    people = np.unique([person_of(image) for image in found], return_inverse=True)[1]
    distances = pdist(faces.as_vectors([face.vector for face in found.values()]))
    return distances[pdist(people[:, None]) > 0]


def print_false_matches(images: Sequence[str], choice: DetectorChoice) -> None:
    distances = strangers_distances(images, choice)
    print(f"  false matches among {len(distances):,} pairs of different people:")
    for limit in DISTANCES:
        print(f"    within {limit:.2f}: {np.mean(distances <= limit):.6f}")


def held_out_and_development() -> tuple[list[str], list[str]]:
    held_out = [row["image"] for row in rows("lfw-subset/clustering.csv")]
    people = set(map(person_of, held_out))
    every = (path.relative_to(LFW).as_posix() for path in sorted(LFW.glob("*/*.jpg")))
    return held_out, [image for image in every if person_of(image) not in people]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true")
    development = parser.parse_args().development
    recurring, others = held_out_and_development()
    counts = Counter(map(person_of, others))
    limits = [faces.GROUPING_DISTANCE]
    if development:
        recurring = [image for image in others if counts[person_of(image)] >= RECURRING]
        limits = [step / 100 for step in range(35, 43)]
    crowd = recurring + [image for image in others if counts[person_of(image)] < RECURRING]
    for choice in detector_choices():
        print(choice.name)
        print("  finding:", detection(wider_photos()[0 if development else 1 :: 2], choice))
        if not development:
            print("  finding, with the development half:", detection(wider_photos(), choice))
            print("  pairs:", verification(choice))
        for limit in limits:
            print(f"  grouping at {limit}:", grouping(recurring, choice, limit))
            print("    with the rarely seen people too:", grouping(crowd, choice, limit))
        print_false_matches(others if development else recurring, choice)


if __name__ == "__main__":
    main()
