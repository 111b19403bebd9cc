"""What a plan aims for, and how to tell whether a finding is still there after a change."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from privaudit.analyzers.contract import Analyzer, Scene
from privaudit.analyzers.engine import findings_for, handed_to, seen_by
from privaudit.model.actions import RecordKind
from privaudit.model.findings import Finding
from privaudit.model.levels import Observer, Severity


@dataclass(frozen=True)
class Goal:
    """No finding that `observer` can make is at or above `level`."""

    observer: Observer = Observer.CONTACTS
    level: Severity = Severity.MEDIUM

    def is_missed_by(self, finding: Finding) -> bool:
        return self._sees(finding) and finding.severity.rank >= self.level.rank

    def excess(self, finding: Finding) -> int:
        """0 if nothing needs doing, 1 for a near miss, and more by severity."""
        if self.is_missed_by(finding):
            return 2 + finding.severity.rank
        is_thorough = self.level.rank <= Severity.MEDIUM.rank
        return int(finding.is_near_miss and is_thorough and self._sees(finding))

    def reach(self, left: Iterable[Finding]) -> int:
        """The worst excess, summed over the observers, so that shutting out strangers counts."""
        excesses = [(finding.seen_by.rank, self.excess(finding)) for finding in left]
        return sum(
            max((excess for seen_by, excess in excesses if seen_by <= observer), default=0)
            for observer in range(self.observer.rank + 1)
        )

    def _sees(self, finding: Finding) -> bool:
        return finding.seen_by.rank <= self.observer.rank


def view_of(finding: Finding, analyzer: Analyzer, everything: Scene) -> Scene:
    """What the analyzer is handed when it is asked for a finding's fixes."""
    return handed_to(analyzer, seen_by(everything, finding.seen_by, only=finding.accounts))


@dataclass(frozen=True, eq=False)
class Attack:
    analyzer: Analyzer
    target: Finding
    goal: Goal
    is_follow_up: bool = False
    """The target came out only once other findings were fixed."""

    def rerun(self, everything: Scene) -> list[Finding] | None:
        """All that the analyzer now finds on the target's accounts, or None if it fails."""
        only = self.target.accounts if self.analyzer.self_contained else None
        return findings_for(self.analyzer, everything, self.goal.observer, only)

    def left_in(self, findings: Iterable[Finding] | None) -> list[Finding]:
        """The findings that are still about the target, the most serious first."""
        if findings is None:
            return [self.target]  # An analyzer that fails has not shown that a fix works.
        left = filter(self._is_target, findings)
        return sorted(left, key=lambda finding: (-finding.severity.rank, finding.seen_by.rank))

    def _is_target(self, finding: Finding) -> bool:
        """Generous, since an edit can change a finding's subject, accounts or evidence."""
        target = self.target
        old, new = set(target.accounts), set(finding.accounts)
        if finding.rule != target.rule or old.isdisjoint(new):
            return False
        if self.analyzer.same(target, finding):
            return True
        if not (old <= new or new <= old):
            return False
        if (finding.subject, finding.identity) == (target.subject, target.identity):
            return True
        known = sum((item.account, item.record) in self._records for item in finding.evidence)
        return 2 * known > len(finding.evidence)

    @cached_property
    def _records(self) -> set[tuple[str, str]]:
        own = (item for item in self.target.evidence if item.kind is not RecordKind.CONTACTS)
        return {(item.account, item.record) for item in own}
