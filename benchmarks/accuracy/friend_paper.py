"""Akcora, Carminati and Ferrari's "Risks of Friendships on Social Networks", as published."""

import numpy as np
from scipy.special import softmax
from sklearn.cluster import KMeans

from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.friends.layout import Layout, profile_of, social_frequencies
from privaudit.analyzers.friends.ratings import kinds_of

_FRIEND_GROUPS = 6
_LABELS = np.array([1.0, 2.0, 3.0])
_BASELINE_PENALTY = 8.0
_PAST_PENALTY = 5.0


def standardised(features: Floats) -> Floats:
    centred: Floats = features - features.mean(axis=0)
    centred /= np.maximum(centred.std(axis=0), 1e-9)
    return centred


def baseline_labels(features: Floats, labels: Floats, first_group: Mask) -> Floats:
    """Section V: the label to expect from a profile alone.

    A multinomial logistic regression on the strangers with one mutual friend, with a ridge.
    """
    design = np.column_stack([np.ones(len(features)), standardised(features)])
    known, chosen = design[first_group], labels[first_group, None] == _LABELS
    penalty = np.diag([1.0, *[_BASELINE_PENALTY] * features.shape[1]])
    # The curvature never exceeds this bound, so every step improves the fit.
    step = np.linalg.inv(known.T @ known / 2 + penalty)
    weights = np.zeros((design.shape[1], len(_LABELS)))
    for _ in range(60):
        weights += step @ (known.T @ (chosen - softmax(known @ weights, 1)) - penalty @ weights)
    expected: Floats = softmax(design @ weights, 1) @ _LABELS
    return expected


def past_labelling(
    similarity: Floats, deviations: Floats, groups: Indices, first_group: Mask
) -> Floats:
    """Definition 4: how far labels lay from the baseline for like strangers of the same group.

    A stranger's own label is left out, and a few labels count for less than many.
    """
    peers = (groups[:, None] == groups) & first_group & ~np.eye(len(groups), dtype=bool)
    past: Floats = (similarity * peers) @ deviations / (peers.sum(axis=1) + _PAST_PENALTY)
    return past


def impact_terms(mutual: Floats, groups: Indices, factor: Floats, multiple: bool) -> Floats:
    """Definition 3: what multiplies each impact, by stranger, friend group and stranger group.

    `mutual` counts each stranger's mutual friends by group. The paper's `factor` is the past term.
    """
    presence = mutual if multiple else np.minimum(mutual, 1)
    membership = np.eye(groups.max() + 1)[groups]
    terms: Floats = (presence * factor[:, None])[:, :, None] * membership[:, None, :]
    return terms


def negative_shares(layout: Layout, rated: Indices, labels: Floats) -> Floats:
    """For each friend, the share of their group's impacts that are negative, by least squares."""
    profiles = [*map(profile_of, layout.friends)]
    points = social_frequencies(profiles, profiles)
    count = min(_FRIEND_GROUPS, len(np.unique(points, axis=0)))
    friend_groups = KMeans(count, random_state=0).fit_predict(points)
    mutual, features = layout.links[rated] @ np.eye(count)[friend_groups], layout.frequencies[rated]
    groups, first_group = kinds_of(features), mutual.sum(axis=1) == 1
    deviations = labels - baseline_labels(features, labels, first_group)
    similarity = np.sqrt(features) @ np.sqrt(features).T / features.shape[1]
    past = past_labelling(similarity, deviations, groups, first_group)
    terms = impact_terms(mutual, groups, past, multiple=False)
    impacts = np.linalg.lstsq(terms.reshape(len(terms), -1), deviations)[0].reshape(terms.shape[1:])
    observed = terms.any(axis=0)
    shares: Floats = ((impacts < 0) & observed).sum(axis=1) / observed.sum(axis=1).clip(1)
    return shares[friend_groups]
