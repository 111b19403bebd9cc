"""Passes every sentence of an audit through one function."""

import math
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from privaudit.model.audit import AccountSummary, Audit, AuditFinding, Step
from privaudit.model.charts import Chart

Say = Callable[[str], str]


def reworded(audit: Audit, say: Say) -> Audit:
    """Records and revealed values are left as they are."""
    plan = audit.plan and replace(
        audit.plan,
        steps=tuple(_step(step, say) for step in audit.plan.steps),
        habits=tuple(_step(step, say) for step in audit.plan.habits),
        remaining=tuple(_finding(finding, say) for finding in audit.plan.remaining),
        caveats=tuple(map(say, audit.plan.caveats)),
    )
    return replace(
        audit,
        accounts=tuple(_account(account, say) for account in audit.accounts),
        analyzers=tuple(replace(a, reason=a.reason and say(a.reason)) for a in audit.analyzers),
        findings=tuple(_finding(finding, say) for finding in audit.findings),
        plan=plan,
    )


def _account(account: AccountSummary, say: Say) -> AccountSummary:
    unread = tuple(replace(each, reason=say(each.reason)) for each in account.unread)
    return replace(account, unread=unread, notices=tuple(map(say, account.notices)))


def _finding(finding: AuditFinding, say: Say) -> AuditFinding:
    return replace(
        finding,
        summary=say(finding.summary),
        threat=say(finding.threat),
        confirmation=finding.confirmation and say(finding.confirmation),
        measures=with_strings_said(finding.measures, say),
        remedies=tuple(replace(each, action=say(each.action)) for each in finding.remedies),
        charts=msgspec.convert(with_strings_said(finding.charts, say), tuple[Chart, ...]),
    )


def _step(step: Step, say: Say) -> Step:
    return replace(step, action=say(step.action))


def with_strings_said(value: Any, say: Say) -> Any:
    """Built-in types throughout, with every string passed through `say`."""

    def walk(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: walk(inner) for key, inner in item.items()}
        if isinstance(item, list | tuple):
            return [walk(inner) for inner in item]
        if isinstance(item, float) and not math.isfinite(item):
            return None
        return say(item) if isinstance(item, str) else item

    return walk(msgspec.to_builtins(value, enc_hook=lambda number: number.item()))
