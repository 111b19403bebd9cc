"""Every record that has a position, and those that lie near some points."""

import math

import numpy as np

from privaudit.analyzers.common.geometry import Floats, cells, close_pairs, revealed, to_points
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Evidence
from privaudit.model.records import Photo, Post

_SQUARE_DEGREES = 0.0047
# Platforms round positions, so no edge should lie on a round number.
_OFF_ROUND_NUMBERS = 0.371


@derived_from("posts", "photos", "tracks")
def located_records(account: Account) -> tuple[list[Evidence], Floats]:
    """Every record with a position, dated or not. A track is there by its two ends."""
    records: tuple[Post | Photo, ...] = (*account.posts[::-1], *account.photos[::-1])
    rows = [
        (Evidence.of(account.id, record), record.place.lat, record.place.lon)
        for record in records
        if record.place and record.place.lat is not None
    ]
    rows += [
        (Evidence.of(account.id, track), track.lats[end], track.lons[end])
        for track in account.tracks
        for end in (0, -1)
    ]
    positions = np.array([row[1:] for row in rows], np.float64).reshape(-1, 2)
    return [row[0] for row in rows], to_points(*positions.T)


def records_near(account: Account, others: Floats, radius_m: float) -> list[Evidence]:
    evidence, points = located_records(account)
    if not len(points) or not len(others):
        return []
    first, cell = cells(points, radius_m / 8)
    close, _, _ = close_pairs(points[first], others[cells(others, radius_m / 8)[0]], radius_m)
    return [evidence[row] for row in np.flatnonzero(np.isin(cell, close)).tolist()]


def map_square(points: Floats) -> str:
    """A `Finding.identity`: the square of about 500 m that holds the middle of the points."""
    middle = revealed(np.median(points.reshape(-1, 3), axis=0))
    row = math.floor(middle["lat"] / _SQUARE_DEGREES + _OFF_ROUND_NUMBERS)
    width = _SQUARE_DEGREES / max(math.cos(math.radians(row * _SQUARE_DEGREES)), 0.01)
    return f"{row} {math.floor(middle['lon'] / width + _OFF_ROUND_NUMBERS)}"
