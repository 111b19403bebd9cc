"""Scores every pair with a model that has seen neither of its two people."""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from privaudit.analyzers.common.geometry import Floats, Indices, Mask

GROUPS = 5
DEVELOPMENT_GROUPS = 3


def groups_of(people: Indices) -> Indices:
    """Each pair's two groups, the lower first."""
    return np.sort(np.random.default_rng(0).integers(0, GROUPS, people.max() + 1)[people], axis=1)


def out_of_fold(people: Indices, scorer: Callable[[Mask, Mask], Floats]) -> Floats:
    """`scorer` takes the pairs to fit on and the pairs to score."""
    groups, scores = groups_of(people), np.zeros(len(people))
    for fold in combinations_with_replacement(range(GROUPS), 2):
        test = (groups == fold).all(axis=1)
        if test.any():
            scores[test] = scorer(~np.isin(groups, fold).any(axis=1), test)
    return scores
