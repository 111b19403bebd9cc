import io

import pytest

from privaudit.api.plugins import load_plugins
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.layouts import LaidOutImporter
from privaudit.model.counts import count_records
from privaudit.model.errors import InputError
from tests.importers.platforms import exports
from tests.importers.platforms.exports import PLATFORMS
from tests.support import geotagged_photo, read_accounts, write_folder, write_zip, x_files

each_platform = pytest.mark.parametrize("platform", PLATFORMS)


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def platforms(*paths):
    return sorted(account.platform for account in read_accounts(*paths))


@each_platform
def test_a_wrapper_folder_changes_nothing(platform, read):
    files = PLATFORMS[platform]()
    plain, wrapped = read(files), read(inside("My data/2024", files))
    assert (plain.platform, plain.unread) == (platform, ())
    assert (wrapped.key, wrapped.posts, wrapped.photos) == (plain.key, plain.posts, plain.photos)


@each_platform
def test_what_lies_beside_an_export_is_not_swallowed(platform, tmp_path):
    beside = {"run.gpx": exports.gpx(exports.run()), "mine.csv": exports.own_csv()["posts.csv"]}
    write_folder(tmp_path, PLATFORMS[platform]() | beside)
    geotagged_photo(tmp_path / "IMG_20240312_120000.jpg")
    assert platforms(tmp_path) == sorted([platform, "csv", "photos", "tracks"])


@each_platform
def test_two_accounts_stay_apart_and_one_account_twice_counts_once(platform, tmp_path):
    make = PLATFORMS[platform]
    owners = ("heron", "heron", "wren")
    zips = [write_zip(tmp_path / f"{n}.zip", make(owner)) for n, owner in enumerate(owners)]
    twice, other = read_accounts(*zips)
    assert twice.key != other.key
    assert count_records(twice)["posts"] == count_records(other)["posts"]
    assert count_records(twice)["comments"] == count_records(other)["comments"]
    both = write_zip(tmp_path / "both.zip", inside("a", make("heron")) | inside("b", make("wren")))
    assert platforms(both) == [platform, platform]


@each_platform
def test_ids_and_links_name_nobody(platform, read):
    account = read(PLATFORMS[platform]())
    shown = " ".join(r.id + getattr(r, "url", "") for r in (*account.posts, *account.photos))
    assert shown
    assert not any(word in shown.lower() for word in ("heron", "title", "picnic", "zed"))


def test_loose_files_of_two_accounts_are_never_merged(tmp_path):
    files = {f"{owner}.car": exports.bluesky(owner)["repo.car"] for owner in ("heron", "wren")}
    write_folder(tmp_path, files)
    assert platforms(*tmp_path.iterdir()) == ["bluesky", "bluesky"]
    assert platforms(tmp_path) == ["bluesky", "bluesky"]


@pytest.mark.parametrize(("owners", "count"), [(("heron", "wren"), 2), (("heron", "heron"), 1)])
@pytest.mark.parametrize("platform", ["bluesky", "tiktok"])
def test_single_file_exports_in_one_folder_go_by_owner(platform, owners, count, tmp_path):
    for number, owner in enumerate(owners):
        ((name, content),) = PLATFORMS[platform](owner).items()
        write_folder(tmp_path, {name.replace(".", f" ({number})."): content})
    accounts = read_accounts(tmp_path)
    assert len({account.key for account in accounts}) == len(accounts) == count
    assert all(account.posts and not account.unread for account in accounts)


def test_files_that_name_no_owner_are_not_shared_out_by_guess(tmp_path):
    write_folder(tmp_path, exports.reddit())
    write_folder(tmp_path, {"statistics (1).csv": exports.reddit("wren")["statistics.csv"]})
    with pytest.raises(InputError, match="2 Reddit accounts"):
        read_accounts(tmp_path)


def test_every_export_in_one_folder_is_claimed_once(tmp_path):
    for name, make in {**PLATFORMS, "x": x_files}.items():
        write_folder(tmp_path / name, make())
    accounts = read_accounts(tmp_path)
    assert sorted(account.platform for account in accounts) == sorted([*PLATFORMS, "x"])
    assert not any(account.unread for account in accounts)


@pytest.mark.parametrize(
    ("platform", "name"),
    [
        ("flickr", "photo_4700000001.json"),
        ("strava", "activities.csv"),
        ("swarm", "checkins1.json"),
        ("linkedin", "Shares_123456.csv"),
        ("linkedin", "Comments.csv"),
        ("mastodon", "outbox.json"),
        ("bluesky", "repo.car"),
        ("reddit", "comments.csv"),
        ("tiktok", "user_data_tiktok.json"),
        ("snapchat", "json/memories_history.json"),
        ("yelp", "user_review.html"),
    ],
)
def test_a_lone_file_is_read_under_any_name(platform, name, tmp_path):
    renamed = "mine." + name.rpartition(".")[2]
    write_folder(tmp_path, {renamed: PLATFORMS[platform]()[name]})
    (account,) = read_accounts(tmp_path / renamed)
    assert account.platform == platform
    assert account.posts or account.photos


def test_a_generic_name_proves_nothing(tmp_path):
    tables = ("comments", "posts", "profile", "activities", "Connections", "reviews", "statistics")
    documents = (
        "account",
        "friends",
        "users",
        "user_data",
        "actor",
        "outbox",
        "checkins",
        "photo_1",
    )
    files = {f"{name}.csv": "id,name\n1,a\n" for name in tables}
    files |= {f"{name}.json": {"id": 1} for name in documents}
    write_folder(tmp_path, files | {"html/account.html": "<html></html>", "toy.car": b"vroom"})
    geotagged_photo(tmp_path / "12345678_o.jpg")
    assert platforms(tmp_path) == ["photos"]


def test_a_large_tree_of_other_files_is_not_opened():
    opened = []

    def open_it():
        opened.append(1)
        return io.BytesIO(b"{}")

    names = (f"Photos/IMG_{n}.jpg{ending}" for n in range(500) for ending in ("", ".json"))
    tree = Tree(Member(name, 2, open_it) for name in names)
    mine = [each for each in load_plugins().importers if isinstance(each, LaidOutImporter)]
    assert len(mine) >= len(PLATFORMS)
    assert not any(importer.locate(tree) for importer in mine)
    assert not opened


def test_outboxes_in_one_folder_go_by_owner(tmp_path):
    outboxes = {f"{name}.json": exports.mastodon(name)["outbox.json"] for name in ("heron", "wren")}
    assert platforms(write_folder(tmp_path, outboxes)) == ["mastodon", "mastodon"]


def test_a_table_in_utf_16_is_listed_with_the_cure(tmp_path):
    (content,) = exports.own_csv().values()
    write_folder(tmp_path, {"posts.csv": content.encode("utf-16")})
    (account,) = read_accounts(tmp_path / "posts.csv")
    assert [gap.reason for gap in account.unread] == ['not UTF-8 text; save it as "CSV UTF-8"']
