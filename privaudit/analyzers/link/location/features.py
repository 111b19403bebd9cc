"""How much two accounts' places agree, as the columns that the location models read."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from privaudit.analyzers.common.chance import nearest_in_time, shifted, whole_weeks
from privaudit.analyzers.common.footprints import Footprints, footprints
from privaudit.analyzers.common.gazetteer import population_density
from privaudit.analyzers.common.geometry import (
    Floats,
    Indices,
    Mask,
    cells,
    centres,
    distinct_counts,
    metres,
)
from privaudit.analyzers.common.localtime import DAY
from privaudit.model.account import Account, derived_from
from privaudit.model.records import PlaceKind, Post, PostKind

SCALES_M = (40, 150, 600, 2_500, 10_000, 50_000)
COMMON_M = 150
OCCASIONS = {
    "minutes": (600, 300),
    "hours": (7_200, 1_000),
    "outing": (14_400, 4_000),
    "day": (86_400, 2_000),
    "trip": (172_800, 50_000),
}
"""How close in seconds and in metres two moments must be to count as one occasion."""

_SPOT_M = 40
_MOST_SPOTS = 600
_CROWD = 100_000  # people a square kilometre at which a place counts for nothing
_SHIFTS = whole_weeks(3)
_SCALES = np.array(SCALES_M, np.float64)[:, None]
_PEAKS = 1e6 / (np.pi * _SCALES[:, 0] ** 2 * len(SCALES_M))  # of each kernel, per square kilometre
_REGION_PEOPLE = 1e7
_LOG_BUSY = np.log(20)
_SECONDS, _METRES = np.array(list(OCCASIONS.values()), np.float64).T[:, :, None, None]
_CLASH_S = 3_600
_CLASH_M = 3_000
_FASTEST_M_PER_S = 15


@dataclass(frozen=True, eq=False, repr=False)
class Spots:
    """An account's places, the most visited first."""

    prints: Footprints
    spot_of: Indices
    """For each moment, its spot. Those beyond the most visited have numbers past the end."""
    points: Floats
    days: Indices
    rarity: Floats
    """Near 0 in the densest city, and about 11 on empty land."""
    weights: Floats
    """Scales by spots, such that an account's cosine with itself is 1."""


