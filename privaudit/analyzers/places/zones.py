"""Privacy zones, which cut the ends off a run: the cut ends lie on a circle around the door."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from privaudit.analyzers.common.footprints import Footprints
from privaudit.analyzers.common.geometry import (
    Floats,
    Mask,
    centres,
    cluster,
    east_north,
    metres,
    to_points,
)
from privaudit.model.records import Track

ZONE_M = 200
_RADII_M = (150, 1700)
_GATE_M = 60
_ON_RIM_M = 20
_FEWEST_GATES = 4  # any three points lie on some circle
_MOST_GATES = 12
_MOSTLY = 0.8
_MOST_ROUTES = 200


def without_zone(prints: Footprints) -> Footprints:
    """Move the ends of activities that lie on the rim of a zone to its centre."""
    rows = np.flatnonzero(prints.is_activity)
    rim = _rim(prints.points[rows], _FEWEST_GATES)
    if rim is None:
        return prints
    centre, on_rim = rim
    if not _is_empty(centre, prints[rows[on_rim]]):
        return prints
    points = prints.points.copy()
    points[rows[on_rim]] = centre
    return replace(prints, points=points)


def zone_would_fail(routes: list[Track], door: Floats) -> bool:
    """Cut `routes` at `ZONE_M` from `door`, and see whether the cut ends lead back to it."""
    ends = []
    for route in routes[-_MOST_ROUTES:]:
        points = to_points(route.lats, route.lons)
        apart = metres(points, door)
        outside = np.flatnonzero(apart > ZONE_M)
        for shown, step in ((outside[:1], -1), (outside[-1:], 1)):
            if len(shown) and 0 <= shown[0] + step < len(points):
                pair = [shown[0] + step, shown[0]]
                ends.append([np.interp(ZONE_M, apart[pair], axis) for axis in points[pair].T])
    # Someone who knows that there is a zone needs only three ways out of it.
    rim = _rim(np.array(ends).reshape(-1, 3), 3)
    return rim is not None and bool(metres(rim[0], door) <= ZONE_M / 2)


def _is_empty(centre: Floats, ends: Footprints) -> bool:
    """Whether most routes keep out of the circle. They cross one that is there by chance."""
    inside = np.median(metres(ends.points, centre)) - _GATE_M
    routes = [record for record in ends.records() if isinstance(record, Track)][-_MOST_ROUTES:]
    clear = [metres(to_points(each.lats, each.lons), centre).min() > inside for each in routes]
    return bool(np.mean(clear) >= _MOSTLY)


def _rim(ends: Floats, fewest_gates: int) -> tuple[Floats, Mask] | None:
    """The centre of a circle through most ends near the busiest one, and the ends on it."""
    if len(ends) < fewest_gates:
        return None
    gate = cluster(ends, _GATE_M)
    gates = centres(ends, gate)
    busiest = np.argsort(-np.bincount(gate), kind="stable")
    origin = gates[busiest[0]]
    local = metres(gates, origin) <= 2 * _RADII_M[1]
    tried = busiest[local[busiest]][:_MOST_GATES]
    if len(tried) < fewest_gates:
        return None
    flat = east_north(gates, origin)
    middles, radii = _circles(flat[list(combinations(tried, 3))])
    if not len(radii):
        return None
    misses = np.abs(np.linalg.norm(flat - middles[:, None], axis=2) - radii[:, None])
    on_rim = (misses <= _ON_RIM_M) & local
    best = int(on_rim.sum(axis=1).argmax())
    fits = on_rim[best]
    if fits.sum() < max(fewest_gates, _MOSTLY * local.sum()):
        return None
    # The rows of east_north's matrix are its two directions in space.
    directions = east_north(origin + np.eye(3), origin).T
    return origin + middles[best] @ directions, fits[gate]


def _circles(triangles: Floats) -> tuple[Floats, Floats]:
    """Centres and radii of the circles through each three points that could be a zone."""
    sides = triangles[:, 1:] - triangles[:, :1]
    proper = np.abs(np.linalg.det(sides)) > _GATE_M**2
    sides, corners = sides[proper], triangles[proper, 0]
    steps = np.linalg.solve(2 * sides, (sides**2).sum(axis=2, keepdims=True))[..., 0]
    radii = np.linalg.norm(steps, axis=1)
    usual = (radii >= _RADII_M[0]) & (radii <= _RADII_M[1])
    return (corners + steps)[usual], radii[usual]
