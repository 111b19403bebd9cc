import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.importers.google import photos
from privaudit.importers.google.sidecar_names import pair
from privaudit.model.records import PRIVATE, Person
from tests.archive.builders import write_tar
from tests.importers.google.builders import (
    HOME,
    OFFICE,
    START,
    notices,
    read_lone,
    read_takeout,
    reasons,
    sidecar,
    write_takeout,
)
from tests.importers.google.test_history import mutated
from tests.support import geotagged_photo, read_account, read_accounts, write_folder

YEAR = "Google Photos/Photos from 2023"
LONG = "a_very_long_name_that_goes_on_and_on_and_on_and_on"


@pytest.fixture(scope="module")
def jpeg(tmp_path_factory):
    return geotagged_photo(tmp_path_factory.mktemp("photo") / "a.jpg", *OFFICE).read_bytes()


def position(photo):
    return photo.place and (round(photo.place.lat, 5), round(photo.place.lon, 5))


@pytest.mark.parametrize(
    ("media", "name"),
    [
        ("a.jpg", "a.jpg.json"),
        ("a.jpg", "a.jpg.supplemental-metadata.json"),
        ("PXL_20240101_101010123.jpg", "PXL_20240101_101010123.jpg.supplemental-metada.json"),
        ("a.jpg", "a.jpg..json"),
        ("a(2).jpg", "a.JPG(2).json"),
        ("a(2).jpg", "a.jpg.supplemental-metadata(2).json"),
        ("a (1).jpg", "a (1).jpg.json"),
        ("a-bearbeitet(1).jpg", "a.jpg(1).json"),
        ("scan-edited.jpg", "scan.supplemental-metadata.json"),
        (LONG[:47] + ".jpg", LONG[:46] + ".json"),
        (LONG[:39] + "-ha edit.jpg", LONG[:39] + ".jpg.su.json"),
        (unicodedata.normalize("NFD", "été-modifié.jpg"), "été.jpg.json"),
    ],
)
def test_pairing(media, name):
    others = ["b.jpg.json", "a.jpg(3).json", f"other/{name}"]
    assert pair([media], [name, *others]) == {media: name}
    assert pair([media], others) == {}


@given(st.text("abs._ 1", min_size=1, max_size=42), st.sampled_from(["", "(1)"]), st.booleans())
def test_a_name_made_by_the_rule_pairs(stem, counter, is_recent):
    name = f"{stem}.jpg{'.supplemental-metadata' * is_recent}"[:46] + f"{counter}.json"
    assert list(pair([f"{stem}{counter}.jpg"], [name]).values()) == [name]


def test_copies_edits_and_clips_across_parts_are_one_private_photo(tmp_path, jpeg):
    record = sidecar(people=[{"name": "Ben"}])
    folders = (YEAR, "Google Photos/Trip")
    media = {f"{f}/{name}": jpeg for f in folders for name in ("a.jpg", "a-edited.jpg", "a.MP4")}
    write_takeout(tmp_path, media)
    write_tar(
        tmp_path / "takeout-20240516T230250Z-002.tgz",
        {f"Takeout/{folder}/a.jpg.json": record for folder in folders},
    )
    account = read_account(tmp_path)
    (photo,) = account.photos
    assert (photo.visibility, photo.place.visibility, account.unread) == (PRIVATE, PRIVATE, ())
    assert (photo.time, position(photo), photo.tagged) == (START, HOME, (Person("Ben"),))
    assert photo.member == f"{YEAR}/a.jpg" and photo.size == (16, 16)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (sidecar(), HOME),
        (sidecar(position=(0, 0), geoDataExif={"latitude": 1, "longitude": 2}), (1, 2)),
        (sidecar(position=(0, 0)), OFFICE),
        ("{ broken", OFFICE),
        ('{"photoTakenTime": null, "geoData": {"latitude": "n/a", "longitude": 1}}', OFFICE),
    ],
)
def test_the_position_is_the_sidecars_or_else_the_files(tmp_path, jpeg, record, expected):
    account = read_takeout(tmp_path, {f"{YEAR}/a.jpg": jpeg, f"{YEAR}/a.jpg.json": record})
    assert list(map(position, account.photos)) == [expected]
    assert bool(account.unread) == isinstance(record, str)


