import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.samples import life
from privaudit.analyzers.common.geometry import metres, to_points
from privaudit.analyzers.contract import Analyzer, Scene
from privaudit.analyzers.engine import analyze
from privaudit.api.plugins import load_plugins
from privaudit.model.findings import Evidence, Finding, Rule
from privaudit.model.levels import Confidence, Observer, Severity
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    CONTACTS,
    PUBLIC,
    Contact,
    FieldKind,
    Person,
    Place,
    PlaceKind,
    Post,
    ProfileField,
    Relation,
    Setting,
)
from privaudit.remedies import blurring, edits, planner
from privaudit.remedies.attack import Goal
from privaudit.remedies.planner import habits, solve
from tests.support import account

DAY, START = 86400, 1_700_006_400
ANALYZERS = load_plugins().analyzers


def planned(*accounts, goal=None, analyzers=ANALYZERS, companions=()):
    scene = Scene(Observer.ARCHIVE, accounts, companions)
    return solve(scene, analyzers, analyze(scene, analyzers).findings, goal or Goal())


def summary(solution):
    return [(change.action, change.account, len(change.records)) for change in solution.changes]


def at(id, time, lat, lon):
    return Post(id, PUBLIC, time, place=Place(PUBLIC, PlaceKind.DEVICE, lat, lon))


def nights(count=30):
    return [
        at(f"n{n}", START + n * 3 * DAY + 23 * 3600, life.HOME.lat, life.HOME.lon)
        for n in range(count)
    ]


def test_a_home_goes_with_the_posts_made_there_and_no_others():
    next_door = at("cafe", START + 12 * 3600, life.HOME.lat + 0.003, life.HOME.lon)
    undated = at("undated", None, life.HOME.lat, life.HOME.lon)
    far = at("far", START + DAY + 12 * 3600, life.WORK.lat, life.WORK.lon)
    original = account([*nights(), next_door, undated, far])
    solution = planned(original)
    assert summary(solution) == [("unlocate", "a1", 32)]
    assert [(o.before.rule, o.after) for o in solution.outcomes] == [("places.home", None)]
    assert [post.id for post in solution.after.accounts[0].posts if post.place] == ["far"]
    assert all(post.place for post in original.posts)


def test_nothing_is_changed_without_a_finding_at_the_level():
    assert planned(account([Post("p", PUBLIC, START, text="tea")])).changes == ()
    assert planned(account(nights()), goal=Goal(level=Severity.CRITICAL)).changes == ()


def test_the_cheaper_of_two_remedies_is_chosen():
    solution = planned(account([Post("p", PUBLIC, START, text="Ring 0113 496 0123 today")]))
    assert summary(solution) == [("reword", "a1", 1)]
    assert edits.legible(solution.after.accounts[0].posts[0].text) == "Ring [removed] today"


def test_a_shared_rare_handle_is_changed_on_one_side():
    def profile(id, platform, *fields):
        return account([ProfileField(k, v, PUBLIC) for k, v in fields], id, platform)

    named = profile(
        "a1", "facebook", (FieldKind.NAME, "Ilse Holtby"), (FieldKind.EMAIL, "q@example.org")
    )
    hidden = profile("a2", "x", (FieldKind.USERNAME, "heron"), (FieldKind.EMAIL, "q@example.org"))
    solution = planned(named, hidden)
    assert {change.action for change in solution.changes} == {"profile"}
    assert solution.remaining == ()


def test_open_settings_are_closed():
    friends = [Contact(Person(name), Relation.FRIEND, CONTACTS) for name in life.FRIENDS]
    open_posts = Setting("future_posts", "friends_of_friends")
    solution = planned(account([*friends, open_posts], platform="facebook"))
    assert (summary(solution), solution.remaining) == ([("settings", "a1", 1)], ())


class Stubborn(Analyzer):
    """Finds something in any account with two posts, and blames the first."""

    id = title = "stubborn"
    rules = (Rule("stubborn.style", "Style", "", "", ""),)
    needs = ("posts",)

    def __init__(self, fails_on_a_copy=False):
        self.fails_on_a_copy = fails_on_a_copy

    def run(self, scene):
        (only,) = scene.accounts
        if self.fails_on_a_copy and len(only.posts) < 50:
            raise ValueError
        if len(only.posts) > 1:
            yield Finding(
                rule="stubborn.style",
                severity=Severity.HIGH,
                confidence=Confidence.HIGH,
                accounts=(only.id,),
                summary="",
                advice=(),
                evidence=(Evidence.of(only.id, only.posts[0]),),
            )


