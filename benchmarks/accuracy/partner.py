"""How well the partner is found on pipa-relation, beside Creepic's own model and baseline.

python -m benchmarks.accuracy.partner [--fit]
"""

import argparse
from collections import Counter
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.accuracy.partner_data import Labels, read_heads, read_labels
from benchmarks.accuracy.partner_paper import (
    MOST_SELFIES,
    monogamous,
    pair_of_each,
    paper_features,
    paper_scores,
    selfies,
)
from benchmarks.fit.export import save_models
from benchmarks.fit.partner import fit_partner
from privaudit.analyzers.common.fitted import Features, Logistic, sigmoid
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.photos.features import MODELS, describe, signal
from privaudit.analyzers.photos.poses import Heads, Poses, poses_of
from privaudit.analyzers.photos.stints import (
    FEWEST_PHOTOS,
    FEWEST_TO_COMPARE,
    LEAST_PROBABILITY,
    confidence_of,
    find_stints,
)
from privaudit.model.levels import Confidence

_BOOTSTRAPS = 500
_BOX_FACTORS = (0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5)
_FEWEST_COMPANIONS = 3


@dataclass(frozen=True)
class Bench:
    heads: Heads
    poses: Poses
    labels: Labels
    photos: Indices
    paper: Features
    models: list[Logistic]
    """By the fold that each was fitted without."""

    @property
    def scored(self) -> Mask:
        return self.labels.known & (self.photos >= FEWEST_TO_COMPARE)

    def log_odds(self, heads: Heads) -> Floats:
        """From the model that saw no pair of the same people; -inf for a pair that is gone."""
        members = self.labels.members
        fold_of = np.zeros(members.max() + 1, np.intp)
        np.maximum.at(fold_of, members.ravel(), np.tile(self.labels.fold, 2))
        pairs = describe(poses_of(heads))
        features = {**paper_features(heads), **pairs.features}
        folds = np.maximum(fold_of[pairs.first], fold_of[pairs.second])
        kept = np.isin(members[0] << 32 | members[1], pairs.first << 32 | pairs.second)
        scores = np.full(len(kept), -np.inf)
        scores[kept] = np.choose(folds, [model.log_odds(features) for model in self.models])
        return scores

    def firsts(self, scores: Floats, among: Mask) -> tuple[Floats, Indices]:
        """For each person in a couple, whether a partner ranks first; and the person's group."""
        labels, hits, groups = self.labels, [], []
        for person in np.unique(labels.members[:, labels.couple & among]):
            rows = labels.of(person)[among[labels.of(person)]]
            if len(rows) >= _FEWEST_COMPANIONS:
                hits.append(labels.couple[rows[scores[rows] == scores[rows].max()]].mean())
                groups.append(labels.group[rows[0]])
        return np.array(hits), np.array(groups)

    def summary(self, scores: Floats, flagged: Mask, bootstraps: int = _BOOTSTRAPS) -> str:
        """Intervals are from resampling groups of albums, without refitting."""
        labels, scored = self.labels, self.scored
        couple, groups = labels.couple[scored], labels.group[scored]
        rankings = [self.firsts(scores, among) for among in (labels.known, scored)]

        def figures(times: Floats) -> list[float]:
            weight = times[groups]
            return [
                roc_auc_score(couple, scores[scored], sample_weight=weight),
                *(np.average(hits, weights=times[group]) for hits, group in rankings),
                *(np.average(flagged[scored][s], weights=weight[s]) for s in (couple, ~couple)),
            ]

        dice, present, size = np.random.default_rng(0), np.unique(groups), labels.group.max() + 1
        cells = [f"{figure:.3f}" for figure in figures(np.ones(size))]
        if bootstraps:
            draws = dice.choice(present, (bootstraps, len(present)))
            spread = [figures(np.bincount(draw, minlength=size) * 1.0) for draw in draws]
            bounds = np.percentile(spread, [2.5, 97.5], axis=0).T
            cells = [f"{c} ({lo:.3f}-{hi:.3f})" for c, (lo, hi) in zip(cells, bounds, strict=True)]
        return " | ".join(cells)

    def reported(self, scores: Floats, fewest: int) -> Mask:
        """Two rows like `members`: whether that person, as the owner, is told of the pair."""
        best = self.labels.best_for_each_member(
            np.where(self.photos >= FEWEST_TO_COMPARE, scores, -np.inf)
        )
        return best & (self.photos >= fewest) & (sigmoid(scores) >= LEAST_PROBABILITY)


def _compare(bench: Bench, ours: Floats) -> None:
    labels, scored = bench.labels, bench.scored
    paper = paper_scores(bench.paper, labels, scored)
    alone = selfies(bench.poses)
    like_paper = np.quantile(ours[scored & ~labels.couple], 0.9)
    most = labels.best_for_each_member(bench.photos * 1.0).any(axis=0)
    people = [len(bench.firsts(ours, among)[0]) for among in (labels.known, scored)]
    print(f"{scored.sum()} pairs with 3 or more photos, {labels.couple[scored].sum()} couples")
    print("The paper reports a TPR over 0.60 at an FPR of 0.08 to 0.12 on its own data.\n")
    print(f"method | AUC | first of all ({people[0]}) | first of 3+ ({people[1]}) | TPR | FPR")
    for name, scores, flagged in [
        ("most shared photos", bench.photos * 1.0, most),
        ("paper's selfie baseline", alone, alone > MOST_SELFIES),
        ("paper's SVM", paper, paper > 0),
        ("paper's SVM, monogamy filter", paper, monogamous(scored & (paper > 0), labels)),
        ("privaudit, at the paper's FPR", ours, ours > like_paper),
        ("privaudit, as reported", ours, bench.reported(ours, FEWEST_PHOTOS).any(axis=0)),
    ]:
        print(f"{name} | {bench.summary(scores, flagged)}")


