"""Fits the cohorts and the model of the writing link, without the held-out writers.

The model learns from pairs that their cohorts have not seen: other writers of the same corpora,
and each whole corpus against cohorts that lack it. The second kind teaches it that a shared
dialect is no shared writer.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array, vstack
from sklearn.covariance import LedoitWolf
from sklearn.utils.extmath import randomized_svd

from benchmarks.accuracy import link_writers as data
from benchmarks.fit.calibration import highest_calibration
from benchmarks.fit.export import fit_trees
from privaudit.analyzers.common.fitted import Features
from privaudit.analyzers.common.geometry import Mask
from privaudit.analyzers.link.language.cohorts import COHORTS_FILE, Cohorts, pair_features
from privaudit.analyzers.link.language.comparing import (
    MODEL_FILE,
    SHORTEST,
    WritingModel,
    post_sizes,
    sample_of,
)
from privaudit.analyzers.link.language.habits import FAMILIES, Habits

_TRENDS = 16
_COMMONEST = 20
_STRANGERS = 4_000
_ODDS_AGAINST = 20
_LEFT_OUT_WEIGHT = 0.5
_WITHIN_LIMITS = {"distance": 0.985, "unseen_shapes": 0.97, "unseen_words": 0.985}
# Other sites and years differ from these, so no rate is finer than 1 in 300, or 1 in 1,000.
_PEOPLE_CREDITED = {"short": 30, "long": 100}
_MARGINS = {"short": 2.5, "long": 1}
"""Only the blogs are long enough to be cut to one subject. Short posts get a margin for it."""
_FEWEST_PAIRS = 500
_DIRECTIONS = {"alike": 1, "consistent": -1, "least": 0, "most": 0}


class Group(NamedTuple):
    """Accounts of one kind, each with its writer's number."""

    corpus: str
    weight: float
    sides: tuple[list[tuple[int, Habits]], ...]
    is_topic: bool = False
    is_short: bool = True

    def habits(self, without: int | None) -> list[Habits]:
        return [each for side in self.sides for number, each in side if _fold(number) != without]


class Scored(NamedTuple):
    features: Features
    same: Mask
    weight: float


def _fold(number: int) -> int:
    return number // 4 % 2


def _sides(people: data.Writers, cuts: int = 0, longest: int = 0) -> tuple[list, ...]:
    """With `cuts`, that many random samples of each account, of any length up to `longest`."""
    dice = random.Random(0)

    def cut(texts: data.Texts) -> data.Texts:
        shuffled, room = dice.sample(texts, len(texts)), 500 * (longest / 500) ** dice.random()
        return shuffled[: np.searchsorted(np.cumsum([*map(len, shuffled)]), room) + 1]

    def side(half: int) -> Iterator[tuple[int, Habits]]:
        for number, own in people.items():
            for texts in [cut(own[half]) for _ in range(cuts)] or [own[half]]:
                if sum(map(len, sample := sample_of(texts))) >= SHORTEST:
                    yield number, Habits.of([*sample])

    return [*side(0)], [*side(1)]


@cache
def _groups() -> list[Group]:
    messages, blogs = data.writers("messages", False), data.writers("blogs", False)
    topics = (
        Group("blogs", 0.25 if name == "politics" else 0.08, _sides(data.on_topic(blogs, t)), True)
        for name, t in data.FITTED_TOPICS.items()
    )
    return [
        Group("tweets", 1, _sides(data.writers("tweets", False, data.FEWEST_TWEETS))),
        Group("messages", 0.4, _sides(messages, 4, 12_000)),
        Group("blogs", 0.4, _sides(blogs, 1, 8_000)),
        Group("blogs", 0.4, _sides(blogs), is_short=False),
        *topics,
    ]


