import csv
import io
import sys

import pytest
from msgspec.structs import replace

import privaudit
from privaudit.model.audit import Pointer
from tests.support import geotagged_photo
from tests.test_privacy import leaked


def test_the_plan_for_the_samples_stops_everything(sample_audit):
    plan = sample_audit.plan
    assert plan.remaining == ()
    assert plan.posts_changed < plan.posts_total / 2
    home = next(finding for finding in sample_audit.findings if finding.rule == "places.home")
    assert (home.remedies[0].effect.before.severity, home.remedies[0].effect.after) == (
        "high",
        None,
    )
    assert [habit.kind for habit in plan.habits] == ["delay"]


@pytest.mark.parametrize("format", ["text", "markdown", "csv", "json"])
def test_a_checklist_leaks_nothing(sample_audit, format):
    assert leaked(privaudit.render_plan(sample_audit, format)) == set()


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_keeping_evidence_comes_before_any_step(sample_audit, format):
    words = " ".join(privaudit.render_plan(sample_audit, format).split())
    assert 0 < words.index("keep the evidence") < words.index("Remove the location")


def test_the_csv_has_a_row_for_each_post_and_no_formula(sample_audit):
    step = replace(sample_audit.plan.steps[0], records=(Pointer("a1", "1", member="=cmd()"),))
    plan = replace(sample_audit.plan, steps=(step, *sample_audit.plan.steps))
    rows = list(
        csv.DictReader(io.StringIO(privaudit.render_plan(replace(sample_audit, plan=plan), "csv")))
    )
    assert len(rows) == sum(r.kind != "profile" for step in plan.steps for r in step.records)
    assert rows[0]["record"] == "'=cmd()"
    assert any(row["link"].startswith("https://x.com/") and row["date"] for row in rows)


def test_plan_takes_exports_or_the_latest_audit(cli, tmp_path):
    photo = geotagged_photo(tmp_path / "IMG_1.jpg")
    assert cli("plan").code == 3
    fresh = cli("plan", photo)
    assert "no longer found" in fresh.words
    cli("scan", photo)
    assert cli("plan").out == fresh.out
    assert cli("plan", "--level", "low").code == 2
    assert "Nothing was found" in cli("plan", photo, "--level", "critical").words


@pytest.mark.parametrize(
    ("draft", "code"),
    [
        (b"Ring me on 0113 496 0123", 1),
        (b"Lovely weather", 0),
        (b" \n", 3),
        ("ring 0113 496 0123".encode("utf-16-le"), 3),
        (b"\xff\xd8\xff", 3),
    ],
)
def test_a_draft_is_read_from_standard_input(cli, monkeypatch, draft, code):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(draft)))
    result = cli("check", "-")
    assert result.code == code
    assert "0123" not in result.out
