"""Every analyzer and the planner, on small random accounts."""

import dataclasses
import random
from operator import methodcaller

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.engine import analyze
from privaudit.api.plugins import load_plugins
from privaudit.model import records as r
from privaudit.model.account import RECORD_KINDS, Account
from privaudit.model.audit import Status
from privaudit.model.levels import Observer, Severity
from privaudit.model.memo import Token
from privaudit.remedies.attack import Goal
from privaudit.remedies.blurring import blurred, to_nothing
from privaudit.remedies.planner import habits, solve

ANALYZERS = load_plugins().analyzers
DAY, START = 86_400, 1_700_006_400
SHOWN = (r.PUBLIC, r.PUBLIC, r.ASSUMED_PUBLIC, r.CONTACTS)
ORIGINS = [(53.8, -1.5), (-16.8, 180.0), (65.0, -180.0), (90.0, 0.0), (-90.0, 40.0), (0.0, 0.1)]
# Every invented value holds this, so that a leak of any of them is easy to see.
MARK = "zq"
PEOPLE = [
    *(r.Person(f"Zq{name} Zqson") for name in ("ada", "ben", "cy", "dee", "eli")),
    r.Person(handle="zqheron"),
    r.Person("Zqfay {Zq}", "zqfay", "zq7"),
    r.Person(id="zq8"),
]
VENUES = ["", "Zq Cafe", "Zq {Gym}", "Zqton Clinic"]
TEXTS = [
    "",
    "zq tea",
    "Ring 0113 496 0123 or write to zq@example.org",
    "I live at 12 Zqton Road",
    "The zq kettle has boiled dry again and nobody in this house will own up",
]
FIELDS = {
    r.FieldKind.BIRTHDAY: ["1990-01-01", "--03-04"],
    r.FieldKind.TIME_ZONE: ["Europe/London", "Zq/Nowhere"],
    r.FieldKind.LINK: ["https://instagram.com/zqheron"],
    r.FieldKind.USERNAME: ["zqheron", "zqwren", "@"],
}
FACES = np.random.default_rng(0).normal(0, 0.1, (4, 128)).astype(np.float32)


