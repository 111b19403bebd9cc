"""Do two timelines post together more often than their habits explain?"""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import ArrayLike, NDArray

from privaudit.analyzers.common.chance import combine_days, nearest_in_time, shifted, whole_weeks
from privaudit.analyzers.common.geometry import Floats, Indices
from privaudit.analyzers.common.localtime import DAY
from privaudit.model.account import Account, derived_from

WINDOWS = (1, 5, 30, 120, 600, 3_600, 10_800)
SIGNIFICANT = 0.01

_MINUTE = 60
_MOST_WEEKS = 26
_FEWEST_WEEKS = 6
_SHIFTED_POSTS = 1_000_000
_DAY_SHIFTS = (-3, -2, -1, 1, 2, 3)
_FEWEST_DAYS = 2
_WIDE_WINDOW = 3_600
# Habits follow the wall clock, which these zones move on different dates.
_SUMMER_TIME_ZONES = ("America/New_York", "Europe/Berlin", "Australia/Sydney")


@dataclass(frozen=True)
class PostingTimes:
    """Posting times in order, without those too vague to compare."""

    times: Floats
    slack: Floats
    index: Indices
    """Each time's position in the input."""

    @classmethod
    def of(cls, times: ArrayLike, slack: ArrayLike = 0.0) -> Self:
        """From Unix seconds in any order (NaN if unknown), and how far each may be off."""
        seconds = np.asarray(times, dtype=np.float64)
        slacks = np.broadcast_to(np.asarray(slack, dtype=np.float64), seconds.shape)
        index = np.flatnonzero(np.isfinite(seconds) & (slacks <= WINDOWS[-1]))
        index = index[np.argsort(seconds[index], kind="stable")]
        return cls(seconds[index], slacks[index], index)

    def __len__(self) -> int:
        return len(self.times)

    def precise(self) -> Self:
        """Only the times that are known to the minute, if there are any."""
        kept = self.slack <= _MINUTE
        return (
            type(self)(self.times[kept], self.slack[kept], self.index[kept]) if kept.any() else self
        )


@dataclass(frozen=True)
class Band:
    """The posts whose nearest neighbour is within `window`, but in no narrower band."""

    window: float
    posts: int
    chance: float


@dataclass(frozen=True)
class Coincidence:
    statistic: float
    """Surprise beyond chance at the best window, in nats. Near 0 for unrelated accounts."""
    p_value: float
    """Corrected for the number of windows. Above `SIGNIFICANT` it may be an underestimate."""
    window: float
    """The best window in seconds, widened by the timelines' usual slack."""
    matches: Indices
    """Rows of (position in the first input, position in the second), the closest first."""
    chance: float
    """How many matches the shifted timelines give, on average."""
    days: int
    """The number of days with a match."""
    is_sharp: bool
    """Most of the excess is lost a few windows away, unlike when both follow one live event."""
    bands: tuple[Band, ...]

    @property
    def is_significant(self) -> bool:
        return self.p_value <= SIGNIFICANT


@derived_from("placeless_posts")
def timeline_of(account: Account) -> PostingTimes:
    posts = account.posts
    return PostingTimes.of(
        np.array([post.time for post in posts], dtype=np.float64),
        [post.time_slack for post in posts],
    )


def compare_accounts(first: Account, second: Account) -> Coincidence | None:
    """As `compare`. The matches index each account's `posts`."""
    return compare(timeline_of(first), timeline_of(second))


def compare(first: PostingTimes, second: PostingTimes) -> Coincidence | None:
    """The same timelines always give the same result: None if they overlap too little to test."""
    whole = _compare(first, second)
    precise = first.precise(), second.precise()
    if len(precise[0]) + len(precise[1]) == len(first) + len(second):
        return whole
    # Vague times match by chance, and would drown the precise ones. Two tries double the p-value.
    tries = [result for result in (whole, _compare(*precise)) if result]
    best = min(tries, key=lambda result: result.p_value, default=None)
    return best and replace(best, p_value=min(1.0, len(tries) * best.p_value))


def _compare(first: PostingTimes, second: PostingTimes) -> Coincidence | None:
    if not len(first) or not len(second):
        return None
    swapped = (len(second), second.times.sum()) < (len(first), first.times.sum())
    sparse, dense = (second, first) if swapped else (first, second)
    result = _test(sparse, dense, None)
    for zone in _SUMMER_TIME_ZONES:
        if result and result.is_significant:
            local = _test(sparse, dense, ZoneInfo(zone))
            if local and local.p_value > result.p_value:
                result = local
    return replace(result, matches=result.matches[:, ::-1]) if result and swapped else result


