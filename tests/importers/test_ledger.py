"""Every member and column ends as read, harmless, private or unread."""

import csv
import random

import pytest

from tests.importers.common.meta.builders import facebook_post, media
from tests.importers.platforms import exports
from tests.support import (
    geotagged_photo,
    read_account,
    read_accounts,
    write_folder,
    write_zip,
    x_files,
)

FACEBOOK_POSTS = "your_facebook_activity/posts/your_posts_1.json"
INSTAGRAM_POSTS = "your_instagram_activity/media/posts_1.json"
CLEAN = {
    **exports.PLATFORMS,
    "x": x_files,
    "facebook": lambda: {FACEBOOK_POSTS: [facebook_post()]},
    "instagram": lambda: {INSTAGRAM_POSTS: [{"media": [media()], "title": "Tea"}]},
    "csv": exports.own_csv,
}
POSITIONS = {
    ".json": '{{"spots": [{{"y": {lat}, "x": {lon}}}]}}',
    ".js": 'var spots = [{{"latitude": "{lat}", "longitude": "{lon}"}}]',
    ".csv": "a,b\n{lat},{lon}\n",
    ".txt": "{lat}, {lon}",
    ".html": "<html><script>map.setView([{lat}, {lon}])</script></html>",
    ".bin": "\0\1{lat} {lon}\0\2",
}


def position(rng):
    return {"lat": f"{rng.uniform(5, 60):.5f}", "lon": f"{rng.uniform(-170, 170):.5f}"}


def unread(path):
    return {each.member: each.audience for one in read_accounts(path) for each in one.unread}


@pytest.mark.parametrize("platform", CLEAN)
def test_an_unknown_member_with_a_position_is_unread(tmp_path, platform):
    rng, files = random.Random(platform), CLEAN[platform]()
    assert not unread(write_zip(tmp_path / "clean.zip", files))
    folders = ["", "extra/", *(name[: name.rfind("/") + 1] for name in files)]
    for ending, form in POSITIONS.items():
        name = f"{rng.choice(folders)}q{rng.randrange(999)}x{ending}"
        path = write_zip(tmp_path / "more.zip", files | {name: form.format(**position(rng))})
        assert unread(path) == {name: "public"}


@pytest.mark.parametrize("seed", range(4))
def test_check_never_passes_an_unknown_member_or_column_with_a_position(cli, tmp_path, seed):
    rng = random.Random(seed)
    files = {"posts.csv": "time,text\n2024-03-12T13:00:00Z,Tea\n"}
    assert cli("check", write_zip(tmp_path / "clean.zip", files)).code == 0
    ending, form = rng.choice(list(POSITIONS.items()))
    column = 'time,text,spot\n2024-03-12T13:00:00Z,Tea,"{lat}, {lon}"\n'
    for name, content in ((f"more{ending}", form), ("posts.csv", column)):
        path = write_zip(tmp_path / "more.zip", files | {name: content.format(**position(rng))})
        assert cli("check", path).code == 4


@pytest.mark.parametrize(
    ("platform", "name"),
    [
        ("reddit", "comments.csv"),
        ("linkedin", "Profile.csv"),
        ("strava", "activities.csv"),
        ("csv", "posts.csv"),
    ],
)
@pytest.mark.parametrize(("cell", "matters"), [("48.20831, 16.37307", True), ("7", False)])
def test_an_unknown_column_is_swept(tmp_path, platform, name, cell, matters):
    files = CLEAN[platform]()
    header, *rows = csv.reader(files[name].splitlines(keepends=True))
    path = write_folder(tmp_path / "export", files)
    with (path / name).open("w", newline="") as stream:
        csv.writer(stream).writerows([[*header, "extra"], *([*row, cell] for row in rows)])
    assert unread(path) == ({name: "public"} if matters else {})


@pytest.mark.parametrize(
    ("name", "content", "audience"),
    [
        ("your_facebook_activity/notes/n.json", {"text": "We move to the coast in May"}, "public"),
        ("your_facebook_activity/notes/n.json", {"label": "Who can see it in May"}, None),
        ("preferences/new.json", {"title": "Tell me when a friend joins"}, None),
        ("preferences/new.json", {"value": "48.20831, 16.37307"}, "public"),
        ("logged_information/new.json", {"value": "48.20831, 16.37307"}, "private"),
        ("logged_information/new.json", {"text": "cheap flats to rent in Leeds"}, None),
        ("messages/inbox/bo_1/message_1.json", '{"messages": [', "private"),
        ("other_activity/notes.json", {"text": "We move to the coast in May"}, "public"),
        ("polls/polls_you_made.json", {"text": "Shall we move to the coast"}, "public"),
        ("posts/album/0.json", {"name": "9 Tansy Road", "photos": []}, "public"),
        ("letter.pdf", b"%PDF-1.7", "public"),
        ("files/font.woff2", b"wOF2\0\1", None),
    ],
)
def test_whom_an_unread_file_matters_to(tmp_path, name, content, audience):
    path = write_zip(tmp_path / "export.zip", CLEAN["facebook"]() | {name: content})
    assert unread(path) == ({name: audience} if audience else {})


def test_strays_beside_photos(tmp_path):
    geotagged_photo(tmp_path / "a.jpg")
    strays = {"list.docx": b"PK\3\4\0\0x", ".picasa.ini": "[a.jpg]\nstar=yes", ".nomedia": ""}
    strays |= {
        "Desktop.ini": "[.ShellClassInfo]".encode("utf-16"),
        "System Volume Information/WPSettings.dat": b"\1\0\2",
        ".fseventsd/00000000001": b"\x1f\x8b\0\1",
        "scores.csv": "name,sharp,ratio\na,0.03125,1.77778\n",
        "table settings.txt": "We are away for all of August",
    }
    assert set(unread(write_folder(tmp_path, strays))) == {"list.docx", "table settings.txt"}


