"""An account's weekly habits and favourite places. Pure, and quick enough to call in a loop."""

from dataclasses import dataclass

import numpy as np

from privaudit.analyzers.common.footprints import Source, last_time
from privaudit.analyzers.common.geometry import Floats, Indices, Mask, distinct_counts
from privaudit.analyzers.common.localtime import DAY, WEEK
from privaudit.analyzers.places.infer import guess_places
from privaudit.analyzers.places.ranking import Guess, Role
from privaudit.analyzers.places.routines.slots import FEWEST_WEEKS, TESTS, DayHours, Slot, best_slot
from privaudit.analyzers.places.routines.visits import Visits, visits_of
from privaudit.model.account import Account, derived_from

SEASON_WEEKS = 20
LATELY = 90 * DAY
_OFTEN_DAYS = 8
_FALSE_ALARMS = 0.05
_MOST_SLOTS = 3
_FAIR_CHANCE = 0.1
_WHOLE_DAY_WAIT = 6
_PAUSE_WEEKS = 8
_FEWEST_LATELY = 3
_MISSED_TURNS = 4


@dataclass(frozen=True, eq=False, repr=False)
class Routine:
    """All the habits at one place."""

    visits: Visits
    rows: Indices
    """The place's moments in `visits` that fall in a slot, in time order."""
    others: Indices
    """Its other moments."""
    slots: tuple[Slot, ...]
    weeks: int
    """How many of the `out_of` weeks up to `until` had a visit in a slot."""
    out_of: int
    until: float
    current: bool

    def records(self) -> list[Source]:
        """The records that show the habit."""
        return self.visits.records(self.rows)


@dataclass(frozen=True, eq=False, repr=False)
class Favourites:
    """Places that were visited on many days, at whatever hour."""

    visits: Visits
    rows: Indices
    top: Indices
    """The rows at the most visited place."""
    places: int
    days: int
    """Days at the most visited place: of the last 90 if `current`, else ever."""
    current: bool


@derived_from("posts", "photos", "tracks", "profile")
def routines(account: Account) -> tuple[Routine, ...]:
    """The habits away from home and work: current ones first, then the most regular."""
    visits = visits_of(account)
    if len(visits.times) < FEWEST_WEEKS:
        return ()
    # A weak guess at work may well be a weekly class.
    reported = _is_at(visits, [guess for guess in guess_places(account) if guess.is_firm])
    return routines_in(visits, ~reported, last_time(account))


def favourites(account: Account) -> Favourites | None:
    """The unreported places with many visits in the last 90 days, or else the top one ever."""
    visits = visits_of(account)
    reported = [
        guess
        for guess in guess_places(account)
        if guess.is_firm or (guess.confidence and guess.role is Role.HOME)
    ]
    habitual = [visits.place[each.rows[0]] for each in routines(account) if each.current]
    wanted = ~(_is_at(visits, reported) | np.isin(visits.place, habitual))
    day = DayHours.of(visits.local, visits.has_hour).day
    for current, since in ((True, last_time(account) - LATELY), (False, -np.inf)):
        counted = wanted & (visits.times > since)
        days = distinct_counts(visits.place[counted], day[counted])
        if days.max(initial=0) >= _OFTEN_DAYS:
            places = np.flatnonzero(days >= _OFTEN_DAYS if current else days == days.max())
            top, rows = (
                np.flatnonzero(np.isin(visits.place, at)) for at in (days.argmax(), places)
            )
            return Favourites(visits, rows, top, len(places), int(days.max()), current)
    return None


def _is_at(visits: Visits, guesses: list[Guess]) -> Mask:
    """Which visits are to the guessed places."""
    sources = [source for guess in guesses for source in guess.visits.first_source.tolist()]
    there = np.flatnonzero(np.isin(visits.prints.first_source, sources))
    return np.isin(visits.place, visits.place[there])


