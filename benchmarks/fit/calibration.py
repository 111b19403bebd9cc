"""Turns the scores of unrelated pairs into the quantiles that analyzers load."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from privaudit.analyzers.common.comparison import Calibration

_FEWEST_PAIRS_BEYOND = 20
_PAIRS_WORTH_PER_PERSON = 10


def calibration_of(unrelated: ArrayLike, people: int) -> Calibration:
    """Stops where the sample does. Pairs drawn from few people are not independent."""
    sample = np.sort(np.ravel(unrelated))
    finest = max(_FEWEST_PAIRS_BEYOND / len(sample), 1 / (_PAIRS_WORTH_PER_PERSON * people))
    shares = np.concatenate([np.linspace(1, 0.2, 17), 0.2 * 0.92 ** np.arange(1, 160)])
    shares = np.append(shares[shares > finest], min(finest, 1))
    scores = np.unique(np.ceil(np.quantile(sample, 1 - shares, method="higher") * 1e4) / 1e4)
    above = 1 - np.searchsorted(sample, scores, side="right") / len(sample)
    rates = np.ceil(np.clip(above, finest, 1) * 1e6) / 1e6
    return Calibration(tuple(scores.tolist()), tuple(rates.tolist()))


def pooled_calibration(samples: Iterable[tuple[ArrayLike, float]], people: int) -> Calibration:
    """Of samples that each count for their weight, whatever their size."""
    drawn = (
        np.quantile(each, np.linspace(0, 1, round(100_000 * weight))) for each, weight in samples
    )
    return calibration_of(np.concatenate([*drawn]), people)


def highest_calibration(samples: Iterable[ArrayLike], people: int, margin: float) -> Calibration:
    """At each rate the highest score of any sample, so that it holds for each kind of pair.

    Rates up to 1 in 10 are `margin` times the measured ones.
    """
    levels = np.interp(np.linspace(0, 1, 50_001), [0, 0.9, 1], [0, 1 - 0.1 / margin, 1])
    return calibration_of(np.max([np.quantile(each, levels) for each in samples], axis=0), people)
