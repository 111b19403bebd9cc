"""How often friends give away a hidden hometown, town, school or employer.

python -m benchmarks.accuracy.friend_traits [--fit]

Each ego network is held out in turn. --fit also rewrites the shipped calibration.
"""

import sys
from collections import defaultdict

import numpy as np

from benchmarks.accuracy.friend_data import whole_graph
from benchmarks.data import rows
from benchmarks.fit.export import fit_logistic, save_models
from privaudit.analyzers.common.fitted import Model
from privaudit.analyzers.friends.traits import MODELS, NOUNS, confidence_of, features_of, vote
from privaudit.model.levels import Confidence
from privaudit.model.records import FieldKind


def ego_of() -> dict[str, str]:
    alters = rows("facebook-ego/alters.csv.gz")
    return {row["user"]: row["ego"] for row in alters} | {row["ego"]: row["ego"] for row in alters}


def commonest_is_right(users: list[str], kind: FieldKind) -> list[bool]:
    profiles = [whole_graph().profiles[user] for user in users]
    found = vote(profiles, kind)
    return [found is not None and found.value in profile[kind] for profile in profiles]


def measure(kind: FieldKind, egos: dict[str, str]) -> Model:
    graph = whole_graph()
    users = sorted(user for user, profile in graph.profiles.items() if kind in profile)
    networks = defaultdict(list)
    for user in users:
        networks[egos[user]].append(user)
    votes = {
        user: found
        for user in users
        if (
            found := vote([graph.profiles.get(f, {}) for f in sorted(graph.neighbours[user])], kind)
        )
    }
    right = np.array([found.value in graph.profiles[user][kind] for user, found in votes.items()])
    folds, features = np.array([egos[user] for user in votes]), features_of(votes.values())
    probability = np.zeros(len(votes))
    for fold in set(folds):
        out = folds == fold
        model = fit_logistic({name: column[~out] for name, column in features.items()}, right[~out])
        probability[out] = model.probability(features)[out]
    local = [hit for members in networks.values() for hit in commonest_is_right(members, kind)]
    print(
        f"{kind} ({len(users)} users): from friends {right.sum() / len(users):.1%}, commonest "
        f"value {np.mean(commonest_is_right(users, kind)):.1%}, commonest in the ego network "
        f"{np.mean(local):.1%}"
    )
    levels = [*map(confidence_of, votes.values(), probability)]
    for level in (*reversed(Confidence), None):
        if hits := [hit for hit, given in zip(right, levels, strict=True) if given is level]:
            print(f"  {level or 'not reported'}: {np.mean(hits):.0%} of {len(hits)} right")
    return fit_logistic(features, right)


def main() -> None:
    egos = ego_of()
    models = {kind.value: measure(kind, egos) for kind in NOUNS}
    if "--fit" in sys.argv:
        save_models(MODELS, models)


if __name__ == "__main__":
    main()
