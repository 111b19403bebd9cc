"""Homes in foursquare-nyc-homes: after the plan, and after each way to disguise a position."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.accuracy.remedies.common import (
    DECOYS,
    NOISE_M,
    blurred,
    fresh_noise,
    planned,
    print_row,
    share_changed,
    still,
)
from benchmarks.accuracy.residents import Naming, Resident, new_yorkers
from benchmarks.fit.places import held_out
from privaudit.analyzers.common.footprints import footprints
from privaudit.analyzers.common.geometry import (
    Floats,
    Mask,
    cells,
    centres,
    cluster,
    east_north,
    metres,
)
from privaudit.analyzers.common.localtime import HOUR
from privaudit.analyzers.places.infer import guess_places
from privaudit.analyzers.places.moments import moments_of
from privaudit.analyzers.places.ranking import SAME_PLACE_M, Role
from privaudit.model.account import Account
from privaudit.model.records import Place, Post
from privaudit.remedies import blurring, edits

_NEAR_M = 1_000
_AT_HOME_M = 10

Attacker = Callable[[Account], Floats | None]
"""Gives one guess at the home."""


def residents(development: bool) -> list[Resident]:
    """Every user with a labelled home. Those with even numbers are for development."""
    labelled = (person for person in new_yorkers() if person.has_home_label)
    return [person for person in labelled if (person.number % 2 == 0) is development]


def shipped(account: Account) -> Floats | None:
    """The model's first guess, even if it is too weak to be reported."""
    return next((each.point for each in guess_places(account) if each.role is Role.HOME), None)


def _busiest(points: Floats) -> Floats | None:
    if not len(points):
        return None
    first, spot = cells(points, 10)
    busiest: Floats = points[first[np.bincount(spot).argmax()]]
    return busiest


def _night_points(account: Account) -> Floats:
    moments = moments_of(account)
    return moments.points[moments.at_night]


def most_visited(account: Account) -> Floats | None:
    moments = moments_of(account)
    return _busiest(moments.points[~moments.nobody_lives])


def most_at_night(account: Account) -> Floats | None:
    return _busiest(_night_points(account))


def _beside_the_gaps(account: Account) -> Floats:
    """Positions posted within two hours of a post that has lost its own."""
    prints = footprints(account)
    gaps = np.array([post.time for post in account.posts if not post.place], float)
    beside: Floats = prints.points[(np.abs(prints.times[:, None] - gaps) <= 2 * HOUR).any(axis=1)]
    return beside


def next_to_gaps(account: Account) -> Floats | None:
    return _busiest(_beside_the_gaps(account))


def _middle(points: Floats, reach_m: float) -> Floats | None:
    """The mean of the densest group, moved to the mean around it a few times."""
    if not len(points):
        return None
    labels = cluster(points, reach_m)
    middle: Floats = centres(points, labels)[np.bincount(labels).argmax()]
    for _ in range(5):
        around = points[metres(points, middle) <= reach_m]
        middle = centres(around, np.zeros(len(around), np.intp))[0]
    return middle


def hole(account: Account) -> Floats | None:
    """The spot that the remaining places surround most closely, with none inside 400 m."""
    points = footprints(account).points
    middle = _middle(np.r_[_beside_the_gaps(account), _night_points(account)], 2_000)
    if middle is None:
        return None
    flat = east_north(points[cells(points, 10)[0]], middle)
    steps = np.arange(-2_000, 2_001, 100)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    apart = np.linalg.norm(grid[:, None] - flat, axis=2)
    ringed = np.exp(-apart / 500).sum(axis=1) * (apart.min(axis=1) > 400)
    spot: Floats = middle + grid[ringed.argmax()] @ east_north(middle + np.eye(3), middle).T
    return spot


def averaging(account: Account) -> Floats | None:
    return _middle(_night_points(account), 2 * NOISE_M)


ATTACKERS: dict[str, Attacker] = {
    "Shipped model": shipped,
    "Most visited at night": most_at_night,
    "Most visited": most_visited,
    "Next to the posts without a place": next_to_gaps,
    "Centre of the hole": hole,
    "Average of the nights": averaging,
}


def _found(
    attacker: Attacker, people: Sequence[Resident], shown: Sequence[Account], within_m: float
) -> Mask:
    guesses = zip(map(attacker, shown), people, strict=True)
    return np.array([at is not None and _from_home(at, who) <= within_m for at, who in guesses])