@pytest.mark.parametrize(
    ("platform", "name"),
    [("reddit", "comments.csv"), ("mastodon", "outbox.json"), ("strava", "activities.csv")],
)
def test_a_missing_posts_file_is_unread(tmp_path, platform, name):
    files = CLEAN[platform]()
    del files[name]
    assert unread(write_zip(tmp_path / "export.zip", files)) == {name: "public"}


def test_a_missing_page_of_posts_is_unread(tmp_path):
    files = {FACEBOOK_POSTS.replace("_1", "_2"): [facebook_post()]}
    assert unread(write_zip(tmp_path / "export.zip", files)) == {FACEBOOK_POSTS: "public"}


def test_an_account_with_only_stories_lacks_nothing_unless_pictures_of_posts_lie_there(tmp_path):
    files = {"your_instagram_activity/media/stories.json": {"ig_stories": [media()]}}
    assert not unread(write_folder(tmp_path, files))
    geotagged_photo(tmp_path / "media/posts/202401/1.jpg")
    assert list(unread(tmp_path)) == ["media/posts_1.json"]


def test_a_missing_part_with_pictures_is_unread(tmp_path):
    posts = [{"media": [media(f"media/posts/202401/{n}.jpg")]} for n in range(9)]
    geotagged_photo(tmp_path / "media/posts/202401/0.jpg")
    assert list(unread(write_folder(tmp_path, {INSTAGRAM_POSTS: posts}))) == ["media"]


def test_two_whole_exports_are_merged_with_a_notice(tmp_path):
    paths = [write_zip(tmp_path / f"{n}.zip", x_files(tweets=n)) for n in (1, 2)]
    assert any("were merged" in notice.text for notice in read_account(*paths).notices)
    assert not any("were merged" in notice.text for notice in read_account(paths[0]).notices)


@pytest.mark.parametrize(
    ("more", "matters"),
    [
        ({"spot": {"latitude": 48.20831, "longitude": 16.37307}}, True),
        ({"attachments": [{"data": [{"offer": {"text": "Ring 07700 900461"}}]}]}, True),
        ({"attachments": [{"data": [{"external_context": {"name": "9 Tansy Road"}}]}]}, False),
        ({"badge": "You have been on Facebook for a year"}, False),
    ],
)
def test_an_unknown_key_in_a_post_is_swept(tmp_path, more, matters):
    path = write_folder(tmp_path, {FACEBOOK_POSTS: [facebook_post() | more]})
    assert unread(path) == ({FACEBOOK_POSTS: "public"} if matters else {})


@pytest.mark.parametrize(
    "attached",
    [
        {"media": media() | {"description": "Our door"}},
        {"poll": {"question": "Which?", "options": [{"option": "Our door"}]}},
        {"life_event": {"title": "Moved", "description": "Our door"}},
        {"text": "Our door"},
    ],
)
def test_every_text_of_a_facebook_post_is_read_once(tmp_path, attached):
    post = {"timestamp": 1_710_000_000, "data": [{"post": "Tea"}]}
    post["attachments"] = [{"data": [attached, attached]}]
    (read,) = read_account(write_folder(tmp_path, {FACEBOOK_POSTS: [post]})).posts
    assert read.text.startswith("Tea\n") and read.text.count("Our door") == 1


def test_every_caption_of_a_carousel_is_read(tmp_path):
    post = {"title": "Tea", "media": [media() | {"title": each} for each in ("Tea", "Our door")]}
    (read,) = read_account(write_folder(tmp_path, {INSTAGRAM_POSTS: [post]})).posts
    assert read.text == "Tea\nOur door"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.kml", "<kml><Placemark><address>9 Tansy Road</address></Placemark></kml>"),
        ("a.gpx", "<gpx><metadata><desc>Ring 07700 900461</desc></metadata></gpx>"),
    ],
)
def test_a_map_file_without_positions_is_swept(tmp_path, name, content):
    assert unread(write_folder(tmp_path, {name: content})) == {name: "public"}


def test_the_words_of_an_album_are_read_unless_a_post_has_them(tmp_path):
    posted, other = (media(f"posts/media/{n}.jpg") | {"description": n} for n in ("Tea", "Door"))
    files = {
        FACEBOOK_POSTS: [
            {"timestamp": 1_710_000_000, "attachments": [{"data": [{"media": posted}]}]}
        ],
        "your_facebook_activity/posts/album/0.json": {
            "name": "Home",
            "description": "Our street",
            "photos": [other, posted],
        },
    }
    photos = read_account(write_folder(tmp_path, files)).photos
    texts = [each.text for photo in photos for each in photo.inscriptions]
    assert texts == ["Home", "Our street", "Door"]


def test_a_facebook_profile_is_read_or_swept(tmp_path):
    name = "personal_information/profile_information/profile_information.json"
    jobs = [{"employer": "Zorblatt", "description": "Nights"}]
    profile = {"username": "noor", "work_experiences": jobs, "badge": "Ring 07700 900461"}
    path = write_folder(tmp_path, CLEAN["facebook"]() | {name: {"profile_v2": profile}})
    assert "Nights" in [field.value for field in read_account(path).profile]
    assert unread(path) == {name: "public"}


def test_the_answers_of_a_mastodon_poll_are_read(tmp_path):
    files = CLEAN["mastodon"]()
    files["outbox.json"]["orderedItems"][0]["object"]["oneOf"] = [{"name": "Our door"}]
    assert any(
        "Our door" in post.text for post in read_account(write_folder(tmp_path, files)).posts
    )
