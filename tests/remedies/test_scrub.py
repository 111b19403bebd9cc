import hashlib
import io
import json
import re
import stat
import zipfile

import pytest
from PIL import Image, ImageDraw, ImageFont

import privaudit
from benchmarks.samples import life
from privaudit.media.cleaning.covering import covered
from privaudit.model.records import (
    PRIVATE,
    PUBLIC,
    Contact,
    Face,
    FieldKind,
    Person,
    ProfileField,
    Relation,
)
from privaudit.remedies.scrub.pseudonyms import Pseudonyms
from privaudit.reporters.json import render_json
from privaudit.samples import sample_exports
from tests.importers.common.meta.builders import facebook_post, media
from tests.media.builders import jpeg, xmp
from tests.media.pixels.support import needs_text
from tests.support import account, geotagged_photo, read_account, write_folder, write_zip, x_files
from tests.test_privacy import leaked

# The copy keeps what was written, and the centre of the town.
KEPT_ON_PURPOSE = {"sourdough", "Bike for sale"}


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def scrubbed_samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scrubbed") / "copy"
    before = [hashlib.sha256(path.read_bytes()).digest() for path in sample_exports()]
    result = privaudit.scrub(sample_exports(), folder, picture_text=False)
    assert [hashlib.sha256(path.read_bytes()).digest() for path in sample_exports()] == before
    return folder, result


def test_the_scrubbed_samples_pass_the_strictest_observer(scrubbed_samples, cli):
    folder, result = scrubbed_samples
    strictest = ("--observer", "archive", "--no-picture-text")
    assert cli("check", *sample_exports(), *strictest, "--no-faces").code == 1
    assert cli("check", folder, *strictest, "--fail-on", "medium").code == 0
    assert result.audit.accounts[0].counts["posts"] == len(life.live())
    assert result.changes["Location removed"] > 100


def test_no_planted_secret_is_in_any_byte_or_name(scrubbed_samples):
    files = files_in(scrubbed_samples[0])
    everything = "\n".join(f"{path.name} {path.read_bytes().decode('latin-1')}" for path in files)
    assert leaked(everything) == KEPT_ON_PURPOSE
    assert b"Exif" not in b"".join(path.read_bytes() for path in files)
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


@pytest.mark.parametrize("places", ["none", "town", "shifted", "exact"])
def test_no_precision_keeps_the_home(tmp_path, places):
    (facebook,) = (path for path in sample_exports() if path.stem == "facebook")
    privaudit.scrub(facebook, tmp_path / "copy.zip", places=places, faces=False, picture_text=False)
    copy = json.loads(zipfile.ZipFile(tmp_path / "copy.zip").read("privaudit-copy.json"))
    kept = [record["place"] for record in copy["posts"] + copy["photos"] if "place" in record]
    venues = {(spot.lat, spot.lon) for spot in life.OUTINGS}
    exact = {(place["lat"], place["lon"]) for place in kept} & venues
    assert (bool(kept), bool(exact)) == (places != "none", places == "exact")
    assert not {life.CLINIC.venue, life.CLIMBING.venue} & {place.get("name") for place in kept}


def test_names_known_only_from_private_records_are_hidden_too():
    shown = [Contact(Person("Ilse Holtby"), Relation.FRIEND, PUBLIC)]
    private = [
        Contact(Person("Bram Oxenfold"), Relation.BLOCKED, PRIVATE),
        Contact(Person("山田太郎"), Relation.BLOCKED, PRIVATE),
        ProfileField(FieldKind.NAME, life.NAME, PRIVATE),
    ]
    names = Pseudonyms([account(shown)], [account(shown + private)])
    texts = [
        "ILSE HOLTBY and Bram's dog, #TamsinVarleigh",
        "@jory look: https://example.org/ilse at 53.83912",
        "今日は山田太郎さんと",
        "A bramble in the garden",
    ]
    assert [*map(names.cleaned, texts)] == [
        "Person 1 and [name]'s dog, #[me]",
        "[someone] look: [link] at [removed]",
        "今日は[name]さんと",
        "A bramble in the garden",
    ]


@needs_text
def test_loose_photos_become_cleaned_photos(cli, tmp_path):
    geotagged_photo(tmp_path / "in" / "IMG_1.jpg")
    geotagged_photo(tmp_path / "in" / "more" / "IMG_1.jpg", 50.1, 8.6)
    geotagged_photo(tmp_path / "in" / f"{life.PARTNER}.jpg", 40.4, -3.7)
    (tmp_path / "in" / "broken.jpg").write_bytes(b"\xff\xd8\xff\xe1")
    result = cli("scrub", tmp_path / "in", "-o", tmp_path / "out")
    assert result.code == 0
    assert "cut short): broken.jpg" in result.words
    names = [path.name for path in files_in(tmp_path / "out")]
    assert names == ["IMG_1.jpg", "photo-0002.jpg", "photo-0004.jpg"]
    assert cli("check", tmp_path / "out", "--fail-on", "low").code == 0