def _from_home(points: Floats, person: Resident) -> Floats:
    assert person.home is not None
    return metres(points, person.home)


def _found_before(people: Sequence[Resident]) -> dict[Attacker, Mask]:
    """An attacker who needs a remedy to work on is held against what any plain one found."""
    shown = [each.account() for each in people]
    plain: dict[Attacker, Mask] = {
        each: _found(each, people, shown, SAME_PLACE_M)
        for each in (shipped, most_at_night, most_visited)
    }
    by_any = np.any([*plain.values()], axis=0)
    return {attacker: plain.get(attacker, by_any) for attacker in ATTACKERS.values()}


def report_plan(everybody: Sequence[Resident]) -> None:
    """Over all users, whether or not their home was found. Each is held out from fitting."""
    for naming in (Naming.NONE, Naming.SOME):
        plans = {person: planned(person.account(naming)) for person in held_out(everybody)}
        people, after = [*plans], [plan.after.accounts[0] for plan in plans.values()]
        is_warned = np.array([bool(plan.caveats or plan.remaining) for plan in plans.values()])
        changed = share_changed((person.account(naming) for person in people), after)
        print(f"\n{len(people)} users, venues {naming}: the plan changes {changed:.0%} of geotags")
        print(f"{is_warned.sum()} plans say that something is left")
        exposed = {
            name: _found(attacker, people, after, SAME_PLACE_M)
            for name, attacker in ATTACKERS.items()
        }
        exposed["Three check-ins left at home"] = np.array(
            [
                np.sum(_from_home(footprints(account).points, person) <= _AT_HOME_M) >= 3
                for person, account in zip(people, after, strict=True)
            ]
        )
        exposed["Any of these"] = np.any([*exposed.values()], axis=0)
        print_row("Attacker", f"Within {SAME_PLACE_M} m", "and the plan does not say so")
        for name, found in exposed.items():
            print_row(name, found.sum(), np.sum(found & ~is_warned))
        near = np.any([_found(each, people, after, _NEAR_M) for each in ATTACKERS.values()], axis=0)
        print(f"Some attacker comes within {_NEAR_M} m for {near.sum()}")


def _dropped(person: Resident, reach_m: float) -> Account:
    account = person.account()
    prints = footprints(account)
    near = prints[_from_home(prints.points, person) <= reach_m]
    return edits.without_locations(account, {record.id for record in near.records()})


def _with_decoys(person: Resident, places: Sequence[Place], dice: random.Random) -> Account:
    """Each decoy is visited as often as one of the user's real places, at their usual hours."""
    posts = person.account().posts
    visits = np.bincount(cells(footprints(person.account()).points, 10)[1]).tolist()
    decoys = [
        Post(f"d{number}-{n}", real.visibility, (real.time or 0) + 24 * HOUR, place=place)
        for number, place in enumerate(dice.sample(places, DECOYS))
        for n, real in enumerate(dice.sample(posts, dice.choice(visits)))
    ]
    return Account.of("a1", "checkins", [*posts, *decoys])


def report_countermeasures(people: Sequence[Resident]) -> None:
    dice = random.Random(0)
    places = [post.place for each in people for post in each.account().posts if post.place]

    def by(blur: blurring.Blur) -> Callable[[Resident], Account]:
        return lambda person: blurred(person.account(), blur)

    remedies: dict[str, Callable[[Resident], Account]] = {
        "Drop the tag at the home itself": lambda person: _dropped(person, 10),
        "Drop tags within 400 m": lambda person: _dropped(person, 400),
        "Coarsen to the town": by(blurring.to_towns),
        "Fresh noise, 500 m": by(fresh_noise(dice)),
        "One offset per place, 500 m": by(blurring.by_fixed_shifts(dice, NOISE_M)),
        "One offset per place, 2 km": by(blurring.by_fixed_shifts(dice)),
        "Seven decoy places": lambda person: _with_decoys(person, places, dice),
    }
    before = _found_before(people)
    print(f"\nHomes still found to {SAME_PLACE_M} m, {len(people)} users")
    print_row("Countermeasure", *ATTACKERS)
    for title, remedy in remedies.items():
        after = [*map(remedy, people)]
        found = {each: _found(each, people, after, SAME_PLACE_M) for each in ATTACKERS.values()}
        print_row(title, *(still(before[each], mask) for each, mask in found.items()))
