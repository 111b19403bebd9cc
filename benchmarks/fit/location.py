"""Fits the place link, and its rates among accounts from anywhere and from one town."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace
from scipy.optimize import minimize

from benchmarks.accuracy import link_pairs as data
from benchmarks.fit.calibration import pooled_calibration
from benchmarks.fit.export import fit_rising
from privaudit.analyzers.common.fitted import Features, Logistic, as_matrix
from privaudit.analyzers.common.geometry import Floats, Mask
from privaudit.analyzers.link.location import features as product
from privaudit.analyzers.link.location.comparing import (
    FOR_SAME_TOWN,
    MODELS,
    LocationModels,
    PositionModel,
)
from privaudit.model.account import Account

_SOURCES = {
    "sites": lambda: data.across_sites().sampled(30_000),
    "sites nearby": lambda: data.across_sites().sampled(0, data.across_sites().are_neighbours),
    "categories": lambda: data.by_category().sampled(8_000),
    "months": lambda: data.by_month().sampled(5_000),
    "new york": lambda: data.whole_accounts().sampled(5_000),
    "gowalla": lambda: data.whole_accounts("gowalla-nyc/checkins").sampled(4_000),
    "long lives": lambda: data.long_lives().sampled(1_200),
    "names": lambda: data.by_name().sampled(12_000),
}
_TRAINING = {"sites": 1.0, "categories": 1.0, "months": 0.3}
"""With each set's weight. Splitting by month flatters a matcher, so it counts for less."""
_NEIGHBOURS = {"sites nearby": 8.0, "new york": 1.0, "gowalla": 0.7, "long lives": 0.5}
"""Two accounts of one person are mostly on two sites, so that set counts for most."""
_ONE_CITY = "one_city"
"""Lets the sets in which everybody shares a city have an intercept of their own. Models keep it."""
_SIZES = ("size_smaller", "size_larger")
_MOMENTS = ("together", "never_apart")
_TRUE_WEIGHT, _ODDS_AGAINST, _PENALTY = 300, 30, 15
_CROWDED_QUANTILE = 0.97


class Table(NamedTuple):
    features: Features
    same: Mask
    folds: np.ndarray
    are_neighbours: Mask

    def rows(self, chosen: Mask, without: int | None) -> Features:
        """Neither person of a pair is in the fold `without`."""
        kept = chosen & (self.folds != without).all(axis=1)
        return {name: column[kept] for name, column in self.features.items()}


def _pair_features(first: Account, second: Account) -> dict[str, float]:
    one, other = product.spots_of(first), product.spots_of(second)
    if one is None or other is None:
        return product.name_features(product.venues_of(first), product.venues_of(second))
    moments = product.Moments.of(one.prints, other.prints)
    return product.place_features(one, other) | product.moment_features(moments)


@cache
def table_of(source: str) -> Table:
    pairs = _SOURCES[source]()
    rows = [_pair_features(*pair) for pair in pairs.accounts()]
    features = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    neighbours = ~pairs.same if source == "names" else pairs.are_neighbours
    return Table(features, pairs.same, pairs.folds, neighbours)


def _joined(parts: Iterable[tuple[Features, float]]) -> tuple[Features, Floats]:
    """The rows of all parts, and weights that give each part its total."""
    tables, totals = zip(*parts, strict=True)
    sizes = [len(table[_SIZES[0]]) for table in tables]
    features = {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
    return features, np.repeat(np.divide(totals, sizes), sizes)


def _rising(sets: dict[str, float], without: int | None, ignored: tuple[str, ...]) -> Logistic:
    """More agreement never lowers its log ratio."""
    parts = []
    for source, weight in sets.items():
        for same, odds in ((True, 1), (False, _ODDS_AGAINST)):
            rows = table_of(source).rows(table_of(source).same == same, without)
            ones = np.ones_like(rows[_SIZES[0]])
            marks = {_ONE_CITY: ones * (source != "sites"), "same": ones * same}
            parts.append(({**rows, **marks}, weight * odds * _TRUE_WEIGHT))
    features, weights = _joined(parts)
    kept = {n: c for n, c in features.items() if not n.startswith(("same", "size_busy", *ignored))}
    model = fit_rising(kept, features["same"] == 1, weights, (*_SIZES, _ONE_CITY), _PENALTY)
    slopes = dict(zip(model.features, model.weights, strict=True))
    intercept = model.intercept + slopes.pop(_ONE_CITY) + math.log(_ODDS_AGAINST)
    return Logistic(tuple(slopes), intercept, tuple(slopes.values()))


def _size_slopes(model: PositionModel, features: Features, weights: Floats) -> list[float]:
    """How the scores of the closest strangers rise with size, by quantile regression."""
    scores, sizes = model.log_odds(features), as_matrix(features, (*_SIZES, "size_busy"))

    def loss(beta: Floats) -> float:
        error = scores - beta[0] - sizes @ beta[1:]
        return weights @ np.maximum(_CROWDED_QUANTILE * error, (_CROWDED_QUANTILE - 1) * error)

    return minimize(loss, np.zeros(1 + sizes.shape[1]), method="Powell").x[1:].tolist()


def _from_anywhere(model: PositionModel, without: int | None) -> Iterator[tuple[Floats, float]]:
    """Scores and their shares. Neighbours make the tail, so all of them are used, not a sample."""
    sites, nearby = table_of("sites"), table_of("sites nearby")
    share = float(sites.are_neighbours[~sites.same].mean())
    yield model.log_odds(nearby.rows(nearby.are_neighbours, without)) + FOR_SAME_TOWN, share
    far = sites.rows(~sites.same & ~sites.are_neighbours, without)
    yield model.log_odds(far) + FOR_SAME_TOWN, 1 - share


def fit_models(without: int | None = None) -> LocationModels:
    """`without` is a fold of people to leave out."""
    model = PositionModel(*(_rising(_TRAINING, without, each) for each in (_MOMENTS, ())), 0.0)
    neighbours = [
        (table_of(source).rows(table_of(source).are_neighbours, without), weight)
        for source, weight in _NEIGHBOURS.items()
    ]
    features, weights = _joined(neighbours)
    *slopes, busy_allowance = _size_slopes(model, features, weights)
    model = replace(model, busy_allowance=busy_allowance)
    usual = float(np.median(as_matrix(features, _SIZES), axis=0) @ slopes)
    crowding = Logistic(_SIZES, -usual, tuple(slopes))
    in_town = ((model.log_odds(f) - crowding.log_odds(f), weight) for f, weight in neighbours)
    people = len(data.across_sites().left)
    return LocationModels(
        positions=model,
        anywhere=pooled_calibration(_from_anywhere(model, without), people),
        crowding=crowding,
        nearby=pooled_calibration(in_town, people),
        names=_rising({"names": 1}, without, ()),
    )


def refit() -> None:
    MODELS.write_bytes(msgspec.json.encode(fit_models()) + b"\n")
