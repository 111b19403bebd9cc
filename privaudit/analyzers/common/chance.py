"""Tells a coincidence from a habit: what two timelines share, beside what they would on other days.

Moving one of them by whole days keeps its time of day, and by whole weeks its weekday too.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from privaudit.analyzers.common.geometry import Floats, Indices
from privaudit.analyzers.common.localtime import DAY

SMALLEST_P = 1e-12
"""Rounding error hides anything smaller."""

_STEPS_PER_NAT = 4
_LARGEST_COUNT = 255


def whole_weeks(most: int, least: int = 1) -> tuple[int, ...]:
    """Shifts of `least` to `most` weeks either way, in days."""
    return tuple(7 * weeks for weeks in range(-most, most + 1) if abs(weeks) >= least)


def shifted(measure: Callable[[Floats], Any], times: Floats, days: Sequence[int]) -> NDArray[Any]:
    """`measure` of the times as they are in row 0, and of the times moved by each of `days`."""
    return np.array([measure(times + shift * DAY) for shift in (0, *days)])


def nearest_in_time(times: Floats, others: Floats) -> Indices:
    """For each time, the position of the nearest of `others`, which are in order and not empty."""
    return np.searchsorted((others[1:] + others[:-1]) / 2, times)


def combine_days(counts: Indices, usable: NDArray[np.bool_]) -> tuple[float, float]:
    """The surprise beyond chance, in nats, and its p-value.

    Both arrays are shifts by days, and row 0 is unshifted. A day scores minus the log of the share
    of its usable shifts that count as many matches, so no burst weighs more than one day can. The
    p-value is the chance of so high a sum when each day takes one of its shifts at random.
    """
    counts = np.minimum(counts, _LARGEST_COUNT)
    days = np.broadcast_to(np.arange(counts.shape[1]), counts.shape)
    by_count = _shares(days[usable], counts[usable])
    as_many = np.cumsum(by_count[:, ::-1], axis=1)[:, ::-1]
    surprise = -np.log(as_many[days[usable], counts[usable]])
    scores = np.rint(_STEPS_PER_NAT * surprise).astype(np.intp)
    by_score = _shares(days[usable], scores)
    observed = int(scores[: counts.shape[1]].sum())
    expected = float(by_score.sum(axis=0) @ np.arange(by_score.shape[1]))
    tail = _distribution_of_sum(by_score[by_score[:, 0] < 1])[observed:].sum() if observed else 1
    return (observed - expected) / _STEPS_PER_NAT, float(np.clip(tail, SMALLEST_P, 1))


def _shares(days: Indices, values: Indices) -> Floats:
    """For each day, the share of its shifts that give each value."""
    height, width = int(days.max()) + 1, int(values.max()) + 1
    table = np.bincount(days * width + values, minlength=height * width).reshape(height, width)
    shares: Floats = table / table.sum(axis=1, keepdims=True)
    return shares


def _distribution_of_sum(rows: Floats) -> Floats:
    """Convolves the rows in pairs until one is left."""
    while len(rows) > 1:
        if len(rows) % 2:
            rows = np.vstack([rows, np.eye(1, rows.shape[1])])
        width = 1 << (2 * rows.shape[1] - 2).bit_length()
        spectra = np.fft.rfft(rows, width)
        rows = np.fft.irfft(spectra[::2] * spectra[1::2], width)
    total: Floats = rows[0]
    return total
