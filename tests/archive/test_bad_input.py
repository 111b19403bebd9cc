import json
import os
import random
import tarfile
import zipfile
from contextlib import ExitStack, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.archive import limits
from privaudit.archive.opening import open_trees
from privaudit.model.errors import InputError
from tests.archive.builders import contents, write_tar
from tests.support import read_account, write_folder, write_zip, x_files

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def patched_zip(path, at, value):
    """An X archive with one field of its first directory entry changed."""
    data = bytearray(write_zip(path, x_files()).read_bytes())
    start = data.index(b"PK\1\2") + at
    data[start : start + len(value)] = value
    path.write_bytes(data)
    return path


def refusal(cli, path):
    outcome = cli("inspect", path)
    assert outcome.code == 3
    return " ".join(outcome.err.split())


@pytest.mark.parametrize(
    ("at", "value", "cause"),
    [
        (8, b"\1", "is encrypted"),
        (10, b"\x09", "Deflate64"),
        (34, b"\1", "split archive"),
        (24, b"\xfe\xff\xff\xff", "250 times its size"),
    ],
)
def test_zips_that_cannot_be_read(tmp_path, cli, at, value, cause):
    assert cause in refusal(cli, patched_zip(tmp_path / "a.zip", at, value))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", b"7z\xbc\xaf\x27\x1c\0\4", "7z archives"),
        ("a.rar", b"Rar!\x1a\x07\1\0", "RAR archives"),
        ("a.zip.001", b"PK\3\4 first piece", "split archive"),
        ("a.zip", b"PK\5\6" + bytes(18), "is empty"),
        ("a.tar", bytes(10_240), "is empty"),
        ("a.tgz", b"\x1f\x8b\x08 and no more", "cut short"),
    ],
)
def test_other_files_name_their_cause(tmp_path, cli, name, content, cause):
    assert cause in refusal(cli, write_folder(tmp_path, {name: content}) / name)


def test_an_archive_inside_an_archive_is_to_be_unpacked(tmp_path, cli):
    inner = write_tar(tmp_path / "a.tgz", x_files()).read_bytes()
    assert "Unpack it" in refusal(cli, write_zip(tmp_path / "a.zip", {"a.tgz": inner}))


def test_a_bad_part_in_a_folder_is_listed_and_the_rest_read(tmp_path, cli):
    write_folder(tmp_path, {"b.zip": b"PK\3\4", "c.zip": b"<html>Sign in</html>"})
    assert "cut short or damaged" in refusal(cli, tmp_path)
    write_zip(tmp_path / "a.zip", x_files())
    assert [item.member for item in read_account(tmp_path).unread] == ["b.zip", "c.zip"]


def test_zip_links_are_listed_and_climbing_paths_read(tmp_path):
    path = write_zip(tmp_path / "a.zip", {f"../../{k}": v for k, v in x_files().items()})
    with zipfile.ZipFile(path, "a") as archive:
        link = zipfile.ZipInfo("data/like.js")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, "../outside")
    account = read_account(path)
    assert len(account.posts) == 1 and [item.member for item in account.unread] == [link.filename]


@posix
def test_nothing_in_a_folder_goes_unread_in_silence(tmp_path, monkeypatch, cli):
    folder = write_folder(tmp_path / "export", x_files() | {"locked/a": "1"})
    (folder / "data/tweets.js").rename(tmp_path / "moved")
    for name, target in (("data/tweets.js", "moved"), ("gone", "nowhere"), ("up", ".")):
        (folder / name).symlink_to(tmp_path / target)
    (folder / "loop").symlink_to("loop")
    os.mkfifo(folder / "pipe")
    scandir = os.scandir

    def locked(path):
        if "locked" in str(path):
            raise PermissionError
        return scandir(path)

    monkeypatch.setattr(os, "scandir", locked)
    account = read_account(folder)
    assert len(account.posts) == 1
    assert {item.member for item in account.unread} == {"locked/", "gone", "up", "loop", "pipe"}
    assert "not a file" in refusal(cli, folder / "pipe")


def test_a_stored_video_is_read_in_place(tmp_path):
    video = random.Random(1).randbytes(50_000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.mp4", video)
    assert contents(tmp_path / "a.zip")[0] == {"a.mp4": video}
    with ExitStack() as closing:
        (member,) = open_trees(tmp_path / "a.zip", closing)[0]
        with member.open() as stream:
            assert not isinstance(stream, zipfile.ZipExtFile)


@pytest.mark.parametrize(
    ("write", "name", "limit", "cause"),
    [
        (write_zip, "a.zip", "MAX_ARCHIVE_MEMBERS", "more than 1 files"),
        (write_tar, "a.tgz", "MAX_ARCHIVE_MEMBERS", "more than 1 files"),
        (write_folder, "a", "MAX_FOLDER_MEMBERS", "more than 1 files"),
        (write_zip, "a.zip", "MAX_LISTING_BYTES", "list of files"),
        (write_tar, "a.tgz", "MAX_LISTING_BYTES", "list of files"),
    ],
)
def test_too_many_files(tmp_path, cli, monkeypatch, write, name, limit, cause):
    path = write(tmp_path / name, {"/".join(["a" * 200] * 3): "1", "b": "2"})
    monkeypatch.setattr(limits, limit, 1)
    assert cause in refusal(cli, path)


def test_a_tar_is_refused_by_the_size_that_it_declares(tmp_path, cli):
    entry = tarfile.TarInfo("a.json")
    entry.size = 2**40
    (tmp_path / "a.tar").write_bytes(entry.tobuf(tarfile.GNU_FORMAT))
    assert "250 times its size" in refusal(cli, tmp_path / "a.tar")


@pytest.mark.parametrize(
    ("opening", "closing", "count", "cause"),
    [("[", "]", 500_000, "500 levels deep"), ("1", "", 17 * 2**20, "limit of 16 MiB")],
)
@pytest.mark.parametrize("name", ["Timeline/Records.json", "Google Photos/a.jpg.json"])
def test_records_too_deep_or_too_long(tmp_path, cli, name, opening, closing, count, cause):
    document = {"photoTakenTime": "@"} if "Photos" in name else {"locations": [{"latitudeE7": "@"}]}
    text = json.dumps(document).replace('"@"', opening * count + closing * count)
    assert cause in refusal(cli, write_folder(tmp_path, {f"Takeout/{name}": text}))


@given(st.integers(0, 2**32))
def test_a_damaged_zip_is_read_listed_or_refused(tmp_path_factory, seed):
    rng = random.Random(seed)
    path = write_zip(tmp_path_factory.mktemp("fuzz") / "a.zip", x_files(tweets=3))
    data = bytearray(path.read_bytes())
    for _ in range(2):
        data[rng.randrange(len(data))] = rng.randrange(256)
    path.write_bytes(data)
    with suppress(InputError):
        account = read_account(path)
        assert len(account.posts) == 3 or account.unread or account.notices
