import pytest

from privaudit.analyzers.about.placenames import place_at_start, place_of_community
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import PRIVATE, PUBLIC, FieldKind, ProfileField
from tests.analyzers.about.support import NAME, posts, told, values

SHEFFIELD = (
    "The Supertram broke down again",
    "Lunch break in the Peace Gardens",
    "Ecclesall Road traffic is a joke",
)
BRISTOL = (
    "Missed my train at Temple Meads again",
    "Gloucester Road on my walk home",
    "The M32 is a car park every morning",
    "Our local in Southville does a good pie",
)


def test_clues_add_up_to_a_town_that_is_never_named():
    town = told(posts(*SHEFFIELD, "soup"))["town"]
    assert town.revealed["value"] == "Sheffield"
    assert (town.revealed["lat"], town.revealed["lon"]) == pytest.approx((53.4, -1.5), abs=0.1)
    assert len({item.record for item in town.evidence}) == 3
    assert not town.measures["stated"]


@pytest.mark.parametrize(
    "texts",
    [
        ["Holiday day 2: Temple Meads, then Cabot Circus", "Our hotel in Southville is lovely"],
        ["Come on Yankees", "Yankees win", "Yankees again", "Classic Yankees"],
        ["Chicago is a good musical"],
        ["Reading all day", "Bath, then bed", "Whitney Houston forever"],
    ],
)
def test_trips_teams_and_namesakes_make_no_town(texts):
    assert "town" not in values(*texts)


def test_two_towns_with_equal_clues_make_none():
    mixed = [text for pair in zip(SHEFFIELD, BRISTOL, strict=False) for text in pair]
    assert "town" not in values(*mixed)


def test_a_move_is_dated_and_the_old_home_counts_for_little():
    before = posts("I live on Cobden Road", *SHEFFIELD)
    found = told([NAME, *before, *posts(*BRISTOL, start=160)])
    assert found["town"].revealed["value"] == "Bristol"
    assert "by June 2025" in found["town"].summary
    assert found["town"].severity is Severity.MEDIUM
    assert found["former_town"].revealed["value"] == "Sheffield"
    assert found["former_home"].severity is Severity.LOW
    assert "street" not in found


def test_the_latest_statement_wins():
    found = values("I live in Leeds", "We moved to Norwich!", "I grew up in Dundee")
    assert found["town"] == "Norwich"


def test_posting_in_a_towns_forum_is_a_clue():
    town = told(posts("thanks", "try the library", community="Duluth"))["town"]
    assert town.revealed["value"] == "Duluth"
    assert town.confidence is Confidence.LOW


def test_a_neighbourhood_is_not_taken_for_its_namesake():
    found = values(SHEFFIELD[0], "I live in Kenmore", *SHEFFIELD[1:])
    assert (found["town"], found["neighbourhood"]) == ("Sheffield", "Kenmore")


def test_a_state_is_neither_a_town_nor_a_neighbourhood():
    assert values("I live in Virginia", "We moved from Ohio") == {}


def test_a_stated_town_is_not_given_its_larger_neighbours_name():
    assert values("I live in Bochum", "Dortmund was fun")["town"] == "Bochum"


def test_a_small_towns_name_is_shown_only_on_request():
    town = told(posts("I live in Ambleside, Cumbria"))["town"]
    assert (town.slots["town"].value, town.slots["town"].stand_in) == ("Ambleside", "a small town")


@pytest.mark.parametrize(("visibility", "is_told"), [(PUBLIC, True), (PRIVATE, False)])
def test_the_profiles_town_counts_where_it_is_shown(visibility, is_told):
    profile = ProfileField(FieldKind.CITY, "Leeds, England", visibility)
    assert ("town" in told([profile, *posts("soup")])) == is_told


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Portland, Maine and love it", ("Portland", "Maine")),
        ("south Manchester, UK", ("Manchester", "England")),
        ("München", ("Munich", "Bavaria")),
        ("rockford IL", ("Rockford", "Illinois")),
    ],
)
def test_a_name_is_narrowed_by_the_words_around_it(words, expected):
    assert [(town.name, town.region) for town in place_at_start(words).towns] == [expected]


@pytest.mark.parametrize("words", ["fear of wasps", "Narnia", "the moment", "hope"])
def test_ordinary_words_are_no_place(words):
    assert place_at_start(words) is None


@pytest.mark.parametrize(
    ("name", "town"),
    [("AskNYC", "New York City"), ("Leeds Mums", "Leeds"), ("Cooking", None), ("texas", None)],
)
def test_a_forums_town(name, town):
    place = place_of_community(name)
    assert (place and place.towns[0].name) == town
