"""Who stands out beside the owner, and when. Adapts Creepic's timespans and monogamy filter."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from privaudit.analyzers.common.fitted import Model, load_models, sigmoid
from privaudit.analyzers.common.geometry import Floats, Mask
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.photos.features import companion_in, describe, signal
from privaudit.analyzers.photos.poses import Poses, heads_with, poses_of
from privaudit.model.levels import Confidence
from privaudit.model.records import Photo

MODELS = Path(__file__).with_name("models.json")
"""`partner` scores a companion. `chance` is the score that few albums without a partner reach."""
FEWEST_PHOTOS = 3
_MOST_PEOPLE = 3
_FEWEST_IN_A_SPAN = 5
_SPAN = 140.0 * DAY
_MARGINS = {Confidence.HIGH: 1.0, Confidence.MEDIUM: 0.0, Confidence.LOW: -2.5}
"""The least log odds above `chance` for each confidence."""
_CAUTION_PER_PHOTO = 0.008
"""Raises the medium and high margins, since `chance` was fitted on few large albums."""
_FITTED_PHOTOS = 100


@dataclass(frozen=True)
class Stint:
    """A stretch of time in which one person is visibly the owner's closest."""

    person: int
    log_odds: float
    confidence: Confidence
    dates: tuple[float, float] | None
    """Of the first and last telling photo, unless none is dated."""
    photos: tuple[int, ...]
    """Positions of the photos that show both, the most telling first."""
    telling: int
    """How many of them, from the first, carry the signal."""

    @property
    def probability(self) -> float:
        """The chance that onlookers would call the two a couple."""
        return float(sigmoid(np.array(self.log_odds)))


def closest_people(
    photos: Sequence[Photo], people: Sequence[Sequence[int | None]], owner: int
) -> list[Stint]:
    """Who visibly is the owner's closest person, and when; the latest first.

    `people` gives the person behind each face of each photo, as `People.in_photo` does, or None
    for a face that cannot be recognised.
    """
    poses = poses_of(heads_with(owner, photos, people))
    times = np.array([math.nan if photo.time is None else photo.time for photo in photos])
    return find_stints(poses, times[poses.photo], owner, load_models(MODELS))


def find_stints(
    poses: Poses, times: Floats, owner: int, models: Mapping[str, Model]
) -> list[Stint]:
    """`times` is for each row of `poses`, and NaN where there is no date.

    Spans double until one holds every photo, so a partner who is seldom pictured is still found
    beside a friend who fills the short spans.
    """
    search = _Search(poses, times, owner, models)
    stints: list[Stint] = []
    for spans, fewest in search.scales():
        winners = ((search.winner(span, fewest), span) for span in spans)
        for person, run in groupby(winners, lambda pair: pair[0]):
            if person is not None and (stint := search.stint(person, [span for _, span in run])):
                stints = _with(stint, stints)
    return sorted(stints, key=lambda stint: stint.dates[::-1] if stint.dates else (), reverse=True)


def reported(stints: Sequence[Stint]) -> list[Stint]:
    """The stints of the latest person, and of the likeliest others at medium confidence or more."""
    clear = (stint for stint in stints if stint.confidence is not Confidence.LOW)
    ranked = [*stints[:1], *sorted(clear, key=lambda stint: -stint.log_odds)]
    people = [*dict.fromkeys(stint.person for stint in ranked)][:_MOST_PEOPLE]
    return [stint for stint in stints if stint.person in people]


def album_size(poses: Poses) -> float:
    """The owner's photos with company, up to the most that `chance` was fitted on."""
    return min(len(np.unique(poses.photo)), _FITTED_PHOTOS)


def _least_scores(chance: Model, size: float) -> dict[Confidence, float]:
    """The log odds that each confidence takes. More photos give a friend more ways to stand out."""
    bar = float(chance.log_odds({"photos": np.array([size])})[0])
    return {
        level: bar + margin + (0 if level is Confidence.LOW else _CAUTION_PER_PHOTO * size)
        for level, margin in _MARGINS.items()
    }


class _Search:
    def __init__(
        self, poses: Poses, times: Floats, owner: int, models: Mapping[str, Model]
    ) -> None:
        self.poses, self.times, self.owner, self.model = poses, times, owner, models["partner"]
        self.companion = companion_in(poses, owner)
        self.bars = _least_scores(models["chance"], album_size(poses))

    def scales(self) -> Iterator[tuple[Iterator[Mask], int]]:
        """Spans that overlap by half, short to long, with the photos that a pair needs in one."""
        dated = self.times[(self.companion >= 0) & ~np.isnan(self.times)]
        span = _SPAN
        while len(dated) and span < np.ptp(dated):
            starts = np.arange(dated.min(), dated.max() - span / 2, span / 2)
            yield self._spans(starts, span), _FEWEST_IN_A_SPAN
            span *= 2
        # The last holds the undated photos too.
        yield iter([np.ones(len(self.times), bool)]), FEWEST_PHOTOS

    def _spans(self, starts: Floats, span: float) -> Iterator[Mask]:
        return ((self.times >= start) & (self.times <= start + span) for start in starts)

    def winner(self, span: Mask, fewest: int) -> int | None:
        """The likeliest companion in the span, if they have the photos and the score to count."""
        shared = np.bincount(self.companion[span & (self.companion >= 0)], minlength=1)
        if shared.max() < fewest:
            return None
        scores = self._log_odds(span).items()
        score, best = max((each, who) for who, each in scores if shared[who] >= FEWEST_PHOTOS)
        return best if shared[best] >= fewest and self._confidence(score) else None

    def stint(self, person: int, spans: list[Mask]) -> Stint | None:
        """Scores the spans afresh as one, since the best of many would overstate it."""
        run = np.logical_or.reduce(spans)
        log_odds = self._log_odds(run)[person]
        if not (confidence := self._confidence(log_odds)):
            return None
        rows = np.flatnonzero(run & (self.companion == person))
        signals = signal(self.poses.take(rows))
        order = np.argsort(-signals, kind="stable")
        rows, signals = rows[order], signals[order]
        telling = int((signals >= signals[:_FEWEST_IN_A_SPAN].mean() / 3).sum())
        times = self.times[rows[:telling]]
        times = times[~np.isnan(times)]
        dates = (float(times.min()), float(times.max())) if len(times) else None
        photos = tuple(self.poses.photo[rows].tolist())
        return Stint(person, log_odds, confidence, dates, photos, telling)

    def _confidence(self, log_odds: float) -> Confidence | None:
        return next((level for level, least in self.bars.items() if log_odds >= least), None)

    def _log_odds(self, span: Mask) -> dict[int, float]:
        companions = describe(self.poses.take(span), self.owner)
        scores = self.model.log_odds(companions.features)
        return dict(zip(companions.person.tolist(), scores.tolist(), strict=True))


def _with(new: Stint, stints: list[Stint]) -> list[Stint]:
    """The stints after adding one. It replaces those that it overlaps, unless they are stronger."""
    covered = [old for old in stints if _covers(new, old)]
    stronger = [old for old in covered if _outranks(old, new)]
    if stronger and new.confidence is Confidence.LOW:
        return stints
    # One holiday with a friend must neither hide nor split the person who stands out for years.
    known = any(old.person == new.person for old in covered)
    if known and any(old.person == new.person or _is_lasting(old) for old in stronger):
        return stints
    return [*(old for old in stints if old in stronger or old not in covered), new]


def _is_lasting(stint: Stint) -> bool:
    return stint.dates is not None and stint.dates[1] - stint.dates[0] >= _SPAN / 2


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
    return old.confidence is Confidence.HIGH or old.log_odds >= new.log_odds
