import os
import signal
import subprocess
import sys

import pytest

from tests.reporters.exports import x_export
from tests.support import geotagged_photo, write_zip, x_files

PROGRAM = [sys.executable, "-m", "privaudit"]


@pytest.fixture
def photo(tmp_path):
    return geotagged_photo(tmp_path / "IMG_1.jpg")


@pytest.mark.parametrize(
    ("name", "tick"),
    [
        ("list.md", lambda text: text.replace("[ ]", "[x]", 1)),
        ("list.csv", lambda text: text.replace("\n,", "\nyes,", 1)),
        ("list.csv", lambda text: text.rstrip() + ",done\n"),
        ("list.csv", lambda text: "\ufeff" + text.replace(",", ";")),
    ],
)
def test_a_ticked_checklist_gives_way_only_to_a_forced_checklist(cli, photo, tmp_path, name, tick):
    cli("scan", photo)
    cli("plan", "-o", target := tmp_path / name)
    target.write_text(ticked := tick(target.read_text("utf-8")), "utf-8")
    assert "--force" in cli("plan", "-o", target).err
    for command in (
        ("report", "--force", "-o"),
        ("plan", "--json", "--force", "-o"),
        ("scan", photo, "--audit"),
        ("check", photo, "--write-baseline"),
    ):
        assert cli(*command, target).code == 2
    assert target.read_text("utf-8") == ticked
    assert cli("plan", "-o", target, "--force").code == 0
    assert target.read_text("utf-8") != ticked


def test_no_other_output_replaces_a_baseline(cli, photo, tmp_path):
    cli("scan", photo)
    cli("check", photo, "--write-baseline", target := tmp_path / "baseline.json")
    written = target.read_bytes()
    for command in (("report", "--force", "-o"), ("plan", "-o"), ("scan", photo, "--audit")):
        assert "is a baseline" in cli(*command, target).err
    assert target.read_bytes() == written


def test_a_copy_named_like_a_picture_is_never_a_folder(cli, photo, tmp_path):
    second = geotagged_photo(tmp_path / "IMG_2.jpg", lat=40)
    assert "Name a folder" in cli("scrub", photo, second, "-o", tmp_path / "clean.jpg").err
    assert "a .jpg file" in cli("scrub", photo, "-o", tmp_path / "clean.png").err
    assert sorted(tmp_path.iterdir()) == [photo, second]
    assert cli("scrub", photo, "-o", tmp_path / "clean.JPEG").code == 0
    assert (tmp_path / "clean.JPEG").is_file()


@pytest.mark.skipif(os.name != "posix", reason="needs SIGHUP")
def test_closing_the_terminal_leaves_no_hidden_folder(cli, photo, tmp_path, monkeypatch):
    def hang_up(*_):
        assert list(tmp_path.glob(".privaudit-*"))
        signal.raise_signal(signal.SIGHUP)

    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    monkeypatch.setattr("privaudit.files._write_zip", hang_up)
    assert cli("scrub", photo, "-o", tmp_path / "clean.zip").code == 130
    assert list(tmp_path.iterdir()) == [photo]


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_closed_streams_do_not_change_the_exit_code(tmp_path):
    export = write_zip(tmp_path / "x.zip", x_files())
    closed = ["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *PROGRAM]
    assert subprocess.run([*closed, "check", export]).returncode == 0
    reader, writer = os.pipe()
    os.close(reader)
    for arguments, code in ((["check", export], 0), (["--help"], 0), (["check", "--oops"], 2)):
        assert subprocess.run(PROGRAM + arguments, stdout=writer, stderr=writer).returncode == code
    os.close(writer)


def test_a_baseline_loses_a_finding_only_when_forced_or_updated(cli, tmp_path):
    export, baseline = tmp_path / "x.zip", tmp_path / "baseline.json"
    write = ("check", export, "--write-baseline", baseline)
    for consent in (["--force"], ["--baseline", baseline]):
        x_export(export)
        assert [cli(*write).code, cli(*write).code] == [0, 0]
        written = baseline.read_bytes()
        x_export(export, ["tea"])
        assert "--force" in cli(*write).err
        assert baseline.read_bytes() == written
        assert cli(*write, *consent).code == 0
        assert baseline.read_bytes() != written
