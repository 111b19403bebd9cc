"""What may be said about a plan."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from privaudit.mask.findings import FindingMasker
from privaudit.model.account import Account
from privaudit.model.audit import Effect, Plan, Reading, Step
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix
from privaudit.remedies.planner import Solution
from privaudit.remedies.steps import PlannedStep, habit_of, steps_of


@dataclass(frozen=True)
class PlanMasker:
    findings: FindingMasker
    accounts: Sequence[Account]

    def mask(self, solution: Solution, habits: Sequence[tuple[Finding, Fix]]) -> Plan:
        accounts = {account.id: account for account in self.accounts}
        steps = [
            self._step(step, [self._effect(each.before, each.after) for each in step.outcomes])
            for step in steps_of(solution, self.accounts, self.findings.rules)
        ]
        future = [
            self._step(habit_of(fix, accounts[fix.account]), [self._effect(before, None)])
            for before, fix in habits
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
        pointers = self.findings.records.whole_records([*step.records.values()])
        also = (" ".join(step.also.get(record, ())) for record in step.records)
        return Step(
            action=self.findings.masker.sentence(step.sentence, step.slots),
            how=step.how,
            kind=step.fix.action.value,
            account=step.account.id,
            effects=tuple(effects),
            records=tuple(replace(p, also=words) for p, words in zip(pointers, also, strict=True)),
            at_once=step.at_once,
            minutes=step.minutes,
            tips=tuple(step.tips),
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
