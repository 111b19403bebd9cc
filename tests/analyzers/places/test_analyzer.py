import random

import msgspec
import pytest
from msgspec.structs import replace

from privaudit.analyzers.common.geometry import metres, to_points
from privaudit.analyzers.contract import Skip
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.places.analyzer import Places
from privaudit.model.levels import Observer
from privaudit.model.records import PRIVATE, KnownPlace, PlaceKind
from tests.analyzers.places.lives import (
    CAFE,
    HOME,
    HOTEL,
    NEW_HOME,
    OFFICE,
    history,
    moment,
    nights,
    office_days,
    posts_at,
    run_from,
    shifted,
    weekdays,
)
from tests.support import account, read_account, scene


def audit(records, rule=None):
    analysis = analyze(scene(account(records), observer=Observer.ARCHIVE), [Places()])
    assert analysis.statuses[0].status != "failed"
    return [each for each in analysis.findings if rule in (None, each.rule)]


def off_by(finding, spot):
    return metres(to_points(finding.revealed["lat"], finding.revealed["lon"]), to_points(*spot))


def outings(count):
    chance = random.Random(1)
    spots = [shifted(OFFICE, chance.gauss(0, 3000), chance.gauss(0, 3000)) for _ in range(count)]
    return [post for spot in spots for post in posts_at(spot, [chance.randrange(120)], (9, 23))]


@pytest.mark.parametrize(("jitter", "others"), [(0, 0), (25, 0), (25, 100), (60, 30)])
def test_nights_give_a_home_and_weekdays_a_workplace(jitter, others):
    records = nights(jitter=jitter) + office_days(jitter=jitter) + outings(others)
    (home,), (work,) = audit(records, "places.home"), audit(records, "places.work")
    assert (home.severity, home.confidence, home.seen_by) == ("high", "high", "public")
    assert off_by(home, HOME) < 40 and off_by(work, OFFICE) < 40
    assert {post.id for post in nights()} <= {item.record for item in home.evidence}
    assert jitter <= home.measures["radius_m"] <= 2 * jitter + 10


def test_only_revealed_holds_the_position():
    (home,) = audit(nights(), "places.home")
    assert home.summary == "A likely home in Leeds, to about 40 m, from 40 posts."
    assert [type(chart).__name__ for chart in home.charts] == ["TownMap", "Bars", "WeekGrid"]
    shown = msgspec.json.encode(replace(home, revealed={}))
    assert b"53.8" not in shown and b"1.57" not in shown


@pytest.mark.parametrize(
    ("spot", "zone"),
    [((35.66, 139.7), "Asia/Tokyo"), ((-16.8, 179.99995), "Pacific/Fiji")],
)
def test_hours_are_local(spot, zone):
    office = shifted(spot, 0, 1500)
    home, work = audit(nights(spot, zone=zone) + office_days(office, zone=zone))
    assert home.rule == "places.home" and off_by(home, spot) < 40
    assert work.rule == "places.work" and off_by(work, office) < 40


def test_stray_fixes_do_not_pull_a_busy_home_off_centre():
    posts = [
        post for hour in range(24) for post in posts_at(HOME, range(500), (hour, hour + 1), 40)
    ]
    (home,) = audit(posts)
    assert off_by(home, HOME) < 10 and home.measures["radius_m"] <= 70


def test_ten_posts_are_enough():
    (home,) = audit(nights(days=range(0, 60, 9)) + outings(3), "places.home")
    assert home.severity == "high" and off_by(home, HOME) < 40


@pytest.mark.parametrize(
    ("records", "rule"),
    [
        (nights() + posts_at(CAFE, weekdays(range(120)), (12, 14)), "places.work"),
        (posts_at(CAFE, range(120), (12, 14)), None),
        (nights(HOTEL, range(7)) + outings(30), "places.home"),
        (office_days(), "places.home"),
        (nights(), "places.work"),
        (posts_at(CAFE, range(4, 120, 7), (21, 24), kind=PlaceKind.VENUE), "places.night"),
        (posts_at(CAFE, range(4, 120, 7), (21, 24)) + outings(40), "places.home"),
        (nights(kind=PlaceKind.AREA), None),
    ],
    ids=["lunch", "only lunch", "hotel", "office", "home", "bar pin", "bar", "town tag"],
)
def test_look_alikes(records, rule):
    assert audit(records, rule) == []


