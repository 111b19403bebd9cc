"""`link.timing`: two accounts that post at the same moments."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.rules import TIMING
from privaudit.analyzers.link.services import service_of_app
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.analyzers.link.timing.coincidence import (
    SIGNIFICANT,
    Coincidence,
    compare_accounts,
    timeline_of,
)
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.charts import Bar, Bars
from privaudit.model.findings import Evidence
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import Post
from privaudit.model.wording import counted, listed, month_and_year

_LONGEST_SHARP_WINDOW = 1_800
# Two people who follow the same live events give a loose match at any p-value. About this share
# of unrelated people in one city do.
_LOOSE_P = 0.002
_POWER = 0.1
_NEVER_TOGETHER = 0.8
_TIE_BREAK = 0.002


def _log_ratio(p_value: float) -> float:
    """Most people's accounts do not post together, so no match says little.

    The rest get p-values from Beta(`_POWER`, 1). That term is not scaled down to their share,
    since unrelated pairs reach a small p-value five to ten times less often than it says.
    """
    return math.log(_NEVER_TOGETHER + _POWER * p_value ** (_POWER - 1))


_RATES = tuple(10 ** (-step / 20) for step in range(81))
_UNRELATED = Calibration(tuple(_log_ratio(rate) for rate in _RATES), _RATES)


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    result = compare_accounts(first, second)
    if result is None:
        return NothingToCompare("too few posts with exact times from the same period")
    pairs = [(first.posts[one], second.posts[other]) for one, other in result.matches.tolist()]
    together = result.is_sharp and result.window <= _LONGEST_SHARP_WINDOW
    p_value = result.p_value if together else max(result.p_value, _LOOSE_P)
    # Many pairs have a p-value of 1. This orders them, and never raises the ratio.
    log_ratio = _log_ratio(p_value) - _TIE_BREAK * (1 - math.tanh(result.statistic / 10))
    window = _duration(result.window)
    by_chance = f"about {result.chance:,.0f}" if result.chance >= 1 else "less than one"
    meaning = "" if together else " Two people at the same events can look alike too."
    evidence = (
        Evidence.of(account.id, post)
        for pair in pairs
        for account, post in zip((first, second), pair, strict=True)
    )
    edges = [_duration(band.window) for band in result.bands]
    spans = [f"up to {edges[0]}", *(f"{near} to {far}" for near, far in pairwise(edges))]
    bars = (Bar(s, b.posts, round(b.chance, 1)) for s, b in zip(spans, result.bands, strict=True))
    return Match(
        log_ratio=log_ratio,
        # The p-value overstates how often strangers match, which would water down other signals.
        unrelated=_UNRELATED if log_ratio > 0 else None,
        summary=f"{first.label} and {second.label} posted within {window} of each other "
        f"{counted(len(pairs), 'time')}, where chance would give {by_chance}.{meaning}",
        advice=tuple(_advice(pairs, result, together)) if pairs else (),
        evidence=tuple(dict.fromkeys(evidence)),
        measures={
            "matches": len(pairs),
            "matches_by_chance": round(result.chance, 2),
            "days": result.days,
            "window_s": result.window,
            "p_value": float(f"{result.p_value:.2g}"),
            "posts_compared": min(len(timeline_of(first)), len(timeline_of(second))),
        },
        charts=(Bars("Time to the nearest post on the other account", tuple(bars), "posts"),),
    )


def _advice(pairs: list[tuple[Post, Post]], result: Coincidence, together: bool) -> Iterator[str]:
    if 2 * result.chance < len(pairs):
        latest = month_and_year(max(post.time or 0 for post, _ in pairs))
        yield (
            f"Delete one post of each of the {len(pairs):,} pairs, or hide one account's posts. "
            f"The latest pair is from {latest}."
        )
    else:
        yield "Hide one account's old posts. Too many are close together to pick out a few."
    if together:
        # An app's name can be anything, even a handle, so only known services are named.
        apps = Counter(service_of_app(post.app) for pair in pairs for post in pair)
        names = [app.name for app, count in apps.most_common() if app and 4 * count >= len(pairs)]
        yield (
            f"Turn off automatic sharing in {listed(names) or 'both accounts'}, and remove any "
            "connected app that posts for you."
        )
    yield (
        "Use the two accounts at unrelated times, on different days if you can. A delay of "
        "minutes or hours still shows."
    )


def _duration(seconds: float) -> str:
    # A window is a round number plus the slack, so its last second is not worth a whole unit.
    for size, unit in ((3_600, "hour"), (60, "minute")):
        if seconds >= size:
            return counted(math.ceil(seconds / size - 0.05), unit)
    return counted(math.ceil(seconds), "second")


def _fixes(match: Match, scene: Scene) -> Iterator[Fix]:
    """Busy accounts have many posts close together, which a faint match does not justify losing."""
    matches, by_chance = (float(match.measures[n] or 0) for n in ("matches", "matches_by_chance"))
    if 2 * by_chance <= matches or _UNRELATED.rate(match.log_ratio) <= SIGNIFICANT:
        yield from fixes_for(Action.DELETE, match.evidence)


SIGNAL = Signal(
    rule=TIMING, name="posting times", needs=("placeless_posts",), compare=compare, fixes=_fixes
)