def _calibration(bench: Bench, ours: Floats) -> None:
    labels, probability = bench.labels, sigmoid(ours)
    told = np.nonzero(bench.reported(ours, FEWEST_PHOTOS) & labels.known)[1]
    print("\nconfidence | owners told | mean probability | labelled a couple | the others")
    for level in reversed(Confidence):
        rows = [row for row in told if confidence_of(probability[row]) is level]
        others = Counter(labels.relation[row] for row in rows if not labels.couple[row])
        print(
            f"{level} | {len(rows)} | {probability[rows].mean():.2f} | "
            f"{labels.couple[rows].mean():.2f} | {dict(others.most_common(4))}"
        )


def _box_factors(bench: Bench) -> None:
    print("\nboxes scaled by | AUC | first of all | first of 3+ | TPR | FPR")
    for factor in _BOX_FACTORS:
        scores = bench.log_odds(bench.heads._replace(size=bench.heads.size * factor))
        flagged = bench.reported(scores, FEWEST_PHOTOS).any(axis=0)
        print(f"{factor} | {bench.summary(scores, flagged, 0)}")


def _own_photos_only(bench: Bench) -> None:
    """An export mostly shows its owner, which hides how companions stand with other people."""
    labels, heads = bench.labels, bench.heads
    views = np.full(labels.members.shape, -np.inf)
    for person in np.unique(labels.members[:, labels.known]):
        own = np.isin(bench.poses.photo, heads.photo[heads.person == person])
        pairs, rows = describe(bench.poses.take(own)), labels.of(person)
        theirs = (pairs.first == person) | (pairs.second == person)
        # The paper's features read a pair's own photos only, so they stay as they are.
        features = {name: column[rows] for name, column in bench.paper.items()}
        features |= {name: column[theirs] for name, column in pairs.features.items()}
        side = (labels.members[1, rows] == person).astype(np.intp)
        views[side, rows] = bench.models[labels.fold[rows].max()].log_odds(features)
    scored = bench.scored
    auc = roc_auc_score(np.tile(labels.couple[scored], 2), views[:, scored].ravel())
    print(f"\nFrom only the photos that show the owner: AUC {auc:.3f}")


def _spans(bench: Bench, features: Features) -> None:
    """More spans give a friend more chances. The data has no dates, so they are made up."""
    labels, heads = bench.labels, bench.heads
    models = {
        fold: fit_partner(features, labels, labels.known & (labels.fold != fold))
        for fold in range(len(bench.models))
    }
    photos_of = np.bincount(heads.person)
    owners = [p for p in np.unique(labels.members[:, labels.known]) if photos_of[p] >= 30]
    print(f"{len(owners)} owners with 30 or more photos; labelled people at medium or high:")
    for name, seconds in [("undated", np.nan), ("in order over three years", 1095 * 86_400)]:
        right = []
        for owner in owners:
            photos, rows = np.sort(heads.photo[heads.person == owner]), labels.of(owner)
            times = np.zeros(photos[-1] + 1)
            times[photos] = np.linspace(0, 1, len(photos)) * seconds
            own = bench.poses.take(np.isin(bench.poses.photo, photos))
            stints = find_stints(own, times, owner, models[labels.fold[rows].max()])
            found = [stint.person for stint in stints if stint.confidence is not Confidence.LOW]
            told = np.isin(labels.members[:, rows], found).any(axis=0) & labels.known[rows]
            right += labels.couple[rows[told]].tolist()
        print(f"  {name}: {sum(right)} partners, {len(right) - sum(right)} others")


def _telling_photos(bench: Bench, ours: Floats) -> None:
    poses, pair = bench.poses, pair_of_each(bench.poses)
    found = np.flatnonzero(bench.labels.couple & bench.reported(ours, FEWEST_PHOTOS).any(axis=0))
    print(f"Mean probability of the {len(found)} couples found: {sigmoid(ours[found]).mean():.2f}")
    chance = np.random.default_rng(0).random(len(pair))
    for name, rank in [("most telling", signal(poses)), ("random", chance)]:
        ranked = [np.flatnonzero(pair == row)[np.argsort(-rank[pair == row])] for row in found]
        removed = np.concatenate([poses.photo[rows[: len(rows) // 2]] for rows in ranked])
        after = sigmoid(bench.log_odds(bench.heads.take(~np.isin(bench.heads.photo, removed))))
        print(f"  without the {name} half of their photos: {after[found].mean():.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="rewrite the shipped model")
    arguments = parser.parse_args()
    heads = read_heads()
    poses = poses_of(heads)
    pairs = describe(poses)
    labels = read_labels(pairs.first, pairs.second)
    paper = paper_features(heads)
    features = {**paper, **pairs.features}
    models = [
        fit_partner(features, labels, labels.known & (labels.fold != fold))
        for fold in range(labels.fold.max() + 1)
    ]
    bench = Bench(heads, poses, labels, pairs.photos, paper, models)
    ours = bench.log_odds(heads)
    _compare(bench, ours)
    _calibration(bench, ours)
    _box_factors(bench)
    _own_photos_only(bench)
    _spans(bench, pairs.features)
    _telling_photos(bench, ours)
    if arguments.fit:
        shipped = fit_partner(features, labels, labels.known)
        if not set(shipped.features) <= pairs.features.keys():
            raise SystemExit("The chosen model needs features that the analyzer does not compute.")
        save_models(MODELS, {"partner": shipped})


if __name__ == "__main__":
    main()
