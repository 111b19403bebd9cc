import shutil
import stat
import subprocess
import sys

import pytest
from PIL import Image

from benchmarks.accuracy.faces_data import same_person
from benchmarks.samples.pictures import landscape
from privaudit.archive.tree import Tree
from privaudit.media.pixels import cache, survey
from privaudit.media.pixels.models import YUNET_FILE
from privaudit.media.pixels.stage import PixelStage
from privaudit.model.errors import UsageError
from privaudit.model.progress import silent
from privaudit.model.records import PUBLIC, Photo
from privaudit.request import Options
from tests.media.builders import exif, mwg, xmp
from tests.media.pixels.support import encoded, needs_text, scene_of
from tests.support import account, write_folder, write_zip, x_files


@pytest.fixture
def album(tmp_path):
    files = {f"{n}.jpg": encoded(landscape(n, 160)) for n in range(4)}
    return write_folder(tmp_path / "album", files)


@pytest.fixture
def looked_at(monkeypatch):
    contents, extract = [], survey.extract

    def noted(content, regions, search):
        contents.append(content)
        return extract(content, regions, search)

    monkeypatch.setattr(survey, "extract", noted)
    return contents


def photos_of(*paths, **options):
    return scene_of(*paths, **options).accounts[0].photos


def notices(scene):
    return " ".join(notice.text for account in scene.accounts for notice in account.notices)


def test_photos_are_filled_and_the_detector_is_named_once(album, tmp_path, portraits):
    media = {"data/profile_media/1-me.jpg": portraits[0][0].read_bytes()}
    steps = []
    scene = scene_of(
        write_zip(tmp_path / "x.zip", x_files() | media),
        album,
        progress=lambda *step: steps.append(step),
    )
    (portrait,) = scene.accounts[0].photos
    assert portrait.size == (250, 250) and portrait.faces[0].vector
    assert all(photo.signature for photo in scene.accounts[1].photos)
    assert scene.supplied["pixels"] == "hog"
    assert notices(scene).count("models fetch") == 1
    assert steps[-1] == ("Looking at photos", 5, 5)


def test_with_faces_and_text_off_no_pixels_are_read(album, looked_at):
    scene = scene_of(album, faces=False, picture_text=False, me=album / "0.jpg")
    assert "pixels" not in scene.supplied and not looked_at
    assert "--no-picture-text" in notices(scene)


@needs_text
def test_no_faces_turns_off_faces_alone(parcel):
    scene = scene_of(parcel, faces=False, picture_text=True)
    (photo,) = scene.accounts[0].photos
    assert "pixels" not in scene.supplied and photo.signature
    assert [each.visibility for each in photo.inscriptions] == [photo.visibility]


@needs_text
def test_without_dlib_faces_are_not_checked_and_text_is_read(parcel, monkeypatch):
    monkeypatch.setitem(sys.modules, "dlib", None)
    scene = scene_of(parcel, picture_text=True, me=parcel)
    assert "pixels" not in scene.supplied and "Faces were not checked" in notices(scene)
    assert scene.accounts[0].photos[0].inscriptions


@pytest.mark.parametrize("package", ["onnxruntime", "rapidocr"])
def test_without_a_text_library_a_check_cannot_pass(parcel, monkeypatch, cli, package):
    monkeypatch.setitem(sys.modules, package, None)
    assert [cli("check", parcel, *more).code for more in ([], ["--no-picture-text"])] == [4, 0]


def test_a_video_is_said_to_be_unread():
    videos = account([Photo("v", PUBLIC, None, "v.mp4", is_video=True)])
    (filled,) = PixelStage(Options()).fill([(videos, Tree(()))], silent)
    assert "frames" in filled.notices[0].text


@needs_text
def test_a_cache_without_text_does_not_answer_for_a_scan_with_it(parcel, tmp_path):
    options = {"faces": True, "cache": tmp_path / "cache"}
    assert not photos_of(parcel, picture_text=False, **options)[0].inscriptions
    assert photos_of(parcel, picture_text=True, **options)[0].inscriptions


def test_a_companion_is_never_looked_at(album, tmp_path, looked_at):
    scene = scene_of(write_folder(tmp_path / "x", x_files()), companions=[album])
    assert scene.companions[0].photos and not looked_at


def test_copies_are_decoded_once(album, tmp_path, looked_at):
    media = {f"data/profile_media/1-{n}.jpg": (album / "0.jpg").read_bytes() for n in range(2)}
    scene = scene_of(write_zip(tmp_path / "x.zip", x_files() | media), album)
    assert all(photo.signature for account in scene.accounts for photo in account.photos)
    assert len(looked_at) == 4


def test_files_of_one_name_in_two_folders_keep_their_own_pixels(tmp_path):
    folders = [
        write_folder(
            tmp_path / str(n),
            {"IMG_1.jpg": encoded(landscape(n), exif=exif(taken=f"202{n}:01:01 10:00:00"))},
        )
        for n in (3, 1, 2)
    ]
    assert set(photos_of(*folders)) == {photo for each in folders for photo in photos_of(each)}


