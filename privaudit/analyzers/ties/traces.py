"""One person's timed positions, with the statistics that need no second person."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from privaudit.analyzers.common.footprints import PLACE_RADIUS_M, Footprints, days_of, footprints
from privaudit.analyzers.common.geometry import (
    Floats,
    Indices,
    cell_keys,
    cluster,
    distinct_counts,
    metres,
)
from privaudit.analyzers.common.localtime import DAY, HOUR, WEEK, hour_of_week
from privaudit.model.account import Account, derived_from

SCALES_M = {"spots": 50, "districts": 1000}


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    prints: Footprints

    @cached_property
    def place(self) -> Indices:
        return cluster(self.prints.points, PLACE_RADIUS_M)

    @cached_property
    def day(self) -> Indices:
        return days_of(self.prints)

    @cached_property
    def active_days(self) -> Indices:
        return np.unique(self.day)

    @cached_property
    def place_day(self) -> Indices:
        """The same number for the moments at one place on one day."""
        day: Indices = self.day - self.day.min()
        return self.place * (int(day.max()) + 1) + day

    @cached_property
    def days_there(self) -> Indices:
        """For each moment, on how many days its place was visited."""
        return distinct_counts(self.place, self.day)[self.place]

    @cached_property
    def places_visited(self) -> dict[str, Indices]:
        """For each moment, how many places were visited that day, and in the week around it."""
        visits = np.sort(self.day[np.unique(self.place_day, return_index=True)[1]])
        return {
            name: np.searchsorted(visits, self.day + days, "right")
            - np.searchsorted(visits, self.day - days)
            for name, days in (("day", 0), ("week", 3))
        }

    @cached_property
    def surroundings(self) -> dict[str, Floats]:
        """For each moment, the signs of a crowd: a busy hour, a dense district, a strange town."""
        times, points = self.prints.times, self.prints.points
        block, town = (
            np.unique(cell_keys(points, size), return_inverse=True)[1] for size in (500, 50_000)
        )
        week = (times // WEEK).astype(np.intp)
        that_hour = np.searchsorted(times, times + HOUR) - np.searchsorted(times, times - HOUR)
        return {
            "moments_that_hour": that_hour.astype(np.float64),
            "places_on_the_block": distinct_counts(block, self.place)[block].astype(np.float64),
            "weeks_in_town": distinct_counts(town, week)[town] / len(np.unique(week)),
            "busier_than_usual": self.places_visited["day"] * len(self.active_days) / len(times),
        }

    @cached_property
    def hours(self) -> Floats:
        """How the moments spread over the day, as a unit vector."""
        counts = np.bincount((self.context["hour"] // 3).astype(np.intp), minlength=8)
        unit: Floats = np.sqrt(counts / counts.sum())
        return unit

    @cached_property
    def centre(self) -> Floats:
        centre: Floats = np.median(self.prints.points, axis=0)
        return centre

    @cached_property
    def cells(self) -> dict[str, tuple[Indices, Floats]]:
        """At each scale, the cells visited and their weights, as a unit vector."""
        visited = {}
        for name, size in SCALES_M.items():
            keys = cell_keys(self.prints.points, size)
            cells, counts = np.unique(keys, return_counts=True)
            weights = 1 + np.log(counts)
            visited[name] = cells, weights / np.linalg.norm(weights)
        return visited

    @cached_property
    def context(self) -> dict[str, Floats]:
        """MIRI's features of each moment. The owner's own use of a place replaces its entropy."""
        times, points, local = self.prints.times, self.prints.points, self.prints.local
        weekday, hour = np.divmod(hour_of_week(local), 24)
        order = np.lexsort((times, self.place))
        since_last = np.full(len(times), 52.0 * WEEK)
        returns = np.diff(self.place[order]) == 0
        since_last[order[1:][returns]] = np.diff(times[order])[returns]
        return {
            "hour": hour.astype(np.float64),
            "weekday": weekday.astype(np.float64),
            "from_last_m": np.r_[0, metres(points[1:], points[:-1])],
            "stay": np.minimum(np.diff(times, append=np.inf), DAY),
            "since_last_visit": since_last,
            "share_of_days": self.days_there / len(self.active_days),
        }


@derived_from("posts", "photos", "tracks")
def trace_of(account: Account) -> Trace:
    """The account's positions that have a time of day."""
    prints = footprints(account)
    return Trace(prints[prints.has_hour])
