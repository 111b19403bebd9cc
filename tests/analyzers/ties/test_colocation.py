import random

import numpy as np
import pytest
from msgspec.structs import replace

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.ties.analyzer import Ties
from privaudit.analyzers.ties.infer import tie_between
from privaudit.model.levels import Observer, Severity
from privaudit.model.records import PRIVATE, PUBLIC, Place, PlaceKind, Post, Track
from tests.analyzers.places.lives import CAFE, moment, posts_at, shifted, weekdays
from tests.support import account, scene

STATION = shifted(CAFE, -900, -700)
DATES = [(9, 19.2), (23, 13.1), (40, 20.4), (61, 18.3), (75, 12.6), (96, 21.0)]


def post(id, time, spot, shown=PUBLIC):
    return Post(id, PUBLIC, time, place=Place(shown, PlaceKind.VENUE, *spot))


def own_life(seed):
    dice = random.Random(seed)
    spots = [shifted(CAFE, dice.uniform(-5e3, 5e3), dice.uniform(-5e3, 5e3)) for _ in range(12)]
    times = (moment(dice.randrange(120), dice.uniform(8, 22)) for _ in range(50))
    return [post(f"own{n}", time, dice.choice(spots)) for n, time in enumerate(times)]


def rendezvous(number):
    return shifted(CAFE, 700 * number, 400)


def dates(late=0, north=0, **options):
    return [
        post(f"date{n}", moment(*when) + late, shifted(rendezvous(n), 0, north), **options)
        for n, when in enumerate(DATES)
    ]


def commute(seed, days=range(120), spots=(STATION,)):
    dice = random.Random(seed)
    return [
        post(f"train{day}-{n}", moment(day, 8 + n / 2 + dice.uniform(0, 0.2)), spot)
        for day in weekdays(days)
        for n, spot in enumerate(spots)
        if dice.random() < 0.9
    ]


def tie(mine, theirs):
    (finding,) = Ties().run(scene(account(mine), companions=[account(theirs, "c1")]))
    return finding


def test_friends_who_meet_around_town_are_tied():
    finding = tie([*own_life(1), *dates()], [*own_life(2), *dates(late=200, north=15)])
    assert finding.severity is Severity.HIGH
    assert finding.accounts == ("a1", "c1")
    assert finding.measures["false_match_rate"] <= 0.01
    assert {(e.account, e.record) for e in finding.evidence} == {("a1", p.id) for p in dates()}


def test_a_weekly_meeting_in_one_cafe_is_a_tie():
    mine, theirs = (posts_at(CAFE, range(1, 120, 7), (18, end), 10) for end in (18.1, 18.11))
    assert tie([*own_life(1), *mine], [*own_life(2), *theirs]).severity.rank >= Severity.MEDIUM.rank


@pytest.mark.parametrize(
    "options", [{}, {"days": range(14)}, {"spots": (STATION, shifted(STATION, 9000, 0))}]
)
@pytest.mark.parametrize("life", [own_life, lambda seed: []])
def test_commuters_who_share_a_station_are_no_tie(life, options):
    finding = tie([*life(1), *commute(1, **options)], [*life(2), *commute(2, **options)])
    assert finding.severity is Severity.INFO
    assert "commute" in finding.summary


def test_the_same_meetings_count_for_less_at_a_festival():
    def festival(seed, late):
        dice = random.Random(seed)
        stalls = [shifted(CAFE, 300 * east, -1500 - 300 * seed) for east in range(20)]
        hours = [(day, hour) for day in range(50, 54) for hour in range(10, 23)]
        wandering = [post(f"w{when}", moment(*when), dice.choice(stalls)) for when in hours]
        shows = [(50 + n % 4, 12.5 + n) for n in range(len(DATES))]
        shared = [post(f"s{n}", moment(*at) + late, rendezvous(n)) for n, at in enumerate(shows)]
        return [*own_life(seed), *wandering, *shared]

    crowd = tie(festival(1, 0), festival(2, 900))
    friends = tie([*own_life(1), *dates()], [*own_life(2), *dates(late=900)])
    assert len(crowd.evidence) == len(friends.evidence)
    assert crowd.severity.rank <= Severity.LOW.rank < friends.severity.rank


def test_one_chance_meeting_does_not_turn_a_commute_into_a_tie():
    mine, theirs = dates()[:1], dates(late=2000)[:1]
    finding = tie([*own_life(1), *commute(1), *mine], [*own_life(2), *commute(2), *theirs])
    assert finding.severity.rank <= Severity.LOW.rank


def test_commuters_who_also_go_out_together_are_tied():
    finding = tie([*commute(1), *dates()], [*commute(2), *dates(late=100)])
    assert finding.severity is Severity.HIGH


