"""One finding for each kind of fact, as serious as the harm that it could do."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from privaudit.analyzers.about import rules
from privaudit.analyzers.about.claims import Kind
from privaudit.analyzers.about.infer import NAMED, Fact, facts
from privaudit.analyzers.common.passages import Origin
from privaudit.analyzers.common.spelling import squeezed
from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.findings import Evidence, Finding, Rule, Secret
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import FieldKind
from privaudit.model.wording import counted, listed, month_and_year

_LOW, _MEDIUM, _HIGH = Severity.LOW, Severity.MEDIUM, Severity.HIGH
_REVEALED = 20
_FORMER_HOME = "former_home"


class _Topic(NamedTuple):
    rule: Rule
    what: str
    severity: Severity
    unnamed: Severity | None = None
    """On an account that does not bear the owner's name, where it helps to find that name."""
    raised_by: tuple[Kind, ...] = ()
    """It is high beside any of these."""


_NEARBY = (Kind.NEIGHBOURHOOD, Kind.STREET, Kind.NEAR_HOME)
_ANSWERS = (Kind.PET_NAME, Kind.MAIDEN_NAME, Kind.FIRST_THING)
_TOPICS: dict[str, _Topic] = {
    Kind.TOWN: _Topic(rules.TOWN, "that you live in {town}", _LOW, _MEDIUM),
    Kind.FORMER_TOWN: _Topic(rules.TOWN, "that you once lived in {town}", _LOW),
    Kind.OWN_ADDRESS: _Topic(rules.HOME, "your address", _HIGH),
    Kind.HOUSE_NUMBER: _Topic(rules.HOME, "your house number", _MEDIUM, raised_by=_NEARBY),
    Kind.STREET: _Topic(rules.HOME, "the street that you live in", _HIGH),
    Kind.NEIGHBOURHOOD: _Topic(rules.HOME, "your neighbourhood", _MEDIUM, raised_by=_NEARBY),
    Kind.NEAR_HOME: _Topic(
        rules.HOME, "what lies next to your home", _MEDIUM, raised_by=(Kind.TOWN, *_NEARBY)
    ),
    Kind.LODGING: _Topic(rules.HOME, "where you are staying", _HIGH),
    Kind.HAUNT: _Topic(rules.HOME, "places on your daily way", _LOW),
    _FORMER_HOME: _Topic(rules.HOME, "whereabouts you lived before you moved", _LOW),
    Kind.EMPLOYER: _Topic(rules.WORK, "an employer of yours", _LOW, _MEDIUM),
    Kind.JOB: _Topic(rules.WORK, "what you do for a living", _LOW),
    Kind.SCHOOL: _Topic(rules.WORK, "where you study or studied", _LOW, _MEDIUM),
    Kind.AGE: _Topic(rules.AGE, "your age", _LOW),
    Kind.BIRTHDAY: _Topic(rules.AGE, "your birthday", _LOW),
    Kind.BIRTH_DATE: _Topic(rules.AGE, "your date of birth", _MEDIUM),
    Kind.NAME: _Topic(rules.NAME, "your name", _LOW, _MEDIUM),
    Kind.PARTNER: _Topic(rules.FAMILY, "that you have or had a partner", _LOW),
    Kind.PARTNER_NAME: _Topic(rules.FAMILY, "your partner's name", _LOW, _MEDIUM),
    Kind.CHILD: _Topic(rules.FAMILY, "that you have children", _LOW),
    Kind.CHILD_NAME: _Topic(
        rules.FAMILY, "your child's name", _MEDIUM, raised_by=(Kind.CHILD_SCHOOL, Kind.CHILD_BIRTH)
    ),
    Kind.CHILD_AGE: _Topic(rules.FAMILY, "your child's age", _LOW),
    Kind.CHILD_BIRTH: _Topic(rules.FAMILY, "your child's birthday", _MEDIUM),
    Kind.CHILD_SCHOOL: _Topic(rules.FAMILY, "your child's school or nursery", _HIGH),
    Kind.PREGNANCY: _Topic(rules.FAMILY, "that you are or were expecting a baby", _LOW),
    Kind.RELATIVE: _Topic(rules.FAMILY, "details of a relative's life", _LOW),
    Kind.RELATIVE_NAME: _Topic(rules.FAMILY, "a relative's name", _LOW),
    Kind.ROUTINE: _Topic(
        rules.ROUTINE, "where you are at set times", _MEDIUM, raised_by=(*_NEARBY, Kind.TOWN)
    ),
    Kind.APPOINTMENT: _Topic(rules.ROUTINE, "a place and time ahead of your being there", _LOW),
    Kind.ALONE: _Topic(
        rules.ROUTINE, "when you are alone, or how to get in", _MEDIUM, raised_by=_NEARBY
    ),
    Kind.HEALTH: _Topic(rules.HEALTH, "a health condition or treatment", _MEDIUM),
    Kind.RELIGION: _Topic(rules.BELIEF, "your faith, or that you have none", _LOW),
    Kind.POLITICS: _Topic(rules.BELIEF, "your politics", _LOW),
    Kind.ORIENTATION: _Topic(rules.BELIEF, "your sexual orientation or gender identity", _MEDIUM),
    Kind.INCOME: _Topic(rules.MONEY, "what you earn", _MEDIUM),
    Kind.DEBT: _Topic(rules.MONEY, "what you owe", _MEDIUM),
    Kind.MEANS: _Topic(rules.MONEY, "your rent, savings or benefits", _LOW),
    Kind.PET_NAME: _Topic(rules.ANSWERS, "a pet's name", _LOW),
    Kind.HINT: _Topic(rules.HINTS, "more about your life than these checks can name", _LOW),
    Kind.MAIDEN_NAME: _Topic(rules.ANSWERS, "a maiden name", _HIGH),
    Kind.FIRST_THING: _Topic(
        rules.ANSWERS, "your first school, car or street", _MEDIUM, raised_by=_ANSWERS
    ),
}
_IN_A_DRAFT: dict[str, Severity] = {
    # A draft is checked without the account, which may well give the rest.
    **dict.fromkeys((*_NEARBY, Kind.ROUTINE, Kind.ALONE, Kind.CHILD_BIRTH, Kind.BIRTH_DATE), _HIGH),
    Kind.APPOINTMENT: _HIGH,
    # Whoever writes "my wife" knows what it says.
    **dict.fromkeys((Kind.PARTNER, Kind.CHILD), Severity.INFO),
}
_HABITS = {
    rules.HOME.id: "Describe where you live no more closely than its town.",
    rules.ROUTINE.id: "Leave out days and times when you write about what you do every week.",
    rules.ANSWERS.id: "Give made-up answers to password-reset questions, and keep them in a "
    "password manager.",
}


