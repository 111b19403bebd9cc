"""True pairs of twitter-foursquare: after the plan, and after each way to disguise an account."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from benchmarks.accuracy import link_baselines
from benchmarks.accuracy.link_pairs import Pairs, across_sites
from benchmarks.accuracy.remedies.common import (
    DECOYS,
    FALSE_MATCHES,
    blurred,
    fresh_noise,
    planned,
    print_row,
    share_changed,
    still,
)
from privaudit.analyzers.common.geometry import Floats, Mask
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.link.analyzer import link_between
from privaudit.analyzers.link.timing.coincidence import compare_accounts
from privaudit.model.account import Account
from privaudit.model.records import PUBLIC, Place, Post
from privaudit.remedies import blurring, edits

_STRANGERS = 20
"""For each person, where a score is worked out pair by pair."""

Both = tuple[Account, Account]
Method = Callable[[Pairs], Floats]


def shipped(pairs: Pairs) -> Floats:
    return np.array([-np.log(link_between(*both).chance) for both in pairs.accounts()])


def widening(pairs: Pairs) -> Floats:
    results = (compare_accounts(*both) for both in pairs.accounts())
    return np.array([-np.log(result.p_value) if result else 0.0 for result in results])


METHODS: dict[str, Method] = {
    "Shipped model": shipped,
    "10 km grid": link_baselines.grid,
    "Soft clusters": link_baselines.soft_clusters,
    "TF-IDF": link_baselines.tf_idf,
    "Same minute": link_baselines.same_second,
    "Widening window": widening,
}


@dataclass(frozen=True)
class Crowd:
    """Some people's true pairs, and pairs of each with strangers."""

    pairs: Pairs

    @classmethod
    def of(cls, development: bool) -> "Crowd":
        """People with even numbers are for development."""
        whole, dice = across_sites(), random.Random(0)
        own = [n for n in sorted(whole.left) if (n % 2 == 0) is development]
        others = sorted(whole.right.keys() - set(own))
        people = [(n, other) for n in own for other in (n, *dice.sample(others, _STRANGERS))]
        right = {n: replace(account, id="a2") for n, account in whole.right.items()}
        return cls(Pairs(whole.left, right, np.array(people)))

    @cached_property
    def accounts(self) -> dict[int, Both]:
        own = self.pairs.people[self.pairs.same, 0].tolist()
        return {n: (self.pairs.left[n], self.pairs.right[n]) for n in own}

    def linked(self, method: Method, changed: Mapping[int, Both]) -> Mask:
        """The attacker sets the threshold afresh, on the changed accounts against strangers."""
        left = {**self.pairs.left, **{n: both[0] for n, both in changed.items()}}
        right = {**self.pairs.right, **{n: both[1] for n, both in changed.items()}}
        scores, same = method(Pairs(left, right, self.pairs.people)), self.pairs.same
        linked: Mask = scores[same] > np.quantile(scores[~same], 1 - FALSE_MATCHES)
        return linked


def report_plan(crowd: Crowd) -> None:
    solutions = {n: planned(*both) for n, both in crowd.accounts.items()}
    after = {n: (s.after.accounts[0], s.after.accounts[1]) for n, s in solutions.items()}
    share = share_changed(
        *([a for n in after for a in side[n]] for side in (crowd.accounts, after))
    )
    print(f"\nThe default plan for {len(after)} pairs changes {share:.1%} of their geotags")
    print(f"{sum(bool(each.remaining) for each in solutions.values())} plans leave a finding")
    print_row("Attacker", "Linked before", "Linked after")
    linked = {
        name: np.array([crowd.linked(method, {}), crowd.linked(method, after)])
        for name, method in METHODS.items()
    }
    for name, both in (linked | {"Any of them": np.any([*linked.values()], axis=0)}).items():
        print_row(name, *(f"{each.mean():.1%}" for each in both))


def _unlocated(account: Account) -> Account:
    return edits.without_locations(account, {post.id for post in account.posts})


def _with_decoys(account: Account, dice: random.Random, places: Sequence[Place]) -> Account:
    posts = (
        Post(f"d{n}", PUBLIC, (dice.choice(account.posts).time or 0) + DAY / 2, place=place)
        for n, place in enumerate(dice.sample(places, DECOYS))
    )
    return Account.of(account.id, account.platform, [*account.posts, *posts])


def report_places(crowd: Crowd) -> None:
    """Each countermeasure is applied to the whole Foursquare account."""
    dice = random.Random(0)
    places = [p.place for each in crowd.pairs.left.values() for p in each.posts if p.place]
    remedies: dict[str, Callable[[Account], Account]] = {
        "Drop every tag": _unlocated,
        "Coarsen to the town": lambda account: blurred(account, blurring.to_towns),
        "Fresh noise, 500 m": lambda account: blurred(account, fresh_noise(dice)),
        "One offset per place, 2 km": lambda each: blurred(each, blurring.by_fixed_shifts(dice)),
        "Seven decoy places": lambda account: _with_decoys(account, dice, places),
    }
    names = ("10 km grid", "Soft clusters", "TF-IDF", "Shipped model")
    before = {name: crowd.linked(METHODS[name], {}) for name in names}
    print(f"\nPairs still linked, of {len(crowd.accounts)}")
    print_row("Countermeasure", *names)
    for title, remedy in remedies.items():
        after = {n: (remedy(first), second) for n, (first, second) in crowd.accounts.items()}
        print_row(title, *(still(before[n], crowd.linked(METHODS[n], after)) for n in names))
