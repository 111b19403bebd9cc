"""Finds MIRI's mobility intentions by factorisation, and teaches them to AdaBoost."""

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier
from tensorly.decomposition import non_negative_parafac_hals

from benchmarks.accuracy.ties.crowds import Crowd, load_crowd
from benchmarks.fit.export import save_models
from privaudit.analyzers.common.fitted import BoostedTrees, Features, as_matrix
from privaudit.analyzers.common.geometry import Floats, Indices
from privaudit.analyzers.ties.intentions import INTENTIONS

SOURCE = "foursquare-nyc-homes"
# Model-labelled from the hours, days and venue categories that the accuracy benchmark prints.
NAMES = (
    "late nights",
    "early starts",
    "morning commutes",
    "working mornings",
    "weekend mornings",
    "weekday lunches",
    "weekend outings",
    "weekday afternoons",
    "after-work hours",
    "evenings out",
)
KINDS = len(NAMES)
_MOST_ROWS = 40_000


def factorise(crowd: Crowd) -> tuple[Indices, Floats, Floats]:
    """Each check-in's strongest component, and the components' hours and days, by peak hour."""
    hour, day = (crowd.context[name].astype(np.intp) for name in ("hour", "weekday"))
    venue = np.unique(crowd.venue, return_inverse=True)[1]
    tensor = np.zeros((venue.max() + 1, 24, 7))
    # The paper counts users, so that one regular does not make a component of their own.
    seen = np.unique(np.column_stack([venue, hour, day, crowd.user]), axis=0)
    np.add.at(tensor, tuple(seen.T[:3]), 1)
    _, (places, hours, days) = non_negative_parafac_hals(
        np.sqrt(tensor), KINDS, n_iter_max=40, init="random", random_state=0
    )
    order = np.argsort(hours.argmax(axis=0), kind="stable")
    strength = places[venue] * hours[hour] * days[day]
    return strength[:, order].argmax(axis=1), hours[:, order], days[:, order]


def fit_adaboost(features: Features, labels: Indices) -> AdaBoostClassifier:
    some = np.random.default_rng(0).permutation(len(labels))[:_MOST_ROWS]
    booster = AdaBoostClassifier(
        DecisionTreeClassifier(max_depth=4), n_estimators=30, learning_rate=0.5, random_state=0
    )
    return booster.fit(as_matrix(features, tuple(features))[some], labels[some])


def export_votes(booster: AdaBoostClassifier, names: tuple[str, ...], kind: int) -> BoostedTrees:
    """The trees that ever vote for one class, with their weight at the leaves that do."""
    roots: list[int] = []
    nodes: list[tuple[int, float, int, int, float]] = []
    for estimator, weight in zip(booster.estimators_, booster.estimator_weights_, strict=False):
        tree, root = estimator.tree_, len(nodes)
        is_leaf = tree.children_left < 0
        votes = is_leaf & (estimator.classes_[tree.value[:, 0].argmax(axis=1)] == kind)
        if not votes.any():
            continue
        roots.append(root)
        own = np.arange(tree.node_count)
        nodes += zip(
            np.maximum(tree.feature, 0).tolist(),
            tree.threshold.round(6).tolist(),
            (root + np.where(is_leaf, own, tree.children_left)).tolist(),
            (root + np.where(is_leaf, own, tree.children_right)).tolist(),
            (votes * weight).round(6).tolist(),
            strict=True,
        )
    return BoostedTrees(
        names, 0.0, booster.estimator.max_depth, tuple(roots), *zip(*nodes, strict=True)
    )


def fit_votes(context: Features, labels: Indices) -> dict[str, BoostedTrees]:
    booster = fit_adaboost(context, labels)
    return {name: export_votes(booster, tuple(context), kind) for kind, name in enumerate(NAMES)}


def refit() -> None:
    crowd = load_crowd(SOURCE)
    save_models(INTENTIONS, fit_votes(crowd.context, factorise(crowd)[0]))
