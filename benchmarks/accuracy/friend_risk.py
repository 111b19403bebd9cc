"""Recovers planted friend impacts from simulated ratings, on a real graph with real profiles.

python -m benchmarks.accuracy.friend_risk [--development] [--owners N]

Settings were chosen on the owners with even ids (--development). Figures are for odd ids.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.accuracy.friend_data import network_around, whole_graph
from benchmarks.data import rows
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.friends import equations, grouping, impacts
from privaudit.analyzers.friends.choosing import worth_rating
from privaudit.analyzers.friends.network import Network
from privaudit.analyzers.friends.rated import CONFIDENT_P

FEWEST_FRIENDS = 50
IMPACT, PROFILE_EFFECT, NOISE = 0.7, 0.3, 0.5
NULL_RUNS = 5
Dice = np.random.Generator


@cache
def circles() -> list[frozenset[str]]:
    members = defaultdict(set)
    for row in rows("facebook-ego/circles.csv.gz"):
        members[row["ego"], row["circle"]].add(row["user"])
    return [frozenset(users) for users in members.values()]


def planted_groups(network: Network, dice: Dice) -> Iterator[tuple[str, list[Mask]]]:
    """Risky groups of three origins. The model is never told of circles or schools as groups."""
    layout = grouping.layout_of(network)
    centres = grouping.friend_centres(layout, grouping.MOST_FRIEND_GROUPS)
    groups = grouping.nearest(layout.friend_points, centres)
    yield "clusters", [groups == each for each in dice.choice(np.unique(groups), 2, replace=False)]
    names = [friend.person.name for friend in layout.friends]
    schools = [friend.profile.get("school", frozenset()) for friend in layout.friends]
    candidates = {
        "circle": [np.array([name in circle for name in names]) for circle in circles()],
        "school": [
            np.array([school in attended for attended in schools])
            for school in sorted(set().union(*schools))
        ],
    }
    for origin, masks in candidates.items():
        if sizeable := [mask for mask in masks if 0.1 <= mask.mean() <= 0.5]:
            yield origin, [sizeable[dice.integers(len(sizeable))]]


def simulated(
    network: Network, asked: Indices, risky: list[Mask], impact: float, dice: Dice
) -> dict[int, int]:
    """A taste for some profiles, an impact for each risky group with a mutual friend, and noise."""
    layout = grouping.layout_of(network)
    taste = equations.standardised(layout.stranger_features[asked])
    taste = taste @ dice.normal(size=taste.shape[1])
    opinion = PROFILE_EFFECT * taste / max(taste.std(), 1e-9) + dice.normal(0, NOISE, len(asked))
    for group in risky:
        opinion += impact * (layout.links[asked] @ group > 0)
    labels = np.rint(2 + opinion - opinion.mean()).clip(1, 3).astype(int)
    return dict(zip(asked.tolist(), labels.tolist(), strict=True))


def shipped(network: Network, ratings: dict[int, int]) -> tuple[Floats, Mask]:
    """Each friend's score, and whether their group is named with confidence."""
    friends = grouping.layout_of(network).friends
    try:
        groups = impacts.assess(network, ratings).groups
    except impacts.Undecidable:
        return np.zeros(len(friends)), np.zeros(len(friends), bool)
    group_of = {friend: group for group in groups for friend in group.friends}
    return (
        np.array([group_of[friend].shift for friend in friends]),
        np.array([group_of[friend].p_value <= CONFIDENT_P for friend in friends]),
    )


def as_published(network: Network, ratings: dict[int, int]) -> Floats:
    """Definition 3 as it stands, with plain least squares: each friend's share of negatives."""
    sample = impacts.sample_of(network, ratings)
    terms = equations.impact_terms(sample.mutual, sample.groups, sample.past, multiple=False)
    solved = np.linalg.lstsq(terms.reshape(len(terms), -1), sample.deviations)[0]
    observed = terms.any(axis=0)
    negative = (solved.reshape(observed.shape) < 0) & observed
    shares: Floats = negative.sum(axis=1) / np.maximum(observed.sum(axis=1), 1)
    return shares[sample.friend_groups]


def trials(owner: str) -> Iterator[tuple[str, str, float]]:
    """Rows of case, measure and value."""
    network, dice = network_around(owner), np.random.default_rng(int(owner))
    order = np.array([*islice(worth_rating(network), 120)])
    if len(order) < 120:
        return
    for origin, risky in planted_groups(network, dice):
        truth = np.any(risky, axis=0)
        cases = [("60 labels", order[:60], IMPACT)]
        if origin == "clusters":
            at_random = dice.choice(len(network.strangers), 60, replace=False)
            cases += [
                ("30 labels", order[:30], IMPACT),
                ("120 labels", order, IMPACT),
                ("60 labels, half the impact", order[:60], IMPACT / 2),
                ("60 labels, strangers at random", at_random, IMPACT),
            ]
        for name, asked, impact in cases:
            ratings = simulated(network, asked, risky, impact, dice)
            scores, named = shipped(network, ratings)
            case = f"{origin}, {name}"
            yield case, "AUC", roc_auc_score(truth, scores)
            yield case, "AUC as published", roc_auc_score(truth, as_published(network, ratings))
            yield case, "names a group", named.any()
            if named.any():
                yield case, "named friends are planted", truth[named].mean()
                yield case, "by chance", truth.mean()
    for _ in range(NULL_RUNS):
        random = {int(index): int(dice.integers(1, 4)) for index in order[:60]}
        yield "random labels", "names a group", shipped(network, random)[1].any()
        by_profile = simulated(network, order[:60], [], 0, dice)
        yield "labels from profiles alone", "names a group", shipped(network, by_profile)[1].any()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--owners", type=int, default=200)
    options = parser.parse_args()
    owners = sorted(
        user
        for user, friends in whole_graph().neighbours.items()
        if len(friends) >= FEWEST_FRIENDS and int(user) % 2 != options.development
    )
    results: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for owner in np.random.default_rng(0).permutation(owners)[: options.owners]:
        for case, measure, value in trials(str(owner)):
            results[case][measure].append(value)
    for case, measures in sorted(results.items()):
        means = ", ".join(f"{name} {np.mean(values):.3f}" for name, values in measures.items())
        print(f"{case} ({len(measures['names a group'])} runs): {means}")


if __name__ == "__main__":
    main()
