"""What the page says to do is done to the files, and they are scanned again."""

from functools import cache

import pytest

import privaudit
from privaudit.reporters.topics import topics_of
from privaudit.samples import sample_exports
from tests.reporters.clean_up import Page


def promised(findings):
    """Those that the plan says it stops."""
    return {
        finding.key
        for finding in findings
        for remedy in finding.remedies
        if remedy.effect and (not remedy.effect.after or remedy.effect.after.severity == "info")
    }


@pytest.fixture(params=["samples", "colby", "lorraine", "svenja", "ximena"])
def exports(request):
    if request.param == "samples":
        return sample_exports()
    return sorted((request.getfixturevalue("shared") / "data/people" / request.param).iterdir())


def test_the_plan_and_each_card_stop_what_they_promise(exports, tmp_path):
    audit = privaudit.scan(exports, reveal=True, faces=False)
    page = Page(audit)

    @cache
    def fixed_by(numbers):
        copies = page.cleaned(exports, numbers, tmp_path / "-".join(map(str, numbers)))
        comparison = privaudit.compare(audit, privaudit.scan(copies, plan=False, faces=False))
        return {finding.key for finding in comparison.fixed}

    whole_plan = tuple(range(1, len(audit.plan.steps) + 1))
    assert promised(audit.findings)
    assert promised(audit.findings) - fixed_by(whole_plan) == set()
    cards = page.cards()
    for topic in topics_of(audit):
        if keys := promised(topic.findings):
            numbers = next(some for title, some in cards.items() if title.startswith(topic.title))
            assert keys - fixed_by(numbers) == set(), topic.title
