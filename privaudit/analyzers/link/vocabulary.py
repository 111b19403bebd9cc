"""How many English writers use a word or a pair of words. Only hashes of widely used ones ship."""

import re
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from privaudit.analyzers.common.geometry import Floats, Mask

VOCABULARY_FILE = Path(__file__).with_name("vocabulary.npz")
WORD = re.compile(r"[^\W_]+")
_COMMON_SHARE = 0.01
_LEAST_ENGLISH_SHARE = 0.65


def keys_of(terms: Sequence[str]) -> NDArray[np.uint32]:
    return np.array([zlib.crc32(term.encode(errors="replace")) for term in terms], np.uint32)


@cache
def _table() -> tuple[NDArray[np.uint32], Floats]:
    with np.load(VOCABULARY_FILE) as saved:
        return np.cumsum(saved["steps"], dtype=np.uint32), saved["shares"].astype(np.float64)


def shares_of(terms: Sequence[str]) -> Floats:
    """The share of writers who use each lower-case term in a few thousand words. 0 if very few."""
    (keys, shares), wanted = _table(), keys_of(terms)
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, shares[places], 0)


def are_common(words: Sequence[str]) -> Mask:
    return shares_of(words) >= _COMMON_SHARE


@lru_cache(maxsize=16_384)
def is_common_word(word: str) -> bool:
    return bool(are_common([word])[0])


def is_english(text: str) -> bool:
    """Whether most of its words are ones that many English writers use."""
    words = WORD.findall(text.lower())
    return bool(are_common(words).sum() > _LEAST_ENGLISH_SHARE * len(words))
