import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.common.spelling import qgram_similarity
from privaudit.analyzers.link.profile.comparing import SIGNAL
from privaudit.model.levels import Observer
from privaudit.model.records import PRIVATE, PUBLIC, FieldKind, ProfileField
from tests.analyzers.link.support import rate_of
from tests.support import account

ONE_IN_100 = math.log(100)


def profile(id, **values):
    return account([ProfileField(FieldKind(k), value, PUBLIC) for k, value in values.items()], id)


def compare(one, other):
    return SIGNAL.compare(profile("a1", **one), profile("a2", **other))


@pytest.mark.parametrize(
    ("one", "other", "named"),
    [
        ({"name": "Tamsin Varleigh"}, {"name": "Varleigh, Tamsin"}, "the name"),
        ({"name": "Tamsin Varleigh"}, {"name": "Tamsin Varliegh"}, "the name"),
        ({"name": "Zoë Varleigh"}, {"name": "𝐙𝐨𝐞 𝐕𝐚𝐫𝐥𝐞𝐢𝐠𝐡 🐦"}, "the name"),
        ({"name": "Tamsin Varleigh"}, {"name": "T. Varleigh"}, "the name"),
        ({"username": "quietheron_lds"}, {"username": "quiet.heron.lds2"}, "the username"),
        ({"username": "quietheron.bsky.social"}, {"username": "QuietHeron"}, "the username"),
        ({"name": "Tamsin Varleigh"}, {"former_username": "tvarleigh91"}, "former username on"),
        ({"email": "tvarleigh@example.org"}, {"username": "tvarleigh"}, "e-mail address on"),
        ({"email": "Jo+x@example.org"}, {"email": "jo@example.org"}, "the e-mail address"),
        ({"phone": "+441134960123"}, {"phone": "0113 496 0123"}, "the phone number"),
        ({"link": "https://www.a.example/me/"}, {"link": "a.example/me?utm_source=x"}, "website"),
        ({"birthday": "1991-03-14"}, {"birthday": "--03-14"}, "the birthday"),
        (
            {"bio": "Cartographer. Herons, sourdough, tea"},
            {"bio": "cartographer | herons | sourdough"},
            "the bio",
        ),
    ],
)
def test_a_match_names_the_field_and_never_its_value(one, other, named):
    match = compare(one, other)
    assert match.log_ratio > ONE_IN_100 - 0.5
    assert named in match.summary
    assert match.advice
    assert [item.record for item in match.evidence] == [*one, *other]
    assert not any(value in repr(match) for value in (*one.values(), *other.values()))
    assert compare(other, one).log_ratio == pytest.approx(match.log_ratio)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"name": "John Smith"}, {"name": "John Varleigh"}),
        ({"username": "anna_photography"}, {"username": "mike.photography"}),
        ({"username": "john1990"}, {"username": "sarah1990"}),
        ({"username": "thecrosswordfan"}, {"name": "Ilse Ross"}),
        ({"email": "ilse@example.org"}, {"email": "bram@example.org"}),
        ({"bio": "Views are my own. Runner"}, {"bio": "Dad and teacher. Views are my own"}),
        ({"city": "Leeds"}, {"city": "Leeds, England"}),
        ({"birthday": "--01-01"}, {"birthday": "1990-01-01"}),
        ({"link": "a.example/ilse"}, {"link": "a.example/bram"}),
    ],
)
def test_what_strangers_share_is_no_match(one, other):
    match = compare(one, other)
    assert match.log_ratio < ONE_IN_100 - 1
    assert (rate_of(match) or 1) > 0.01
    assert not match.is_open


@pytest.mark.parametrize(
    ("field", "common", "rare"),
    [("name", "James Smith", "Tamsin Varleigh"), ("username", "james", "qzheron")],
)
def test_a_rare_value_counts_for_more(field, common, rare):
    usual, unusual = (compare({field: value}, {field: value}).log_ratio for value in (common, rare))
    assert unusual > usual + 3


def test_a_missing_field_counts_for_nothing_and_a_different_one_against():
    name = {"name": "Tamsin Varleigh"}
    born = name | {"birthday": "1991-03-14"}
    assert compare(born, name).log_ratio == compare(name, name).log_ratio
    assert (
        compare(born, name | {"birthday": "1960-11-02"}).log_ratio < compare(name, name).log_ratio
    )


def test_a_name_and_a_handle_made_from_it_count_once_but_are_both_named():
    name = {"name": "Tamsin Varleigh"}
    both = name | {"username": "tamsin.varleigh"}
    assert compare(both, both).log_ratio == compare(name, name).log_ratio
    assert "name and username" in compare(both, both).summary


def test_only_measured_fields_get_a_measured_rate():
    assert rate_of(compare({"name": "Ilse Holtby"}, {"name": "Ilse Holtby"})) <= 0.001
    assert rate_of(compare({"username": "qzheron"}, {"username": "qzheron"})) is None


@pytest.mark.parametrize(
    ("one", "other", "is_open"),
    [
        ({"name": "Tamsin Varleigh"}, {"name": "tamsin varleigh 🐦"}, True),
        ({"username": "tamsin.varleigh"}, {"username": "Tamsin_Varleigh"}, True),
        ({"name": "山田花子"}, {"name": "山田 花子"}, True),
        ({"name": "Tamsin"}, {"name": "Tamsin"}, False),
        (
            {"name": "🐦", "username": "_", "bio": "a"},
            {"name": "🐦", "username": "__", "bio": "b"},
            False,
        ),
        ({"username": "tvarleigh"}, {"former_username": "tvarleigh"}, False),
        ({"name": "Tamsin Varleigh"}, {"former_name": "Tamsin Varleigh"}, False),
    ],
)
def test_accounts_are_open_only_under_one_current_name(one, other, is_open):
    assert compare(one, other).is_open is is_open


def test_hidden_fields_count_only_for_the_archive():
    email = ProfileField(FieldKind.EMAIL, "jo@example.org", PRIVATE)
    accounts = [
        account([email, ProfileField(FieldKind.USERNAME, handle, PUBLIC)], handle)
        for handle in ("heron", "kestrel")
    ]
    assert SIGNAL.compare(*accounts).log_ratio > 10
    assert SIGNAL.compare(*(each.seen_by(Observer.PUBLIC) for each in accounts)).log_ratio == 0


def test_an_empty_profile_cannot_be_compared():
    assert isinstance(compare({"name": "Ilse Holtby"}, {"time_zone": "UTC"}), NothingToCompare)


def test_one_handle_is_called_rare_or_common():
    assert "rare" in SIGNAL.distinctive(profile("a1", username="quietheron_lds"))
    assert "many people" in SIGNAL.distinctive(profile("a1", username="john1990"))
    assert SIGNAL.distinctive(profile("a1", name="Ilse")) is None


fields = st.dictionaries(st.sampled_from([kind.value for kind in FieldKind]), st.text(max_size=30))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(fields, fields)
def test_any_profiles_give_a_finite_weight(one, other):
    for outcome in (compare(one, other), compare(one, one)):
        assert isinstance(outcome, NothingToCompare) or math.isfinite(outcome.log_ratio)


@settings(derandomize=True)
@given(st.text(max_size=20), st.text(max_size=20))
def test_qgram_similarity_is_a_symmetric_share(one, other):
    assert 0 <= qgram_similarity(one, other) == qgram_similarity(other, one) <= 1
    assert qgram_similarity(one, one) == 1
