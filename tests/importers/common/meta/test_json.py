"""Text repair, shapes, recognition and ids, which Facebook and Instagram share."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.meta.json_records import cleaned, raw_records, repaired
from privaudit.importers.facebook.importer import FacebookImporter
from privaudit.importers.instagram.importer import InstagramImporter
from privaudit.model.account import Account
from privaudit.model.errors import InputError
from privaudit.model.records import Post, Unread
from tests.importers.common.meta.builders import (
    T,
    coordinate,
    facebook_post,
    faults,
    follower,
    garbled,
    holdings,
    media,
    read,
)
from tests.support import read_account, read_accounts, write_folder, write_zip

FACEBOOK, INSTAGRAM = FacebookImporter(), InstagramImporter()
FACEBOOK_POSTS = "your_facebook_activity/posts/your_posts__check_ins__photos_and_videos_1.json"
INSTAGRAM_POSTS = "your_instagram_activity/media/posts_1.json"


def member(name, content):
    data = json.dumps(content).encode()
    return Member(name, len(data), lambda: io.BytesIO(data))


def tree(files, origin=""):
    return Tree([member(name, content) for name, content in files.items()], origin)


@given(st.text())
def test_repair_undoes_the_garbling(text):
    assert repaired(garbled(text)) == text
    assert cleaned(garbled(text)) == text.strip()


@given(st.text(), st.sampled_from(["é ", "ß!", "Ł", "😀"]))
def test_repair_leaves_sound_text(text, sound):
    assert repaired(sound + text) == sound + text


@given(st.lists(st.integers(), max_size=4), st.sampled_from(["friends", "friends_v2", "x_v9"]))
def test_every_wrapping_gives_the_same_records(numbers, key):
    records = [{"name": str(number)} for number in numbers]
    forms = [records, {key: records}, {key: {"activity_log_data": records}}, {key: records, "v": 1}]
    for form in forms + (records if len(records) == 1 else []):
        assert [json.loads(bytes(raw)) for raw in raw_records(member("a", form))] == records


KEYS = """media uri title timestamp creation_timestamp data post attachments place coordinate name
    label_values label value dict vec string_map_data string_list_data tags photos messages
    participants username birthday emails followers taken_at comment""".split()  # noqa: SIM905
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(T) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)
FILES = {
    FACEBOOK: """privacy_settings profile_information profile_update_history your_friends
        cities_you_have_checked_into your_posts_1 places_you_have_been_tagged_in items_sold album/0
        photos_and_videos_you're_tagged_in your_videos location_history primary_location
        timezone messages/inbox/a/message_1""",
    INSTAGRAM: """personal_information profile_changes signup_details professional_information
        autofill_information posts_1 profile_photos post_comments_1 followers_1
        last_known_location profile_based_in profile media comments connections messages""",
}


@given(ANY_JSON)
def test_no_shape_stops_the_reading(content):
    for importer, names in FILES.items():
        records = list(importer.read(tree({f"{name}.json": content for name in names.split()})))
        assert "no posts file" not in repr(records)
        Account.of("a1", importer.id, records)


@pytest.mark.parametrize("importer", FILES)
@pytest.mark.parametrize("content", [{"items": [{"new": "shape"}]}, [1, 2], "text", {"a": 1}])
def test_an_unknown_shape_is_unread(importer, content):
    names = {f"{name}.json" for name in FILES[importer].split()}
    records = importer.read(tree(dict.fromkeys(names, content)))
    assert {record.member for record in records if isinstance(record, Unread)} == names


def test_a_bad_record_or_file_loses_only_itself(tmp_path):
    files = {
        "posts/your_posts_1.json": [facebook_post(), {"data": 3}],
        "posts/your_posts_2.json": '[{"timestamp": 17',
        "posts/your_posts_3.json": b"",
        "posts/your_posts_4.json": "\ufeff" + json.dumps([facebook_post("Tea")]),
    }
    account = read(tmp_path, files)
    assert [post.text for post in account.posts] == ["Lunch", "Tea"]
    reasons = [unread.reason for unread in account.unread]
    assert reasons == ["1 of 2 records not understood", "cut short", "empty file"]


@given(st.lists(st.text("ab", min_size=1), unique=True, min_size=1, max_size=5), st.randoms())
def test_posts_of_one_second_keep_their_ids_in_any_order(texts, random):
    def ids(texts):
        records = FACEBOOK.read(tree({FACEBOOK_POSTS: list(map(facebook_post, texts))}))
        return {record.text: record.id for record in records if isinstance(record, Post)}

    first = ids(texts)
    random.shuffle(texts)
    assert ids(texts) == first
    assert len(set(first.values())) == len(texts)


def test_ids_survive_a_new_layout_and_an_edit(tmp_path):
    old = {"media": [media("media/posts/202311/3_4_n_17900000000000001.jpg", title="Hi")]}
    new = {"media": [media("media/posts/17900000000000001.webp", position=(1, 2), title="Ho")]}
    before = read(tmp_path, {"content/posts_1.json": [old]})
    after = read(tmp_path, {INSTAGRAM_POSTS: [{"media": [media("b.jpg", T + 9)]}, new]})
    assert (before.posts[0].id, before.photos[0].id) == (after.posts[0].id, after.photos[0].id)


@pytest.mark.parametrize(
    ("platform", "content"),
    [
        ("facebook", [facebook_post()]),
        ("facebook", {"status_updates": [facebook_post()]}),
        ("facebook", {"friends_v2": [{"name": "Bo Lin", "timestamp": T}]}),
        ("facebook", {"friends": [{"name": "Bo Lin", "timestamp": T}]}),
        ("instagram", [{"media": [media()]}]),
        ("instagram", {"ig_stories": [media()]}),
        ("instagram", [follower("bo")]),
        ("instagram", {"relationships_following": [follower("bo")]}),
    ],
)
@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_lone_renamed_file_is_told_by_content(tmp_path, platform, content, sort_keys):
    write_folder(tmp_path, {"mine.txt": json.dumps(content, indent=2, sort_keys=sort_keys)})
    account = read_account(tmp_path / "mine.txt")
    assert (account.platform, len(account.posts + account.contacts)) == (platform, 1)


@pytest.mark.parametrize(
    "files",
    [
        {"photos/202010/a.jpg": "", "media/posts/202311/1.jpg": "", "posts/media/trip/1.jpg": ""},
        {"profile.json": {"username": "a"}, "media.json": {"photos": []}, "friends/a.jpg": ""},
        {"content/stories.json": [{"title": "A"}], "html/friends.html": ""},
        {"followers.json": {"text_post_app_text_post_app_followers": [follower("bo")]}},
    ],
)
def test_look_alikes_are_not_claimed(files):
    for importer in (FACEBOOK, INSTAGRAM):
        assert not importer.locate(tree(files, f"{importer.id}-photos.zip"))


def test_a_lone_file_does_not_claim_the_photos_beside_it():
    files = {"trip/a.jpg": "", "your_posts_1.json": [facebook_post()]}
    assert FACEBOOK.locate(tree(files)) == {"your_posts_1.json"}


@pytest.mark.parametrize(("first", "second"), [("", ""), ("all/fb/", "all/ig/")])
def test_both_platforms_in_one_folder_stay_apart(tmp_path, first, second):
    files = {
        first + FACEBOOK_POSTS: [facebook_post()],
        first + "following_and_followers/followers.json": {"followers": [{"name": "Bo Lin"}]},
        second + INSTAGRAM_POSTS: [{"media": [media()]}],
        second + "connections/followers_and_following/following.json": [follower("cy")],
    }
    accounts = read_accounts(write_folder(tmp_path, files))
    found = {(a.platform, len(a.posts), len(a.contacts), a.unread) for a in accounts}
    assert found == {("facebook", 1, 1, ()), ("instagram", 1, 1, ())}


@pytest.mark.parametrize(
    ("posts", "uri"),
    [
        (FACEBOOK_POSTS, "your_facebook_activity/posts/media/Trip_1/1.jpg"),
        ("posts/your_posts_1.json", "posts/media/Trip_10150000000000001/10150000000000002.jpg"),
        (INSTAGRAM_POSTS, "media/posts/202311/17900000000000001.jpg"),
    ],
)
def test_a_part_with_only_media_joins_its_export(tmp_path, posts, uri):
    post = {"media": [media(uri)]}
    if posts != INSTAGRAM_POSTS:
        post = facebook_post(attached=[{"media": media(uri)}])
    pictures = write_zip(tmp_path / "two.zip", {uri: b"pixels"})
    account = read_account(pictures, write_zip(tmp_path / "one.zip", {posts: [post]}))
    assert [photo.member for photo in account.photos] == [uri]
    with pytest.raises(InputError, match="give all of them together"):
        read_account(pictures)


def test_overlapping_exports_count_once(tmp_path):
    point = {"coordinate": {"latitude": 1, "longitude": 2}, "creation_timestamp": T}
    files = {
        "profile_information/profile_information.json": {"profile": {"username": "ana"}},
        "posts/your_posts_1.json": [facebook_post(attached=[{"media": media()}])],
        "location/location_history.json": {"location_history_v2": [point]},
        "messages/inbox/bo_1/message_1.json": {"messages": [{}, {}]},
    }
    account = read_account(*(write_zip(tmp_path / name, files) for name in ("a.zip", "b.zip")))
    assert (len(account.posts), len(account.photos), len(account.tracks[0].times)) == (1, 1, 1)
    assert holdings(account) == {"messages": 2}


@pytest.mark.parametrize(
    ("title", "page"),
    [
        ("Facebook", "your_facebook_activity/posts/album/0.html"),
        ("Facebook", "profile_information/profile_information.html"),
        ("Instagram", "your_instagram_activity/media/posts_1.html"),
        ("Instagram", "followers_and_following/followers.html"),
    ],
)
def test_a_page_of_unknown_layout_is_listed_with_advice(tmp_path, title, page):
    account = read(tmp_path, {f"wrapper/{page}": "<html></html>"})
    assert (account.title, [unread.member for unread in faults(account)]) == (title, [page])
    assert account.unread[0].reason == "layout not recognised; request the export as JSON"


def test_facebook_before_2018_gets_advice(tmp_path):
    with pytest.raises(InputError, match=r"from before 2018.*JSON.*All time"):
        read(tmp_path, {"index.htm": "<html></html>", "html/timeline.htm": "<html></html>"})


def test_times_in_milliseconds(tmp_path):
    facebook = read(tmp_path, {FACEBOOK_POSTS: [facebook_post(time=T * 1000)]})
    instagram = read(tmp_path, {INSTAGRAM_POSTS: [{"media": [media(time=T * 1000)]}]})
    assert [each.time for each in facebook.posts + instagram.posts + instagram.photos] == [T] * 3


@pytest.mark.parametrize(
    ("position", "reasons"),
    [
        (("n/a", "n/a"), ["1 position not understood"]),
        ((53.8, None), ["1 position not understood"]),
        ((953.8, 1), ["1 position not understood"]),
        ((0, 0.0), []),
        (("", ""), []),
    ],
)
def test_a_malformed_position_is_counted_and_its_post_kept(tmp_path, position, reasons):
    place = {"name": "Cafe Uno", "coordinate": coordinate(position)}
    for files in (
        {FACEBOOK_POSTS: [facebook_post(attached=[{"place": place}])]},
        {INSTAGRAM_POSTS: [{"media": [media(position=position)]}]},
    ):
        account = read(tmp_path, files)
        assert (len(account.posts), [unread.reason for unread in account.unread]) == (1, reasons)


def test_a_page_beside_json_is_listed_unless_it_is_the_index(tmp_path):
    page = "connections/friends/your_friends.html"
    account = read(tmp_path, {FACEBOOK_POSTS: [], "start_here.html": "<p>", page: "<p>"})
    assert [unread.member for unread in account.unread] == [page]
