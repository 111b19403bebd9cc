"""How many people share a name, a word or a handle."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from privaudit.analyzers.link.vocabulary import is_common_word

CENSUS_FILE = Path(__file__).with_name("census.json")
# A name that the US census lacks may be common elsewhere, so none is taken to be rarer.
RAREST_GIVEN, RAREST_FAMILY = 5e-4, 1e-4
RARE_HANDLE = 10.0
"""A `surprise` at which a search for the handle finds little else."""
_COMMON_WORD = 1e-3
_MOST_NAME_PARTS = 5
# Estimated surprise, in nats, of the pieces that handles are made of.
_WORD, _YEAR, _DIGIT, _LETTER, _MOST = 5.5, 3.5, 1.5, 1.5, 14.0
_SHORTEST_PIECE, _LONGEST_PIECE = 3, 14


class Census(msgspec.Struct, frozen=True):
    """The share of people with each common name."""

    given: dict[str, float]
    family: dict[str, float]


@cache
def _census() -> Census:
    return msgspec.json.decode(CENSUS_FILE.read_bytes(), type=Census)


def _word_share(word: str) -> float:
    return _COMMON_WORD if is_common_word(word) else 0.0


def given_share(word: str) -> float:
    return max(_census().given.get(word, RAREST_GIVEN), _word_share(word))


def family_share(word: str) -> float:
    return max(_census().family.get(word, RAREST_FAMILY), _word_share(word))


def is_given_name(word: str) -> bool:
    return word in _census().given


def is_personal_name(words: Sequence[str]) -> bool:
    """Whether the words read as a full name: each is a known name, or no everyday word."""
    if not (1 < len(words) <= _MOST_NAME_PARTS and all(map(str.isalpha, words))):
        return False
    given, family = words[0], words[-1]
    if is_given_name(given):
        return len(family) > 1
    return not is_common_word(given) and (family in _census().family or not is_common_word(family))


def is_unspaced_name(name: str) -> bool:
    """Chinese and Japanese names are written as one word."""
    return len(name) > 2 and "\u4e00" <= name[0] <= "\u9fff"


def _piece_surprise(piece: str) -> float:
    if piece.isdigit():
        return _YEAR if len(piece) == 4 and piece[:2] in ("19", "20") else _DIGIT * len(piece)
    costs = [_LETTER * len(piece)]
    if len(piece) >= _SHORTEST_PIECE:
        costs += [
            -math.log(names[piece])
            for names in (_census().given, _census().family)
            if piece in names
        ]
        if is_common_word(piece):
            costs.append(_WORD)
    return min(costs)


@lru_cache(maxsize=1_024)
def surprise(handle: str) -> float:
    """-ln of the share of handles that hold this text, by its likeliest split into pieces."""
    best = [0.0]
    for end in range(1, len(handle) + 1):
        starts = range(max(end - _LONGEST_PIECE, 0), end)
        best.append(min(best[start] + _piece_surprise(handle[start:end]) for start in starts))
    return min(best[-1], _MOST)
