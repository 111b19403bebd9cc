import random

import pytest

from privaudit.analyzers.common.lettering.entries import entries
from privaudit.analyzers.common.passages import Origin, passages
from privaudit.model.records import PUBLIC, FieldKind, Post, ProfileField
from tests.analyzers.picture.support import OWNER, block, photo
from tests.support import account


def said(*records):
    return {entry.kind.value: entry.value for entry in entries(account(records)) if entry.sure}


def words(*records):
    return [each.text for each in passages(account(records)) if each.origin is Origin.LETTERING]


@pytest.mark.parametrize("profile", [[], [OWNER]], ids=["loose", "named"])
@pytest.mark.parametrize(
    ("label", "address", "town"),
    [
        ("SHIP TO:|ADA VALE|310 N TEASEL AVE APT 4|AKRON OH 44303-1122", "310 N TEASEL", "AKRON"),
        ("Ada Vale|27 Teasel Road|Headingley|Leeds|LS6 2QT", "27 Teasel Road", "Leeds"),
        ("Miss A. Vale|Flat 3|27 Teasel Road|Leeds LS6 2QT", "27 Teasel Road", "Leeds"),
        ("Ada Vale|Apt 3, 27 Teasel St.|Akron, OH 44303", "Apt 3, 27 Teasel St.", "Akron"),
        ("Ada Vale|27 Teasel Road|Apt 3|Akron, OH 44303", "27 Teasel Road", "Akron"),
        ("Ada Vale|27 The Ridings|Otley LS21 1AB", "27 The Ridings", "Otley"),
        ("Ada Vale|27 Teasel Road, Leeds LS6 2QT", "27 Teasel Road", None),
        ("Ada Vale, 27 Teasel Road, Leeds LS6 2QT", "27 Teasel Road", None),
        ("Ada Vale|27 Teasel Road Leeds|LS6 2QT", "27 Teasel Road", None),
        ("DHL|Frau Ada Vale|Am Mühlbach 7|34117 Kassel", "Am Mühlbach 7", "Kassel"),
        ("Ada Vale|Calle del Pez, 12, 3º B|28004 Madrid", "Calle del Pez, 12", "Madrid"),
        ("Ada Vale|8 rue des Lilas|69003 Lyon", "8 rue des Lilas", "Lyon"),
        ("Ada Vale|12 Wattle St|Ballarat VIC 3350", "12 Wattle St", "Ballarat"),
        ("To: Ada Vale|Acme Stores Ltd|27 Teasel Road|Leeds LS6 2QT", "27 Teasel Road", "Leeds"),
        ("#Ada Vale|27 Teasel Road|Leeds LS6 2QT|Royal Mail", "27 Teasel Road", "Leeds"),
        ("Ada Vale|Rose Cottage|Teasel Lane|Otley|LS21 1AB", "Teasel Lane", "Otley"),
        ("Ada Vale|27 Church Road|Otley", "27 Church Road", "Otley"),
        ("Ada Vale|27 Teasel Rd|Akron OH 44303|or current resident|Sale", "27 Teasel", "Akron"),
        ("34117 Kassel|Teaselweg 27|Ada Vale", "Teaselweg 27", "Kassel"),
        ("Tenant: Ada Vale|27 Teasel Road|Leeds LS6 2QT", "27 Teasel Road", "Leeds"),
        ("Saved places|Home|27 Teasel Road", "27 Teasel Road", None),
        ("Name:|Address:|Ada Vale|27 Teasel Road", "27 Teasel Road", None),
        ("Delivering to|27 Teasel Road", "27 Teasel Road", None),
        ("FROM:|Toy Barn LLC|1 Mill Rd|Troy NY 12180|TO:|Ada Vale|27 Teasel Rd", "27 Teasel", None),
    ],
)
def test_a_label_gives_the_address(profile, label, address, town):
    found = said(*profile, photo(label))
    assert found["own_address"].startswith(address)
    assert found.get("residence") == town


def test_a_label_for_somebody_else_is_not_the_owner_s_home():
    label = photo("Ship to:|Ben Roe|27 Teasel Road|Leeds LS6 2QT")
    assert set(said(OWNER, label)) == {"address"}
    assert "own_address" in said(ProfileField(FieldKind.NAME, "a quiet heron", PUBLIC), label)
    assert "own_address" in said(OWNER, photo("Ship to:|Ben Vale|27 Teasel Road"))


def test_the_evidence_takes_in_the_name_and_the_town():
    label = block("Ship to:|Ada Vale|27 Teasel Road|Leeds LS6 2QT|2 kg")
    entry = entries(account([photo(label)]))[0]
    box = entry.passage.evidence(entry.start, entry.end).box
    assert (box.top, box.bottom) == (label.boxes[1].top, label.boxes[3].bottom)


@pytest.mark.parametrize("profile", [[], [OWNER]], ids=["loose", "named"])
@pytest.mark.parametrize(
    ("badge", "expected"),
    [
        ("St Oswin's Hospital|#Ada Vale|Midwife", {"employer": "St Oswin's Hospital"}),
        ("#ZENTRA|ADA|VALE|Employee 4471", {"employer": "ZENTRA"}),
        ("Zentra Labs|Ada Vale|ID: 4471", {"employer": "Zentra Labs"}),
        ("Marrow University|Ada Vale|Student", {"school": "Marrow University"}),
        ("Name: Ada Vale|Employer: Zentra|DOB 04/17/1990", {"birth_date": "04/17/1990"}),
    ],
)
def test_a_badge_or_form(profile, badge, expected):
    assert said(*profile, photo(badge)).items() >= expected.items()


