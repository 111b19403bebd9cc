"""What may be said about a plan."""

from collections.abc import Sequence
from dataclasses import dataclass

from privaudit.mask.findings import FindingMasker
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.audit import Effect, Plan, Reading, Step
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix
from privaudit.remedies.planner import Solution
from privaudit.remedies.steps import PlannedStep, steps_for


@dataclass(frozen=True)
class PlanMasker:
    findings: FindingMasker
    accounts: Sequence[Account]

    def mask(self, solution: Solution, habits: Sequence[tuple[Finding, Fix]]) -> Plan:
        accounts = {account.id: account for account in self.accounts}
        taken_down = {c.account: set(c.ids) for c in solution.changes if c.action is Action.DELETE}
        effects = [(o.changes, self._effect(o.before, o.after)) for o in solution.outcomes]
        steps = [
            self._step(step, [effect for used, effect in effects if change in used])
            for change in solution.changes
            for step in steps_for(
                change, accounts[change.account], taken_down.get(change.account, set())
            )
        ]
        future = [
            self._step(step, [self._effect(before, None)])
            for before, fix in habits
            for step in steps_for(fix, accounts[fix.account], set())
        ]
        touched = {(change.account, id) for change in solution.changes for id in change.ids}
        records = [(a.id, record.id) for a in self.accounts for record in a.posts or a.photos]
        return Plan(
            observer=solution.goal.observer,
            level=solution.goal.level,
            steps=tuple(steps),
            habits=tuple(future),
            remaining=tuple(map(self.findings.mask, solution.remaining)),
            caveats=tuple(map(self.findings.masker.sentence, solution.caveats)),
            posts_changed=len(touched.intersection(records)),
            posts_total=len(records),
        )

    def _step(self, step: PlannedStep, effects: list[Effect]) -> Step:
        return Step(
            action=self.findings.masker.sentence(step.sentence, step.slots),
            how=step.how,
            kind=step.fix.action.value,
            account=step.account.id,
            effects=tuple(effects),
            records=tuple(map(self.findings.pointer, step.fix.records)),
        )

    def _effect(self, before: Finding, after: Finding | None) -> Effect:
        fingerprint = self.findings.fingerprints.of_finding(before)
        return Effect(
            before.rule,
            before.accounts,
            fingerprint,
            _reading(before),
            _reading(after) if after else None,
        )


def _reading(finding: Finding) -> Reading:
    rate = finding.measures.get("false_match_rate")
    return Reading(finding.severity, finding.seen_by, None if rate is None else float(rate))
