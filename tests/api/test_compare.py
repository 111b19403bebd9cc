from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

import privaudit
from privaudit.model.audit import Status
from tests.reporters.exports import EMAIL, PHONE, x_export
from tests.support import geotagged_photo, write_zip, x_files


@pytest.fixture
def scan(tmp_path):
    def scanned(*texts, files=None, **options):
        return privaudit.scan(x_export(tmp_path / "x.zip", texts, **files or {}), **options)

    return scanned


def counts(old, new):
    found = privaudit.compare(old, new)
    return [len(each) for each in (found.fixed, found.remaining, found.new, found.unchecked)]


def test_fixed_remaining_and_new(scan):
    old = scan("tea", PHONE, PHONE)
    assert counts(old, scan("tea", None, None)) == [1, 0, 0, 0]
    assert counts(old, scan("tea", None, PHONE)) == [0, 1, 0, 0]
    assert counts(old, scan("tea", None, None, EMAIL)) == [1, 0, 1, 0]


def test_deleting_the_oldest_post_counts_but_a_shorter_export_does_not(scan):
    old = scan(PHONE, "tea", "tea", "tea")
    assert counts(old, scan(None, "tea", "tea", "tea")) == [1, 0, 0, 0]
    assert counts(old, scan(None, None, None, "tea")) == [0, 0, 0, 1]


def test_what_was_not_looked_at_is_not_fixed(scan, tmp_path):
    old, clean = scan("tea", PHONE, "tea"), scan("tea", None, "tea")
    cut_short = {"tweets_part1": 'window.YTD.tweets.part1 = [{"tweet": {"id_str": "1'}
    failed = tuple(replace(each, status=Status.FAILED) for each in clean.analyzers)
    for new in (
        scan("tea", PHONE, "tea", since="2023-11-03"),
        scan("tea", None, "tea", files=cut_short),
        replace(clean, analyzers=failed),
        replace(clean, analyzers=()),
    ):
        assert counts(old, new) == [0, 0, 0, 1]


def test_accounts_are_matched_by_key_and_not_by_order(tmp_path):
    loud, quiet = x_export(tmp_path / "a.zip"), write_zip(tmp_path / "b.zip", x_files("2"))
    old = privaudit.scan([loud, quiet])
    assert counts(old, privaudit.scan([quiet, loud]))[::2] == [0, 0]
    ((finding, reason),) = privaudit.compare(old, privaudit.scan(quiet)).unchecked
    assert (finding.rule, reason) == ("text.contact", "its export was not scanned this time")
    assert counts(privaudit.scan(loud), privaudit.scan(quiet)) == [0, 0, 0, 1]


def test_a_finding_in_pictures_is_not_fixed_by_looking_at_less(tmp_path):
    new = privaudit.scan(geotagged_photo(tmp_path / "IMG_1.jpg"), faces=False, picture_text=False)
    old, new = replace(new, inputs=("faces",)), replace(new, findings=())
    assert counts(old, new) == [0, 0, 0, 1]


def test_a_rescan_says_what_changed_and_compare_lists_the_posts_left(cli, tmp_path, privaudit_home):
    export = tmp_path / "x.zip"
    assert "Since the scan" not in cli("scan", x_export(export, [PHONE] * 2), "--reveal").out
    assert cli("compare").code == 3
    assert "0 findings fixed, 1 remaining" in cli("scan", x_export(export, [None, PHONE])).words
    assert not any("900123" in path.read_text() for path in privaudit_home.iterdir())
    left = cli("compare").out
    assert "status/101" in left and "status/100" not in left
    for _ in range(2):
        cli("scan", x_export(export, [None, "tea"]))
    result = cli("compare", "--json").json
    assert [each["rule"] for each in result["fixed"]] == ["text.contact"]
    assert result["remaining"] == result["new"] == []
    assert "Since the scan" not in cli("scan", x_export(export, account_id="2")).out
    assert cli("compare").code == 3


def test_a_table_keeps_its_findings_when_its_earliest_row_goes(tmp_path):
    def table(*days, phone=PHONE):
        rows = (f"2024-03-{n:02}T10:00Z,{phone if n in (1, 2) else 'tea'}\n" for n in days)
        (tmp_path / "posts.csv").write_text("time,text\n" + "".join(rows))
        return tmp_path / "posts.csv"

    baseline = tmp_path / "baseline.json"
    privaudit.check(table(1, 2, 3), write_baseline=baseline)
    assert privaudit.check(table(2, 3), baseline=baseline).exit_code == 0
    assert privaudit.check(table(2, 3, phone=EMAIL), baseline=baseline, fail_on="low").failing
    old = privaudit.scan(table(1, 2, 3))
    assert counts(old, privaudit.scan(table(2, 3))) == [0, 1, 0, 0]
    assert counts(old, privaudit.scan(table(3))) == [1, 0, 0, 0]
    assert counts(old, privaudit.scan(table(7, 8, 9))) == [0, 0, 0, 1]


def test_a_finding_about_friends_is_not_fixed_by_leaving_out_their_list(tmp_path):
    sample = Path(__file__).parents[2] / "sample_exports/facebook.zip"
    with ZipFile(sample) as whole:
        files = {name: whole.read(name) for name in whole.namelist() if "friends" not in name}
    old, new = (
        privaudit.scan(path, faces=False, picture_text=False, plan=False)
        for path in (sample, write_zip(tmp_path / "new.zip", files))
    )
    assert "friends.reach" in {each.rule for each, _ in privaudit.compare(old, new).unchecked}
