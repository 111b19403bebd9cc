"""Trips that were posted before the owner was back."""

from dataclasses import dataclass

import numpy as np

from privaudit.analyzers.common.geometry import Floats, Indices, centres, cluster, metres, to_points
from privaudit.analyzers.common.localtime import DAY, HOUR, WEEK
from privaudit.analyzers.common.sources import is_private
from privaudit.model.account import Account, derived_from
from privaudit.model.records import Photo, Place, Post, PostKind

AWAY_M = 100_000
_REGION_M = 50_000
_FEWEST_WEEKS = 4
_AROUND_WEEKS = 13
_LONGEST_SILENCE = 7 * DAY
_OVERNIGHT = 16 * HOUR
_LONGEST_TRIP = 45 * DAY
_FRESH_PHOTO = DAY


@dataclass(frozen=True, eq=False, repr=False)
class Trip:
    posts: tuple[Post, ...]
    start: float
    end: float

    @property
    def days(self) -> int:
        return round((self.end - self.start) / DAY) + 1


@derived_from("posts", "photos")
def trips(account: Account) -> tuple[Trip, ...]:
    """The trips in time order. Private positions are no part of one, but may show its end."""
    located = _posted_from(account)
    if len(located) <= _FEWEST_WEEKS:
        return ()
    times, lats, lons = np.array([(post.time, at.lat, at.lon) for post, at, _ in located]).T
    points = to_points(lats, lons)
    base = _base(times, points)
    away = np.flatnonzero(metres(points, base) >= AWAY_M)
    breaks = (np.diff(away) > 1) | (np.diff(times[away]) > _LONGEST_SILENCE)
    at_base = np.flatnonzero(metres(points, base) < AWAY_M)
    found = []
    for run in np.split(away, np.flatnonzero(breaks) + 1):
        shown = [row for row in run.tolist() if located[row][2]]
        if not shown or not _OVERNIGHT <= np.ptp(times[shown]) <= _LONGEST_TRIP:
            continue
        after = int(np.searchsorted(at_base, run[0]))
        sides = points[at_base[max(after - 1, 0) : after + 1]]
        # Settling somewhere else is a move.
        if after and metres(sides[0], sides[-1]) < AWAY_M:
            posts = tuple(located[row][0] for row in shown)
            found.append(Trip(posts, float(times[shown[0]]), float(times[shown[-1]])))
    return tuple(found)


def _posted_from(account: Account) -> list[tuple[Post, Place, bool]]:
    """Each post with where it seems to have been made, and whether anybody was shown that."""
    photos = {photo.id: photo for photo in account.photos if photo.time or photo.place}
    found = []
    for post in account.posts:
        if post.time is None or post.kind is PostKind.REPOST or not (post.place or post.photos):
            continue
        attached = [photos[id] for id in post.photos if id in photos]
        fresh = [p for p in attached if post.time - (p.time or post.time) <= _FRESH_PHOTO]
        if attached and not fresh:
            continue
        records: list[Post | Photo] = [post, *fresh]
        for record in records:
            if record.place and record.place.lat is not None:
                found.append((post, record.place, not is_private(post) and not is_private(record)))
                break
    return found


def _base(times: Floats, points: Floats) -> Floats:
    """For each moment, the area seen in most weeks around it, or NaN if none is usual."""
    region = cluster(points, _REGION_M)
    week: Indices = (times // WEEK - times.min() // WEEK).astype(np.intp)
    width = int(week.max()) + 1
    weeks = np.unique(week)
    seen = np.unique(region * width + week)
    best, most = np.full((width, 3), np.nan), np.full(width, _FEWEST_WEEKS - 1)
    middles = centres(points, region)
    for usual in np.flatnonzero(np.bincount(seen // width) >= _FEWEST_WEEKS).tolist():
        there = seen[seen // width == usual] % width
        first, last = np.searchsorted(there, [weeks - _AROUND_WEEKS, weeks + _AROUND_WEEKS + 1])
        wins = last - first > most[weeks]
        best[weeks[wins]], most[weeks[wins]] = middles[usual], (last - first)[wins]
    return best[week]
