"""Adds up job titles and jargon."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from privaudit.analyzers.about.claims import Kind
from privaudit.analyzers.about.reading.phrases import key_of
from privaudit.analyzers.about.statements import Statement, total_weight

_ENOUGH = 0.95
_LEAD = 1.15
"""How far ahead of the next trade one must be."""
_LARGE = 2
"""From this volume on, jargon may be a mere subject of essays, so it must be tied to the writer."""
_JARGON, _BESIDE_WORK, _IN_PASSING = 1.0, 0.6, 0.3


class Job(NamedTuple):
    title: str
    statements: tuple[Statement, ...]
    is_stated: bool


def jobs(said: Sequence[Statement], volume: float) -> list[Job]:
    """Each stated job with its jargon, and the trade whose jargon stands out, if it is another.

    `volume` is 1 for a small account, and grows with the chance of stray words.
    """
    titles: dict[str, list[Statement]] = defaultdict(list)
    jargon: dict[str, list[Statement]] = defaultdict(list)
    for statement in said:
        claim = statement.claim
        if claim.kind is Kind.JOB and claim.sure:
            titles[claim.label or key_of(claim.value)].append(statement)
        elif claim.kind in (Kind.JOB, Kind.JARGON, Kind.TRADE_WORD) and claim.label:
            jargon[claim.label].append(statement)
    scores = Counter({label: _score(group) for label, group in jargon.items()})
    found = {
        label: Job(group[0].claim.value, (*group, *_telling(jargon[label])), True)
        for label, group in titles.items()
    }
    (label, best), (_, second) = [*scores.most_common(2), ("", 0), ("", 0)][:2]
    if label not in found and best >= max(_ENOUGH * volume, _LEAD * second):
        clues = sorted(jargon[label], key=lambda each: -_weight(each))
        is_own = volume < _LARGE or len({s.source for s in _telling(clues) if s.claim.sure}) > 3
        if is_own and _is_varied(clues):
            found[label] = Job(label, tuple(clues), False)
    ranked = sorted(found, key=lambda label: -2 * len(titles.get(label, ())) - scores[label])
    return [found[label] for label in ranked]


def _weight(statement: Statement) -> float:
    if statement.claim.kind is not Kind.TRADE_WORD:
        return _JARGON
    return _BESIDE_WORK if statement.claim.sure else _IN_PASSING


def _term(statement: Statement) -> str:
    return statement.claim.value.lower().removesuffix("s")


def _score(group: Sequence[Statement]) -> float:
    return total_weight((_term(each), _weight(each)) for each in _distinct(group))


def _distinct(group: Sequence[Statement]) -> list[Statement]:
    """A word that two patterns found counts once."""
    return [*{(s.source, s.claim.end): s for s in sorted(group, key=_weight)}.values()]


def _telling(group: Sequence[Statement]) -> list[Statement]:
    return [each for each in group if _weight(each) > _IN_PASSING]


def _is_varied(clues: Sequence[Statement]) -> bool:
    """One term may mean something else, and words in passing may be a hobby."""
    terms = set(map(_term, _distinct(clues)))
    return len(terms) > (1 if _telling(clues) else 3)
