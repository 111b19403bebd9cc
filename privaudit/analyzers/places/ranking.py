"""Ranks one period's places as home or as work."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

import numpy as np

from privaudit.analyzers.common.fitted import Features, load_models
from privaudit.analyzers.common.footprints import days_of
from privaudit.analyzers.common.geometry import Floats, Mask, metres
from privaudit.analyzers.common.localtime import DAY, hour_of_week
from privaudit.analyzers.places.features import Candidates
from privaudit.analyzers.places.moments import PlaceMoments
from privaudit.analyzers.places.venues import Use
from privaudit.model.levels import Confidence

MODELS = Path(__file__).with_name("models.json")
SAME_PLACE_M = 250
AREA_M = 3000
LEAST_PROBABILITY = {Confidence.HIGH: 0.75, Confidence.MEDIUM: 0.5, Confidence.LOW: 0.12}
FEWEST_DAYS = 3
SHORTEST_STAY_DAYS = 10
_SETTLED_DAYS = 20
_FEWEST_SURE = 6
_MOSTLY = 0.85
_STANDS_OUT = 3
_REGION_M = 100_000
_IN_REGION = 0.25
_SURE_DAYS = 10
_MOST_NIGHTS = 2 / 3
# A bar's regular is there less often than any of these.
_NIGHTS_A_CALENDAR_DAY = 1 / 4
_NIGHTS_A_DAY = 1 / 3
_NIGHTS_A_DAY_AT_PIN = 1 / 2
# How many nights, on how many different days of the week.
_ENOUGH_NIGHTS = {Confidence.HIGH: (15, 4), Confidence.MEDIUM: (4, 2)}
_LONGEST_LEAD = 4
_FEWEST_IN_AREA = 3


class Role(StrEnum):
    HOME = "home"
    WORK = "work"


@dataclass(frozen=True, eq=False)
class Guess:
    role: Role
    point: Floats
    visits: PlaceMoments
    """The moments there. `visits.records()` gives the records."""
    probability: float
    """That the role is right, to 250 m."""
    estimated: bool = False
    """The probability comes from a rule of thumb, not from the calibration."""
    moved_in: bool = False
    """It took over from an earlier place."""
    former: bool = False
    second: bool = False
    """Used alongside a likelier home."""

    @property
    def days(self) -> int:
        return len(np.unique(days_of(self.visits)))

    @property
    def span_days(self) -> float:
        return float(np.ptp(self.visits.times)) / DAY

    @property
    def confidence(self) -> Confidence | None:
        """None if it is too weak to report."""
        reached = (level for level, least in LEAST_PROBABILITY.items() if self.probability >= least)
        level = next(reached, None)
        is_thin = self.span_days < _SETTLED_DAYS or self.visits.has_hour.sum() < _FEWEST_SURE
        if level is Confidence.HIGH and is_thin:
            return Confidence.MEDIUM
        return level

    @property
    def is_firm(self) -> bool:
        return self.probability >= LEAST_PROBABILITY[Confidence.MEDIUM]

    def covers(self, points: Floats) -> Mask:
        return metres(points, self.point) <= SAME_PLACE_M


def calibration_inputs(features: Features, scores: Floats) -> Features:
    """Each place's score, its lead over the best other place, and what its name says."""
    second, best = np.sort(np.r_[scores, -np.inf])[-2:]
    lead = scores - np.where(scores == best, second, best)
    return {
        "score": scores,
        "lead": np.minimum(lead, _LONGEST_LEAD),
        "odd_one_out": features["odd_one_out"],
    }


def probabilities(target: str, places: Candidates) -> Floats:
    """For each place, that it is the "home" or the "work" place, or lies in the home "area"."""
    models = load_models(MODELS)
    scores = models[f"{target}_score"].log_odds(places.features)
    return models[f"{target}_calibration"].probability(calibration_inputs(places.features, scores))


def ranked(role: Role, moments: PlaceMoments, places: Candidates) -> Iterator[Guess]:
    """The places that could have the role at all, likeliest first."""
    chances = probabilities(role, places)
    for row in np.argsort(-chances, kind="stable").tolist():
        if places.days[row] >= FEWEST_DAYS and _is_more_than_chance(moments, places, row):
            visits = _visits(moments, places, row)
            guess = Guess(role, places.centres[row], visits, float(chances[row]))
            if _is_plausible(guess):
                yield guess if visits.has_hour.mean() >= 0.5 else _without_hours(guess)


def home_area(moments: PlaceMoments, places: Candidates) -> Guess | None:
    """The place that is likeliest to lie within `AREA_M` of home, if that is likelier than not."""
    chances = probabilities("area", places)
    row = int(chances.argmax())
    around = moments[metres(moments.points, places.centres[row]) <= AREA_M]
    area = Guess(Role.HOME, places.centres[row], around, float(chances[row]))
    is_lived_in = area.days >= _SURE_DAYS and area.span_days >= _SETTLED_DAYS
    is_varied = len(np.unique(around.place)) >= _FEWEST_IN_AREA
    return area if area.is_firm and is_lived_in and is_varied else None


