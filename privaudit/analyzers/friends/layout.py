"""The network as matrices: which friends resemble each other, and which groups they form.

It imports SciPy and scikit-learn, so it is loaded only to rate strangers or to use ratings.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.utils.extmath import randomized_svd

from privaudit.analyzers.common.geometry import Floats
from privaudit.analyzers.friends.network import FriendNetwork
from privaudit.analyzers.friends.people import NetworkMember
from privaudit.analyzers.friends.supplied import Profile
from privaudit.model.wording import folded

T = TypeVar("T", bound=Hashable)

OWN_VARIANCE = 0.07
"""The part of a friend's effect that they share with nobody."""
_COMMUNITY_VARIANCE, _PROFILE_VARIANCE = 0.72, 0.21
_AXES = 48
_COMMUNITY_COUNTS = (2, 3, 4, 6, 8)
_MOST_VALUES = 300
_FEWEST_SHARING = 3


@dataclass(frozen=True, eq=False, repr=False)
class Layout:
    """Friends of whom nothing is known are left out."""

    friends: tuple[NetworkMember, ...]
    links: sparse.csr_array
    """Strangers by friends."""
    frequencies: Floats
    """The strangers' social frequency matrix."""
    alike: sparse.csr_array
    """The commonest profile values by friends."""
    positions: Floats
    """Close for friends who know each other or bring the same strangers."""

    @cached_property
    def shares(self) -> sparse.csr_array:
        """As `links`, with rows that add up to 1."""
        return sparse.csr_array(self.links / self.links.sum(axis=1)[:, None])

    @cached_property
    def points(self) -> Floats:
        """The product of two friends' rows is how far their effects are expected to agree."""
        community, profile = np.sqrt([_COMMUNITY_VARIANCE, _PROFILE_VARIANCE])
        return np.hstack([community * self.positions, profile * _embedding(self.alike)])

    @cached_property
    def communities(self) -> sparse.csr_array:
        """K-means groups of several sizes, by friends."""
        distinct = len(np.unique(self.positions.round(6), axis=0))
        groups = [
            np.flatnonzero(labels == label).tolist()
            for count in _COMMUNITY_COUNTS
            if count <= distinct
            for labels in [KMeans(count, n_init=1, random_state=0).fit_predict(self.positions)]
            for label in range(count)
        ]
        return incidence(groups, range(len(self.friends)))


@lru_cache(maxsize=2)
def layout_of(network: FriendNetwork) -> Layout:
    friends = tuple(
        each
        for each in network.friends
        if each.profile or each.knows or each in network.strangers_per_friend
    )
    frequencies = social_frequencies(
        [*map(profile_of, network.friends)], [*map(profile_of, network.strangers)]
    )
    links = incidence([stranger.through for stranger in network.strangers], friends)
    knows = incidence([{friend, *friend.knows} for friend in friends], friends)
    company = sparse.vstack([links[links.sum(axis=1) > 1], knows], "csr")
    return Layout(friends, links, frequencies, _shared_values(friends), _embedding(company))


def incidence(rows: Sequence[Collection[T]], columns: Iterable[T]) -> sparse.csr_array:
    """1 where a row holds a column's item. Other items are ignored."""
    index = {item: column for column, item in enumerate(columns)}
    held = [sorted(index[item] for item in row if item in index) for row in rows]
    starts = np.cumsum([0, *map(len, held)])
    flat = np.array([column for row in held for column in row], int)
    return sparse.csr_array((np.ones(len(flat)), flat, starts), (len(rows), len(index)))


def _shared_values(friends: Sequence[NetworkMember]) -> sparse.csr_array:
    values = [
        sorted({(name, folded(value)) for name, each in friend.profile.items() for value in each})
        for friend in friends
    ]
    counts = Counter(value for each in values for value in each).most_common(_MOST_VALUES)
    shared = (value for value, count in counts if count >= _FEWEST_SHARING)
    return sparse.csr_array(incidence(values, shared).T)


def _embedding(groups: sparse.csr_array) -> Floats:
    """A centred point for each column, close for columns that share small groups."""
    if not groups.shape[0]:
        return np.zeros((groups.shape[1], 1))
    weighted = sparse.csr_array(groups / np.sqrt(groups.sum(axis=1))[:, None])
    _, strengths, axes = randomized_svd(weighted, min(_AXES, *groups.shape), random_state=0)
    points = axes.T * strengths
    points -= points.mean(axis=0)
    # A friend who is in none of the main groups stays near the centre.
    lengths = np.maximum(np.linalg.norm(points, axis=1), np.sqrt(weighted.power(2).sum(axis=0)) / 4)
    unit: Floats = points / lengths.clip(1e-9)[:, None]
    return unit


def social_frequencies(friends: Sequence[Profile], people: Sequence[Profile]) -> Floats:
    """For each person and field, the share of friends with their value (Akcora et al.).

    Of several values the commonest counts, and a missing one is 0.
    """
    support: dict[str, Counter[str]] = defaultdict(Counter)
    for profile in friends:
        for name, values in profile.items():
            support[name].update(set(map(folded, values)))
    columns = {name: column for column, name in enumerate(sorted(support))}
    matrix = np.zeros((len(people), len(columns)))
    known: dict[tuple[str, frozenset[str]], int] = {}
    for row, profile in enumerate(people):
        for name, values in profile.items():
            if name in columns:
                if (name, values) not in known:
                    known[name, values] = max(support[name][folded(value)] for value in values)
                matrix[row, columns[name]] = known[name, values]
    return matrix / max(len(friends), 1)


def profile_of(member: NetworkMember) -> Profile:
    """The profile, with where they appear as one more field, since most exports hold no other."""
    seen_in = {"seen in": frozenset(member.seen_in)} if member.seen_in else {}
    return {**member.profile, **seen_in}
