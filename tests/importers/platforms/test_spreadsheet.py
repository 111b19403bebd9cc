import re
from pathlib import Path

import pytest

from privaudit.model.records import PlaceKind
from tests.importers.platforms.exports import DOOR, NOON, own_csv
from tests.support import read_account, read_accounts, write_folder


@pytest.fixture
def load(tmp_path):
    return lambda content: read_account(write_folder(tmp_path, {"a.csv": content}) / "a.csv")


def test_rows(load):
    exact, vague = load(own_csv()["posts.csv"]).posts
    assert (exact.time, exact.time_slack, exact.utc_offset) == (NOON, 0, 3600)
    assert (exact.place.lat, exact.place.lon, exact.place.kind) == (*DOOR, PlaceKind.DEVICE)
    assert (vague.time_slack, vague.visibility.audience) == (14 * 3600 + 60, "contacts")


def test_the_example_in_the_docs(load):
    page = (Path(__file__).parents[3] / "docs/csv.md").read_text(encoding="utf-8")
    account = load(re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1])
    assert [post.visibility.audience for post in account.posts] == ["public", "contacts", "private"]
    assert not account.unread


@pytest.mark.parametrize(
    "table",
    [
        "My posts\n\nDate;Time;Latitude;Longitude\n12.03.2024;12:00:00Z;53,8;-1,5\n;;;\n",
        'timestamp,position\n1710244800,"53.8, -1.5"',
        "time\tposition\n2024-03-12T12:00:00Z\t53,8; -1,5",
        "time,lng,lat\n12 March 2024 12:00:00 UTC,1°30'W,53.8 N",
    ],
)
def test_spellings(load, table):
    (post,) = load(table).posts
    assert (post.time, post.place.lat, post.place.lon) == (NOON, 53.8, -1.5)
    assert post.visibility.assumed


@pytest.mark.parametrize(
    ("row", "reason", "kept"),
    [
        ("soonish,,,,", "line 3: time not understood; write", 2),
        ("2024-03-12,153.8,-1.5,,", "line 3: position not understood; write", 2),
        ("2024-03-12,53.8,,,", "line 3: position not understood; write", 2),
        ("2024-03-12,,,,soonish", "line 3: audience not understood; write", 2),
        ("2024-03-12,53,8,-1,5,soonish,public", "line 3 has more cells than the header", 1),
        ("03/04/2024,,,,", "line 3: the date could be day first or month first", 0),
    ],
)
def test_a_bad_cell_names_its_line_and_no_value(load, row, reason, kept):
    account = load(f"time,lat,lon,text,audience\n2024-03-11,,,,\n{row}\n")
    (unread,) = account.unread
    assert unread.reason.startswith(reason)
    assert "soonish" not in unread.reason
    assert [post.visibility.audience for post in account.posts] == ["public"] * kept


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("time,lat\n2024-03-12,1", "needs both a lat and a lon column"),
        ("time,text\n2024-03-12,é".encode("utf-16"), 'save it as "CSV UTF-8"'),
    ],
)
def test_a_file_that_cannot_be_read_says_why(load, content, reason):
    assert reason in load(content).unread[0].reason


def test_a_damaged_file_does_not_join_another(tmp_path):
    write_folder(tmp_path, own_csv() | {"other.csv": 'time,text\n2024-03-12,a\n2024-03-13,"b'})
    assert sorted(len(each.posts) for each in read_accounts(*tmp_path.iterdir())) == [1, 2]


def test_named_files_are_accounts_and_a_folder_is_one(tmp_path):
    write_folder(tmp_path, {f"{who}/posts.csv": own_csv(who)["posts.csv"] for who in ("a", "b")})
    assert len(read_accounts(*tmp_path.glob("*/*"))) == 2
    assert len(read_account(tmp_path).posts) == 4


@pytest.mark.parametrize(
    "table",
    [
        "date,Latitude (deg),Longitude (deg)\n2024-03-12,48.2083,16.3731",
        "date,location.lat,location.lng\n2024-03-12,48.2083,16.3731",
        "start_time,start_lat,start_long\n2024-03-12,48.2083,16.3731",
        "日時,緯度,経度\n2024-03-12,48.2083,16.3731",
        'date,text,place\n2024-03-12,Tea,"48.2083, 16.3731"',
    ],
)
def test_other_names_for_a_position(load, table):
    (post,) = load(table).posts
    assert post.time and (post.place.lat, post.place.lon, post.place.name) == (48.2083, 16.3731, "")


@pytest.mark.parametrize(
    "table",
    [
        "id,text\n7,9 Tansy Road",
        "fecha,texto\n2024-03-12,9 Tansy Road",
        "date,location\n2024-03-12,9 Tansy Road",
    ],
)
def test_other_places_for_an_address(load, table):
    assert [post.text for post in load(table).posts] == ["9 Tansy Road"]
