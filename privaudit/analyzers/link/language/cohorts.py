"""Sets an account's writing against cohorts of known writers, of whom only averages are stored."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from privaudit.analyzers.common.geometry import Floats, Indices
from privaudit.analyzers.link.language.habits import FAMILIES, Counts, Habits

COHORTS_FILE = Path(__file__).with_name("cohorts.npz")
_RAREST_SHARE = 0.002
_UNSEEN_SHARE = 0.02


class Style(NamedTuple):
    """What is left of an account's habits once those of writers like it are taken away."""

    vectors: Counts
    """A unit row for each family of habits."""
    consistency: NDArray[np.float32]
    """For each family, how alike the account's own two halves are."""
    unseen: NDArray[np.float32]
    """For each family, the share of its habits that hardly any cohort has."""
    distance: float
    """From the nearest cohort, in standard deviations."""
    length: int
    posts: int


class Cohorts(NamedTuple):
    shares: Counts
    """For each habit, the share of writers who have it, in the cohort where it is commonest."""
    trends: NDArray[np.float32]
    """For each family, unit vectors along which whole groups of writers differ."""
    commonest: Indices
    """The habits whose rates are an account's traits."""
    centres: Floats
    """Of each cohort's traits."""
    whitening: Floats
    """For each cohort, the matrix that gives its traits unit variance."""

    def style(self, habits: Habits) -> Style:
        halves = habits.counts()
        whole = halves.sum(axis=0)
        weighed = self.weighed(np.array([whole, *halves]))
        unseen = (weighed[0] ** 2 * (self.shares < _UNSEEN_SHARE)).sum(axis=1)
        for family, trends in enumerate(self.trends):
            weighed[:, family] -= weighed[:, family] @ trends.T @ trends
        vectors, one, other = _unit(weighed)
        offsets = self.traits(habits) - self.centres
        apart = np.einsum("ct,ctu->cu", offsets, self.whitening)
        distance = float(np.sqrt((apart**2).mean(axis=1)).min())
        consistency = np.maximum((one * other).sum(axis=1), 0)
        return Style(vectors.copy(), consistency, unseen, distance, habits.length, habits.posts)

    def weighed(self, counts: Counts) -> Counts:
        """Unit rows in which a rare habit counts for more, and a repeated one for little more."""
        return _unit(np.log1p(counts) * np.sqrt(0.3 - np.log(self.shares + _RAREST_SHARE)))

    def traits(self, habits: Habits) -> Floats:
        """The rates of the commonest habits and the length of posts, which show the register."""
        rates = habits.counts().sum(axis=0).ravel()[self.commonest] / habits.length
        return np.append(np.sqrt(rates), np.log(habits.length / habits.posts))


def _unit(rows: Counts) -> Counts:
    unit: Counts = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-6)
    return unit


def pair_features(left: Sequence[Style], right: Sequence[Style]) -> dict[str, Floats]:
    """Columns with a row for each left style against each right one, the same in either order."""

    def both(field: str) -> Floats:
        """Sides, by left, by right, and by family where the field has one."""
        one, other = (np.array([getattr(each, field) for each in side]) for side in (left, right))
        return np.array(np.broadcast_arrays(one[:, None], other[None]), np.float64)

    features = {"distance": np.log(both("distance").mean(axis=0))}
    for field in ("length", "posts"):
        features[f"least_{field}"], features[f"most_{field}"] = np.sort(np.log(both(field)), axis=0)
    for row, family in enumerate(FAMILIES):
        one, other = (np.array([each.vectors[row] for each in side]) for side in (left, right))
        features[f"alike_{family}"] = one @ other.T
        features[f"consistent_{family}"] = np.sqrt(both("consistency").prod(axis=0))[..., row]
        features[f"unseen_{family}"] = both("unseen").min(axis=0)[..., row]
    return {name: table.ravel() for name, table in features.items()}


@cache
def load_cohorts() -> Cohorts:
    with np.load(COHORTS_FILE) as saved:
        cohorts = Cohorts(**saved)
    shares, trends = (each.astype(np.float32) for each in (cohorts.shares, cohorts.trends))
    return cohorts._replace(shares=shares, trends=_unit(trends))
