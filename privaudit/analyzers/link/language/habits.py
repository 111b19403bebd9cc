"""Text as counts of habits: the shape of its capitals and punctuation, and its small words.

Names and long words are left out, since they show the subject and not the writer.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from privaudit.analyzers.link.vocabulary import keys_of

FAMILIES = ("shapes", "words")
Counts = NDArray[np.float32]
"""Families by buckets. Habits are hashed, so several share a bucket."""

_BITS = 13
_BUCKETS = 2**_BITS
_LONGEST_SHAPE = 4
_MIXER = np.uint64(0x9E3779B97F4A7C15)

# Phones curl quotes and join dots by themselves, which says nothing about who is typing.
_AS_TYPED = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "—": "--", "–": "-"})
_NOT_OWN = re.compile(r'"[^"\n]{30,}"|^>.*|(?<=\bRT) ?@.*|https?://\S+|www\.\S+', re.MULTILINE)
_TAGS = re.compile(r"([@#])[\w.@]*\w(?:\s+\1[\w.@]*\w)*")
_SYMBOLS = re.compile(r"[^\w\s!-~]+")
_SHAPES = (
    (re.compile(r"[^\W\dA-Z]+"), "a"),
    (re.compile(r"[A-Z]{2,}"), "B"),
    (re.compile(r"(?!B)[A-Z]|B(?=a)"), "A"),
    (re.compile(r"\d+"), "0"),
)
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]+(?:'s)?\b")
_LONG_FUNCTION_WORDS = (
    "about|actually|after|again|against|almost|already|although|always|anyways?|anyone|anybody|"
    "anything|apparently|around|basically|because|before|being|could|definitely|didnt|doesnt|"
    "enough|especially|every|everybody|everyone|everything|going|gonna|gotta|guess|honestly|"
    "however|indeed|kinda|literally|little|maybe|might|never|nothing|other|perhaps|please|pretty|"
    "probably|quite|rather|really|right|seriously|should|since|somebody|someone|something|still|"
    "stuff|thanks|thats|their|there|these|things?|think|those|though|through|totally|until|wanna|"
    "where|which|while|whilst|without|would"
)
_SMALL_WORD = re.compile(
    rf"\b\w+'\w+|\b(?:[^\W\d]{{1,4}}|{_LONG_FUNCTION_WORDS}|\w*(?:(\w)\1\1|haha|hehe)\w*)\b"
    r"|(?:ing?|ly|z)\b|[^\w\s]+",
    re.IGNORECASE,
)


class Habits(NamedTuple):
    """Those of one account's texts."""

    halves: tuple[NDArray[np.uint16], ...]
    """For every other text, and for the rest, the bucket of each habit each time that it shows."""
    length: int
    posts: int

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        """Each text is a result of `own_words`."""
        halves = ("\n".join(("", *texts[start::2], "")) for start in (0, 1))
        buckets = (np.append(_shapes(text), _BUCKETS + _small_words(text)) for text in halves)
        return cls(tuple(b.astype(np.uint16) for b in buckets), sum(map(len, texts)), len(texts))

    def counts(self) -> Counts:
        """For each half."""
        counts = [np.bincount(half, minlength=len(FAMILIES) * _BUCKETS) for half in self.halves]
        return np.array(counts, np.float32).reshape(2, len(FAMILIES), _BUCKETS)


def own_words(text: str) -> str:
    """The text without quotations, links and emoji, and with only the sign of a tag or mention."""
    text = _TAGS.sub(r"\1", _NOT_OWN.sub(" ", text.translate(_AS_TYPED)))
    return " ".join(_SYMBOLS.sub(" ", text).split())


def _shapes(text: str) -> NDArray[np.intp]:
    """A bucket for every short run of the text's outline, in which "Hi, Jo!" is "Aa, Aa!"."""
    for pattern, shape in _SHAPES:
        text = pattern.sub(shape, text)
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    mixed, runs = np.zeros(len(codes), np.uint64), []
    for length in range(_LONGEST_SHAPE):
        mixed = (mixed[: len(codes[length:])] + codes[length:]) * _MIXER
        runs.append(mixed >> np.uint64(64 - _BITS))
    return np.concatenate(runs).astype(np.intp)


def _small_words(text: str) -> NDArray[np.intp]:
    words = [found[0] for found in _SMALL_WORD.finditer(_NAME.sub("", text))]
    return np.array(keys_of(words) % _BUCKETS, np.intp)
