"""How many people share a name, a word or a handle."""

import math
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from privaudit.analyzers.link.language.background import load_background

CENSUS_FILE = Path(__file__).with_name("census.json")
# A name that the US census lacks may be common elsewhere, so none is taken to be rarer.
RAREST_GIVEN, RAREST_FAMILY = 5e-4, 1e-4
_COMMON_WORD = 1e-3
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


@lru_cache(maxsize=16_384)
def is_common_word(word: str) -> bool:
    return bool(load_background().are_common([word])[0])


def given_share(word: str) -> float:
    return max(_census().given.get(word, RAREST_GIVEN), _COMMON_WORD * is_common_word(word))


def family_share(word: str) -> float:
    return max(_census().family.get(word, RAREST_FAMILY), _COMMON_WORD * is_common_word(word))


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
        costs += [_WORD] * is_common_word(piece)
    return min(costs)


@lru_cache(maxsize=1_024)
def surprise(handle: str) -> float:
    """-ln of the share of handles that hold this text, by its likeliest split into pieces."""
    best = [0.0]
    for end in range(1, len(handle) + 1):
        starts = range(max(end - _LONGEST_PIECE, 0), end)
        best.append(min(best[start] + _piece_surprise(handle[start:end]) for start in starts))
    return min(best[-1], _MOST)
