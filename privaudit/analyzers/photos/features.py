"""Describes how each companion stands with the owner, over a set of the owner's photos."""

from typing import NamedTuple

import numpy as np

from privaudit.analyzers.common.fitted import Features, sigmoid
from privaudit.analyzers.common.geometry import Floats, Indices
from privaudit.analyzers.photos.poses import Poses

_CLOSE_HEAD_WIDTHS = 2.0
_TOUCHING_HEAD_WIDTHS = 1.3
_PRIOR_PHOTOS = 2


class Companions(NamedTuple):
    """One row for each person who shares a photo with the owner, in order of their numbers."""

    person: Indices
    photos: Indices
    features: Features


def closeness(poses: Poses) -> Floats:
    """From 0 to 1. Heads that differ in size only look close, through perspective."""
    near = sigmoid(2 * (_CLOSE_HEAD_WIDTHS - poses.distance))
    alike: Floats = np.exp(-2 * poses.growth**2)
    return near * alike


def signal(poses: Poses) -> Floats:
    """How much each photo says about the pair: closeness, shared out among all who are there."""
    return closeness(poses) / (poses.faces - 1)


def companion_in(poses: Poses, owner: int) -> Indices:
    """For each row, who is paired with the owner, or -1 for two other people."""
    with_owner = (poses.first == owner) | (poses.second == owner)
    return np.where(with_owner, poses.first + poses.second - owner, -1)


def describe(poses: Poses, owner: int) -> Companions:
    """The features are means and shares, which a few photos cannot drive to an extreme.

    Nothing rewards a difference in height, which would favour couples of a man and a woman.
    """
    companion = companion_in(poses, owner)
    own = companion >= 0
    person, row, photos = np.unique(companion[own], return_inverse=True, return_counts=True)
    members = np.stack([np.full(len(person), owner), person])
    people = max(int(poses.second.max(initial=0)), owner) + 1

    def together(values: Floats) -> Floats:
        return np.bincount(row, values[own]).astype(np.float64)

    def mean(values: Floats) -> Floats:
        return together(values) / (photos + _PRIOR_PHOTOS)

    def by_member(as_first: Floats, as_second: Floats) -> Floats:
        total = np.bincount(poses.first, as_first, people)
        return np.asarray((total + np.bincount(poses.second, as_second, people))[members])

    def share(values: Floats) -> Floats:
        """The part of each member's total that they have with the other."""
        return together(values) / (by_member(values, values) + 1)

    def standing(lead: Floats) -> Floats:
        """How the two compare with everybody they appear with. Children are lower and smaller."""
        once = np.ones(len(lead))
        return np.asarray((by_member(lead, -lead) / (by_member(once, once) + 2)).mean(axis=0))

    close, alone = closeness(poses), (poses.faces == 2).astype(np.float64)
    features = {
        "closeness": mean(close),
        "close_and_alone": mean(close * alone),
        "touching": mean(sigmoid(8 * (_TOUCHING_HEAD_WIDTHS - poses.distance))),
        "distance": together(np.log(np.maximum(poses.distance, 0.5))) / photos,
        "signal_share": share(signal(poses)).mean(axis=0),
        "alone_share": share(alone).max(axis=0),
        "height": standing(poses.rise.clip(-2, 2)),
        "head_size": standing(poses.growth.clip(-1, 1)),
    }
    return Companions(person, photos, features)
