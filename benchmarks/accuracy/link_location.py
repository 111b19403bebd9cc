"""What `scan` says of accounts with places: python -m benchmarks.accuracy.link_location

Each fold of people is scanned with models that were fitted without it.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from unittest import mock

import numpy as np

from benchmarks.accuracy import link_baselines
from benchmarks.accuracy.link_pairs import (
    FOLDS,
    SAME_CITY_M,
    Pairs,
    across_sites,
    found_at_one_percent,
    main_place,
    whole_accounts,
)
from benchmarks.accuracy.link_scans import Told, scanned, share_rated
from benchmarks.fit.location import fit_models
from privaudit.analyzers.common.geometry import metres
from privaudit.analyzers.link.location import comparing
from privaudit.model.account import Account

_FEWEST_ROWS = 5
_AT_ONCE, _ON_ONE_SITE = 30, 20
_ONE_SITE = {
    "New York, Foursquare": "foursquare-nyc-homes/checkins",
    "New York, Gowalla": "gowalla-nyc/checkins",
    "Heavy Gowalla users, never fitted on": "gowalla-heavy/checkins",
}
_BASELINES = {
    "Goga et al., 10,000 clusters an area": link_baselines.soft_clusters,
    "Goga et al., 10 km grid": link_baselines.grid,
    "TF-IDF, 1 km": link_baselines.tf_idf,
}


def _full(accounts: dict[int, Account]) -> list[int]:
    return [number for number, each in accounts.items() if len(each.posts) >= _FEWEST_ROWS]


def _are_near(one: Account, other: Account) -> bool:
    return bool(metres(main_place(one), main_place(other)) <= SAME_CITY_M)


def _two_sites(left: list[int], right: list[int]) -> Iterator[tuple[int, int, Told]]:
    sides = across_sites().left, across_sites().right
    told = scanned({(s, n): sides[s][n] for s, own in enumerate((left, right)) for n in own})
    for one, other in product(left, right):
        yield one, other, told[frozenset({(0, one), (1, other)})]


def _results(fold: int) -> Iterator[tuple[str, Told]]:
    sites = across_sites()
    left, right = ([n for n in sorted(s) if n % FOLDS == fold] for s in (sites.left, sites.right))
    full = sorted({*left} & {*_full(sites.left)} & {*_full(sites.right)})
    others = sorted({*right} & {*_full(sites.right)} - {*full})[:_AT_ONCE]
    for one, other, told in _two_sites(full, full + others):
        yield "true" if one == other else "strangers", told
    while left:
        city = [n for n in left if _are_near(sites.left[left[0]], sites.left[n])]
        near = [n for n in right if _are_near(sites.left[left[0]], sites.right[n])]
        for one, other, told in _two_sites(city, near[:_AT_ONCE]) if near else ():
            if one != other and _are_near(sites.left[one], sites.right[other]):
                yield "Two sites", told
        left = [number for number in left if number not in city]
    for title, table in _ONE_SITE.items():
        everyone = whole_accounts(table).left
        some = {n: everyone[n] for n in sorted(everyone)[fold::FOLDS][:_ON_ONE_SITE]}
        told_of = scanned(some)
        for one, other in combinations(some, 2):
            if _are_near(some[one], some[other]):
                yield title, told_of[frozenset({one, other})]


def main() -> None:
    results = defaultdict(list)
    for fold in range(FOLDS):
        with mock.patch.object(comparing, "load_models", return_value=fit_models(fold)):
            for title, told in _results(fold):
                results[title].append(told)
    print("| Five rows a side | Pairs | Rated 1% or less | 0.1% or less |")
    for title in ("true", "strangers"):
        pairs = results.pop(title)
        shares = " | ".join(f"{share_rated(pairs, rate):.2%}" for rate in (0.01, 0.001))
        print(f"| {title} | {len(pairs):,} | {shares} |")
    print("\n| Strangers in one city | Pairs | Nearby rate 20% or less | 5% | 1% | Anywhere 1% |")
    for title, pairs in results.items():
        shares = [share_rated(pairs, rate, "false_match_rate_nearby") for rate in (0.2, 0.05, 0.01)]
        cells = " | ".join(f"{share:.1%}" for share in (*shares, share_rated(pairs, 0.01)))
        print(f"| {title} | {len(pairs):,} | {cells} |")
    sites = across_sites()
    queries = sorted({*_full(sites.left)} & {*_full(sites.right)})
    full = Pairs(sites.left, sites.right, np.array([*product(queries, _full(sites.right))]))
    print("\n| Baseline, with the whole population | Found at 1% false |")
    for title, score in _BASELINES.items():
        print(f"| {title} | {found_at_one_percent(score(full), full.same):.1%} |")


if __name__ == "__main__":
    main()
