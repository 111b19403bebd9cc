"""Runs the patterns whose key words a text holds."""

import re
from operator import itemgetter

from privaudit.analyzers.about.claims import PEOPLE, PHRASES, Claim, Kind
from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.reading.hints import hints_in
from privaudit.analyzers.about.reading.language import FIRST_NAME, NUMBER, Pattern, TextKind
from privaudit.analyzers.about.reading.phrases import key_of
from privaudit.analyzers.about.reading.places import (
    hashtags_in,
    in_setting,
    is_place,
    local_terms_in,
    may_be_unlisted_town,
)
from privaudit.analyzers.about.reading.text import Text

_AGES = {Kind.AGE: range(12, 90), Kind.CHILD_AGE: range(26)}
_SENTENCES = frozenset({Kind.ROUTINE, Kind.APPOINTMENT, Kind.ALONE, Kind.LODGING})
"""Kinds whose what, where and when may stand anywhere in the sentence."""
_ORGANISATIONS = frozenset({Kind.EMPLOYER, Kind.CHILD_SCHOOL})
_FILLER = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]| (?= )")
"""Loose accents, invisible characters and repeated spaces, which no pattern expects."""
_LOOK_BACK = 90
_DIGITS = 9


def read(original: str, is_bio: bool = False) -> tuple[Claim, ...]:
    """The claims that a text makes about its writer."""
    if not _FILLER.search(original):
        return _claims(Text(original), is_bio)
    dropped = {filler.start() for filler in _FILLER.finditer(original)}
    kept = [at for at in range(len(original)) if at not in dropped]
    claims = _claims(Text(_FILLER.sub("", original)), is_bio)
    return tuple(c._replace(start=kept[c.start], end=kept[c.end - 1] + 1) for c in claims)


def _claims(text: Text, is_bio: bool) -> tuple[Claim, ...]:
    if text.is_short and not world_list("fictional_places").keys().isdisjoint(text.words):
        return ()
    stated = stated_in(text, is_bio)
    named = (*stated, *local_terms_in(text), *hashtags_in(text))
    claims = tuple(in_setting(text, claim) for claim in named)
    is_trip = any(claim.kind is Kind.TRIP for claim in claims)
    return claims if is_trip else (*claims, *hints_in(text))


def stated_in(text: Text, is_bio: bool = False) -> list[Claim]:
    """What the language's patterns find."""
    setting = TextKind.BIO if is_bio else TextKind.SHORT if text.is_short else TextKind.LONG
    claims: list[Claim] = []
    reached: dict[tuple[Kind, bool], int] = {}
    for start, end, label, patterns in _key_words(text, setting):
        first, last = text.sentence(start, end)
        before, after = text.cased[max(first, start - _LOOK_BACK) : start], text.cased[end:last]
        for pattern in patterns:
            # Most tries end here, so this test comes before any call.
            if pattern.right and not pattern.right.match(after):
                continue
            is_new = reached.get((pattern.kind, pattern.sure), 0) <= start
            if is_new and (claim := _match(text, pattern, before, after, (start, end), label)):
                claims.append(claim)
                reached[pattern.kind, pattern.sure] = end
    return _joined(claims)


def _joined(claims: list[Claim]) -> list[Claim]:
    """Overlapping phrases of one kind make one claim, and so do repeats."""
    joined: list[Claim] = []
    for claim in sorted(dict.fromkeys(claims), key=lambda claim: (claim.kind, claim.start)):
        last = joined[-1] if joined else None
        if last and last.kind is claim.kind and claim.kind in PHRASES and claim.start < last.end:
            joined[-1] = last._replace(end=max(last.end, claim.end), sure=last.sure or claim.sure)
        else:
            joined.append(claim)
    return joined


def _key_words(text: Text, setting: TextKind) -> list[tuple[int, int, str, list[Pattern]]]:
    """The start, end, label and patterns of each, in order."""
    spans, by_anchor = text.spans, text.language.by_anchor(setting)
    found = [
        (spans[first][0], spans[last][1], label, by_anchor[anchor])
        for first, last, (label, anchor) in text.language.anchors.find(text.words)
        if anchor in by_anchor and (first == last or text.is_unbroken(first, last))
    ]
    names, word_names = world_list("first_names"), world_list("word_names")
    for n, word in enumerate(text.words):
        if word.isdecimal():
            found.append((*spans[n], word[:_DIGITS], by_anchor.get(NUMBER, [])))
        elif word in names or (word in word_names and text.original[spans[n][0]].isupper()):
            found.append((*spans[n], "", by_anchor.get(FIRST_NAME, [])))
    return sorted(found, key=itemgetter(0))


def _match(
    text: Text, pattern: Pattern, before: str, after: str, key_word: tuple[int, int], label: str
) -> Claim | None:
    start, end = value = key_word
    if pattern.right and (right := pattern.right.match(after)):
        value, end = _value_span(right, end) or value, end + right.end()
    first, last = text.sentence(*key_word)
    needed = pattern.needs and pattern.needs.search(text.cased[first:last])
    if pattern.needs and not needed:
        return None
    if pattern.left:
        if not (left := pattern.left.search(before)):
            return None
        offset = start - len(before)
        value, start = _value_span(left, offset) or value, offset + left.start()
    words = label if pattern.kind in _AGES and value == key_word else text.original[slice(*value)]
    if not (
        _is_plausible(text, pattern.kind, words)
        and _counts(text, pattern, start, end)
        and text.is_meant(start, key_word[0], end)
    ):
        return None
    if pattern.kind in _SENTENCES:
        start, end = first, first + len(text.original[first:last].rstrip())
    elif needed and pattern.kind in PHRASES:
        start, end = min(start, first + needed.start()), max(end, first + needed.end())
    return Claim(pattern.kind, start, end, words, label, pattern.sure, text.language.code)


def _value_span(match: re.Match[str], offset: int) -> tuple[int, int] | None:
    if not match.groupdict().get("value"):
        return None
    return offset + match.start("value"), offset + match.end("value")


def _is_plausible(text: Text, kind: Kind, value: str) -> bool:
    if kind in _AGES and value.isdecimal():
        return int(value) in _AGES[kind]
    if kind is Kind.MENTION:
        return may_be_unlisted_town(text, value)
    if kind in _ORGANISATIONS:
        return key_of(value) not in world_list("first_names") and not is_place(value)
    return kind not in PEOPLE or text.is_name(value)


def _counts(text: Text, pattern: Pattern, start: int, end: int) -> bool:
    """Whether the pattern's last conditions and its flags let a match stand."""
    if pattern.needs_note and not text.is_personal_note:
        return False
    if pattern.nearby and not pattern.nearby.search(text.nearby(start, end)):
        return False
    if pattern.unless and pattern.unless.search(text.cased[slice(*text.sentence(start, end))]):
        return False
    if pattern.needs_writer or pattern.needs_nobody_else:
        subject = text.subject(start, end)
        return subject == "writer" or (subject is None and not pattern.needs_writer)
    return True
