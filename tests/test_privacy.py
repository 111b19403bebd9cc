"""The promises that hold across the whole product."""

import re
import subprocess
import sys
import zipfile

import pytest

import privaudit
from benchmarks.samples import album, facebook, life
from benchmarks.samples.write import write_zip as write_sample
from privaudit.samples import sample_exports
from tests.support import geotagged_photo, write_zip, x_files

FORMATS = ("text", "json", "html", "markdown")
SPOTS = (
    life.HOME,
    life.OLD_HOME,
    life.WORK,
    life.CLIMBING,
    life.CLINIC,
    life.HOLIDAY,
    *life.OUTINGS,
)
PLANTED = {
    *(word for name in (life.NAME, *life.FRIENDS, *life.STRANGERS) for word in name.split()),
    *(life.PSEUDONYM, life.FORMER_PSEUDONYM, life.EMAIL, life.IP_ADDRESS, life.EMPLOYER),
    *(album.SERIAL, life.PHONE[-7:], "496 0123", "1991-04-17", "sourdough", "Bike for sale"),
    *(text for spot in SPOTS for text in (spot.venue, spot.address.partition(",")[0]) if text),
    *(str(degrees)[:5] for spot in SPOTS for degrees in (spot.lat,)),
    *(str(degrees)[:6] for spot in SPOTS for degrees in (spot.lon,)),
}


def leaked(text):
    return {value for value in PLANTED if re.search(rf"(?i)(?<![\w.]){re.escape(value)}", text)}


@pytest.mark.parametrize("format", FORMATS)
def test_no_planted_value_reaches_a_default_report(sample_audit, format):
    assert leaked(privaudit.render(sample_audit, format)) == set()


def test_no_planted_value_reaches_the_terminal_or_the_disk(cli, privaudit_home, tmp_path):
    photo = geotagged_photo(tmp_path / "in" / life.PARTNER / f"{life.CLINIC.address}.jpg")
    (photo.parent / f"{life.EMAIL}.jpg").write_bytes(b"\xff\xd8\xff" + life.NAME.encode())
    inputs = [*sample_exports(), tmp_path / "in"]
    baseline = privaudit_home / "baseline.json"
    results = [
        cli("scan", *inputs),
        cli("inspect", *inputs),
        cli("check", *inputs, "--observer", "archive", "--json", "--write-baseline", baseline),
    ]
    saved = [path.read_text() for path in privaudit_home.iterdir()]
    assert len(saved) == 2
    assert leaked("".join([*saved, *(result.out + result.err for result in results)])) == set()


def test_reveal_shows_what_masking_hides():
    revealed = privaudit.render(privaudit.scan(sample_exports(), reveal=True), "json")
    assert {"53.83", "Varleigh"} <= leaked(revealed)


def test_no_planted_value_reaches_an_error(cli, tmp_path):
    named = tmp_path / f"instagram-{life.USERNAME}.zip"
    results = [cli("scan", named)]
    named.write_text(life.NAME)
    results += [cli("scan", named), cli("report", "--audit", named)]
    results.append(cli("check", named, "--baseline", named))
    bad_record = f'window.YTD.tweets.part0 = [{{"tweet": {{"created_at": "{life.NAME}"'
    results.append(cli("scan", write_zip(named, x_files() | {"data/tweets.js": bad_record})))
    assert [result.code for result in results] == [3, 3, 3, 2, 0]
    assert leaked("".join(result.out + result.err for result in results)) == set()


def test_a_scan_opens_no_socket_and_changes_no_export():
    before = [path.read_bytes() for path in sample_exports()]
    program = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and os._exit(99))\n"
        "from privaudit.cli.main import main\n"
        "if sys.argv[1:] == ['control']: import socket; socket.socket()\n"
        "main()"
    )

    def exit_code(*arguments):
        command = [sys.executable, "-c", program, *arguments]
        return subprocess.run(command, capture_output=True).returncode

    assert [exit_code("demo"), exit_code("report", "--html"), exit_code("control")] == [0, 0, 99]
    assert [path.read_bytes() for path in sample_exports()] == before


def test_camera_gps_that_only_the_platform_holds_feeds_no_public_finding(tmp_path):
    pictured = [m for m in life.live() if m.platform == "instagram"]
    uploads = [life.Moment("facebook", m.time, m.text, m.spot, picture=m.picture) for m in pictured]
    audit = privaudit.scan(
        write_sample(tmp_path / "export.zip", facebook.files(uploads)), faces=False
    )
    located = [f for f in audit.findings if f.rule.startswith(("places.", "metadata.gps"))]
    assert "places.home" in {finding.rule for finding in located}
    assert {finding.seen_by for finding in located} == {"archive"}


def test_fingerprints_survive_a_later_export(tmp_path):
    moments = life.live()
    exports = [
        write_sample(tmp_path / f"{len(some)}.zip", facebook.files(some))
        for some in (moments[:-40], moments)
    ]
    earlier, later = (privaudit.scan(each, plan=False).findings for each in exports)
    # A spot of recent days can become the home.
    lasting = {f.fingerprint for f in earlier if f.rule != "places.recent"}
    assert lasting and lasting <= {f.fingerprint for f in later}


def test_the_packaged_samples_are_what_the_generator_writes(tmp_path):
    from benchmarks.samples.write import write_samples

    def data_files(path):
        with zipfile.ZipFile(path) as archive:
            # JPEG encoders differ between versions.
            return {n: n.endswith(".jpg") or archive.read(n) for n in archive.namelist()}

    written = sorted(write_samples(tmp_path))
    assert [*map(data_files, written)] == [*map(data_files, sample_exports())]


def test_a_usage_error_does_not_repeat_a_misplaced_path_or_key(cli, tmp_path):
    export = f"instagram-{life.USERNAME}.zip"
    (policy := tmp_path / "policy.toml").write_text(f'"{life.PARTNER}" = "low"')
    results = [
        cli(export),
        cli("report", export),
        cli("check", "x.zip", "--observer", life.CLINIC.address),
        cli("check", "x.zip", "--policy", policy),
    ]
    assert [result.code for result in results] == [2] * 4
    assert all("Error: " in result.err for result in results)
    errors = "".join(result.err for result in results)
    assert leaked(errors) == set()
    assert "varleigh" not in errors
