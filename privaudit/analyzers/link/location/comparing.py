"""`link.location`: two accounts that post from the same places."""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.common.evidence import in_turns, place_evidence
from privaudit.analyzers.common.fitted import Features, Logistic
from privaudit.analyzers.common.geometry import Floats, Indices, Mask, cluster
from privaudit.analyzers.link.location.features import (
    COMMON_M,
    OCCASIONS,
    Moments,
    Spots,
    Venues,
    moment_features,
    name_features,
    nearest_m,
    place_features,
    spots_of,
    venues_of,
)
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.model.account import Account
from privaudit.model.findings import Evidence, Rule
from privaudit.model.records import Post
from privaudit.model.wording import counted

LOCATION = Rule(
    "link.location",
    "Accounts that post from the same places",
    why="Few people go to the same set of places. Someone who knows one of your accounts can "
    "look for another that shows them.",
    method="Compares the accounts' places from one doorway up to one region, counting a quiet "
    "place for more than a city centre, and counts the days on which both were in one area at "
    "one time. Without coordinates it compares the names of venues.",
    remedy="Turn off location on the account that should stay apart, and remove the place from "
    "its old posts.",
)
MODELS = Path(__file__).with_name("models.json")
FEW_SPOTS = 24

_NEARBY_M = 2_500
_QUIET_RARITY = 4.6  # about 1,000 people a square kilometre
_OUTING = list(OCCASIONS).index("outing")


class PositionModel(msgspec.Struct, frozen=True):
    """One person's accounts are as likely to be used on the same outings as not."""

    places: Logistic
    places_and_moments: Logistic
    busy_allowance: float
    """Taken off for size, since two large accounts in one city overlap by chance."""

    def log_odds(self, features: Features) -> Floats:
        either = np.logaddexp(
            self.places.log_odds(features), self.places_and_moments.log_odds(features)
        )
        odds: Floats = either - np.log(2) - self.busy_allowance * features["size_busy"]
        return odds


class LocationModels(msgspec.Struct, frozen=True):
    """Each model's log odds are a log-likelihood ratio."""

    positions: PositionModel
    unrelated_if_small: Calibration
    """Where an account has at most `FEW_SPOTS`."""
    unrelated: Calibration
    names: Logistic


@cache
def _models() -> LocationModels:
    return msgspec.json.decode(MODELS.read_bytes(), type=LocationModels)


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    by_position, by_name = _by_position(first, second), _by_name(first, second)
    if by_position and by_name and by_name.log_ratio > max(by_position.log_ratio, 0):
        return by_name
    if match := by_position or by_name:
        return match
    if all(spots_of(each) or venues_of(each) for each in (first, second)):
        return NothingToCompare("one account has only positions, the other only venue names")
    return NothingToCompare("one account shows no place finer than a town")


def _log_ratio(model: Logistic | PositionModel, features: dict[str, float]) -> float:
    return float(model.log_odds({name: np.array([value]) for name, value in features.items()})[0])


def _by_position(first: Account, second: Account) -> Match | None:
    one, other = spots_of(first), spots_of(second)
    if one is None or other is None:
        return None
    moments = Moments.of(one.prints, other.prints)
    features = place_features(one, other) | moment_features(moments)
    nearest = nearest_m(one, other)
    common, nearby = (
        min(_places(one, nearest[0] <= reach), _places(other, nearest[1] <= reach))
        for reach in (COMMON_M, _NEARBY_M)
    )
    together = moments.together()[_OUTING]
    days, *by_habit = moments.days(together).tolist()
    met = {
        id(moments.sparse): np.flatnonzero(together[0]),
        id(moments.dense): np.unique(moments.partner[0, together[0]]),
    }
    evidence = [
        spots.prints[np.append(met[id(spots.prints)], _near_first(spots, apart))].evidence(owner.id)
        for owner, spots, apart in zip((first, second), (one, other), nearest, strict=True)
    ]
    is_small = min(len(one.points), len(other.points)) <= FEW_SPOTS
    if common:
        found = f"posted from {counted(common, 'place')} in common"
    elif nearby:
        found = "posted from the same neighbourhoods"
    else:
        found = "posted from no neighbourhood in common"
    if days > 2 * np.mean(by_habit):
        found += f", and on {counted(days, 'day')} from one area within hours of each other"
    return Match(
        log_ratio=_log_ratio(_models().positions, features),
        unrelated=_models().unrelated_if_small if is_small else _models().unrelated,
        summary=f"{first.label} and {second.label} {found}.",
        advice=_advice(first, second),
        evidence=in_turns(*evidence),
        measures={
            "common_places": common,
            "nearby_places": nearby,
            "days_together": days,
            "days_together_by_chance": round(float(np.mean(by_habit)), 1),
        },
    )


def _places(spots: Spots, chosen: Mask | slice) -> int:
    return int(cluster(spots.points[chosen], COMMON_M).max(initial=-1)) + 1


def _near_first(spots: Spots, nearest: Floats) -> Indices:
    """The moments near the other account's places, the closest and rarest first."""
    telling = np.where(nearest <= _NEARBY_M, spots.rarity / (nearest + COMMON_M), 0)
    by_moment = np.append(telling, 0)[np.minimum(spots.spot_of, len(telling))]
    return np.argsort(-by_moment, kind="stable")[: np.count_nonzero(by_moment)]


def _by_name(first: Account, second: Account) -> Match | None:
    one, other = venues_of(first), venues_of(second)
    if not one or not other:
        return None
    common = sorted(one.keys() & other.keys())
    placed = spots_of(first) and spots_of(second)
    # Positions tell a chain's branches apart, so names only speak where those are missing.
    if placed and all(_has_position(one[name]) and _has_position(other[name]) for name in common):
        return None
    return Match(
        log_ratio=_log_ratio(_models().names, name_features(one, other)),
        unrelated=None,
        summary=f"{first.label} and {second.label} name {counted(len(common), 'venue')} in common.",
        advice=_advice(first, second),
        evidence=in_turns(_naming(first, one, common), _naming(second, other, common)),
        measures={"common_places": len(common), "by_name": True},
    )


def _has_position(posts: list[Post]) -> bool:
    return any(post.place and post.place.lat is not None and post.time for post in posts)


def _naming(account: Account, venues: Venues, names: list[str]) -> tuple[Evidence, ...]:
    return place_evidence(account.id, (post for name in names for post in venues[name]))


def _advice(first: Account, second: Account) -> tuple[str, ...]:
    return (
        f"Remove the place from old posts on {first.label} or {second.label}, whichever should "
        "not lead to you, so that their places cannot be lined up.",
        "Turn off location for that account. Tagging a spot down the road still shows the area.",
    )


def distinctive(account: Account) -> str | None:
    spots, venues = spots_of(account), venues_of(account)
    if spots is None:
        return f"It names {counted(len(venues), 'venue')}." if venues else None
    places = _places(spots, slice(None))
    quiet = _places(spots, spots.rarity >= _QUIET_RARITY)
    at_least = "at least " if spots.spot_of.max() >= len(spots.points) else ""
    shown = f"It shows {at_least}{counted(places, 'place')}"
    if quiet:
        return f"{shown}, {quiet:,} where few people live, which makes it easier to match."
    return f"{shown} in busy areas" + (
        "; few people would share them all." if places >= 5 else ", as many other accounts do."
    )


SIGNAL = Signal(
    rule=LOCATION,
    name="places",
    needs=("posts", "photos", "tracks"),
    compare=compare,
    distinctive=distinctive,
)
