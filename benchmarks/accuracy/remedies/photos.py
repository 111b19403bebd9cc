"""Creepic's countermeasures and ours, on the couples of pipa-relation.

The data have head boxes and no pixels, so both attackers go by the names on the heads. One who
matches faces, and discards fakes, sees through the first three rows to the untouched photos.
"""

import numpy as np

from benchmarks.accuracy.partner import Bench
from benchmarks.accuracy.partner_data import read_heads, read_labels
from benchmarks.accuracy.partner_paper import pair_of_each, paper_features, paper_scores
from benchmarks.accuracy.remedies.common import print_row, still
from benchmarks.fit.partner import fit_partner
from privaudit.analyzers.common.fitted import Features
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.photos.features import describe, signal
from privaudit.analyzers.photos.poses import Heads, poses_of

_FALSE_ALARMS = 0.1  # the paper's operating point


def _bench() -> Bench:
    heads = read_heads()
    poses = poses_of(heads)
    pairs = describe(poses)
    labels, paper = read_labels(pairs.first, pairs.second), paper_features(heads)
    models = [
        fit_partner({**paper, **pairs.features}, labels, labels.known & (labels.fold != fold))
        for fold in range(labels.fold.max() + 1)
    ]
    return Bench(heads, poses, labels, pairs.photos, paper, models)


def _once_each(heads: Heads) -> Heads:
    return heads.take(np.unique(heads.photo << 32 | heads.person, return_index=True)[1])


def _couples(bench: Bench) -> Indices:
    return np.flatnonzero(bench.labels.couple & bench.scored)


def _telling(bench: Bench, share: float) -> Indices:
    """Rows of `poses`: that share of each couple's photos, the most telling first."""
    pair, rank = pair_of_each(bench.poses), signal(bench.poses)
    ranked = [
        np.flatnonzero(pair == row)[np.argsort(-rank[pair == row])] for row in _couples(bench)
    ]
    return np.concatenate([rows[: int(np.ceil(share * len(rows)))] for rows in ranked])


def _partners_heads(bench: Bench, share: float) -> Mask:
    rows, heads = _telling(bench, share), bench.heads
    chosen = bench.poses.photo[rows] << 32 | bench.poses.second[rows]
    return np.isin(heads.photo << 32 | heads.person, chosen)


def _removed(bench: Bench, share: float) -> Heads:
    return bench.heads.take(~np.isin(bench.heads.photo, bench.poses.photo[_telling(bench, share)]))


def _mistagged(bench: Bench, dice: np.random.Generator) -> Heads:
    """In the more telling half of the photos, the partner carries somebody else's name."""
    heads, wrong = bench.heads, _partners_heads(bench, 0.5)
    names = np.where(wrong, dice.choice(heads.person, len(wrong)), heads.person)
    return _once_each(heads._replace(person=names))


def _with_decoys(bench: Bench, dice: np.random.Generator) -> Heads:
    """For each of a couple's photos, a fake with them and four others in random positions."""
    heads, rows = bench.heads, _telling(bench, 1)
    people = np.column_stack(
        [
            bench.poses.first[rows],
            bench.poses.second[rows],
            dice.choice(heads.person, (len(rows), 4)),
        ]
    )
    size = np.median(heads.size, axis=0)
    fakes = Heads(
        np.repeat(heads.photo.max() + 1 + np.arange(len(rows)), people.shape[1]),
        people.ravel(),
        dice.uniform(0, (10, 4), (people.size, 2)) * size,
        np.tile(size, (people.size, 1)),
    )
    return _once_each(Heads._make(map(np.concatenate, zip(heads, fakes, strict=True))))


def _scores(bench: Bench, heads: Heads) -> tuple[Floats, Floats]:
    """The paper's model and ours, both fitted on untouched photos. -inf if a pair is gone."""
    pairs, members = describe(poses_of(heads)), bench.labels.members
    keys, wanted = pairs.first << 32 | pairs.second, members[0] << 32 | members[1]
    rows = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    paper: Features = {name: column[rows] for name, column in paper_features(heads).items()}
    features = {**paper, **{name: column[rows] for name, column in pairs.features.items()}}
    ours = np.choose(np.maximum(bench.labels.fold, 0), [m.log_odds(features) for m in bench.models])
    # The changed pairs are added as rows that are scored but never fitted on.
    both = {name: np.r_[bench.paper[name], paper[name]] for name in paper}
    twice = type(bench.labels)(
        np.tile(members, 2),
        np.tile(bench.labels.couple, 2),
        [],
        np.tile(bench.labels.fold, 2),
        np.tile(bench.labels.group, 2),
    )
    theirs = paper_scores(both, twice, np.r_[bench.scored, np.zeros(len(rows), bool)])[len(rows) :]
    is_there = keys[rows] == wanted
    return np.where(is_there, theirs, -np.inf), np.where(is_there, ours, -np.inf)


def report() -> None:
    bench, dice = _bench(), np.random.default_rng(0)
    plain = _scores(bench, bench.heads)
    others = bench.scored & ~bench.labels.couple
    bars = [np.quantile(scores[others], 1 - _FALSE_ALARMS) for scores in plain]

    def found(scores: tuple[Floats, Floats]) -> list[Mask]:
        return [each[_couples(bench)] > bar for each, bar in zip(scores, bars, strict=True)]

    def without_partner(share: float) -> Heads:
        return bench.heads.take(~_partners_heads(bench, share))

    remedies = {
        "Untag the partner": without_partner(1),
        "Mis-tag the telling half": _mistagged(bench, dice),
        "A decoy photo for each real one": _with_decoys(bench, dice),
        "Crop the telling half": without_partner(0.5),
        "Remove the telling half": _removed(bench, 0.5),
        "Crop the telling three quarters": without_partner(0.75),
    }
    before = found(plain)
    print(f"\nCouples still found, of {len(_couples(bench))}")
    print_row("Countermeasure", "Creepic", "Shipped model")
    for title, heads in remedies.items():
        print_row(title, *map(still, before, found(_scores(bench, heads))))
