"""The head boxes and labelled pairs of pipa-relation, in the form that the analyzer reads."""

from dataclasses import dataclass

import numpy as np

from benchmarks.data import rows
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.photos.poses import Heads


@dataclass(frozen=True)
class Labels:
    """One row for each pair that shares a photo, as `describe` orders them."""

    members: Indices
    """Two rows: the lower-numbered person of each pair, and the other."""
    couple: Mask
    relation: list[str]
    fold: Indices
    """-1 for a pair without a label, as for `group`."""
    group: Indices

    @property
    def known(self) -> Mask:
        return self.fold >= 0

    def of(self, person: int) -> Indices:
        return np.flatnonzero((self.members == person).any(axis=0))

    def best_for_each_member(self, scores: Floats) -> Mask:
        """Two rows like `members`: whether no other pair of that person scores higher."""
        best = np.full(self.members.max() + 1, -np.inf)
        np.maximum.at(best, self.members.ravel(), np.tile(scores, 2))
        return scores >= best[self.members]


def read_heads() -> Heads:
    columns = ("photo", "person", "x", "y", "w", "h")
    table = np.array(
        [[int(row[name]) for name in columns] for row in rows("pipa-relation/faces.csv.gz")]
    )
    size = table[:, 4:].astype(np.float64)
    return Heads(table[:, 0], table[:, 1], table[:, 2:4] + size / 2, size)


def read_labels(first: Indices, second: Indices) -> Labels:
    labelled = {
        (int(row["person_a"]), int(row["person_b"])): row
        for row in rows("pipa-relation/identity_pairs.csv.gz")
    }
    found = [labelled.get(pair, {}) for pair in zip(first.tolist(), second.tolist(), strict=True)]

    def column(name: str) -> Indices:
        return np.array([int(row.get(name, -1)) for row in found])

    return Labels(
        np.stack([first, second]),
        column("couple") == 1,
        [row.get("relation", "") for row in found],
        column("fold"),
        column("group"),
    )