def test_a_shared_home_is_no_commute():
    mine, theirs = (posts_at(CAFE, range(60), (21, end), 10) for end in (22, 22.1))
    assert tie(mine, theirs).severity.rank >= Severity.MEDIUM.rank


@pytest.mark.parametrize("apart", [{"late": 86_400}, {"north": 300}])
def test_the_same_place_or_the_same_time_alone_is_no_meeting(apart):
    finding = tie(dates(), dates(**apart))
    assert finding.severity is Severity.INFO
    assert finding.measures == {"score": 0, "false_match_rate": 1, "days": 0, "compared": True}


@pytest.mark.parametrize(
    ("mine", "theirs", "reason"),
    [
        ([], dates(), "none of your"),
        (dates(), [], "none of their"),
        (dates(), dates(late=4e7), "different periods"),
        (dates(), [replace(p, time=moment(9, 12), time_slack=86_400) for p in dates()], "an hour"),
    ],
)
def test_could_not_compare_says_why(mine, theirs, reason):
    finding = tie(mine, theirs)
    assert finding.summary.startswith("Could not compare")
    assert reason in finding.summary
    assert finding.measures["compared"] is False


def test_unknown_zones_are_admitted():
    theirs = [replace(each, time_slack=8 * 3600) for each in dates(late=5 * 3600)]
    assert "may have been missed" in tie(dates(), theirs).summary


def test_removing_the_owners_side_lowers_the_score():
    owner, other = account([*own_life(1), *dates()]), account([*own_life(2), *dates(90)], "c1")
    before = tie_between(owner, other)

    def score_without(records):
        posts = tuple(each for each in owner.posts if each not in records)
        return tie_between(owner.changed(posts=posts), other).score

    behind = before.moments.records()
    assert before.score > score_without(behind[1:]) > score_without(behind) == 0


def test_every_companion_gets_a_finding_from_the_best_account():
    accounts = (account(own_life(1)), account(dates(), "a2"))
    others = [account(dates(60), "c1"), account([], "c2")]
    first, second = Ties().run(scene(*accounts, companions=others))
    assert (first.accounts, second.accounts[-1]) == (("a2", "c1"), "c2")
    assert "none of their" in second.summary


def test_hidden_positions_tie_only_for_whoever_holds_the_export():
    everything = Scene(
        Observer.ARCHIVE, (account(dates(shown=PRIVATE)),), (account(dates(), "c1"),)
    )
    levels = {f.seen_by: f.severity for f in analyze(everything, [Ties()]).findings}
    assert levels == {Observer.PUBLIC: Severity.INFO, Observer.ARCHIVE: Severity.HIGH}


def history(seed, stays):
    """At home, at work, and for `hours` at each of `stays`: (day, hour, hours, spot)."""
    times = moment(0, 0) + np.arange(0, 100 * 86_400, 120.0) + seed
    day, hour = np.divmod((times - moment(0, 0)) / 3600, 24)
    working = (day % 7 < 5) & (hour >= 9) & (hour < 17)
    at = np.where(working[:, None], shifted(CAFE, 0, -2e3 * seed), shifted(CAFE, -3e3, 2e3 * seed))
    for date, start, hours, spot in stays:
        at[(day == date) & (hour >= start) & (hour < start + hours)] = spot
    at += np.random.default_rng(seed).normal(0, 0.0001, at.shape)
    return [Track("history", PUBLIC, times, *at.T)]


def test_dense_histories_show_meetings_but_not_a_station():
    trains = [(day, hour, 0.4, STATION) for day in weekdays(range(100)) for hour in (7.8, 17.8)]
    assert tie(history(1, trains), history(2, trains)).severity is Severity.INFO
    met = [*trains, *((day, hour, 1.5, rendezvous(n)) for n, (day, hour) in enumerate(DATES))]
    assert tie(history(1, met), history(2, met)).severity is Severity.HIGH


def test_busy_strangers_who_cross_paths_by_chance_are_no_tie():
    def errands(seed):
        dice = random.Random(seed)
        hours = [(day, hour) for day in range(100) for hour in range(8, 22, 2)]
        return history(seed, [(*when, 1.5, rendezvous(dice.randrange(30))) for when in hours])

    finding = tie(errands(1), errands(2))
    assert finding.measures["days"] > len(DATES)
    assert finding.severity is Severity.INFO


def test_a_shared_office_in_dense_histories_is_a_tie():
    desk = [(day, 9, 8, CAFE) for day in weekdays(range(100))]
    assert tie(history(1, desk), history(2, desk)).severity.rank >= Severity.MEDIUM.rank