def test_comments_show_that_an_album_is_shared_and_maps_photos_are_public(tmp_path):
    files = {
        f"{YEAR}/a.jpg.json": sidecar(),
        "Google Photos/Trip/a.jpg.json": sidecar(),
        "Google Photos/Trip/metadata.json": {"sharedAlbumComments": [{"liked": True}]},
        "Google Photos/Maps/b.jpg.json": sidecar("b.jpg", START + 1),
        "Google Photos/Maps/metadata.json": {"title": "Maps", "access": "protected"},
        "Maps/Photos and videos/c.jpg.json": sidecar("c.jpg", START + 2),
    }
    audiences = [photo.visibility.audience for photo in read_takeout(tmp_path, files).photos]
    assert audiences == ["contacts", "private", "public"]
    folder = write_folder(tmp_path / "inner", files)
    parts = [read_account(folder / product).photos for product in ("Google Photos", "Maps")]
    assert [photo.visibility.audience for part in parts for photo in part] == audiences


def test_a_partners_photos_do_not_say_where_the_owner_was(tmp_path):
    origin = {"googlePhotosOrigin": {"fromPartnerSharing": {}}}
    files = {f"{YEAR}/{n}.jpg.json": sidecar(time=START + n * 10**5, **origin) for n in range(3)}
    found = read_takeout(tmp_path, files).photos
    assert [(photo.time, position(photo)) for photo in found] == [(None, HOME)] * 3


def test_unopened_files_are_never_taken_for_clean(tmp_path, jpeg, monkeypatch):
    monkeypatch.setattr(photos, "MAX_OPENED", 1)
    files = {f"{YEAR}/{name}.jpg": jpeg + name.encode() for name in "abcd"}
    for name, where in (("a", HOME), ("b", (0, 0)), ("c", (0, 0))):
        files[f"{YEAR}/{name}.jpg.json"] = sidecar(name, position=where)
    account = read_takeout(tmp_path, files)
    found = {photo.member[-5]: position(photo) for photo in account.photos}
    assert found == {"a": HOME, "b": OFFICE, "c": None, "d": OFFICE}
    assert [item.member for item in account.unread] == [f"{YEAR}/c.jpg"]
    assert "For 1 photo or video only Google's own record" in notices(account)


def test_a_large_video_is_opened_and_its_fault_is_private(tmp_path):
    files = {f"{YEAR}/a.mp4": bytes(5 * 2**20), f"{YEAR}/a.mp4.json": sidecar("a.mp4")}
    account = read_takeout(tmp_path, files)
    assert account.photos[0].is_video
    assert [unread.audience for unread in account.unread] == ["private"]


def test_a_lone_sidecar_claims_only_its_own_picture(tmp_path, jpeg):
    assert position(read_lone(tmp_path, sidecar(), "a.jpg.json").photos[0]) == HOME
    google, loose = read_accounts(write_folder(tmp_path, {"a.jpg": jpeg, "b.jpg": jpeg}))
    assert [each.photos[0].member for each in (google, loose)] == ["a.jpg", "b.jpg"]


def test_a_folder_of_takeaway_pictures_is_no_takeout(tmp_path, jpeg):
    assert read_account(write_folder(tmp_path, {"Takeout/Pizza/a.jpg": jpeg})).platform == "photos"


@given(st.integers(0, 2**32))
def test_odd_sidecars_never_lose_the_picture(tmp_path_factory, jpeg, seed):
    record = mutated(sidecar(people=[{"name": "Ben"}]), random.Random(seed))
    files = {f"{YEAR}/a.jpg": jpeg, f"{YEAR}/a.jpg.json": record}
    account = read_takeout(tmp_path_factory.mktemp("fuzz"), files)
    assert [bool(photo.place) for photo in account.photos] == [True]
    assert not any("stopped part-way" in reason for reason in reasons(account))