def findings(account: Account, is_pseudonym: bool) -> Iterator[Finding]:
    by_subject: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts(account):
        by_subject[_FORMER_HOME if fact.is_former else fact.kind].append(fact)
    is_named = not is_pseudonym and any(" " in name for name in account.values(FieldKind.NAME))
    for subject in (subject for subject in _TOPICS if subject in by_subject):
        severity = _severity(subject, by_subject, is_named)
        if is_pseudonym and subject == Kind.NAME:
            severity = _HIGH
        elif account.platform == "draft":
            is_guess = _confidence(by_subject[subject][0]) is Confidence.LOW
            severity = _IN_A_DRAFT.get(subject, Severity.INFO if is_guess else severity)
        yield _finding(account, subject, by_subject[subject], severity)


def _severity(subject: str, by_subject: Mapping[str, Sequence[Fact]], is_named: bool) -> Severity:
    topic, told = _TOPICS[subject], by_subject[subject]
    first = told[0]
    if first.is_stated and any(kind != subject and kind in by_subject for kind in topic.raised_by):
        return _HIGH
    if first.since and any(kind in by_subject for kind in _NEARBY):
        return _HIGH
    if first.since or _is_on_a_badge(told):
        return _MEDIUM
    if _confidence(first) is Confidence.LOW:
        return _LOW
    return topic.severity if is_named else topic.unnamed or topic.severity


