"""A linear classifier for short posts that tell of the writer's life in words no pattern has."""

import math
import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from privaudit.analyzers.about.claims import Claim, Kind
from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.reading.language import FOLDER
from privaudit.analyzers.about.reading.text import Text

BUCKETS = 2**14
_FEWEST_WORDS = 5
_MANY_WORDS = 25
_RARE_WORD = 20_000
_INNER_CAPITAL = re.compile("[a-z,] [A-Z][a-z]")


class HintFeatures(NamedTuple):
    ranks: list[int]
    """Of its frequent words. Each has a weight that was fitted through the word's embedding."""
    buckets: set[int]
    """Its words and pairs of words, hashed."""
    shape: tuple[float, ...]
    """Rare words, numbers, capitals, first names and length, each from 0 to 1."""

    @property
    def scale(self) -> float:
        """For the sum over `ranks`, so that length alone does not decide."""
        return 1 / math.sqrt(len(self.ranks) + 4)


class _Weights(NamedTuple):
    ranks: list[float]
    buckets: list[float]
    shape: list[float]
    threshold: float


def hint_features(text: Text) -> HintFeatures:
    words, known = text.words, text.language.ranks
    ranks = [known[word] for word in set(words) if word in known]
    numbers = sum(map(str.isdecimal, words))
    rare = len(set(words)) - numbers - sum(rank < _RARE_WORD for rank in ranks)
    counts = rare, numbers, len(_INNER_CAPITAL.findall(text.original))
    has_name = not world_list("first_names").keys().isdisjoint(words)
    return HintFeatures(
        ranks,
        {crc32(term.encode()) % BUCKETS for term in (*words, *map(" ".join, pairwise(words)))},
        (*(min(n, 2) / 2 for n in counts), has_name, min(len(words) / _MANY_WORDS, 1)),
    )


@cache
def _weights(code: str) -> _Weights | None:
    if not (path := FOLDER / f"{code}.hints.npz").is_file():
        return None
    with path.open("rb") as stream, np.load(stream) as fitted:
        return _Weights(*(fitted[name].tolist() for name in _Weights._fields))


def hints_in(text: Text) -> list[Claim]:
    """One for the whole text, or none, as always in a language that has no fitted weights."""
    weights = _weights(text.language.code)
    if not (weights and text.is_short and len(text.words) >= _FEWEST_WORDS):
        return []
    features = hint_features(text)
    score = (
        features.scale * sum(map(weights.ranks.__getitem__, features.ranks))
        + sum(map(weights.buckets.__getitem__, features.buckets))
        + sum(weight * value for weight, value in zip(weights.shape, features.shape, strict=True))
    )
    end = len(text.original)
    if score <= weights.threshold or not text.is_personal_note or not text.is_meant(0, end, end):
        return []
    return [Claim(Kind.HINT, 0, end, "", sure=False)]
