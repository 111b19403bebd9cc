"""The location and timing scores of Goga et al., and TF-IDF. All but timing see the population."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial import KDTree
from sklearn.cluster import MiniBatchKMeans
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from benchmarks.accuracy.link_pairs import Pairs
from benchmarks.accuracy.link_timing import paper_score
from privaudit.analyzers.common.geometry import Floats, cells, to_points
from privaudit.analyzers.link.timing.coincidence import timeline_of

_KM_PER_DEGREE = 111.2
_CLUSTERS = 10_000
_AREA_M = 100_000
_NEAREST_CLUSTERS = 20
_SPREAD_M = 400  # the paper gives a variance of 400 without a unit


def _cosines(pairs: Pairs, profiles: Callable[[Floats, csr_array], csr_array]) -> Floats:
    """`profiles` turns distinct positions, and each account's visits to them, into histograms."""
    accounts = [*pairs.left.values(), *pairs.right.values()]
    visits = np.array(
        [
            (row, post.place.lat, post.place.lon)
            for row, account in enumerate(accounts)
            for post in account.posts
            if post.place
        ]
    )
    positions, position = np.unique(visits[:, 1:], axis=0, return_inverse=True)
    counts = csr_array((np.ones(len(visits)), (visits[:, 0].astype(int), position)))
    unit = normalize(profiles(positions, counts))
    table = (unit[: len(pairs.left)] @ unit[len(pairs.left) :].T).toarray()
    left, right = ({n: row for row, n in enumerate(side)} for side in (pairs.left, pairs.right))
    return np.array([table[left[one], right[other]] for one, other in pairs.people.tolist()])


def _grid(positions: Floats, size_km: float) -> csr_array:
    corners = np.floor(positions * _KM_PER_DEGREE / size_km)
    cell = np.unique(corners, axis=0, return_inverse=True)[1]
    return csr_array((np.ones(len(cell)), (np.arange(len(cell)), cell)))


def grid(pairs: Pairs) -> Floats:
    return _cosines(pairs, lambda positions, counts: counts @ _grid(positions, 10))


def tf_idf(pairs: Pairs) -> Floats:
    weigh = TfidfTransformer(sublinear_tf=True).fit_transform
    return _cosines(pairs, lambda positions, counts: weigh(counts @ _grid(positions, 1)))


def _centres(points: Floats) -> Floats:
    if len(points) <= _CLUSTERS:
        return points
    means = MiniBatchKMeans(_CLUSTERS, init="random", n_init=1, max_iter=10, random_state=0)
    return means.fit(points).cluster_centers_


def soft_clusters(pairs: Pairs) -> Floats:
    """Each area gets its own 10,000 clusters, as each of the paper's cities does."""

    def profiles(positions: Floats, counts: csr_array) -> csr_array:
        points = to_points(*positions.T)
        area = cells(points, _AREA_M)[1]
        centres = np.vstack([_centres(points[area == each]) for each in np.unique(area)])
        apart, nearest = KDTree(centres).query(points, _NEAREST_CLUSTERS)
        weights = np.exp((apart[:, :1] ** 2 - apart**2) / (2 * _SPREAD_M**2))
        rows = np.repeat(np.arange(len(points)), _NEAREST_CLUSTERS)
        return counts @ csr_array((weights.ravel(), (rows, nearest.ravel())))

    return _cosines(pairs, profiles)


def same_second(pairs: Pairs) -> Floats:
    return np.array([paper_score(*map(timeline_of, pair)) for pair in pairs.accounts()], float)
