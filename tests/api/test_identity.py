"""A finding keeps its name across exports and clean-ups, and nothing else inherits it."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.engine import analyze
from privaudit.api.plugins import load_plugins
from privaudit.gate.baseline import BaselineFinding, baseline_of
from privaudit.mask.identity import Fingerprinter
from privaudit.model.levels import Observer
from privaudit.model.records import (
    CONTACTS,
    PUBLIC,
    FieldKind,
    Place,
    PlaceKind,
    Post,
    ProfileField,
)
from tests.support import account

PLUGINS = load_plugins()
DAY, START = 86400, 1_700_006_400
NAMES = Fingerprinter((account([]),))


def found(rule, records):
    analyzers = [each for each in PLUGINS.analyzers if rule in (r.id for r in each.rules)]
    findings = analyze(Scene(Observer.ARCHIVE, (account(records),)), analyzers).findings
    return BaselineFinding(next(f for f in findings if f.rule == rule), PLUGINS.rules[rule], NAMES)


def nights(lat, lon, prefix="n"):
    dice = random.Random(0)
    spots = ((lat + dice.gauss(0, 1e-4), lon + dice.gauss(0, 1e-4)) for _ in range(40))
    return [
        Post(f"{prefix}{n}", PUBLIC, START + n * 3 * DAY + 23 * 3600, place=place)
        for n, place in enumerate(Place(PUBLIC, PlaceKind.DEVICE, *spot) for spot in spots)
    ]


def is_accepted(old, new):
    return baseline_of([old]).accepts(new)


def fingerprint(candidate):
    return candidate.entry().fingerprint


@settings(max_examples=15)
@given(st.sets(st.integers(0, 39), max_size=6))
def test_a_home_keeps_its_identity_when_any_few_posts_go(gone):
    posts = nights(53.81, -1.56)
    old = found("places.home", posts)
    new = found("places.home", [post for n, post in enumerate(posts) if n not in gone])
    assert fingerprint(new) == fingerprint(old)
    assert is_accepted(old, new)


def test_a_home_keeps_its_identity_in_private_but_is_new_once_public():
    posts = nights(53.81, -1.56)
    public = found("places.home", posts)
    private = found("places.home", [replace(post, visibility=CONTACTS) for post in posts])
    assert fingerprint(private) == fingerprint(public)
    assert (is_accepted(public, private), is_accepted(private, public)) == (True, False)


@settings(max_examples=15)
@given(st.floats(-0.1, 0.1), st.floats(-0.1, 0.1))
def test_another_home_is_never_accepted_however_close(north, east):
    old = found("places.home", nights(53.81, -1.56))
    assert not is_accepted(old, found("places.home", nights(53.81 + north, -1.56 + east, "m")))


def bio(text):
    return found("text.contact", [ProfileField(FieldKind.BIO, text, PUBLIC)])


@given(st.integers(10, 999), st.sampled_from(["Weir Lane", "Mill Road", "Heron Street"]))
def test_an_address_is_known_by_itself_and_not_by_the_bio(number, street):
    old = bio("I live at 9 Weir Lane")
    assert is_accepted(old, bio("Tea, ferns. I live at 9 Weir Lane"))
    assert not is_accepted(old, bio(f"I live at {number} {street}"))


def test_a_fingerprint_cannot_single_out_a_value():
    finding = found("places.home", nights(53.81, -1.56)).finding
    squares = [NAMES.of_finding(replace(finding, identity=str(n))) for n in range(20_000)]
    assert len(set(squares)) == 256


def test_a_released_baseline_accepts_its_home_and_no_other(cli, shared, tmp_path):
    folder = shared / "released/0.1.0"
    accepted = cli("check", folder / "x.zip", "--baseline", folder / "baseline.json", "--json").json
    failing = accepted["check"]["failing"]
    assert accepted["check"]["accepted"] >= 1
    assert "places.home" not in {
        f["rule"] for f in accepted["findings"] if f["fingerprint"] in failing
    }
    other = json.loads((folder / "baseline.json").read_text())
    other["accepted"][-1]["fingerprint"] = "0" * 16
    (path := tmp_path / "other.json").write_text(json.dumps(other))
    assert cli("check", folder / "x.zip", "--baseline", path).code == 1


@pytest.mark.parametrize(("record", "is_provable"), [("post", True), ("bio", False)])
def test_version_1_accepts_only_what_its_id_fixes(record, is_provable):
    text = "Ring 0113 496 0123"
    records = {
        "post": Post("p", PUBLIC, 1, text=text),
        "bio": ProfileField(FieldKind.BIO, text, PUBLIC),
    }
    candidate = found("text.contact", [records[record]])
    finding = candidate.finding
    entry = replace(
        candidate.entry(),
        fingerprint=NAMES.of_version_1(finding, "public", finding.subject),
        items=tuple(map(NAMES.of_record, finding.evidence)),
        seen_by=None,
    )
    old = replace(baseline_of([]), version=1, accepted=(entry,))
    assert old.accepts(candidate) == is_provable


def test_another_undated_waypoint_is_not_accepted(cli, tmp_path):
    route, baseline = tmp_path / "route.gpx", tmp_path / "baseline.json"
    route.write_text('<gpx><wpt lat="53.8391" lon="-1.4987"/></gpx>')
    cli("check", route, "--write-baseline", baseline)
    assert cli("check", route, "--baseline", baseline).code == 0
    route.write_text('<gpx><wpt lat="53.7391" lon="-1.4987"/></gpx>')
    assert cli("check", route, "--baseline", baseline).code == 1
