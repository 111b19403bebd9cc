"""Accuracy of places.home and places.work, cross-validated by user with categories hidden.

`--fit` also refits the shipped models on every user. `--speed` times the analyzer instead.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import fields, replace
from itertools import pairwise

import numpy as np

from benchmarks.fit.export import save_models
from benchmarks.fit.places import User, fit, folds, jittered, sampled, users
from privaudit.analyzers.common.fitted import Model
from privaudit.analyzers.common.footprints import Footprints, footprints
from privaudit.analyzers.common.geometry import cells, metres
from privaudit.analyzers.common.localtime import WEEK
from privaudit.analyzers.places.features import at_night, in_office_hours
from privaudit.analyzers.places.infer import guess_from
from privaudit.analyzers.places.ranking import MODELS, SAME_PLACE_M, Guess, Models, Role
from privaudit.model.account import Account
from privaudit.model.levels import Confidence
from privaudit.model.records import PRIVATE, PUBLIC, Place, PlaceKind, Post, Track

FOLDS = 10
_Trial = tuple[User, Models]
_CONDITIONS: dict[str, Callable[[User], Footprints]] = {
    "as published": lambda user: user.prints,
    "GPS noise of 30 m": lambda user: jittered(user.prints, 30, user.random()),
    "GPS noise of 60 m": lambda user: jittered(user.prints, 60, user.random()),
    "30 posts": lambda user: sampled(user.prints, 30, user.random()),
    "10 posts": lambda user: sampled(user.prints, 10, user.random()),
    "rows at the venue removed": lambda user: user.prints[
        metres(user.prints.points, user.truth) > 1
    ],
    "rows within 250 m removed": User.elsewhere,
}


def cross_validate() -> dict[Role, list[_Trial]]:
    """Each scored user, with models of both roles that never saw that user."""
    people = {role: users(role) for role in Role}
    everyone = {user.number: user for role in Role for user in people[role]}
    trials: dict[Role, list[_Trial]] = {role: [] for role in Role}
    chosen: Counter[str] = Counter()
    for _, held in folds(list(everyone.values()), FOLDS):
        hidden = {user.number for user in held}
        models: dict[str, Model] = {}
        for role in Role:
            name, fitted = fit(role, [user for user in people[role] if user.number not in hidden])
            models |= fitted
            chosen[f"{role}: {name}"] += 1
            scored = (user for user in people[role] if user.number in hidden and user.is_scored)
            trials[role] += [(user, models) for user in scored]
    print("Chosen on inner folds:", dict(chosen))
    return trials


def report(role: Role, trials: list[_Trial]) -> None:
    print(f"\n{role}, {len(trials)} users")
    print(f"{'':27}baseline  first  reported  high, right  high, wrong")
    outcomes: list[tuple[Guess, bool]] = []
    for name, condition in _CONDITIONS.items():
        table = []
        for user, models in trials:
            prints = condition(user)
            guesses = _guesses(role, prints, models)
            right = [bool(guess.covers(user.truth)) for guess in guesses]
            judged = list(zip(guesses, right, strict=True))
            outcomes += judged[:1]
            high = [hit for guess, hit in judged if guess.confidence is Confidence.HIGH]
            shown = any(hit and guess.confidence for guess, hit in judged)
            table.append(
                [_baseline(role, prints, user), any(right[:1]), shown, any(high), not all(high)]
            )
        print(f"{name:27}" + "{:8.1%}{:7.1%}{:10.1%}{:13.1%}{:13.1%}".format(*np.mean(table, 0)))
    for level in (*reversed(Confidence), None):
        band = [(guess.probability, hit) for guess, hit in outcomes if guess.confidence is level]
        stated, found = np.mean(band, axis=0)
        print(f"{level or 'declined'}: {len(band)} guesses, {stated:.0%} stated, {found:.0%} right")


def report_moves(trials: list[_Trial]) -> None:
    """A move is one user's check-ins followed by those of another from the same fold."""
    stayed = [_guesses(Role.HOME, user.prints, models) for user, models in trials]
    demoted = [
        any(guess.former and guess.covers(user.truth) for guess in guesses)
        for guesses, (user, _) in zip(stayed, trials, strict=True)
    ]
    print(f"\nA labelled home is called former for {np.mean(demoted):.1%} of users")
    for posts in (10_000, 30):
        table = []
        for (old, models), (new, same_models) in pairwise(trials):
            if models is same_models and metres(old.truth, new.truth) > 1000:
                moved = _followed_by(old.prints, sampled(new.prints, posts, new.random()))
                first = _guesses(Role.HOME, moved, models)[:1]
                table.append(
                    [any(guess.covers(each.truth) for guess in first) for each in (new, old)]
                )
        new_first, old_first = np.mean(table, axis=0)
        print(
            f"{len(table)} moves, at most {posts} posts since: "
            f"new home first {new_first:.1%}, old home first {old_first:.1%}"
        )


