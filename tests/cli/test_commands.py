import json
import stat
import subprocess
import sys

import pytest

import privaudit
from privaudit import files
from tests.support import geotagged_photo, write_zip, x_files


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def photo(tmp_path):
    return geotagged_photo(tmp_path / "IMG_1.jpg")


def test_scan_opens_with_the_verdict_and_closes_with_what_was_not_checked(cli, photo):
    result = cli("scan", photo)
    assert result.code == 0
    assert result.out.startswith("A stranger could ")
    order = ["What to do", "What was found", "What could not be checked"]
    assert [result.out.index(part) for part in order] == sorted(map(result.out.index, order))
    assert result.words.endswith("these checks saw nothing in these files.")
    assert max(map(len, result.out.splitlines())) <= 80


def test_json_follows_the_contract(cli, photo):
    audit = cli("scan", photo, "--json", "--reveal").json
    assert audit["schema"] == 1
    assert list(audit["scores"]) == ["public", "contacts", "archive"]
    (account,) = audit["accounts"]
    assert {"id", "platform", "first", "last", "counts", "unread"} <= account.keys()
    assert account["revealed"]["bounds"] == pytest.approx([53.83912, -1.49873] * 2)
    assert all({"id", "status", "reason"} <= each.keys() for each in audit["analyzers"])
    finding = audit["findings"][0]
    assert (finding["rule"], finding["seen_by"], finding["assumed"]) == (
        "metadata.gps",
        "public",
        True,
    )
    assert finding["evidence"] and finding["remedies"] and finding["fingerprint"]
    assert list(cli("inspect", photo, "--json").json) == ["schema", "accounts"]


def test_report_renders_what_scan_saved_and_forget_deletes_it(cli, photo, privaudit_home, tmp_path):
    scanned = cli("scan", photo, "--json").json
    assert [mode(privaudit_home), *map(mode, privaudit_home.iterdir())] == [0o700, 0o600]
    assert cli("report", "--json").json == scanned
    assert "IMG_1.jpg" in cli("report").out
    assert cli("report", "--markdown").out.startswith("# ")
    assert cli("report", "-o", tmp_path / "report.html").code == 0
    assert (tmp_path / "report.html").read_text().lstrip().startswith("<!doctype html>")
    assert mode(tmp_path / "report.html") == 0o600
    assert cli("forget").code == 0
    assert not privaudit_home.exists()
    assert "privaudit scan" in cli("report").err


def test_no_save_and_audit_leave_the_latest_alone(cli, photo, privaudit_home, tmp_path):
    assert cli("scan", photo, "--no-save").code == 0
    assert cli("scan", photo, "--audit", tmp_path / "kept.json").code == 0
    assert not privaudit_home.exists()
    assert "metadata.gps" in cli("report", "--audit", tmp_path / "kept.json").out


def test_an_input_is_never_overwritten(cli, tmp_path):
    export = write_zip(tmp_path / "export.zip", x_files())
    before = export.read_bytes()
    assert cli("scan", export, "--audit", export).code == 2
    assert cli("check", export, "--write-baseline", export).code == 2
    cli("scan", export)
    assert cli("report", "-o", export).code == 2
    assert export.read_bytes() == before


def test_an_interrupted_save_leaves_the_old_file_and_no_other(
    cli, photo, privaudit_home, monkeypatch
):
    cli("scan", photo)
    before = {path: path.read_bytes() for path in privaudit_home.iterdir()}

    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(files.os, "fsync", interrupt)
    assert cli("scan", photo, "--reveal").code == 130
    assert {path: path.read_bytes() for path in privaudit_home.iterdir()} == before


@pytest.mark.parametrize(
    ("content", "cause"), [("{}", "not an audit"), (json.dumps({"schema": 9}), "Upgrade")]
)
def test_an_unusable_audit_is_named(cli, tmp_path, content, cause):
    (tmp_path / "audit.json").write_text(content)
    result = cli("report", "--audit", tmp_path / "audit.json")
    assert result.code == 3
    assert cause in result.err


@pytest.mark.parametrize(
    "option",
    [("--since", "01/02/2024"), ("--since", "2999-01-01"), ("--jobs", "0"), ("--plugin", "none")],
)
def test_bad_options_are_usage_errors(cli, photo, option):
    result = cli("scan", photo, *option)
    assert (result.code, result.out) == (2, "")


def test_since_leaves_out_older_posts_and_says_so(cli, tmp_path):
    export = write_zip(tmp_path / "export.zip", x_files(tweets=5))
    assert privaudit.scan(export, since="2023-11-04").accounts[0].counts["posts"] == 2
    assert "older than --since" in cli("scan", export, "--since", "2024-01-01").words


def test_explain(cli):
    assert "places.home" in cli("explain").out
    assert "Method" in cli("explain", "places.home").out
    assert "Did you mean places.home" in cli("explain", "place.home").err


def test_an_internal_error_shows_neither_traceback_nor_data(cli, photo, monkeypatch):
    def crash(*_, **__):
        raise KeyError("Odhran Pellowe")

    monkeypatch.setattr("privaudit.api.scan.analyze", crash)
    result = cli("scan", photo)
    assert result.code == 3
    assert "KeyError" in result.err
    assert "Odhran" not in result.err


def test_help_waits_for_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "privaudit", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "typer" in imported
    assert "numpy" not in imported


@pytest.mark.parametrize("command", ["report", "plan"])
def test_an_output_replaces_only_an_earlier_output(cli, photo, tmp_path, command):
    cli("scan", photo)
    for suffix in ("txt", "md", "json", "html" if command == "report" else "csv"):
        target = tmp_path / f"out.{suffix}"
        assert [cli(command, "-o", target).code for _ in range(2)] == [0, 0]
        target.write_text("my notes")
        assert (cli(command, "-o", target).code, target.read_text()) == (2, "my notes")
