"""Precise positions late at night that are too few to call a home."""

import numpy as np

from privaudit.analyzers.common.footprints import PLACE_RADIUS_M, footprints, last_time
from privaudit.analyzers.common.gazetteer import whereabouts
from privaudit.analyzers.common.geometry import cluster, distinct_counts, revealed
from privaudit.analyzers.common.localtime import DAY, HOUR
from privaudit.analyzers.common.sources import removal_advice, sources_in_words
from privaudit.analyzers.places.findings import map_of
from privaudit.analyzers.places.ranking import FEWEST_DAYS, Guess, Role
from privaudit.analyzers.places.rules import NIGHT
from privaudit.model.account import Account
from privaudit.model.findings import Finding
from privaudit.model.levels import Confidence, Severity
from privaudit.model.wording import counted, month_and_year

_NIGHT_STARTS = 22 * HOUR
_NIGHT_LASTS = 8 * HOUR
_FEW_PLACES = 5  # among more than this, a spot must recur to mean anything
_RECENT = 30 * DAY


def night_finding(account: Account, reported: list[Guess]) -> Finding | None:
    """One finding for them all, so that a traveller's report is not flooded."""
    prints = footprints(account)
    late = ((prints.local - _NIGHT_STARTS) % DAY < _NIGHT_LASTS) & prints.has_hour
    late &= ~(prints.is_venue | prints.is_history)
    for guess in reported:
        if guess.role is Role.WORK and guess.confidence is Confidence.LOW:
            continue  # it may well be a home
        late &= ~(
            guess.covers(prints.points) | np.isin(prints.first_source, guess.visits.first_source)
        )
    prints = prints[late]
    if not len(prints):
        return None
    place = cluster(prints.points, PLACE_RADIUS_M)
    night = ((prints.local - _NIGHT_STARTS) // DAY).astype(np.intp)
    nights, weekdays = (
        distinct_counts(place, night)[place],
        distinct_counts(place, night % 7)[place],
    )
    homes = [guess.visits.times[-1] for guess in reported if guess.role is Role.HOME]
    # A spot used since the last sign of home may be the next home.
    since_home = prints.times > max(homes, default=-np.inf)
    last_record = last_time(account)
    staying = since_home & (nights >= FEWEST_DAYS) & (prints.times >= last_record - _RECENT)
    staying &= weekdays > 1  # not a weekly night out
    spots_since = len(np.unique(place[since_home]))
    telling = since_home & (spots_since <= _FEW_PLACES * nights**2)
    staying &= telling
    order = np.lexsort((prints.times, nights, telling, staying))[::-1]
    top, places = order[0], int(place.max()) + 1
    records = prints.records()
    where = f"{whereabouts(prints.points[top])} ({month_and_year(prints.times[top])})"
    spots = "a spot" if places == 1 else f"{counted(places, 'spot')}, one of them"
    summary = (
        f"Your exact position late at night is in {sources_in_words(records)}: {spots} {where}."
    )
    if staying[top]:
        summary += f" You were there on {nights[top]} nights, so it may be where you are staying."
    return Finding(
        rule=NIGHT.id,
        severity=Severity.HIGH
        if staying[top]
        else Severity.MEDIUM
        if telling[top]
        else Severity.LOW,
        confidence=Confidence.MEDIUM if nights[top] >= FEWEST_DAYS else Confidence.LOW,
        accounts=(account.id,),
        summary=summary,
        advice=(
            removal_advice(account, records),
            "Those made where you, or someone close to you, sleeps matter most.",
        ),
        evidence=prints[order].evidence(account.id),
        measures={"posts": len(records), "places": places, "nights": int(nights[top])},
        revealed=revealed(prints.points[top]),
        charts=map_of(prints.points[top]),
    )
