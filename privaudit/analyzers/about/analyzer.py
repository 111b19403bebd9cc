"""Reads an account's own words as a stranger would."""

from collections.abc import Iterable

from privaudit.analyzers.about.findings import findings
from privaudit.analyzers.about.rules import RULES
from privaudit.analyzers.common.lettering.entries import entries
from privaudit.analyzers.common.passages import PASSAGE_KINDS, passages
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for


class AboutYou(Analyzer):
    id = "about"
    title = "What your words give away"
    rules = RULES
    needs = PASSAGE_KINDS
    self_contained = True

    def run(self, scene: Scene) -> list[Finding]:
        if not any(passages(each) or entries(each) for each in scene.accounts):
            raise Skip("there are no words to read")
        pseudonym = scene.supplied.get("pseudonym")
        return [f for each in scene.accounts for f in findings(each, each.id == pseudonym)]

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        """Of mere clues as many as it takes, unless they lead to a new home; else every post."""
        is_needed_whole = finding.measures["stated"] or finding.measures["moved"]
        return fixes_for(Action.REWORD, finding.evidence, divisible=not is_needed_whole)
