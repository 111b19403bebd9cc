"""An account's homes and workplaces over time. Pure, and quick enough to call in a loop."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile

import numpy as np

from privaudit.analyzers.common.geometry import Floats, Indices, Mask, metres
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.places.features import Candidates, candidates
from privaudit.analyzers.places.moments import PlaceMoments, moments_of
from privaudit.analyzers.places.ranking import (
    LEAST_PROBABILITY,
    SAME_PLACE_M,
    Guess,
    Role,
    best_guess,
    home_area,
    probabilities,
    ranked,
)
from privaudit.model.account import Account, derived_from
from privaudit.model.levels import Confidence

_FADED = 0.2  # a place that was left keeps at most this part of its share of moments
_LONGER_THAN_A_HOLIDAY = 28 * DAY

_Judge = Callable[[int, int], Guess | None]


@derived_from("posts", "photos", "tracks")
def places_of(account: Account) -> Candidates | None:
    """The most visited places over the account's whole time."""
    return candidates(moments_of(account))


@derived_from("posts", "photos", "tracks")
def guess_places(account: Account) -> tuple[Guess, ...]:
    """Homes, then workplaces, each with the latest first. Some may have no `confidence`."""
    moments, whole = moments_of(account), places_of(account)
    if whole is None:
        return ()

    @cache
    def places(start: int, end: int) -> Candidates | None:
        return whole if end - start == len(moments) else candidates(moments[start:end])

    def judge(role: Role, taken: list[Guess], start: int, end: int) -> Guess | None:
        found = places(start, end)
        return best_guess(role, moments[start:end], found, taken) if found else None

    def over_time(role: Role, taken: list[Guess]) -> list[Guess]:
        return _with_moves(moments, _periods(moments, partial(judge, role, taken), 0, len(moments)))

    homes, works = over_time(Role.HOME, []), over_time(Role.WORK, [])
    # A place has one role, the likelier one.
    if taken := [work for work in works if any(_outranks(work, home) for home in homes)]:
        homes = over_time(Role.HOME, taken)
    if any(home.covers(work.point) for home in homes if home.confidence for work in works):
        works = over_time(Role.WORK, homes)
    if any(home.is_firm for home in homes):
        homes += _second_home(moments, [guess for guess in (*homes, *works) if guess.confidence])
    for runner_up in takewhile(lambda guess: guess.confidence, ranked(Role.HOME, moments, whole)):
        if not any(home.covers(runner_up.point) for home in homes):
            homes.append(runner_up)
    return (*homes, *works)


def guess_area(account: Account) -> Guess | None:
    """The middle of the area that the owner probably lives in."""
    places = places_of(account)
    return home_area(moments_of(account), places) if places else None


def possible_homes(account: Account) -> tuple[Indices, Floats]:
    """The rows of `places_of` that no name rules out, likeliest first, and their chances."""
    places = places_of(account)
    if places is None:
        return np.zeros(0, np.intp), np.zeros(0)
    chances = probabilities(Role.HOME, places)
    rows = np.argsort(-chances, kind="stable")
    rows = rows[places.features["no_home"][rows] < 1]
    return rows, chances[rows]


def _second_home(moments: PlaceMoments, known: list[Guess]) -> list[Guess]:
    """The place, if any, that would be a sure home without the first, such as a partner's."""
    rest = moments[~np.any([guess.covers(moments.points) for guess in known], axis=0)]
    places = candidates(rest)
    guess = best_guess(Role.HOME, rest, places, []) if places else None
    if guess is None or guess.confidence is not Confidence.HIGH:
        return []
    least = LEAST_PROBABILITY[Confidence.LOW]
    return [replace(guess, probability=least, estimated=True, second=True)]


def _outranks(work: Guess, home: Guess) -> bool:
    return bool(home.covers(work.point)) and work.probability > home.probability


def _periods(moments: PlaceMoments, judge: _Judge, start: int, end: int) -> list[Guess]:
    """The best guess for rows `start` to `end`, or one for each side of a move, latest first."""
    whole = judge(start, end)
    if whole is None:
        return []
    there = whole.covers(moments.points[start:end])
    for cut in (start + _fading_point(there), end - _fading_point(there[::-1])):
        if start < cut < end:
            old, new = judge(start, cut), judge(cut, end)
            if (
                old
                and new
                and _is_move(old, new, moments.points[start:cut], moments.points[cut:end])
            ):
                return _periods(moments, judge, cut, end) + _periods(moments, judge, start, cut)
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
    """Whether both are worth reporting, and each is rarely visited in the other's period."""
    return bool(
        old.confidence
        and new.confidence
        and metres(old.point, new.point) > SAME_PLACE_M
        and old.covers(after).mean() <= _FADED * old.covers(before).mean()
        and new.covers(before).mean() <= _FADED * new.covers(after).mean()
    )


def _with_moves(moments: PlaceMoments, periods: list[Guess]) -> list[Guess]:
    """The guesses with moves marked. One is former once a firm successor outlasts a holiday."""
    guesses: list[Guess] = []
    for number, guess in enumerate(periods):
        if any(later.covers(guess.point) for later in guesses):
            continue
        former = any(
            later.is_firm and np.ptp(later.visits.times) >= _LONGER_THAN_A_HOLIDAY
            for later in guesses
        )
        # Visits in other periods point to the place too, so a remedy must know them.
        visits = moments[guess.covers(moments.points)] if len(periods) > 1 else guess.visits
        guesses.append(
            replace(guess, visits=visits, moved_in=number < len(periods) - 1, former=former)
        )
    return guesses
