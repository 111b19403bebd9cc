"""An audit after masking: what is saved, rendered and returned by the Python API."""

from enum import StrEnum
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from privaudit.model.actions import RecordKind
from privaudit.model.charts import Chart
from privaudit.model.findings import Measure, Rule
from privaudit.model.levels import Audience, Confidence, Observer, Severity
from privaudit.model.records import Box, Unread

SCHEMA = 1


class AccountSummary(Struct, frozen=True, kw_only=True):
    id: str
    key: str = ""
    """The same for every export of the account. Empty in an audit from 0.1.0."""
    platform: str
    title: str
    first: str | None
    last: str | None
    counts: dict[str, int]
    unread: tuple[Unread, ...]
    notices: tuple[str, ...]
    revealed: dict[str, Any] | UnsetType = UNSET


class Status(StrEnum):
    RAN = "ran"
    SKIPPED = "skipped"
    FAILED = "failed"


class AnalyzerStatus(Struct, frozen=True):
    id: str
    title: str
    status: Status
    reason: str | None = None


class Pointer(Struct, frozen=True, omit_defaults=True):
    """Says where a record is, not what it holds."""

    account: str
    record: str
    time: str | None = None
    url: str = ""
    member: str = ""
    kind: RecordKind | None = None
    """None in an audit from 0.1.0."""
    native_id: str = ""
    span: tuple[int, int] | None = None
    box: Box | None = None


class Reading(Struct, frozen=True):
    """How strong a finding is."""

    severity: Severity
    seen_by: Observer
    false_match_rate: float | None


class Effect(Struct, frozen=True):
    """A finding before the plan, and once all its steps are taken: None if no longer found."""

    rule: str
    accounts: tuple[str, ...]
    fingerprint: str
    before: Reading
    after: Reading | None


class Remedy(Struct, frozen=True, omit_defaults=True):
    action: str
    effect: Effect | None = None
    """Without it, the action is advice that was not measured."""


class AuditFinding(Struct, frozen=True, kw_only=True):
    rule: str
    severity: Severity
    confidence: Confidence
    seen_by: Observer
    assumed: bool
    accounts: tuple[str, ...]
    summary: str
    threat: str = ""
    """Finishes "A stranger could ...", if the rule says how."""
    confirmation: str | None
    measures: dict[str, Measure]
    evidence: tuple[Pointer, ...]
    evidence_total: int
    remedies: tuple[Remedy, ...]
    charts: tuple[Chart, ...]
    fingerprint: str
    items: tuple[str, ...]
    """For an itemised rule, a fingerprint of each piece of evidence."""
    revealed: dict[str, Any] | UnsetType = UNSET


class Step(Struct, frozen=True, kw_only=True):
    action: str
    how: str
    kind: str
    account: str
    effects: tuple[Effect, ...]
    records: tuple[Pointer, ...]


class Plan(Struct, frozen=True, kw_only=True):
    observer: Observer
    level: Severity
    steps: tuple[Step, ...]
    """For what is already posted."""
    habits: tuple[Step, ...]
    """For future posts. Their effect is what they would have done to the past ones."""
    remaining: tuple[AuditFinding, ...]
    """What is still at or above the level after the steps."""
    caveats: tuple[str, ...] = ()
    """What else the steps leave, short of a finding."""
    posts_changed: int
    posts_total: int


class Inspection(Struct, frozen=True, kw_only=True):
    schema: int = SCHEMA
    accounts: tuple[AccountSummary, ...]


class Audit(Struct, frozen=True, kw_only=True):
    schema: int = SCHEMA
    version: str
    """Of privaudit."""
    fingerprint_version: int = 1
    """Fingerprints of different versions cannot be compared."""
    created: str
    masked: bool
    since: str | None
    audience: Audience | None
    plugins: tuple[str, ...]
    accounts: tuple[AccountSummary, ...]
    scores: dict[Observer, int]
    analyzers: tuple[AnalyzerStatus, ...]
    findings: tuple[AuditFinding, ...]
    """The most serious first."""
    plan: Plan | None
    rules: dict[str, Rule]
    """The rules that the findings name, so that a saved audit explains itself."""

    @property
    def complete(self) -> bool:
        """Every file was read and no analyzer failed. One with no data to go on is no gap."""
        return self.is_complete_for(Observer.ARCHIVE)

    def is_complete_for(self, observer: Observer) -> bool:
        """As `complete`, for what this observer may be able to see."""
        failed = any(analyzer.status is Status.FAILED for analyzer in self.analyzers)
        unread = (item.audience for account in self.accounts for item in account.unread)
        return not failed and observer.audiences.isdisjoint(unread)


class Verdict(Struct, frozen=True, kw_only=True):
    """The outcome of a check."""

    audit: Audit
    observer: Observer
    fail_on: Severity
    failing: tuple[AuditFinding, ...]
    accepted: int
    """Findings that would fail but are in the baseline."""
    ignored: int
    """Findings under a rule that the policy ignores."""

    @property
    def exit_code(self) -> int:
        return 1 if self.failing else 0 if self.audit.is_complete_for(self.observer) else 4
