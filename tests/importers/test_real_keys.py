"""An export with every file and key path of ../shared/formats/keys, and harmless values."""

import csv
import gzip
import json
from collections import defaultdict

import pytest

from tests.support import read_accounts, write_zip

# The lists leave out which steps of a path are arrays.
ARRAYS = """attachments data dict events_declined events_interested events_joined exif_data files
    label_values media media_list_data mentions messages participants photos string_list_data tags
    urls user_mentions vec editTweetIds participantsSnapshot userIds locationHistory
    city_region_pairs BlockList CommentsList FansList Following LoginHistoryList ReviewsList
    VideoList"""
STRINGS = {
    "action": "Unprotect",
    "Private Account": "False",
    **dict.fromkeys(("uri", "GpsData", "latitude", "longitude"), ""),
    **dict.fromkeys(("count", "Precise Latitude", "Precise Longitude"), "0"),
    **dict.fromkeys(("Imprecise Latitude", "Imprecise Longitude"), "0"),
    **dict.fromkeys(("date", "Date", "createdAt", "created_at", "protectedAt"), "2024-03-12 12:00"),
    "label": "Name",
}


def harmless(file, path, kind):
    if path[-1] == "label" and "posts_on_other_pages" in file:
        return "Message"
    if kind == "string" and file.endswith("/timezone.json"):
        return "Europe/London"
    if kind == "string":
        return next((STRINGS[key] for key in path[::-1][:2] if key in STRINGS), "1")
    number = 1_700_000_000 if "time" in path[-1] else 0
    return {"number": number, "boolean": False, "array": []}.get(kind)


def with_arrays(value, path=()):
    if isinstance(value, dict):
        value = {key: with_arrays(inner, (*path, key)) for key, inner in value.items()}
    if path[-2:] in (("data", "media"), ("Your Activity", "Following")):
        return value
    if path and path[-1] in ARRAYS.split():
        return value if isinstance(value, list) else [value] if value else []
    return value


def documents(shared, platform):
    files = defaultdict(dict)
    with gzip.open(shared / f"formats/keys/{platform}.csv.gz", "rt") as stream:
        for row in csv.DictReader(stream):
            node = files[row["file"].replace("$USERNAME", "bo_1") or "user_data_tiktok.json"]
            if path := json.loads(row["keys"] or "[]"):
                for key in path[:-1]:
                    if not isinstance(node.get(key), dict):
                        node[key] = {}
                    node = node[key]
                node[path[-1]] = node.get(path[-1]) or harmless(row["file"], path, row["type"])
    return {name: with_arrays(content) for name, content in files.items()}


def script(name, item):
    if name.endswith("manifest.js"):
        return "window.__THAR_CONFIG = " + json.dumps(item)
    variable = name.removeprefix("data/").removesuffix(".js").replace("-", "_")
    return f"window.YTD.{variable}.part0 = {json.dumps([item] if item else [])}"


@pytest.mark.parametrize("platform", ["facebook", "instagram", "tiktok", "x"])
def test_nothing_is_unread(shared, tmp_path, platform):
    files = documents(shared, platform)
    if platform == "x":
        files = {name: script(name, item) for name, item in files.items()}
    accounts = read_accounts(write_zip(tmp_path / "export.zip", files))
    assert platform in [account.platform for account in accounts]
    assert [(each.member, each.reason) for one in accounts for each in one.unread] == []
