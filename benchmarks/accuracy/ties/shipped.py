"""Fits the two-account model on the product's own features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from benchmarks.accuracy.ties.crowds import Crowd, Pairs
from benchmarks.fit.export import export_logistic, export_trees
from privaudit.analyzers.common.fitted import Features, Model, as_matrix
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.ties.features import DYAD, ONLY_IN_PASSING, describe
from privaudit.analyzers.ties.infer import probability
from privaudit.analyzers.ties.meetings import meetings_of

_MOST_PAIRS = 12_000
_OTHER_SETS_WEIGHT = 0.3
# More of these never weakens a tie, which keeps dense traces and edited ones in order.
_RISING = """
    meetings days weeks places spread_out span_days moved_on_together evenings
    weekends within_minute within_minutes within_quarter rare_places unusual_places
    percent_of_fewer percent_of_more met_when_active met_when_seen seen_nearby
""".split()  # noqa: SIM905
_DIRECTIONS = dict.fromkeys(_RISING, 1) | {"closest_minutes": -1, "seen_apart": -1}


@dataclass(frozen=True, eq=False)
class Examples:
    features: Features
    """Zero where the product finds no meeting."""
    met: Mask
    friends: Mask

    @classmethod
    def of(cls, crowd: Crowd, pairs: Pairs) -> Self:
        rows, met, names = [], [], []
        for a, b in pairs.people.tolist():
            meetings = meetings_of(crowd.traces[a], crowd.traces[b])
            met.append(len(meetings.mine) > 0)
            if met[-1]:
                described = describe(crowd.traces[a], crowd.traces[b], meetings)
                names = list(described)
                rows.append(np.array([*described.values()]))
        table = np.zeros((len(met), len(names)))
        table[met] = rows
        return cls(dict(zip(names, table.T, strict=True)), np.array(met), pairs.friends)

    def __getitem__(self, rows: Mask | Indices) -> Self:
        features = {name: column[rows] for name, column in self.features.items()}
        return type(self)(features, self.met[rows], self.friends[rows])

    def without_intentions(self) -> Self:
        features = {n: c * (not n.startswith(DYAD)) for n, c in self.features.items()}
        return type(self)(features, self.met, self.friends)

    def scores(self, models: dict[str, Model]) -> Floats:
        return probability(self.features, models) * self.met


def fit(main: Sequence[Examples], others: Sequence[Examples] = ()) -> dict[str, Model]:
    sets = [_thinned(each) for each in (*main, *others)]
    shares = [1.0] * len(main) + [_OTHER_SETS_WEIGHT] * len(others)
    weights = np.repeat(shares, [len(each.friends) for each in sets])
    truth = np.concatenate([each.friends for each in sets])
    features = {n: np.concatenate([each.features[n] for each in sets]) for n in sets[0].features}
    dyads = tuple(name for name in features if name.startswith(DYAD))
    svm = export_logistic(LinearSVC(C=0.01).fit(as_matrix(features, dyads), truth, weights), dyads)
    features["svm"] = svm.log_odds(features)
    names = tuple(name for name in features if name not in (*dyads, ONLY_IN_PASSING))
    matrix = as_matrix(features, names)
    trees = HistGradientBoostingClassifier(
        max_iter=250,
        learning_rate=0.05,
        max_depth=5,
        min_samples_leaf=30,
        l2_regularization=10,
        max_features=0.2,
        max_bins=48,
        monotonic_cst=[_DIRECTIONS.get(name, 0) for name in names],
        early_stopping=False,
        random_state=0,
    ).fit(matrix, truth, weights)
    line = LogisticRegression(C=0.03, solver="newton-cholesky").fit(matrix, truth, weights)
    return {
        "svm": svm,
        "trees": export_trees(trees, names),
        "logistic": export_logistic(line, names),
    }


def _thinned(examples: Examples) -> Examples:
    rows = np.flatnonzero(examples.met)
    return examples[np.random.default_rng(0).permutation(rows)[:_MOST_PAIRS]]
