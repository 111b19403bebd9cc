"""Chooses strangers to rate, and learns from the ratings which friends bring riskier ones."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax
from sklearn.cluster import AgglomerativeClustering, KMeans

from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.friends import predictors
from privaudit.analyzers.friends.layout import OWN_VARIANCE, layout_of
from privaudit.analyzers.friends.network import FriendNetwork
from privaudit.analyzers.friends.people import NetworkMember

_FEWEST_PER_SIDE = 4
_PRIORS = {"friend_means": 0.1, "like_friends": 0.65, "one_group": 0.25}
_MOST_RATINGS = 1000  # the fits grow with the cube
_FOLDS = 10
_SHUFFLES = 399
_NOISE_SHARE = 0.9
"""Of the ratings' standard deviation."""
_RATINGS_PER_KIND = 20
_MOST_KINDS = 26


class Undecidable(Exception):
    """The message tells the user why the ratings settle nothing."""


@dataclass(frozen=True, repr=False)
class Assessment:
    ranking: tuple[NetworkMember, ...]
    """The friends, from the one who raises ratings most."""
    model: str
    """The one that best predicts held-out ratings."""
    error_cut: float
    """The share of the held-out error that it removes, against ignoring mutual friends."""
    p_value: float
    """The share of shuffled ratings for which some model removes as much."""
    risky: tuple[NetworkMember, ...]
    """The friends who stand apart at the top of the ranking. Empty if none do."""
    shift: float
    """How much higher their strangers were rated than the others."""
    shift_error: float
    raised_share: float
    """The share of the kinds of stranger that are rated higher through them."""


def worth_rating(network: FriendNetwork, rated: Collection[int] = ()) -> Iterator[int]:
    """Positions in `network.strangers`: each time, the one whose rating is least foreseeable.

    The order never depends on the answers, which keeps the permutation test valid.
    """
    layout = layout_of(network)
    design = np.column_stack([2 * layout.shares @ layout.points, np.ones(len(network.strangers))])
    doubt, variances = np.eye(design.shape[1]), (design**2).sum(axis=1)
    squares, asked = layout.shares.power(2), np.zeros(len(design))
    tie_breaks = 1 + 0.001 * np.random.default_rng(0).random(len(design))
    earlier = sorted(rated)
    for step in range(len(design)):
        if step < len(earlier):
            chosen = earlier[step]
        else:
            unfamiliar = squares @ (OWN_VARIANCE / (1 + squares.T @ asked))
            chosen = int(np.argmax(np.where(asked, -1, (variances + unfamiliar) * tie_breaks)))
            yield chosen
        asked[chosen] = 1
        learnt = doubt @ design[chosen] / np.sqrt(1 + variances[chosen])
        doubt -= np.outer(learnt, learnt)
        variances -= (design @ learnt) ** 2


def assess(network: FriendNetwork, ratings: Mapping[int, int]) -> Assessment:
    """`ratings` are by position in `network.strangers`."""
    layout = layout_of(network)
    rated = np.sort(np.random.default_rng(0).permutation(sorted(ratings))[:_MOST_RATINGS])
    labels = np.array([ratings[index] for index in rated], float)
    if not np.ptp(labels):
        raise Undecidable("they are all the same")
    baseline = predictors.baseline_of(layout, rated)
    one_group = predictors.one_group(layout, rated, baseline)
    reached = one_group.reaches.sum(axis=0)
    if np.minimum(reached, len(rated) - reached).max() < _FEWEST_PER_SIDE:
        raise Undecidable("too few of those people come through the same friends, or nearly all do")
    models: dict[str, predictors.Predictor] = {
        "friend_means": predictors.FriendMeans(layout.links[rated]),
        "like_friends": predictors.like_friends(layout, rated, baseline),
        "one_group": one_group,
    }
    scaled = (labels - labels.mean()) / (_NOISE_SHARE * labels.std())
    shuffled = np.random.default_rng(0).permuted(np.tile(scaled, (_SHUFFLES, 1)), axis=1)
    columns = np.vstack([scaled, shuffled]).T
    errors = np.array([_held_out_error(model, columns) for model in models.values()])
    # Each shuffle also gets its best model, so the choice among them is paid for.
    cuts = 1 - errors.min(axis=0) / _held_out_error(baseline, columns)
    # A model counts by the held-out ratings' likelihood, tempered since the folds overlap.
    likelihoods = -len(rated) / 4 * np.log(errors[:, 0].clip(1e-9))
    weights = softmax(likelihoods + np.log([_PRIORS[name] for name in models]))
    effects = weights @ [model.effects(columns[:, :1])[:, 0] for model in models.values()]
    top = _top_group(effects)
    exposure = layout.shares[rated] @ top
    through = exposure > exposure.min()
    shift, error = _difference(labels, through)
    order = np.argsort(-effects, kind="stable")
    return Assessment(
        ranking=tuple(layout.friends[index] for index in order),
        model=[*models][errors[:, 0].argmin()],
        error_cut=float(cuts[0]),
        p_value=float((cuts >= cuts[0]).mean()),
        risky=tuple(layout.friends[index] for index in order if top[index] and shift > 0),
        shift=shift,
        shift_error=error,
        raised_share=_raised_share(labels, through, kinds_of(layout.frequencies[rated])),
    )


def _held_out_error(model: predictors.Predictor, ratings: Floats) -> Floats:
    """For each column, the squared error of predicting every rating without its fold."""
    folds = np.random.default_rng(0).permutation(len(ratings)) % _FOLDS
    misses = [(model.predict(folds != n, ratings) - ratings)[folds == n] for n in range(_FOLDS)]
    error: Floats = (np.vstack(misses) ** 2).sum(axis=0)
    return error


def _top_group(effects: Floats) -> Mask:
    """The upper of the two groups into which the effects best split."""
    if np.ptp(effects) < 1e-6:
        return np.zeros(len(effects), bool)
    split = KMeans(2, init=[[effects.min()], [effects.max()]], n_init=1).fit(effects[:, None])
    return np.asarray(split.labels_ == 1)


def _difference(labels: Floats, inside: Mask) -> tuple[float, float]:
    """The mean rating inside less that outside, and its standard error."""
    if not inside.any():
        return 0.0, 0.0
    sides = labels[inside], labels[~inside]
    error = np.sqrt(sum(side.var() / len(side) for side in sides))
    return float(sides[0].mean() - sides[1].mean()), float(error)


def kinds_of(frequencies: Floats) -> Indices:
    """Kinds of stranger, by complete linkage of their social frequencies."""
    rows, row = np.unique(frequencies, axis=0, return_inverse=True)
    count = min(len(frequencies) // _RATINGS_PER_KIND, _MOST_KINDS, len(rows))
    if count < 2:
        return np.zeros(len(frequencies), np.intp)
    return np.asarray(AgglomerativeClustering(count, linkage="complete").fit_predict(rows)[row])


def _raised_share(labels: Floats, through: Mask, kinds: Indices) -> float:
    """A kind that only comes through the group is held against all other strangers."""
    raised = []
    for kind in np.unique(kinds[through]):
        others = ~through & (kinds == kind) if (~through & (kinds == kind)).any() else ~through
        raised.append(labels[through & (kinds == kind)].mean() > labels[others].mean())
    return float(np.mean(raised)) if raised else 0.0
