"""Homes among check-ins, positions without a date, and what the plan leaves."""

import random

import pytest
from msgspec.structs import replace

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.places import PLUGINS
from privaudit.model.levels import Observer
from privaudit.model.records import PUBLIC, Photo, Place, PlaceKind, Post
from privaudit.remedies.attack import Goal
from privaudit.remedies.planner import solve
from tests.analyzers.places.lives import (
    CAFE,
    HOME,
    NEW_HOME,
    OFFICE,
    moment,
    nights,
    office_days,
    posts_at,
    shifted,
)
from tests.analyzers.places.test_analyzer import off_by, outings
from tests.support import account


def findings(*accounts):
    analysis = analyze(Scene(Observer.ARCHIVE, accounts), PLUGINS)
    assert all(each.status != "failed" for each in analysis.statuses)
    return analysis.findings


def found(records, rule):
    return [each for each in findings(account(records)) if each.rule == rule]


def plan(records):
    before = account(records)
    return solve(Scene(Observer.ARCHIVE, (before,)), PLUGINS, findings(before), Goal())


def checkins(name, spot, days, hours, category=""):
    posts = posts_at(spot, days, hours, jitter=0, kind=PlaceKind.VENUE)
    return [replace(p, place=replace(p.place, name=name, category=category)) for p in posts]


def errands(name="Shop"):
    dice = random.Random(3)
    spots = [shifted(HOME, 600 + 300 * n, 200 * n) for n in range(6)]
    days = [dice.sample(range(120), 5) for _ in spots]
    return [
        p for spot, on in zip(spots, days, strict=True) for p in checkins(name, spot, on, (8, 20))
    ]


def undated(posts):
    return [replace(post, time=None) for post in posts]


@pytest.mark.parametrize(
    ("name", "category"), [("Joe's Gym", ""), ("Cervecería Sol", ""), ("The Den", "Dive Bar")]
)
def test_a_favourite_venue_is_reported_as_that(name, category):
    visits = checkins(name, CAFE, range(0, 120, 2), (6, 26), category)
    assert found(visits + errands(), "places.home") == []
    (venue,) = found(visits + errands(), "places.venue")
    assert venue.severity == "medium" and off_by(venue, CAFE) < 5
    assert name not in venue.summary and venue.revealed["name"] == name
    assert {item.record for item in venue.evidence} == {post.id for post in visits}


def test_the_same_visits_under_a_name_that_says_nothing_are_a_home():
    visits = checkins("The Den", CAFE, range(0, 120, 2), (6, 26))
    (home,) = found(visits + errands(), "places.home")
    assert home.severity == "high" and off_by(home, CAFE) < 5
    assert found(visits + errands(), "places.venue") == []


def test_a_venue_called_home_needs_few_visits():
    (home,) = found(checkins("Mi casa", HOME, [1, 2, 4], (15, 16)) + errands(), "places.home")
    assert home.severity == "high" and off_by(home, HOME) < 5


def test_nights_at_one_unnamed_pin_among_others_are_a_home():
    pins = [replace(p, place=replace(p.place, kind=PlaceKind.DEVICE)) for p in errands("")]
    home = found(nights(jitter=0) + office_days(days=range(120), jitter=0) + pins, "places.home")[0]
    assert home.severity == "high" and off_by(home, HOME) < 5


def test_a_few_visits_are_no_favourite_and_old_ones_are_a_mild_one():
    assert found(errands(), "places.venue") == []
    later = Post("later", PUBLIC, moment(500, 12))
    (venue,) = found([*checkins("Gym", CAFE, range(0, 60, 3), (6, 26)), later], "places.venue")
    assert venue.severity == "low"


def test_a_favourite_known_only_by_name():
    visits = checkins("Gym", CAFE, range(0, 60, 3), (6, 26))
    unlocated = [replace(p, place=replace(p.place, lat=None, lon=None)) for p in visits]
    assert found(unlocated, "places.venue")[0].revealed == {"name": "Gym"}
    assert found(plan(unlocated).after.accounts[0].posts, "places.venue") == []