def test_a_damaged_picture_is_listed_and_the_rest_are_read(album, cli):
    content = (album / "0.jpg").read_bytes()
    (album / "0.jpg").write_bytes(content[: len(content) // 2])
    (account,) = scene_of(album).accounts
    assert [gap.member for gap in account.unread] == ["0.jpg"]
    assert sum(bool(photo.signature) for photo in account.photos) == 3
    assert cli("check", album).code == 4


def test_a_file_past_the_limit_is_not_read(album, monkeypatch, looked_at):
    monkeypatch.setattr(survey, "MAX_FILE_BYTES", 10)
    (account,) = scene_of(album).accounts
    assert ["limit" in gap.reason for gap in account.unread] == [True] * 4
    assert not looked_at


def test_thumbnails_load_no_model_and_are_counted(tmp_path):
    packet = xmp(mwg(0.5, 0.5, 0.5, 0.5))
    folder = write_folder(tmp_path / "small", {"a.jpg": encoded(landscape(1), xmp=packet)})
    code = "import privaudit, sys; privaudit.scan(sys.argv[1]); assert 'dlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, folder], check=True)
    scene = scene_of(folder)
    assert scene.accounts[0].photos[0].faces[0].name == "Ben Roe"
    assert "Not searched for faces: 1 picture" in notices(scene)


def test_a_cache_resumes_a_stopped_scan(album, tmp_path, looked_at):
    def stop(stage, done, total):
        if (stage, done) == ("Looking at photos", 3):
            raise KeyboardInterrupt

    folder = tmp_path / "cache"
    with pytest.raises(KeyboardInterrupt):
        scene_of(album, cache=folder, progress=stop)
    resumed = photos_of(album, cache=folder)
    assert len(looked_at) == 4
    assert resumed == photos_of(album)
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*")} == {0o600, 0o700}


def test_a_cache_goes_by_content_and_version_and_mends_itself(
    album, tmp_path, looked_at, monkeypatch
):
    folder = tmp_path / "cache"
    scene_of(album, cache=folder)
    next(folder.glob("*/*")).write_bytes(b"\x84damaged")
    (album / "0.jpg").rename(album / "renamed.jpg")
    (album / "0.jpg").write_bytes(encoded(landscape(9)))
    scene_of(album, cache=folder)
    assert len(looked_at) == 4 + 2
    monkeypatch.setattr(cache, "FORMAT_VERSION", cache.FORMAT_VERSION + 1)
    scene_of(album, cache=folder)
    assert len(looked_at) == 6 + 5


def test_each_detector_has_its_own_cache(album, tmp_path, yunet_folder, looked_at):
    scene_of(album, cache=tmp_path / "cache")
    assert (
        scene_of(album, cache=tmp_path / "cache", models=yunet_folder).supplied["pixels"] == "yunet"
    )
    assert len(looked_at) == 8


def test_a_cache_stays_out_of_the_input(album):
    with pytest.raises(UsageError, match="would change one of your inputs"):
        scene_of(album, cache=album / "cache")


def test_a_cache_that_is_a_file(album, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UsageError, match="--cache folder"):
        scene_of(album, cache=tmp_path / "file")


def test_without_a_cache_nothing_is_written(portraits, tmp_path, privaudit_home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert photos_of(portraits[0][0])[0].faces
    assert not list(tmp_path.iterdir()) and not privaudit_home.exists()


def test_me_as_a_photo_gives_its_main_face(album, portraits, tmp_path):
    picture = Image.open(portraits[0][0]).crop((0, 0, 340, 250))
    picture.paste(Image.open(portraits[1][0]).resize((130, 130)), (210, 0))
    picture.save(tmp_path / "me.png")
    me = scene_of(album, me=tmp_path / "me.png").supplied["me"]
    assert same_person(me, scene_of(album, me=portraits[0][1]).supplied["me"])


@pytest.mark.parametrize("name", ["Ada Vale", "A. Vale", "a" * 5000, "."])
def test_me_as_a_name_is_left(album, name):
    assert scene_of(album, me=name).supplied["me"] == name


@pytest.mark.parametrize(
    ("name", "message"),
    [("0.jpg", "no clear face"), ("gone.JPG", "does not exist"), ("notes.txt", "was not read")],
)
def test_a_me_photo_that_will_not_do(album, name, message):
    (album / "notes.txt").write_text("tea")
    with pytest.raises(UsageError, match=message):
        scene_of(album, me=album / name)


def test_where_yunet_is_looked_for(album, yunet_folder, privaudit_home, tmp_path, monkeypatch):
    shutil.copytree(yunet_folder, privaudit_home / "models")
    assert "downloaded face finder" in notices(scene_of(album))
    monkeypatch.setenv("PRIVAUDIT_MODELS", str(tmp_path))
    assert scene_of(album).supplied["pixels"] == "hog"
    assert scene_of(album, models=yunet_folder).supplied["pixels"] == "yunet"


def test_a_wrong_models_folder(album, tmp_path):
    with pytest.raises(UsageError, match="must name a folder"):
        scene_of(album, models=tmp_path / "typo")
    with pytest.raises(UsageError, match="damaged"):
        scene_of(album, models=write_folder(tmp_path / "models", {YUNET_FILE: "<html>"}))
