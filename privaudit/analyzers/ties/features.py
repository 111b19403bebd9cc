"""Describes two people's meetings to the model, from their two traces alone."""

import numpy as np

from privaudit.analyzers.common.geometry import Floats, Indices, metres
from privaudit.analyzers.common.localtime import DAY, HOUR, WEEK
from privaudit.analyzers.ties.meetings import MEETING_SECONDS, NEARBY_M, Meetings
from privaudit.analyzers.ties.traces import Trace

ONLY_IN_PASSING = "only_in_passing"
_SAME_PIN_M = 25
_ELSEWHERE_M = 250
_PROMPT_SECONDS = 120
_GAPS = {"minute": 60, "minutes": 300, "quarter": 1200}


def describe(me: Trace, other: Trace, meetings: Meetings) -> dict[str, float]:
    """The model's features by name, for two people who met at least once."""
    mine, theirs = meetings.mine, meetings.theirs
    apart = metres(me.prints.points[mine], other.prints.points[theirs])
    # Two pins some doors apart are two venues, but a phone's fix wanders that far.
    same = (apart <= _SAME_PIN_M) | ~(me.prints.is_venue[mine] & other.prints.is_venue[theirs])
    weight = np.where(same, 1.0, 0.3)
    slack = np.maximum(me.prints.slack[mine], other.prints.slack[theirs])
    gap = np.maximum(meetings.nearest.seconds[mine], slack)
    amounts = (
        _how_often(me, meetings, weight)
        | _how_close(gap, slack, weight)
        | _how_crowded(me, other, meetings, weight, gap)
        | _how_personal(me, other, meetings, weight)
        | _how_unusual(me, other, meetings)
        | _common_ground(me, other)
    )
    logs = np.log(np.array([*amounts.values()]) + 0.05)
    return {
        **dict(zip(amounts, logs.tolist(), strict=True)),
        ONLY_IN_PASSING: float(meetings.only_in_passing),
    }


def _distinct(values: Indices | Floats) -> int:
    return len(set(values.tolist()))