@pytest.mark.parametrize(
    ("records", "reason"),
    [([], "no post"), (posts_at(HOME, [1, 2], (15, 16)), "too little to go on in 2 precise")],
)
def test_too_little_data_is_skipped(records, reason):
    with pytest.raises(Skip, match=reason):
        Places().run(scene(account(records)))


def test_one_late_post_is_listed():
    (post,) = posts_at(HOME, [3], (23, 24))
    (night,) = audit([post])
    assert (night.rule, night.severity) == ("places.night", "medium")
    assert [item.record for item in night.evidence] == [post.id]


def test_a_date_without_an_hour_is_not_night():
    (post,) = nights(days=[3])
    assert audit([replace(post, time=moment(3, 0), time_slack=86_400)]) == []


def test_photos_dated_at_noon_are_not_lunches():
    dated = [
        replace(post, time=moment(3 * number, 12), time_slack=43_200)
        for number, post in enumerate(nights())
    ]
    (home,) = audit(dated, "places.home")
    assert home.confidence != "high"


def test_worldwide_scatter_gives_one_mild_finding():
    chance = random.Random(2)
    spots = [(chance.uniform(-80, 80), chance.uniform(-180, 180)) for _ in range(300)]
    posts = [post for day, spot in enumerate(spots) for post in posts_at(spot, [day], (0, 24))]
    assert [(each.rule, each.severity) for each in audit(posts)] == [("places.night", "low")]


@pytest.mark.parametrize("seed", range(6))
def test_random_picks_from_a_list_of_cities_give_no_home(seed):
    chance = random.Random(seed)
    cities = [(chance.uniform(-50, 60), chance.uniform(-180, 180)) for _ in range(150 * seed + 30)]
    posts = [
        post
        for day in range(0, 1500, 4)
        for hour in [chance.uniform(0, 23)]
        for post in posts_at(chance.choice(cities), [day], (hour, hour + 1), jitter=0)
    ]
    assert {each.rule for each in audit(posts)} <= {"places.night"}


def test_a_traveller_s_home_is_still_found():
    trips = [post for day in range(90) for post in posts_at((day / 2, 20), [day], (10, 18))]
    (home,) = audit(trips + nights(days=range(0, 90, 11)), "places.home")
    assert off_by(home, HOME) < 40


def test_the_export_of_random_points_gives_no_home(shared):
    export = read_account(shared / "exports/instagram/hestiaAI+hestialabs-experiences")
    found = Places().run(scene(export, observer=Observer.ARCHIVE))
    assert [(each.rule, each.severity) for each in found] == [("places.night", "low")]


@pytest.mark.parametrize("days", [range(130, 400, 3), range(130, 220, 3), [130, 138, 149, 165]])
def test_after_a_move_the_current_home_comes_first(days):
    new, old = audit(nights() + office_days() + nights(NEW_HOME, days), "places.home")
    assert off_by(new, NEW_HOME) < 50 and (new.severity, new.measures["current"]) == ("high", True)
    assert off_by(old, HOME) < 50 and (old.severity, old.measures["current"]) == ("medium", False)
    assert new.identity != old.identity


def test_a_move_back_leaves_the_first_home_current():
    away = nights(NEW_HOME, range(130, 400, 2))
    homes = audit(nights() + away + nights(days=range(410, 500, 3)), "places.home")
    assert off_by(homes[0], HOME) < 50 and homes[0].measures["current"]
    assert len(homes) == 2


def test_a_home_is_found_beside_a_second_one():
    homes = audit(nights(days=range(0, 240, 2)) + nights(NEW_HOME, range(1, 240, 4)), "places.home")
    assert [each.measures["current"] for each in homes] == [True, True]
    assert off_by(homes[0], HOME) < 50 and off_by(homes[1], NEW_HOME) < 50


def test_a_holiday_at_the_end_does_not_demote_the_home():
    found = audit(nights() + nights(HOTEL, range(125, 140)), "places.home")
    assert [each.severity for each in found if off_by(each, HOME) < 50] == ["high"]


def test_the_first_nights_somewhere_new_are_urgent():
    (night,) = audit(nights() + posts_at(NEW_HOME, [130, 131, 133], (23, 24)), "places.night")
    assert night.severity == "high" and off_by(night, NEW_HOME) < 100


