"""Scores every pair with a model that has seen neither of its two people."""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from privaudit.analyzers.common.geometry import Floats, Indices, Mask

GROUPS = 5
DEVELOPMENT_GROUPS = 2
"""The model's form was chosen on the pairs with somebody in one of the first two groups."""


def random_groups(people: int) -> Indices:
    return np.random.default_rng(0).integers(0, GROUPS, people)


def out_of_fold(groups: Indices, scorer: Callable[[Mask, Mask], Floats]) -> Floats:
    """`groups` has each pair's two groups. `scorer` takes the pairs to fit on and to score."""
    groups, scores = np.sort(groups, axis=1), np.zeros(len(groups))
    for fold in combinations_with_replacement(range(GROUPS), 2):
        test = (groups == fold).all(axis=1)
        if test.any():
            scores[test] = scorer(~np.isin(groups, fold).any(axis=1), test)
    return scores
