"""Turns what the texts state into one finding for each account and topic."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.text.detector import Meaning, Topic
from privaudit.analyzers.text.infer import Disclosure
from privaudit.analyzers.text.rules import ABSENCE, BIRTHDAY, CONTACT, HANDLE, IDENTIFIER, SCHOOL
from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.findings import Evidence, Finding
from privaudit.model.levels import Confidence, Severity
from privaudit.model.wording import counted, listed

_RECENT = 45 * DAY
_VALUES_REVEALED = 20

MEANINGS: Mapping[str, Meaning] = {
    Topic.OWN_ADDRESS: Meaning(CONTACT, Severity.HIGH, "what reads as your street address"),
    Topic.ENTRY: Meaning(CONTACT, Severity.HIGH, "how to get into your home"),
    Topic.POSITION: Meaning(CONTACT, Severity.HIGH, "exact coordinates", Confidence.HIGH),
    Topic.PHONE: Meaning(CONTACT, Severity.HIGH, "a phone number", Confidence.HIGH),
    Topic.EMAIL: Meaning(CONTACT, Severity.HIGH, "an e-mail address", Confidence.HIGH),
    Topic.ADDRESS: Meaning(CONTACT, Severity.MEDIUM, "a street address", Confidence.LOW),
    Topic.OTHER_ADDRESS: Meaning(
        CONTACT, Severity.INFO, "a street address that does not read as yours", Confidence.LOW
    ),
    Topic.PUBLIC_PHONE: Meaning(CONTACT, Severity.INFO, "what reads as a public phone line"),
    Topic.SCHOOL: Meaning(SCHOOL, Severity.HIGH, "the name of your child's school"),
    Topic.ABSENCE: Meaning(ABSENCE, Severity.HIGH, "the dates of your time away"),
    Topic.CARD: Meaning(IDENTIFIER, Severity.HIGH, "a card number", Confidence.HIGH),
    Topic.BANK_ACCOUNT: Meaning(IDENTIFIER, Severity.HIGH, "a bank account number"),
    Topic.NATIONAL_ID: Meaning(IDENTIFIER, Severity.HIGH, "an identity number"),
    Topic.PASSWORD: Meaning(IDENTIFIER, Severity.HIGH, "a password or PIN"),
    Topic.PLATE: Meaning(IDENTIFIER, Severity.MEDIUM, "your number plate"),
    Topic.HANDLE: Meaning(HANDLE, Severity.MEDIUM, "your name on another site"),
    Topic.OWN_BIRTHDAY: Meaning(BIRTHDAY, Severity.LOW, "your birthday"),
    Topic.FAMILY_BIRTHDAY: Meaning(BIRTHDAY, Severity.LOW, "the birthday of someone close to you"),
    Topic.GREETING: Meaning(BIRTHDAY, Severity.INFO, "somebody's birthday, by a greeting"),
}
_THREATS: Mapping[str, str] = {
    Topic.OWN_ADDRESS: "read your street address",
    Topic.ENTRY: "learn how to get into your home",
    Topic.POSITION: "put you on a map",
    Topic.PHONE: "get a phone number for you",
    Topic.EMAIL: "get an e-mail address for you",
    Topic.ADDRESS: "read an address that may be yours",
    Topic.PLATE: "recognise your car",
}


def text_findings(
    account: Account, disclosures: Iterable[Disclosure], meanings: Mapping[str, Meaning]
) -> Iterator[Finding]:
    by_topic = defaultdict(list)
    for disclosure in disclosures:
        by_topic[disclosure.topic].append(disclosure)
    for topic in sorted(by_topic, key=[*meanings].index):
        yield _finding(account, topic, meanings[topic], by_topic[topic])


def _finding(account: Account, topic: str, meaning: Meaning, found: list[Disclosure]) -> Finding:
    rule, severity, what, confidence = meaning
    evidence = tuple(dict.fromkeys(disclosure.evidence for disclosure in found))
    kinds = [kind for kind, _ in {(item.kind, item.record) for item in evidence}]
    in_profile, photos = RecordKind.PROFILE in kinds, kinds.count(RecordKind.PHOTO)
    posts = len(kinds) - photos - kinds.count(RecordKind.PROFILE)
    places = [counted(count, noun) for count, noun in ((posts, "post"), (photos, "photo")) if count]
    if in_profile:
        places.insert(0, "your profile")
    where = "the draft" if account.platform == "draft" else f"{listed(places)} on {account.label}"
    advice = f"Remove {what.partition(',')[0]} from {where}."
    if topic == Topic.ABSENCE and not _any_recent(account, evidence):
        severity, what = Severity.LOW, "the dates of past trips before they were over"
        advice = rule.remedy
    verb = "gives" if len(places) == 1 and posts + photos <= 1 else "give"
    return Finding(
        rule=rule.id,
        severity=severity,
        confidence=confidence,
        accounts=(account.id,),
        subject=str(topic),
        identity=" ".join(sorted({item.value for item in evidence})),
        threat=_THREATS.get(topic, ""),
        summary=f"{where[0].upper()}{where[1:]} {verb} away {what}.",
        advice=(advice,),
        evidence=evidence,
        measures={"kind": str(topic), "posts": posts, "in_profile": in_profile},
        revealed={"values": [*dict.fromkeys(each.value for each in found)][:_VALUES_REVEALED]},
    )


def _any_recent(account: Account, evidence: tuple[Evidence, ...]) -> bool:
    """Analyzers have no clock, so the account's last post stands for today."""
    last = (account.posts[-1].time or 0) if account.posts else 0
    return any(item.time is None or item.time > last - _RECENT for item in evidence)
