"""The attack as one pure function of photos, which a remedy can call on changed copies."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from privaudit.analyzers.photos.features import shipped_model
from privaudit.analyzers.photos.poses import Heads, poses_of
from privaudit.analyzers.photos.stints import Stint, find_stints
from privaudit.model.records import Photo

HEAD_PER_FACE = 1.2
"""A head's width, over the side of a square as large as its face box. Box shapes differ by tool."""
_HEAD_SHAPE = (1.0, 1.21)  # the median width and height in the training data
_USUAL_SIZE = (4, 3)
_MOST_HEADS = 40  # in one photo, since pairs grow with the square


def closest_people(
    photos: Sequence[Photo], people: Sequence[Sequence[int | None]], owner: int
) -> list[Stint]:
    """Who visibly is the owner's closest person, and when; the latest first.

    `people` gives the person behind each face of each photo, as `People.in_photo` does, or None
    for a face that cannot be recognised. Photos may come in any order, and no face is regrouped.
    """
    times = np.array([math.nan if photo.time is None else photo.time for photo in photos])
    return find_stints(poses_of(_heads(photos, people)), times, owner, shipped_model())


def _heads(photos: Sequence[Photo], people: Sequence[Sequence[int | None]]) -> Heads:
    """Passers-by, who are in one photo only, are left out, as they are in the training data."""
    photos_of = Counter(person for present in people for person in set(present) - {None})
    rows = []
    for at, (photo, present) in enumerate(zip(photos, people, strict=True)):
        across, down = photo.size or _USUAL_SIZE
        boxes = sorted(
            (area, person, face.x * across, face.y * down)
            for face, person in zip(photo.faces, present, strict=True)
            if photos_of[person] > 1 and (area := face.width * across * face.height * down) > 0
        )
        largest = {box[1]: box for box in boxes[-_MOST_HEADS:]}
        rows += [(at, *box) for box in largest.values()]
    table = np.array(rows, np.float64).reshape(-1, 5)
    return Heads(
        photo=table[:, 0].astype(np.intp),
        person=table[:, 2].astype(np.intp),
        centre=table[:, 3:],
        size=HEAD_PER_FACE * np.sqrt(table[:, 1:2]) * _HEAD_SHAPE,
    )
