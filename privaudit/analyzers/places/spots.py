"""Exact positions that are too few, or too bare, for the home model, and still lead to a door."""

from dataclasses import dataclass

import numpy as np

from privaudit.analyzers.common.footprints import PLACE_RADIUS_M, Source, days_of, undated_records
from privaudit.analyzers.common.geometry import (
    Floats,
    Indices,
    Mask,
    centres,
    cluster,
    distinct_counts,
    extremes,
    metres,
)
from privaudit.analyzers.common.localtime import DAY, HOUR
from privaudit.analyzers.places.moments import PlaceMoments, use_at
from privaudit.analyzers.places.ranking import FEWEST_DAYS, SAME_PLACE_M, Guess, Role
from privaudit.analyzers.places.venues import Use
from privaudit.model.account import Account
from privaudit.model.levels import Severity

_SEASON = 90 * DAY
_LEAST_SHARE = 0.25  # among a traveller's many spots, some recur by chance
_MOST = 0.5
_LEFT_RATIO = 3
_STILL_THERE = 30 * DAY
_NIGHT_STARTS = 22 * HOUR
_NIGHT_LASTS = 8 * HOUR
_FEW_PLACES = 5  # among more than this, a spot must recur to mean anything
_FEWEST_UNDATED = 3
_MANY_UNDATED = 5
_BEYOND_CHANCE = 10


@dataclass(frozen=True, eq=False)
class Spot:
    point: Floats
    records: list[Source]
    """The most telling first."""
    severity: Severity
    days: int = 0
    last_seen: float = 0.0
    among: int = 1
    """How many spots the records show."""


def recent_spot(moments: PlaceMoments, known: list[Guess]) -> Spot | None:
    """A GPS position that recurs since the last sign of home, at any hour but lunchtime.

    Time alone does not make it less serious: only later positions elsewhere do.
    """
    last_home = _last_at_home(known)
    rest = _unexplained(moments, known, (moments.times > last_home) & ~moments.at_lunch)
    if not len(rest):
        return None
    place, day = np.unique(rest.place, return_inverse=True)[1], days_of(rest)
    days, weekdays = distinct_counts(place, day), distinct_counts(place, day % 7)
    first, last = extremes(place, rest.times)
    # Each spot is judged on the season that ends with its last visit.
    in_season = rest.times > last[place] - _SEASON
    start, end = np.searchsorted(rest.times, [last - _SEASON, last], side="right")
    # Two days mean something only against a home that has fallen silent.
    fewest = 2 if np.isfinite(last_home) else FEWEST_DAYS
    recurs = distinct_counts(place[in_season], day[in_season]) >= fewest
    share = np.bincount(place, in_season) / (end - start)
    recurs &= share >= _LEAST_SHARE
    left = _was_left(place, day)
    top = np.lexsort((last, days, ~left, recurs))[-1]
    if not recurs[top]:
        return None
    point = centres(rest.points, place)[top]
    there = moments[metres(moments.points, point) <= SAME_PLACE_M]
    is_settled = days[top] >= FEWEST_DAYS and weekdays[top] > 1
    # An old haunt among many others is one that the home model could judge for itself.
    stands_out = first[top] > moments.times[-1] - _SEASON or share[top] >= _MOST
    severity = Severity.HIGH if is_settled and stands_out else Severity.MEDIUM
    if left[top]:
        severity = Severity.LOW
    return Spot(point, there[::-1].records(), severity, int(days[top]), float(last[top]))


def night_spot(moments: PlaceMoments, known: list[Guess]) -> Spot | None:
    """The most telling GPS position late at night, with the records of all the others."""
    is_late = ((moments.local - _NIGHT_STARTS) % DAY < _NIGHT_LASTS) & moments.has_hour
    late = _unexplained(moments, known, is_late)
    if not len(late):
        return None
    place = np.unique(late.place, return_inverse=True)[1]
    night = ((late.local - _NIGHT_STARTS) // DAY).astype(np.intp)
    nights = distinct_counts(place, night)[place]
    # A spot used since the last sign of home may be the next home.
    since_home = late.times > _last_at_home(known)
    telling = since_home & (len(np.unique(place[since_home])) <= _FEW_PLACES * nights**2)
    staying = telling & (nights >= FEWEST_DAYS) & (late.times >= moments.times[-1] - _STILL_THERE)
    staying &= distinct_counts(place, night % 7)[place] > 1  # not a weekly night out
    order = np.lexsort((late.times, nights, telling, staying))[::-1]
    top = order[0]
    severity = Severity.MEDIUM if telling[top] else Severity.LOW
    return Spot(
        point=late.points[top],
        records=late[order].records(),
        severity=Severity.HIGH if staying[top] else severity,
        days=int(nights[top]),
        last_seen=float(late.times[top]),
        among=int(place.max()) + 1,
    )


def undated_spot(account: Account) -> Spot | None:
    """Where positions without a date pile up, such as the starts of saved routes."""
    records, points = undated_records(account)
    uses = np.array([use_at(record) for record in records], np.intp)
    rows = np.flatnonzero(uses < Use.WORKPLACE)
    if len(rows) < _FEWEST_UNDATED:
        return None
    place = cluster(points[rows], PLACE_RADIUS_M)
    busiest = np.bincount(place).argmax()
    there = rows[place == busiest]
    if len(there) < max(_FEWEST_UNDATED, min(_LEAST_SHARE * len(rows), _BEYOND_CHANCE)):
        return None
    is_door = np.sum(uses[there] != Use.UNCLEAR) >= _MANY_UNDATED
    point = centres(points[rows], place)[busiest]
    near = np.flatnonzero(metres(points, point) <= SAME_PLACE_M).tolist()
    severity = Severity.HIGH if is_door else Severity.MEDIUM
    return Spot(point, [records[row] for row in near], severity)


def _last_at_home(known: list[Guess]) -> float:
    times = (float(guess.visits.times[-1]) for guess in known if guess.role is Role.HOME)
    return max(times, default=-np.inf)


def _unexplained(moments: PlaceMoments, known: list[Guess], when: Mask) -> PlaceMoments:
    """The posted GPS positions among the moments `when` that are at no known place."""
    kept = when & ~(moments.is_venue | moments.is_history)
    for guess in known:
        kept &= ~guess.covers(moments.points)
    return moments[kept]


def _was_left(place: Indices, day: Indices) -> Mask:
    """For each place, whether its last day is followed by three times as many days elsewhere."""
    all_days = np.unique(day)
    last = extremes(place, day.astype(np.float64))[1]
    later = len(all_days) - np.searchsorted(all_days, last, side="right")
    left: Mask = later >= _LEFT_RATIO * distinct_counts(place, day)
    return left
