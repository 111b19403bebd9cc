"""Reports the tie with each companion, and the people in the owner's check-ins."""

from collections.abc import Iterable

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.ties.colocation import colocation_finding
from privaudit.analyzers.ties.companions import companions_finding
from privaudit.analyzers.ties.rules import COLOCATION, COMPANIONS
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for


class Ties(Analyzer):
    id = "ties"
    title = "People you are seen with"
    rules = (COLOCATION, COMPANIONS)
    needs = ("posts", "photos", "tracks", "profile")

    def run(self, scene: Scene) -> list[Finding]:
        findings = [colocation_finding(scene.accounts, other) for other in scene.companions]
        findings += filter(None, map(companions_finding, scene.accounts))
        if not findings:
            raise Skip("no check-in tags anybody, and no companion's export was given with --with")
        return findings

    def same(self, wider: Finding, narrower: Finding) -> bool:
        if wider.accounts[-1] != narrower.accounts[-1]:
            return False
        # "Could not compare" and "never together" must not hide what a closer observer finds.
        return wider.rule == COMPANIONS.id or _reach(wider) >= _reach(narrower)

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        action = Action.UNLOCATE if finding.rule == COLOCATION.id else Action.UNTAG
        return fixes_for(action, finding.evidence)


def _reach(finding: Finding) -> int:
    return bool(finding.measures["compared"]) + bool(finding.measures["days"])