def test_a_colleague_s_badge_is_not_the_owner_s():
    assert said(OWNER, photo("Zentra Labs|Ben Roe|Employee 4471")) == {}


@pytest.mark.parametrize(
    "board",
    [
        "#Ilse's first day of|1st grade|Teasel Hill Elementary|6 years old",
        "FIRST DAY|OF SCHOOL|Name: Ilse|Age: 6|School: Teasel Hill Elementary",
        "#Ilse|First day of Reception|Teasel Hill|Elementary|I am 6",
        "First day of school!|Ilse, age 6|Teasel Hill Elementary|Mrs. Roe's class",
        "Ilse is 6|Year 1|Teasel Hill Elementary|Favourite food: pasta",
        "When I grow up|a vet|My first day|My name is Ilse|I am 6|Teasel Hill Elementary",
    ],
)
def test_a_board_is_about_a_child_and_not_the_owner(board):
    expected = {"child_name": "Ilse", "child_age": "6", "child_school": "Teasel Hill Elementary"}
    assert said(OWNER, photo(board)).items() >= expected.items()
    assert words(OWNER, photo(board)) == []


@pytest.mark.parametrize(
    ("sign", "kind"),
    [("TEASEL ROAD LS6", "street"), ("27|Teasel Road", "street"), ("27", "house_number")],
)
def test_a_sign_counts_once_it_recurs(sign, kind):
    assert said(photo(sign), photo(sign, id="same day")) == {}
    assert set(said(photo(sign), photo(sign, day=9))) == {kind}


@pytest.mark.parametrize(
    ("other", "counts"),
    [
        (Post("1", PUBLIC, 0, text="snow outside our front door", photos=("p0",)), True),
        (Post("1", PUBLIC, 0, text="We live on Teasel Rd now"), True),
        (photo("Ada Vale|27 Teasel Rd|Leeds LS6 2QT", day=40), True),
        (Post("1", PUBLIC, 0, text="Teasel Road, at last", photos=("p0",)), False),
        (Post("1", PUBLIC, 0, text="snow outside our front door"), False),
        (photo("Ada Vale|27 Teasel Lane|Leeds LS6 2QT", day=40), False),
    ],
)
def test_a_sign_seen_once_counts_if_something_ties_it_to_home(other, counts):
    assert ("street" in said(OWNER, photo("TEASEL ROAD"), other)) == counts


@pytest.mark.parametrize("profile", [[], [OWNER]], ids=["loose", "named"])
@pytest.mark.parametrize(
    "text",
    [
        "#Golden Wok|27 Teasel Road|Leeds LS6 2QT",
        "Rosa's Bakery|27 Teasel Road|Leeds LS6 2QT|0113 496 0958",
        "Ben Roe|27 Teasel Road|Leeds LS6 2QT|Open daily",
        "Ben Roe|Solicitor|27 Teasel Road|Leeds LS6 2QT",
        "Blue Door|27 Teasel Road|Leeds LS6 2QT|0113 496 0958",
        "ONE WAY",
        "We need drivers|Ring 0113 496 0958",
        "Talk by Ben Roe|27 Teasel Road|Leeds LS6 2QT",
        "Ben Roe|27 Teasel Road|Leeds LS6 2QT|Friday 8 pm",
        "We have moved!|Visit us at 27 Teasel Road",
        "#Ada Vale|Live in concert|27 Teasel Road|Tickets 0113 496 0958",
        "Back to school sale|Teasel Hill Elementary",
        "© Ada Vale Photography|ada@vale.org",
        "Ben Roe|Senior Analyst",
        "I LIVE AT 27 TEASEL ROAD|SAID NO ONE EVER",
        "Me: I work at a bank|Also me: no money",
    ],
)
def test_what_is_on_show_to_everybody_stays_quiet(profile, text):
    records = (*profile, photo(text), photo(text, day=9))
    assert (said(*records), words(*records)) == ({}, [])


@pytest.mark.parametrize(
    "parts",
    [
        [block("9:41", top=0.01), "0113 496 0958"],
        ["Settings|Phone|0113 496 0958|Sign out"],
        ["Hey, what's the number?|It's 0113 496 0958"],
        [block("9:41", top=0.01), "her first day of 1st grade!|ring 0113 496 0958"],
        ["LOST CAT|CALL ME ON 0113 496 0958"],
        ["so I work at Zentra now|and we moved to Leeds"],
        ["Ada Vale|ada@vale.org"],
        ["4111 1111 1111 1111|VALID THRU 04/29"],
        ["4111 1111 1111 1111|04/29"],
    ],
)
def test_screenshots_notes_and_cards_are_read_like_posts(parts):
    assert parts[-1].replace("|", "\n") in words(OWNER, photo(*parts))


def test_any_lines_give_spans_inside_their_passages():
    dice = random.Random(0)
    lines = "Name:|To|Ada Vale|27 Teasel Road|LS6 2QT|█████|First day|School|6|Age|Staff|x|:|山"
    for _ in range(300):
        blocks = ("|".join(dice.choices(lines.split("|"), k=dice.randint(1, 7))) for _ in "ab")
        for entry in entries(account([OWNER, photo(*blocks)])):
            assert 0 <= entry.start < entry.end <= len(entry.passage.text) and entry.value


def test_labels_whose_values_are_covered_claim_no_other_text():
    caption = block("Summer Fair|Teasel Park", top=0.8)
    for board in ("Back to school|Name|School", "Back to school|Name|████|School|████████"):
        assert said(photo(board, caption)) == {}
