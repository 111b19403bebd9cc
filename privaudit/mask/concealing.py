"""Takes the values out of an audit that was saved with `--reveal`."""

from msgspec import UNSET
from msgspec.structs import replace

from privaudit.model.audit import Audit, AuditFinding, Pointer, Step
from privaudit.model.filenames import masked_path
from privaudit.model.rewording import reworded


def concealed(audit: Audit) -> Audit:
    """What the scan would have given without `--reveal`.

    An audit from 0.1.0 does not say which words of its sentences are values, so it stays marked
    as revealed.
    """
    if audit.masked:
        return audit
    stand_ins = audit.revealed.stand_ins if audit.revealed else {}
    is_masked = bool(audit.revealed)
    audit = reworded(audit, lambda words: stand_ins.get(words, words))
    accounts = (
        replace(
            account,
            unread=tuple(replace(each, member=masked_path(each.member)) for each in account.unread),
            revealed=UNSET,
        )
        for account in audit.accounts
    )
    plan = audit.plan and replace(
        audit.plan,
        steps=tuple(map(_step, audit.plan.steps)),
        remaining=tuple(map(_finding, audit.plan.remaining)),
    )
    findings = tuple(map(_finding, audit.findings))
    return replace(
        audit,
        masked=is_masked,
        accounts=tuple(accounts),
        findings=findings,
        plan=plan,
        revealed=UNSET,
    )


def _finding(finding: AuditFinding) -> AuditFinding:
    return replace(finding, evidence=tuple(map(_pointer, finding.evidence)), revealed=UNSET)


def _step(step: Step) -> Step:
    return replace(step, records=tuple(map(_pointer, step.records)))


def _pointer(pointer: Pointer) -> Pointer:
    return replace(pointer, member=masked_path(pointer.member), words="", quote="")
