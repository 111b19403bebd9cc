import json
import tracemalloc
import zipfile

import pytest

from privaudit.archive.opening import open_trees
from privaudit.importers.x.importer import XImporter
from privaudit.model.errors import InputError
from privaudit.model.records import ASSUMED_PUBLIC, Person
from tests.importers.x.builders import TIME, archive, read, script, tweet, unread
from tests.support import read_account, read_accounts, write_folder, write_zip


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("tweet.js", "tweet"),
        ("data/tweet.js", "tweet"),
        ("data/tweets.js", "tweets"),
        ("backup/twitter-2024/data/tweets.js", "tweets"),
        ("data/renamed (1).js", "tweets"),
    ],
)
@pytest.mark.parametrize("count", [0, 1])
def test_every_place_for_the_tweet_file(tmp_path, name, category, count):
    files = {name: script(category, [tweet()] * count), "assets/js/main.js": "let a"}
    account = read_account(write_zip(tmp_path / "a.zip", files))
    assert (account.platform, len(account.posts), account.unread) == ("x", count, ())


@pytest.mark.parametrize("content", [script("tweets", [tweet()]), json.dumps([tweet()])])
def test_a_lone_renamed_file(tmp_path, content):
    assert len(read_account(write_folder(tmp_path, {"mine.txt": content}) / "mine.txt").posts) == 1


def test_other_scripts_are_no_archive(tmp_path):
    with pytest.raises(InputError):
        read(tmp_path, {"tweets.js": "export const tweets = []", "account.js": "let a"})


@pytest.mark.parametrize("folder", ["", "downloads/"])
def test_a_stray_file_does_not_claim_its_neighbours(tmp_path, folder):
    files = {folder + "tweets.js": script("tweets", []), folder + "a.jpg": b"."}
    (tree,) = open_trees(write_folder(tmp_path, files), None)
    assert XImporter().locate(tree) == {folder + "tweets.js"}


def test_parts_and_overlapping_archives_merge_by_account(tmp_path):
    zips = [
        archive([tweet("1"), tweet("2")]),
        archive([tweet("2")]) | {"data/tweets-part1.js": script("tweets", [tweet("3")], 1)},
        archive([tweet("9")], owner="13"),
    ]
    accounts = read_accounts(*(write_zip(tmp_path / f"{n}.zip", z) for n, z in enumerate(zips)))
    assert [[post.id for post in each.posts] for each in accounts] == [["1", "2", "3"], ["9"]]


def test_a_part_with_only_media(tmp_path):
    media = write_zip(tmp_path / "2.zip", {"data/tweets_media/1-a.jpg": b"."})
    item = tweet(entities={"media": [{"media_url": "http://x.example/a.jpg"}]})
    alone = read_account(media)
    joined = read_account(write_zip(tmp_path / "1.zip", archive([item])), media)
    assert ("data/tweets.js", "missing from the archive") in unread(alone)
    assert [(photo.id, photo.time) for photo in joined.photos] == [(alone.photos[0].id, TIME)]


def test_a_huge_zip64_member_is_never_loaded(tmp_path):
    path = write_zip(tmp_path / "a.zip", archive([tweet()]))
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
        zipped.open("data/tweets_media/1-a.mp4", "w", force_zip64=True) as video,
    ):
        video.write(bytes(2**26))
    read_account(path)  # Leaves imports out of the measure.
    tracemalloc.start()
    account = read_account(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(account.posts) == 1 and peak < 2**23


def test_what_the_manifest_promises(tmp_path):
    files = [
        {"fileName": f"data/{name}.js", "globalName": f"YTD.tweets.part{part}", "count": "2"}
        for part, name in enumerate(["tweets", "tweets-part1"])
    ]
    manifest = json.dumps({"dataTypes": {"tweets": {"files": files}}})
    extra = {"data/manifest.js": f"window.__THAR_CONFIG = {manifest}"}
    assert unread(read(tmp_path, archive([tweet()]) | extra)) == {
        ("data/tweets.js", "holds 1 of the 2 records that X lists"),
        ("data/tweets-part1.js", "missing from the archive"),
    }


def test_a_gap_in_the_parts(tmp_path):
    files = archive() | {"data/tweets-part2.js": script("tweets", [], 2)}
    assert unread(read(tmp_path, files)) == {("tweets-part1.js", "missing from the archive")}


def history(*actions):
    return [
        {"protectedHistory": {"action": action, "protectedAt": f"2024-0{9 - n}-01T00:00:00.000Z"}}
        for n, action in enumerate(actions)
    ]


@pytest.mark.parametrize(
    ("actions", "audience", "assumed"),
    [
        ((), "public", True),
        (("Protect", "Unprotect"), "contacts", False),
        (("Unprotect", "Protect"), "public", False),
        (("Other", "Protect"), "public", True),
    ],
)
def test_the_latest_change_of_protection_counts(tmp_path, actions, audience, assumed):
    seen = read(tmp_path, archive([tweet()], protected_history=history(*actions))).posts[0]
    assert (seen.visibility.audience, seen.visibility.assumed) == (audience, assumed)


def test_one_archives_protection_does_not_cover_another(tmp_path):
    old = write_zip(tmp_path / "1.zip", archive([tweet()], protected_history=history("Protect")))
    new = write_zip(tmp_path / "2.zip", archive([tweet("2")], protected_history=[]))
    assert {post.visibility for post in read_account(old, new).posts} == {ASSUMED_PUBLIC}


def test_profile(tmp_path):
    files = archive(
        profile=[{"profile": {"description": {"bio": "Runs", "website": "https://t.co/x"}}}],
        screen_name_change=[{"screenNameChange": {"screenNameChange": {"changedFrom": "ana90"}}}],
        phone_number=[{"device": {"phoneNumber": "+15550100"}}],
        account_timezone=[{"accountTimezone": {"timeZone": "London"}}],
    )
    account = read(tmp_path, files | {"data/profile_media/12-a.jpg": b"."})
    assert {(field.kind, field.value, field.visibility.audience) for field in account.profile} == {
        ("username", "ana_r", "public"),
        ("former_username", "ana90", "public"),
        ("bio", "Runs", "public"),
        ("link", "https://t.co/x", "public"),
        ("phone", "+15550100", "private"),
        ("time_zone", "Europe/London", "private"),
    }
    assert account.photos[0].is_profile and "short link" in account.notices[0].text


def test_people_and_holdings(tmp_path):
    sent = {"senderId": "7", "text": "secret", "createdAt": "2023-11-14T22:13:20.000Z"}
    joined = {"joinConversation": {"participantsSnapshot": ["12", "8"]}}
    chat = {"conversationId": "5", "messages": [{"messageCreate": sent}, joined]}
    files = archive(
        block=[{"blocking": {"accountId": "6"}}],
        direct_messages_group=[{"dmConversation": chat}] * 2,
        ip_audit=[{"ipAudit": {"loginIp": f"192.0.2.{n}"}} for n in (1, 1, 2)],
        contact=[{"contact": {"id": "1", "emails": ["bo@example.org"]}}],
    )
    account = read(tmp_path, files)
    assert [(c.relation, c.visibility.audience) for c in account.contacts] == [
        ("blocked", "private")
    ]
    assert [(c.people, c.time) for c in account.chats] == [((Person(id="7"), Person(id="8")), TIME)]
    counts = {holding.kind: holding.count for holding in account.holdings}
    assert counts == {"ip_addresses": 2, "address_book": 1, "messages": 2}