def _how_often(me: Trace, meetings: Meetings, weight: Floats) -> dict[str, float]:
    rows = meetings.mine
    times, points = me.prints.times[rows], me.prints.points[rows]
    gaps = np.diff(times, prepend=-np.inf)
    moved_on = (gaps[1:] < 12 * HOUR) & (metres(points[1:], points[:-1]) > _ELSEWHERE_M)
    hour, weekday = me.context["hour"][rows], me.context["weekday"][rows]
    return {
        "meetings": weight.sum(),
        "days": _distinct(me.day[rows]),
        "weeks": _distinct(times // WEEK),
        "places": _distinct(me.place[rows]),
        "spread_out": weight @ (1 - np.exp(-gaps / (2 * DAY))),
        "span_days": 1 + (times[-1] - times[0]) / DAY,
        "moved_on_together": moved_on.sum(),
        "evenings": weight[(hour >= 18) | (hour < 4)].sum(),
        "weekends": weight[weekday >= 5].sum(),
    }


def _how_close(gap: Floats, slack: Floats, weight: Floats) -> dict[str, float]:
    within = {f"within_{name}": float(weight @ np.exp(-gap / size)) for name, size in _GAPS.items()}
    return within | {
        "closest_minutes": 0.25 + gap.min() / 60,
        "rough_times": float(slack.min() > _GAPS["minutes"]),
    }


def _how_crowded(
    me: Trace, other: Trace, meetings: Meetings, weight: Floats, gap: Floats
) -> dict[str, float]:
    """Strangers keep meeting at a festival, so a meeting on a busy day or week counts for less."""
    features, quiet = {}, {}
    for span, mine in me.places_visited.items():
        places = np.array([mine[meetings.mine], other.places_visited[span][meetings.theirs]])
        features[f"fewer_places_that_{span}"] = np.exp(np.log(places.min(axis=0)).mean())
        features[f"more_places_that_{span}"] = np.exp(np.log(places.max(axis=0)).mean())
        quiet[span] = weight / np.sqrt(places.prod(axis=0))
    around = {
        name: np.array([mine[meetings.mine], other.surroundings[name][meetings.theirs]])
        for name, mine in me.surroundings.items()
    }
    features |= {name: np.exp(np.log(both.max(axis=0)).mean()) for name, both in around.items()}
    sparse = 1 / np.sqrt(around["places_on_the_block"].prod(axis=0))
    times, prompt = me.prints.times[meetings.mine], 1 / (1 + gap / _PROMPT_SECONDS)
    in_a_row = np.minimum((weight * prompt)[1:], (weight * prompt)[:-1])
    return features | {
        "quiet_day_meetings": quiet["day"].sum(),
        "quiet_week_meetings": quiet["week"].sum(),
        "quiet_day_prompt": quiet["day"] @ prompt,
        "quiet_week_prompt": quiet["week"] @ prompt,
        "quiet_best": (quiet["day"] * prompt).max(),
        "quiet_and_sparse": (quiet["day"] * sparse) @ prompt,
        "weeks_with_quiet_days": _sum_of_best(quiet["day"], times // WEEK),
        "quiet_weeks": _sum_of_best(quiet["week"], times // WEEK),
        "prompt_in_a_row": in_a_row[np.diff(times) < 12 * HOUR].sum(),
    }


def _sum_of_best(values: Floats, runs: Floats) -> float:
    """Adds up the largest value of each run of equal `runs`."""
    starts = np.flatnonzero(np.diff(runs, prepend=runs[0] - 1))
    return float(np.maximum.reduceat(values, starts).sum())


def _how_personal(me: Trace, other: Trace, meetings: Meetings, weight: Floats) -> dict[str, float]:
    sides = ((me, meetings.mine), (other, meetings.theirs))
    days = np.array([trace.days_there[rows] for trace, rows in sides])
    share = np.array([trace.context["share_of_days"][rows] for trace, rows in sides])
    out = np.array([metres(trace.prints.points[rows], trace.centre) for trace, rows in sides])
    stay = np.array([trace.context["stay"][rows] for trace, rows in sides])
    together = np.bincount(me.place[meetings.mine])[me.place[meetings.mine]]
    return {
        "rare_places": weight @ (days.prod(axis=0) ** -0.5),
        "unusual_places": weight @ -np.log(share).sum(axis=0),
        "most_unusual": -np.log(share.prod(axis=0).min()),
        "only_together": (together / days.min(axis=0)).mean(),
        "always_together": (together / days.max(axis=0)).mean(),
        "visitor_days": days.min(axis=0).max(),
        "regular_days": days.max(),
        "nearer_km": out.min(axis=0).mean() / 1000,
        "farther_km": out.max(axis=0).mean() / 1000,
        "stayed_hours": stay.min(axis=0).max() / HOUR,
    }


def _how_unusual(me: Trace, other: Trace, meetings: Meetings) -> dict[str, float]:
    nearest, met = meetings.nearest, len(meetings.mine)
    fewer, more = sorted(len(trace.prints) for trace in (me, other))
    shorter, longer = sorted(len(trace.active_days) for trace in (me, other))
    both_active = len(np.intersect1d(me.active_days, other.active_days, assume_unique=True))
    at_once = np.isfinite(nearest.metres)
    week, times = me.prints.times // WEEK, (me.prints.times, other.prints.times)
    overlap = min(each[-1] for each in times) - max(each[0] for each in times)
    missed = np.isfinite(nearest.seconds) & (nearest.seconds >= MEETING_SECONDS)
    return {
        "fewer_moments": fewer,
        "more_moments": more,
        "fewer_days": shorter,
        "more_days": longer,
        "percent_of_fewer": 100 * met / fewer,
        "percent_of_more": 100 * met / more,
        "both_active": both_active,
        "met_when_active": _distinct(me.day[meetings.mine]) / max(both_active, 1),
        "active_alike": both_active / np.sqrt(shorter * longer),
        "seen_apart": (at_once & (nearest.metres > NEARBY_M)).sum(),
        "seen_nearby": _distinct(me.day[nearest.metres <= NEARBY_M]),
        "met_when_seen": nearest.met.sum() / at_once.sum(),
        "weeks_nearby": _distinct(week[nearest.metres <= NEARBY_M]),
        "weeks_at_one_place": _distinct(week[np.isfinite(nearest.seconds)]),
        "overlap_days": max(overlap, 0) / DAY,
        "just_missed": _distinct(me.place_day[missed]),
    }


def _common_ground(me: Trace, other: Trace) -> dict[str, float]:
    features = {
        "centres_km": float(metres(me.centre, other.centre)) / 1000,
        "alike_hours": float(me.hours @ other.hours),
    }
    for name, (cells, weights) in me.cells.items():
        other_cells, other_weights = other.cells[name]
        _, mine, theirs = np.intersect1d(cells, other_cells, True, return_indices=True)
        features[f"shared_{name}"] = len(mine)
        features[f"alike_{name}"] = float(weights[mine] @ other_weights[theirs])
        features[f"overlap_{name}"] = len(mine) / min(len(cells), len(other_cells))
        favour = np.array(
            [weights[mine] / weights.max(), other_weights[theirs] / other_weights.max()]
        )
        features[f"both_favour_{name}"] = favour.min(axis=0).max(initial=0)
        features[f"one_favours_{name}"] = favour.max(axis=0).max(initial=0)
    return features