def test_what_cannot_be_stopped_is_said_to_remain():
    talkative = account([Post(str(n), ASSUMED_PUBLIC, START + n) for n in range(50)])
    solution = planned(talkative, analyzers=[Stubborn()])
    assert summary(solution) == [("make_private", "a1", 0)]
    assert [finding.seen_by for finding in solution.remaining] == [Observer.CONTACTS]
    assert planned(talkative, analyzers=[Stubborn()], goal=Goal(Observer.PUBLIC)).remaining == ()


def test_an_attack_that_crashes_on_the_copy_is_not_a_success():
    talkative = account([Post(str(n), PUBLIC, START + n) for n in range(50)])
    solution = planned(talkative, analyzers=[Stubborn(fails_on_a_copy=True)])
    assert (solution.changes, len(solution.remaining)) == ((), 1)


def test_cross_posts_need_far_more_delay_than_seconds():
    dice = random.Random(1)
    times = [START + dice.uniform(0, 400 * DAY) for _ in range(150)]
    first = account([Post(f"a{n}", PUBLIC, time) for n, time in enumerate(times)])
    second = account(
        [Post(f"b{n}", PUBLIC, t + 3) for n, t in enumerate(times[:60])], "a2", "bluesky"
    )
    scene = Scene(Observer.ARCHIVE, (first, second))
    ((_, wait),) = habits(analyze(scene, ANALYZERS).findings, ANALYZERS, scene)
    assert wait.seconds >= 6 * 3600


def test_stripping_names_does_not_pretend_to_hide_a_partner(sample_audit):
    (partner,) = (finding for finding in sample_audit.findings if finding.rule == "photos.partner")
    assert any(remedy.effect and "Crop" in remedy.action for remedy in partner.remedies)


def test_a_fixed_shift_does_not_average_out():
    lats, lons = np.full(100, life.HOME.lat), np.full(100, life.HOME.lon)
    home, dice = to_points(life.HOME.lat, life.HOME.lon), random.Random(0)

    def miss(spots):
        return metres(to_points(*np.mean([spot[:2] for spot in spots], axis=0)), home)

    fresh = [blurring.laplace_step(*spot, 2000, dice) for spot in zip(lats, lons, strict=True)]
    assert np.mean([miss([spot]) for spot in fresh]) == pytest.approx(2000, rel=0.2)
    assert miss(fresh) < 400
    fixed = blurring.by_fixed_shifts(dice)(lats, lons)
    assert len(set(fixed)) == 1
    assert miss(fixed) > 400


@given(st.lists(st.sampled_from(["me@example.org", "call 0113 496 0123", "tea"]), min_size=1))
def test_rewording_removes_every_detail_and_nothing_else(parts):
    owner = account([Post("p", PUBLIC, START, text="; ".join(parts))])
    text = edits.legible(planned(owner).after.accounts[0].posts[0].text)
    assert text.count("[removed]") == len(parts) - parts.count("tea")
    assert text.count("tea") == parts.count("tea")
    assert not any(char.isdigit() or char == "@" for char in text)


def test_a_former_username_is_not_offered_for_change():
    named = account(
        [ProfileField(FieldKind.USERNAME, "ilse_oxenfold_1991", PUBLIC)], "a1", "bluesky"
    )
    names = {FieldKind.USERNAME: "heron", FieldKind.FORMER_USERNAME: "ilse_oxenfold_1991"}
    hidden = account([ProfileField(kind, name, PUBLIC) for kind, name in names.items()], "a2")
    assert [(change.account, {*change.ids}) for change in planned(named, hidden).changes] == [
        ("a1", {"username"})
    ]


def test_places_that_outlast_the_rounds_go_as_a_whole(monkeypatch):
    monkeypatch.setattr(planner, "_GENTLE_ROUNDS", 1)
    hours = [23, 9, 14, 17, 20]
    others = [
        at(f"{spot}-{n}", START + (3 * n + spot) * DAY + hour * 3600, 53 + spot / 30, -1.5)
        for spot, visits in ((1, 4), (2, 3))
        for n, hour in enumerate(hours * visits)
    ]
    solution = planned(account([*nights(), *others]))
    assert solution.remaining == ()
    assert not any(post.place for post in solution.after.accounts[0].posts)
