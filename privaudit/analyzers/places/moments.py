"""An account's footprints, prepared for the place rules."""

from dataclasses import dataclass, replace

import numpy as np

from privaudit.analyzers.common.footprints import (
    PLACE_RADIUS_M,
    Footprints,
    Source,
    days_of,
    footprints,
)
from privaudit.analyzers.common.geometry import Floats, Indices, Mask, cluster, distinct_counts
from privaudit.analyzers.common.localtime import DAY, hour_of_week
from privaudit.analyzers.places.venues import Use, use_of
from privaudit.analyzers.places.zones import without_zone
from privaudit.model.account import Account, derived_from
from privaudit.model.records import PlaceKind, Track

_GOLDEN_STEP = 0.618034
_FEWEST_PINS = 5


@dataclass(frozen=True, eq=False, repr=False)
class PlaceMoments(Footprints):
    place: Indices
    """Moments within about 100 m of each other share a number."""
    use: Indices
    """The `Use` of the venue that was tagged."""

    @property
    def at_night(self) -> Mask:
        hour = hour_of_week(self.local) % 24
        return (hour >= 21) | (hour < 6)

    @property
    def in_office_hours(self) -> Mask:
        weekday, hour = np.divmod(hour_of_week(self.local), 24)
        return (weekday < 5) & (hour >= 9) & (hour < 17)

    @property
    def at_lunch(self) -> Mask:
        """From 11:15 to 14:30. A run at noon does not count: it still starts at a door."""
        hour = self.local % DAY / 3600
        return (hour >= 11.25) & (hour < 14.5) & self.has_hour & ~self.is_activity

    @property
    def at_named_venue(self) -> Mask:
        """Its name does not suggest a dwelling."""
        return np.isin(self.use, (Use.UNCLEAR, Use.WORKPLACE, Use.PUBLIC))

    @property
    def nobody_lives(self) -> Mask:
        """At a venue whose name or category rules out a home."""
        return self.use >= Use.WORKPLACE


@derived_from("posts", "photos", "tracks")
def moments_of(account: Account) -> PlaceMoments:
    prints = without_zone(footprints(account))
    place = cluster(prints.points, PLACE_RADIUS_M)
    is_venue = prints.is_venue | _is_pin(prints, place)
    prints = replace(prints, local=_spread_hours(prints), is_venue=is_venue)
    uses = [use_at(prints.sources[row]) for row in prints.first_source.tolist()]
    return PlaceMoments(**vars(prints), place=place, use=np.array(uses, np.intp))


def use_at(record: Source) -> Use:
    """Of the venue that the record tags. A name beside a GPS position does not count."""
    if isinstance(record, Track) or not record.place or record.place.kind is not PlaceKind.VENUE:
        return Use.UNNAMED
    return use_of(record.place.name, record.place.category)


def _spread_hours(prints: Footprints) -> Floats:
    """Local times, with those that have only a date spread around the clock to favour no hour."""
    spread = (prints.local // DAY + np.arange(len(prints)) * _GOLDEN_STEP % 1) * DAY
    return np.where(prints.has_hour, prints.local, spread)


def _is_pin(prints: Footprints, place: Indices) -> Mask:
    """Finds check-ins that an export does not mark: at several places, positions recur exactly."""
    spot = np.unique(prints.lats + 1j * prints.lons, return_inverse=True)[1]
    recurs = distinct_counts(spot, days_of(prints))[spot] > 1
    recurs &= ~(prints.is_history | prints.is_activity)
    is_pin: Mask = recurs & (len(np.unique(place[recurs])) >= _FEWEST_PINS)
    return is_pin