class Life:
    """Draws records that share a few spots, people and words, so that attacks find something."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.pick = self.dice.choice
        self.origin = self.pick(ORIGINS)

    def some(self, items, most=2):
        return tuple(self.dice.sample(items, self.dice.randint(0, most)))

    def time(self):
        day = self.pick([self.dice.randrange(90), 7 * self.dice.randrange(13)])
        return START + day * DAY + self.pick([1, 10, 18, 23]) * 3600 + self.pick([0, 20, 500])

    def position(self):
        lat, lon = self.origin
        step = self.pick([0, 0, 0, 0.0002, 0.02, 0.02, 3])
        return lat - step if lat > 0 else lat + step, (lon + step + 180) % 360 - 180

    def place(self, audiences):
        position = self.position() if self.dice.random() < 0.8 else (None, None)
        kind = self.pick([*r.PlaceKind, r.PlaceKind.DEVICE])
        place = r.Place(self.pick([*audiences, r.PRIVATE]), kind, *position, self.pick(VENUES))
        return self.pick([place, place, place, None])

    def post(self, id, time, audiences):
        return r.Post(
            id,
            self.pick(audiences),
            time,
            self.pick([*r.PostKind, r.PostKind.POST]),
            self.pick(TEXTS),
            self.place(audiences),
            links=self.some(FIELDS[r.FieldKind.LINK], 1),
            tagged=self.some(PEOPLE),
            mentioned=self.some(PEOPLE),
            photos=self.some([f"{id}p"], 1),
            time_slack=self.pick([0, 0, 60, DAY / 2]),
        )

    def photo(self, id, time, audiences):
        faces = tuple(
            r.Face(0.3 + n / 8, 0.5, 0.1, 0.1, self.pick(["", PEOPLE[n].name]), FACES[n].tobytes())
            for n in self.pick([(), (0, 1), (0, 1), (0, 2, 3)])
        )
        camera = r.Camera(self.pick([*audiences, r.PRIVATE]), "zq1", "zq123", "Zqada")
        return r.Photo(
            f"{id}p",
            self.pick(audiences),
            time,
            place=self.place(audiences),
            camera=self.pick([camera, None]),
            tagged=self.some(PEOPLE, 1),
            faces=faces,
            is_profile=self.dice.random() < 0.1,
        )

    def track(self, id, audiences):
        lats, lons = np.array([self.position() for _ in range(self.pick([1, 2, 30]))]).T
        times = self.time() + 900.0 * np.arange(len(lats))
        return r.Track(id, self.pick(audiences), times, lats, lons, self.pick([True, False]))

    def records(self, prefix, audiences):
        pick, undated = self.pick, self.pick([0, 0.1, 0.1, 1])
        size = pick([0, 1, 6, 40, 70])
        for n in range(size):
            time = None if self.dice.random() < undated else self.time()
            yield self.post(f"{prefix}{n}", time, audiences)
            if n % 2:
                yield self.photo(f"{prefix}{n}", time, audiences)
        for n in range(pick([0, 0, min(size, 8)])):
            yield self.track(f"{prefix}{n}t", audiences)
        for person in self.some(PEOPLE, min(size, len(PEOPLE))):
            relation = pick([r.Relation.FRIEND, pick([*r.Relation])])
            yield r.Contact(person, relation, pick(audiences), pick([None, self.time()]), "Zq Ltd")
        for kind in self.some([*r.FieldKind], min(size, 10)):
            value = pick(FIELDS.get(kind, ["Zqada Zqson", "Zqton", "?"]))
            yield r.ProfileField(kind, value, pick(audiences))
        if size > 1 and pick([True, False]):
            yield r.Chat(prefix, self.some(PEOPLE, 6), pick(audiences))
            yield r.KnownPlace(pick(["home", "work"]), *self.position(), pick(audiences))
            yield r.Setting("future_posts", "friends_of_friends", pick(audiences))


def scenes(seed):
    """The same accounts, without and with further private records."""
    life = Life(seed)
    platforms = life.dice.sample(["x", "facebook", "instagram", "photos"], life.pick([1, 2]))
    owned = {f"a{n}": platform for n, platform in enumerate(platforms, 1)}
    shown = {id: [*life.records("s", SHOWN)] for id in (*owned, "c1")}
    full = {id: [*shown[id], *life.records("h", [r.PRIVATE])] for id in shown}
    return [
        Scene(
            Observer.ARCHIVE,
            tuple(Account.of(id, platform, records[id]) for id, platform in owned.items()),
            (Account.of("c1", "x", records["c1"]),),
            {"pixels": "hog"},
        )
        for records in (shown, full)
    ]


def findings_in(scene):
    analysis = analyze(scene, ANALYZERS)
    assert [each for each in analysis.statuses if each.status is Status.FAILED] == []
    return analysis.findings


def forgetting(scene):
    """Without what was derived earlier, so that a stale result cannot agree with itself."""
    fresh = tuple(
        dataclasses.replace(each, lineage=Token(), batch=Token()) for each in scene.accounts
    )
    return dataclasses.replace(scene, accounts=fresh)


def seen_from_outside(findings):
    return [replace(f, confirmation=None) for f in findings if f.seen_by is not Observer.ARCHIVE]


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_private_records_change_nothing_for_outsiders_and_no_value_escapes(seed):
    without, with_private = map(findings_in, scenes(seed))
    assert seen_from_outside(with_private) == seen_from_outside(without)
    for finding in with_private:
        evidence = tuple(replace(item, value="") for item in finding.evidence)
        shown = replace(finding, slots={}, revealed={}, identity="", evidence=evidence)
        assert MARK not in repr(shown).lower()


@pytest.mark.parametrize("level", [Severity.LOW, Severity.MEDIUM])
@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_a_plan_owns_up_to_all_that_a_fresh_scan_finds(level, seed):
    scene, goal = scenes(seed)[1], Goal(level=level)
    findings = findings_in(scene)
    solution = solve(scene, ANALYZERS, findings, goal)
    assert all(change.seconds for _, change in habits(findings, ANALYZERS, scene))
    rescan = findings_in(forgetting(solution.after))
    assert findings_in(solution.after) == rescan
    left = {(f.rule, f.accounts, f.summary) for f in rescan if goal.is_missed_by(f)}
    assert left <= {(f.rule, f.accounts, f.summary) for f in solution.remaining}


@settings(max_examples=3, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_nothing_stale_is_remembered_when_one_kind_of_record_goes(seed):
    scene = scenes(seed)[1]
    findings_in(scene)
    edits = [lambda each: blurred(each, to_nothing)]
    edits += [methodcaller("changed", **{kind: ()}) for kind in RECORD_KINDS]
    for edit in edits:
        after = dataclasses.replace(scene, accounts=tuple(map(edit, scene.accounts)))
        assert findings_in(after) == findings_in(forgetting(after))
