"""Fits one friendship model for light and heavy users, on the product's own features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from benchmarks.accuracy.ties.crowds import Crowd, Pairs, load_sets
from benchmarks.accuracy.ties.folds import out_of_fold
from benchmarks.fit.calibration import calibration_of
from benchmarks.fit.export import export_logistic, fit_trees, save_models
from privaudit.analyzers.common.fitted import Features, Model, as_matrix
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.ties.features import ONLY_IN_PASSING, describe
from privaudit.analyzers.ties.infer import MODELS, STRANGERS, probability
from privaudit.analyzers.ties.meetings import meetings_of

GOWALLA_SETS = 2
"""The first of `SETS`. Only they have times to the second, as exports do."""
_SET_WEIGHTS = np.array([1.5, 1, 1.5, 0.75])
# More of these never weakens a tie, which keeps dense traces and edited ones in order.
_RISING = """
    meetings days weeks places spread_out span_days moved_on_together evenings
    weekends within_minute within_minutes within_quarter rare_places unusual_places
    percent_of_fewer percent_of_more met_when_active met_when_seen seen_nearby
    quiet_day_meetings quiet_week_meetings quiet_day_prompt quiet_week_prompt quiet_best
    quiet_and_sparse weeks_with_quiet_days quiet_weeks prompt_in_a_row weeks_nearby
    weeks_at_one_place
""".split()  # noqa: SIM905
_DIRECTIONS = dict.fromkeys(_RISING, 1) | {"closest_minutes": -1, "seen_apart": -1}


@dataclass(frozen=True, eq=False)
class Examples:
    """One row for each pair of every set."""

    features: Features
    """Zero where the product finds no meeting."""
    met: Mask
    friends: Mask
    groups: Indices
    source: Indices
    """The position of the pair's set."""

    @classmethod
    def of(cls, sets: Sequence[tuple[Crowd, Pairs]]) -> Self:
        rows, met, names = [], [], []
        for crowd, pairs in sets:
            for a, b in pairs.people.tolist():
                meetings = meetings_of(crowd.traces[a], crowd.traces[b])
                met.append(len(meetings.mine) > 0)
                if met[-1]:
                    described = describe(crowd.traces[a], crowd.traces[b], meetings)
                    names = list(described)
                    rows.append(np.array([*described.values()]))
        table = np.zeros((len(met), len(names)))
        table[met] = rows
        return cls(
            dict(zip(names, table.T, strict=True)),
            np.array(met),
            np.concatenate([pairs.friends for _, pairs in sets]),
            np.concatenate([pairs.groups for _, pairs in sets]),
            np.repeat(np.arange(len(sets)), [len(pairs.friends) for _, pairs in sets]),
        )

    def fit(self, rows: Mask) -> dict[str, Model]:
        rows = rows & self.met
        names = tuple(name for name in self.features if name != ONLY_IN_PASSING)
        features = {name: self.features[name][rows] for name in names}
        truth, weights = self.friends[rows], _SET_WEIGHTS[self.source[rows]]
        trees = fit_trees(
            features,
            truth,
            weights,
            max_iter=300,
            learning_rate=0.05,
            max_depth=6,
            min_samples_leaf=20,
            l2_regularization=20,
            max_features=0.1,
            max_bins=48,
            monotonic_cst=[_DIRECTIONS.get(name, 0) for name in names],
        )
        scaler, line = StandardScaler(), LogisticRegression(C=0.02, solver="newton-cholesky")
        line.fit(scaler.fit_transform(as_matrix(features, names)), truth, weights)
        return {"trees": trees, "logistic": export_logistic(line, names, scaler)}

    def scores(self, models: dict[str, Model], rows: Mask) -> Floats:
        features = {name: column[rows] for name, column in self.features.items()}
        return probability(features, models) * self.met[rows]

    def held_out_scores(self) -> Floats:
        return out_of_fold(self.groups, lambda train, test: self.scores(self.fit(train), test))


def refit() -> None:
    sets = load_sets()
    examples = Examples.of(sets)
    save_models(MODELS, examples.fit(examples.met))
    strangers = examples.held_out_scores()[~examples.friends & (examples.source < GOWALLA_SETS)]
    people = sum(len(np.unique(pairs.people)) for _, pairs in sets[:GOWALLA_SETS])
    STRANGERS.write_bytes(msgspec.json.encode(calibration_of(strangers, people)) + b"\n")
