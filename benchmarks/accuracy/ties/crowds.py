"""The check-in sets as traces, with what only an attacker who holds the population knows."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from statistics import mode

import numpy as np

from benchmarks.accuracy.checkins import Row, rows_by_user
from benchmarks.accuracy.ties.folds import random_groups
from benchmarks.data import rows
from privaudit.analyzers.common.geometry import Floats, Indices, Mask, spans
from privaudit.analyzers.common.localtime import DAY, HOUR, WEEK
from privaudit.analyzers.ties.traces import Trace, trace_of
from privaudit.model.account import Account
from privaudit.model.records import PUBLIC, Place, PlaceKind, Post

SETS = ("gowalla-heavy", "gowalla-nyc", "foursquare-friends-nyc", "foursquare-friends-jakarta")
_FIRST_MONDAY = 1_333_324_800


@dataclass(frozen=True, eq=False)
class Crowd:
    """The columns hold every check-in, by user and time."""

    name: str
    users: list[str]
    traces: list[Trace]
    user: Indices
    times: Floats
    venue: Indices
    category: Indices
    moment: Indices
    """The check-in's row among the moments of all traces."""

    @cached_property
    def context(self) -> dict[str, Floats]:
        """`Trace.context` for each check-in."""
        return {
            name: np.concatenate([trace.context[name] for trace in self.traces])[self.moment]
            for name in self.traces[0].context
        }

    @cached_property
    def share(self) -> Floats:
        """The part of its user's check-ins that each check-in's venue has."""
        return self._own_visits / np.bincount(self.user)[self.user]

    @cached_property
    def entropy(self) -> Floats:
        """Of each check-in's venue, over its visitors."""
        visits = np.bincount(self.venue)[self.venue]
        return np.bincount(self.venue, -np.log(self._own_visits / visits) / visits)[self.venue]

    @cached_property
    def _own_visits(self) -> Indices:
        both = np.unique(self.user * len(self.venue) + self.venue, return_inverse=True)[1]
        return np.bincount(both)[both]


@dataclass(frozen=True, eq=False)
class Pairs:
    """The users who were at one venue within an hour, and their meetings: one a venue and day."""

    people: Indices
    groups: Indices
    """The group of each of the two, for `out_of_fold`."""
    friends: Mask
    pair: Indices
    """Of each meeting. Meetings are in order of pair and time."""
    first: Indices
    """The check-in of each meeting's first person."""
    second: Indices

    def sum(self, values: Floats) -> Floats:
        return np.bincount(self.pair, values).astype(np.float64)


def load_crowd(name: str) -> Crowd:
    by_user = rows_by_user(f"{name}/checkins")
    traces, tables, moments = [], [], 0
    categories: dict[str, int] = {}
    for user, checkins in enumerate(by_user.values()):
        account = Account.of("a1", "checkins", map(_post, range(len(checkins)), checkins))
        traces.append(trace := trace_of(account))
        moment = moments + np.repeat(np.arange(len(trace.prints)), trace.prints.source_count)
        moments += len(trace.prints)
        for post, row in zip(account.posts, moment.tolist(), strict=True):
            checkin = checkins[int(post.id)]
            category = categories.setdefault(checkin.get("category", ""), len(categories))
            tables.append((user, post.time, int(checkin["venue"]), category, row))
    table = np.array(tables, np.intp).T
    return Crowd(name, list(by_user), traces, table[0], table[1].astype(float), *table[2:])


def _post(number: int, row: Row) -> Post:
    if row.get("lat"):
        lat, lon = float(row["lat"]), float(row["lon"])
    else:
        # Venues without coordinates stand on a grid, too far apart to be taken for each other.
        north, east = divmod(int(row["venue"]), 100)
        lat, lon = 40.3 + north * 0.012, -74.6 + east * 0.016
    place = Place(PUBLIC, PlaceKind.VENUE, lat, lon, category=row.get("category", ""))
    if "time_utc" in row:
        time = datetime.fromisoformat(row["time_utc"]).timestamp()
        return Post(str(number), PUBLIC, time, place=place)
    time = _FIRST_MONDAY + int(row["week"]) * WEEK + (int(row["hour_of_week"]) + 0.5) * HOUR
    return Post(str(number), PUBLIC, time, place=place, time_slack=HOUR / 2, utc_offset=0)


def load_sets() -> list[tuple[Crowd, Pairs]]:
    """`SETS` in order. A heavy user who is also in the New York set has one group in both."""
    heavy, nyc, *_ = crowds = [*map(load_crowd, SETS)]
    groups = [random_groups(len(crowd.users)) for crowd in crowds]
    heavy_users = {key: user for user, trace in enumerate(heavy.traces) for key in _keys(trace)}
    for user, trace in enumerate(nyc.traces):
        if same := [heavy_users[key] for key in _keys(trace) if key in heavy_users]:
            groups[1][user] = groups[0][mode(same)]
    return [(crowd, pairs_in(crowd, each)) for crowd, each in zip(crowds, groups, strict=True)]


def _keys(trace: Trace) -> Iterator[tuple[float, float]]:
    return zip(trace.prints.times.tolist(), trace.prints.lats.round(3).tolist(), strict=True)


def pairs_in(crowd: Crowd, groups: Indices) -> Pairs:
    key = crowd.venue * 2.0**32 + crowd.times
    order = np.argsort(key, kind="stable")
    later = np.arange(len(key)) + 1
    # Times rounded to the hour meet only within that hour.
    window = HOUR if (crowd.times % (HOUR / 2)).any() else 0
    counts = np.searchsorted(key[order], key[order] + window, "right") - later
    early, late = np.repeat(order, counts), order[spans(later, counts)]
    apart = crowd.user[early] != crowd.user[late]
    early, late = early[apart], late[apart]
    first, second = np.minimum(early, late), np.maximum(early, late)
    both = np.column_stack([crowd.user[first], crowd.user[second]])
    people, pair = np.unique(both, axis=0, return_inverse=True)
    occasions = np.column_stack([pair, crowd.venue[early], crowd.times[early] // DAY])
    once = np.unique(occasions, axis=0, return_index=True)[1]
    once = once[np.lexsort((crowd.times[early[once]], pair[once]))]
    edges = {frozenset((row["a"], row["b"])) for row in rows(f"{crowd.name}/friends.csv.gz")}
    friends = [frozenset((crowd.users[a], crowd.users[b])) in edges for a, b in people.tolist()]
    return Pairs(people, groups[people], np.array(friends), pair[once], first[once], second[once])
