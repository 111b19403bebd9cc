"""Turns routines, favourite places, trips and sensitive visits into findings."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from privaudit.analyzers.common.evidence import place_evidence
from privaudit.analyzers.common.footprints import Source, last_time
from privaudit.analyzers.common.gazetteer import whereabouts
from privaudit.analyzers.common.geometry import revealed
from privaudit.analyzers.common.localtime import DAY, week_grid
from privaudit.analyzers.common.nearby import map_square
from privaudit.analyzers.common.sources import removal_advice, sources_in_words
from privaudit.analyzers.places.routines.infer import LATELY, Favourites, Routine
from privaudit.analyzers.places.routines.kinds import VenueKind, kind_of
from privaudit.analyzers.places.routines.rules import AWAY, ROUTINE, SENSITIVE, VENUE
from privaudit.analyzers.places.routines.slots import Slot
from privaudit.analyzers.places.routines.trips import AWAY_M, Trip
from privaudit.analyzers.places.routines.visits import venues
from privaudit.model.account import Account
from privaudit.model.charts import Span, Timeline
from privaudit.model.findings import Finding, Secret
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import Track
from privaudit.model.wording import counted, iso_date, listed, month_and_year

_DAYS = ("Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays", "Sundays")
_DAY_SETS = {tuple(range(5)): "on weekdays", (5, 6): "at weekends", tuple(range(7)): "on any day"}
_SURE_WEEKS = 8
_OFTEN_DAYS = 4
_YEAR = 365 * DAY
_SHOWN_TRIPS = 10


def routine_finding(account: Account, routine: Routine) -> Finding:
    records, visits, rows = routine.records(), routine.visits, np.r_[routine.rows, routine.others]
    point, name = visits.point(rows), visits.name(routine.rows)
    where = "" if point is None else f" {whereabouts(point)}"
    summary = (
        f"You are at {{place}}{where} {listed([_when(slot) for slot in routine.slots])}: in "
        f"{routine.weeks} of the {routine.out_of} weeks up to {month_and_year(routine.until)}."
    )
    timed = any(slot.hours for slot in routine.slots)
    if timed and not visits.has_zone[routine.rows].all():
        summary += " The export gives no time zone, so the hours may be shifted."
    sure = routine.weeks >= _SURE_WEEKS
    waitable = sure and timed and 2 * routine.weeks >= routine.out_of
    return Finding(
        rule=ROUTINE.id,
        severity=Severity.HIGH if waitable else Severity.MEDIUM,
        confidence=Confidence.HIGH if sure else Confidence.MEDIUM,
        accounts=(account.id,),
        summary=summary,
        advice=(
            removal_advice(account, records),
            "Stop tagging this place, and if someone may be looking for you, vary when you go.",
        ),
        evidence=place_evidence(account.id, records[::-1]),
        subject=_subject(routine, records[0]),
        identity=name if point is None else map_square(point),
        measures={
            "weeks": routine.weeks,
            "out_of_weeks": routine.out_of,
            "posts": len(records),
            "current": True,
        },
        slots={"place": Secret(name or "the same place", "the same place")},
        revealed={"name": name} | ({} if point is None else revealed(point)),
        charts=(week_grid("When you were there", visits.local[rows[visits.has_hour[rows]]]),),
    )


def ended_finding(account: Account, ended: Sequence[Routine]) -> Finding:
    records = [record for routine in ended for record in routine.records()[::-1]]
    last = max(routine.visits.times[routine.rows[-1]] for routine in ended)
    return Finding(
        rule=ROUTINE.id,
        severity=Severity.LOW,
        confidence=Confidence.MEDIUM,
        accounts=(account.id,),
        summary=(
            f"Older records show a weekly habit at {counted(len(ended), 'place')}, last seen in "
            f"{month_and_year(last)}. That matters only if you still go."
        ),
        advice=(removal_advice(account, records),),
        evidence=place_evidence(account.id, records),
        subject="ended",
        measures={"places": len(ended), "posts": len(records), "current": False},
        revealed={"names": [name for each in ended if (name := each.visits.name(each.rows))]},
    )


def venue_finding(account: Account, found: Favourites) -> Finding:
    visits = found.visits
    point, name = visits.point(found.top), visits.name(found.top)
    records = visits.records(np.r_[found.top[::-1], np.setdiff1d(found.rows, found.top)[::-1]])
    where = "" if point is None else f" {whereabouts(point)}"
    last = month_and_year(visits.times[found.top].max())
    days = f"{found.days} of the 90 days" if found.current else f"{found.days} days"
    summary = f"You often go to {{place}}{where}: you were there on {days} up to {last}."
    if found.places > 1:
        summary += f" You keep going back to {counted(found.places - 1, 'other place')} too."
    return Finding(
        rule=VENUE.id,
        severity=Severity.MEDIUM if found.current else Severity.LOW,
        confidence=Confidence.HIGH,
        accounts=(account.id,),
        summary=summary,
        advice=(removal_advice(account, records), "Stop tagging the places that you go back to."),
        evidence=place_evidence(account.id, records),
        measures={
            "places": found.places,
            "posts": len(records),
            "days": found.days,
            "current": found.current,
        },
        slots={"place": Secret(name or "one place", "one place")},
        revealed={"name": name} | ({} if point is None else revealed(point)),
    )


def away_finding(account: Account, trips: Sequence[Trip]) -> Finding:
    latest = trips[-1]
    posts: list[Source] = [post for trip in trips for post in trip.posts]
    spans = (
        Span(counted(len(trip.posts), "post"), iso_date(trip.start), iso_date(trip.end), 1.0)
        for trip in trips[-_SHOWN_TRIPS:]
    )
    return Finding(
        rule=AWAY.id,
        severity=Severity.MEDIUM if latest.end >= last_time(account) - _YEAR else Severity.LOW,
        confidence=Confidence.MEDIUM,
        accounts=(account.id,),
        summary=(
            f"You posted from {counted(len(trips), 'trip')} while still away, which shows when "
            f"your home may be empty. In {month_and_year(latest.start)}, "
            f"{counted(len(latest.posts), 'post')} over {latest.days} days came from "
            f"{AWAY_M // 1000} km or more from your usual area."
        ),
        advice=(
            f"On your next trip, wait until you are home to post about it in {account.label}.",
        ),
        evidence=place_evidence(account.id, posts[::-1]),
        measures={"trips": len(trips), "posts": len(posts)},
        charts=(Timeline("Trips posted while away", tuple(spans)),),
    )


def sensitive_finding(account: Account) -> Finding | None:
    """Only the slot and `revealed` depend on the kind: even the severity would give it away."""
    records: list[Source] = []
    times: dict[tuple[VenueKind, str], list[float]] = defaultdict(list)
    for record, place in venues(account):
        if kind := kind_of(place.name, place.category):
            records.append(record)
            times[kind, place.name].append(record.time or 0.0)
    if not records:
        return None
    since = last_time(account) - LATELY
    days_lately = max(len({t // DAY for t in each if t >= since}) for each in times.values())
    kinds = listed([kind for kind in VenueKind if any(kind is found for found, _ in times)])
    often = days_lately >= _OFTEN_DAYS
    return Finding(
        rule=SENSITIVE.id,
        severity=Severity.HIGH if days_lately else Severity.MEDIUM,
        confidence=Confidence.MEDIUM,
        accounts=(account.id,),
        summary=(
            f"You tagged {counted(len(times), 'place')} of a sensitive kind ({{kind}}), in "
            f"{sources_in_words(records)}."
            + (f" You were at one on {days_lately} recent days." if often else "")
        ),
        advice=(f"{removal_advice(account, records)} The place's name says why you went.",),
        evidence=place_evidence(account.id, records[::-1]),
        measures={"places": len(times), "posts": len(records)},
        slots={"kind": Secret(kinds, "--reveal says which")},
        revealed={"places": [{"name": name, "kind": str(kind)} for kind, name in times]},
    )


def _subject(routine: Routine, earliest: Source) -> str:
    """One map square can hold many routines, so their days tell them apart."""
    slot = routine.slots[0]
    return f"{earliest.id} {_when(slot)}" if isinstance(earliest, Track) else _days(slot)


def _days(slot: Slot) -> str:
    return _DAY_SETS.get(slot.weekdays) or f"on {listed([_DAYS[day] for day in slot.weekdays])}"


def _when(slot: Slot) -> str:
    hours = ", {:02}:00 to {:02}:00".format(*slot.hours) if slot.hours else ""
    return _days(slot) + hours
