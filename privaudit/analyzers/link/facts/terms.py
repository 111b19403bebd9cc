"""The rare names and phrases in an account's words, and those that two accounts share."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from privaudit.analyzers.about.reading.language import rank_of
from privaudit.analyzers.link.vocabulary import WORD, shares_of

_LONGEST_TEXT = 2_000
_NOT_OWN = re.compile(r'https?://\S+|www\.\S+|[@#][\w.@]*\w|"[^"\n]{30,}"|^>.*|\bRT @.*', re.M)
_CLAUSE = re.compile(r"[^\W_]+(?:[ '’-][^\W_]+)*")
FIRST_PERSON = re.compile(r"\b(?:i|im|ive|me|my|mine|we|our)\b", re.IGNORECASE)
_SHORTEST_NAME = 4
# Shares of writers, as the vocabulary gives them.
_FILLER, _RARE, _UNKNOWN_WORD, _UNKNOWN_PHRASE = 0.75, 0.01, 0.0007, 0.003
_SHARE_AT_FIRST_RANK = 40
_USUAL_WORDS = 3_000
_IMPERSONAL = 1.5
"""Taken off for a term that neither account ties to its writer, as it may be news."""
_ALLOWANCE = 2.0
_FURTHER_TERM = 0.4
"""What each further term in a pair of posts counts for, since words come in sets."""
_MOST_TERMS, _MOST_USES = 4, 5


class Wording(NamedTuple):
    """What one text holds."""

    terms: dict[str, float]
    """Its rare words and pairs of words, each with the share of writers who use it."""
    names: frozenset[str]
    """Those of the words that it writes with a capital, in the middle of a sentence."""
    words: int
    is_personal: bool


class TermIndex(NamedTuple):
    """What an account's texts hold."""

    texts: Sequence[Wording]
    uses: dict[str, list[int]]
    names: frozenset[str]
    words: int

    @classmethod
    def of(cls, texts: Sequence[Wording]) -> "TermIndex":
        uses = defaultdict(list)
        for at, text in enumerate(texts):
            for term in text.terms:
                uses[term].append(at)
        names = frozenset[str]().union(*(text.names for text in texts))
        return cls(texts, dict(uses), names, sum(text.words for text in texts))


class Story(NamedTuple):
    """The terms that one post of each account share."""

    weight: float
    """About ln of how much rarer this is than the best that strangers of these sizes share."""
    terms: tuple[str, ...]


def wordings_of(texts: Sequence[str]) -> list[Wording]:
    own = [_NOT_OWN.sub(".", text[:_LONGEST_TEXT]) for text in texts]
    clauses = [[WORD.findall(clause) for clause in _CLAUSE.findall(text)] for text in own]
    words = [*{word.lower() for text in clauses for clause in text for word in clause}]
    # The vocabulary is older than many brands and public figures, which the ranks have.
    by_rank = [_SHARE_AT_FIRST_RANK / (rank_of(word) + 1) for word in words]
    floors = np.clip(by_rank, _UNKNOWN_WORD, _FILLER / 2)
    share = dict(zip(words, np.maximum(shares_of(words), floors).tolist(), strict=True))
    phrases = [dict(_phrases(text, share)) for text in clauses]
    distinct = [*{phrase for text in phrases for phrase in text}]
    share |= zip(distinct, shares_of(distinct).tolist(), strict=True)
    return [_wording(*each, share) for each in zip(own, clauses, phrases, strict=True)]


def _phrases(clauses: list[list[str]], share: dict[str, float]) -> Iterator[tuple[str, float]]:
    """Each pair of telling words, with a guess at its share from theirs."""
    for clause in clauses:
        for one, other in pairwise(map(str.lower, clause)):
            is_telling = max(share[one], share[other]) < _FILLER and one != other
            if is_telling and not any(_is_shorthand(word, share[word]) for word in (one, other)):
                guess = _UNKNOWN_PHRASE * math.sqrt(share[one] * share[other])
                yield f"{one} {other}", guess + _UNKNOWN_WORD


def _is_shorthand(word: str, share: float) -> bool:
    """Letters and short unknown words are mostly a dialect's own filler."""
    return word.isalpha() and (len(word) < 3 or (len(word) == 3 and share < _RARE))


def _wording(
    text: str, clauses: list[list[str]], phrases: dict[str, float], share: dict[str, float]
) -> Wording:
    words = [word.lower() for clause in clauses for word in clause]
    long = (word for word in words if len(word) >= _SHORTEST_NAME and word.isalpha())
    terms = {word: share[word] for word in long if share[word] < _RARE}
    names = {word.lower() for clause in clauses for word in clause[1:] if word.istitle()}
    terms |= {each: share[each] or guess for each, guess in phrases.items() if share[each] < _RARE}
    is_personal = bool(FIRST_PERSON.search(text))
    return Wording(terms, frozenset(names & terms.keys()), len(words), is_personal)


def shared_stories(first: TermIndex, second: TermIndex) -> list[Story]:
    """The most telling first. No word is in two of them."""
    shorter, longer = sorted((first.words, second.words))
    stories: dict[tuple[int, int], dict[str, float]] = defaultdict(dict)
    for term in first.uses.keys() & second.uses.keys():
        if " " in term or term in first.names or term in second.names:
            share = first.texts[first.uses[term][0]].terms[term]
            rarity = -math.log(-math.expm1(-share * max(longer / _USUAL_WORDS, 1)))
            for one, other in product(
                first.uses[term][:_MOST_USES], second.uses[term][:_MOST_USES]
            ):
                is_personal = first.texts[one].is_personal or second.texts[other].is_personal
                stories[one, other][term] = rarity if is_personal else rarity - _IMPERSONAL
    # Each word of the shorter account is another chance to share something.
    by_chance = math.log(max(shorter, 100)) - _ALLOWANCE
    told: set[str] = set()
    found = []
    for terms in sorted(
        stories.values(), key=lambda each: (-_story(each, set()).weight, sorted(each))
    ):
        if (story := _story(terms, told)).weight > by_chance:
            found.append(story._replace(weight=story.weight - by_chance))
            told.update(word for term in story.terms for word in term.split())
    return sorted(found, reverse=True)


def _story(terms: dict[str, float], told: set[str]) -> Story:
    words: set[str] = set()
    kept: list[str] = []
    for term in sorted(terms, key=lambda each: (-terms[each], len(each), each)):
        parts = term.split()
        if told.isdisjoint(parts) and words.isdisjoint(parts) and len(kept) < _MOST_TERMS:
            words.update(parts)
            kept.append(term)
    weight = sum(terms[term] * (_FURTHER_TERM if at else 1) for at, term in enumerate(kept))
    return Story(weight, tuple(kept))
