"""Pairs of check-in accounts, of one person or of two, and how well a score tells them apart."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product

import numpy as np
from msgspec.structs import replace

from benchmarks.accuracy.checkins import Row, accounts, as_account, rows_by_user
from benchmarks.data import rows
from privaudit.analyzers.common.geometry import Floats, Indices, Mask, metres
from privaudit.analyzers.link.location.features import spots_of
from privaudit.model.account import Account
from privaudit.model.records import PUBLIC, Place, PlaceKind, Post

FOLDS = 5
MINUTE = 60
SAME_CITY_M = 25_000
_LONG_LIVES = 200
_YEAR = 52 * 7 * 86_400
_NEW_YORK = "foursquare-nyc-homes/checkins"
_CHAINS = ("Coffee Shop", "Fast Food Restaurant", "Convenience Store", "Donut Shop")


@dataclass(frozen=True, eq=False)
class Pairs:
    """Accounts by person, and the pairs to score. A person has the same number on both sides."""

    left: Mapping[int, Account]
    right: Mapping[int, Account]
    people: Indices
    """Rows of (left person, right person)."""

    @property
    def same(self) -> Mask:
        same: Mask = self.people[:, 0] == self.people[:, 1]
        return same

    @property
    def folds(self) -> Indices:
        return self.people % FOLDS

    def sampled(self, strangers: int, also: Mask | bool = False) -> "Pairs":
        """The true pairs, about this many of the others, and those marked in `also`."""
        drawn = np.random.default_rng(0).random(len(self.people)) < strangers / len(self.people)
        return Pairs(self.left, self.right, self.people[self.same | drawn | also])

    @cached_property
    def are_neighbours(self) -> Mask:
        """Two people whose most visited places are in one city."""
        left, right = ({n: main_place(a) for n, a in s.items()} for s in (self.left, self.right))
        one, other = (
            np.array([*map(s.get, c)])
            for s, c in zip((left, right), self.people.T.tolist(), strict=True)
        )
        near: Mask = (metres(one, other) <= SAME_CITY_M) & ~self.same
        return near

    def accounts(self) -> Iterable[tuple[Account, Account]]:
        return ((self.left[one], self.right[other]) for one, other in self.people.tolist())


def main_place(account: Account) -> Floats:
    return spots_of(account).points[0]


def _numbered(users: Iterable[str]) -> dict[str, int]:
    shuffled = np.random.default_rng(0).permutation(sorted(users)).tolist()
    return {user: number for number, user in enumerate(shuffled)}


@cache
def across_sites() -> Pairs:
    """Each linked Foursquare account against every Twitter account."""
    links = rows("twitter-foursquare/links.csv.gz")
    tweets = accounts("twitter-foursquare/twitter", PlaceKind.DEVICE, MINUTE)
    checkins = accounts("twitter-foursquare/foursquare", time_slack=MINUTE)
    number = _numbered(tweets)
    left = {number[row["twitter_user"]]: checkins[row["foursquare_user"]] for row in links}
    right = {number[user]: account for user, account in tweets.items()}
    return Pairs(left, right, np.array(list(product(sorted(left), sorted(right)))))


def _split(
    users: Mapping[str, list[Row]],
    goes_left: Callable[[Row], bool],
    least: int,
    groups: int,
    build: Callable[[list[Row]], Account] = lambda side: as_account(side, time_slack=MINUTE),
) -> Pairs:
    """Each person's rows as two accounts. People meet within `groups`, which divide the folds."""
    halves = {
        user: [[row for row in own if goes_left(row) is side] for side in (True, False)]
        for user, own in users.items()
    }
    # Numbered before any is left out, so that a person has one fold however the table is split.
    number = _numbered(users)
    kept = [user for user in users if min(map(len, halves[user])) >= least]
    left, right = ({number[user]: build(halves[user][side]) for user in kept} for side in (0, 1))
    people = [pair for pair in product(sorted(left), repeat=2) if (pair[0] - pair[1]) % groups == 0]
    return Pairs(left, right, np.array(people))


@cache
def by_category() -> Pairs:
    """One city, and no venue is on both sides."""
    users = rows_by_user(_NEW_YORK)
    categories = sorted({row["category"] for own in users.values() for row in own})
    even = set(categories[::2])
    return _split(users, lambda row: row["category"] in even, 10, FOLDS)


@cache
def by_month() -> Pairs:
    """One city, the same people as `by_category`. Strangers share its popular venues."""
    users = rows_by_user(_NEW_YORK)
    return _split(users, lambda row: int(row["time_utc"][5:7]) % 2 == 0, 5, 4 * FOLDS)


@cache
def whole_accounts(table: str = _NEW_YORK) -> Pairs:
    """Unrelated people, with all that they posted if that is five rows or more."""
    users = {user: own for user, own in rows_by_user(table).items() if len(own) >= 5}
    whole = {n: as_account(users[user], time_slack=MINUTE) for user, n in _numbered(users).items()}
    people = [pair for pair in combinations(whole, 2) if (pair[0] - pair[1]) % (2 * FOLDS) == 0]
    return Pairs(whole, whole, np.array(people))


@cache
def long_lives() -> Pairs:
    """Larger accounts than the data hold: several people's years, one after another."""
    whole = whole_accounts().left
    random = np.random.default_rng(0)
    lives = {}
    for number in range(_LONG_LIVES):
        # Accounts of one fold share nobody with those of another, and only such pairs are made.
        fold = [n for n in whole if n % FOLDS == number % FOLDS]
        years = random.choice(fold, 2 ** random.integers(1, 5), replace=False)
        posts = (
            replace(post, id=f"{year}-{post.id}", time=(post.time or 0) + year * _YEAR)
            for year, person in enumerate(years)
            for post in whole[person].posts
        )
        lives[number] = Account.of("a1", "checkins", posts)
    people = [pair for pair in combinations(lives, 2) if (pair[0] - pair[1]) % FOLDS]
    return Pairs(lives, lives, np.array(people))


@cache
def by_name() -> Pairs:
    """Venue numbers stand in for names. All coffee shops share one, as a chain's branches do."""

    def named(side: list[Row]) -> Account:
        names = (row["category"] if row["category"] in _CHAINS else row["venue"] for row in side)
        places = (Place(PUBLIC, PlaceKind.VENUE, name=name) for name in names)
        posts = (Post(str(n), PUBLIC, None, place=place) for n, place in enumerate(places))
        return Account.of("a1", "checkins", posts)

    users = rows_by_user("foursquare-friends-jakarta/checkins")
    return _split(users, lambda row: int(row["week"]) < 50, 5, 40 * FOLDS, named)


def found_at_one_percent(scores: Floats, same: Mask) -> float:
    """The share of true pairs above the 99th percentile of the others."""
    return float(np.mean(scores[same] > np.quantile(scores[~same], 0.99)))
