"""How often friends give away a hidden hometown, town, school or employer.

python -m benchmarks.accuracy.friend_traits

Each ego network is held out in turn.
"""

from collections import defaultdict

import numpy as np

from benchmarks.accuracy.friend_data import whole_graph
from benchmarks.data import rows
from benchmarks.fit.export import fit_logistic
from benchmarks.fit.traits import guesses
from privaudit.analyzers.friends.infer import TRAIT_NOUNS, confidence_of, features_of, vote
from privaudit.model.levels import Confidence
from privaudit.model.records import FieldKind


def ego_of() -> dict[str, str]:
    alters = rows("facebook-ego/alters.csv.gz")
    return {row["user"]: row["ego"] for row in alters} | {row["ego"]: row["ego"] for row in alters}


def commonest_is_right(users: list[str], kind: FieldKind) -> list[bool]:
    profiles = [whole_graph().profiles[user] for user in users]
    found = vote(profiles, kind)
    return [found is not None and found.value in profile[kind] for profile in profiles]


def measure(kind: FieldKind, egos: dict[str, str]) -> None:
    graph = whole_graph()
    users = sorted(user for user, profile in graph.profiles.items() if kind in profile)
    networks = defaultdict(list)
    for user in users:
        networks[egos[user]].append(user)
    votes, right = guesses(kind)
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
    told = np.array([level is not None for level in levels])
    rightly, wrongly = (np.sum(told & each) / len(users) for each in (right, ~right))
    print(f"  told rightly {rightly:.0%}, wrongly {wrongly:.0%}")


def main() -> None:
    egos = ego_of()
    for kind in TRAIT_NOUNS:
        measure(kind, egos)


if __name__ == "__main__":
    main()
