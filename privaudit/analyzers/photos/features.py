"""Describes each pair over a set of photos, and scores it with the shipped model."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from privaudit.analyzers.common.fitted import Features, Model, load_models, sigmoid
from privaudit.analyzers.common.geometry import Floats, Indices
from privaudit.analyzers.photos.poses import Poses

MODELS = Path(__file__).with_name("models.json")
_CLOSE_HEAD_WIDTHS = 2.0


class Pairs(NamedTuple):
    """One row for each two people who share a photo, in order of their numbers."""

    first: Indices
    second: Indices
    photos: Indices
    features: Features


def shipped_model() -> Model:
    return load_models(MODELS)["partner"]


def closeness(poses: Poses) -> Floats:
    """From 0 to 1. Heads that differ in size or level only look close, through perspective."""
    near = sigmoid(2 * (_CLOSE_HEAD_WIDTHS - poses.distance))
    alike: Floats = np.exp(-2 * poses.growth**2 - poses.rise**2 / 2)
    return near * alike


def signal(poses: Poses) -> Floats:
    """How much each photo says about the pair: closeness, shared out among all who are there."""
    return closeness(poses) / (poses.faces - 1)


def describe(poses: Poses) -> Pairs:
    """Means and shares only, so that a large album does not read as a closer one.

    Nothing rewards a difference in height, which would favour couples of a man and a woman.
    """
    people = int(poses.second.max(initial=0)) + 1
    keys, pair, photos = np.unique(
        poses.first * people + poses.second, return_inverse=True, return_counts=True
    )
    first, second = np.divmod(keys, people)
    members = np.stack([first, second])

    def mean(values: Floats) -> Floats:
        return np.bincount(pair, values) / photos

    def by_person(as_first: Floats, as_second: Floats) -> Floats:
        total = np.bincount(poses.first, as_first, people)
        return np.asarray((total + np.bincount(poses.second, as_second, people))[members])

    def share(values: Floats) -> Floats:
        """The part of each member's total that they have with the other."""
        return np.asarray(np.bincount(pair, values) / (by_person(values, values) + 1))

    def standing(lead: Floats) -> Floats:
        """How the two compare with everybody they appear with. Children are lower and smaller."""
        once = np.ones(len(lead))
        return np.asarray((by_person(lead, -lead) / (by_person(once, once) + 2)).mean(axis=0))

    close, alone = closeness(poses), (poses.faces == 2).astype(np.float64)
    features = {
        "closeness": mean(close),
        "close_and_alone": mean(close * alone),
        "signal_share": share(signal(poses)).mean(axis=0),
        "alone_share": share(alone).max(axis=0),
        "photo_share": share(1 / (poses.faces - 1)).min(axis=0),
        "height": standing(poses.rise.clip(-2, 2)),
        "head_size": standing(poses.growth.clip(-1, 1)),
    }
    return Pairs(first, second, photos, features)
