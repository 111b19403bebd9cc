"""Turns an account's claims into the facts that a careful stranger would accept."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace

from privaudit.analyzers.about import towns
from privaudit.analyzers.about.claims import PEOPLE, PHRASES, Claim, Kind
from privaudit.analyzers.about.clues import PAST, STATED
from privaudit.analyzers.about.jobs import jobs
from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.reading.language import rank_of
from privaudit.analyzers.about.reading.phrases import key_of
from privaudit.analyzers.about.reading.text import SHORT_POST
from privaudit.analyzers.about.repeats import occurrences
from privaudit.analyzers.about.statements import Statement, prose, source_of, statements
from privaudit.analyzers.common.gazetteer import Settlement
from privaudit.analyzers.common.passages import PASSAGE_KINDS
from privaudit.analyzers.common.spelling import squeezed
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Evidence

HOME = frozenset({Kind.NEIGHBOURHOOD, Kind.STREET, Kind.NEAR_HOME, Kind.HAUNT, Kind.LODGING})
NAMED = PEOPLE | {
    *(Kind.NEIGHBOURHOOD, Kind.STREET, Kind.EMPLOYER, Kind.SCHOOL, Kind.CHILD_SCHOOL),
    *(Kind.PET_NAME, Kind.MAIDEN_NAME, Kind.OWN_ADDRESS),
}
"""Kinds whose value is a name, which other posts may repeat."""
_BY_LABEL = frozenset({Kind.HEALTH, Kind.RELIGION})
_WEIGHED = frozenset(
    {
        *(*STATED, *PAST, Kind.HERE, Kind.MENTION, Kind.LOCAL_TERM, Kind.COMMUNITY),
        *(Kind.HINT, Kind.TRIP, Kind.JOB, Kind.JARGON, Kind.TRADE_WORD, Kind.AGE, Kind.BIRTH_YEAR),
    }
)
"""Kinds that are weighed against each other, not taken at their word."""
_SMALL_ACCOUNT = 4_000
"""In characters."""
_TOWN_GROWTH, _JOB_GROWTH = 0.45, 0.55
"""Stray clues grow about as the square root of an account's size, and so does what it takes."""
_DISTINCTIVE = 15_000
_MOST_NAMES = 60
_OPEN_SHARE, _OPEN_POSTS = 0.1, 3


class Fact(NamedTuple):
    kind: Kind
    value: str
    statements: tuple[Statement, ...]
    """The most telling first."""
    is_stated: bool = True
    """If not, it follows from clues."""
    town: Settlement | None = None
    birth_year: int | None = None
    since: float | None = None
    """When a move to the town first shows."""
    is_former: bool = False
    """A home clue from before the latest move."""

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        if self.kind is Kind.HINT:  # no span: a cleaned copy must not blank a whole post on a guess
            return tuple(replace(each.passage.evidence(), span=None) for each in self.statements)
        has_value = self.kind in NAMED or self.kind in (Kind.BIRTH_DATE, Kind.CHILD_BIRTH)
        return tuple(
            passage.evidence(claim.start, claim.end, squeezed(claim.value) if has_value else "")
            for passage, claim in self.statements
        )


@derived_from(*PASSAGE_KINDS)
def facts(account: Account) -> tuple[Fact, ...]:
    """What the account's words give away. Of one kind, the best supported comes first."""
    said = [*statements(account)]
    volume = max(1.0, sum(len(passage.text) for passage in prose(account)) / _SMALL_ACCOUNT)
    where = towns.whereabouts(said, volume**_TOWN_GROWTH)
    said += [Statement(s.passage, s.claim._replace(kind=Kind.NEIGHBOURHOOD)) for s in where.areas]
    said = [_confirmed(statement, where.current) for statement in said]
    stated = _with_repeats([*_stated(said)], account)
    if not where.current and all(fact.kind is not Kind.STREET for fact in stated):
        stated = [fact for fact in stated if fact.kind is not Kind.HOUSE_NUMBER]
    known = (
        *_towns(where),
        *(_dated(fact, where.moved) for fact in stated),
        *(Fact(Kind.JOB, *job) for job in jobs(said, volume**_JOB_GROWTH)),
        *_age(said),
    )
    return (*known, *_hints(said, known, account))


def _hints(said: Sequence[Statement], known: Sequence[Fact], account: Account) -> Iterator[Fact]:
    """Only for a writer whose short posts often give facts away: elsewhere most hints are wrong."""
    cited = {each.source for fact in known for each in fact.statements}
    hints = tuple(s for s in said if s.claim.kind is Kind.HINT and s.source not in cited)
    short = [source_of(each) for each in prose(account) if hints and len(each.text) <= SHORT_POST]
    if sum(source in cited for source in short) >= max(_OPEN_SHARE * len(short), _OPEN_POSTS):
        yield Fact(Kind.HINT, hints[0].quote, hints, is_stated=False)


