import msgspec
import numpy as np
import pytest

import privaudit
from privaudit.analyzers.contract import Skip
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.metadata import PLUGINS
from privaudit.analyzers.metadata.analyzer import FileMetadata
from privaudit.model.levels import Observer
from privaudit.model.records import (
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Camera,
    Face,
    FieldKind,
    Holding,
    HoldingKind,
    KnownPlace,
    Person,
    Photo,
    Place,
    PlaceKind,
    Post,
    ProfileField,
    Track,
)
from tests.media.builders import LEEDS, XMP_IN_LEEDS, exif, jpeg, mwg, picture, xmp
from tests.support import account, read_account, scene, write_folder

TELLING = picture(
    exif=exif((53.8123, -1.5567), shot={0xA430: "Ana Quill", 0xA431: "SN998877"}),
    xmp=xmp(mwg(0.5, 0.5, 0.2, 0.2, "Ben Marrow")),
)


def findings_of(subject):
    return analyze(scene(subject, observer=Observer.ARCHIVE), PLUGINS).findings


def by_rule(subject):
    return {finding.rule: finding for finding in findings_of(subject)}


def located(id, shown, place, kind=PlaceKind.DEVICE):
    return Photo(id, shown, 1.6e9, place=Place(place, kind, *LEEDS))


def test_a_telling_file_raises_each_rule(tmp_path):
    found = by_rule(read_account(write_folder(tmp_path, {"a.jpg": TELLING})))
    assert {rule: each.severity for rule, each in found.items()} == {
        "metadata.gps": "high",
        "metadata.serial": "medium",
        "metadata.owner": "medium",
        "metadata.people": "medium",
    }
    assert all(each.seen_by == "public" and each.assumed and each.advice for each in found.values())
    revealed = found["metadata.gps"].revealed
    assert (revealed["lat"], revealed["lon"]) == pytest.approx((53.8123, -1.5567))


@pytest.mark.parametrize("value", ["53.81", "1.556", "Quill", "SN998877", "Marrow"])
def test_values_are_shown_only_on_request(tmp_path, value):
    folder = write_folder(tmp_path, {"Quill.jpg": TELLING})
    assert value.encode() not in msgspec.json.encode(privaudit.scan([folder]).findings)
    assert value.encode() in msgspec.json.encode(privaudit.scan([folder], reveal=True).findings)


def test_every_located_file_is_an_item_of_its_own(tmp_path):
    files = {"a.jpg": jpeg(LEEDS), "b.jpg": jpeg(LEEDS), "c.jpg": jpeg((1, 2)), "d.jpg": picture()}
    gps = by_rule(read_account(write_folder(tmp_path, files)))["metadata.gps"]
    assert sorted(item.member for item in gps.evidence) == ["a.jpg", "b.jpg", "c.jpg"]
    assert len({item.record for item in gps.evidence}) == len(gps.revealed["positions"]) == 3
    assert "lat" not in gps.revealed


def test_a_sidecar_does_not_hide_the_position_in_its_picture(tmp_path):
    files = {"a.jpg": jpeg((1, 2)), "a.xmp": XMP_IN_LEEDS}
    gps = by_rule(read_account(write_folder(tmp_path, files)))["metadata.gps"]
    lats = {item["member"]: item["lat"] for item in gps.revealed["positions"]}
    assert lats == pytest.approx({"a.jpg": 1, "a.xmp": 53.8})


def test_each_observer_gets_only_the_positions_that_they_see():
    records = [
        located("open", PUBLIC, PUBLIC),
        located("friends", CONTACTS, PUBLIC),
        located("stripped", PUBLIC, PRIVATE),
    ]
    found = [each for each in findings_of(account(records)) if each.rule == "metadata.gps"]
    assert [(f.seen_by, f.severity, [e.record for e in f.evidence]) for f in found] == [
        ("public", "high", ["open"]),
        ("contacts", "high", ["friends"]),
        ("archive", "medium", ["stripped"]),
    ]


def test_innocent_records_raise_nothing():
    records = [
        located("venue", PUBLIC, PUBLIC, PlaceKind.VENUE),
        Photo("model only", PUBLIC, None, camera=Camera(PUBLIC, "Q1")),
        Photo("unnamed face", PUBLIC, None, faces=(Face(0.5, 0.5, 0.1, 0.1),)),
        Photo("platform tag", PUBLIC, None, tagged=(Person("Ben Roe"),)),
        Post("check-in", PUBLIC, 1.6e9, place=Place(PUBLIC, PlaceKind.DEVICE, *LEEDS)),
        ProfileField(FieldKind.EMAIL, "ana@example.org", PUBLIC),
        ProfileField(FieldKind.EMAIL, "ana@example.org", PRIVATE),
        Holding(HoldingKind.MESSAGES, 0, "messages.json"),
    ]
    assert findings_of(account(records)) == ()


def test_no_photos_is_a_skip():
    with pytest.raises(Skip):
        list(FileMetadata().run(scene(account([]))))


def test_private_records_are_counted_for_the_archive_observer():
    column = np.arange(1.0, 6.0)
    records = [
        located("photo", PUBLIC, PRIVATE),
        Post("post", PRIVATE, 1.6e9, place=Place(PUBLIC, PlaceKind.VENUE, *LEEDS)),
        Track("history", PRIVATE, column + 1.6e9, column, column),
        KnownPlace("home", *LEEDS),
        Holding(HoldingKind.IP_ADDRESSES, 3, "logins.json"),
        Holding(HoldingKind.MESSAGES, 1000, "inbox/1.json"),
        Holding(HoldingKind.MESSAGES, 200, "inbox/2.json"),
        ProfileField(FieldKind.PHONE, "+441632960000", PRIVATE),
    ]
    found = by_rule(account(records))["metadata.archive"]
    assert (found.seen_by, found.severity, len(found.evidence)) == ("archive", "high", 8)
    assert found.measures == {
        "labelled_places": 1,
        "positions": 7,
        "messages": 1200,
        "ip_addresses": 3,
        "phone_numbers": 1,
    }
    assert "1,200 private messages" in found.summary


def test_an_archive_without_positions_is_still_not_fit_to_hand_over():
    (found,) = findings_of(account([Holding(HoldingKind.IP_ADDRESSES, 3, "logins.json")]))
    assert found.severity == "high"
