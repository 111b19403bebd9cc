"""Two years of an invented life. Its homes and offices stand in public parks."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from benchmarks.samples.words import sentence, sighting

NAME = "Tamsin Varleigh"
USERNAME = "tamsin.varleigh"
PSEUDONYM = "quietheron_lds"
FORMER_PSEUDONYM = "heronwatcher91"
EMAIL = "tamsin.varleigh@example.org"
PHONE = "+441134960123"
IP_ADDRESS = "203.0.113.57"
EMPLOYER = "Quillbeck Mapping"
DOG = "Quillfeather"
ADDRESS = ("27 Heronry Walk", "Leeds LS8 4QX")
PARTNER = "Odhran Pellowe"
ZONE = ZoneInfo("Europe/London")
FIRST_DAY, MOVING_DAY, LAST_DAY = date(2023, 1, 2), date(2023, 9, 4), date(2024, 12, 22)

_GIVEN = ["Ilse", "Bram", "Nkechi", "Jory", "Saskia", "Teodor", "Wynne", "Priya", "Caspar", "Mirel"]
_FAMILY = ["Ashgrave", "Dunmarrow", "Fenwright", "Holtby", "Kestrell", "Marlbeck", "Oxenfold"]
_PEOPLE = [f"{given} {family}" for family in _FAMILY for given in _GIVEN]
FRIENDS = (PARTNER, *_PEOPLE[:44])
STRANGERS = tuple(_PEOPLE[44:])


@dataclass(frozen=True)
class Spot:
    lat: float
    lon: float
    venue: str = ""
    address: str = ""


OLD_HOME = Spot(53.36871, -1.50764)
HOME = Spot(53.83912, -1.49873)
WORK = Spot(53.79831, -1.55402)
CLIMBING = Spot(53.80914, -1.60221, "Gritwall Climbing", "4 Tenterhook Yard, Leeds")
CLINIC = Spot(53.81055, -1.56118, "Larkfield Physiotherapy Clinic", "9 Larkfield Walk, Leeds")
HOLIDAY = Spot(38.72831, -9.15297, "Miradouro das Garças", "Lisboa")
OUTINGS = (
    Spot(53.79344, -1.54031, "Café Tordu", "2 Wharf Passage, Leeds"),
    Spot(53.82118, -1.57702, "The Kettle and Kite", "71 Spindle Lane, Leeds"),
    Spot(53.87211, -1.58814, "Heronmere Gardens"),
    Spot(53.76890, -1.53517, "Middlewood Market"),
)


@dataclass(frozen=True)
class Moment:
    """One post. With a venue it is a check-in; otherwise `spot` is where the phone was."""

    platform: str
    time: int
    text: str
    spot: Spot | None = None
    company: tuple[str, ...] = ()
    picture: int | None = None


def live(seed: int = 0, busyness: int = 1) -> list[Moment]:
    """Everything that she posts, in order. `busyness` multiplies it, for benchmarks."""
    dice = random.Random(seed)
    days = (FIRST_DAY + timedelta(n) for n in range((LAST_DAY - FIRST_DAY).days + 1))
    moments = [m for day in days for _ in range(busyness) for m in _Day(day, dice).moments()]
    return sorted([*moments, *_slips()], key=lambda moment: moment.time)


def at(day: date, hour: float) -> int:
    return int(datetime(day.year, day.month, day.day, tzinfo=ZONE).timestamp() + hour * 3600)


def _slips() -> Iterator[Moment]:
    yield Moment("facebook", at(date(2024, 3, 9), 11.2), "Bike for sale, ring me on 0113 496 0123")
    yield Moment("facebook", at(date(2024, 5, 4), 9.4), f"Meet our new dog, {DOG}!")
    away = date(2024, 7, 13)
    yield Moment("facebook", at(away, -5), "We're away for two weeks from tomorrow, finally!")
    for n in (0, 2, 3, 6, 9):
        day = away + timedelta(n)
        yield Moment("facebook", at(day, 13.5 + n / 2), "So warm here", HOLIDAY, (PARTNER,))


@dataclass(frozen=True)
class _Day:
    day: date
    dice: random.Random

    def moments(self) -> Iterator[Moment]:
        if date(2024, 7, 13) <= self.day <= date(2024, 7, 26):
            return
        yield from self._at_home()
        if self.day >= MOVING_DAY:
            yield from self._in_town()
        if self._chance(0.7):
            yield self._moment("x", 7, 23.5)
        if self._chance(0.12):
            yield self._moment("facebook", 8, 22)

    def _at_home(self) -> Iterator[Moment]:
        home = HOME if self.day >= MOVING_DAY else OLD_HOME
        if self._chance(0.13):
            hours = self.dice.choice([(6.5, 8), (19, 23.9), (21, 23.9)])
            post = self._moment("instagram", *hours, self._near(home), pictured=True)
            yield post
            if self._chance(0.6):
                # The habit that ties the pseudonym to her name.
                echo = post.time + self.dice.randint(4, 70)
                yield Moment("x", echo, sighting(self.dice))
        if self._chance(0.03):
            yield self._moment("x", 21, 23.9, self._near(home))
        if self._chance(0.02):
            yield self._moment("facebook", 18, 23, self._near(home), pictured=True)

    def _in_town(self) -> Iterator[Moment]:
        weekday = self.day.weekday()
        if weekday < 5 and self._chance(0.11):
            yield self._moment("instagram", 9, 17, self._near(WORK), pictured=True)
        if weekday == 1 and self._chance(0.75):
            company = (FRIENDS[1], *self.dice.sample(STRANGERS[:12], self.dice.randint(0, 2)))
            yield replace(self._moment("facebook", 18.05, 18.9, CLIMBING), company=company)
        if weekday == 3 and self._chance(0.06):
            yield self._moment("facebook", 8, 16, CLINIC)
        if weekday >= 5 and self._chance(0.25):
            company = (self.dice.choice([PARTNER, *FRIENDS[:6]]),)
            if company[0] == FRIENDS[2]:
                company += tuple(self.dice.sample(STRANGERS[12:], 3))
            outing = self._moment("facebook", 10, 18, self.dice.choice(OUTINGS))
            yield replace(outing, company=company)

    def _moment(
        self,
        platform: str,
        start: float,
        end: float,
        spot: Spot | None = None,
        pictured: bool = False,
    ) -> Moment:
        time = at(self.day, self.dice.uniform(start, end))
        picture = self.dice.getrandbits(32) if pictured else None
        text = (sighting if platform == "x" else sentence)(self.dice)
        return Moment(platform, time, text, spot, picture=picture)

    def _near(self, spot: Spot) -> Spot:
        """A phone's fix, which wanders by about 20 m."""
        lat, lon = self.dice.gauss(spot.lat, 0.00018), self.dice.gauss(spot.lon, 0.0003)
        return Spot(round(lat, 6), round(lon, 6))

    def _chance(self, probability: float) -> bool:
        return self.dice.random() < probability
