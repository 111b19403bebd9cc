"""The sentences that open every report: who could learn what, and what was not checked."""

from collections import Counter
from dataclasses import dataclass

from privaudit.model.audit import Audit, AuditFinding, Status
from privaudit.model.levels import Confidence, Observer, Severity, Tier
from privaudit.model.wording import counted, listed
from privaudit.reporters.digest import account_names, posted_accounts, threat
from privaudit.reporters.gaps import gap_sentence
from privaudit.reporters.topics import ReportTopic, urgency

_WHO = {
    Observer.PUBLIC: "A stranger",
    Observer.CONTACTS: "A friend or follower",
    Observer.ARCHIVE: "Whoever holds the export",
}
_THREATS_NAMED = 2


@dataclass(frozen=True)
class Answer:
    headline: str
    details: tuple[str, ...]
    gap: str | None
    """What could not be checked, if that matters."""
    topics: tuple[ReportTopic, ...] = ()
    """Those that the sentences name."""


def answer_of(audit: Audit, topics: list[ReportTopic]) -> Answer:
    gap = gap_sentence(audit, Observer.ARCHIVE)
    if serious := [topic for topic in topics if topic.tier in (Tier.EXPOSED, Tier.IN_EXPORT)]:
        details, named = _rest(serious, audit)
        return Answer(_headline(serious[0], audit), tuple(details), gap, (serious[0], *named))
    ran = sum(analyzer.status is Status.RAN for analyzer in audit.analyzers)
    coverage = (
        f"{ran} of {len(audit.analyzers)} checks had enough to go on, and they can miss things."
    )
    minor = [topic for topic in topics if topic.tier is Tier.MINOR]
    if not audit.is_complete_for(Observer.CONTACTS):
        headline = "Not everything could be checked, so this is no all-clear."
    elif not ran:
        headline = "There was too little to check, so this is no all-clear."
    elif minor:
        headline = f"These checks found only {counted(len(minor), 'minor thing')}."
    else:
        headline = "These checks found nothing to change."
    return Answer(headline, (coverage,), gap)


def _headline(topic: ReportTopic, audit: Audit) -> str:
    lead = topic.lead
    could = "might" if lead.confidence is Confidence.LOW else "could"
    sources = _sources(topic, audit)
    return f"{_WHO[lead.seen_by]} {could} {threat(lead, audit)}{sources and ', from '}{sources}."


def _sources(topic: ReportTopic, audit: Audit) -> str:
    """As "59 Instagram and 10 X posts". Empty where a count would say little."""
    lead = topic.lead
    if len(lead.accounts) > 1:
        return ""
    alike: dict[tuple[str, ...], AuditFinding] = {}
    for each in topic.main:
        is_same = (each.rule, each.severity) == (lead.rule, lead.severity)
        is_same_thing = not topic.rule.itemised or each.threat == lead.threat
        if is_same and is_same_thing and each.seen_by is lead.seen_by:
            alike.setdefault(each.accounts, each)
    records = dict.fromkeys(
        (p.account, p.kind, p.record) for f in alike.values() for p in f.evidence
    )
    counts = Counter((account, kind) for account, kind, _ in records if kind and kind.is_item)
    if counts.total() < len(records) or audit.is_draft:
        return ""
    names, posted = account_names(audit), posted_accounts(audit)
    shares_noun = len({kind for _, kind in counts}) == 1 and 1 not in counts.values()
    phrases = []
    for place, ((account, kind), count) in enumerate(counts.items(), 1):
        words = [f"{count:,}", names[account] if account in posted else ""]
        if not shares_noun or place == len(counts):
            words.append(kind.noun(count))
        phrases.append(" ".join(filter(None, words)))
    return listed(phrases)


def _rest(serious: list[ReportTopic], audit: Audit) -> tuple[list[str], list[ReportTopic]]:
    """A sentence for each observer on what the headline leaves out, and the topics named."""
    first = serious[0].lead
    points = [
        (topic, alike[0])
        for topic in serious
        for alike in (topic.by_rule if topic.rule.heading else [[topic.lead]])
        if alike[0] is not first and alike[0].severity.rank >= Severity.MEDIUM.rank
    ]
    # Two rules can find one address in one place.
    said = {pointer for pointer in first.evidence if pointer.span or pointer.box}
    points = [(topic, finding) for topic, finding in points if said.isdisjoint(finding.evidence)]
    points.sort(key=lambda point: urgency(point[1], audit))
    sentences: list[str] = []
    named: list[ReportTopic] = []
    if all(topic.lead.seen_by is not Observer.PUBLIC for topic in serious):
        sentences.append("Nothing serious was found in what strangers can see.")
    for observer in Observer:
        if own := [(topic, finding) for topic, finding in points if finding.seen_by is observer]:
            some = own[: _THREATS_NAMED if observer is first.seen_by else 1]
            threats = listed([threat(finding, audit) for _, finding in some])
            more = ", among other things" if own[len(some) :] and not named else ""
            who = "They" if observer is first.seen_by and not sentences else _WHO[observer]
            sentences.append(f"{who} could also {threats}{more}.")
            named += [topic for topic, _ in some]
    return sentences, named
