"""A spot that keeps recurring since the last sign of home: a move, before it can be called one."""

import numpy as np

from privaudit.analyzers.common.footprints import PLACE_RADIUS_M, footprints, last_time
from privaudit.analyzers.common.gazetteer import whereabouts
from privaudit.analyzers.common.geometry import cluster, distinct_counts, metres, revealed
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.common.nearby import map_square
from privaudit.analyzers.common.sources import removal_advice, sources_in_words
from privaudit.analyzers.places.findings import map_of
from privaudit.analyzers.places.ranking import FEWEST_DAYS, SAME_PLACE_M, Guess, Role, is_at_lunch
from privaudit.analyzers.places.rules import LATELY
from privaudit.model.account import Account
from privaudit.model.findings import Finding
from privaudit.model.levels import Confidence, Severity
from privaudit.model.wording import month_and_year

_RECENT = 90 * DAY
_FEWEST_DAYS = 2
_LEAST_SHARE = 0.25  # of the recent positions: among a traveller's many spots, some recur by chance


def lately_finding(account: Account, reported: list[Guess]) -> Finding | None:
    """At any hour, since someone who has just moved may never post at night."""
    prints = footprints(account)
    if not len(prints):
        return None
    homes = [guess.visits.times[-1] for guess in reported if guess.role is Role.HOME]
    start = max([last_time(account) - _RECENT, *homes])
    recent = (prints.times > start) & ~(prints.is_venue | prints.is_history | is_at_lunch(prints))
    for guess in reported:
        recent &= ~guess.covers(prints.points)
    lately = prints[recent]
    if len(lately) < _FEWEST_DAYS:
        return None
    place = cluster(lately.points, PLACE_RADIUS_M)
    day = (lately.local // DAY).astype(np.intp)
    days, weekdays = distinct_counts(place, day)[place], distinct_counts(place, day % 7)[place]
    top = int(np.argmax(days))
    # Two days mean something only against a home that has fallen silent.
    if (
        days[top] < (_FEWEST_DAYS if homes else FEWEST_DAYS)
        or np.mean(place == place[top]) < _LEAST_SHARE
    ):
        return None
    point = lately.points[top]
    there = prints[metres(prints.points, point) <= SAME_PLACE_M]
    records = there.records()
    is_settled = days[top] >= FEWEST_DAYS and weekdays[top] > 1
    return Finding(
        rule=LATELY.id,
        severity=Severity.HIGH if is_settled else Severity.MEDIUM,
        confidence=Confidence.MEDIUM if is_settled else Confidence.LOW,
        accounts=(account.id,),
        summary=f"One exact spot {whereabouts(point)} is in {sources_in_words(records)}, on "
        f"{days[top]} recent days up to {month_and_year(there.times[-1])}. It is too little to "
        "call a home, but enough to go and look.",
        advice=(removal_advice(account, records),),
        evidence=there[::-1].evidence(account.id),
        identity=map_square(there.points),
        measures={"posts": len(records), "days": int(days[top])},
        revealed=revealed(point),
        charts=map_of(point),
    )
