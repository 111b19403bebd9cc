"""Accuracy and calibration of `link.location`."""

import argparse
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain

import msgspec
import numpy as np
from msgspec.structs import replace

from benchmarks.accuracy import link_baselines
from benchmarks.accuracy.link_pairs import (
    FOLDS,
    Pairs,
    across_sites,
    by_category,
    by_month,
    by_name,
    by_venue,
    found_at_one_percent,
    long_lives,
    ranked_first,
    whole_accounts,
)
from benchmarks.fit.calibration import calibration_of
from benchmarks.fit.export import fit_rising, fit_trees
from privaudit.analyzers.common.comparison import Calibration
from privaudit.analyzers.common.fitted import Features, Logistic, Model
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.link.location import features as product
from privaudit.analyzers.link.location.comparing import (
    FEW_SPOTS,
    MODELS,
    LocationModels,
    PositionModel,
)
from privaudit.model.account import Account

Source = Callable[[], Pairs]
Fit = Callable[[Features, Mask, Floats], Model]
Scorer = Model | PositionModel

TRAINING: dict[Source, float] = {across_sites: 1.0, by_category: 1.0, by_month: 0.3}
"""With each set's weight. Splitting by month flatters a matcher, so it counts for less."""
NEIGHBOURS = (across_sites, by_category, by_month, whole_accounts, long_lives)

_ONE_CITY = "one_city"
"""Lets the sets in which everybody shares a city have an intercept of their own. Models keep it."""
_SIZES = ("size_smaller", "size_larger")
_TRUE_WEIGHT, _ODDS_AGAINST, _MOST_UNRELATED = 300, 30, 12_000
_PENALTY = 15
_ONE_IN_100 = math.log(100)
_SIZE_BANDS = np.log([10, FEW_SPOTS + 0.5, 50, 100, 200, 280])
_FEWEST_IN_BAND = 500
_SAME_CITY_M = 25_000


def _pair_features(first: Account, second: Account) -> dict[str, float]:
    one, other = product.spots_of(first), product.spots_of(second)
    if one is None or other is None:
        return product.name_features(product.venues_of(first), product.venues_of(second))
    moments = product.Moments.of(one.prints, other.prints)
    return product.place_features(one, other) | product.moment_features(moments)


@cache
def features_of(source: Source) -> Features:
    rows = (_pair_features(*pair) for pair in source().accounts())
    first = next(rows)
    table = np.array([np.fromiter(row.values(), float) for row in chain([first], rows)])
    return dict(zip(first, table.T, strict=True))


def _select(features: Features, rows: Mask | Indices) -> Features:
    return {name: column[rows] for name, column in features.items()}


