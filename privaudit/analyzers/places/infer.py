"""An account's homes and workplaces over time. Pure, and quick enough to call in a loop."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from privaudit.analyzers.common.fitted import load_models
from privaudit.analyzers.common.footprints import PLACE_RADIUS_M, Footprints, footprints
from privaudit.analyzers.common.geometry import Floats, Indices, Mask, cluster, metres
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.places.features import Candidates, candidates
from privaudit.analyzers.places.ranking import (
    LEAST_PROBABILITY,
    MODELS,
    SAME_PLACE_M,
    Guess,
    Models,
    Role,
    best_guess,
)
from privaudit.analyzers.places.zones import without_zone
from privaudit.model.account import Account, derived_from
from privaudit.model.levels import Confidence

_FADED = 0.2  # a place that was left keeps at most this part of its share of moments
_LONGER_THAN_A_HOLIDAY = 28 * DAY
_GOLDEN_STEP = 0.618034

_Judge = Callable[[int, int], Guess | None]


@derived_from("posts", "photos", "tracks")
def guess_places(account: Account) -> tuple[Guess, ...]:
    """Homes, then workplaces, each with the latest first. Some may have no `confidence`."""
    return guess_from(footprints(account))


def guess_from(prints: Footprints, models: Models | None = None) -> tuple[Guess, ...]:
    """As `guess_places`. Pass `prints[kept]` to see what is left without some moments."""
    if not len(prints):
        return ()
    fitted = models or load_models(MODELS)
    prints = _without_false_hours(without_zone(prints))
    labels = cluster(prints.points, PLACE_RADIUS_M)

    @cache
    def places(start: int, end: int) -> Candidates | None:
        return candidates(prints[start:end], labels[start:end])

    def judge(role: Role, taken: list[Guess], start: int, end: int) -> Guess | None:
        found = places(start, end)
        return best_guess(role, prints[start:end], found, fitted, taken) if found else None

    def over_time(role: Role, taken: list[Guess]) -> list[Guess]:
        return _in_turn(prints, _periods(prints, partial(judge, role, taken), 0, len(prints)))

    homes, works = over_time(Role.HOME, []), over_time(Role.WORK, [])
    # A place has one role, the likelier one.
    if taken := [work for work in works if any(_outranks(work, home) for home in homes)]:
        homes = over_time(Role.HOME, taken)
    if any(home.covers(work.point) for home in homes for work in works):
        works = over_time(Role.WORK, homes)
    if any(home.confidence for home in homes):
        known = [guess for guess in (*homes, *works) if guess.confidence]
        rest = ~np.any([guess.covers(prints.points) for guess in known], axis=0)
        homes += _second_home(prints[rest], labels[rest], fitted)
    return (*homes, *works)


def _second_home(rest: Footprints, labels: Indices, models: Models) -> list[Guess]:
    """What would be a sure home without the first: a partner's flat, or a move under way."""
    places = candidates(rest, labels)
    guess = best_guess(Role.HOME, rest, places, models, []) if places else None
    if guess is None or guess.confidence is not Confidence.HIGH:
        return []
    least = LEAST_PROBABILITY[Confidence.LOW]
    return [replace(guess, probability=least, estimated=True, second=True)]


def _without_false_hours(prints: Footprints) -> Footprints:
    """Spread moments that have only a date around the clock, so that they favour no hour."""
    spread = (prints.local // DAY + np.arange(len(prints)) * _GOLDEN_STEP % 1) * DAY
    return replace(prints, local=np.where(prints.has_hour, prints.local, spread))


def _is_firm(guess: Guess) -> bool:
    return guess.probability >= LEAST_PROBABILITY[Confidence.MEDIUM]


def _outranks(work: Guess, home: Guess) -> bool:
    return bool(home.covers(work.point)) and work.probability > home.probability


def _periods(prints: Footprints, judge: _Judge, start: int, end: int) -> list[Guess]:
    """The best guess for rows `start` to `end`, or one for each side of a move, latest first."""
    whole = judge(start, end)
    if whole is None:
        return []
    there = whole.covers(prints.points[start:end])
    for cut in (start + _fading_point(there), end - _fading_point(there[::-1])):
        if start < cut < end:
            old, new = judge(start, cut), judge(cut, end)
            if old and new and _is_move(old, new, prints.points[start:cut], prints.points[cut:end]):
                return _periods(prints, judge, cut, end) + _periods(prints, judge, start, cut)
    return [whole]


def _fading_point(there: Mask) -> int:
    """The likeliest row from which a place is visited much less, or the end."""
    before = np.arange(1, len(there))
    after = len(there) - before
    hits = np.cumsum(there)[:-1]
    early, late = hits / before, (there.sum() - hits) / after
    surprise = before * _entropy(early) + after * _entropy(late)
    surprise[late > _FADED * early] = np.inf
    return int(surprise.argmin()) + 1 if np.isfinite(surprise).any() else len(there)


def _entropy(share: Floats) -> Floats:
    share = np.clip(share, 1e-9, 1 - 1e-9)
    return -share * np.log(share) - (1 - share) * np.log1p(-share)


def _is_move(old: Guess, new: Guess, before: Floats, after: Floats) -> bool:
    """Both stand on their own, and each is rarely visited in the other's period."""
    return bool(
        old.confidence
        and new.confidence
        and metres(old.point, new.point) > SAME_PLACE_M
        and old.covers(after).mean() <= _FADED * old.covers(before).mean()
        and new.covers(before).mean() <= _FADED * new.covers(after).mean()
    )


def _in_turn(prints: Footprints, periods: list[Guess]) -> list[Guess]:
    """Mark moves. A place counts as former only once a firm successor has outlasted a holiday."""
    guesses: list[Guess] = []
    for number, guess in enumerate(periods):
        if any(later.covers(guess.point) for later in guesses):
            continue
        former = any(
            _is_firm(later) and np.ptp(later.visits.times) >= _LONGER_THAN_A_HOLIDAY
            for later in guesses
        )
        # Visits in other periods point to the place too, so a remedy must know them.
        visits = prints[guess.covers(prints.points)] if len(periods) > 1 else guess.visits
        guesses.append(
            replace(guess, visits=visits, moved_in=number < len(periods) - 1, former=former)
        )
    return guesses
