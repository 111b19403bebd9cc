"""How each two people stand in each photo."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.model.records import Photo

HEAD_PER_FACE = 1.2
"""A head's width, over the side of a square as large as its face box. Box shapes differ by tool."""
HEAD_SHAPE = (1.0, 1.21)  # the median width and height in the training data
_USUAL_SIZE = (4, 3)
_MOST_HEADS = 40  # in one photo, since pairs grow with the square


class Heads(NamedTuple):
    """One row for each person in each photo."""

    photo: Indices
    person: Indices
    centre: Floats
    """Across and down. Any unit will do that is the same both ways, and for `size`."""
    size: Floats

    def take(self, rows: Indices | Mask) -> Self:
        return type(self)._make(column[rows] for column in self)


class Poses(NamedTuple):
    """One row for each pair in each photo. `first` is the lower-numbered person."""

    photo: Indices
    first: Indices
    second: Indices
    faces: Indices
    distance: Floats
    """Between the heads' centres, in head widths."""
    rise: Floats
    """How much higher `first` is, in head widths."""
    growth: Floats
    """The logarithm of `first`'s area over `second`'s."""

    def take(self, rows: Indices | Mask) -> Self:
        return type(self)._make(column[rows] for column in self)


def heads_with(
    owner: int, photos: Sequence[Photo], people: Sequence[Sequence[int | None]]
) -> Heads:
    """The heads in the photos that show the owner. Passers-by, in only one, are left out."""
    own = {at: present for at, present in enumerate(people) if owner in present}
    photos_of = Counter(person for present in own.values() for person in set(present) - {None})
    rows = []
    for at, present in own.items():
        across, down = photos[at].size or _USUAL_SIZE
        boxes = sorted(
            (area, person, face.x * across, face.y * down)
            for face, person in zip(photos[at].faces, present, strict=True)
            if photos_of[person] > 1 and (area := face.width * across * face.height * down) > 0
        )
        largest = {box[1]: box for box in boxes[-_MOST_HEADS:]}
        rows += [(at, *box) for box in largest.values()]
    table = np.array(rows, np.float64).reshape(-1, 5)
    return Heads(
        photo=table[:, 0].astype(np.intp),
        person=table[:, 2].astype(np.intp),
        centre=table[:, 3:],
        size=HEAD_PER_FACE * np.sqrt(table[:, 1:2]) * HEAD_SHAPE,
    )


def lineups(heads: Heads) -> Iterator[Heads]:
    """The photos with equally many heads, as tables with a row for each photo."""
    order = np.lexsort((heads.person, heads.photo))
    _, starts, counts = np.unique(heads.photo[order], return_index=True, return_counts=True)
    for count in sorted(set(counts.tolist()) - {1}):
        yield heads.take(order[starts[counts == count, None] + np.arange(count)])


def poses_of(heads: Heads) -> Poses:
    whole, real = np.empty(0, np.intp), np.empty(0)
    nothing = Poses(whole, whole, whole, whole, real, real, real)
    parts = zip(nothing, *map(_poses_in, lineups(heads)), strict=True)
    return Poses._make(map(np.concatenate, parts))


def _poses_in(lineup: Heads) -> Poses:
    photos, count = lineup.person.shape
    one, other = np.triu_indices(count, 1)
    width = (lineup.size[:, one, 0] + lineup.size[:, other, 0]) / 2
    offset = lineup.centre[:, other] - lineup.centre[:, one]
    log_area = np.log(lineup.size).sum(axis=-1)
    columns = (
        lineup.photo[:, one],
        lineup.person[:, one],
        lineup.person[:, other],
        np.full((photos, len(one)), count),
        np.linalg.norm(offset, axis=-1) / width,
        offset[..., 1] / width,
        log_area[:, one] - log_area[:, other],
    )
    return Poses._make(column.ravel() for column in columns)