def _training(sets: dict[Source, float], without: int | None) -> tuple[Features, Mask, Floats]:
    """Neither person of a training pair is in the fold `without`."""
    random = np.random.default_rng(0)
    parts = []
    for source, weight in sets.items():
        same, allowed = source().same, (source().folds != without).all(axis=1)
        unrelated = random.permutation(np.flatnonzero(allowed & ~same))[:_MOST_UNRELATED]
        for rows, total in ((np.flatnonzero(allowed & same), 1), (unrelated, _ODDS_AGAINST)):
            weights = np.full(len(rows), weight * total * _TRUE_WEIGHT / len(rows))
            city = {_ONE_CITY: np.full(len(rows), float(source is not across_sites))}
            parts.append(({**_select(features_of(source), rows), **city}, same[rows], weights))
    tables, truth, all_weights = zip(*parts, strict=True)
    features = {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
    return features, np.concatenate(truth), np.concatenate(all_weights)


def rising(features: Features, truth: Mask, weights: Floats) -> Logistic:
    """More agreement never lowers its log ratio."""
    model = fit_rising(features, truth, weights, (*_SIZES, _ONE_CITY), _PENALTY)
    slopes = dict(zip(model.features, model.weights, strict=True))
    intercept = model.intercept + slopes.pop(_ONE_CITY) + math.log(_ODDS_AGAINST)
    return Logistic(tuple(slopes), intercept, tuple(slopes.values()))


def _only(*starts: str) -> Callable[[Features, Mask, Floats], Logistic]:
    def fit(features: Features, truth: Mask, weights: Floats) -> Logistic:
        wanted = (*starts, *_SIZES, _ONE_CITY)
        kept = {name: column for name, column in features.items() if name.startswith(wanted)}
        return rising(kept, truth, weights)

    return fit


def _trees(features: Features, truth: Mask, weights: Floats) -> Model:
    rises = [int(not name.startswith(("size", _ONE_CITY))) for name in features]
    settings = {"max_depth": 4, "max_features": 0.3, "l2_regularization": 10}
    return fit_trees(features, truth, weights, monotonic_cst=rises, max_iter=80, **settings)


_KERNELS = ("cosine", "less_covered", "more_covered")
_PLACES = (*_KERNELS, "shared_rarity", "best_place", "common_places", "main_places")
_PLACES += ("less_foreseen", "more_foreseen")
_EVERYTHING = (*_PLACES, "together", "never_apart")
CANDIDATES: dict[str, Fit] = {
    "Common places": _only("common_places"),
    "Multi-scale coverage": _only(*_KERNELS[1:]),
    "Rarity-weighted cosines": _only("cosine"),
    "Habit against population": _only("less_foreseen", "more_foreseen"),
    "All place features": _only(*_PLACES),
    "Places and moments, boosted trees": _trees,
    "Places and moments, logistic": _only(*_EVERYTHING),
}
BASELINES = {
    "Paper: 10 km grid": link_baselines.grid,
    "Paper: 10,000 soft clusters": link_baselines.soft_clusters,
    "Paper: 1 s timing": link_baselines.same_second,
    "Population TF-IDF, 1 km": link_baselines.tf_idf,
}


def _shipped(without: int | None) -> PositionModel:
    training = _training(TRAINING, without)
    places, everything = (_only(*starts)(*training) for starts in (_PLACES, _EVERYTHING))
    model = PositionModel(places, everything, 0.0)
    busy = [
        _select(features_of(source), rows)
        for source, rows in _bands(without)
        if features_of(source)["size_busy"][rows].min() > 0
    ]
    # No true likelihood ratio passes 100 for more than one unrelated pair in 100.
    while any(np.quantile(model.log_odds(band), 0.99) > _ONE_IN_100 for band in busy):
        model = replace(model, busy_allowance=round(model.busy_allowance + 0.05, 2))
    return model


@cache
def shipped_models() -> list[Scorer]:
    return [_shipped(fold) for fold in range(FOLDS)]


def _fold_models(fit: Fit, sets: dict[Source, float]) -> list[Scorer]:
    return [fit(*_training(sets, fold)) for fold in range(FOLDS)]


def held_out(source: Source, models: Sequence[Scorer]) -> Floats:
    """Each pair's score from the model that never saw its first person."""
    fold = source().folds[:, 0]
    scores = np.empty(len(fold))
    features = {**features_of(source), _ONE_CITY: np.ones(len(fold))}
    for number, model in enumerate(models):
        scores[fold == number] = model.log_odds(_select(features, fold == number))
    return scores


def neighbours(source: Source) -> Mask:
    """Unrelated pairs whose most visited places are in one city."""
    near = features_of(source)["main_places_near"] >= -np.log1p(_SAME_CITY_M / product.COMMON_M)
    return near & ~source().same


def _bands(without: int | None) -> Iterator[tuple[Source, Mask]]:
    """Each set's neighbours, by the size of the smaller account."""
    for source in NEIGHBOURS:
        allowed = neighbours(source) & (source().folds != without).all(axis=1)
        band = np.digitize(features_of(source)["size_smaller"], _SIZE_BANDS)
        for number in np.flatnonzero(np.bincount(band[allowed]) >= _FEWEST_IN_BAND):
            yield source, allowed & (band == number)


@cache
def calibration(without: int | None, only_small: bool) -> Calibration:
    """At each rate, the highest score of any band, so that no kind of pair is flattered."""
    levels = np.linspace(0, 1, 50_001)
    scores = {source: held_out(source, shipped_models()) for source in NEIGHBOURS}
    quantiles = [
        np.quantile(scores[source][rows], levels)
        for source, rows in _bands(without)
        if not only_small or _is_small(source)[rows].all()
    ]
    return calibration_of(np.max(quantiles, axis=0), len(across_sites().left))


def _is_small(source: Source) -> Mask:
    small: Mask = features_of(source)["size_smaller"] < np.log(FEW_SPOTS + 0.5)
    return small


def held_out_calibrations(source: Source) -> list[Calibration]:
    """For each pair, from the folds that its first person is not in."""
    kinds = zip(source().folds[:, 0].tolist(), _is_small(source).tolist(), strict=True)
    return [calibration(*kind) for kind in kinds]


def five_rows() -> tuple[Mask, Mask]:
    """People with five rows or more on each site: against accounts as full, and against all."""
    pairs = across_sites()
    sides = {n: (account, pairs.right[n]) for n, account in pairs.left.items()}
    full = [n for n, both in sides.items() if min(len(each.posts) for each in both) >= 5]
    queries = np.isin(pairs.people[:, 0], full)
    candidates = [n for n, account in pairs.right.items() if len(account.posts) >= 5]
    return queries & np.isin(pairs.people[:, 1], candidates), queries


def accuracy(scores: Floats, pairs: Pairs, rows: Mask | slice = slice(None)) -> str:
    found = found_at_one_percent(scores[rows], pairs.same[rows])
    return f"{found:.1%} / {ranked_first(scores[rows], pairs.people[rows]):.1%}"


def _methods() -> Iterator[tuple[str, Callable[[Source], Floats]]]:
    yield "Shipped", partial(held_out, models=shipped_models())
    for title, baseline in BASELINES.items():
        yield title, lambda source, score=baseline: score(source())  # type: ignore[misc]
    for title, fit in CANDIDATES.items():
        yield title, partial(held_out, models=_fold_models(fit, TRAINING))


def _report_accuracy() -> None:
    both, five = five_rows()
    print("Found at 1% false / ranked first")
    print("| Method | 5+ a side | 5+ against all | All links | One city | Sparse | Gowalla |")
    for title, score in _methods():
        sites, city, gowalla = map(score, (across_sites, by_category, by_venue))
        cells = (
            accuracy(sites, across_sites(), both),
            accuracy(sites, across_sites(), five),
            accuracy(sites, across_sites()),
            accuracy(city, by_category()),
            accuracy(sites, across_sites(), ~five),
            accuracy(gowalla, by_venue()),
        )
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
    names = held_out(by_name, _fold_models(rising, {by_name: 1}))
    print(f"Venue names, {by_name().same.sum():,} people: {accuracy(names, by_name())}")
    alarming = np.mean(names[~by_name().same] >= _ONE_IN_100)
    print(f"  unrelated pairs with an estimate of 1% or less: {alarming:.2%}")


def _report_calibration() -> None:
    print("| Pairs | Count | Given 1% or less | Given 0.1% or less |")
    for source in (*NEIGHBOURS, by_venue):
        scores = held_out(source, shipped_models())
        rates = np.array(list(map(Calibration.rate, held_out_calibrations(source), scores)))
        size = features_of(source)["size_smaller"]
        groups = {
            "unrelated": ~source().same,
            "neighbours": neighbours(source),
            "the busiest tenth": neighbours(source) & (size >= np.quantile(size, 0.9)),
            "one person": source().same,
        }
        for title, rows in groups.items():
            if rows.any():
                shares = " | ".join(f"{np.mean(rates[rows] <= cut):.2%}" for cut in (0.01, 0.001))
                print(f"| {source.__name__}, {title} | {rows.sum():,} | {shares} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="write the shipped models first")
    if parser.parse_args().fit:
        names = rising(*_training({by_name: 1}, None))
        models = LocationModels(
            _shipped(None), calibration(None, True), calibration(None, False), names
        )
        MODELS.write_bytes(msgspec.json.encode(models) + b"\n")
    _report_calibration()
    _report_accuracy()


if __name__ == "__main__":
    main()