@cache
def fit_cohorts(corpora: tuple[str, ...], without: int | None = None) -> Cohorts:
    groups = [[g for g in _groups() if g.corpus == corpus] for corpus in corpora]
    shares = []
    for own in groups:
        short = [h for g in own if g.is_short and not g.is_topic for h in g.habits(without)]
        shares.append(
            sum(each.counts().any(axis=0).astype(int) for each in short) / (len(short) + 20)
        )
    mean = np.mean(shares, axis=0)
    commonest = np.argsort(-mean)[:, :_COMMONEST] + mean.shape[1] * np.arange(len(mean))[:, None]
    blank = np.zeros(0)
    cohorts = Cohorts(
        np.max(shares, axis=0).astype(np.float32), blank, commonest.ravel(), blank, blank
    )
    members = [[each for group in own for each in group.habits(without)] for own in groups]
    # A small corpus is given a say in the trends.
    rows = vstack(
        [
            csr_array(cohorts.weighed(each.counts().sum(axis=0)) * (2 if len(own) < 500 else 1))
            for own in members
            for each in own
        ]
    )
    trends = [
        randomized_svd(rows[row :: len(FAMILIES)], _TRENDS, n_iter=3, random_state=0)[2]
        for row in range(len(FAMILIES))
    ]
    traits = [np.array([*map(cohorts.traits, own)]) for own in members]
    return cohorts._replace(
        trends=np.array(trends),
        centres=np.array([each.mean(axis=0) for each in traits]),
        whitening=np.array([*map(_whitening, traits)]),
    )


def _whitening(traits: np.ndarray) -> np.ndarray:
    spread = traits.std(axis=0) + 1e-3
    return np.linalg.cholesky(LedoitWolf().fit(traits / spread).precision_) / spread[:, None]


def _scored(group: Group, views: Sequence[tuple[Cohorts, int]], weight: float) -> Scored:
    """Each view is the cohorts that one fold of the group's writers is set against."""
    dice, tables, truths = np.random.default_rng(0), [], []
    for cohorts, fold in views:
        sides = [[each for each in side if _fold(each[0]) == fold] for side in group.sides]
        features = pair_features(*([cohorts.style(h) for _, h in side] for side in sides))
        same = np.equal.outer(*([number for number, _ in side] for side in sides)).ravel()
        kept = same | (dice.random(len(same)) < _STRANGERS / len(same))
        tables.append({name: column[kept] for name, column in features.items()})
        truths.append(same[kept])
    return Scored(_joined(tables), np.concatenate(truths), weight)


def _joined(tables: Sequence[Features]) -> Features:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def fit_model(corpora: tuple[str, ...]) -> WritingModel:
    groups = [group for group in _groups() if group.corpus in corpora]
    folds = [(fit_cohorts(corpora, fold), fold) for fold in (0, 1)]
    known = [_scored(group, folds, group.weight) for group in groups]
    left_out = [
        _scored(group, [(fit_cohorts(others), 0)], _LEFT_OUT_WEIGHT * group.weight)
        for group in groups
        if not group.is_topic
        for others in [tuple(corpus for corpus in corpora if corpus != group.corpus)]
    ]
    every = known + left_out
    table = _joined([each.features for each in every])
    table = {name: column for name, column in table.items() if name.split("_")[0] in _DIRECTIONS}
    weights = [
        1_000 * each.weight * np.where(same, 1 / same.sum(), _ODDS_AGAINST / (~same).sum())
        for each in every
        for same in [each.same]
    ]
    trees = fit_trees(
        table,
        np.concatenate([each.same for each in every]),
        np.concatenate(weights),
        monotonic_cst=[_DIRECTIONS[name.split("_")[0]] for name in table],
        max_depth=2,
        max_iter=200,
        l2_regularization=20,
    )
    trees = replace(trees, intercept=trees.intercept + float(np.log(_ODDS_AGAINST)))
    unrelated = {}
    for size, margin in _MARGINS.items():
        kinds = [
            trees.log_odds(e.features)[~e.same & (post_sizes(e.features) == size)] for e in known
        ]
        if samples := [sample for sample in kinds if len(sample) > _FEWEST_PAIRS]:
            unrelated[size] = highest_calibration(samples, _PEOPLE_CREDITED[size], margin)
    true = _joined([{n: c[each.same] for n, c in each.features.items()} for each in known])
    slope = np.polyfit(true["least_length"] + true["most_length"], true["distance"], 1)[0]
    model = WritingModel(trees, unrelated, {}, float(slope))
    oddities = model.oddities(true).items()
    return replace(model, limits={n: float(np.quantile(c, _WITHIN_LIMITS[n])) for n, c in oddities})


def refit() -> None:
    cohorts = fit_cohorts(data.CORPORA)
    trends = np.rint(127 * cohorts.trends / np.abs(cohorts.trends).max(axis=2, keepdims=True))
    small = cohorts._replace(
        shares=cohorts.shares.astype(np.float16), trends=trends.astype(np.int8)
    )
    np.savez_compressed(COHORTS_FILE, **small._asdict())
    MODEL_FILE.write_bytes(msgspec.json.encode(fit_model(data.CORPORA)) + b"\n")
