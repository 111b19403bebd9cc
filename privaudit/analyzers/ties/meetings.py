"""Finds when two traces were at one place at one time, from distances and times alone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from privaudit.analyzers.common.chance import shifted
from privaudit.analyzers.common.geometry import Floats, Indices, Mask, metres, spans
from privaudit.analyzers.common.localtime import HOUR
from privaudit.analyzers.ties.traces import Trace

MEETING_M = 100
MEETING_SECONDS = HOUR
NEARBY_M = 1000
_SAME_OUTING = 6 * HOUR
_NEIGHBOURS = 48  # of the other's moments, on each side in time
_AT_ONCE = 10_000
_OTHER_DAYS = (-3, -2, -1, 1, 2, 3)
_REGULAR_DAYS = 5
_SAME_ON_OTHER_DAYS = 0.3
_LONG_STAY = 2 * HOUR
_MANY_NIGHTS = 0.25


@dataclass(frozen=True, eq=False)
class Nearest:
    """For each of my moments, how close the other person came. Infinite if not at all."""

    row: Indices
    """Their moment that is closest in time among those at my place."""
    seconds: Floats
    """How far from mine it is."""
    metres: Floats
    """How close they were within `MEETING_SECONDS`, anywhere."""

    @property
    def met(self) -> Mask:
        return self.seconds < MEETING_SECONDS


@dataclass(frozen=True, eq=False)
class Meetings:
    """Two people's meetings, one for each place and day, in time order.

    A place that both pass on most days, such as a station, is left out. If they met nowhere else,
    each such place gives one meeting.
    """

    nearest: Nearest
    mine: Indices
    """My row for each meeting."""
    theirs: Indices
    only_in_passing: bool
    """Habit or chance explains them all."""


def meetings_of(me: Trace, other: Trace) -> Meetings:
    nearest = _nearest(me.prints.times, me.prints.points, other, _SAME_OUTING)
    met = np.flatnonzero(nearest.met)
    closest = met[np.argsort(nearest.seconds[met], kind="stable")]
    mine = np.sort(closest[np.unique(me.place_day[closest], return_index=True)[1]])
    days = np.minimum(me.days_there[mine], other.days_there[nearest.row[mine]])
    places = np.unique(me.place[mine[days >= _REGULAR_DAYS]])
    passing = _passing_places(me, other, places, met, mine) if len(places) else places
    in_passing = np.isin(me.place[mine], passing)
    if len(mine) and in_passing.all():
        mine = mine[np.sort(np.unique(me.place[mine], return_index=True)[1])]
        return Meetings(nearest, mine, nearest.row[mine], only_in_passing=True)
    ignored = np.isin(me.place, passing)
    nearest.seconds[ignored] = nearest.metres[ignored] = np.inf
    mine = mine[~in_passing]
    return Meetings(nearest, mine, nearest.row[mine], _is_chance(me, other, mine, ~ignored))


def _passing_places(
    me: Trace, other: Trace, places: Indices, met: Indices, daily: Indices
) -> Indices:
    """Those of `places` where the two would meet about as often on other days, and briefly."""
    size = int(me.place.max()) + 1
    days = np.bincount(me.place[daily], minlength=size)
    by_chance = _on_other_days(me, other, np.flatnonzero(np.isin(me.place, places)))
    # A shared home or office is a daily habit too, but it lasts, or runs into the night.
    gaps = np.diff(me.prints.times[met])
    stayed = (np.diff(me.place[met]) == 0) & (gaps <= HOUR)
    together = np.bincount(me.place[met[1:]], gaps * stayed, size)
    hour = me.context["hour"][daily]
    nights = np.bincount(me.place[daily], (hour >= 21) | (hour < 5), size)
    passing = (
        (by_chance >= _SAME_ON_OTHER_DAYS * days)
        & (together < _LONG_STAY * days)
        & (nights < _MANY_NIGHTS * days)
    )
    return places[passing[places]]


def _is_chance(me: Trace, other: Trace, daily: Indices, counted: Mask) -> bool:
    """Whether other days give as many meetings, as they do for dense traces in one town."""
    if len(daily) < _REGULAR_DAYS:
        return False
    days = np.bincount(me.place[daily])[me.place[daily]]
    if ((days >= _REGULAR_DAYS) & (2 * days >= me.days_there[daily])).any():
        return False  # a place of their own
    expected = _on_other_days(me, other, np.flatnonzero(counted)).sum()
    # Shifts that move weekdays onto weekends lose about a third of the crossings.
    return bool(len(daily) <= 1.5 * expected + np.sqrt(expected))


def _on_other_days(me: Trace, other: Trace, rows: Indices) -> Floats:
    """By place, the mean number of meetings when some of my moments move by a few days."""
    moved = np.tile(rows, len(_OTHER_DAYS))
    shift = np.repeat(np.arange(len(_OTHER_DAYS)), len(rows))
    times = shifted(np.asarray, me.prints.times[rows], _OTHER_DAYS)[1:].ravel()
    hit = _nearest(times, me.prints.points[moved], other, MEETING_SECONDS).met
    turns = me.place_day[moved[hit]] * len(_OTHER_DAYS) + shift[hit]
    once = moved[hit][np.unique(turns, return_index=True)[1]]
    return np.bincount(me.place[once], minlength=int(me.place.max()) + 1) / len(_OTHER_DAYS)


def _nearest(times: Floats, points: Floats, other: Trace, window: float) -> Nearest:
    row = np.zeros(len(times), np.intp)
    seconds, closest = np.full((2, len(times)), np.inf)
    for mine, theirs in _within(times, other.prints.times, window):
        apart = metres(points[mine], other.prints.points[theirs])
        gap = np.abs(times[mine] - other.prints.times[theirs])
        np.minimum.at(closest, mine, np.where(gap < MEETING_SECONDS, apart, np.inf))
        gap[apart > MEETING_M] = np.inf
        np.minimum.at(seconds, mine, gap)
        best = gap == seconds[mine]
        row[mine[best]] = theirs[best]
    return Nearest(row, seconds, closest)


def _within(times: Floats, others: Floats, window: float) -> Iterator[tuple[Indices, Indices]]:
    """Rows of the pairs at most `window` apart, in batches of a bounded size."""
    for start in range(0, len(times), _AT_ONCE):
        some = times[start : start + _AT_ONCE]
        first, middle, end = np.searchsorted(others, [some - window, some, some + window])
        first, end = np.maximum(first, middle - _NEIGHBOURS), np.minimum(end, middle + _NEIGHBOURS)
        yield start + np.repeat(np.arange(len(some)), end - first), spans(first, end - first)