def routines_in(visits: Visits, wanted: Mask, end: float) -> tuple[Routine, ...]:
    """The routines among the `wanted` moments, as they stand at the time `end`."""
    times = DayHours.of(visits.local, visits.has_hour)
    arrives = visits.arrivals()
    # The last season is tested on its own too, or years of other visits would drown a new habit.
    periods = [arrives & (visits.times > end - SEASON_WEEKS * WEEK), arrives]
    grids = [times[period].grid() for period in periods]
    places = _rows_by_place(visits, wanted, times.day // 7)
    least = float(np.log(TESTS * len(periods) * max(len(places), 1) / _FALSE_ALARMS))
    found = []
    for rows in places:
        for period, grid in zip(periods, grids, strict=True):
            here = times[rows[period[rows]]]
            if slots := _slots(here, grid - here.grid(), least):
                inside = np.any([slot.holds(times[rows]) for slot in slots], axis=0)
                found.append(_routine(visits, rows, inside, slots, times.day[rows] // 7, end))
                break
    return tuple(sorted(found, key=lambda routine: (not routine.current, -routine.weeks)))


def _rows_by_place(visits: Visits, wanted: Mask, week: Indices) -> list[Indices]:
    """The wanted rows of each place that was visited in enough weeks."""
    rows = np.flatnonzero(wanted)
    rows = rows[np.lexsort((visits.times[rows], visits.place[rows]))]
    new_place = np.diff(visits.place[rows], prepend=-1) != 0
    new_week = new_place | (np.diff(week[rows], prepend=0) != 0)
    weeks = np.bincount(np.cumsum(new_place) - 1, new_week)
    edges = np.r_[np.flatnonzero(new_place), len(rows)]
    return [rows[edges[at] : edges[at + 1]] for at in np.flatnonzero(weeks >= FEWEST_WEEKS)]


def _slots(here: DayHours, elsewhere: Floats, least_surprise: float) -> tuple[Slot, ...]:
    slots = []
    for _ in range(_MOST_SLOTS):
        slot = len(here.day) >= FEWEST_WEEKS and best_slot(here, elsewhere, least_surprise)
        if not slot:
            break
        inside = slot.holds(here)
        if _is_kept_up(slot, np.unique(here.day[inside])):
            slots.append(slot)
        here = here[~inside]
    return tuple(slots)


def _is_kept_up(slot: Slot, days: Indices) -> bool:
    """Whether, in some 20 weeks, waiting an hour in the slot had a fair chance of a meeting."""
    weeks = days // 7
    if _in_season(np.unique(weeks)).max() < FEWEST_WEEKS:
        return False
    turns = min(SEASON_WEEKS, int(np.ptp(weeks)) + 1) * len(slot.weekdays)
    hours = slot.window[1] - slot.window[0] if slot.hours else _WHOLE_DAY_WAIT
    return bool(_in_season(weeks).max() >= _FAIR_CHANCE * turns * hours)


def _in_season(weeks: Indices) -> Indices:
    """For each of the sorted weeks, how many lie in the season that ends with it."""
    return np.arange(1, len(weeks) + 1) - np.searchsorted(weeks, weeks - SEASON_WEEKS, "right")


def _routine(
    visits: Visits, rows: Indices, inside: Mask, slots: tuple[Slot, ...], week: Indices, end: float
) -> Routine:
    weeks, first = np.unique(week[inside], return_index=True)
    times = visits.times[rows[inside][first]]
    counts = _in_season(weeks)
    pause = max(_PAUSE_WEEKS, _MISSED_TURNS * float(np.median(np.diff(weeks))))
    current = bool(end - times[-1] <= pause * WEEK and counts[-1] >= _FEWEST_LATELY)
    last = len(weeks) - 1 - (0 if current else int(counts[::-1].argmax()))
    out_of = min(SEASON_WEEKS, int(weeks[last] - weeks[0]) + 1)
    until = float(times[last])
    return Routine(
        visits, rows[inside], rows[~inside], slots, int(counts[last]), out_of, until, current
    )
