"""Describes an account's most visited places to the models."""

from dataclasses import dataclass

import numpy as np

from privaudit.analyzers.common.footprints import PLACE_RADIUS_M, days_of
from privaudit.analyzers.common.geometry import (
    Floats,
    Indices,
    Mask,
    centres,
    distinct_counts,
    extremes,
    metres,
)
from privaudit.analyzers.common.localtime import DAY, DAY_STARTS, HOUR, WEEK, hour_of_week
from privaudit.analyzers.places.moments import PlaceMoments
from privaudit.analyzers.places.venues import Use

_MOST_CANDIDATES = 40
_FRINGE_RATIO = 4
_NEARLY_ALL = 0.9
_PARTS_OF_DAY = {
    "small_hours": (0, 5),
    "dawn": (5, 8),
    "morning": (8, 11),
    "midday": (11, 14),
    "afternoon": (14, 17),
    "evening": (17, 21),
    "late": (21, 24),
}


@dataclass(frozen=True, eq=False)
class Candidates:
    """The places that were visited on most days, and on at least two."""

    place: Indices
    """The row of each moment's candidate, or one past the last."""
    days: Indices
    centres: Floats
    features: dict[str, Floats]


def candidates(moments: PlaceMoments) -> Candidates | None:
    """None if no place was visited on two days."""
    labels = moments.place
    day = np.unique(days_of(moments), return_inverse=True)[1]
    days = distinct_counts(labels, day)
    chosen = np.argsort(-days, kind="stable")[:_MOST_CANDIDATES]
    chosen = chosen[days[chosen] >= 2]
    if not len(chosen):
        return None
    chosen = chosen[~_is_fringe(moments, chosen)]
    number = np.full(len(days), len(chosen))
    number[chosen] = np.arange(len(chosen))
    tally = _Tally(number[labels], day, len(chosen))
    middles = centres(moments.points, tally.place)[: tally.size]
    features = {
        **_how_often(moments, tally),
        **_what_hours(moments, tally),
        **_order_in_day(moments, tally),
        **_what_venues(moments, tally),
    }
    return Candidates(tally.place, days[chosen], middles, features)


def _is_fringe(moments: PlaceMoments, chosen: Indices) -> Mask:
    """Stray GPS fixes form small clusters around a busy place. They must not stand in for it."""
    present, compact = np.unique(moments.place, return_inverse=True)
    rows = np.searchsorted(present, chosen)
    middles = centres(moments.points, compact)[rows]
    visits = np.bincount(compact)[rows]
    fixes = np.bincount(compact, ~moments.is_venue)[rows]
    beside = metres(middles[:, None], middles) <= 2 * PLACE_RADIUS_M
    fringe: Mask = np.max(beside * fixes, axis=1) >= _FRINGE_RATIO * visits
    return fringe


class _Tally:
    """Sums by candidate. Moments anywhere else have the place `size`."""

    def __init__(self, place: Indices, day: Indices, size: int) -> None:
        self.place, self.day, self.size = place, day, size
        self.visits = self.sum(np.ones(len(place)))

    def sum(self, values: Floats | Mask) -> Floats:
        return np.bincount(self.place, values, self.size)[: self.size].astype(np.float64)

    def mean(self, values: Floats | Mask) -> Floats:
        """Drawn towards the account's own mean, so that three moments prove little."""
        return (self.sum(values) + 3 * float(values.mean())) / (self.visits + 3)

    def share(self, values: Mask, among: Mask) -> Floats:
        return (self.sum(values & among) + 1) / (self.sum(among) + 2)

    def variety(self, kinds: Indices) -> Floats:
        """The entropy of `kinds` at each candidate."""
        width = kinds.max() + 1
        counts = np.bincount(self.place * width + kinds, minlength=(self.size + 1) * width)
        shares = counts.reshape(-1, width)[:-1] / self.visits[:, None]
        entropy: Floats = -(shares * np.log(np.maximum(shares, 1e-9))).sum(axis=1)
        return entropy

    def days(self, when: Mask) -> tuple[Floats, int]:
        """Distinct days at each candidate, and anywhere."""
        seen = np.zeros((self.size + 1, self.day.max() + 1), bool)
        seen[self.place[when], self.day[when]] = True
        return seen[:-1].sum(axis=1, dtype=np.float64), int(seen.any(axis=0).sum())


