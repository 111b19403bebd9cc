"""Fits the models of the places analyzer. Every choice is made on inner folds of users."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy.optimize import minimize

from benchmarks.accuracy.checkins import as_account, rows_by_user
from benchmarks.data import rows
from benchmarks.fit.export import fit_logistic, fit_trees
from privaudit.analyzers.common.fitted import Features, Logistic, Model, as_matrix
from privaudit.analyzers.common.footprints import PLACE_RADIUS_M, Footprints, footprints
from privaudit.analyzers.common.geometry import Floats, Mask, cluster, metres, to_points
from privaudit.analyzers.places.features import candidates
from privaudit.analyzers.places.ranking import SAME_PLACE_M, Role, standing

_LABELS = {Role.HOME: "homes", Role.WORK: "offices"}
_CATEGORIES = {Role.HOME: ("Home (private)", "Residential"), Role.WORK: ("Office",)}
_FEWEST_CHECKINS = 6
_INNER_FOLDS = 4
_METRES_PER_DEGREE = 111_195


@dataclass(frozen=True)
class Example:
    features: Features
    right: Mask
    """Which candidates lie within 250 m of the truth."""
    target: Mask
    """The nearest of those."""


@dataclass(frozen=True, eq=False)
class User:
    number: int
    prints: Footprints
    truth: Floats
    is_scored: bool
    """Has a published label. The others have a weaker one, and only add to the fitting."""

    def random(self) -> np.random.Generator:
        return np.random.default_rng(self.number)

    def elsewhere(self) -> Footprints:
        return self.prints[metres(self.prints.points, self.truth) > SAME_PLACE_M]

    @cached_property
    def whole(self) -> list[Example]:
        return _examples([self.prints], self.truth)

    @cached_property
    def variants(self) -> list[Example]:
        """Accounts as exports hold them, half of them without the true place."""
        random = self.random()
        accounts = [
            variant
            for prints, keep in ((self.prints, self.truth), (self.elsewhere(), None))
            if len(prints)
            for variant in (
                prints,
                jittered(prints, 30, random),
                sampled(prints, 40, random),
                sampled(prints, 15, random),
                _few_places(prints, keep, random),
            )
        ]
        return _examples(accounts, self.truth)


def users(role: Role) -> list[User]:
    labels = {row["user"]: row for row in rows(f"foursquare-nyc-homes/{_LABELS[role]}.csv.gz")}
    found = []
    for user, checkins in rows_by_user("foursquare-nyc-homes/checkins").items():
        if user in labels:
            spot = labels[user]["lat"], labels[user]["lon"]
        else:
            fitting = [row for row in checkins if row["category"].startswith(_CATEGORIES[role])]
            spots = Counter((row["lat"], row["lon"]) for row in fitting)
            if max(spots.values(), default=0) < _FEWEST_CHECKINS:
                continue
            spot = spots.most_common(1)[0][0]
        truth = to_points(float(spot[0]), float(spot[1]))
        found.append(User(int(user), footprints(as_account(checkins)), truth, user in labels))
    return found


def jittered(prints: Footprints, sigma_m: float, random: np.random.Generator) -> Footprints:
    """As GPS fixes in place of venue pins."""
    north, east = random.normal(0, sigma_m / _METRES_PER_DEGREE, (2, len(prints)))
    lats, lons = prints.lats + north, prints.lons + east / np.cos(np.radians(prints.lats))
    is_venue = np.zeros(len(prints), bool)
    return replace(prints, lats=lats, lons=lons, points=to_points(lats, lons), is_venue=is_venue)


def sampled(prints: Footprints, count: int, random: np.random.Generator) -> Footprints:
    return prints[np.sort(random.permutation(len(prints))[:count])]


def folds(everyone: Sequence[User], count: int) -> Iterator[tuple[list[User], list[User]]]:
    """Users to fit on, and users to hold out."""
    shuffled = [everyone[row] for row in np.random.default_rng(0).permutation(len(everyone))]
    for fold in range(count):
        yield [user for n, user in enumerate(shuffled) if n % count != fold], shuffled[fold::count]


def fit(role: Role, training: Sequence[User]) -> tuple[str, dict[str, Model]]:
    """The name of the ranker that did best on inner folds, and the role's two models."""
    held_out = {
        name: [(ranker(_wholes(rest)), held) for rest, held in folds(training, _INNER_FOLDS)]
        for name, ranker in _RANKERS.items()
    }
    best = min(held_out, key=lambda name: sum(_surprise(*each) for each in held_out[name]))
    tops = [
        _top(ranker, example)
        for ranker, held in held_out[best]
        for user in held
        for example in user.variants
    ]
    calibration = fit_logistic(*_joined(tops), C=0.02)
    ranker = _RANKERS[best](_wholes(training))
    return best, {f"{role}_rank": ranker, f"{role}_calibration": calibration}


