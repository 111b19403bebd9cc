"""What may be said about a finding."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from privaudit.mask.identity import Fingerprinter
from privaudit.mask.text import Masker, plain
from privaudit.model.audit import AnalyzerStatus, AuditFinding, Pointer, Remedy, Step
from privaudit.model.charts import Chart
from privaudit.model.findings import Evidence, Finding, Rule
from privaudit.model.wording import iso_time, printable


@dataclass(frozen=True)
class FindingMasker:
    masker: Masker
    fingerprints: Fingerprinter
    rules: Mapping[str, Rule]
    own_accounts: frozenset[str]

    def mask(self, finding: Finding, steps: Iterable[Step] = ()) -> AuditFinding:
        fingerprint = self.fingerprints.of_finding(finding)
        measured = (
            Remedy(step.action, effect)
            for step in steps
            for effect in step.effects
            if (effect.fingerprint, effect.before.seen_by) == (fingerprint, finding.seen_by)
        )
        say = partial(self.masker.sentence, slots=finding.slots)
        evidence = self._own(finding.evidence)
        rule = self.rules[finding.rule]
        itemised = evidence if rule.itemised else ()
        pointers = tuple(dict.fromkeys(map(self.pointer, evidence)))
        return AuditFinding(
            rule=finding.rule,
            severity=finding.severity,
            confidence=finding.confidence,
            seen_by=finding.seen_by,
            assumed=finding.assumed,
            accounts=finding.accounts,
            summary=say(finding.summary),
            threat=say(finding.threat or rule.threat),
            confirmation=finding.confirmation and say(finding.confirmation),
            measures=_said(finding.measures, say),
            evidence=pointers,
            evidence_total=len(pointers),
            remedies=(*measured, *(Remedy(say(step)) for step in finding.advice)),
            charts=msgspec.convert(_said(finding.charts, say), tuple[Chart, ...]),
            fingerprint=fingerprint,
            items=tuple(sorted({self.fingerprints.of_item(item) for item in itemised})),
            revealed=plain(finding.revealed) if self.masker.reveal else UNSET,
        )

    def status(self, status: AnalyzerStatus) -> AnalyzerStatus:
        return replace(status, reason=status.reason and self.masker.sentence(status.reason))

    def _own(self, evidence: Iterable[Evidence]) -> list[Evidence]:
        """A companion's posts are theirs: the audit never points at them."""
        return [item for item in dict.fromkeys(evidence) if item.account in self.own_accounts]

    def pointer(self, item: Evidence) -> Pointer:
        return Pointer(
            item.account,
            printable(item.record),
            None if item.time is None else iso_time(item.time),
            printable(item.url),
            item.member and self.masker.path(item.member),
            item.kind,
            printable(item.native_id),
            item.span,
            item.box,
        )


def _said(value: Any, say: Callable[[str], str]) -> Any:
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
