"""Who is tied to the owner: a companion by their meetings, and others by check-in tags."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.common.fitted import Features, Model, load_models, sigmoid
from privaudit.analyzers.common.footprints import Footprints
from privaudit.analyzers.common.geometry import Floats
from privaudit.analyzers.common.owner import own_names
from privaudit.analyzers.ties.features import ONLY_IN_PASSING, describe
from privaudit.analyzers.ties.meetings import MEETING_SECONDS, Meetings, meetings_of
from privaudit.analyzers.ties.traces import Trace, trace_of
from privaudit.model.account import Account
from privaudit.model.records import Person, Post, PostKind
from privaudit.model.wording import folded

MODELS = Path(__file__).with_name("models.json")
STRANGERS = Path(__file__).with_name("strangers.json")
"""The scores of pairs who met without being friends."""
_IN_PASSING = 0.15
"""Keeps what a commute explains below every reported level."""


@dataclass(frozen=True, eq=False, repr=False)
class Tie:
    trace: Trace
    """The owner's."""
    meetings: Meetings
    score: float
    """The probability that two people with such meetings are friends; 0 without a meeting."""

    @property
    def false_match_rate(self) -> float:
        """The share of strangers who score as high, among those who were ever at one place."""
        return _strangers().rate(self.score)

    @property
    def moments(self) -> Footprints:
        """The owner's side of every meeting, closest in time first. See `records()`."""
        nearest = self.meetings.nearest
        rows = np.flatnonzero(nearest.met)
        return self.trace.prints[rows[np.argsort(nearest.seconds[rows], kind="stable")]]


def tie_between(owner: Account, companion: Account) -> Tie | NothingToCompare:
    me, other = trace_of(owner), trace_of(companion)
    for trace, whose in ((me, "your"), (other, "their")):
        if not len(trace.prints):
            return NothingToCompare(f"none of {whose} visible records has coordinates and an hour")
    times = (me.prints.times, other.prints.times)
    if max(each[0] for each in times) >= min(each[-1] for each in times) + MEETING_SECONDS:
        return NothingToCompare("your positions and theirs are from different periods")
    meetings = meetings_of(me, other)
    if not len(meetings.mine):
        return Tie(me, meetings, 0.0)
    features = {name: np.array([value]) for name, value in describe(me, other, meetings).items()}
    return Tie(me, meetings, float(probability(features, load_models(MODELS))[0]))


def probability(features: Features, models: Mapping[str, Model]) -> Floats:
    """The chance of a friendship, from boosted trees and a logistic regression in equal parts."""
    log_odds = (models["trees"].log_odds(features) + models["logistic"].log_odds(features)) / 2
    return sigmoid(log_odds) * np.where(features[ONLY_IN_PASSING] > 0, _IN_PASSING, 1)


def tagged_checkins(account: Account) -> list[tuple[Person, list[Post]]]:
    """Each person whom the owner tagged at a place, with those posts; the most tagged first."""
    own = own_names(account)
    people: dict[str, Person] = {}
    posts: dict[str, list[Post]] = defaultdict(list)
    for post in account.posts:
        if post.place and post.kind is not PostKind.REPOST:
            for key, person in {each.identity: each for each in post.tagged}.items():
                if key and own.isdisjoint((folded(person.name), folded(person.handle))):
                    people.setdefault(key, person)
                    posts[key].append(post)
    return sorted(((people[key], posts[key]) for key in people), key=lambda pair: -len(pair[1]))


@cache
def _strangers() -> Calibration:
    return msgspec.json.decode(STRANGERS.read_bytes(), type=Calibration)
