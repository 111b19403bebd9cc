"""What may be said about a finding."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from privaudit.mask.identity import Fingerprinter
from privaudit.mask.pointers import PointerMasker
from privaudit.mask.text import Masker, plain
from privaudit.model.audit import AnalyzerStatus, AuditFinding, Remedy, Step
from privaudit.model.charts import Chart
from privaudit.model.findings import Evidence, Finding, Rule
from privaudit.model.rewording import with_strings_said


@dataclass(frozen=True)
class FindingMasker:
    masker: Masker
    fingerprints: Fingerprinter
    rules: Mapping[str, Rule]
    records: PointerMasker

    def mask(self, finding: Finding, steps: Iterable[Step] = ()) -> AuditFinding:
        fingerprint = self.fingerprints.of_finding(finding)
        measured = (
            Remedy(step.action, effect)
            for step in steps
            for effect in step.effects
            if effect.key == (fingerprint, finding.seen_by)
        )
        say = partial(self.masker.sentence, slots=finding.slots)
        evidence = self._own(finding.evidence)
        rule = self.rules[finding.rule]
        itemised = evidence if rule.itemised else ()
        pointers = tuple(dict.fromkeys(self.records.pointers(evidence)))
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
            measures=with_strings_said(finding.measures, say),
            evidence=pointers,
            evidence_total=len(pointers),
            remedies=(*measured, *(Remedy(say(step)) for step in finding.advice)),
            charts=msgspec.convert(with_strings_said(finding.charts, say), tuple[Chart, ...]),
            fingerprint=fingerprint,
            items=tuple(sorted({self.fingerprints.of_item(item) for item in itemised})),
            revealed=plain(finding.revealed) if self.masker.reveal else UNSET,
        )

    def status(self, status: AnalyzerStatus, rules: Iterable[Rule]) -> AnalyzerStatus:
        reason = status.reason and self.masker.sentence(status.reason)
        return replace(status, reason=reason, rules=tuple(rule.id for rule in rules))

    def _own(self, evidence: Iterable[Evidence]) -> list[Evidence]:
        """A companion's posts are theirs: the audit never points at them."""
        own = {account.id for account in self.records.accounts}
        return [item for item in dict.fromkeys(evidence) if item.account in own]