def test_the_subject_survives_a_fresh_export():
    (early,), (late,) = (audit(nights(days=range(0, end, 3))) for end in (90, 200))
    assert early.subject == late.subject


def test_private_positions_feed_only_the_archive():
    (home,) = audit(nights(shown=PRIVATE))
    assert home.seen_by == "archive"


@pytest.mark.parametrize(
    ("private", "words", "homes"),
    [
        ([history(shifted(HOME, 70, 0), OFFICE, 40)], "location history agrees, to 80 m", 1),
        ([history(NEW_HOME, OFFICE, 40)], "different place", 2),
        ([KnownPlace("home", *HOME)], "saved home address agrees", 1),
        ([KnownPlace("home", *NEW_HOME)], "different place", 2),
        (nights(days=range(1, 120, 3), shown=PRIVATE), "unshared location data agrees", 1),
    ],
)
def test_private_records_confirm_or_contradict(private, words, homes):
    found = audit(nights() + private, "places.home")
    assert found[0].seen_by == "public" and words in found[0].confirmation
    assert len(found) == homes


def test_public_records_do_not_confirm_themselves():
    assert audit(nights())[0].confirmation is None


def test_a_saved_label_is_a_finding_for_the_archive():
    home, work = audit([KnownPlace("home", *HOME), KnownPlace("work", *OFFICE)])
    assert (home.rule, home.severity, home.seen_by) == ("places.home", "high", "archive")
    assert work.rule == "places.work" and off_by(work, OFFICE) < 2


def test_a_history_gives_home_and_work():
    home, work = audit([history(HOME, OFFICE, 40)])
    assert home.confidence == "high" and off_by(home, HOME) < 20 and off_by(work, OFFICE) < 20


@pytest.mark.parametrize(("ways_out", "fails"), [(4, True), (1, False)])
def test_runs_from_one_door(ways_out, fails):
    (home,) = audit([run_from(HOME, day, day % ways_out * 80) for day in range(0, 60, 3)])
    assert (home.severity, home.confidence) == ("high", "high") and off_by(home, HOME) < 10
    assert home.measures["zone_would_fail"] is fails
    assert ("would not hide it" in home.summary) is fails


def test_runs_cut_by_a_zone_give_its_centre():
    (home,) = audit([run_from(HOME, day, day % 5 * 70, hidden_m=400) for day in range(0, 60, 3)])
    assert off_by(home, HOME) < 20 and "edge of a privacy zone" in home.summary


def test_starts_that_happen_to_ring_a_spot_are_no_zone():
    door = shifted(HOME, 0, 500)
    others = [shifted(HOME, *step) for step in [(500, 0), (-500, 0), (0, -500)]]
    runs = [run_from(door, day, day * 47) for day in range(0, 60, 3)]
    runs += [run_from(spot, 70 + day, 0) for day, spot in enumerate(others)]
    (home,) = audit(runs)
    assert off_by(home, door) < 20


def test_a_weekly_club_run_is_no_likely_home():
    found = audit([run_from(CAFE, day, 0, hour=9) for day in range(5, 120, 7)], "places.home")
    assert [each.confidence for each in found] in ([], ["low"])


def test_runs_from_a_park_do_not_hide_the_home():
    runs = [run_from(CAFE, day, 0) for day in range(0, 120, 2)]
    homes = audit(nights() + runs, "places.home")
    assert off_by(homes[0], HOME) < 50


def test_runs_at_noon_are_no_lunch_spot():
    runs = [run_from(HOME, day, day * 47, hour=12) for day in range(0, 60, 3)]
    assert off_by(audit(runs, "places.home")[0], HOME) < 20


def test_a_few_daytime_posts_after_a_move_give_the_new_spot_away():
    away = shifted(HOME, 40_000, 0)
    lately = posts_at(away, range(125, 134, 2), (7, 19))
    (found,) = audit(nights() + lately, "places.recent")
    assert found.severity == "high" and off_by(found, away) < 100
    assert [each.rule for each in audit(lately)] == ["places.recent"]


def test_a_trip_that_ended_and_a_single_post_are_no_recent_spot():
    away = shifted(HOME, 40_000, 0)
    assert audit(nights() + posts_at(away, range(100, 105), (7, 19)), "places.recent") == []
    assert audit(nights() + posts_at(away, [125], (7, 19)), "places.recent") == []
