"""Location history in any of Google's formats, as private tracks and labelled places."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from privaudit.archive.faults import READ_FAULTS
from privaudit.archive.tree import Member
from privaudit.importers.common.guard import each_member, not_understood
from privaudit.importers.common.json_stream import TOP, read_batches
from privaudit.importers.google import history_shapes as shapes
from privaudit.model.records import PRIVATE, KnownPlace, Notice, Record, Track
from privaudit.model.values import EARLIEST_TIME, LATEST_TIME, record_id
from privaudit.model.wording import counted

Columns = NDArray[np.float64]
"""One row each of times, latitudes, longitudes, accuracies and devices."""

_SHAPES: dict[str, type] = {
    "locations": shapes.LocationRow,
    "timelineObjects": shapes.TimelineObject,
    "semanticSegments": shapes.Segment,
    TOP: shapes.Segment,
    "rawSignals": shapes.RawSignal,
    "timelineEdits": shapes.Edit,
    "userLocationProfile": shapes.LocationProfile,
}
_TIME, _LAT, _LON, _ACCURACY, _DEVICE = range(5)
_FIX_COLUMNS = ("latitude_e7", "longitude_e7", "accuracy", "device_tag")
_ROUGH_M = 200
_DAY = 86_400
_SAME_MOMENT = 600
_SMALLEST_DEVICE_SHARE = 0.01


def read_history(members: Sequence[Member]) -> Iterator[Record]:
    history = _History()
    # The densest file goes first, since the others only fill its gaps.
    yield from each_member(sorted(members, key=lambda member: -member.size), history.read)
    yield from history.known_places()
    yield from history.tracks()


class _History:
    def __init__(self) -> None:
        self._files: list[list[Columns]] = []
        self._labels: list[shapes.PlaceLabel] = []

    def read(self, member: Member) -> Iterator[Record]:
        self._files.append(blocks := [])
        total = understood = 0
        for key, batch in read_batches(member, _SHAPES):
            total += len(batch)
            items = [item for item in batch if item is not None]
            columns, good = _from_fixes(items) if key == "locations" else self._from_shapes(items)
            blocks.append(columns)
            understood += good
        yield from not_understood(member, total - understood, total)

    def _from_shapes(self, items: list[shapes.Shape]) -> tuple[Columns, int]:
        rows = []
        understood = len(items)
        for item in items:
            try:
                for found in item.found():
                    if isinstance(found, shapes.Point):
                        rows.append((*found, 0.0))
                    elif found.kind.lower().endswith(("home", "work")):
                        self._labels.append(found)
            except READ_FAULTS:
                understood -= 1
        return np.array(rows, np.float64).reshape(-1, 5).T, understood

    def known_places(self) -> Iterator[KnownPlace]:
        """The latest home and workplace. An old one would confirm a guess that is out of date."""

        def rank(label: shapes.PlaceLabel) -> tuple[bool, float]:
            return "inferred" not in label.kind.lower(), label.time

        for role in ("home", "work"):
            labels = [label for label in self._labels if label.kind.lower().endswith(role)]
            best = max(map(rank, labels), default=None)
            yield from (KnownPlace(role, *each.position) for each in labels if rank(each) == best)

    def tracks(self) -> Iterator[Record]:
        merged = np.empty((5, 0))
        rough = 0
        sparser: list[Columns] = []
        while self._files:
            columns = _in_time_order(self._files.pop(0))
            kept = _precise_enough(columns)
            rough += len(kept) - int(kept.sum())
            if not merged.size:
                merged = columns if kept.all() else columns[:, kept]
                continue
            columns = columns[:, kept & ~_covered(columns[_TIME], merged[_TIME])]
            for earlier in sparser:
                columns = columns[:, ~_covered(columns[_TIME], earlier[_TIME])]
            sparser.append(columns)
        if sparser:
            merged = _in_time_order([merged, *sparser])
        for number, rows in enumerate(_by_device(merged[_DEVICE])):
            times, lats, lons = (row[rows] for row in merged[:_ACCURACY])
            yield Track(record_id("history", number), PRIVATE, times, lats, lons)
        if rough:
            yield Notice(
                f"Left out of the location history: {counted(rough, 'position')} that may be "
                f"more than {_ROUGH_M} m off."
            )


def _from_fixes(fixes: list[shapes.LocationRow]) -> tuple[Columns, int]:
    seconds = datetime.timestamp
    columns = np.empty((5, len(fixes)))
    columns[_TIME] = [
        seconds(fix.timestamp) if fix.timestamp else fix.timestamp_ms / 1000 for fix in fixes
    ]
    for row, name in enumerate(_FIX_COLUMNS, _LAT):
        columns[row] = list(map(attrgetter(name), fixes))
    degrees = columns[_LAT:_ACCURACY]
    degrees[degrees > shapes.LARGEST_E7] -= shapes.UNSIGNED_SHIFT
    degrees /= shapes.E7
    np.nan_to_num(columns[_ACCURACY:], copy=False)
    times, lats, lons = columns[:_ACCURACY]
    is_dated = (times >= EARLIEST_TIME) & (times < LATEST_TIME)
    on_earth = (np.abs(lats) <= 90) & (np.abs(lons) <= 180)
    # A few real rows hold only a time and an activity. Many mean that the keys have changed.
    is_bare = np.isnan(degrees).all(axis=0) & on_earth.any()
    understood = is_dated & (on_earth | is_bare)
    return columns[:, is_dated & on_earth & degrees.any(axis=0)], int(understood.sum())


def _in_time_order(blocks: list[Columns]) -> Columns:
    columns = np.concatenate([np.empty((5, 0)), *blocks], axis=1)
    blocks.clear()
    if (np.diff(columns[_TIME]) < 0).any():
        order = np.argsort(columns[_TIME], kind="stable")
        for row in columns:
            row[:] = row[order]
    return columns


def _precise_enough(columns: Columns) -> NDArray[np.bool_]:
    """Which fixes to keep."""
    # Rough fixes pile up at phone masts and pass for a home. A lone one is all that a day has.
    gaps = np.diff(columns[_TIME], prepend=-np.inf, append=np.inf)
    kept: NDArray[np.bool_] = (columns[_ACCURACY] <= _ROUGH_M) | (
        np.minimum(gaps[:-1], gaps[1:]) > _DAY
    )
    return kept


def _covered(times: NDArray[np.float64], known: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which of `times` lie within ten minutes of a `known` one."""
    before, after = np.searchsorted(known, [times - _SAME_MOMENT, times + _SAME_MOMENT])
    covered: NDArray[np.bool_] = after > before
    return covered


def _by_device(devices: NDArray[np.float64]) -> Iterator[NDArray[np.bool_]]:
    """The rows of each device."""
    # A tablet left at home would break up every stay of the phone, if they shared a track.
    tags, counts = np.unique(devices, return_counts=True)
    main = tags[counts > max(1 / _SMALLEST_DEVICE_SHARE, _SMALLEST_DEVICE_SHARE * len(devices))]
    yield from (devices == tag for tag in main)
    if (rest := ~np.isin(devices, main)).any():
        yield rest
