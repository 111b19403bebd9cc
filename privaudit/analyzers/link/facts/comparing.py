"""Weighs the rare things that two accounts both tell of, and points at the posts."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.common.passages import PASSAGE_KINDS, Origin, Passage, passages
from privaudit.analyzers.link.facts.pages import shared_pages
from privaudit.analyzers.link.facts.personal import shared_facts, stated_facts
from privaudit.analyzers.link.facts.terms import (
    FIRST_PERSON,
    TermIndex,
    Wording,
    shared_stories,
    wordings_of,
)
from privaudit.analyzers.link.rules import FACTS
from privaudit.analyzers.link.signal import Match, Signal, take_down_all
from privaudit.analyzers.link.vocabulary import is_english
from privaudit.model.account import Account, derived_from, per_batch
from privaudit.model.findings import Evidence, Secret
from privaudit.model.records import FieldKind, Post
from privaudit.model.wording import counted, listed

_MOST_PASSAGES = 5_000
_SHOWS_LANGUAGE = 200
_MOST_STORIES = 8
_MOST_LOG_RATIO = 14.0


class _Told(NamedTuple):
    passages: list[Passage]
    terms: TermIndex


class _Clue(NamedTuple):
    weight: float
    terms: tuple[str, ...]
    evidence: tuple[Evidence, ...]


def _is_own_telling(passage: Passage) -> bool:
    if passage.origin is Origin.PROFILE:
        return passage.field is FieldKind.BIO
    if isinstance(passage.record, Post) and passage.record.links:
        # Everybody who shares an article posts its headline.
        return not passage.is_reposted and bool(FIRST_PERSON.search(passage.text))
    is_written = passage.origin in (Origin.POST, Origin.LETTERING)
    return is_written and not (passage.is_reposted or passage.is_app_written)


@per_batch
def _known_wordings() -> dict[str, Wording]:
    return {}


@derived_from(*PASSAGE_KINDS)
def _latest(account: Account) -> list[Passage]:
    return [*islice(filter(_is_own_telling, passages(account)), _MOST_PASSAGES)]


@derived_from(*PASSAGE_KINDS)
def _writes_english(account: Account) -> bool:
    return is_english(" ".join(each.text[:500] for each in _latest(account)[:_SHOWS_LANGUAGE]))


def _has_known_rarity(first: Account, second: Account) -> bool:
    """Whatever an account shares with one in English is English or a name."""
    return bool(_latest(first) and _latest(second)) and any(map(_writes_english, (first, second)))


@derived_from(*PASSAGE_KINDS)
def _told(account: Account) -> _Told:
    own = _latest(account)
    known = _known_wordings(account)
    new = [*{passage.text for passage in own} - known.keys()]
    known.update(zip(new, wordings_of(new), strict=True))
    return _Told(own, TermIndex.of([known[passage.text] for passage in own]))


def _stories(first: Account, second: Account) -> Iterator[_Clue]:
    if not _has_known_rarity(first, second):
        return
    mine, theirs = _told(first), _told(second)
    for story in shared_stories(mine.terms, theirs.terms)[:_MOST_STORIES]:
        evidence = (
            told.passages[at].evidence()
            for term in story.terms
            for told in (theirs, mine)
            for at in told.terms.uses[term]
        )
        yield _Clue(story.weight, story.terms, tuple(evidence))


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    pages = shared_pages(first, second)
    if not (pages or _has_known_rarity(first, second) or all(map(stated_facts, (first, second)))):
        return NothingToCompare("too few words of their own in English, and too few stated facts")
    shared = (*shared_facts(first, second), *pages)
    facts = (_Clue(weight, (value,), items) for weight, value, items in shared)
    clues = sorted([*_stories(first, second), *facts], key=lambda clue: (-clue.weight, clue.terms))
    total, terms = 0.0, list[str]()
    for clue in clues:
        # A pet's name is both a fact and a rare word, and counts once.
        total += clue.weight if set(clue.terms).isdisjoint(terms) else 0
        terms += [term for term in clue.terms if term not in terms]
    # Whole posts, since a story stays when its names are taken out.
    evidence = (replace(item, span=None, value="") for clue in clues for item in clue.evidence)
    things = Secret(
        listed([f"“{term}”" for term in terms]),
        counted(len(terms), "telling detail"),
    )
    return Match(
        log_ratio=min(total, _MOST_LOG_RATIO),
        unrelated=None,
        summary=f"{first.label} and {second.label} both give {{things}}.",
        advice=(
            f"Delete the posts on {second.label} that tell of the same things as {first.label}.",
            "Tell each story on one account only, and keep the names of pets, people and places "
            f"off {second.label}.",
        ),
        evidence=tuple(dict.fromkeys(evidence)),
        slots={"things": things},
        measures={"shared_terms": len(terms)},
    )


SIGNAL = Signal(
    rule=FACTS, name="shared facts", needs=PASSAGE_KINDS, compare=compare, fixes=take_down_all
)