def test_the_area_is_said_where_no_home_is_found():
    station = checkins("Station", shifted(HOME, 300, 0), range(0, 120, 2), (7, 8))
    late = checkins("Deli", shifted(HOME, 0, 400), range(0, 120, 3), (20, 24))
    lunch = checkins("Diner", shifted(HOME, 9000, 0), range(0, 120, 2), (12, 14))
    (area,) = found(station + late + lunch + errands(), "places.area")
    assert area.severity == "low" and off_by(area, HOME) < area.measures["radius_m"]
    assert found(station + late + lunch + errands() + nights(), "places.area") == []
    assert found(late[:5], "places.area") == []


@pytest.mark.parametrize("days", [[1, 4, 7], [1, 6, 12, 19]])
@pytest.mark.parametrize("later", [[], nights(CAFE, [400]), [Post("x", PUBLIC, moment(900, 9))]])
def test_a_new_home_does_not_expire(days, later):
    urgent = [
        f for f in findings(account(posts_at(HOME, days, (19, 21)) + later)) if f.severity == "high"
    ]
    assert len(urgent) == 1 and off_by(urgent[0], HOME) < 60


def test_a_spot_that_was_left_stays_as_a_mild_finding():
    elsewhere = [
        p for n in range(12) for p in posts_at(shifted(NEW_HOME, 900 * n, 0), [20 + n], (16, 18))
    ]
    (spot,) = found(posts_at(HOME, [1, 2, 4], (16, 18)) + elsewhere, "places.recent")
    assert spot.severity == "low"


def test_undated_positions_at_one_door():
    records = undated(nights(days=range(12)) + outings(12))
    (home,) = found(records, "places.home")
    assert home.severity == "high" and off_by(home, HOME) < 40 and len(home.evidence) == 12
    assert found(plan(records).after.accounts[0].posts, "places.home") == []


@pytest.mark.parametrize(
    "records",
    [outings(40), nights(days=[1, 2]), checkins("Gym", CAFE, range(20), (9, 10))],
    ids=["scattered", "two", "a gym"],
)
def test_undated_look_alikes(records):
    assert findings(account(undated(records))) == ()


def test_one_position_a_day_without_hours():
    days = [replace(p, time=moment(n, 0), time_slack=86_400) for n, p in enumerate(nights())]
    assert findings(account(days))[0].severity == "high"


def test_photos_at_the_home_are_said_to_show_it():
    posts = [replace(p, photos=(f"i{p.id}",)) if n < 3 else p for n, p in enumerate(nights())]
    spots = [HOME, HOME, OFFICE]
    files = [
        Photo(f"f{n}", PUBLIC, moment(n, 15), place=Place(PUBLIC, PlaceKind.DEVICE, *spot))
        for n, spot in enumerate(spots)
    ]
    home = findings(account(posts), account(files, id="a2"))[0]
    assert home.confirmation == "5 photos were taken there, and may show your home."


@pytest.mark.parametrize(
    ("town", "words"), [("Leeds", "this area too"), ("Bristol", "another town")]
)
def test_the_town_in_the_words_is_held_against_the_home(town, words):
    said = Post("said", PUBLIC, moment(100, 12), text=f"I live in {town} and I love it here")
    (home,) = found([*nights(), said], "places.home")
    assert home.severity == "high" and words in home.confirmation


def test_a_doubtful_home_takes_the_most_visited_place_with_it():
    haunt = checkins("Nook", NEW_HOME, range(7), (15, 17))
    records = checkins("Den", CAFE, range(1, 120, 9), (6, 26)) + haunt + errands()
    (home,) = found(records, "places.home")
    assert home.measures["probability"] < 0.9
    left = {post.id for post in plan(records).after.accounts[0].posts if post.place}
    assert left and left.isdisjoint(post.id for post in haunt)


def test_the_plan_says_what_could_still_be_the_home():
    (caveat,) = plan(checkins("Nook", HOME, [1, 2, 3], (15, 17)) + errands()).caveats
    assert "still shows 1 place" in caveat and "every location" in caveat
    assert plan(errands()).caveats == plan(nights()).caveats == ()
