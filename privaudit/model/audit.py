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
    missing_files: int = 0
    """Pictures that the export lists and does not hold."""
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
    rules: tuple[str, ...] = ()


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
    utc_offset: int | None = None
    """Of the owner's clock at the time, in seconds, if anything shows it."""
    has_hour: bool = True
    also: str = ""
    """In a step, a second edit that the record needs."""
    words: str = ""
    """With `--reveal`, how its text starts."""
    quote: str = ""
    """With `--reveal`, the part of its text that was found."""

    @property
    def key(self) -> str:
        return f"{self.account}/{self.record}"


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

    @property
    def key(self) -> tuple[str, Observer]:
        return self.fingerprint, self.before.seen_by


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

    @property
    def key(self) -> tuple[str, Observer]:
        """Tells it from the audit's other findings."""
        return self.fingerprint, self.seen_by


class Step(Struct, frozen=True, kw_only=True):
    action: str
    how: str
    kind: str
    account: str
    effects: tuple[Effect, ...]
    records: tuple[Pointer, ...]
    """In date order. No record is in two steps."""
    at_once: bool = False
    """One setting or command deals with all the records."""
    minutes: int = 0
    """A rough estimate. 0 in an audit from 0.1.0."""
    tips: tuple[str, ...] = ()


class Plan(Struct, frozen=True, kw_only=True):
    observer: Observer
    level: Severity
    steps: tuple[Step, ...]
    """For what is already posted, the most urgent first."""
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


class Revealed(Struct, frozen=True):
    pictures: dict[str, bytes]
    """Small JPEGs, by `Pointer.key`."""
    stand_ins: dict[str, str]
    """The masked form of each sentence that holds a value."""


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
    inputs: tuple[str, ...] = ("faces",)
    """What was looked at or supplied beside the exports' records."""
    companions: tuple[str, ...] = ()
    """The keys of the `--with` exports."""
    accounts: tuple[AccountSummary, ...]
    scores: dict[Observer, int]
    analyzers: tuple[AnalyzerStatus, ...]
    findings: tuple[AuditFinding, ...]
    """The most serious first."""
    plan: Plan | None
    rules: dict[str, Rule]
    """The rules that the findings name, so that a saved audit explains itself."""
    revealed: Revealed | UnsetType = UNSET

    @property
    def is_draft(self) -> bool:
        return all(account.platform == "draft" for account in self.accounts)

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
    levels: dict[str, Severity | None]
    """The policy's own level for a rule, or None if it is ignored."""
    failing: tuple[AuditFinding, ...]
    accepted: int
    """Findings that would fail but are in the baseline."""
    ignored: int
    """Findings under a rule that the policy ignores."""

    @property
    def exit_code(self) -> int:
        return 1 if self.failing else 0 if self.audit.is_complete_for(self.observer) else 4

    def is_below_level(self, finding: AuditFinding) -> bool:
        level = self.levels.get(finding.rule, self.fail_on)
        return level is not None and finding.severity.rank < level.rank


class Comparison(Struct, frozen=True, kw_only=True):
    """What changed between two audits. Notes are left out."""

    before: Audit
    after: Audit
    fixed: tuple[AuditFinding, ...]
    """Of `before`, like `unchecked`."""
    remaining: tuple[AuditFinding, ...]
    """Of `after`, like `new`."""
    new: tuple[AuditFinding, ...]
    unchecked: tuple[tuple[AuditFinding, str], ...]
    """Gone, but perhaps only out of sight, each with the reason."""
