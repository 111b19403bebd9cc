"""Distances and clusters anywhere on Earth.

A point is a row of x, y and z in metres from the Earth's centre, so the antimeridian and the poles
need no special case.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EARTH_RADIUS_M = 6_371_008.8
_AXIS_BITS = 21
_SMALLEST_CELL_M = 8.0  # the Earth's diameter in such cells fits in _AXIS_BITS


def to_points(lats: ArrayLike, lons: ArrayLike) -> Floats:
    lat, lon = np.radians(lats), np.radians(lons)
    axes = (np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat))
    return EARTH_RADIUS_M * np.stack(axes, axis=-1, dtype=np.float64)


def to_position(point: Floats) -> tuple[float, float]:
    """Latitude and longitude."""
    x, y, z = point
    return float(np.degrees(np.arctan2(z, np.hypot(x, y)))), float(np.degrees(np.arctan2(y, x)))


def metres(points: Floats, others: Floats) -> Floats:
    """Great-circle distances, row by row. Either side may be a single point."""
    step = points - others
    return _arc(np.sqrt(np.einsum("...i,...i->...", step, step)))


def _arc(chord: Floats) -> Floats:
    arc: Floats = 2 * EARTH_RADIUS_M * np.arcsin(np.minimum(chord / (2 * EARTH_RADIUS_M), 1))
    return arc


def east_north(points: Floats, origin: Floats) -> Floats:
    """Metres east and north of `origin`, on the plane that touches the Earth there."""
    lat, lon = to_position(origin)
    axes = to_points([0, lat + 90], [lon + 90, lon]) / EARTH_RADIUS_M
    return (points - origin) @ axes.T


def centres(points: Floats, labels: Indices) -> Floats:
    """The mean point of each label from 0 up, on the surface."""
    sums = np.stack([np.bincount(labels, axis) for axis in points.T], axis=-1)
    means: Floats = sums * (EARTH_RADIUS_M / np.linalg.norm(sums, axis=1, keepdims=True))
    return means


def cells(points: Floats, size_m: float) -> tuple[Indices, Indices]:
    """Group points by cubes of `size_m`: one row from each cube, and each point's cube."""
    _, first, labels = np.unique(cell_keys(points, size_m), return_index=True, return_inverse=True)
    return first, labels


def distinct_counts(labels: Indices, values: Indices) -> Indices:
    """For each label from 0 up, how many different values it has."""
    if not len(labels):
        return np.zeros(0, np.intp)
    width = np.ptp(values) + 1
    return np.bincount(np.unique(labels * width + values - values.min()) // width)


def extremes(labels: Indices, values: Floats) -> tuple[Floats, Floats]:
    """For each label from 0 up, its least and its greatest value."""
    size = labels.max(initial=-1) + 1
    least, greatest = np.full(size, np.inf), np.full(size, -np.inf)
    np.minimum.at(least, labels, values)
    np.maximum.at(greatest, labels, values)
    return least, greatest


def spans(starts: Indices, counts: Indices) -> Indices:
    """The ranges `start, ..., start + count - 1`, joined."""
    return np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())


def close_pairs(points: Floats, others: Floats, radius_m: float) -> tuple[Indices, Indices, Floats]:
    """Row in `points`, row in `others` and distance, for every pair within `radius_m`.

    Pairs are in the order of `points`. Thin piles of points with `cells` first: two piles of n
    make n * n pairs.
    """
    from scipy.spatial import KDTree

    chord = 2 * EARTH_RADIUS_M * np.sin(min(radius_m / (2 * EARTH_RADIUS_M), np.pi / 2))
    # A tree of all the world's towns is slow to build, and most are out of reach.
    low, high = points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)
    rows = np.flatnonzero(np.all((others >= low - chord) & (others <= high + chord), axis=1))
    tree, other_tree = (KDTree(each, balanced_tree=False) for each in (points, others[rows]))
    pairs = tree.sparse_distance_matrix(other_tree, chord, output_type="ndarray")
    pairs = pairs[np.lexsort((pairs["j"], pairs["i"]))]
    return pairs["i"], rows[pairs["j"]], _arc(pairs["v"])


def cluster(points: Floats, radius_m: float) -> Indices:
    """Label points from 0 up. The densest spot takes all within about `radius_m`, and so on.

    Nothing joins through a neighbour, so a busy street does not chain into one cluster.
    """
    if not len(points):
        return np.zeros(0, np.intp)
    _, cell = cells(points, radius_m / 2)
    spots = centres(points, cell)
    left, right, apart = close_pairs(spots, spots, radius_m)
    density = np.bincount(left, np.bincount(cell)[right] * (1 - (apart / radius_m) ** 2))
    edges = np.searchsorted(left, np.arange(len(spots) + 1))
    leader = np.where(np.diff(edges) == 1, np.arange(len(spots)), -1)
    crowded = np.flatnonzero(leader < 0)
    for spot in crowded[np.argsort(-density[crowded], kind="stable")].tolist():
        if leader[spot] < 0:
            around = right[edges[spot] : edges[spot + 1]]
            leader[around[leader[around] < 0]] = spot
    return np.unique(leader, return_inverse=True)[1][cell]


def cell_keys(points: Floats, size_m: float) -> NDArray[np.int64]:
    grid = np.floor(points / max(size_m, _SMALLEST_CELL_M)).astype(np.int64)
    x, y, z = (grid + (1 << _AXIS_BITS - 1)).T
    keys: NDArray[np.int64] = (x << 2 * _AXIS_BITS) + (y << _AXIS_BITS) + z
    return keys


def revealed(point: Floats) -> dict[str, float]:
    """A point as `Finding.revealed` holds it."""
    lat, lon = to_position(point)
    return {"lat": round(lat, 5), "lon": round(lon, 5)}


def unit_rows(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    scaled: NDArray[np.float32] = rows / np.maximum(
        np.linalg.norm(rows, axis=1, keepdims=True), 1e-6
    )
    return scaled
