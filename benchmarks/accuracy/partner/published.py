"""Creepic as published, on the eight of its features that head boxes allow."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress, product

import numpy as np
from sklearn.metrics import mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.accuracy.partner.albums import Album
from privaudit.analyzers.common.fitted import Features, as_matrix
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.photos.features import companion_in
from privaudit.analyzers.photos.infer import FEWEST_PHOTOS
from privaudit.analyzers.photos.poses import Heads, Poses, lineups, poses_of

OTHERS_PER_COUPLE = 2
LEAST_GAIN = 0.1
SELFIES = "selfies"
Scorer = Callable[[Features], Floats]


def pair_of_each(poses: Poses) -> Indices:
    pairs = np.column_stack([poses.first, poses.second])
    return np.unique(pairs, axis=0, return_inverse=True)[1].ravel()


def paper_features(heads: Heads) -> dict[str, Floats]:
    """As log(1 + value), for each pair in order of their numbers."""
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


def of_companions(album: Album) -> dict[str, Floats]:
    """The paper's features, and its baseline's count of photos for two, for each companion."""
    heads, poses = album.recurring, album.poses
    if not len(poses.photo):
        return {}
    pair = pair_of_each(poses)
    own = np.unique(pair[companion_in(poses, album.owner) >= 0])
    features = paper_features(heads) | {SELFIES: np.bincount(pair, poses.faces == 2)}
    return {name: column[own] for name, column in features.items()}


def fit_svm(albums: Sequence[Album], features: Sequence[Features]) -> Scorer:
    """The paper's training: people with a partner, and two other pairs for each couple."""
    taken = [(album, each) for album, each in zip(albums, features, strict=True) if album.partners]
    taken = [(album, each) for album, each in taken if each]
    names = tuple(name for name in taken[0][1] if name != SELFIES)
    matrix = np.vstack([as_matrix(each, names) for _, each in taken])
    couple = np.concatenate([album.is_partner for album, _ in taken])
    enough = np.concatenate([album.companions.photos for album, _ in taken]) >= FEWEST_PHOTOS
    couples, others = np.flatnonzero(enough & couple), np.flatnonzero(enough & ~couple)
    others = np.random.default_rng(0).permutation(others)[: OTHERS_PER_COUPLE * len(couples)]
    drawn = np.r_[couples, others]
    kept = tuple(compress(names, _informative(matrix[drawn], couple[drawn])))
    svm = make_pipeline(StandardScaler(), SVC())
    svm.fit(matrix[drawn][:, np.isin(names, kept)], couple[drawn])
    return lambda each: svm.decision_function(as_matrix(each, kept))


def _informative(matrix: Floats, couple: Mask) -> Mask:
    """The columns with a tenth of the best information gain, over quintiles."""
    binned = (np.digitize(each, np.quantile(each, [0.2, 0.4, 0.6, 0.8])) for each in matrix.T)
    gains = np.array([mutual_info_score(couple, each) for each in binned])
    informative: Mask = gains >= LEAST_GAIN * gains.max()
    return informative
