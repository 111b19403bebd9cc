"""How people write in general, against which one account's habits stand out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from privaudit.analyzers.link.language.features import (
    Keys,
    habits,
    word_keys,
    words_in,
)

Vector = NDArray[np.float32]

BACKGROUND_FILE = Path(__file__).with_name("background.npz")
USUAL_LENGTH = 14_000
_LEAST_KNOWN_SHARE = 0.65
_SURPLUS_RANGE = (-0.3, 2.0)
"""Lacking a common word says little, as all terse writers do. Nor may one habit decide."""


@dataclass(frozen=True)
class Background:
    keys: Keys
    """Sorted. Only features that many writers use."""
    usual: Vector
    """The mean of ln(1 + count) in `USUAL_LENGTH` characters."""
    weights: Vector
    trends: Vector
    """Unit rows: the ways in which whole groups of writers differ, such as formal or chatty."""

    def _find(self, keys: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return places, self.keys[places] == keys

    def are_common(self, words: Sequence[str]) -> NDArray[np.bool_]:
        """Whether many English writers use each word, given in lower case."""
        return self._find(word_keys(words))[1]

    def is_english(self, texts: Sequence[str]) -> NDArray[np.bool_]:
        """Whether most words of each text are ones that many English writers use."""
        words = [words_in(text) for text in texts]
        owners = np.repeat(np.arange(len(texts)), [len(each) for each in words])
        known = np.bincount(owners, self.are_common(list(chain(*words))), len(texts))
        return known > _LEAST_KNOWN_SHARE * np.bincount(owners, minlength=len(texts))

    def log_counts(self, text: str) -> Vector:
        keys, counts = habits(text)
        places, known = self._find(keys)
        found = np.zeros(len(self.keys), np.float32)
        found[places[known]] = np.log1p(counts[known])
        return found

    def _expected_counts(self, text: str) -> Vector:
        counts: Vector = np.expm1(self.usual) * np.float32(len(text) / USUAL_LENGTH)
        return counts

    def variety(self, text: str) -> float:
        """How many features the text uses, over how many a text of its length usually does."""
        usual = -np.expm1(-self._expected_counts(text)).sum()
        return float(np.count_nonzero(self.log_counts(text)) / usual)

    def style(self, text: str) -> Vector:
        """A unit vector of what the text has more and less of than others of its length."""
        expected = np.log1p(self._expected_counts(text))
        style: Vector = np.clip(self.log_counts(text) - expected, *_SURPLUS_RANGE) * self.weights
        style -= (self.trends @ style) @ self.trends
        style /= np.linalg.norm(style)
        return style


@cache
def load_background(path: Path = BACKGROUND_FILE) -> Background:
    with np.load(path) as saved:
        usual, weights, trends = (
            saved[name].astype(np.float32) for name in ("usual", "weights", "trends")
        )
        return Background(
            saved["keys"], usual, weights, trends / np.linalg.norm(trends, axis=1, keepdims=True)
        )
