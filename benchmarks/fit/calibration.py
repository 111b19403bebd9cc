"""Turns the scores of unrelated pairs into the quantiles that analyzers load."""

import numpy as np
from numpy.typing import ArrayLike

from privaudit.analyzers.common.comparison import Calibration

_FEWEST_PAIRS_BEYOND = 20
_PAIRS_WORTH_PER_PERSON = 10


def calibration_of(unrelated: ArrayLike, people: int) -> Calibration:
    """Stops where the sample does. Pairs drawn from few people are not independent."""
    sample = np.sort(np.ravel(unrelated))
    finest = max(_FEWEST_PAIRS_BEYOND / len(sample), 1 / (_PAIRS_WORTH_PER_PERSON * people))
    shares = np.concatenate([np.linspace(1, 0.2, 17), 0.2 * 0.85 ** np.arange(1, 80)])
    shares = np.append(shares[shares > finest], min(finest, 1))
    scores = np.unique(np.ceil(np.quantile(sample, 1 - shares, method="higher") * 1e4) / 1e4)
    above = 1 - np.searchsorted(sample, scores, side="right") / len(sample)
    rates = np.ceil(np.clip(above, finest, 1) * 1e6) / 1e6
    return Calibration(tuple(scores.tolist()), tuple(rates.tolist()))
