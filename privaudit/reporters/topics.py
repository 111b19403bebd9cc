"""Gathers the findings that are about one thing, and ranks them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from privaudit.model.audit import Audit, AuditFinding
from privaudit.model.findings import Rule
from privaudit.model.levels import Observer, Severity, Tier, tier_of

_MOST_IN_FULL = 4


@dataclass(frozen=True, eq=False)
class ReportTopic:
    title: str
    rule: Rule
    """Of the first finding."""
    main: tuple[AuditFinding, ...]
    """The findings to read first, the most urgent at the head."""
    related: tuple[AuditFinding, ...]
    """Lesser ones, and those that take a closer observer."""
    parts: tuple[AuditFinding, ...]
    """Those that another finding sums up."""

    @property
    def lead(self) -> AuditFinding:
        return self.main[0]

    @property
    def findings(self) -> tuple[AuditFinding, ...]:
        return (*self.main, *self.related, *self.parts)

    @property
    def by_rule(self) -> list[list[AuditFinding]]:
        """The main findings, with those of each rule together."""
        groups = defaultdict(list)
        for finding in self.main:
            groups[finding.rule].append(finding)
        return [*groups.values()]

    @property
    def is_sketch(self) -> bool:
        """It has so many findings that reports give a line to each rule."""
        return len(self.main) > _MOST_IN_FULL

    @property
    def grounds(self) -> list[AuditFinding]:
        """The parts that a main finding rests on."""
        accounts = {finding.accounts for finding in self.main}
        return [f for f in self.parts if f.accounts in accounts and f.severity is not Severity.INFO]

    @property
    def tier(self) -> Tier:
        return tier_of(self.lead.severity, self.lead.seen_by)


def topics_of(audit: Audit, findings: Iterable[AuditFinding] | None = None) -> list[ReportTopic]:
    """The most urgent first. Without `findings`, of all that the audit holds."""
    chosen = audit.findings if findings is None else findings
    by_title = defaultdict(list)
    for finding in sorted(chosen, key=lambda each: urgency(each, audit)):
        by_title[topic_title(finding.rule, audit)].append(finding)
    topics = [_topic(title, alike, audit) for title, alike in by_title.items()]
    return sorted(topics, key=lambda topic: urgency(topic.lead, audit))


def urgency(finding: AuditFinding, audit: Audit) -> tuple[int, ...]:
    return audit.rules[finding.rule].urgency(finding.severity, finding.seen_by)


def topic_title(rule_id: str, audit: Audit) -> str:
    whole = whole_rule(rule_id, audit)
    return whole.heading or whole.title


def whole_rule(rule_id: str, audit: Audit) -> Rule:
    """The rule that sums this one up, or else the rule itself."""
    rule = audit.rules[rule_id]
    return audit.rules.get(rule.part_of, rule)


def _topic(title: str, findings: list[AuditFinding], audit: Audit) -> ReportTopic:
    parts = [each for each in findings if _is_summed_up(each, findings, audit)]
    wholes = _without(findings, parts)
    lead, rule = wholes[0], audit.rules[wholes[0].rule]
    tier = tier_of(lead.severity, lead.seen_by)
    if rule.heading:
        # Each rule adds one stroke to the picture, so even a minor one is shown.
        main = [each for each in wholes if each is lead or _adds_to(each, lead)]
    else:
        main = [each for each in wholes if tier_of(each.severity, each.seen_by) is tier]
        del main[_MOST_IN_FULL:]
    return ReportTopic(
        title, rule, tuple(_said_once(main)), tuple(_without(wholes, main)), tuple(parts)
    )


def _said_once(findings: list[AuditFinding]) -> Iterator[AuditFinding]:
    """Two accounts that show one place are confirmed in the same words."""
    said = set()
    for finding in findings:
        yield replace(finding, confirmation=None) if finding.confirmation in said else finding
        said.add(finding.confirmation)


def _without(findings: list[AuditFinding], others: list[AuditFinding]) -> list[AuditFinding]:
    left_out = set(map(id, others))
    return [finding for finding in findings if id(finding) not in left_out]


def _adds_to(finding: AuditFinding, lead: AuditFinding) -> bool:
    is_private = finding.seen_by is Observer.ARCHIVE and lead.seen_by is not Observer.ARCHIVE
    is_aside = finding.severity is Severity.INFO and lead.severity is not Severity.INFO
    return not (is_private or is_aside)


def _is_summed_up(part: AuditFinding, findings: list[AuditFinding], audit: Audit) -> bool:
    whole_id = audit.rules[part.rule].part_of
    return bool(whole_id) and any(
        (whole.rule, whole.accounts) == (whole_id, part.accounts)
        and whole.severity.rank >= part.severity.rank
        and (whole.seen_by.rank <= part.seen_by.rank or part.severity is Severity.INFO)
        for whole in findings
    )