def _how_often(moments: PlaceMoments, tally: _Tally) -> dict[str, Floats]:
    weekend = hour_of_week(moments.local - DAY_STARTS) >= 5 * 24
    always = np.ones(len(moments), bool)
    features = {}
    for name, when in {
        "all": always,
        "night": moments.at_night,
        "office": moments.in_office_hours,
        "weekend": weekend,
        "habitable": ~moments.nobody_lives,
    }.items():
        days, anywhere = tally.days(when)
        # Capped, so that years of history look like the busiest accounts the models have seen.
        features[f"{name}_days"] = np.log1p(np.minimum(days, 60))
        features[f"{name}_share"] = np.sqrt(days / (anywhere + 2))
        features[f"{name}_lead"] = days / (days.max() + 1)
    features["returns_in_day"] = np.log(np.minimum(tally.visits / tally.days(always)[0], 2))
    first, last = extremes(tally.place, moments.times)
    features["lasting"] = (last - first)[: tally.size] / (np.ptp(moments.times) + WEEK)
    features["rivals"] = np.full(tally.size, np.log(tally.size))
    return features


def _what_hours(moments: PlaceMoments, tally: _Tally) -> dict[str, Floats]:
    weekday, hour = np.divmod(hour_of_week(moments.local), 24)
    features = {
        name: np.sqrt(tally.mean((hour >= start) & (hour < end)))
        for name, (start, end) in _PARTS_OF_DAY.items()
    }
    features["weekend"] = np.sqrt(tally.mean(weekday >= 5))
    features["sunday"] = np.sqrt(tally.mean(weekday == 6))
    features["office_hours"] = tally.mean(moments.in_office_hours)
    features["weeknight"] = np.sqrt(tally.mean(moments.at_night & (weekday < 4)))
    features["varied_hours"] = tally.variety(hour // 4 + 6 * (weekday >= 5))
    features["varied_days"] = tally.variety(weekday)
    early, late = (hour >= 5) & (hour < 11), (hour >= 20) | (hour < 4)
    features["early_and_late"] = np.sqrt(np.minimum(tally.mean(early), tally.mean(late)))
    features["late_before_work"] = np.sqrt(tally.mean((hour >= 22) & ~np.isin(weekday, (4, 5))))
    angle = moments.local % DAY * (2 * np.pi / DAY)
    features["same_hour"] = np.hypot(tally.mean(np.cos(angle)), tally.mean(np.sin(angle)))
    return features


def _order_in_day(moments: PlaceMoments, tally: _Tally) -> dict[str, Floats]:
    gaps = np.diff(moments.times, prepend=-np.inf, append=np.inf)
    before, after = gaps[:-1], gaps[1:]
    new_day = np.r_[True, np.diff(tally.day) != 0, True]
    opens, closes = new_day[:-1], new_day[1:]
    stayed = np.r_[np.diff(tally.place) == 0, False]
    features = {
        "opens_day": tally.mean(opens & ~closes),
        "closes_day": tally.mean(closes & ~opens),
        "closes_busy_day": tally.share(closes, among=~(opens & closes)),
        "closes_evening": tally.share(closes, among=(moments.local - 17 * HOUR) % DAY < 11 * HOUR),
        "quiet_after": tally.mean(np.log(np.clip(after, 300, 12 * HOUR))),
        "alone_in_day": tally.mean(opens & closes),
        "slept": np.sqrt(tally.mean(closes & stayed & (after < 18 * HOUR))),
        "soon_left": tally.mean(~stayed & (after < HOUR)),
        "just_came": tally.mean(~np.roll(stayed, 1) & (before < HOUR)),
        "left_in_hours": tally.mean(~stayed & (after >= HOUR) & (after < 4 * HOUR)),
        "left_after_shift": tally.mean(~closes & (after >= 4 * HOUR)),
        "left_at_night": tally.share(~stayed & (after < 3 * HOUR), among=moments.at_night),
        "next_seen_there": tally.share(stayed, among=closes),
    }
    for name, when in (("opening", opens & ~closes), ("closing", closes & ~opens)):
        features[f"{name}_share"] = np.sqrt(tally.sum(when) / (when.sum() + 2))
    return features


def _what_venues(moments: PlaceMoments, tally: _Tally) -> dict[str, Floats]:
    no_home = tally.sum(moments.nobody_lives) / tally.visits
    others = (no_home.sum() - no_home) / (tally.size + 1)
    return {
        "public": tally.sum(moments.use == Use.PUBLIC) / tally.visits,
        "no_home": no_home,
        "never_home": (no_home > _NEARLY_ALL).astype(np.float64),
        # A name that says nothing means more where the other places' names do say something.
        "odd_one_out": others * (1 - no_home),
    }
