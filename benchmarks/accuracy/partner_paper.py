"""Creepic as published, on the eight of its features that head boxes allow."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import product

import numpy as np
from sklearn.metrics import mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.accuracy.partner_data import Labels
from privaudit.analyzers.common.fitted import Features, as_matrix
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.photos.poses import Heads, Poses, lineups, poses_of

OTHERS_PER_COUPLE = 2
LEAST_GAIN = 0.1
MOST_SELFIES = 3
_DRAWS = 10


def pair_of_each(poses: Poses) -> Indices:
    pairs = np.column_stack([poses.first, poses.second])
    return np.unique(pairs, axis=0, return_inverse=True)[1].ravel()


def paper_features(heads: Heads) -> dict[str, Floats]:
    """As log(1 + value), in the order of `describe`."""
    poses = poses_of(heads)
    pair = pair_of_each(poses)
    per_photo = {
        "distance": poses.distance,
        "size_ratio": np.exp(-abs(poses.growth)),
        "vertical": abs(poses.rise),
        "faces": poses.faces,
    }
    photos = np.bincount(pair)
    features = {name: np.bincount(pair, each) / photos for name, each in per_photo.items()}
    for name, role in (("betweener", _between), ("competitor", _competing)):
        seen = _third_people(heads, pair, role)
        features[f"{name}s"] = np.array([each.total() for each in seen]) / photos
        features[f"{name}_entropy"] = np.array([*map(_bits, seen)])
    return {name: np.log1p(column) for name, column in features.items()}


def _bits(counts: Counter[int]) -> float:
    total = counts.total()
    return sum(count / total * math.log2(total / count) for count in counts.values())


def _third_people(
    heads: Heads, pair: Indices, role: Callable[[Heads, Indices, Indices], Mask]
) -> list[Counter[int]]:
    """For each pair, who else plays the role, and how often."""
    seen: list[Counter[int]] = [Counter() for _ in range(pair.max() + 1)]
    start = 0
    for lineup in lineups(heads):
        photos, count = lineup.person.shape
        one, other = np.triu_indices(count, 1)
        third = (np.arange(count) != one[:, None]) & (np.arange(count) != other[:, None])
        for photo, at, head in np.argwhere(third & role(lineup, one, other)).tolist():
            seen[pair[start + photo * len(one) + at]][lineup.person[photo, head]] += 1
        start += photos * len(one)
    return seen


def _competing(lineup: Heads, one: Indices, other: Indices) -> Mask:
    """By photo, pair and head: it is nearer to one of the pair than they are to each other."""
    gaps = np.linalg.norm(lineup.centre[:, :, None] - lineup.centre[:, None], axis=-1)
    return np.minimum(gaps[:, one], gaps[:, other]) < gaps[:, one, other, None]


def _between(lineup: Heads, one: Indices, other: Indices) -> Mask:
    """By photo, pair and head: it crosses a segment that joins matching corners of the pair."""
    half_x, half_y = (lineup.size[:, None, :, axis] / 2 for axis in (0, 1))
    crossed = np.zeros((len(lineup.person), len(one), lineup.person.shape[1]), bool)
    for corner in product((-0.5, 0.5), repeat=2):
        points = lineup.centre + corner * lineup.size
        middle = (points[:, one] + points[:, other]) / 2
        reach = points[:, other] - middle
        reach_x, reach_y = reach[..., 0, None], reach[..., 1, None]
        x, y = (lineup.centre[:, None, :, axis] - middle[..., axis, None] for axis in (0, 1))
        # A segment meets a box unless the x axis, the y axis or its own normal parts them.
        crossed |= (
            (abs(x) <= half_x + abs(reach_x))
            & (abs(y) <= half_y + abs(reach_y))
            & (abs(x * reach_y - y * reach_x) <= half_x * abs(reach_y) + half_y * abs(reach_x))
        )
    return crossed


def selfies(poses: Poses) -> Floats:
    """The paper's baseline counts the photos that show the pair alone."""
    return np.bincount(pair_of_each(poses), poses.faces == 2)


def paper_scores(features: Features, labels: Labels, usable: Mask) -> Floats:
    """Out-of-fold decision values, averaged over several draws of the other class."""
    matrix = as_matrix(features, tuple(features))
    taken = np.isin(labels.members, labels.members[:, labels.couple]).any(axis=0)
    dice = np.random.default_rng(0)
    scores = np.zeros(len(matrix))
    for fold in range(labels.fold.max() + 1):
        train, test = usable & labels.known & (labels.fold != fold), labels.fold == fold
        couples = np.flatnonzero(train & labels.couple)
        others = np.flatnonzero(train & taken & ~labels.couple)
        for _ in range(_DRAWS):
            drawn = np.r_[couples, dice.choice(others, OTHERS_PER_COUPLE * len(couples), False)]
            kept = matrix[:, _informative(matrix[drawn], labels.couple[drawn])]
            svm = make_pipeline(StandardScaler(), SVC()).fit(kept[drawn], labels.couple[drawn])
            scores[test] += svm.decision_function(kept[test]) / _DRAWS
    return scores


def _informative(matrix: Floats, couple: Mask) -> Mask:
    """Information gain over quintiles, as a share of the best feature's."""
    binned = (np.digitize(each, np.quantile(each, [0.2, 0.4, 0.6, 0.8])) for each in matrix.T)
    gains = np.array([mutual_info_score(couple, each) for each in binned])
    informative: Mask = gains >= LEAST_GAIN * gains.max()
    return informative


def monogamous(flagged: Mask, labels: Labels) -> Mask:
    """Clears every pair in which somebody is flagged with a second person."""
    partners = np.bincount(labels.members[:, flagged].ravel(), minlength=labels.members.max() + 1)
    return flagged & (partners[labels.members] == 1).all(axis=0)
