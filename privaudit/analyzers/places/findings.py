"""Turns a guess or a saved label into a finding."""

import numpy as np

from privaudit.analyzers.common.footprints import Source
from privaudit.analyzers.common.gazetteer import km_from_town, town_map, whereabouts
from privaudit.analyzers.common.geometry import Floats, metres, revealed, to_points
from privaudit.analyzers.common.localtime import week_grid
from privaudit.analyzers.common.nearby import map_square
from privaudit.analyzers.common.sources import (
    KEEP_PRIVATE,
    is_private,
    removal_advice,
    sources_in_words,
)
from privaudit.analyzers.places.ranking import SAME_PLACE_M, Guess, Role
from privaudit.analyzers.places.rules import RULE_OF
from privaudit.analyzers.places.zones import ZONE_M, zone_would_fail
from privaudit.model.account import Account
from privaudit.model.charts import Bar, Bars, Chart
from privaudit.model.findings import Finding
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import Track
from privaudit.model.wording import month_and_year

_NOUN = {Role.HOME: "home", Role.WORK: "workplace"}
_RINGS_M = (25, 50, 100, SAME_PLACE_M)
_VENUE_M = 50  # a listed place's pin is seldom on its door


def guess_finding(account: Account, guess: Guess, confidence: Confidence) -> Finding:
    visits, records = guess.visits, guess.visits.records()
    apart = metres(to_points(visits.lats, visits.lons), guess.point)
    # Ends that were moved to the centre of a privacy zone keep their own lats and lons.
    on_rim = bool(np.median(apart - metres(visits.points, guess.point)) > ZONE_M / 2)
    radius = _radius(guess, on_rim)
    routes = [record for record in records if isinstance(record, Track) and record.is_activity]
    zone_fails = on_rim or zone_would_fail(routes, guess.point)
    summary = (
        f"A {_kind(guess, confidence)} {whereabouts(guess.point)}, to about {radius} m, "
        f"from {sources_in_words(records)}."
    )
    if on_rim:
        summary += " Your routes stop at the edge of a privacy zone, which gives away its centre."
    elif zone_fails:
        summary += f" A {ZONE_M} m privacy zone would not hide it: your routes would ring it."
    elif guess.former:
        summary += f" It last appears in {month_and_year(visits.times[-1])}."
    rings = tuple(Bar(f"within {ring} m", int((apart <= ring).sum())) for ring in _RINGS_M)
    return Finding(
        rule=RULE_OF[guess.role].id,
        severity=_severity(guess, confidence),
        confidence=confidence,
        accounts=(account.id,),
        summary=summary,
        advice=_advice(account, guess, records),
        evidence=visits[::-1].evidence(account.id),
        subject=_history_subject(records[0], visits.times[0]),
        identity=map_square(visits.points),
        threat=f"find your {_NOUN[guess.role]} to about {radius} m"
        if not guess.former
        else f"find your former {_NOUN[guess.role]}",
        measures={
            "radius_m": radius,
            "posts": len(records),
            "days": guess.days,
            "probability": None if guess.estimated else round(min(guess.probability, 0.99), 2),
            "current": not guess.former,
        }
        | ({"zone_would_fail": zone_fails} if routes else {}),
        revealed=_on_the_map(guess.point),
        charts=(
            *map_of(guess.point),
            *([] if on_rim else [Bars("How tightly the positions circle it", rings, "visits")]),
            week_grid("When you were there, in local time", visits.local[visits.has_hour]),
        ),
    )


def label_finding(account: Account, role: Role, point: Floats, subject: str) -> Finding:
    return Finding(
        rule=RULE_OF[role].id,
        severity=Severity.HIGH if role is Role.HOME else Severity.MEDIUM,
        confidence=Confidence.HIGH,
        accounts=(account.id,),
        summary=f"{account.label} has a place {whereabouts(point)} saved as your {_NOUN[role]}.",
        advice=(
            f"Remove the saved {_NOUN[role]} in {account.title} if you do not need it.",
            KEEP_PRIVATE,
        ),
        subject=subject,
        identity=map_square(point),
        measures={"radius_m": _VENUE_M, "posts": 0, "labelled": True, "current": True},
        revealed=_on_the_map(point),
        charts=map_of(point),
    )


def _on_the_map(point: Floats) -> dict[str, object]:
    return {**revealed(point), "km_east_and_north_of_town": km_from_town(point)}


def map_of(point: Floats) -> tuple[Chart, ...]:
    chart = town_map("Whereabouts", point)
    return (chart,) if chart else ()


def _kind(guess: Guess, confidence: Confidence) -> str:
    """Such as "likely new home"."""
    marks = {"former": guess.former, "new": guess.moved_in, "second": guess.second}
    mark = [word for word, applies in marks.items() if applies][:1]
    return " ".join(
        ["possible" if confidence is Confidence.LOW else "likely", *mark, _NOUN[guess.role]]
    )


def _history_subject(earliest: Source, time: float) -> str:
    """One history holds every home, so the first day there tells them apart."""
    is_history = isinstance(earliest, Track) and not earliest.is_activity
    return f"{earliest.id}@{month_and_year(time)}" if is_history else ""


def _radius(guess: Guess, on_rim: bool) -> int:
    """What holds two thirds of the visits, rounded up to 10 m."""
    spread = np.quantile(metres(guess.visits.points, guess.point), 2 / 3)
    least = _VENUE_M if on_rim or guess.visits.is_venue.mean() > 0.5 else 10
    return int(np.ceil(max(spread, least) / 10) * 10)


def _severity(guess: Guess, confidence: Confidence) -> Severity:
    if guess.role is Role.HOME:
        if guess.former:
            return Severity.LOW if confidence is Confidence.LOW else Severity.MEDIUM
        # After a move, even a weak pointer to the new home is what matters most.
        is_weak = confidence is Confidence.LOW and not guess.moved_in
        return Severity.MEDIUM if is_weak else Severity.HIGH
    if guess.former or confidence is Confidence.LOW:
        return Severity.LOW
    return Severity.HIGH if confidence is Confidence.HIGH else Severity.MEDIUM


def _advice(account: Account, guess: Guess, records: list[Source]) -> tuple[str, ...]:
    steps = [removal_advice(account, records)]
    if guess.visits.is_activity.any():
        steps.append(
            "Start and stop recording a few streets away, always at the same spot, "
            "or show your activities only to yourself."
        )
    if guess.visits.is_history.any():
        # While a history shows the place, changing a post or two would not hide it.
        steps.insert(0, f"Turn off location history in {account.label}, and delete what is stored.")
    if not all(isinstance(record, Track) for record in records):
        steps.append("In your phone's settings, turn off location for this app and the camera.")
    if guess.role is Role.HOME and not guess.former and not all(map(is_private, records)):
        steps.append("If someone may be looking for you, plan as if they have already seen this.")
    return tuple(steps)
