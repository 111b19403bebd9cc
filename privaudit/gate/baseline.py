"""The findings that the user has seen and accepted."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nsmallest
from pathlib import Path

import msgspec

from privaudit.files import read_named, write_private
from privaudit.mask.identity import Fingerprinter
from privaudit.model.actions import RecordKind
from privaudit.model.errors import UsageError
from privaudit.model.findings import Evidence, Finding, Rule
from privaudit.model.levels import Observer, Severity

BASELINE_VERSION = 2
_RECORDS_KEPT = 64


class Accepted(msgspec.Struct, frozen=True, omit_defaults=True):
    rule: str
    fingerprint: str
    severity: Severity
    seen_by: Observer | None = None
    """None in version 1, where it is inside the fingerprint."""
    items: tuple[str, ...] = ()
    records: tuple[str, ...] = ()
    """A sample of the evidence, since two places can share a fingerprint but not their posts."""


@dataclass(frozen=True)
class BaselineFinding:
    """A finding, as a baseline knows it."""

    finding: Finding
    rule: Rule
    names: Fingerprinter

    def entry(self) -> Accepted:
        finding = self.finding
        return Accepted(
            finding.rule,
            self.names.of_finding(finding),
            finding.severity,
            finding.seen_by,
            tuple(sorted(self._items())),
            tuple(nsmallest(_RECORDS_KEPT, self._records())),
        )

    def is_among(self, entries: list[Accepted]) -> bool:
        """A finding that a wider observer can make, or that has gained an item, is a new one."""
        rank = self.finding.seen_by.rank
        entries = [entry for entry in entries if entry.seen_by and entry.seen_by.rank <= rank]
        if items := self._items():
            return items <= {item for entry in entries for item in entry.items}
        fingerprint, records = self.names.of_finding(self.finding), self._records()
        return any(
            entry.fingerprint == fingerprint and (not records or records & {*entry.records})
            for entry in entries
        )

    def is_among_version_1(self, entries: list[Accepted]) -> bool:
        """Version 1 named a place or person by their earliest record, and never by a value."""
        finding, names = self.finding, self.names.version_1
        if self.rule.itemised and not all(map(_is_fixed_by_its_id, finding.evidence)):
            return False
        subjects = {finding.subject}
        if not self.rule.itemised:
            subjects.update(item.record for item in finding.evidence)
        fingerprints = {
            names.of_version_1(finding, observer, subject)
            for observer in Observer
            if observer.rank <= finding.seen_by.rank
            for subject in subjects
        }
        items = set(map(names.of_record, finding.evidence)) if self.rule.itemised else set()
        return any(e.fingerprint in fingerprints and items <= {*e.items} for e in entries)

    def _items(self) -> set[str]:
        return set(map(self.names.of_item, self.finding.evidence)) if self.rule.itemised else set()

    def _records(self) -> set[str]:
        if self.rule.itemised or not self.finding.identity:
            return set()
        return set(map(self.names.of_record, self.finding.evidence))


def _is_fixed_by_its_id(item: Evidence) -> bool:
    """A bio, a sidecar or an undated route keeps its id when what it says changes."""
    if item.kind is RecordKind.PHOTO:
        return not item.member.lower().endswith(".xmp")
    return item.time is not None


class Baseline(msgspec.Struct, frozen=True):
    version: int
    accepted: tuple[Accepted, ...]

    def accepts(self, candidate: BaselineFinding) -> bool:
        finding = candidate.finding
        entries = [
            entry
            for entry in self.accepted
            if entry.rule == finding.rule and entry.severity.rank >= finding.severity.rank
        ]
        is_among = candidate.is_among_version_1 if self.version == 1 else candidate.is_among
        return bool(entries) and is_among(entries)


def baseline_of(candidates: Iterable[BaselineFinding]) -> Baseline:
    entries = (candidate.entry() for candidate in candidates)
    return Baseline(BASELINE_VERSION, tuple(sorted(entries, key=lambda e: (e.rule, e.fingerprint))))


def save_baseline(baseline: Baseline, path: Path) -> None:
    write_private(path, msgspec.json.format(msgspec.json.encode(baseline)) + b"\n")


def load_baseline(path: Path) -> Baseline:
    try:
        baseline = msgspec.json.decode(read_named(path, "baseline"), type=Baseline)
    except (msgspec.DecodeError, RecursionError):
        raise UsageError(
            "The baseline is damaged, or is not a baseline. Write one with --write-baseline FILE."
        ) from None
    if not 1 <= baseline.version <= BASELINE_VERSION:
        raise UsageError(
            f"The baseline has format version {baseline.version}, and this privaudit reads "
            f"up to version {BASELINE_VERSION}. Upgrade privaudit."
        )
    return baseline
