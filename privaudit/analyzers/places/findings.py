"""Turns guesses, spots and saved labels into findings."""

from collections.abc import Mapping

import numpy as np

from privaudit.analyzers.common.evidence import place_evidence
from privaudit.analyzers.common.footprints import PLACE_RADIUS_M, Source
from privaudit.analyzers.common.gazetteer import km_from_town, town_map, whereabouts
from privaudit.analyzers.common.geometry import Floats, metres, revealed, to_points
from privaudit.analyzers.common.localtime import week_grid
from privaudit.analyzers.common.nearby import map_square
from privaudit.analyzers.common.sources import (
    KEEP_PRIVATE,
    removal_advice,
    sources_in_words,
)
from privaudit.analyzers.places.ranking import AREA_M, FEWEST_DAYS, SAME_PLACE_M, Guess, Role
from privaudit.analyzers.places.rules import AREA, HOME, NIGHT, RECENT, RULE_OF
from privaudit.analyzers.places.spots import Spot
from privaudit.analyzers.places.zones import ZONE_M, zone_would_fail
from privaudit.model.account import Account
from privaudit.model.charts import Bar, Bars, Chart
from privaudit.model.findings import Finding, Measure, Rule
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import Track
from privaudit.model.wording import counted, month_and_year

_NOUN = {Role.HOME: "home", Role.WORK: "workplace"}
_RINGS_M = (25, 50, 100, SAME_PLACE_M)
_VENUE_M = 50  # a listed place's pin is seldom on its door
_LOCATION_OFF = "In your phone's settings, turn off location for this app and the camera."


def guess_finding(account: Account, guess: Guess) -> Finding:
    confidence = guess.confidence or Confidence.LOW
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
    if guess.role is Role.HOME and not guess.is_firm and guess.visits.is_venue.all():
        summary += " It may just be a favourite venue, where you can be found all the same."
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
        threat=_threat(guess, radius),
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
            *_map(guess.point),
            *([] if on_rim else [Bars("Visits near the spot, counted outwards", rings, "visits")]),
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
        charts=_map(point),
    )


def area_finding(account: Account, area: Guess) -> Finding:
    records, km = area.visits.records(), AREA_M // 1000
    return Finding(
        rule=AREA.id,
        severity=Severity.LOW,
        confidence=Confidence.MEDIUM,
        accounts=(account.id,),
        summary=f"No place in {account.label} stands out as your home, but "
        f"{sources_in_words(records)} suggest an area {whereabouts(area.point)} that you live "
        f"in, to about {km} km.",
        advice=(removal_advice(account, records),),
        evidence=area.visits[::-1].evidence(account.id),
        measures={
            "radius_m": AREA_M,
            "posts": len(records),
            "probability": round(area.probability, 2),
        },
        revealed=_on_the_map(area.point),
        charts=_map(area.point),
    )


def recent_finding(account: Account, spot: Spot) -> Finding:
    summary = (
        f"One exact spot {whereabouts(spot.point)} is in {sources_in_words(spot.records)}, on "
        f"{spot.days} days up to {month_and_year(spot.last_seen)}. "
    )
    if spot.severity is Severity.LOW:
        summary += "Later positions are elsewhere, so it matters only if you still go there."
    else:
        summary += "That does not prove it your home, but it is enough to go and look."
    return _spot_finding(RECENT, account, spot, summary, {"days": spot.days})


def night_finding(account: Account, spot: Spot) -> Finding:
    """One finding for all the spots, so that a traveller's report is not flooded."""
    spots = "a spot" if spot.among == 1 else f"{counted(spot.among, 'spot')}, one of them"
    summary = (
        f"Your exact position late at night is in {sources_in_words(spot.records)}: {spots} "
        f"{whereabouts(spot.point)} ({month_and_year(spot.last_seen)})."
    )
    if spot.severity is Severity.HIGH:
        summary += f" You were there on {spot.days} nights, so it may be where you are staying."
    return _spot_finding(NIGHT, account, spot, summary, {"places": spot.among, "nights": spot.days})


def undated_finding(account: Account, spot: Spot) -> Finding:
    summary = (
        f"A possible home {whereabouts(spot.point)}: one exact spot is in "
        f"{sources_in_words(spot.records)} without a date."
    )
    measures = {"radius_m": PLACE_RADIUS_M, "probability": None, "current": True}
    return _spot_finding(HOME, account, spot, summary, measures)


def point_of(finding: Finding) -> Floats:
    return to_points(finding.revealed["lat"], finding.revealed["lon"])


def _spot_finding(
    rule: Rule, account: Account, spot: Spot, summary: str, measures: Mapping[str, Measure]
) -> Finding:
    return Finding(
        rule=rule.id,
        severity=spot.severity,
        confidence=Confidence.MEDIUM if spot.days >= FEWEST_DAYS else Confidence.LOW,
        accounts=(account.id,),
        summary=summary,
        advice=(removal_advice(account, spot.records), _LOCATION_OFF),
        evidence=place_evidence(account.id, spot.records),
        identity="" if rule.itemised else map_square(spot.point),
        measures={"posts": len(spot.records), **measures},
        revealed=_on_the_map(spot.point),
        charts=_map(spot.point),
    )


def _threat(guess: Guess, radius_m: int) -> str:
    noun = _NOUN[guess.role]
    if guess.former:
        return f"find your former {noun}"
    place = f"your {noun}" if guess.is_firm else f"a place that may be your {noun}"
    return f"find {place} to about {radius_m} m"


def _on_the_map(point: Floats) -> dict[str, object]:
    return {**revealed(point), "km_east_and_north_of_town": km_from_town(point)}


def _map(point: Floats) -> tuple[Chart, ...]:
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
    """The subject of a place in a location history: its first month there. Empty otherwise."""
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
        # After a move, even a weak GPS pointer to the new home is what matters most.
        is_new = guess.moved_in and guess.visits.is_venue.mean() <= 0.5
        is_likely = guess.probability >= _high_from(guess)
        return Severity.HIGH if is_new or is_likely else Severity.MEDIUM
    if guess.former or confidence is Confidence.LOW:
        return Severity.LOW
    return Severity.HIGH if confidence is Confidence.HIGH else Severity.MEDIUM


def _high_from(home: Guess) -> float:
    """The probability that makes a home high. GPS leads to a door, and most venues are public."""
    visits = home.visits
    if visits.at_named_venue.mean() > 0.5:
        return 0.65
    is_measured = len(np.unique(visits.lats + 1j * visits.lons)) > len(visits) / 2
    return 0.35 if is_measured and not visits.is_venue.all() else 0.5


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
        steps.append(_LOCATION_OFF)
    return tuple(steps)