def best_guess(
    role: Role, moments: PlaceMoments, places: Candidates, taken: list[Guess]
) -> Guess | None:
    """The top place for the role, however weak. The `taken` places have another role."""

    def is_free(guess: Guess) -> bool:
        return not any(other.covers(guess.point) for other in taken)

    best = next(filter(is_free, ranked(role, moments, places)), None)
    if role is Role.WORK:
        return best
    best = best and _raised_by_nights(best, moments)
    for other in (_called_home(moments, places), _door(moments, places)):
        if other and is_free(other) and (best is None or _outweighs(other, best)):
            best = other
    return best


def _without_hours(guess: Guess) -> Guess:
    """The guess as an estimate, since dates alone were not calibrated. A venue stays weak."""
    most = LEAST_PROBABILITY[Confidence.LOW] if guess.visits.is_venue.all() else 1
    return replace(guess, probability=min(guess.probability, most), estimated=True)


def _outweighs(other: Guess, best: Guess) -> bool:
    """Whether `other` wins. A door may be a park's, and "Home" a friend's: a sure home stays."""
    same = best.covers(other.point)
    return best.probability < (other.probability if same else LEAST_PROBABILITY[Confidence.HIGH])


def _visits(moments: PlaceMoments, places: Candidates, row: int) -> PlaceMoments:
    """A cluster's moments, and the stray GPS fixes around it."""
    close = metres(moments.points, places.centres[row]) <= SAME_PLACE_M
    return moments[(places.place == row) | (close & ~moments.is_venue)]


def _is_more_than_chance(moments: PlaceMoments, places: Candidates, row: int) -> bool:
    """Whether the place stands out or has others near it, unlike a random point that repeats."""
    usual_days = np.median(np.r_[np.delete(places.days, row), 2])
    if places.days[row] >= _STANDS_OUT * usual_days:
        return True
    return bool((metres(moments.points, places.centres[row]) <= _REGION_M).mean() >= _IN_REGION)


def _is_plausible(guess: Guess) -> bool:
    """False for a few visits, a week's hotel, a lunch spot, and a home at a gym or a bar."""
    if guess.role is Role.HOME and guess.visits.nobody_lives.all():
        return False
    lasting = guess.days >= FEWEST_DAYS and guess.span_days >= SHORTEST_STAY_DAYS
    return lasting and bool(guess.visits.at_lunch.mean() < _MOSTLY)


def _raised_by_nights(home: Guess, moments: PlaceMoments) -> Guess:
    """The guess, made surer if most nights end there. Check-ins taught the model to doubt that."""
    if home.visits.at_named_venue.all():
        return home
    dark = moments[moments.at_night & moments.has_hour]
    bedtimes = dark[np.diff(days_of(dark), append=np.inf) != 0]
    nights = days_of(bedtimes)[home.covers(bedtimes.points)]
    of_active_days = _NIGHTS_A_DAY_AT_PIN if home.visits.is_venue.mean() > 0.5 else _NIGHTS_A_DAY
    often = min(
        of_active_days * len(np.unique(days_of(moments))),
        _NIGHTS_A_CALENDAR_DAY * np.ptp(moments.times) / DAY,
    )
    needed = max(_MOST_NIGHTS * len(bedtimes), often)
    for level, (fewest, weekdays) in _ENOUGH_NIGHTS.items():
        enough = len(nights) >= max(fewest, needed) and len(np.unique(nights % 7)) >= weekdays
        if enough and LEAST_PROBABILITY[level] > home.probability:
            return replace(home, probability=LEAST_PROBABILITY[level], estimated=True)
    return home


def _most_often(
    moments: PlaceMoments, places: Candidates, when: Mask
) -> tuple[Floats, PlaceMoments, int]:
    """The place with most of the moments `when`: its centre, all its visits, and that count."""
    counts = np.bincount(places.place, when)[: len(places.centres)]
    row = int(counts.argmax())
    return places.centres[row], _visits(moments, places, row), int(counts[row])


def _called_home(moments: PlaceMoments, places: Candidates) -> Guess | None:
    """The most visited venue whose name or category says that it is a home."""
    point, visits, count = _most_often(moments, places, moments.use == Use.HOME)
    if count < FEWEST_DAYS:
        return None
    level = Confidence.HIGH if count >= _SURE_DAYS else Confidence.MEDIUM
    return Guess(Role.HOME, point, visits, LEAST_PROBABILITY[level], estimated=True)


def _door(moments: PlaceMoments, places: Candidates) -> Guess | None:
    """Where a good share of runs and rides start or end, at any hour."""
    point, visits, ends = _most_often(moments, places, moments.is_activity)
    if ends < max(2 * FEWEST_DAYS, moments.is_activity.sum() / 3):
        return None
    runs = visits[visits.is_activity]
    # A club meets on one or two days of the week.
    varied = len(np.unique(hour_of_week(runs.local) // 24)) >= 3
    if not varied:
        level = Confidence.LOW
    elif len(np.unique(days_of(runs))) >= _SURE_DAYS:
        level = Confidence.HIGH
    else:
        level = Confidence.MEDIUM
    door = Guess(Role.HOME, point, visits, LEAST_PROBABILITY[level], estimated=True)
    return door if _is_plausible(door) else None
