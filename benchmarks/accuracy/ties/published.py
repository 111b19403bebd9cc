"""The attacks that need the whole population, as the MIRI paper describes them."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.svm import LinearSVC

from benchmarks.accuracy.ties.crowds import Crowd, Pairs
from benchmarks.accuracy.ties.folds import out_of_fold
from benchmarks.fit.intentions import KINDS, fit_adaboost
from privaudit.analyzers.common.fitted import as_matrix
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.common.localtime import DAY, HOUR

_RENYI_ORDER = 0.1
_FADES_PER_HOUR = 0.2


def counts(pairs: Pairs) -> Floats:
    return pairs.sum(np.ones(len(pairs.pair)))


def weighted_frequency(pairs: Pairs, entropy: Floats) -> Floats:
    return pairs.sum(np.exp(-entropy[pairs.first]))


def ebm(crowd: Crowd, pairs: Pairs, entropy: Floats) -> Floats:
    """A regression on the diversity of the meeting places and the weighted frequency."""
    places = np.column_stack([pairs.pair, crowd.venue[pairs.first]])
    unique, meetings = np.unique(places, axis=0, return_counts=True)
    shares = meetings / counts(pairs)[unique[:, 0]]
    diversity = np.bincount(unique[:, 0], shares**_RENYI_ORDER) ** (1 / (1 - _RENYI_ORDER))
    matrix = np.column_stack([diversity, weighted_frequency(pairs, entropy)])

    def scorer(train: Mask, test: Mask) -> Floats:
        return LinearRegression().fit(matrix[train], pairs.friends[train]).predict(matrix[test])

    return out_of_fold(pairs.groups, scorer)


def pgt(crowd: Crowd, pairs: Pairs, entropy: Floats) -> Floats:
    """The most personal meeting, times all meetings weighted by entropy and time since the last."""
    personal = np.zeros(len(pairs.friends))
    np.maximum.at(
        personal, pairs.pair, -np.log(crowd.share[pairs.first] * crowd.share[pairs.second])
    )
    hours = np.diff(crowd.times[pairs.first], prepend=0).clip(0) / HOUR
    hours[np.diff(pairs.pair, prepend=-1) != 0] = np.inf
    temporal = 1 - np.exp(-_FADES_PER_HOUR * hours)
    return personal * pairs.sum(np.exp(-entropy[pairs.first]) * temporal)


def dyads(mine: Indices, theirs: Indices, kinds: int) -> Floats:
    """How often each unordered pair of intentions met."""
    low, high = np.minimum(mine, theirs), np.maximum(mine, theirs)
    counts = np.bincount(high * (high + 1) // 2 + low, minlength=kinds * (kinds + 1) // 2)
    return counts.astype(np.float64)


def miri(crowd: Crowd, pairs: Pairs, entropy: Floats, components: Indices) -> Floats:
    """AdaBoost with all of the paper's features, then a linear SVM on counts of dyads."""
    days = (crowd.times // DAY).astype("datetime64[D]")
    features = {name: c for name, c in crowd.context.items() if name != "share_of_days"} | {
        "entropy": entropy,
        "category": crowd.category,
        "day_of_month": (days - days.astype("datetime64[M]")).astype(float),
    }
    why = fit_adaboost(features, components).predict(as_matrix(features, tuple(features)))
    edges = np.flatnonzero(np.diff(pairs.pair)) + 1
    sides = (np.split(why[side], edges) for side in (pairs.first, pairs.second))
    matrix = np.array([dyads(mine, theirs, KINDS) for mine, theirs in zip(*sides, strict=True)])

    def scorer(train: Mask, test: Mask) -> Floats:
        svm = LinearSVC(C=0.01).fit(matrix[train], pairs.friends[train])
        return svm.decision_function(matrix[test])

    return out_of_fold(pairs.groups, scorer)
