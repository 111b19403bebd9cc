"""Adds up the signals for one pair of accounts. Pure, so a remedy can be tried on a copy."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from msgspec.structs import replace

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.common.geometry import Floats
from privaudit.analyzers.link.signal import Match, Outcome, Signal
from privaudit.model.account import Account, derived_from
from privaudit.model.levels import Observer

HIGH_RATE = 0.001
MEDIUM_RATE = 0.01
NEAR_MISS_RATE = 0.1
"""An attacker with a whole population to compare may succeed here, so a fix has to go past it."""

_TELLING = 1.0
_STEP = 0.02
_HIGHEST = 40.0
_LOWEST = -math.log(2)
_FINEST_ESTIMATE = 1e-4
_ESTIMATED = Calibration((0.0,), (1.0,))
"""Extended as every calibration is: at most 1 pair in N reaches a likelihood ratio of N."""


def weight_of(log_ratio: float) -> float:
    """What a signal adds to the score. Half of all owners are taken to disguise any one signal.

    So a different name takes away at most ln 2, and cannot hide a match of places or times.
    """
    return float(np.logaddexp(0, log_ratio)) + _LOWEST


@dataclass(frozen=True)
class Part:
    signal: Signal
    match: Match
    """Its `evidence` points at the records behind it."""

    @property
    def weight(self) -> float:
        return weight_of(self.match.log_ratio)

    @cached_property
    def stands_out(self) -> bool:
        """It would tie the accounts by itself, if its rate holds for them."""
        return Link((self._with(is_unrated=False),)).chance <= MEDIUM_RATE

    def among_neighbours(self) -> "Part":
        nearby = self.match.nearby
        return (
            self._with(log_ratio=nearby.log_ratio, unrelated=nearby.unrelated) if nearby else self
        )

    def _with(self, **fields: object) -> "Part":
        return Part(self.signal, replace(self.match, **fields))


@dataclass(frozen=True)
class Link:
    """How well two accounts match."""

    parts: tuple[Part, ...]
    """The strongest first."""
    uncompared: tuple[tuple[Signal, str], ...] = ()
    """With the reason for each."""

    @property
    def score(self) -> float:
        """The log-likelihood ratio of one person against two. 0 if nothing could be compared."""
        return math.fsum(part.weight for part in self.parts)

    def share(self, part: Part) -> float:
        """Of all that speaks for one person."""
        total = sum(max(each.weight, 0) for each in self.parts)
        return max(part.weight, 0) / total if total else 0.0

    @property
    def is_open(self) -> bool:
        return any(part.match.is_open for part in self.parts)

    @property
    def is_estimate(self) -> bool:
        """The calibrated signals alone would not give so low a rate."""
        calibrated = Link(tuple(part for part in self.parts if part.match.unrelated))
        return calibrated.false_match_rate > self.false_match_rate

    @cached_property
    def chance(self) -> float:
        """That unrelated accounts score as high, extended past the calibrations. For ordering."""
        rated = self._rated
        if not rated:
            return 1.0
        tail = _tail_of_sum(
            tuple(sorted((p.match.unrelated or _ESTIMATED for p in rated), key=hash))
        )
        steps = sum(_steps(part.match.log_ratio) for part in rated)
        return float(tail[steps])

    @property
    def false_match_rate(self) -> float:
        """`chance`, but no finer than the finest calibration behind the match."""
        telling = [part for part in self._rated if part.weight > _TELLING] or self._rated
        finest = (
            part.match.unrelated.rates[-1] if part.match.unrelated else _FINEST_ESTIMATE
            for part in telling
        )
        return max(self.chance, min(finest, default=1.0))

    @cached_property
    def false_match_rate_nearby(self) -> float:
        """Among accounts from the same town."""
        nearby = Link(tuple(part.among_neighbours() for part in self.parts))
        return max(nearby.false_match_rate, self.false_match_rate)

    @property
    def _rated(self) -> list[Part]:
        """An estimate can raise the alarm, but does not water down what was measured."""
        rated = (part for part in self.parts if not part.match.is_unrated)
        return [part for part in rated if part.match.unrelated or part.weight > 0]


def combine(first: Account, second: Account, signals: Sequence[Signal]) -> Link:
    parts, uncompared = [], []
    for signal in signals:
        outcome = _remembered(signal)(first, second)
        if isinstance(outcome, NothingToCompare):
            uncompared.append((signal, outcome.reason))
        elif outcome:
            parts.append(Part(signal, outcome))
    return Link(tuple(sorted(parts, key=lambda part: -part.match.log_ratio)), tuple(uncompared))


@cache
def _remembered(signal: Signal) -> Callable[[Account, Account], Outcome]:
    """Observers and remedies change a few kinds of record. Signals that read none keep theirs."""
    return derived_from(*signal.needs)(lambda first, second: _compare(first, second, signal))


def _compare(first: Account, second: Account, signal: Signal) -> Outcome:
    outcome = signal.compare(first, second)
    if isinstance(outcome, Match) and outcome.is_open:
        return replace(outcome, is_open=shows_one_name(first, second, signal))
    return outcome


def shows_one_name(first: Account, second: Account, signal: Signal) -> bool:
    """A name that only the platform holds unmasks a pseudonym. It does not make it open."""
    shown = signal.compare(first.seen_by(Observer.CONTACTS), second.seen_by(Observer.CONTACTS))
    return isinstance(shown, Match) and shown.is_open


def _steps(log_ratio: float) -> int:
    return int((weight_of(min(log_ratio, _HIGHEST)) - _LOWEST) / _STEP)


@lru_cache(maxsize=256)
def _tail_of_sum(calibrations: tuple[Calibration, ...]) -> Floats:
    """For each number of steps, the chance that independent unrelated signals add up to it."""
    total = np.ones(1)
    for calibration in calibrations:
        total = np.convolve(total, _distribution(calibration))
    tail: Floats = np.minimum(np.cumsum(total[::-1])[::-1], 1)
    return tail


@lru_cache(maxsize=64)
def _distribution(calibration: Calibration) -> Floats:
    """Over steps. Past the last quantile it thins as fast as any likelihood ratio's must."""
    edges = np.log(np.expm1(_STEP * np.arange(1, _steps(_HIGHEST) + 1)))
    passed = np.searchsorted(calibration.scores, edges)
    reached = np.array([1.0, *calibration.rates])[passed]
    reached *= np.exp(-np.maximum(edges - calibration.scores[-1], 0))
    masses: Floats = -np.diff(reached, prepend=1, append=0)
    return masses