def report_speed() -> None:
    random = np.random.default_rng(0)
    for count in (1000, 100_000):
        times = np.sort(random.uniform(1.3e9, 1.7e9, count))
        spots = random.normal((53.8, -1.55), 0.02, (count, 2))
        spots[times % 86_400 < 20_000] = (53.82, -1.58)
        spots += random.normal(0, 0.0003, (count, 2))
        posts = (
            Post(str(when), PUBLIC, when, place=Place(PUBLIC, PlaceKind.DEVICE, *spot))
            for when, spot in zip(times.tolist(), spots.tolist(), strict=True)
        )
        _time(f"{count:,} posts", Account.of("a1", "x", posts))
    times = 1.6e9 + 60.0 * np.arange(1_000_000)
    lats = 53.8 + 0.02 * (times % 86_400 < 40_000) + random.normal(0, 0.0001, len(times))
    track = Track("t", PRIVATE, times, lats, np.full(len(times), -1.55))
    _time("1,000,000 fixes", Account.of("a1", "x", [track]))


def _time(name: str, account: Account) -> None:
    start = time.process_time()
    prints = footprints(account)
    middle = time.process_time()
    guess_from(prints)
    print(
        f"{name}: footprints {middle - start:.3f} s, guesses {time.process_time() - middle:.3f} s"
    )


def _guesses(role: Role, prints: Footprints, models: Models) -> list[Guess]:
    return [guess for guess in guess_from(prints, models) if guess.role is role]


def _baseline(role: Role, prints: Footprints, user: User) -> bool:
    """The most visited spot at night, or in office hours."""
    points = prints.points[(at_night if role is Role.HOME else in_office_hours)(prints)]
    if not len(points):
        return False
    first, spot = cells(points, 10 if prints.is_venue.all() else 100)
    return bool(metres(points[first[np.bincount(spot).argmax()]], user.truth) <= SAME_PLACE_M)


def _followed_by(old: Footprints, new: Footprints) -> Footprints:
    wait = np.ceil((old.times[-1] - new.times[0]) / WEEK) * WEEK
    new = replace(new, times=new.times + wait, local=new.local + wait)
    names = [field.name for field in fields(old) if field.name != "sources"]
    joined = {name: np.concatenate([getattr(old, name), getattr(new, name)]) for name in names}
    return Footprints(**joined, sources=old.sources)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--speed", action="store_true")
    options = parser.parse_args()
    if options.speed:
        report_speed()
        return
    if options.fit:
        models: dict[str, Model] = {}
        for role in Role:
            name, fitted = fit(role, users(role))
            models |= fitted
            print(f"Shipped for {role}: {name}")
        save_models(MODELS, models)
    trials = cross_validate()
    for role in Role:
        report(role, trials[role])
    report_moves(trials[Role.HOME])


if __name__ == "__main__":
    main()
