"""Runs the patterns whose key words a text holds."""

import re
from collections.abc import Iterator

from privaudit.analyzers.about.claims import PEOPLE, Claim, Kind
from privaudit.analyzers.about.knowledge.towns import local_terms
from privaudit.analyzers.about.reading.language import NUMBER, RARE, Language, Pattern, rank_of
from privaudit.analyzers.about.reading.text import Text

_PLACES = frozenset({Kind.MENTION, Kind.LOCAL_TERM, Kind.HERE, Kind.HAUNT})
_AGES = {Kind.AGE: range(12, 100), Kind.CHILD_AGE: range(26)}
_LOOK_BACK = 90
_ORDINARY = 1500
"""A word more frequent than this is not taken for a place unless it has a capital."""
_DIALLED = re.compile(r"[-)./ ]{1,2}\d{3,4}[-. ]?\d{3,4}\b")


def read(original: str, is_bio: bool = False) -> tuple[Claim, ...]:
    """The claims that a text makes about its writer, in the order of their key words."""
    text = Text(original)
    claims: list[Claim] = []
    latest: dict[tuple[Kind, bool], int] = {}
    for language in text.languages:
        latest.clear()
        for start, end, label, patterns in _key_words(text, language):
            first, last = text.sentence(start, end)
            before, after = text.cased[max(first, start - _LOOK_BACK) : start], text.cased[end:last]
            for pattern in patterns:
                is_repeat = latest.get((pattern.kind, pattern.sure), 0) > start
                if is_repeat or (pattern.needs_bio and not is_bio):
                    continue
                if claim := _match(text, language, pattern, before, after, (start, end), label):
                    claims.append(claim)
                    latest[pattern.kind, pattern.sure] = end
    claims += _local_terms(text)
    return tuple(_in_setting(text, claim) for claim in dict.fromkeys(claims))


def _key_words(text: Text, language: Language) -> Iterator[tuple[int, int, str, list[Pattern]]]:
    for first, last, (label, patterns) in language.anchors.find(text.words):
        yield text.spans[first][0], text.spans[last][1], label, patterns
    for n, word in enumerate(text.words):
        if len(word) < 3 and word.isdecimal():
            yield *text.spans[n], word, language.by_anchor[f"@{NUMBER}"]


def _match(
    text: Text,
    language: Language,
    pattern: Pattern,
    before: str,
    after: str,
    key_word: tuple[int, int],
    label: str,
) -> Claim | None:
    sides = pattern.sides
    start, end = value = key_word
    if sides.right:
        if not (right := sides.right.match(after)):
            return None
        value, end = _value_span(right, end) or value, end + right.end()
    if sides.left:
        if not (left := sides.left.search(before)):
            return None
        offset = start - len(before)
        value, start = _value_span(left, offset) or value, offset + left.start()
    if not _counts(text, language, pattern, start, end):
        return None
    words = text.original[slice(*value)]
    if pattern.kind in _AGES and value == key_word:
        words = label
    if not _is_plausible(text, pattern.kind, words):
        return None
    return Claim(pattern.kind, start, end, words, label, pattern.sure, language.code)


def _value_span(match: re.Match[str], offset: int) -> tuple[int, int] | None:
    if not match.groupdict().get("value"):
        return None
    return offset + match.start("value"), offset + match.end("value")


def _counts(text: Text, language: Language, pattern: Pattern, start: int, end: int) -> bool:
    """Whether the pattern's conditions and the guards let a match stand."""
    _, _, needs, nearby, unless = pattern.sides
    sentence = text.cased[slice(*text.sentence(start, end))]
    if (
        (needs and not needs.search(sentence))
        or (nearby and not nearby.search(text.nearby(start, end)))
        or (unless and unless.search(sentence))
    ):
        return False
    if pattern.needs_writer or pattern.needs_nobody_else:
        subject = text.subject(language, start, end)
        if subject == "other" or (pattern.needs_writer and subject is None):
            return False
    return text.is_meant(language, start, end)


def _is_plausible(text: Text, kind: Kind, value: str) -> bool:
    if kind in _AGES and value.isdecimal():
        return int(value) in _AGES[kind]
    return kind not in PEOPLE or text.is_name(value)


def _local_terms(text: Text) -> Iterator[Claim]:
    """Each town's name or local term. One inside a longer one does not count."""
    reached, language = -1, text.languages[0]
    for first, last, term in local_terms().find(text.words):
        if last <= reached:
            continue
        start, end = text.spans[first][0], text.spans[last][1]
        words = text.original[start:end]
        if not _is_written_as(term.written, text, first, last):
            continue
        reached = last
        if text.is_meant(language, start, end):
            yield Claim(Kind.LOCAL_TERM, start, end, words, sure=False, language=language.code)


def _is_written_as(term: str, text: Text, first: int, last: int) -> bool:
    """Whether some words are the term, and not ordinary words or numbers that resemble it."""
    start, end = text.spans[first][0], text.spans[last][1]
    words = text.original[start:end]
    if term.isdecimal():
        return bool(_DIALLED.match(text.original, end)) or text.words[first - 1 : first] == ["the"]
    if "\n" in words or ", " in words or text.original[start - 1 : start] == "@":
        return False
    ranks = [rank_of(word, text.languages) for word in text.words[first : last + 1]]
    if term.islower() or max(ranks) == RARE or text.original[start - 1 : start] == "#":
        return len(words) > 3 or words.isupper() or text.is_lower_case
    if term.isupper():
        return words.isupper() or (text.is_lower_case and min(ranks) > _ORDINARY)
    has_capitals = words == term or (words.istitle() and not text.original.istitle())
    return has_capitals or (text.is_lower_case and (last > first or ranks[0] > _ORDINARY))


def _in_setting(text: Text, claim: Claim) -> Claim:
    """A named place as a trip's, as part of the writer's everyday life (`sure`), or as it was."""
    if claim.kind not in _PLACES:
        return claim
    language = text.languages[0]
    sentence = text.cased[slice(*text.sentence(claim.start, claim.end))]
    if language.guards["trip"].search(sentence):
        return claim._replace(kind=Kind.TRIP)
    if claim.kind in (Kind.MENTION, Kind.LOCAL_TERM):
        is_everyday = language.guards["everyday"].search(sentence)
        if is_everyday and text.subject(language, claim.start, claim.end) != "other":
            return claim._replace(sure=True)
    return claim
