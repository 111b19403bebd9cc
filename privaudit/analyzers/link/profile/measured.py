"""Fellegi-Sunter weights for the fields that could be measured: names, birthdays and towns.

A weight is ln(m / u): how often one person's two profiles agree so well, over how often
strangers' do. Where the values are the same, u is the share of people with that value.
"""

import math
from functools import cache
from pathlib import Path

import msgspec
from rapidfuzz.distance import OSA

from privaudit.analyzers.common.comparison import Calibration
from privaudit.analyzers.common.spelling import Likeness, level_of, squeezed, words_of
from privaudit.analyzers.link.profile.rarity import family_share, given_share

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_DAYS, _YEARS = 365, 30
# Whoever is looking starts with people from the right area, and "England" is a town here too.
_SAME_TOWN = 0.05
_SAME_INITIAL = 0.1
_SWAPPED = 0.1
PLACEHOLDER_DAY = "01-01"
_PLACEHOLDER_SHARE = 0.05


class Rates(msgspec.Struct, frozen=True):
    """How often a field reaches each level, for one person (m) and for strangers (u)."""

    m: dict[Likeness, float]
    u: dict[Likeness, float]

    def weight(self, level: Likeness, share: float) -> float:
        """`share` of people have the value. A near miss is never rarer than the value itself."""
        chance = share if level is Likeness.SAME else max(self.u[level], share)
        return math.log(self.m[level] / chance)


class Weights(msgspec.Struct, frozen=True):
    given: Rates
    family: Rates
    birthday: Rates
    town: Rates
    unrelated: dict[str, Calibration] = {}
    """By the fields that both profiles have, such as "birthday+name"."""

    def of_names(self, one: str, other: str) -> float:
        first, second = words_of(one), words_of(other)
        if len(first) == 1 or len(second) == 1:
            (word,), rest = sorted((first, second), key=len)
            # One word may be either part of a name, or all of it without the space.
            options = [self._given(word, rest[0]), self._family(word, rest[-1])]
            if len(rest) == 1:
                return min(options)
            if word == "".join(rest):
                return self.of_names(" ".join(rest), " ".join(rest))
            return max(options) - math.log(2)
        straight, swapped = (
            self._given(first[0], given) + self._family(first[-1], family)
            for given, family in ((second[0], second[-1]), (second[-1], second[0]))
        )
        return max(straight, swapped + math.log(_SWAPPED))

    def _given(self, one: str, other: str) -> float:
        return _name_part(self.given, one, other, max(given_share(one), given_share(other)))

    def _family(self, one: str, other: str) -> float:
        return _name_part(self.family, one, other, max(family_share(one), family_share(other)))

    def of_birthdays(self, one: str, other: str) -> float:
        share = _PLACEHOLDER_SHARE if one.endswith(PLACEHOLDER_DAY) else 1 / _DAYS
        if one.startswith("-") or other.startswith("-"):
            level = Likeness.SAME if one[-5:] == other[-5:] else Likeness.DIFFERENT
            return self.birthday.weight(level, share)
        return self.birthday.weight(birthday_level(one, other), share / _YEARS)

    def of_towns(self, one: str, other: str) -> float:
        return self.town.weight(town_level(one, other), _SAME_TOWN)


def _name_part(rates: Rates, one: str, other: str, share: float) -> float:
    short, long = sorted((one, other), key=len)
    if len(short) == 1 and short.isascii() and long.startswith(short):
        return rates.weight(Likeness.CLOSE if len(long) > 1 else Likeness.SAME, _SAME_INITIAL)
    return rates.weight(name_level(one, other), share)


def name_level(one: str, other: str) -> Likeness:
    short, long = sorted((one, other), key=len)
    is_shortened = 3 <= len(short) < len(long) and long.startswith(short)
    return Likeness.CLOSE if is_shortened else level_of(one, other)


def birthday_level(one: str, other: str) -> Likeness:
    """Close is another year, or one slip."""
    if one == other:
        return Likeness.SAME
    is_close = one[-5:] == other[-5:] or OSA.distance(one, other) == 1
    return Likeness.CLOSE if is_close else Likeness.DIFFERENT


def town_level(one: str, other: str) -> Likeness:
    """What follows a comma is the region, which one profile may leave out."""
    towns = [squeezed(value.partition(",")[0]) or squeezed(value) for value in (one, other)]
    return level_of(*towns)


@cache
def load_weights() -> Weights:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)
