"""MIRI's mobility intentions: python -m benchmarks.accuracy.intentions [--fit]"""

import sys
from collections import Counter

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier
from tensorly.decomposition import non_negative_parafac_hals

from benchmarks.accuracy.ties.crowds import Crowd, load_crowd
from benchmarks.data import rows
from benchmarks.fit.export import save_models
from privaudit.analyzers.common.fitted import BoostedTrees, Features, as_matrix
from privaudit.analyzers.common.geometry import Floats, Indices
from privaudit.analyzers.ties.intentions import INTENTIONS, elected

SOURCE = "foursquare-nyc-homes"
# Model-labelled from the hours, days and venue categories that this program prints.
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


def main() -> None:
    crowd = load_crowd(SOURCE)
    labels, hours, days = factorise(crowd)
    category = {int(row["venue"]): row["category"] for row in rows(f"{SOURCE}/checkins.csv.gz")}
    for kind, name in enumerate(NAMES):
        common = Counter(map(category.get, crowd.venue[labels == kind].tolist())).most_common(4)
        peak = np.flatnonzero(hours[:, kind] >= hours[:, kind].max() / 2).tolist()
        weekend = days[5:, kind].sum() / days[:, kind].sum()
        print(f"{name}: {np.mean(labels == kind):.0%}, hours {peak}, {weekend:.0%} at weekends")
        print("   ", ", ".join(str(each) for each, _ in common))

    def fitted(users: Indices) -> dict[str, BoostedTrees]:
        booster = fit_adaboost({n: c[users] for n, c in crowd.context.items()}, labels[users])
        names = tuple(crowd.context)
        return {name: export_votes(booster, names, kind) for kind, name in enumerate(NAMES)}

    held_out = crowd.user % 3 == 0
    guesses = elected(fitted(np.flatnonzero(~held_out)), crowd.context)
    commonest = np.bincount(labels[~held_out]).argmax()
    print(
        f"AdaBoost gives the factorisation's intention for "
        f"{np.mean((guesses == labels)[held_out]):.1%} of other users' check-ins; "
        f"the commonest intention has {np.mean(labels[held_out] == commonest):.1%}."
    )
    if "--fit" in sys.argv:
        save_models(INTENTIONS, fitted(np.arange(len(labels))))


if __name__ == "__main__":
    main()
