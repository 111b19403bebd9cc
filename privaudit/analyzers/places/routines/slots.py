"""Tests days and hours of the week against chance, for one place at a time."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.common.localtime import DAY, DAY_STARTS, HOUR

FEWEST_WEEKS = 4
_FIRST_HOUR = DAY_STARTS // HOUR
_NO_HOUR = 24
_DAY_SETS = np.vstack([np.eye(7), np.arange(7) < 5, np.arange(7) >= 5, np.ones(7)])
_WINDOWS = [(start, start + width) for width in (1, 2, 3) for start in range(25 - width)]
_WINDOWS.append((0, _NO_HOUR + 1))
_IN_WINDOW = np.array([[start <= hour < end for start, end in _WINDOWS] for hour in range(25)])
TESTS = len(_DAY_SETS) * len(_WINDOWS)

# Stands in for other visits where an account has few: this many, mostly in waking hours.
_PRIOR_VISITS = 20
_RHYTHM = np.r_[[0.3] * 3, [1.0] * 17, [0.3] * 4, 0.0]
_PRIOR = np.tile(_RHYTHM, (7, 1)) * _PRIOR_VISITS / (7 * _RHYTHM.sum())
_WEAK_DAY = 1 / 3


@dataclass(frozen=True)
class DayHours:
    """Local times as columns."""

    day: Indices
    """Days since a Monday."""
    hour: Indices
    """Hours since the day started, or `_NO_HOUR`."""

    @classmethod
    def of(cls, local: Floats, has_hour: Mask) -> Self:
        day, second = np.divmod(local - DAY_STARTS + 3 * DAY, DAY)
        hour = np.where(has_hour, second // HOUR, _NO_HOUR)
        return cls(day.astype(np.intp), hour.astype(np.intp))

    def __getitem__(self, rows: Indices | Mask) -> Self:
        return type(self)(self.day[rows], self.hour[rows])

    def grid(self) -> Floats:
        """Counts by day of the week and hour."""
        counts = np.bincount(self.day % 7 * 25 + self.hour, minlength=7 * 25)
        return counts.reshape(7, 25).astype(np.float64)


@dataclass(frozen=True)
class Slot:
    weekdays: tuple[int, ...]
    """0 is Monday."""
    window: tuple[int, int]
    """In `DayHours.hour`, without its end."""

    @property
    def hours(self) -> tuple[int, int] | None:
        """From and to on the wall clock, or None for any time of day."""
        start, end = self.window
        return None if end > _NO_HOUR else ((start + _FIRST_HOUR) % 24, (end + _FIRST_HOUR) % 24)

    def holds(self, times: DayHours) -> Mask:
        start, end = self.window
        on_day = np.isin(np.arange(7), self.weekdays)[times.day % 7]
        return on_day & (times.hour >= start) & (times.hour < end)


def best_slot(here: DayHours, elsewhere: Floats, least_surprise: float) -> Slot | None:
    """The slot that the `grid` of other arrivals explains worst, if it is surprising enough."""
    grid = here.grid()
    surprise = _surprise(grid, elsewhere + _PRIOR)
    days, window = np.unravel_index(surprise.argmax(), surprise.shape)
    if surprise[days, window] < least_surprise:
        return None
    # A habit on Mondays and Wednesdays is found as one on weekdays.
    by_day = _DAY_SETS[days] * (grid @ _IN_WINDOW[:, window])
    weekdays = np.flatnonzero(by_day >= _WEAK_DAY * by_day.max())
    return Slot(tuple(weekdays.tolist()), _WINDOWS[window])


def _surprise(here: Floats, elsewhere: Floats) -> Floats:
    """For each slot, the log-likelihood ratio of a higher share here against one share for all."""
    inside, others = (_DAY_SETS @ grid @ _IN_WINDOW for grid in (here, elsewhere))
    # An arrival without an hour says nothing for or against a window of hours.
    whole_day = _IN_WINDOW[_NO_HOUR]
    total, all_others = (g.sum() - g[:, _NO_HOUR].sum() * ~whole_day for g in (here, elsewhere))
    ratio = (
        _log_likelihood(inside, total)
        + _log_likelihood(others, all_others)
        - _log_likelihood(inside + others, total + all_others)
    )
    return np.where((inside * all_others > others * total) & (inside >= FEWEST_WEEKS), ratio, 0.0)


def _log_likelihood(hits: Floats, total: Floats) -> Floats:
    def x_log_x(x: Floats) -> Floats:
        return x * np.log(np.maximum(x, 1e-12))

    return x_log_x(hits) + x_log_x(total - hits) - x_log_x(total)
