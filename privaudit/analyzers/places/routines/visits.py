"""Arrivals at places, whether a record gives coordinates or only a venue's name."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from zoneinfo import ZoneInfoNotFoundError

import numpy as np

from privaudit.analyzers.common.footprints import Footprints, Source, footprints
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.common.localtime import DAY, HOUR, tells_hour, zone_offsets
from privaudit.analyzers.places.moments import moments_of
from privaudit.model.account import Account, derived_from
from privaudit.model.records import FieldKind, Photo, Place, PlaceKind, Post, PostKind

_STILL_THERE = 1.5 * HOUR


@dataclass(frozen=True, eq=False, repr=False)
class Visits:
    """The rows of `prints`, then one row for each of `named`."""

    prints: Footprints
    named: list[Post | Photo]
    """Records with a venue's name and no coordinates."""
    place: Indices
    times: Floats
    local: Floats
    has_hour: Mask
    has_zone: Mask
    """False where the hour may be off by a constant, because no time zone is known."""

    def arrivals(self) -> Mask:
        """Which rows begin a stay."""
        order = np.lexsort((self.times, self.place))
        arrives = np.ones(len(order), bool)
        arrives[order[1:]] = (np.diff(self.place[order]) != 0) | (
            np.diff(self.times[order]) > _STILL_THERE
        )
        return arrives

    def records(self, rows: Indices) -> list[Source]:
        located = len(self.prints)
        named = [self.named[row - located] for row in rows[rows >= located].tolist()]
        return [*self.prints[rows[rows < located]].records(), *named]

    def point(self, rows: Indices) -> Floats | None:
        """The middle of the rows, or None for a place known only by name."""
        points = self.prints.points[rows[rows < len(self.prints)]]
        return np.median(points, axis=0) if len(points) else None

    def name(self, rows: Indices) -> str:
        """The commonest name of a venue among the rows, if any."""
        places = (getattr(record, "place", None) for record in self.records(rows))
        names = Counter(place.name for place in places if place and place.name)
        return names.most_common(1)[0][0] if names else ""


def venues(account: Account) -> Iterator[tuple[Post | Photo, Place]]:
    """The owner's records that name a place smaller than a town."""
    own = (post for post in account.posts if post.place and post.kind is not PostKind.REPOST)
    records: list[Post | Photo] = [*own, *account.photos]
    for record in records:
        place = record.place
        if place and place.kind is not PlaceKind.AREA and (place.name or place.category):
            yield record, place


@derived_from("posts", "photos", "tracks", "profile")
def visits_of(account: Account) -> Visits:
    prints = footprints(account)
    labels = moments_of(account).place
    unlocated = [
        (record, place.name.casefold())
        for record, place in venues(account)
        if place.name and place.lat is None and record.time is not None
    ]
    named = [record for record, _ in unlocated]
    by_name = _labels_by_name(prints, labels) if named else {}
    places = [by_name.setdefault(name, len(prints) + len(by_name)) for _, name in unlocated]
    stated = np.array([(r.time, r.time_slack, r.utc_offset) for r in named], float).reshape(-1, 3)
    times, slack, offsets = stated.T
    offsets = np.where(np.isnan(offsets), _usual_offsets(account, prints, times), offsets)
    has_hour = np.r_[prints.has_hour, tells_hour(times, slack)]
    local = np.r_[prints.local, times + np.nan_to_num(offsets)]
    times = np.r_[prints.times, times]
    return Visits(
        prints=prints,
        named=named,
        place=np.r_[labels, np.array(places, np.intp)],
        times=times,
        local=np.where(has_hour, local, times // DAY * DAY + 12 * HOUR),
        has_hour=has_hour,
        has_zone=np.r_[prints.slack <= HOUR, (slack <= HOUR) & ~np.isnan(offsets)],
    )


def _labels_by_name(prints: Footprints, labels: Indices) -> dict[str, int]:
    firsts = map(prints.sources.__getitem__, prints.first_source.tolist())
    return {
        place.name.casefold(): label
        for record, label in zip(firsts, labels.tolist(), strict=True)
        if (place := getattr(record, "place", None)) and place.name
    }


def _usual_offsets(account: Account, prints: Footprints, times: Floats) -> Floats:
    """UTC offsets from the profile's zone, or else from the next located record, or NaN."""
    for zone in account.values(FieldKind.TIME_ZONE):
        try:
            return zone_offsets(zone, times)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            continue
    if not len(prints):
        return np.full(len(times), np.nan)
    nearby = np.minimum(np.searchsorted(prints.times, times), len(prints) - 1)
    return (prints.local - prints.times)[nearby]