def test_one_photo_can_become_one_file_and_overwrites_nothing_unasked(cli, tmp_path):
    photo, copy = geotagged_photo(tmp_path / "IMG_1.jpg"), tmp_path / "clean.jpg"
    copy.write_bytes(b"precious")
    assert (cli("scrub", photo, "-o", copy).code, copy.read_bytes()) == (2, b"precious")
    assert cli("scrub", photo, "-o", photo, "--force").code == 2
    assert cli("scrub", photo, "-o", tmp_path, "--force").code == 2
    assert cli("scrub", photo, "-o", copy, "--force").code == 0
    assert Image.open(copy).tobytes() == Image.open(photo).tobytes()
    assert read_account(copy).photos[0].place is None


def test_an_interrupted_scrub_leaves_nothing(cli, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("privaudit.api.scrub.document", interrupt)
    assert cli("scrub", sample_exports()[0], "-o", tmp_path / "copy", "--no-faces").code == 130
    assert list(tmp_path.iterdir()) == []


def test_a_photo_added_to_a_copy_is_checked(cli, tmp_path):
    cli("scrub", write_zip(tmp_path / "x.zip", x_files()), "-o", tmp_path / "copy")
    assert cli("check", tmp_path / "copy").code == 0
    geotagged_photo(tmp_path / "copy" / "media" / "extra.jpg")
    assert cli("check", tmp_path / "copy").code == 1


def test_version_1_of_the_layout_opens_and_a_later_one_asks_for_an_upgrade(cli, tmp_path):
    post = {"id": "1", "platform": "x", "audience": "public", "assumed": True, "kind": "post"}
    post |= {
        "time": "2024-01-01T10:00:00Z",
        "text": "tea",
        "place": {"kind": "area", "lat": 1, "lon": 2},
    }
    contact = {"person": "Person 1", "relation": "friend", "audience": "contacts"}
    copy = {"version": 1, "id": "a", "posts": [post], "photos": [], "contacts": [contact]}
    read = read_account(write_folder(tmp_path, {"privaudit-copy.json": copy}))
    assert (read.posts[0].text, read.posts[0].place.lon, len(read.contacts)) == ("tea", 2, 1)
    write_folder(tmp_path, {"privaudit-copy.json": {"version": 2}})
    assert "Upgrade" in cli("inspect", tmp_path).err


def test_a_covered_face_is_one_flat_colour(tmp_path):
    Image.effect_noise((200, 200), 60).save(tmp_path / "face.jpg", comment=life.NAME)
    content = covered((tmp_path / "face.jpg").read_bytes(), [Face(0.5, 0.5, 0.2, 0.2)])
    (tmp_path / "covered.jpg").write_bytes(content)
    picture = Image.open(tmp_path / "covered.jpg").convert("L")
    assert len(picture.crop((80, 80, 120, 120)).getcolors()) == 1
    assert len(picture.crop((0, 0, 40, 40)).getcolors()) > 20
    assert life.NAME.encode() not in content


def test_two_copies_do_not_match_by_their_numbered_people(tmp_path):
    friends = [
        {"person": f"Person {n}", "relation": "friend", "audience": "public"} for n in range(40)
    ]
    for id in "ab":
        copy = {"version": 1, "id": id, "posts": [], "photos": [], "contacts": friends}
        write_folder(tmp_path / id, {"privaudit-copy.json": copy})
    assert {finding.severity for finding in privaudit.scan(tmp_path).findings} == {"info"}


def copy_of(tmp_path, texts, audience="public"):
    rows = [f'2024-03-{day:02d}T10:00:00Z,"{text}",{audience}' for day, text in enumerate(texts, 1)]
    write_folder(tmp_path, {"posts.csv": "\n".join(["time,text,audience", *rows])})
    result = privaudit.scrub(tmp_path / "posts.csv", tmp_path / "copy", reveal=True)
    copy = json.loads((tmp_path / "copy/privaudit-copy.json").read_bytes())
    return result, [post["text"] for post in copy["posts"]]


@pytest.mark.parametrize("audience", ["public", "contacts"])
def test_what_one_post_gives_away_goes_from_every_post(tmp_path, audience):
    texts = [
        "My daughter starts at Oakridge Primary School",
        "We live at 14 Larkspur Road, LS6 2QT",
        "oakridge fair today, then a school play",
        "larkspur road is flooded, ls6 2qt too",
    ]
    _, kept = copy_of(tmp_path, texts, audience)
    assert not re.search("oakridge|larkspur|2qt", " ".join(kept), re.IGNORECASE)
    assert "then a school play" in kept[2]
    assert "is flooded" in kept[3]


def test_names_that_nothing_lists_are_left_to_review(tmp_path):
    result, _ = copy_of(tmp_path, ["Tea on Monday", "Tea with Quenby"])
    assert (result.review, result.revealed) == (("2",), {"names": ["Quenby"]})
    hidden = privaudit.scrub(tmp_path / "posts.csv", tmp_path / "other")
    assert "Quenby" not in render_json(hidden)


GPX = (
    '<gpx><trk><trkseg><trkpt lat="53.8" lon="-1.5"><time>2024-03-01T10:00:00Z</time></trkpt>'
    '<trkpt lat="53.81" lon="-1.5"><time>2024-03-01T10:05:00Z</time></trkpt></trkseg></trk></gpx>'
)


def test_every_other_file_beside_photos_is_left_out_and_listed(cli, tmp_path):
    others = {"run.gpx": GPX, "IMG_1.xmp": xmp(), **{f"note{n}.txt": "tea" for n in range(9)}}
    geotagged_photo(write_folder(tmp_path / "in", others) / "IMG_1.jpg")
    result = cli("scrub", tmp_path / "in", "-o", tmp_path / "out", "--reveal", "--no-picture-text")
    assert [path.name for path in files_in(tmp_path / "out")] == ["IMG_1.jpg"]
    assert [name for name in others if name not in result.words] == []


def test_a_sidecar_of_googles_does_not_turn_photos_into_an_export(tmp_path):
    taken = {"timestamp": "1700000000"}
    sidecar = {"title": "IMG_1.jpg", "photoTakenTime": taken, "creationTime": taken}
    write_folder(tmp_path / "in", {"IMG_1.jpg.json": sidecar, "IMG_2.jpg": jpeg()})
    geotagged_photo(tmp_path / "in/IMG_1.jpg")
    result = privaudit.scrub(tmp_path / "in", tmp_path / "out", faces=False, picture_text=False)
    assert {path.name for path in files_in(tmp_path / "out")} == {"IMG_1.jpg", "IMG_2.jpg"}
    assert [each.member for each in result.left_out] == ["IMG_1.jpg.json"]


def test_a_loose_photo_beside_an_export_loses_its_time(tmp_path):
    write_folder(tmp_path, {"IMG_1.jpg": jpeg(taken="2024:03:12 12:34:56")})
    inputs = [write_zip(tmp_path / "x.zip", x_files()), tmp_path / "IMG_1.jpg"]
    privaudit.scrub(inputs, tmp_path / "copy", picture_text=False)
    (photo,) = json.loads((tmp_path / "copy/privaudit-copy.json").read_bytes())["photos"]
    assert (photo["time"], photo["file"].endswith(".jpg")) == (None, True)


def labelled(text):
    label = Image.new("RGB", (640, 200), "white")
    ImageDraw.Draw(label).text((20, 70), text, "black", ImageFont.load_default(40))
    label.save(stream := io.BytesIO(), "JPEG")
    return stream.getvalue()


@pytest.mark.parametrize("is_export", [False, True])
@needs_text
def test_telling_writing_is_painted_over_and_other_pictures_stay_whole(tmp_path, is_export):
    telling, harmless = labelled("Call me on +44 113 496 0123"), labelled("Fresh bread")
    files = {"a/IMG_1.jpg": telling, "b/IMG_2.jpg": telling, "IMG_3.jpg": harmless}
    if is_export:
        files = {f"posts/{n}.jpg": each for n, each in enumerate((telling, harmless))}
        posts = [facebook_post(attached=[{"media": media(name)} for name in files])]
        files["your_facebook_activity/posts/your_posts_1.json"] = posts
    result = privaudit.scrub(write_folder(tmp_path / "in", files), tmp_path / "out", faces=False)
    pixels = [Image.open(path).tobytes() for path in (tmp_path / "out").rglob("*.jpg")]
    assert result.painted == len(pixels) - 1 == (1 if is_export else 2)
    assert Image.open(io.BytesIO(harmless)).tobytes() in pixels
    assert result.audit.findings == ()
    assert privaudit.check(tmp_path / "out", fail_on="low", faces=False).exit_code == 0


@needs_text
def test_paint_that_misses_is_caught_by_the_second_reading(tmp_path, monkeypatch):
    monkeypatch.setattr("privaudit.media.cleaning.covering.covered", lambda content, *_: content)
    write_folder(tmp_path / "in", {"IMG_1.jpg": labelled("Call me on +44 113 496 0123")})
    result = privaudit.scrub(tmp_path / "in", tmp_path / "out", faces=False)
    assert [finding.rule for finding in result.audit.findings] == ["text.contact"]


def test_somebody_elses_address_goes_too(tmp_path):
    _, (kept,) = copy_of(tmp_path, ["The new bakery at 12 Mill Road is lovely"])
    assert kept == "The new bakery at [removed] is lovely"
