"""Names and short texts, compared so that it does not matter how they were typed."""

import re
import unicodedata
from collections import Counter
from enum import StrEnum

from rapidfuzz.distance import Jaro

_LONGEST = 200
_CLOSE = 0.72
_ACCENTED = re.compile("[\u00c0-\u052f\u1e00-\u1fff]")
_WORD = re.compile(r"[^\W_]+")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")


def words_of(value: str) -> list[str]:
    """Without case, accents, punctuation and decorative lettering."""
    plain = unicodedata.normalize("NFKD", value[:_LONGEST]).casefold()
    return _WORD.findall(_ACCENTS_AND_APOSTROPHES.sub("", plain))


def unaccented(text: str) -> str:
    """The text with plain letters for accented ones, and each character still in its place."""
    return text if text.isascii() else _ACCENTED.sub(_plain_letter, text)


def _plain_letter(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFD", found[0])[0]


def squeezed(value: str) -> str:
    return "".join(words_of(value))


class Likeness(StrEnum):
    SAME = "same"
    CLOSE = "close"
    DIFFERENT = "different"


def _bigrams(value: str) -> Counter[str]:
    padded = f" {value} "
    return Counter(padded[n : n + 2] for n in range(len(padded) - 1))


def qgram_similarity(one: str, other: str) -> float:
    """The share of letter pairs that both have, from 0 to 1."""
    return 2 * (_bigrams(one) & _bigrams(other)).total() / (len(one) + len(other) + 2)


def similarity(one: str, other: str) -> float:
    """Jaro forgives slips of the finger, and q-grams forgive parts in another order."""
    return (Jaro.similarity(one, other) + qgram_similarity(one, other)) / 2


def level_of(one: str, other: str) -> Likeness:
    if one == other:
        return Likeness.SAME
    # Most pairs are too far apart on Jaro alone, which is far quicker.
    is_close = Jaro.similarity(one, other) >= _CLOSE and similarity(one, other) >= _CLOSE
    return Likeness.CLOSE if is_close else Likeness.DIFFERENT
