"""Spelling-tolerant comparison of short strings."""

from collections import Counter
from enum import StrEnum

from rapidfuzz.distance import Jaro

_CLOSE = 0.72


class Level(StrEnum):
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


def level_of(one: str, other: str) -> Level:
    if one == other:
        return Level.SAME
    # Most pairs are too far apart on Jaro alone, which is far quicker.
    is_close = Jaro.similarity(one, other) >= _CLOSE and similarity(one, other) >= _CLOSE
    return Level.CLOSE if is_close else Level.DIFFERENT
