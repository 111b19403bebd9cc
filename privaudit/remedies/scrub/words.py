"""Tells a name from an ordinary word that is spelled the same, such as "Will" from "will"."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from privaudit.analyzers.common.spelling import squeezed

WORDS_FILE = Path(__file__).with_name("words.json")
"""`python -m benchmarks.fit words` writes it, the commonest word first."""

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Scripts in which a name touches the words around it."""
WORD = re.compile(rf"(?:[^\W_{UNSPACED}][\u0300-\u036f\u0900-\u0dff]*)+|[{UNSPACED}]+")
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)

_CALENDAR = frozenset(
    (*MONTHS, *(f"{day}day" for day in ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")))
)
_FUNCTION_WORDS = 150
_AFTER_A_TITLE = re.compile(r"\b(?:mrs?|ms|miss|dr|aunt|uncle|herr|frau|sra?)\.? $", re.I)
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.!?:\n])[\W_]*$")
_BEFORE_A_DATE = re.compile(r"(?:\b(?:in|of|on|last|next|this|since|until|mid)|\d(?:\w\w)?)[ -]$")
_AFTER_A_VERB = re.compile(r" (?:i|you|we|they|he|she|it|the|a|my|your|this|that|be|do)\b", re.I)
_REACH = 12
# Words that are more often names, and so are not among the ordinary ones.
_NOUNS = frozenset(
    """
    amber archer baker barber berry brook butler carol carpenter daisy fisher fox hazel heather
    holly iris jack king knight lily marsh mason pearl poppy porter ray reed robin ruby shepherd
    smith violet willow wren
    """.split()  # noqa: SIM905
)
_AFTER_AN_ARTICLE = re.compile(r"\b(?:an?|the|some) $", re.I)


class _Lists(NamedTuple):
    ordinary: frozenset[str]
    given_names: frozenset[str]
    never_names: frozenset[str]


@cache
def _lists() -> _Lists:
    fitted = json.loads(WORDS_FILE.read_text(encoding="utf-8"))
    ordinary = fitted["ordinary"].split()
    given = frozenset(fitted["given_names"].split()) | _CALENDAR
    return _Lists(_CALENDAR.union(ordinary), given, frozenset(ordinary[:_FUNCTION_WORDS]) - given)


def plain(word: str) -> str:
    """Without case and accents."""
    return word.lower() if word.isascii() else squeezed(word)


def is_ordinary(word: str) -> bool:
    """Whether a plain word means something else too. One of two letters does, in some language."""
    return len(word) <= 2 or word in _lists().ordinary


def reads_as_name(text: str, start: int, end: int) -> bool:
    """Whether the ordinary word at that span is used as a name there."""
    word, before = text[start:end], text[max(0, start - _REACH) : start]
    lists, key = _lists(), plain(word)
    if _AFTER_A_TITLE.search(before):
        return True
    if word.islower() or word.isupper() or key in lists.never_names:
        return False
    if key in _CALENDAR and (_BEFORE_A_DATE.search(before) or text[end + 1 : end + 2].isdigit()):
        return False
    if _OPENS_A_SENTENCE.search(before):
        could_be = key in lists.given_names or key not in lists.ordinary
        return could_be and not _AFTER_A_VERB.match(text, end)
    return True


def reads_as_noun(text: str, start: int, end: int) -> bool:
    """Whether the name at that span is a thing there, as in "a robin"."""
    before = text[max(0, start - _REACH) : start]
    return text[start:end] in _NOUNS and bool(_AFTER_AN_ARTICLE.search(before))


def unknown_names(text: str) -> list[str]:
    """The capitalised words inside a sentence that are no ordinary English words."""
    words = re.findall(r"(?<=[^\W\d_][ ,]|, )[^\W\d_a-z][^\W\d_]{2,}", text)
    return [word for word in words if word.istitle() and not is_ordinary(plain(word))]
