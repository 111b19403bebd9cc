"""Fits the partner model. Inner folds choose its features and penalty, and calibrate it."""

from itertools import product

import numpy as np
from sklearn.metrics import log_loss

from benchmarks.accuracy.partner_data import Labels
from benchmarks.fit.export import fit_logistic
from privaudit.analyzers.common.fitted import Features, Logistic
from privaudit.analyzers.common.geometry import Floats, Mask

_PAPER = ("distance", "size_ratio", "betweeners", "competitors", "faces")
_CLOSENESS = ("closeness", "close_and_alone")
_SHARES = ("signal_share", "alone_share", "photo_share")
_STATURE = ("height", "head_size")
_FEATURE_SETS = (
    _PAPER + _CLOSENESS,
    _PAPER + _CLOSENESS + _SHARES,
    _CLOSENESS + _SHARES + _STATURE,
    _PAPER + _CLOSENESS + _SHARES + _STATURE,
)
_INVERSE_PENALTIES = (0.01, 0.03, 0.1, 0.3)


def fit_partner(features: Features, labels: Labels, train: Mask) -> Logistic:
    """Reads no label outside `train`."""
    couple = labels.couple[train]

    def fit(names: tuple[str, ...], c: float, rows: Mask) -> Logistic:
        return fit_logistic({n: features[n][rows] for n in names}, labels.couple[rows], C=c)

    def held_out(names: tuple[str, ...], c: float) -> Floats:
        scores = np.zeros(len(train))
        for fold in set(labels.fold[train].tolist()):
            inside = labels.fold == fold
            scores[inside] = fit(names, c, train & ~inside).log_odds(features)[inside]
        return scores[train]

    trials = []
    possible = [names for names in _FEATURE_SETS if set(names) <= features.keys()]
    for names, c in product(possible, _INVERSE_PENALTIES):
        scores = {"score": held_out(names, c)}
        calibration = fit_logistic(scores, couple, C=1e4)
        trials.append((log_loss(couple, calibration.probability(scores)), names, c, calibration))
    _, names, c, calibration = min(trials, key=lambda trial: trial[0])
    model, (slope,) = fit(names, c, train), calibration.weights
    return Logistic(
        names,
        round(calibration.intercept + slope * model.intercept, 5),
        tuple(round(slope * weight, 5) for weight in model.weights),
    )