def _few_places(prints: Footprints, keep: Floats | None, random: np.random.Generator) -> Footprints:
    """One haunt and little else, so that being the only regular place proves nothing."""
    keep = prints.points[random.integers(len(prints))] if keep is None else keep
    labels = cluster(prints.points, PLACE_RADIUS_M)
    others = (random.random(labels.max() + 1) < random.choice([0, 0.05, 0.2]))[labels]
    return prints[others | (metres(prints.points, keep) <= PLACE_RADIUS_M)]


def _examples(accounts: list[Footprints], truth: Floats) -> list[Example]:
    examples = []
    for prints in accounts:
        if places := candidates(prints, cluster(prints.points, PLACE_RADIUS_M)):
            apart = metres(places.centres, truth)
            right = apart <= SAME_PLACE_M
            examples.append(Example(places.features, right, right & (apart == apart.min())))
    return examples


def _wholes(training: Sequence[User]) -> list[Example]:
    return [example for user in training for example in user.whole if example.right.any()]


def _joined(examples: list[Example], names: Sequence[str] = ()) -> tuple[Features, Mask]:
    columns = {
        name: np.concatenate([example.features[name] for example in examples])
        for name in names or examples[0].features
    }
    return columns, np.concatenate([example.target for example in examples])


def _top(ranker: Model, example: Example) -> Example:
    scores = ranker.log_odds(example.features)
    row = [scores.argmax()]
    features = {name: each[row] for name, each in standing(example.features, scores).items()}
    return Example(features, example.right[row], example.right[row])


def _surprise(ranker: Model, held: Sequence[User]) -> float:
    """The log loss of the choice. It is steadier than a count of hits on so few users."""
    total = 0.0
    for example in _wholes(held):
        scores = ranker.log_odds(example.features)
        total += np.logaddexp.reduce(scores) - np.logaddexp.reduce(scores[example.right])
    return total


def _fit_choice(examples: list[Example], penalty: float, names: Sequence[str] = ()) -> Logistic:
    """A conditional logit: each user picks one of their own places."""
    features, target = _joined(examples, names)
    matrix = as_matrix(features, tuple(features))
    mean, scale = matrix.mean(axis=0), matrix.std(axis=0)
    matrix = (matrix - mean) / scale
    user = np.repeat(np.arange(len(examples)), [len(example.right) for example in examples])

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = matrix @ weights
        totals = np.bincount(user, np.exp(scores))
        value = np.log(totals).sum() - scores[target].sum() + penalty * weights @ weights / 2
        return value, matrix.T @ (np.exp(scores) / totals[user] - target) + penalty * weights

    weights = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B").x / scale
    return Logistic(tuple(features), float(-weights @ mean), tuple(weights.tolist()))


_CORE = (
    *("all_days", "night_share", "office_share", "weekend_share", "office_hours", "morning"),
    *("evening", "varied_hours", "varied_days", "closes_day", "soon_left", "left_after_shift"),
)
_RANKERS: dict[str, Callable[[list[Example]], Model]] = {
    "choice, light penalty": partial(_fit_choice, penalty=4),
    "choice, heavy penalty": partial(_fit_choice, penalty=16),
    "choice, 12 features": partial(_fit_choice, penalty=4, names=_CORE),
    "logistic": lambda examples: fit_logistic(*_joined(examples), C=0.1),
    "boosted trees": lambda examples: fit_trees(
        *_joined(examples), max_depth=3, max_iter=80, max_features=0.3, l2_regularization=5
    ),
}
