import io
import re
import sys

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from rich.console import Console

import privaudit
from privaudit.reporters.digest import with_names
from privaudit.reporters.formats import as_plain_text
from privaudit.reporters.summary import audit_view
from privaudit.reporters.topics import topics_of
from privaudit.reporters.verdict import answer_of
from tests.reporters.exports import x_export
from tests.support import write_zip, x_files


def test_markup_stays_text_in_the_terminal(hostile_audit):
    console = Console(file=io.StringIO(), force_terminal=True, width=300)
    console.print(audit_view(hostile_audit, full=True))
    assert "[red]c[/red]" in console.file.getvalue()
    assert "\x1b[2J" not in console.file.getvalue()


@pytest.mark.parametrize("render", [privaudit.render, privaudit.render_plan])
def test_markup_stays_text_in_markdown(hostile_audit, render):
    page = MarkdownIt().render(render(hostile_audit, "markdown"))
    assert "&lt;img src=x" in page
    assert not any(tag in page for tag in ("<img", "<a ", "<strong>b"))


def test_an_empty_result_does_not_read_as_safe(tmp_path):
    audit = privaudit.scan(write_zip(tmp_path / "x.zip", x_files()))
    for format in ("text", "html", "markdown"):
        words = " ".join(privaudit.render(audit, format).split())
        assert "checks had enough to go on" in words
        assert "Home and work, from positions: not checked" in words
        assert " of 100" not in words
        assert "No finding does not mean safe" in words


def words_of(audit, format="text"):
    return " ".join(privaudit.render(audit, format).split())


def test_the_verdict_is_a_sentence_and_no_label_or_jargon_follows(sample_audit):
    verdict = (
        r"A stranger could find your home to about \d+ m, from \d+ Instagram and \d+ X posts\."
    )
    for format in ("text", "markdown", "html"):
        words = words_of(sample_audit, format)
        assert re.search(verdict, words)
        assert "nomoredirectory.org" in words
        assert re.findall(r"\(a\d\)|p value|better than chance", words) == []


def test_the_summary_holds_each_finding_that_its_verdict_names(sample_audit):
    audit = with_names(sample_audit)
    summary = " ".join(as_plain_text(audit_view(audit, full=False)).split())
    named = answer_of(audit, topics_of(audit)).topics
    assert {topic.lead.seen_by for topic in named} == {"public", "archive"}
    assert all(topic.title in summary and topic.lead.rule in summary for topic in named)


def test_findings_about_one_thing_share_a_topic_and_none_is_lost(sample_audit):
    topics = topics_of(sample_audit)
    assert {finding.rule for finding in topics[0].findings} >= {"places.home"}
    assert len({finding.accounts for finding in topics[0].main}) > 1
    assert sum(len(topic.findings) for topic in topics) == len(sample_audit.findings)


def test_many_findings_under_one_heading_become_a_line_for_each_rule(sample_audit):
    home = sample_audit.findings[0]
    threats = {"a.one": ["learn your pet", "learn your town"], "a.two": ["learn your age"] * 3}
    findings = [replace(home, rule=id, threat=t) for id, some in threats.items() for t in some]
    rules = {id: replace(sample_audit.rules[home.rule], id=id, heading="You") for id in threats}
    audit = replace(sample_audit, findings=tuple(findings), rules=rules, plan=None)
    summary = as_plain_text(audit_view(audit, full=False))
    assert re.findall(r"- (Your [^.]*)", summary) == ["Your pet; your town", "Your age"]


def test_what_was_not_read_stands_in_the_verdict(tmp_path):
    audit = privaudit.scan(x_export(tmp_path / "x.zip", ["tea"], tweets_part1='[{"tweet": {"i'))
    answer = answer_of(audit, topics_of(audit))
    assert "no all-clear" in answer.headline
    assert "part of X could not be checked" in answer.gap


def test_safety_advice_is_only_for_what_could_locate_someone(sample_audit):
    rules = {id: replace(rule, locates=False) for id, rule in sample_audit.rules.items()}
    assert "advocate" not in words_of(replace(sample_audit, rules=rules))


def test_two_accounts_on_one_platform_are_told_apart(tmp_path):
    exports = [x_export(tmp_path / f"{id}.zip", account_id=id) for id in "12"]
    assert "X account 2 is export 2" in words_of(privaudit.scan(exports), "html")
    assert "X @heron2" in words_of(privaudit.scan(exports, reveal=True))


def test_a_passing_draft_takes_two_lines(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Lovely weather")))
    assert len(cli("check", "-").out.splitlines()) == 2


@pytest.mark.parametrize(("level", "code"), [("critical", 0), ("low", 1)])
def test_a_check_under_a_policy_claims_no_other_level(cli, tmp_path, level, code):
    (policy := tmp_path / "policy.toml").write_text(f'[rules]\n"text.contact" = "{level}"')
    result = cli("check", x_export(tmp_path / "x.zip"), "--policy", policy)
    assert result.code == code
    assert "at or above" not in result.words
    assert "the policy forbids" in result.words and "phone number" in result.words