def _is_on_a_badge(told: Sequence[Fact]) -> bool:
    """A picture of one lets someone copy it."""
    said = (
        statement for fact in told if fact.kind is Kind.EMPLOYER for statement in fact.statements
    )
    return any(statement.passage.origin is Origin.LETTERING for statement in said)


def _finding(account: Account, subject: str, told: Sequence[Fact], severity: Severity) -> Finding:
    topic, first = _TOPICS[subject], told[0]
    evidence = tuple(dict.fromkeys(item for fact in told for item in fact.evidence))
    where, is_single = _sources(account, evidence)
    what, slots = _with_town(topic.what, told)
    verb = ("give", "gives") if first.is_stated else ("suggest", "suggests")
    summary = f"{where[0].upper()}{where[1:]} {verb[is_single]} "
    summary += f"away {what}." if first.is_stated else f"{what}."
    if first.since:
        summary += f" You seem to have moved there by {month_and_year(first.since)}."
    is_painted = all(item.box for item in evidence)
    fix = (
        f"{'Paint over' if is_painted else 'Take out'} the words in {where} that give away {what}."
    )
    if first.kind is Kind.HINT:
        fix = f"Read {where} as a stranger would, and take out what should not be known."
    values = {squeezed(fact.value) for fact in told if fact.kind in NAMED}
    return Finding(
        rule=topic.rule.id,
        severity=severity,
        confidence=_confidence(first),
        accounts=(account.id,),
        subject=str(subject),
        identity=" ".join(sorted(values)),
        summary=summary,
        threat=f"learn {what}",
        advice=(fix, *filter(None, [_HABITS.get(topic.rule.id)])),
        evidence=evidence,
        measures={
            "kind": str(subject),
            "stated": first.is_stated,
            "values": len(told),
            "moved": bool(first.since),
        },
        slots=slots,
        revealed=_revealed(told),
    )


def _with_town(what: str, told: Sequence[Fact]) -> tuple[str, dict[str, Secret]]:
    """A small town's name could lead to a door, so only `--reveal` shows it."""
    if not (town := told[0].town):
        return what, {}
    stand_in = town.name if town.may_be_named else "a small town"
    if len(told) > 1:
        what += f" and {counted(len(told) - 1, 'other town')}"
    return what, {"town": Secret(town.name, stand_in)}


def _sources(account: Account, evidence: Sequence[Evidence]) -> tuple[str, bool]:
    """Such as "your profile and 3 posts on X (a1)", and whether that is one thing."""
    if account.platform == "draft":
        return "the draft", True
    kinds = [kind for kind, _ in {(item.kind, item.record) for item in evidence}]
    items = sorted(Counter(kind for kind in kinds if kind.is_item).items())
    parts = [f"{count:,} {kind.noun(count)}" for kind, count in items]
    if RecordKind.PROFILE in kinds:
        parts.insert(0, "your profile")
    where = listed(parts) if account.is_loose_files else f"{listed(parts)} on {account.label}"
    return where, len(parts) == 1 and sum(count for _, count in items) <= 1


def _confidence(fact: Fact) -> Confidence:
    if fact.kind is Kind.HINT:
        return Confidence.LOW
    is_repeated = len({statement.source for statement in fact.statements}) > 2
    return (Confidence.LOW, Confidence.MEDIUM, Confidence.HIGH)[fact.is_stated + is_repeated]


def _revealed(told: Sequence[Fact]) -> dict[str, Any]:
    quotes = dict.fromkeys(s.quote.strip() for fact in told for s in fact.statements)
    revealed: dict[str, Any] = {
        "value": told[0].value,
        "values": [fact.value for fact in told[:_REVEALED]],
        "quotes": [*quotes][:_REVEALED],
    }
    if town := told[0].town:
        revealed |= {"lat": round(town.lat, 2), "lon": round(town.lon, 2)}
    return revealed