@derived_from("posts", "photos", "tracks")
def spots_of(account: Account) -> Spots | None:
    prints = footprints(account)
    if not len(prints):
        return None
    _, cell = cells(prints.points, _SPOT_M)
    days = distinct_counts(cell, (prints.local // DAY).astype(np.intp))
    order = np.argsort(-days, kind="stable")
    kept = order[:_MOST_SPOTS]
    points = centres(prints.points, cell)[kept]
    rarity = np.log1p(_CROWD / population_density(points))
    weights = (1 + np.log(days[kept])) * rarity
    kernels = _kernels(_apart(points, points))
    # A busy district is one habit, however many of its doors were visited.
    spread = weights / np.sqrt(kernels.sum(axis=2))
    norms = np.sqrt(np.einsum("si,sij,sj->s", spread, kernels, spread))
    spot_of = np.argsort(order)[cell]
    return Spots(prints, spot_of, points, days[kept], rarity, spread / norms[:, None])


def _apart(points: Floats, others: Floats) -> Floats:
    """Every straight-line distance, to within a metre."""
    squares = (points**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * points @ others.T
    distances: Floats = np.sqrt(np.maximum(squares, 0))
    return distances


def _kernels(apart: Floats) -> Floats:
    kernels: Floats = 1 / (1 + (apart / _SCALES[:, :, None]) ** 2) ** 2
    return kernels


def nearest_m(first: Spots, second: Spots) -> tuple[Floats, Floats]:
    """For each spot of either account, the distance to the other account's nearest."""
    apart = _apart(first.points, second.points)
    return apart.min(axis=1), apart.min(axis=0)


def place_features(first: Spots, second: Spots) -> dict[str, float]:
    """The same whichever account comes first. All but the sizes rise with agreement."""
    apart = _apart(first.points, second.points)
    kernels = _kernels(apart)
    cosines = np.einsum("si,sij,sj->s", first.weights, kernels, second.weights)
    sides = (first, kernels.max(axis=2)), (second, kernels.max(axis=1))
    covered = [near @ spots.days / spots.days.sum() for spots, near in sides]
    shared = [near @ spots.rarity for spots, near in sides]
    best = [(near * spots.rarity * np.log1p(spots.days)).max(axis=1) for spots, near in sides]
    by_scale = {
        "cosine": np.sqrt(cosines),
        "less_covered": np.sqrt(np.minimum(*covered)),
        "more_covered": np.sqrt(np.maximum(*covered)),
        "shared_rarity": np.log1p(np.minimum(*shared)),
        "best_place": np.log1p(np.sqrt(best[0] * best[1])),
    }
    features = {
        f"{name}_{scale}": value
        for name, values in by_scale.items()
        for scale, value in zip(SCALES_M, values.tolist(), strict=True)
    }
    close = apart <= COMMON_M
    sizes = sorted(np.log([len(first.points), len(second.points)]).tolist())
    mixture = np.tensordot(_PEAKS, kernels, 1)
    foreseen = sorted((_foreseen(first, mixture, second), _foreseen(second, mixture.T, first)))
    return features | {
        "less_foreseen": foreseen[0],
        "more_foreseen": foreseen[1],
        "common_places": np.log1p(min(close.any(axis=0).sum(), close.any(axis=1).sum())),
        "main_places_near": -np.log1p(apart[0, 0] / COMMON_M),
        "size_smaller": sizes[0],
        "size_larger": sizes[1],
        "size_busy": max(sizes[0] - _LOG_BUSY, 0),
    }


def _foreseen(spots: Spots, mixture: Floats, other: Spots) -> float:
    """How much better the other account's habits foretell these spots than population does."""
    by_habit = mixture @ np.sqrt(other.days) / np.sqrt(other.days).sum()
    by_population = _CROWD / np.expm1(spots.rarity) / _REGION_PEOPLE
    gain = np.log1p(by_habit / by_population) @ np.sqrt(spots.days) / np.sqrt(spots.days).sum()
    return float(gain)


@dataclass(frozen=True, eq=False, repr=False)
class Moments:
    """Each moment of the sparser account beside the other's nearest in time.

    Row 0 is as posted. The other rows are moved by whole weeks, and show what habit alone gives.
    """

    sparse: Footprints
    dense: Footprints
    partner: Indices
    seconds: Floats
    metres: Floats

    @classmethod
    def of(cls, first: Footprints, second: Footprints) -> "Moments":
        sparse, dense = sorted((first, second), key=lambda each: (len(each), each.times.sum()))
        times = shifted(np.asarray, sparse.times, _SHIFTS)
        partner = nearest_in_time(times, dense.times)
        # A time that is known only roughly cannot show a close meeting, nor rule one out.
        slack = np.maximum(sparse.slack, dense.slack[partner])
        seconds = np.maximum(np.abs(dense.times[partner] - times), slack)
        return cls(sparse, dense, partner, seconds, metres(dense.points[partner], sparse.points))

    def together(self) -> Mask:
        """Occasions by shifts by moments."""
        close: Mask = (self.seconds <= _SECONDS) & (self.metres <= _METRES)
        return close

    def days(self, chosen: Mask) -> Indices:
        """On how many days the last axis is ever true."""
        starts = np.flatnonzero(np.diff(self.sparse.times // DAY, prepend=-np.inf))
        days: Indices = np.logical_or.reduceat(chosen, starts, axis=-1).sum(axis=-1)
        return days


def moment_features(moments: Moments) -> dict[str, float]:
    days = moments.days(moments.together())
    seen, chance = days[:, 0], days[:, 1:].mean(axis=1)
    # Busy accounts meet often by habit, so the allowance for chance grows with them.
    excess = np.arcsinh((seen - chance) / np.sqrt(0.5 + chance + (chance / 5) ** 2))
    at_once = moments.seconds[0] <= _CLASH_S
    too_far = moments.metres[0] > _CLASH_M + _FASTEST_M_PER_S * moments.seconds[0]
    clashes = (at_once & too_far).sum() / (at_once.sum() + 2)
    names = (f"together_{occasion}" for occasion in OCCASIONS)
    return dict(zip(names, excess.tolist(), strict=True)) | {"never_apart": -clashes}


Venues = dict[str, list[Post]]


@derived_from("posts")
def venues_of(account: Account) -> Venues:
    """Posts by the name of their venue, without its case, spaces and punctuation."""
    spelt: Venues = defaultdict(list)
    for post in account.posts:
        if post.place and post.place.kind is not PlaceKind.AREA and post.kind != PostKind.REPOST:
            spelt[post.place.name].append(post)
    venues: Venues = defaultdict(list)
    for name, posts in spelt.items():
        venues["".join(filter(str.isalnum, name.casefold()))] += posts
    return {name: posts for name, posts in venues.items() if name}


def name_features(first: Venues, second: Venues) -> dict[str, float]:
    common = sorted(first.keys() & second.keys())
    weights = [
        {name: 1 + np.log(len(posts)) for name, posts in venues.items()}
        for venues in (first, second)
    ]
    norms = [np.linalg.norm(list(each.values())) for each in weights]
    product = sum(weights[0][name] * weights[1][name] for name in common)
    sizes = sorted((len(first), len(second)))
    return {
        "cosine": float(product / norms[0] / norms[1]),
        "common_places": np.log1p(len(common)),
        "size_smaller": np.log(sizes[0]),
        "size_larger": np.log(sizes[1]),
    }
