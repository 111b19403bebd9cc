"""Calibrates the guess of an employer, school or town from the friends' commonest value."""

import numpy as np

from benchmarks.accuracy.friend_data import whole_graph
from benchmarks.fit.export import fit_logistic, save_models
from privaudit.analyzers.common.geometry import Mask
from privaudit.analyzers.friends.infer import MODELS, TRAIT_NOUNS, Vote, features_of, vote
from privaudit.model.records import FieldKind


def guesses(kind: FieldKind) -> tuple[dict[str, Vote], Mask]:
    """The friends' vote for each user who states a value, and whether it is right."""
    graph = whole_graph()
    votes = {}
    for user in sorted(user for user, profile in graph.profiles.items() if kind in profile):
        profiles = [graph.profiles.get(friend, {}) for friend in sorted(graph.neighbours[user])]
        if found := vote(profiles, kind):
            votes[user] = found
    return votes, np.array(
        [each.value in graph.profiles[user][kind] for user, each in votes.items()]
    )


def refit() -> None:
    models = {}
    for kind in TRAIT_NOUNS:
        votes, right = guesses(kind)
        models[kind.value] = fit_logistic(features_of(votes.values()), right)
    save_models(MODELS, models)
