"""Reports the tie with each companion, and the people in the owner's check-ins."""

from collections.abc import Iterable

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.ties.findings import colocation_finding, companions_finding
from privaudit.analyzers.ties.fixes import tie_fixes
from privaudit.analyzers.ties.rules import COLOCATION, COMPANIONS
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix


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
        return wider.rule == COMPANIONS.id or _progress(wider) >= _progress(narrower)

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return tie_fixes(finding)


def _progress(finding: Finding) -> int:
    """0 if the two could not be compared, 1 if they never met, and 2 if they did."""
    return bool(finding.measures["compared"]) + bool(finding.measures["days"])
