"""The labelled people of pipa-relation, each as the owner of the photos that show them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from benchmarks.data import rows
from privaudit.analyzers.common.fitted import Model
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.photos.features import Companions, describe
from privaudit.analyzers.photos.infer import Stint, find_stints, reported
from privaudit.analyzers.photos.poses import HEAD_SHAPE, Heads, Poses, poses_of

FOLDS = 5
DEVELOPMENT_FOLDS = 3
_FIRST_DATE, _THREE_YEARS = 1_600_000_000, 1095 * DAY


@dataclass(frozen=True, eq=False)
class Album:
    owner: int
    fold: int
    """People who share an album share a fold."""
    partners: frozenset[int]
    heads: Heads

    @cached_property
    def photos(self) -> Indices:
        return np.unique(self.heads.photo)

    @cached_property
    def recurring(self) -> Heads:
        """Without passers-by, as the analyzer reads them."""
        return self.heads.take(np.bincount(self.heads.person)[self.heads.person] > 1)

    @cached_property
    def poses(self) -> Poses:
        return poses_of(self.recurring)

    @property
    def is_partner(self) -> Mask:
        """For each of the companions."""
        return np.isin(self.companions.person, [*self.partners])

    @cached_property
    def companions(self) -> Companions:
        return describe(self.poses, self.owner)

    def stints(self, models: Mapping[str, Model], dated: bool) -> list[Stint]:
        """Those that the analyzer reports."""
        times = self.times(self.poses.photo, dated)
        return reported(find_stints(self.poses, times, self.owner, models))

    def times(self, photos: Indices, dated: bool) -> Floats:
        """The data has no dates, so these spread the photos in order over three years."""
        if not dated:
            return np.full(len(photos), np.nan)
        return _FIRST_DATE + np.searchsorted(self.photos, photos) * _THREE_YEARS / len(self.photos)


def read_heads() -> Heads:
    columns = ("photo", "person", "x", "y", "w", "h")
    table = np.array(
        [[int(row[name]) for name in columns] for row in rows("pipa-relation/faces.csv.gz")]
    )
    size = table[:, 4:].astype(np.float64)
    return Heads(table[:, 0], table[:, 1], table[:, 2:4] + size / 2, size)


def read_albums() -> list[Album]:
    heads, folds, partners = read_heads(), {}, defaultdict(set)
    # The analyzer keeps only a box's area.
    widths = np.sqrt(heads.size.prod(axis=1, keepdims=True) / HEAD_SHAPE[1])
    heads = heads._replace(size=widths * HEAD_SHAPE)
    for row in rows("pipa-relation/identity_pairs.csv.gz"):
        a, b = int(row["person_a"]), int(row["person_b"])
        folds[a] = folds[b] = int(row["fold"])
        if row["couple"] == "1":
            partners[a].add(b)
            partners[b].add(a)
    return [
        Album(
            owner,
            fold,
            frozenset(partners[owner]),
            heads.take(np.isin(heads.photo, heads.photo[heads.person == owner])),
        )
        for owner, fold in sorted(folds.items())
    ]