def _test(sparse: PostingTimes, dense: PostingTimes, clock: ZoneInfo | None) -> Coincidence | None:
    times, others = _on_clock(sparse.times, clock), _on_clock(dense.times, clock)
    dawn = _quietest_moment(times)
    days, day_of = np.unique((times - dawn) // DAY, return_inverse=True)
    weeks = int(np.clip(_SHIFTED_POSTS // (2 * len(times)), _FEWEST_WEEKS, _MOST_WEEKS))
    moves = (*_DAY_SHIFTS, *whole_weeks(weeks))
    shifts = np.array([0, *moves])
    other_days = np.sort((others - dawn) // DAY)
    usable = _usable_shifts(days, shifts, other_days)
    testable = usable[0] & usable[1:].any(axis=0)
    if testable.sum() < _FEWEST_DAYS:
        return None
    usable = usable[:, testable]
    tested = np.flatnonzero(testable[day_of])
    day_of = (np.cumsum(testable) - 1)[day_of[tested]]
    times, slack = times[tested], sparse.slack[tested]

    vagueness = float(np.median(slack) + np.median(dense.slack))
    windows = np.array([WINDOWS[0], *(window for window in WINDOWS[1:] if window >= vagueness)])
    neighbours = _Neighbours(others, dense.slack)
    in_band = shifted(lambda t: _by_band(neighbours.gaps(t, slack), day_of, windows), times, moves)
    within = np.cumsum(in_band, axis=2)
    that_day = _posts_near(days[testable] + shifts[:, None], 0, other_days)
    fair = [usable & _as_busy(that_day, *band) for band in zip(within[0].T, windows, strict=True)]
    results = [combine_days(within[:, :, band], mask) for band, mask in enumerate(fair)]
    best = min(range(len(windows)), key=lambda band: (results[band][1], -results[band][0]))
    statistic, p_value = results[best]

    by_chance = _mean_when_shifted(in_band, fair[best])
    chance, window = float(by_chance[: best + 1].sum()), float(windows[best])
    matched = neighbours.gaps(times, slack) <= window
    aside = 4 * (window + vagueness)
    nearby = np.mean(
        [(neighbours.gaps(times + by, slack) <= window).sum() for by in (-aside, aside)]
    )
    return Coincidence(
        statistic,
        min(1.0, p_value * len(windows)),
        window + vagueness,
        _pairs(sparse, tested[matched], dense),
        chance,
        days=len(np.unique(day_of[matched])),
        is_sharp=bool(nearby - chance < (matched.sum() - chance) / 2),
        bands=tuple(
            Band(float(edge + vagueness), int(posts), float(usual))
            for edge, posts, usual in zip(windows, in_band[0].sum(axis=0), by_chance, strict=True)
        ),
    )


def _on_clock(times: Floats, clock: ZoneInfo | None) -> Floats:
    if clock is None:
        return times
    # All three zones change their clocks between 16:00 on Saturday and 16:00 on Sunday, UTC.
    change = 2 * DAY + 16 * 3_600
    weeks, week_of = np.unique((times - change) // (7 * DAY), return_inverse=True)
    middles = (datetime.fromtimestamp(change + (7 * week + 3) * DAY, clock) for week in weeks)
    offsets = [middle.utcoffset().total_seconds() for middle in middles]  # type: ignore[union-attr]
    local: Floats = times + np.array(offsets)[week_of]
    return local


def _quietest_moment(times: Floats) -> float:
    """Days start here, so that one late evening does not count as two days."""
    of_day = np.sort(times % DAY)
    lulls = np.diff(of_day, append=of_day[0] + DAY)
    return float(of_day[lulls.argmax()] + lulls.max() / 2)


def _usable_shifts(days: Floats, shifts: Indices, other_days: Floats) -> NDArray[np.bool_]:
    """Shifts by days: whether the shift is a fair comparison for the day.

    It must land where the other account is about as active. Whole weeks keep the weekly rhythm;
    single days stand in only for a day that has no such week.
    """
    landings = days + shifts[:, None]
    activity = _posts_near(landings, 3, other_days)
    usable = (other_days[0] <= landings) & (landings <= other_days[-1])
    usable &= activity >= activity[0] // 4
    single = shifts % 7 != 0
    usable[single] &= usable[~single].sum(axis=0) < 2
    result: NDArray[np.bool_] = usable
    return result


def _as_busy(that_day: Indices, matches: Indices, window: float) -> NDArray[np.bool_]:
    """Holidays and outages silence both accounts for whole days, and that is no link.

    So a shift must land on a day with half as many posts or more. Close matches are left out of
    that count, or a rare poster's copies would have no day to be compared with.
    """
    needed: Indices = that_day[0] - (matches if window < _WIDE_WINDOW else 0)
    return 2 * that_day >= needed


def _posts_near(days: Floats, reach: int, post_days: Floats) -> Indices:
    return np.searchsorted(post_days, days + reach + 1) - np.searchsorted(post_days, days - reach)


class _Neighbours:
    """The other timeline, as the spans of time in which its posts may lie."""

    def __init__(self, times: Floats, slack: Floats) -> None:
        order = np.argsort(times - slack, kind="stable")
        self._starts = np.append((times - slack)[order], np.inf)
        self._ends = np.maximum.accumulate(np.append(-np.inf, (times + slack)[order]))

    def gaps(self, times: Floats, slack: Floats) -> Floats:
        """From each span to the nearest post. Not above 0 where they overlap."""
        after = np.searchsorted(self._starts, times)
        gaps: Floats = np.minimum(self._starts[after] - times, times - self._ends[after]) - slack
        return gaps


def _by_band(gaps: Floats, day_of: Indices, windows: Indices) -> Indices:
    """Days by bands."""
    height, width = int(day_of.max()) + 1, len(windows) + 1
    cells = day_of * width + (gaps > windows[:, None]).sum(axis=0, dtype=np.int8)
    return np.bincount(cells, minlength=height * width).reshape(height, width)[:, :-1]


def _mean_when_shifted(in_band: Indices, usable: NDArray[np.bool_]) -> Floats:
    """A day with no usable shift stands for itself."""
    counted = np.vstack([~usable[1:].any(axis=0), usable[1:]])
    means: Floats = np.tensordot(counted / counted.sum(axis=0), in_band, 2)
    return means


def _pairs(sparse: PostingTimes, matched: Indices, dense: PostingTimes) -> Indices:
    times = sparse.times[matched]
    nearest = nearest_in_time(times, dense.times)
    closest_first = np.argsort(np.abs(dense.times[nearest] - times), kind="stable")
    return np.column_stack([sparse.index[matched], dense.index[nearest]])[closest_first]
