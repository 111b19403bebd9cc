import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from privaudit.analyzers.link.naming import SIGNAL
from privaudit.model.records import (
    PRIVATE,
    PUBLIC,
    Box,
    Inscription,
    InscriptionKind,
    Photo,
    PostKind,
)
from tests.analyzers.link.support import audit, posting, verdict, with_fields
from tests.support import account

NAMED = with_fields(
    posting(["Good morning."]),
    name="Zoë M. O'Farrell",
    username="zofarrell_88",
    link="https://www.zoe-draws.example/about",
    email="zoe@farrell.example",
    phone="+44 7700 900123",
)


def telling(text, **fields):
    return posting([text], "a2", "reddit", **fields)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Thanks for reading. Zoë O'Farrell", "Zoë O'Farrell"),
        ("é it is me, zoe ofarrell, again", "zoe ofarrell"),
        ("by ZOE M O’FARRELL", "ZOE M O’FARRELL"),
        ("#ZoeOFarrell was here", "ZoeOFarrell"),
        ("my main is @zofarrell_88.", "zofarrell_88"),
        ("more at zoe-draws.example/about!", "zoe-draws.example/about"),
        ("write to zoe [at] farrell [dot] example", "zoe [at] farrell [dot] example"),
        ("ring 07700 900 123", "700 900 123"),
    ],
)
def test_a_detail_of_the_other_account_is_found_where_it_stands(text, words):
    (found,) = (each for each in audit(NAMED, telling(text)) if each.rule == "link.name")
    assert found.severity == "high" and "farrell" not in found.summary.lower()
    assert words in {text[slice(*item.span)] for item in found.evidence if item.span}


@pytest.mark.parametrize(
    "text",
    [
        "Zoe says that Colin Farrell is in it",
        "zoe o'farrells are a kind of biscuit",
        "@zofarrell_889 good point",
        "zoe-draws.example/about-cats is another site",
        "order 7700 900 1234 has shipped",
        "███ █████████ was here",
    ],
)
def test_look_alikes_are_no_match(text):
    assert SIGNAL.compare(NAMED, telling(text)) is None


def test_a_display_name_that_is_an_everyday_phrase_ties_nothing():
    owl = with_fields(posting(["Hello."]), name="Early Bird", username="morning")
    assert verdict(owl, telling("I am an early bird, up every morning")).severity == "info"


def test_a_common_name_counts_for_less_and_a_repost_for_little():
    common = with_fields(posting(["Hello."]), name="John Smith")
    rare = SIGNAL.compare(NAMED, telling("by Zoe O'Farrell")).log_ratio
    assert 0 < SIGNAL.compare(common, telling("by John Smith")).log_ratio < rare - 3
    assert SIGNAL.compare(NAMED, telling("by Zoe O'Farrell", kind=PostKind.REPOST)).log_ratio <= 5


def test_a_name_in_a_picture_is_pointed_at_by_its_box():
    box = Box(0.1, 0.2, 0.5, 0.3)
    badge = Inscription(InscriptionKind.LETTERING, "ZOE O'FARRELL", PUBLIC, (box,))
    other = account([Photo("f1", PUBLIC, None, inscriptions=(badge,))], "a2")
    assert [item.box for item in SIGNAL.compare(NAMED, other).evidence] == [box]


def test_a_detail_that_only_the_export_holds_is_no_public_tie():
    hidden = with_fields(posting(["Hello."]), PRIVATE, name="Zoe O'Farrell")
    found = audit(hidden, telling("by Zoe O'Farrell"))
    assert [each.seen_by for each in found if each.rule == "link.name"] == ["archive"]


def test_one_address_in_the_words_of_both_is_a_tie():
    first = posting(["Commissions: inkwell.q@post.example.org"])
    match = SIGNAL.compare(first, telling("email me at inkwell.q@post.example.org"))
    assert {item.account for item in match.evidence} == {"a1", "a2"}


def test_a_name_without_spaces_is_found_inside_a_sentence():
    named = with_fields(posting(["Hello."]), name="山田花子")
    assert SIGNAL.compare(named, telling("作者は山田花子です")).evidence[0].span == (3, 7)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=20), st.text(max_size=20))
def test_any_field_can_be_searched_for_and_spans_stay_in_the_text(value, around):
    fields = dict.fromkeys(("name", "username", "link", "email", "phone"), value)
    text = f"{around} {value} {around}"
    match = SIGNAL.compare(with_fields(account([]), **fields), telling(text))
    assert all(item.span[1] <= len(text) for item in (match.evidence if match else ()))
