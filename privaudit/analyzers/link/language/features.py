"""Text as hashed habits: words and punctuation marks, word pairs, and runs of letters.

Capitals are ignored: with them, any two strangers who type in lower case would match.
"""

import re
import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from privaudit.analyzers.link.captions import ADDRESSES_AND_TAGS

Keys = NDArray[np.uint32]

WORDS, PAIRS, LETTERS = range(3)
HASH_BITS = 29
"""The rest of a key holds its family, so sorted keys keep each family together."""

_MIXER = np.uint64(0x9E3779B97F4A7C15)
# Phones curl quotes and join dots by themselves, which says nothing about who is typing.
_AS_TYPED = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "—": "--", "–": "-"})
_QUOTED = re.compile(r'"[^"\n]{30,}"|^>.*', re.MULTILINE)
_SYMBOLS = re.compile(r"[^\w\s!-~]+")
_MARKS = re.compile(r"[^\w\s]+")
_WORD = re.compile(r"[^\W\d_]+(?:'\w+)?")


def own_words(text: str) -> str:
    """Without quotations, and without the links, tags and emoji that the background lacks."""
    text = _QUOTED.sub(" ", ADDRESSES_AND_TAGS.sub(" ", text).translate(_AS_TYPED))
    return " ".join(_SYMBOLS.sub(" ", text).split())


def _hashes(tokens: Iterable[str]) -> Keys:
    return np.array([zlib.crc32(token.encode()) for token in tokens], np.uint32)


def _runs(items: NDArray[np.unsignedinteger], length: int, family: int) -> Keys:
    """A key for every `length` items in a row."""
    count = max(len(items) - length + 1, 0)
    mixed = np.zeros(count, np.uint64)
    for offset in range(length):
        mixed = (mixed + items[offset : offset + count]) * _MIXER
    return (mixed >> np.uint64(64 - HASH_BITS)).astype(np.uint32) | np.uint32(family << HASH_BITS)


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def word_keys(words: Iterable[str]) -> Keys:
    return _runs(_hashes(words), 1, WORDS)


def habits(text: str) -> tuple[Keys, NDArray[np.intp]]:
    """The sorted keys of a text's features, and how often each occurs."""
    words = words_in(text)
    hashes = _hashes(words)
    keys = [
        _runs(hashes, 1, WORDS),
        word_keys(_MARKS.findall(text)),
        _runs(hashes, 2, PAIRS),
        _runs(np.frombuffer(" ".join(words).encode(), np.uint8), 4, LETTERS),
    ]
    return np.unique(np.concatenate(keys), return_counts=True)
