"""`link.location`: two accounts that post from the same places."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.common.evidence import in_turns, place_evidence
from privaudit.analyzers.common.fitted import Features, Logistic
from privaudit.analyzers.common.geometry import Floats, Indices, Mask, cluster
from privaudit.analyzers.common.nearby import located_records, records_near
from privaudit.analyzers.contract import Scene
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
from privaudit.analyzers.link.rules import LOCATION
from privaudit.analyzers.link.signal import Match, Nearby, Signal
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Evidence
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import Post
from privaudit.model.wording import counted

MODELS = Path(__file__).with_name("models.json")
FOR_SAME_TOWN = 3.4
"""What sharing a town adds to the log ratio: about 1 pair of accounts in 30 does."""

_NEARBY_M = 2_500
_SAME_TOWN_M = 30_000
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
    """Each model's log odds are a log-likelihood ratio, against a stranger in the same town."""

    positions: PositionModel
    anywhere: Calibration
    """Of the log ratio plus `FOR_SAME_TOWN`."""
    crowding: Logistic
    """How much higher than usual neighbours of these sizes score."""
    nearby: Calibration
    """Of the log ratio less `crowding`."""
    names: Logistic


@cache
def load_models() -> LocationModels:
    return msgspec.json.decode(MODELS.read_bytes(), type=LocationModels)


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    by_position, by_name = _by_position(first, second), _by_name(first, second)
    to_beat = max(by_position.log_ratio - FOR_SAME_TOWN, 0) if by_position else -np.inf
    if by_name and by_name.log_ratio > to_beat:
        return by_name
    if by_position:
        return by_position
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
    met = [np.flatnonzero(together[0]), np.unique(moments.partner[0, together[0]])]
    if moments.sparse is not one.prints:
        met.reverse()
    evidence = [
        spots.prints[np.append(rows, _near_first(spots, apart))].evidence(owner.id)
        for owner, spots, apart, rows in zip(
            (first, second), (one, other), nearest, met, strict=True
        )
    ]
    if common:
        found = f"posted from {counted(common, 'place')} in common"
    elif nearby:
        found = "posted from the same neighbourhoods"
    else:
        found = "posted from no neighbourhood in common"
    if days > 2 * np.mean(by_habit):
        found += f", and on {counted(days, 'day')} from one area within hours of each other"
    models = load_models()
    in_town = _log_ratio(models.positions, features)
    return Match(
        log_ratio=in_town + FOR_SAME_TOWN,
        unrelated=models.anywhere,
        nearby=Nearby(in_town - _log_ratio(models.crowding, features), models.nearby),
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
        log_ratio=_log_ratio(load_models().names, name_features(one, other)),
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
        f"Remove the place from old posts on {second.label}, so that they cannot be lined up with "
        f"those on {first.label}.",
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


def _fixes(match: Match, scene: Scene) -> Iterator[Fix]:
    """On either side: the shared towns, or every place. Neighbouring spots would match as well."""
    for account, other in (scene.accounts, scene.accounts[::-1]):
        own = [item for item in match.evidence if item.account == account.id]
        nearby = records_near(account, located_records(other)[1], _SAME_TOWN_M)
        everywhere = [Evidence.of(account.id, post) for post in account.posts if post.place]
        for records in (nearby, [*located_records(account)[0], *everywhere]):
            yield from fixes_for(Action.UNLOCATE, [*own, *records])


SIGNAL = Signal(
    rule=LOCATION,
    name="places",
    needs=("posts", "photos", "tracks"),
    compare=compare,
    distinctive=distinctive,
    fixes=_fixes,
)
