"""Check-in users with the home and office that their venues' categories show, if any.

The sets have categories but no names, so names are made up from the categories. The categories of
homes and offices are the truth, and never reach the product.
"""

import csv
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from benchmarks.accuracy.checkins import Row, rows_by_user
from benchmarks.data import rows
from privaudit.analyzers.common.geometry import Floats, metres, to_points
from privaudit.analyzers.common.localtime import HOUR, WEEK
from privaudit.model.account import Account
from privaudit.model.records import PUBLIC, Place, PlaceKind, Post

_HOME = "Home (private)"
_DWELLINGS = (_HOME, "Residential", "Housing")
_OFFICE = "Office"
_FEWEST_LABELLED = 10
_FEWEST_IN_JAKARTA = 50
_TELLING_NAMES = 0.6
_METRES_PER_DEGREE = 111_195
_FIRST_MONDAY = datetime(2012, 4, 2, tzinfo=UTC).timestamp()


class Naming(StrEnum):
    """What an export says of its venues."""

    NONE = "unnamed"
    SOME = "named, 6 in 10 by their kind"
    ALL = "named, all by their kind"


@dataclass(frozen=True)
class Checkin:
    time: float
    lat: float
    lon: float
    venue: str
    category: str


@dataclass(frozen=True, eq=False)
class Resident:
    number: int
    checkins: Sequence[Checkin]
    home: Floats | None
    """The most visited dwelling. None for a venue-only user."""
    office: Floats | None
    has_home_label: bool
    """The home meets the set's own bar of 10 check-ins. The others are weaker labels."""
    has_office_label: bool
    zone: str

    @staticmethod
    def _place(checkin: Checkin, naming: Naming) -> Place:
        """As the CSV importer reads it: a row without a name is a device's position."""
        name = _name(checkin, naming)
        kind = PlaceKind.VENUE if name else PlaceKind.DEVICE
        return Place(PUBLIC, kind, checkin.lat, checkin.lon, name)

    def account(self, naming: Naming = Naming.NONE) -> Account:
        posts = (
            Post(str(n), PUBLIC, at.time, place=self._place(at, naming))
            for n, at in enumerate(self.checkins)
        )
        return Account.of("a1", "csv", posts)

    def write_csv(self, path: Path, naming: Naming) -> None:
        clock = ZoneInfo(self.zone)
        with path.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.writer(stream)
            writer.writerow(["time", "lat", "lon", "place"])
            for at in self.checkins:
                time = datetime.fromtimestamp(round(at.time), clock).isoformat()
                writer.writerow([time, at.lat, at.lon, _name(at, naming)])

    def without(self, point: Floats) -> Self:
        """Without the check-ins at the venue at `point`."""
        points = to_points([at.lat for at in self.checkins], [at.lon for at in self.checkins])
        apart = metres(points, point)
        return self._with(at for at, far in zip(self.checkins, apart > 1, strict=True) if far)

    def thinned(self, count: int) -> Self:
        dice = random.Random(self.number)
        return self._with(dice.sample(self.checkins, min(count, len(self.checkins))))

    def jittered(self, sigma_m: float) -> Self:
        """With GPS fixes in place of venue pins."""
        dice, sigma = random.Random(self.number), sigma_m / _METRES_PER_DEGREE
        return self._with(
            replace(at, lat=dice.gauss(at.lat, sigma), lon=dice.gauss(at.lon, sigma))
            for at in self.checkins
        )

    def _with(self, checkins: Iterable[Checkin]) -> Self:
        return replace(self, checkins=sorted(checkins, key=lambda at: at.time))


def new_yorkers() -> list[Resident]:
    """Everybody in foursquare-nyc-homes. Those with even numbers are for development."""
    homes, offices = (
        {row["user"]: _point(row) for row in rows(f"foursquare-nyc-homes/{table}.csv.gz")}
        for table in ("homes", "offices")
    )
    people = []
    for user, table in rows_by_user("foursquare-nyc-homes/checkins").items():
        checkins = [
            Checkin(_time(row), float(row["lat"]), float(row["lon"]), row["venue"], row["category"])
            for row in table
        ]
        home = homes.get(user, _most_visited(checkins, _DWELLINGS))
        office = offices.get(user, _most_visited(checkins, (_OFFICE,)))
        people.append(
            Resident(
                int(user),
                checkins,
                home,
                office,
                user in homes,
                user in offices,
                "America/New_York",
            )
        )
    return people


def jakartans() -> list[Resident]:
    """Active users of foursquare-friends-jakarta, which has neither positions nor minutes.

    Venues are laid on a grid at sea, too far apart to be confused, and minutes are drawn at random.
    """
    dice, people = random.Random(0), []
    for user, table in rows_by_user("foursquare-friends-jakarta/checkins").items():
        if len(table) < _FEWEST_IN_JAKARTA:
            continue
        checkins = []
        for row in table:
            hours = int(row["hour_of_week"]) + dice.random()
            time = _FIRST_MONDAY + int(row["week"]) * WEEK + hours * HOUR
            north, east = (0.004 * step for step in divmod(int(row["venue"]), 100))
            checkins.append(Checkin(time, north, east, row["venue"], row["category"]))
        homes = Counter(at.venue for at in checkins if at.category == _HOME)
        most = max(homes.values(), default=0)
        is_labelled = most >= _FEWEST_LABELLED and 2 * most > homes.total()
        home = _most_visited(checkins, (_HOME,) if is_labelled else _DWELLINGS)
        people.append(Resident(int(user), checkins, home, None, is_labelled, False, "UTC"))
    return people


def _name(checkin: Checkin, naming: Naming) -> str:
    if naming is Naming.NONE:
        return ""
    is_hidden = checkin.category.startswith((*_DWELLINGS, _OFFICE))
    says_kind = naming is Naming.ALL or random.Random(checkin.venue).random() < _TELLING_NAMES
    return f"V{checkin.venue} {checkin.category if says_kind and not is_hidden else ''}".strip()


def _most_visited(checkins: Sequence[Checkin], categories: tuple[str, ...]) -> Floats | None:
    spots = Counter((at.lat, at.lon) for at in checkins if at.category.startswith(categories))
    return to_points(*spots.most_common(1)[0][0]) if spots else None


def _point(row: Row) -> Floats:
    return to_points(float(row["lat"]), float(row["lon"]))


def _time(row: Row) -> float:
    return datetime.fromisoformat(row["time_utc"]).replace(tzinfo=UTC).timestamp()
