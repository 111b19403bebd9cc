import json

import pytest

from tests.media.pixels.support import needs_text
from tests.support import geotagged_photo, write_folder, write_zip, x_files


@pytest.fixture
def photos(tmp_path):
    return geotagged_photo(tmp_path / "photos" / "IMG_1.jpg").parent


@pytest.fixture
def check_with_policy(cli, photos, tmp_path):
    def check(policy, *more):
        (tmp_path / "policy.toml").write_bytes(policy.encode())
        return cli("check", photos, "--policy", tmp_path / "policy.toml", *more)

    return check


def test_exit_codes(cli, photos, tmp_path, privaudit_home):
    clean = write_zip(tmp_path / "clean.zip", x_files())
    cut = write_zip(tmp_path / "cut.zip", x_files() | {"data/tweets-part1.js": "window.YTD.t = [{"})
    assert cli("check", clean).code == 0
    assert cli("check", photos).code == 1
    assert cli("check", clean, "--fail-on", "awful").code == 2
    assert cli("check", tmp_path / "missing.zip").code == 3
    assert cli("check", cut).code == 4
    assert cli("check", cut, photos).code == 1
    assert not privaudit_home.exists()


@needs_text
def test_observer_audience_and_level_decide(cli, photos, tmp_path):
    files = {name: text.replace("tea", "ring 0113 496 0123") for name, text in x_files().items()}
    export = write_zip(tmp_path / "x.zip", files)
    assert cli("check", export).code == 1
    assert cli("check", export, "--audience", "contacts").code == 0
    assert cli("check", export, "--audience", "contacts", "--observer", "contacts").code == 1
    assert cli("check", export, "--since", "2024-01-01").code == 4
    assert cli("check", photos, "--audience", "contacts").code == 1
    assert cli("check", photos, "--fail-on", "CRITICAL").code == 0


def test_json_names_the_failing_findings(cli, photos):
    result = cli("check", photos, "--json").json
    failing = [f for f in result["findings"] if f["fingerprint"] in result["check"]["failing"]]
    assert [finding["rule"] for finding in failing] == ["metadata.gps"]


@needs_text
def test_a_baseline_accepts_what_it_saw_and_nothing_new(cli, photos, tmp_path):
    baseline = tmp_path / "baseline.json"
    second = geotagged_photo(photos / "IMG_2.jpg", 50.1, 8.6)
    assert cli("check", photos, "--write-baseline", baseline).code == 0
    assert cli("check", photos, "--baseline", baseline).code == 0
    second.unlink()
    assert cli("check", photos, "--baseline", baseline).code == 0
    geotagged_photo(photos / "IMG_3.jpg", 40.4, -3.7)
    assert cli("check", photos, "--baseline", baseline).code == 1


def test_a_baseline_does_not_accept_a_finding_that_has_grown(cli, photos, tmp_path):
    baseline = tmp_path / "baseline.json"
    cli("check", photos, "--write-baseline", baseline)
    baseline.write_text(baseline.read_text().replace('"high"', '"low"'))
    assert cli("check", photos, "--baseline", baseline).code == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [("{", "damaged"), (json.dumps({"version": 9, "accepted": []}), "Upgrade")],
)
def test_an_unusable_baseline_stops_the_check(cli, photos, tmp_path, content, cause):
    (tmp_path / "baseline.json").write_text(content)
    result = cli("check", photos, "--baseline", tmp_path / "baseline.json")
    assert result.code == 2
    assert cause in result.err


@pytest.mark.parametrize(
    "policy",
    [
        'version = 1\n[rules]\n"metadata.gps" = "ignore"',
        '\ufeff[Rules]\r\nMetadata.GPS = "Critical"\r\n',
        'fail-on = "critical"',
    ],
)
@needs_text
def test_a_policy_as_people_write_it(check_with_policy, policy):
    assert check_with_policy(policy).code == 0


def test_an_option_overrides_the_policy(check_with_policy):
    assert check_with_policy('fail_on = "critical"', "--fail-on", "high").code == 1


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ('[rules]\n"metadata.gsp" = "low"', "Did you mean metadata.gps"),
        ('failon = "low"', "Did you mean fail_on"),
        ('observer = "boss"', "public, contacts, archive"),
        ("fail_on = high", "line 1"),
        ("version = 2", "version 1"),
        ("rules = 3", "must be a table"),
    ],
)
def test_a_mistake_in_a_policy_is_named(check_with_policy, policy, cause):
    result = check_with_policy(policy)
    assert result.code == 2
    assert cause in result.err


def test_a_photo_dropped_into_an_exports_folder_does_not_pass_unseen(cli, tmp_path):
    geotagged_photo(write_folder(tmp_path, x_files()) / "IMG_1.jpg")
    result = cli("check", tmp_path)
    assert result.code == 4
    assert "IMG_1.jpg" in result.out
