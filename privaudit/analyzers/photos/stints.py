"""Who stands out beside the owner, and when: Creepic's sliding timespans and monogamy filter."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from privaudit.analyzers.common.fitted import Model
from privaudit.analyzers.common.geometry import Floats, Mask
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.photos.features import describe, signal
from privaudit.analyzers.photos.poses import Poses
from privaudit.model.levels import Confidence

SPAN_DAYS = 140
FEWEST_PHOTOS = 5
FEWEST_TO_COMPARE = 3
LEAST_PROBABILITY = 0.1
_CONFIDENT_FROM = {Confidence.HIGH: 0.5, Confidence.MEDIUM: 0.25}


@dataclass(frozen=True)
class Stint:
    """A stretch of time in which one person is visibly the owner's closest."""

    person: int
    probability: float
    """That onlookers would call the two a couple."""
    dates: tuple[float, float] | None
    """Of the first and last telling photo, unless none is dated."""
    photos: tuple[int, ...]
    """Positions of the photos that show both, the most telling first."""
    telling: int
    """How many of them, from the first, carry the signal."""

    @property
    def confidence(self) -> Confidence:
        return confidence_of(self.probability)


def confidence_of(probability: float) -> Confidence:
    levels = (level for level, least in _CONFIDENT_FROM.items() if probability >= least)
    return next(levels, Confidence.LOW)


def find_stints(poses: Poses, times: Floats, owner: int, model: Model) -> list[Stint]:
    """`times` is by photo, and NaN where there is no date. The latest stint comes first.

    Spans double until one holds every photo, so a partner who is seldom pictured is still found
    beside a friend who fills the short spans.
    """
    search = _Search(poses, times[poses.photo], owner, model)
    stints: list[Stint] = []
    for spans in search.scales():
        for person, run in groupby(spans, search.winner):
            if person is not None:
                stints = _with(search.stint(person, np.logical_or.reduce(list(run))), stints)
    return sorted(stints, key=lambda stint: stint.dates[::-1] if stint.dates else (), reverse=True)


class _Search:
    def __init__(self, poses: Poses, times: Floats, owner: int, model: Model) -> None:
        self.poses, self.times, self.owner, self.model = poses, times, owner, model
        with_owner = (poses.first == owner) | (poses.second == owner)
        self.companion = np.where(with_owner, poses.first + poses.second - owner, -1)

    def scales(self) -> Iterator[Iterator[Mask]]:
        """Spans that overlap by half, from short to long. The last holds undated photos too."""
        dated = self.times[(self.companion >= 0) & ~np.isnan(self.times)]
        span = float(SPAN_DAYS * DAY)
        while len(dated) and span < np.ptp(dated):
            starts = np.arange(dated.min(), dated.max() - span / 2, span / 2)
            yield self._spans(starts, span)
            span *= 2
        yield iter([np.ones(len(self.times), bool)])

    def _spans(self, starts: Floats, span: float) -> Iterator[Mask]:
        return ((self.times >= start) & (self.times <= start + span) for start in starts)

    def winner(self, span: Mask) -> int | None:
        """Only the likeliest companion counts, and only with enough photos."""
        shared = np.bincount(self.companion[span & (self.companion >= 0)], minlength=1)
        if shared.max() < FEWEST_PHOTOS:
            return None
        probability, best = max(
            (probability, person)
            for person, probability in self._probabilities(span).items()
            if shared[person] >= FEWEST_TO_COMPARE
        )
        return best if shared[best] >= FEWEST_PHOTOS and probability >= LEAST_PROBABILITY else None

    def stint(self, person: int, run: Mask) -> Stint:
        """Scores the whole run afresh: the best of many spans would overstate it."""
        rows = np.flatnonzero(run & (self.companion == person))
        signals = signal(self.poses.take(rows))
        order = np.argsort(-signals, kind="stable")
        rows, signals = rows[order], signals[order]
        telling = int((signals >= signals[:FEWEST_PHOTOS].mean() / 3).sum())
        times = self.times[rows[:telling]]
        times = times[~np.isnan(times)]
        dates = (float(times.min()), float(times.max())) if len(times) else None
        return Stint(
            person,
            self._probabilities(run)[person],
            dates,
            tuple(self.poses.photo[rows].tolist()),
            telling,
        )

    def _probabilities(self, span: Mask) -> dict[int, float]:
        pairs = describe(self.poses.take(span))
        own = (pairs.first == self.owner) | (pairs.second == self.owner)
        people = (pairs.first + pairs.second - self.owner)[own]
        probabilities = self.model.probability(pairs.features)[own]
        return dict(zip(people.tolist(), probabilities.tolist(), strict=True))


def _with(new: Stint, stints: list[Stint]) -> list[Stint]:
    """A stint replaces those that it covers, unless that would lose something that they show."""
    covered = [old for old in stints if _covers(new, old)]
    stronger = [old for old in covered if _outranks(old, new)]
    if new.probability < LEAST_PROBABILITY or (stronger and new.confidence is Confidence.LOW):
        return stints
    # One holiday with a friend must neither hide nor split the person who stands out for years.
    known = any(old.person == new.person for old in covered)
    if known and any(old.person == new.person or _is_lasting(old) for old in stronger):
        return stints
    return [*(old for old in stints if old in stronger or old not in covered), new]


def _is_lasting(stint: Stint) -> bool:
    return stint.dates is not None and stint.dates[1] - stint.dates[0] >= SPAN_DAYS / 2 * DAY


def _covers(new: Stint, old: Stint) -> bool:
    if new.person == old.person:
        return not set(new.photos).isdisjoint(old.photos)
    if not (new.dates and old.dates):
        return False
    (start, end), (old_start, old_end) = new.dates, old.dates
    shorter = min(end - start, old_end - old_start)
    return min(end, old_end) - max(start, old_start) >= shorter / 2


def _outranks(old: Stint, new: Stint) -> bool:
    if old.person == new.person:
        return old.confidence.rank > new.confidence.rank
    return old.confidence is Confidence.HIGH or old.probability >= new.probability
