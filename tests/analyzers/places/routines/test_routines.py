import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import privaudit
from privaudit.analyzers.contract import Skip
from privaudit.analyzers.places.routines.analyzer import Routines
from privaudit.analyzers.places.routines.infer import routines
from privaudit.analyzers.places.routines.slots import DayHours, best_slot
from privaudit.model.levels import Observer, Severity
from privaudit.model.records import PRIVATE, PUBLIC, FieldKind, Place, PlaceKind, Post, ProfileField
from tests.analyzers.places.lives import (
    CAFE,
    HOME,
    OFFICE,
    history,
    moment,
    nights,
    office_days,
    posts_at,
    shifted,
)
from tests.support import account, scene

TUESDAYS = range(1, 210, 7)  # through the change of clocks in March


def found(records, rule="places.routine", **options):
    return [f for f in Routines().run(scene(account(records), **options)) if f.rule == rule]


def named(name, days, hour=18.5, **fields):
    place = Place(PUBLIC, PlaceKind.VENUE, name=name)
    return [Post(f"{name}{day}", PUBLIC, moment(day, hour), place=place, **fields) for day in days]


def test_a_weekly_class_is_told_in_local_time():
    habit = posts_at(CAFE, TUESDAYS, (18, 19), jitter=10)
    (finding,) = found([*habit, *nights(days=range(0, 210, 3))])
    assert "in Leeds on Tuesdays, 18:00 to 19:00: in 20 of the 20 weeks" in finding.summary
    assert finding.severity is Severity.HIGH
    assert {item.record for item in finding.evidence} == {post.id for post in habit}
    assert finding.revealed["lat"] == pytest.approx(CAFE[0], abs=0.001)
    assert finding.charts[0].counts[24 + 18] == len(habit)


def test_two_days_at_one_place_are_one_finding():
    (finding,) = found(named("Pool", [d for d in range(140) if d % 7 in (0, 2)], 7.5, utc_offset=0))
    assert "on Mondays and Wednesdays" in finding.summary


def test_a_favourite_place_at_no_fixed_time_is_no_routine():
    dice = random.Random(1)
    spots = [shifted(CAFE, 600 * n, 0) for n in range(4)]
    posts = [p for s in spots for p in posts_at(s, dice.sample(range(210), 40), (8, 22))]
    assert found(posts) == []


def test_home_and_work_are_not_repeated():
    assert found([*nights(), *office_days()]) == []
    assert found([history(HOME, OFFICE, 60, step=600)], observer=Observer.ARCHIVE) == []


def test_three_weeks_are_too_little():
    with pytest.raises(Skip, match="4 different weeks"):
        found(posts_at(CAFE, TUESDAYS[:3], (18, 19)))


def test_an_ended_habit_matters_little():
    later = Post("later", PUBLIC, moment(600, 12))
    (finding,) = found([*named("Wall", TUESDAYS), later])
    assert (finding.severity, finding.measures["current"]) == (Severity.LOW, False)


def test_a_new_day_replaces_years_of_an_old_one():
    posts = [*named("Wall", range(1, 700, 7)), *named("Wall", range(703, 850, 7))]
    (finding,) = found(posts)
    assert "Thursdays" in finding.summary
    assert "Tuesdays" not in finding.summary


def test_a_name_is_enough_and_stays_in_its_slot():
    zone = ProfileField(FieldKind.TIME_ZONE, "Europe/London", PUBLIC)
    (finding,) = found([*named("Gritwall", TUESDAYS), zone])
    assert "18:00 to 19:00" in finding.summary
    assert "time zone" not in finding.summary
    assert "Gritwall" not in finding.summary + "".join(finding.advice)
    assert finding.slots["place"].value == "Gritwall"


def test_without_a_zone_the_hours_are_qualified():
    assert "no time zone" in found(named("Wall", TUESDAYS))[0].summary


def test_dates_alone_give_a_day_and_no_hour():
    posts = named("Wall", TUESDAYS, 12, time_slack=86_400)
    (finding,) = found(posts)
    assert "on Tuesdays: " in finding.summary
    assert finding.severity is Severity.MEDIUM


def test_hidden_places_feed_no_public_routine():
    hidden = posts_at(CAFE, TUESDAYS, (18, 19), shown=PRIVATE)
    assert found([*hidden, *nights()]) == []
    assert found([*hidden, *nights()], observer=Observer.ARCHIVE)


def test_removing_its_records_ends_a_routine():
    owner = account([*named("Wall", TUESDAYS), *named("Wall", [4, 30, 61], 11)])
    (routine,) = routines(owner)
    gone = {record.id for record in routine.records()}
    posts = tuple(replace(p, place=None) if p.id in gone else p for p in owner.posts)
    assert routines(owner.changed(posts=posts)) == ()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(0, 10**8), min_size=4, max_size=60))
def test_a_place_visited_like_all_others_has_no_slot(times):
    clock = DayHours.of(np.array(times, float), np.ones(len(times), bool))
    assert best_slot(clock, 50 * clock.grid(), 5) is None


def test_the_demo_has_its_habit_trip_and_clinic(sample_audit):
    by_rule = {finding.rule: finding for finding in sample_audit.findings}
    assert "Tuesdays, 18:00 to 19:00" in by_rule["places.routine"].summary
    assert "July 2024, 5 posts over 10 days" in by_rule["places.away"].summary
    assert by_rule["places.sensitive"].measures["places"] == 1
    assert "health care" not in privaudit.render(sample_audit, "json")
