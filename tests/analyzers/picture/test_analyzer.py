import pytest

from privaudit.analyzers.contract import Scene, Skip
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.picture import PLUGINS
from privaudit.model.actions import Action
from privaudit.model.levels import Observer
from privaudit.model.records import PUBLIC, KnownPlace, Photo, Place, PlaceKind, Post
from privaudit.remedies.edits import with_boxes_covered
from tests.analyzers.picture.support import OWNER, code, photo
from tests.support import account, scene

(ANALYZER,) = PLUGINS
TICKET = "M1VALE/ADA            EK7Q2XD MANLISXQ 0417 226Y023C0042 100"
CARD = "BEGIN:VCARD\r\nVERSION:3.0\r\nFN:{}\r\nTEL;TYPE=CELL:+441134960958\r\nEND:VCARD"


def found(*records):
    everything = Scene(Observer.ARCHIVE, (account(records),), supplied={"picture_text": True})
    analysis = analyze(everything, PLUGINS)
    assert analysis.statuses[0].status == "ran"
    return analysis.findings


def told(*records):
    return [(each.severity, each.revealed["value"]) for each in found(*records)]


@pytest.mark.parametrize(
    ("part", "severity", "value"),
    [
        (code(TICKET), "high", "VALE/ADA, K7Q2XD"),
        (code(r"WIFI:T:WPA;S:Attic;P:tea\;time1;;"), "high", "Attic, tea;time1"),
        (code("otpauth://totp/ada?secret=JBSWY3DP"), "critical", "JBSWY3DP"),
        (code("geo:53.8131,-1.5522?z=17"), "high", "53.8131,-1.5522"),
        (code(CARD.format("Ada Vale")), "high", "Ada Vale, +441134960958"),
        (code(CARD.format("Ben Roe")), "medium", "Ben Roe, +441134960958"),
        (code("MECARD:N:Vale,Ada;EMAIL:ada@vale.org;;"), "high", "ada@vale.org"),
        (code("@\n\x1e\rANSI 636000\nDCSVALE\nDAG27 TEASEL RD\n"), "high", "27 TEASEL RD"),
        ("Boarding pass|VALE/ADA|Booking ref: K7Q2XD|Seat 4A", "high", "K7Q2XD"),
        ("VALE/ADA|FLIGHT|SEAT|PNR|XQ2210|4A|K7Q2XD", "high", "K7Q2XD"),
        ("BOARDING PASS|VALE/ADA|FLIGHT XQ417 SEAT 4A PNR K7Q2XD", "high", "K7Q2XD"),
        ("Boarding pass|VALE/ADA|Flight XQ417|Seat 4A", "medium", "VALE/ADA"),
        ("Passenger|VALE/ADA|SEAT CONFIRMATION|4A|K7Q2XD", "high", "K7Q2XD"),
        ("AIRWAYS|Flight|XQ2210|Seat|4A|K7Q2XD", "high", "K7Q2XD"),
        ("SSID: Attic|Wi-Fi password: teatime-42", "high", "teatime-42"),
    ],
)
def test_what_a_code_or_pass_gives_away(part, severity, value):
    (finding,) = found(OWNER, photo(part))
    assert (finding.rule, finding.severity) == ("picture.code", severity)
    assert value in finding.revealed["value"] and value not in finding.summary


@pytest.mark.parametrize(
    "part",
    [
        code("https://bakery.example/menu"),
        code("WIFI:T:nopass;S:Library;;"),
        code(CARD.format("Teasel Bakery")),
        code("geo:0,0?q=bakery"),
        code("M1 motorway services"),
        code(""),
        "Free WiFi|Password: espresso1",
        "Gate 4|Seat 12",
    ],
)
def test_a_harmless_code(part):
    assert not found(OWNER, photo(part))


def test_a_label_s_code_that_repeats_the_postcode():
    label = "Ada Vale|27 Teasel Road|Leeds LS6 2QT"
    assert [f.subject for f in found(photo(label, code("JGB 8215 27 LS62QT1A")))] == ["address"]
    assert not found(photo(label, code("JGB 8215")))


@pytest.mark.parametrize(
    ("text", "plate"),
    [
        ("YD63 KXP", "YD63KXP"),
        ("KS:AV 4172", "KSAV4172"),
        ("nl 41-ZTK-8", "41ZTK8"),
        ("PL WZ 4172K", "WZ4172K"),
        ("4172 KXP", "4172KXP"),
        ("CALIFORNIA|8KXP172", "8KXP172"),
        ("BKXP 172", "BKXP172"),
        ("417 2093", "4172093"),
    ],
)
def test_a_passing_car_is_low(text, plate):
    assert told(photo(text)) == [("low", plate)]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "ROOM 101",
            "COVID-19",
            "RIO 2016",
            "EST. 1984",
            "12 MAY 24",
            "100TH",
            "750ML",
            "555-0142",
        ),
        *("iPhone 12", "£12.99", "10:30 PM", "Leeds|LS6 2QT", "Flight|XQ2210", "NO. 1234", "41720"),
    ],
)
def test_what_only_looks_like_a_plate(text):
    assert not found(photo(text), photo(text, day=9))


def test_a_plate_that_recurs_even_if_misread():
    assert told(photo("YD63 KXP"), photo("YD63 KXP", id="same day")) == [("low", "YD63KXP")]
    days = (photo(text, day=day) for day, text in enumerate(["YD63 KXP", "YD63 KXP", "Y063 KXP"]))
    assert told(*days) == [("medium", "YD63KXP")]


def test_a_private_home_raises_a_plate_only_for_who_holds_the_export():
    parked = photo("YD63 KXP", place=Place(PUBLIC, PlaceKind.DEVICE, 53.8131, -1.5522))
    findings = found(parked, KnownPlace("home", 53.8133, -1.5522))
    assert [(f.seen_by, f.severity) for f in findings] == [("archive", "medium"), ("public", "low")]
    assert told(parked, KnownPlace("home", 53.83, -1.5522)) == [("low", "YD63KXP")]


def test_two_reasons_make_a_plate_high():
    post = Post("1", PUBLIC, 0, text="Washed our new car", photos=("p0",))
    assert told(post, photo("YD63 KXP"), photo("YD63 KXP", day=9)) == [("high", "YD63KXP")]


def test_covering_ends_the_findings():
    pictured = account([photo("YD63 KXP"), photo(code(TICKET), "Seat 4A|Gate 9", day=1)])
    findings = found(*pictured.photos)
    fixes = [fix for each in findings for fix in ANALYZER.fixes(each, scene(pictured))]
    assert [fix.action for fix in fixes] == [Action.COVER] * 2
    after = with_boxes_covered(pictured, [item for fix in fixes for item in fix.records])
    assert not list(ANALYZER.run(scene(after.changed(photos=(*after.photos, photo("tea", day=2))))))


@pytest.mark.parametrize(
    ("records", "supplied", "reason"),
    [
        ([OWNER], {"picture_text": True}, "no photos"),
        ([Photo("p", PUBLIC, None, signature=b"x")], {}, "--no-picture-text"),
        ([Photo("p", PUBLIC, None)], {"picture_text": True}, "could be looked at"),
    ],
)
def test_unread_pictures_are_not_called_clean(records, supplied, reason):
    with pytest.raises(Skip, match=reason):
        list(ANALYZER.run(scene(account(records), **supplied)))
