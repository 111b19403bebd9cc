"""Finds the names and local terms of towns in a text, and tells how it speaks of them."""

import re
from collections.abc import Iterator

from privaudit.analyzers.about.claims import PLACED, Claim, Kind
from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.knowledge.towns import Term, TermKind, local_terms
from privaudit.analyzers.about.reading.language import RARE
from privaudit.analyzers.about.reading.phrases import key_of
from privaudit.analyzers.about.reading.text import Text

_NAMED = frozenset({Kind.MENTION, Kind.LOCAL_TERM})
_SPOILT_BY_A_TRIP = _NAMED | {Kind.HERE, Kind.HAUNT}
_USUAL_WORD = 4_000
_HASHTAG = re.compile(r"#([^\W\d_]{5,30})\b")
_DIALLED = re.compile(r"[-)./ ]{1,2}\d{3,4}[-. ]?\d{3,4}\b")


def is_place(value: str) -> bool:
    key = key_of(value)
    is_town = any(term.link in (TermKind.NAME, TermKind.AREA) for term in local_terms().get(key))
    return is_town or key in world_list("regions")


def may_be_unlisted_town(text: Text, value: str) -> bool:
    """Most capitalised words are not, and ruling them out early saves the guards' time."""
    words = key_of(value).split()
    if not words or words[0] in world_list("first_names") or local_terms().get(" ".join(words)):
        return False
    return is_place(value) or (len(words) < 4 and max(map(text.rank, words)) > _USUAL_WORD)


def local_terms_in(text: Text) -> Iterator[Claim]:
    """A term inside a longer one does not count."""
    reached = -1
    for first, last, term in local_terms().find(text.words):
        if last > reached and _is_written_as(term, text, first, last):
            reached = last
            start, end = text.spans[first][0], text.spans[last][1]
            if text.is_meant(start, start, end):
                words, previous = text.original[start:end], text.words[first - 1] if first else ""
                label = PLACED if text.language.guard("inside").match(previous) else ""

                yield Claim(Kind.LOCAL_TERM, start, end, words, label, False, text.language.code)


def hashtags_in(text: Text) -> Iterator[Claim]:
    """Those that could be a town which the table lacks."""
    for tag in _HASHTAG.finditer(text.cased) if "#" in text.original else ():
        name = text.original[slice(*tag.span(1))]
        if may_be_unlisted_town(text, name):
            yield Claim(Kind.MENTION, *tag.span(1), name, "", False, text.language.code)


def _is_written_as(term: Term, text: Text, first: int, last: int) -> bool:
    """Whether some words are the term, and not ordinary words or numbers that resemble it."""
    start, end = text.spans[first][0], text.spans[last][1]
    words, mark = text.original[start:end], text.original[start - 1 : start]
    previous = text.words[first - 1] if first else ""
    is_placed = mark == "#" or bool(text.language.guard("preposition").fullmatch(previous))
    if term.written.isdecimal():
        is_inside = first > 1 and text.language.guard("inside").match(text.words[first - 2])
        return bool(is_inside and previous in text.language.common) or bool(
            _DIALLED.match(text.original, end)
        )
    if (
        mark.isdigit()
        or not text.is_unbroken(first, last)
        or mark == "@"
        or text.original[end : end + 1].isalnum()
    ):
        return False
    if previous in world_list("first_names") and not is_placed:  # Whitney Houston
        return False
    if term.written.islower():
        return True
    is_capitalised = words[0].isupper() == term.written[0].isupper() and not words.islower()
    if first < last:
        is_rare = any(
            text.rank(w) > _USUAL_WORD and w.isalpha() for w in text.words[first : last + 1]
        )
        return words == term.written or is_rare or (is_placed and not words.islower())
    word = text.words[first]
    if term.written.isupper() and len(word) < 5:
        is_upper_case = words.isupper() and not text.original.isupper()
        return is_placed or (is_upper_case and text.rank(word) > _USUAL_WORD and len(word) > 2)
    if word in world_list("word_places") or word in world_list("word_names"):
        return is_placed and (is_capitalised or mark == "#")
    is_unique = words.isupper() == term.written.isupper() and text.rank(word) == RARE
    if term.link is TermKind.NAME or (is_unique and len(word) > 4):
        return True
    return is_placed or (is_capitalised and start > text.sentence(start, end)[0])


def in_setting(text: Text, claim: Claim) -> Claim:
    """A named place as a trip's, as part of the writer's everyday life (`sure`), or as it was."""
    if claim.kind not in _SPOILT_BY_A_TRIP:
        return claim
    guard = text.language.guard
    first, last = text.sentence(claim.start, claim.end)
    around = text.cased if text.is_personal_note else text.cased[first:last]
    if guard("trip").search(around):
        return claim._replace(kind=Kind.TRIP)
    is_everyday = claim.kind in _NAMED and guard("everyday").search(around)
    if is_everyday and text.subject(claim.start, claim.end) != "other":
        return claim._replace(sure=True)
    return claim
