"""How each two people stand in each photo."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from privaudit.analyzers.common.geometry import Floats, Indices, Mask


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
