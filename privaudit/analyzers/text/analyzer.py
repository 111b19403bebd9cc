"""Turns what the texts state into one finding per account and topic."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.common.passages import (
    PASSAGE_KINDS,
    Origin,
    Passage,
    passage_search,
    passages,
)
from privaudit.analyzers.common.spelling import squeezed
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.text import rules
from privaudit.analyzers.text.detector import Topic
from privaudit.analyzers.text.search import search
from privaudit.model.account import Account, derived_from
from privaudit.model.actions import Action, RecordKind
from privaudit.model.findings import Evidence, Finding, Rule
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.levels import Audience, Confidence, Severity
from privaudit.model.records import FieldKind
from privaudit.model.wording import counted, listed

_RECENT = 45 * DAY
_VALUES_REVEALED = 20


class _Telling(NamedTuple):
    rule: Rule
    severity: Severity
    what: str
    confidence: Confidence = Confidence.MEDIUM


_TELLINGS = {
    Topic.OWN_ADDRESS: _Telling(rules.CONTACT, Severity.HIGH, "what reads as your street address"),
    Topic.POSITION: _Telling(rules.CONTACT, Severity.HIGH, "exact coordinates", Confidence.HIGH),
    Topic.PHONE: _Telling(rules.CONTACT, Severity.HIGH, "a phone number", Confidence.HIGH),
    Topic.EMAIL: _Telling(rules.CONTACT, Severity.HIGH, "an e-mail address", Confidence.HIGH),
    Topic.ADDRESS: _Telling(rules.CONTACT, Severity.MEDIUM, "a street address", Confidence.LOW),
    Topic.SCHOOL: _Telling(rules.SCHOOL, Severity.HIGH, "the name of your child's school"),
    Topic.ABSENCE: _Telling(rules.ABSENCE, Severity.HIGH, "the dates of your time away"),
    Topic.HANDLE: _Telling(rules.HANDLE, Severity.MEDIUM, "your name on another site"),
    Topic.OWN_BIRTHDAY: _Telling(rules.BIRTHDAY, Severity.LOW, "your birthday"),
    Topic.GREETING: _Telling(rules.BIRTHDAY, Severity.INFO, "somebody's birthday, by a greeting"),
}
_FIELD_TOPICS = {
    FieldKind.PHONE: Topic.PHONE,
    FieldKind.EMAIL: Topic.EMAIL,
    FieldKind.ADDRESS: Topic.OWN_ADDRESS,
}


class _Statement(NamedTuple):
    topic: Topic
    evidence: Evidence
    value: str


class PlainText(Analyzer):
    id = "text"
    title = "What your words state"
    rules = (rules.CONTACT, rules.SCHOOL, rules.ABSENCE, rules.HANDLE, rules.BIRTHDAY)
    needs = PASSAGE_KINDS
    self_contained = True

    def run(self, scene: Scene) -> list[Finding]:
        findings = [finding for account in scene.accounts for finding in _findings(account)]
        if not findings and not any(map(_has_text, scene.accounts)):
            raise Skip("no post or bio has any text")
        return findings

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return fixes_for(Action.REWORD, finding.evidence)


def _has_text(account: Account) -> bool:
    return any(map(_is_free_text, passages(account)))


def _is_free_text(passage: Passage) -> bool:
    if passage.origin is Origin.PROFILE:
        return passage.field in (FieldKind.BIO, FieldKind.CITY)
    return passage.origin is not Origin.COMMUNITY


_hits_in = passage_search(search)


@derived_from(*PASSAGE_KINDS)
def _statements(account: Account) -> list[_Statement]:
    found = [
        _statement(_FIELD_TOPICS[passage.field], passage, 0, len(passage.text))
        for passage in passages(account)
        if passage.field in _FIELD_TOPICS
        if passage.inscription or passage.record.visibility.audience is not Audience.PRIVATE
    ]
    return found + [
        _statement(topic, passage, hit.start, hit.end)
        for passage, hit in _hits_in(account)
        if _is_free_text(passage) and (topic := _topic_in(passage, hit.topic))
    ]


def _statement(topic: Topic, passage: Passage, start: int, end: int) -> _Statement:
    value = passage.text[start:end]
    return _Statement(topic, passage.evidence(start, end, squeezed(value)), value)


def _topic_in(passage: Passage, topic: Topic) -> Topic | None:
    if passage.is_reposted:
        # Somebody else wrote it, perhaps on the owner's timeline.
        return {Topic.GREETING: Topic.OWN_BIRTHDAY, Topic.OWN_BIRTHDAY: None}.get(topic, topic)
    return None if passage.is_app_written and topic is Topic.ADDRESS else topic


def _findings(account: Account) -> list[Finding]:
    by_topic = defaultdict(list)
    for statement in _statements(account):
        by_topic[statement.topic].append(statement)
    return [_finding(account, topic, by_topic[topic]) for topic in _TELLINGS if topic in by_topic]


def _finding(account: Account, topic: Topic, statements: list[_Statement]) -> Finding:
    rule, severity, what, confidence = _TELLINGS[topic]
    evidence = tuple(dict.fromkeys(statement.evidence for statement in statements))
    records = {(item.kind, item.record) for item in evidence}
    in_profile = any(kind is RecordKind.PROFILE for kind, _ in records)
    photos = sum(kind is RecordKind.PHOTO for kind, _ in records)
    posts = sum(kind not in (RecordKind.PROFILE, RecordKind.PHOTO) for kind, _ in records)
    places = [counted(count, noun) for count, noun in ((posts, "post"), (photos, "photo")) if count]
    if in_profile:
        places.insert(0, "your profile")
    where = "the draft" if account.platform == "draft" else f"{listed(places)} on {account.label}"
    advice = f"Remove {what.partition(',')[0]} from {where}."
    if topic is Topic.ABSENCE and not _any_recent(account, evidence):
        severity, what = Severity.LOW, "the dates of past trips before they were over"
        advice = rule.remedy
    verb = "gives" if len(places) == 1 and posts + photos <= 1 else "give"
    return Finding(
        rule=rule.id,
        severity=severity,
        confidence=confidence,
        accounts=(account.id,),
        subject=topic,
        identity=" ".join(sorted({item.value for item in evidence})),
        summary=f"{where[0].upper()}{where[1:]} {verb} away {what}.",
        advice=(advice,),
        evidence=evidence,
        measures={"kind": topic.value, "posts": posts, "in_profile": in_profile},
        revealed={"values": [*dict.fromkeys(s.value for s in statements)][:_VALUES_REVEALED]},
    )


def _any_recent(account: Account, evidence: tuple[Evidence, ...]) -> bool:
    """Analyzers have no clock, so the account's last post stands for today."""
    last = (account.posts[-1].time or 0) if account.posts else 0
    return any(item.time is None or item.time > last - _RECENT for item in evidence)
