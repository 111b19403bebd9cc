"""What 0.1.0 stored still opens whole. The baseline is tested with the gate."""

import json

import pytest

import privaudit
from privaudit.reporters.digest import with_names

QUICK = ("--no-faces", "--no-picture-text")


@pytest.fixture
def released(shared):
    return shared / "released/0.1.0"


@pytest.mark.parametrize("name", ["audit.json", "audit-revealed.json"])
def test_an_audit_opens_in_report_plan_and_compare(cli, released, name):
    path = released / name
    stored = json.loads(path.read_text("utf-8"))
    prints = [finding["fingerprint"] for finding in stored["findings"]]
    for command in ("report", "plan"):
        again = cli(command, "--audit", path, "--json").json
        assert [finding["fingerprint"] for finding in again["findings"]] == prints
    report = cli("report", "--audit", path, "--markdown").out.replace("\\", "")
    plan = cli("plan", "--audit", path).words
    audit = with_names(privaudit.load_audit(path))
    assert all(finding.summary in report for finding in audit.findings)
    assert audit.plan.steps and all(step.action in plan for step in audit.plan.steps)
    assert ("Do not share" in plan[:120]) is not stored["masked"]
    for options in (("report", "--html"), ("report",), ("plan", "--csv")):
        assert cli(*options, "--audit", path).code == 0
    remaining = cli("compare", path, path, "--json").json["remaining"]
    assert len(remaining) == sum(each["severity"] != "info" for each in stored["findings"])


def test_against_a_new_scan_of_the_same_export_the_home_remains(cli, released):
    cli("scan", released / "x.zip", *QUICK)
    result = cli("compare", released / "audit-revealed.json", "--json").json
    assert result["fixed"] == []
    assert "places.home" in [finding["rule"] for finding in result["remaining"]]


def test_the_policy_is_read(cli, released):
    result = cli(
        "check", released / "x.zip", "--policy", released / "policy.toml", "--json", *QUICK
    )
    assert (result.code, result.json["check"]["observer"]) == (1, "contacts")


def test_the_copy_is_read_whole(released):
    (account,) = privaudit.inspect(released / "copy.zip").accounts
    assert [account.counts[kind] for kind in ("posts", "photos", "contacts")] == [217, 18, 45]


def test_the_labels_are_read(cli, released, tmp_path):
    labels = tmp_path / "labels.json"
    labels.write_bytes((released / "labels.json").read_bytes())
    audit = privaudit.scan(released / "rated.zip", labels=labels, plan=False)
    assert 60 in [finding.measures.get("labels") for finding in audit.findings]
