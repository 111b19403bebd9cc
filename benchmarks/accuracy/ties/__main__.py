"""Average precision of every attack on every set: python -m benchmarks.accuracy.ties [--fit]"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import msgspec
import numpy as np
from sklearn.metrics import average_precision_score

from benchmarks.accuracy.intentions import factorise
from benchmarks.accuracy.ties import published
from benchmarks.accuracy.ties.crowds import Crowd, Pairs, load_crowd, pairs_in
from benchmarks.accuracy.ties.folds import DEVELOPMENT_GROUPS, groups_of, out_of_fold
from benchmarks.accuracy.ties.shipped import Examples, fit
from benchmarks.fit.calibration import calibration_of
from benchmarks.fit.export import save_models
from privaudit.analyzers.common.geometry import Floats
from privaudit.analyzers.ties.colocation import LEAST_SCORE
from privaudit.analyzers.ties.infer import MODELS, STRANGERS

SETS = ("gowalla-nyc", "foursquare-friends-nyc", "foursquare-friends-jakarta")
_RAISED_ENTROPY = 3


def with_population(crowd: Crowd, pairs: Pairs) -> Iterator[tuple[str, Floats]]:
    yield "Meeting counts", published.counts(pairs)
    yield "Entropy-weighted counts", published.weighted_frequency(pairs, crowd.entropy)
    components = factorise(crowd)[0]
    raised = np.maximum(crowd.entropy, _RAISED_ENTROPY)
    for suffix, entropy in (("", crowd.entropy), (", entropy raised", raised)):
        yield f"EBM{suffix}", published.ebm(crowd, pairs, entropy)
        yield f"PGT{suffix}", published.pgt(crowd, pairs, entropy)
        yield f"MIRI{suffix}", published.miri(crowd, pairs, entropy, components)


def cross_validated(own: Examples, others: list[Examples], pairs: Pairs) -> Floats:
    return out_of_fold(
        pairs.people, lambda train, test: own[test].scores(fit([own[train]], others))
    )


def with_two_accounts(
    own: Examples, others: list[Examples], pairs: Pairs
) -> Iterator[tuple[str, Floats]]:
    yield "Shipped", cross_validated(own, others, pairs)
    yield "Shipped, fitted on the other sets", own.scores(fit(others))
    bare = [each.without_intentions() for each in others]
    yield "The same without intentions", own.without_intentions().scores(fit(bare))


def print_levels(scores: Floats, pairs: Pairs) -> None:
    edges = [1.01, *LEAST_SCORE.values()]
    for level, (high, low) in zip(LEAST_SCORE, pairwise(edges), strict=True):
        inside, above = (scores >= low) & (scores < high), scores >= low
        print(
            f"{level}: mean score {scores[inside].mean():.2f}, "
            f"friends {pairs.friends[inside].mean():.0%}; at least this level: "
            f"{above[pairs.friends].mean():.0%} of friends, "
            f"{above[~pairs.friends].mean():.1%} of strangers"
        )


def main() -> None:
    scores: dict[str, list[Floats]] = defaultdict(list)
    examples, all_pairs = [], []
    for name in SETS:
        crowd = load_crowd(name)
        all_pairs.append(pairs := pairs_in(crowd))
        examples.append(Examples.of(crowd, pairs))
        for method, result in with_population(crowd, pairs):
            scores[method].append(result)
    for own, pairs in zip(examples, all_pairs, strict=True):
        others = [each for each in examples if each is not own]
        for method, result in with_two_accounts(own, others, pairs):
            scores[method].append(result)
    for title, least_group in (("All pairs", 0), ("Not used in development", DEVELOPMENT_GROUPS)):
        print(f"\n| {title} | {' | '.join(SETS)} |")
        used = [groups_of(pairs.people)[:, 1] >= least_group for pairs in all_pairs]
        for method, results in scores.items():
            cells = (
                f"{average_precision_score(pairs.friends[rows], result[rows]):.3f}"
                for pairs, result, rows in zip(all_pairs, results, used, strict=True)
            )
            print(f"| {method} | {' | '.join(cells)} |")
    gowalla, pairs = scores["Shipped"][0], all_pairs[0]
    print(f"\nShipped levels on {SETS[0]}")
    print_levels(gowalla, pairs)
    if "--fit" in sys.argv:
        # Only the first set has times to the second, as exports do.
        save_models(MODELS, fit(examples[:1], examples[1:]))
        people = len(np.unique(pairs.people))
        strangers = calibration_of(gowalla[~pairs.friends], people)
        STRANGERS.write_bytes(msgspec.json.encode(strangers) + b"\n")


if __name__ == "__main__":
    main()