def _towns(where: towns.Whereabouts) -> Iterator[Fact]:
    for each in filter(None, (where.current, *where.former)):
        clues = sorted(each.clues, key=lambda clue: (clue.kind not in PAST, -clue.weight))
        kind, is_stated = Kind.FORMER_TOWN, each.is_stated or each.last(PAST) is not None
        if each is where.current:
            clues.sort(key=lambda clue: -clue.weight)
            kind, is_stated = Kind.TOWN, each.is_stated
        since = where.moved if each is where.current else None
        said = tuple(clue.statement for clue in clues)
        yield Fact(kind, each.town.name, said, is_stated, each.town, since=since)


def _confirmed(statement: Statement, home: towns.Candidate | None) -> Statement:
    """A street sign that was seen once counts if it also names the owner's town."""
    passage, claim = statement
    is_sign = home and claim.kind is Kind.STREET and passage.inscription
    if home and is_sign and squeezed(home.town.name) in squeezed(passage.text):
        return Statement(passage, claim._replace(sure=True))
    return statement


def _stated(said: Sequence[Statement]) -> Iterator[Fact]:
    """One fact for each value. Unsure claims count beside a sure one, or in two posts."""
    groups: dict[tuple[Kind, str], list[Statement]] = defaultdict(list)
    for statement in said:
        claim = statement.claim
        if claim.kind in _BY_LABEL or claim.kind is Kind.ROUTINE:
            groups[claim.kind, claim.label or statement.quote.lower()].append(statement)
        elif claim.kind not in _WEIGHED:
            groups[claim.kind, key_of(_value_of(statement))].append(statement)
    for (kind, _), group in sorted(groups.items(), key=lambda item: -len(item[1])):
        group.sort(key=lambda statement: not statement.claim.sure)
        first = group[0]
        if first.claim.sure or len({each.source for each in group}) > 1:
            yield Fact(kind, _value_of(first), tuple(group), first.claim.sure)


def _value_of(statement: Statement) -> str:
    claim = statement.claim
    if claim.kind in PHRASES:
        return claim.value if statement.passage.inscription else statement.quote.strip()
    return claim.label if statement.is_community else claim.value.strip(" ,.")


def _dated(fact: Fact, moved: float | None) -> Fact:
    times = [statement.passage.time for statement in fact.statements if statement.claim.sure]
    is_earlier = moved and times and all(time is not None and time < moved for time in times)
    return fact._replace(is_former=True) if fact.kind in HOME and is_earlier else fact


def _with_repeats(stated: list[Fact], account: Account) -> list[Fact]:
    """Add to each fact the other posts that repeat its name."""
    named = [(n, fact) for n, fact in enumerate(stated) if fact.kind in NAMED][:_MOST_NAMES]
    owners = {name: n for n, fact in reversed(named) for name in _distinctive(fact)}
    cited = {(n, each.source) for n, fact in named for each in fact.statements}
    repeats = defaultdict(list)
    for passage, name, start in occurrences(account, owners):
        n = owners[name]
        if (n, source_of(passage)) not in cited:
            claim = Claim(stated[n].kind, start, start + len(name), name, sure=False)
            repeats[n].append(Statement(passage, claim))
    return [f._replace(statements=(*f.statements, *repeats[n])) for n, f in enumerate(stated)]


def _distinctive(fact: Fact) -> Iterator[str]:
    """The forms of a name that would seldom mean anything else."""
    words = fact.value.lower().split()
    if len(words) > 1:
        yield " ".join(words)
    for word in words[:1] if fact.kind in PEOPLE else words:
        key = key_of(word)
        is_first_name = key in world_list("first_names")
        is_rare = rank_of(key) > _DISTINCTIVE and len(key) > 2 and not key.isdecimal()
        if is_rare or (is_first_name and len(words) == 1):
            yield word


def _age(said: Sequence[Statement]) -> Iterator[Fact]:
    """The year of birth that most statements agree on, give or take a year."""
    ages = [s for s in said if s.claim.kind in (Kind.AGE, Kind.BIRTH_YEAR)]
    dated = (s.passage.time for s in said if s.passage.time)
    latest = max(dated, default=None)
    years = [_birth_year(statement, latest) for statement in ages]
    counts = Counter(year for year in years if year)
    if not counts:
        yield from (Fact(Kind.AGE, first.claim.value, tuple(ages)) for first in ages[:1])
        return
    born = max(counts, key=lambda y: counts[y - 1] + 1.1 * counts[y] + counts[y + 1])
    agreeing = tuple(s for s, y in zip(ages, years, strict=True) if y and abs(y - born) <= 1)
    value = f"born about {born}"
    if latest:
        value = f"{_year_of(latest) - born} in {_year_of(latest)}, {value}"
    yield Fact(Kind.AGE, value, agreeing, birth_year=born)


def _birth_year(statement: Statement, latest: float | None) -> int | None:
    """An undated statement is taken to be as old as the latest post."""
    number = int("".join(filter(str.isdecimal, statement.claim.value)).ljust(2, "0"))
    if statement.claim.kind is Kind.BIRTH_YEAR:
        return number if number > 100 else number + (1900 if number > 25 else 2000)
    time = statement.passage.time or latest
    return _year_of(time) - number if time else None


def _year_of(time: float) -> int:
    return datetime.fromtimestamp(time, UTC).year
