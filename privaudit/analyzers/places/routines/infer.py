"""An account's weekly habits. Pure, and quick enough to call in a loop."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from privaudit.analyzers.common.footprints import Source, last_time
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.common.localtime import WEEK
from privaudit.analyzers.places.infer import guess_places
from privaudit.analyzers.places.routines.slots import FEWEST_WEEKS, TESTS, Clock, Slot, best_slot
from privaudit.analyzers.places.routines.visits import Visits, visits_of
from privaudit.model.account import Account, derived_from
from privaudit.model.levels import Confidence

SEASON_WEEKS = 20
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

    @property
    def point(self) -> Floats | None:
        """None for a place known only by name."""
        prints, rows = self.visits.prints, np.r_[self.rows, self.others]
        points = prints.points[rows[rows < len(prints)]]
        return np.median(points, axis=0) if len(points) else None

    @property
    def name(self) -> str:
        places = (getattr(record, "place", None) for record in self.records())
        names = Counter(place.name for place in places if place and place.name)
        return names.most_common(1)[0][0] if names else ""


@derived_from("posts", "photos", "tracks", "profile")
def routines(account: Account) -> tuple[Routine, ...]:
    """Current ones first, then the most regular. Home and work are left out."""
    visits = visits_of(account)
    if len(visits.times) < FEWEST_WEEKS:
        return ()
    reported = np.zeros(len(visits.times), bool)
    for guess in guess_places(account):
        # A weak guess at work may well be a weekly class.
        if guess.confidence in (Confidence.MEDIUM, Confidence.HIGH):
            there = np.isin(visits.prints.first_source, guess.visits.first_source)
            reported |= np.isin(visits.place, visits.place[np.flatnonzero(there)])
    return routines_in(visits, ~reported, last_time(account))


def routines_in(visits: Visits, wanted: Mask, end: float) -> tuple[Routine, ...]:
    """The routines among the `wanted` moments, as they stand at the time `end`."""
    clock = Clock.of(visits.local, visits.has_hour)
    arrives = visits.arrivals()
    # The last season is tested on its own too, or years of other visits would drown a new habit.
    periods = [arrives & (visits.times > end - SEASON_WEEKS * WEEK), arrives]
    grids = [clock[period].grid() for period in periods]
    places = _rows_by_place(visits, wanted, clock.day // 7)
    least = float(np.log(TESTS * len(periods) * max(len(places), 1) / _FALSE_ALARMS))
    found = []
    for rows in places:
        for period, grid in zip(periods, grids, strict=True):
            here = clock[rows[period[rows]]]
            if slots := _slots(here, grid - here.grid(), least):
                inside = np.any([slot.holds(clock[rows]) for slot in slots], axis=0)
                found.append(_routine(visits, rows, inside, slots, clock.day[rows] // 7, end))
                break
    return tuple(sorted(found, key=lambda routine: (not routine.current, -routine.weeks)))


def _rows_by_place(visits: Visits, wanted: Mask, week: Indices) -> list[Indices]:
    """For the places that were visited in enough weeks."""
    rows = np.flatnonzero(wanted)
    rows = rows[np.lexsort((visits.times[rows], visits.place[rows]))]
    new_place = np.diff(visits.place[rows], prepend=-1) != 0
    new_week = new_place | (np.diff(week[rows], prepend=0) != 0)
    weeks = np.bincount(np.cumsum(new_place) - 1, new_week)
    edges = np.r_[np.flatnonzero(new_place), len(rows)]
    return [rows[edges[at] : edges[at + 1]] for at in np.flatnonzero(weeks >= FEWEST_WEEKS)]


def _slots(here: Clock, elsewhere: Floats, least_surprise: float) -> tuple[Slot, ...]:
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
    """In some season, a wait of one hour in the slot would have had a fair chance."""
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
