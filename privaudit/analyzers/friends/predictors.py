"""Three models of how mutual friends move a stranger's rating.

Ratings are centred and in units of their noise. They come as columns, so that shuffled copies
are fitted at the same time.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import sparse
from scipy.special import softmax

from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.friends.layout import OWN_VARIANCE, Layout

# Prior variances and means, as multiples of the noise in a rating.
_MEAN_VARIANCE = 10.0
_TASTE_VARIANCE = 0.3
_FRIEND_VARIANCE = 2.0
_IMPACT_MEAN, _IMPACT_VARIANCE = 1.2, 0.3
_SINGLE_FRIEND_PRIOR = 0.3
_LARGEST_GROUP = 0.6


class Predictor(Protocol):
    def predict(self, known: Mask, ratings: Floats) -> Floats:
        """Every rated stranger's rating, from the `known` rows alone."""

    def effects(self, ratings: Floats) -> Floats:
        """How much each friend raises a rating."""


@dataclass(frozen=True, eq=False)
class Ridge:
    """Kernel ridge regression, in which a friend's effect is shrunk towards that of like ones."""

    covariance: Floats
    """Between the ratings."""
    with_friends: Floats
    """Between each friend's effect and each rating."""

    def weights(self, known: Mask, values: Floats) -> Floats:
        solved = np.linalg.solve(self.covariance[np.ix_(known, known)], values[known])
        return np.asarray(solved, np.float64)

    def predict(self, known: Mask, ratings: Floats) -> Floats:
        return self.covariance[:, known] @ self.weights(known, ratings)

    def effects(self, ratings: Floats) -> Floats:
        return self.with_friends @ np.linalg.solve(self.covariance, ratings)


@dataclass(frozen=True, eq=False)
class FriendMeans:
    """A friend's effect is the mean rating of their strangers."""

    links: sparse.csr_array

    def predict(self, known: Mask, ratings: Floats) -> Floats:
        links = self.links[:, np.unique(self.links.indices)]
        level = ratings[known].mean(axis=0)
        means = FriendMeans(links[known]).effects(ratings[known] - level)
        predicted: Floats = level + links @ means / links.sum(axis=1)[:, None]
        return predicted

    def effects(self, ratings: Floats) -> Floats:
        means: Floats = self.links.T @ ratings / self.links.sum(axis=0).clip(1)[:, None]
        return means


@dataclass(frozen=True, eq=False)
class OneGroup:
    """Any mutual friend in one risky group raises a rating, as in Akcora et al.'s single impact.

    The group is unknown, so every candidate counts by how well it explains the ratings.
    """

    baseline: Ridge
    groups: sparse.csr_array
    priors: Floats
    reaches: Floats
    """For each rated stranger and group, 1 if they have a mutual friend in it."""

    def predict(self, known: Mask, ratings: Floats) -> Floats:
        raised = self.reaches @ self._impacts(known, ratings)
        return raised + self.baseline.predict(known, ratings - raised)

    def effects(self, ratings: Floats) -> Floats:
        effects: Floats = self.groups.T @ self._impacts(np.ones(len(ratings), bool), ratings)
        return effects

    def _impacts(self, known: Mask, ratings: Floats) -> Floats:
        """Each group's impact, times the probability that it is the risky one."""
        weights = self.baseline.weights(known, self.reaches)
        precision = (weights * self.reaches[known]).sum(axis=0)[:, None] + 1 / _IMPACT_VARIANCE
        impact = (weights.T @ ratings[known] + _IMPACT_MEAN / _IMPACT_VARIANCE) / precision
        evidence = (impact**2 * precision - np.log(precision)) / 2 + np.log(self.priors)[:, None]
        expected: Floats = impact * softmax(evidence, axis=0)
        return expected


def baseline_of(layout: Layout, rated: Indices) -> Ridge:
    """Predicts a rating from the stranger's own profile, and gives friends no effect."""
    centred = layout.frequencies[rated] - layout.frequencies[rated].mean(axis=0)
    profiles = centred / centred.std(axis=0).clip(1e-9)
    taste = _TASTE_VARIANCE * profiles @ profiles.T / max(profiles.shape[1], 1)
    no_effect = np.zeros((len(layout.friends), len(rated)))
    return Ridge(np.eye(len(rated)) + _MEAN_VARIANCE + taste, no_effect)


def like_friends(layout: Layout, rated: Indices, baseline: Ridge) -> Ridge:
    shares = layout.shares[rated]
    alike = layout.points @ (shares @ layout.points).T + OWN_VARIANCE * shares.T.toarray()
    return Ridge(baseline.covariance + _FRIEND_VARIANCE * shares @ alike, _FRIEND_VARIANCE * alike)


def one_group(layout: Layout, rated: Indices, baseline: Ridge) -> OneGroup:
    """The candidates are communities, friends who share a profile value, and single friends."""
    links, count = layout.links[rated], len(layout.friends)
    singles = sparse.eye_array(count, format="csr")[np.unique(links.indices)]
    families = ((layout.communities, 1), (layout.alike, 1), (singles, _SINGLE_FRIEND_PRIOR))
    groups, priors = [], []
    for family, weight in families:
        sizes = family.sum(axis=1)
        kept = (sizes > 0) & (sizes <= max(_LARGEST_GROUP * count, 1))
        groups.append(family[kept])
        priors.append(weight * sizes[kept] / max(sizes[kept].sum(), 1))
    stacked = sparse.vstack(groups, "csr")
    return OneGroup(baseline, stacked, np.concatenate(priors), (links @ stacked.T).sign().toarray())
