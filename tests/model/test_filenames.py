import fnmatch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.model.filenames import masked_path
from privaudit.model.values import plausible_position, plausible_time
from privaudit.model.wording import printable


@pytest.mark.parametrize(
    "name",
    [
        "data/tweets-part1.js",
        "DCIM/IMG_0042.JPG",
        "DSC01234 (2).ARW",
        "takeout-002.zip",
        "posts/your_posts_12.json",
        "video.mp4",
        "posts/album/0.json",
    ],
)
def test_names_that_machines_chose_stay(name):
    assert masked_path(name) == name


@pytest.mark.parametrize(
    ("name", "secret"),
    [
        ("messages/inbox/odhranpellowe_123/message_1.json", "odhran"),
        ("Mark Hill birthday.jpg", "Hill"),
        ("53.8391,-1.4987.jpg", "8391"),
        ("0113 496 0123.png", "0123"),
        ("203.0.113.57.json", "113"),
        ("instagram-tamsin.varleigh-2024-01-01.zip", "varleigh"),
        ("Иван.jpg", "И"),
        ("home 62704.jpg", "62704"),
        ("IMG_62704.jpg", "62704"),
        ("Fenwick_Road_27.jpg", "27"),
        ("born 2018-11-05/IMG_0042.jpg", "2018"),
        ("5.11.18.jpg", "5"),
        ("PXL_20231006_063851485.jpg", "2023"),
        ("48°12′31″N 16°22′21″E.jpg", "12"),
    ],
)
def test_values_go_but_the_file_can_still_be_found(name, secret):
    assert secret not in masked_path(name)
    assert fnmatch.fnmatchcase(name, masked_path(name))


@given(st.text(st.characters()))
def test_nothing_unprintable_survives(text):
    assert masked_path(text).isprintable()
    assert printable(text).isprintable()


@pytest.mark.parametrize("position", [(0, 0), (91, 0), (0, 181), ("nan", 1), (None, 1), ("x", 1)])
def test_impossible_positions_are_unknown(position):
    assert plausible_position(*position) is None


def test_possible_values_pass():
    assert plausible_position("0", "-1.5") == (0.0, -1.5)
    assert [plausible_time(t) for t in (1.7e9, 0, -62169958800, 1.7e12)] == [
        1.7e9,
        None,
        None,
        None,
    ]
