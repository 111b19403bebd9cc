"""What a scan says of pairs who met, beside the published attacks.

python -m benchmarks.accuracy.ties [--defence]

Each pair is scored by a model fitted on neither person. A sample also goes through
`privaudit.scan` as two CSV files, which must give the same score.
"""

import argparse
import csv
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.metrics import average_precision_score

import privaudit
from benchmarks.accuracy.checkins import rows_by_user
from benchmarks.accuracy.ties import published
from benchmarks.accuracy.ties.crowds import SETS, Crowd, Pairs, load_sets
from benchmarks.accuracy.ties.folds import DEVELOPMENT_GROUPS, GROUPS
from benchmarks.fit.intentions import factorise
from benchmarks.fit.ties import GOWALLA_SETS, Examples
from privaudit.analyzers.common.geometry import Floats, Mask
from privaudit.analyzers.ties import infer
from privaudit.analyzers.ties.findings import LEAST_SCORE
from privaudit.analyzers.ties.rules import COLOCATION

_RAISED_ENTROPY = 3
_SCANNED_PAIRS = 60


def with_population(crowd: Crowd, pairs: Pairs, defence: bool) -> Iterator[tuple[str, Floats]]:
    entropy = np.maximum(crowd.entropy, _RAISED_ENTROPY) if defence else crowd.entropy
    yield "Meeting counts", published.counts(pairs)
    yield "Entropy-weighted counts", published.weighted_frequency(pairs, entropy)
    yield "EBM", published.ebm(crowd, pairs, entropy)
    yield "PGT", published.pgt(crowd, pairs, entropy)
    yield "MIRI", published.miri(crowd, pairs, entropy, factorise(crowd)[0])


def on_unseen_set(examples: Examples) -> Floats:
    scores = np.zeros(len(examples.met))
    for source in range(len(SETS)):
        rows = examples.source == source
        scores[rows] = examples.scores(examples.fit(~rows), rows)
    return scores


def print_levels(scores: Floats, friends: Mask) -> None:
    edges = [1.01, *LEAST_SCORE.values()]
    for level, (high, low) in zip(LEAST_SCORE, pairwise(edges), strict=True):
        inside, above = (scores >= low) & (scores < high), scores >= low
        print(
            f"  {level}: {inside.sum()} pairs, mean score {scores[inside].mean():.2f}, "
            f"friends {friends[inside].mean():.0%}; at least this level: "
            f"{above[friends].mean():.0%} of friends, {above[~friends].mean():.1%} of strangers"
        )


def scanned_scores(crowd: Crowd, people: list[list[int]]) -> Iterator[float]:
    checkins = rows_by_user(f"{crowd.name}/checkins")
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "mine.csv"), Path(folder, "theirs.csv")
        for pair in people:
            for path, user in zip(paths, pair, strict=True):
                rows = (
                    (row["time_utc"], row["lat"], row["lon"], f"Venue {row['venue']}")
                    for row in checkins[crowd.users[user]]
                )
                with path.open("w", newline="") as stream:
                    csv.writer(stream).writerows([("time", "lat", "lon", "place"), *rows])
            audit = privaudit.scan(paths[0], companions=paths[1], plan=False, faces=False)
            yield max(f.measures["score"] for f in audit.findings if f.rule == COLOCATION.id)


def check_against_scan(sets: list[tuple[Crowd, Pairs]], examples: Examples, ours: Floats) -> None:
    fold = (GROUPS - 2, GROUPS - 1)
    models = examples.fit(~np.isin(examples.groups, fold).any(axis=1))
    for source, (crowd, pairs) in enumerate(sets[:GOWALLA_SETS]):
        rows = np.flatnonzero((np.sort(pairs.groups) == fold).all(axis=1))
        rows = np.random.default_rng(0).permutation(rows)[:_SCANNED_PAIRS]
        with patch.object(infer, "load_models", return_value=models):
            scanned = np.array([*scanned_scores(crowd, pairs.people[rows].tolist())])
        gap = np.abs(scanned - ours[examples.source == source][rows]).max()
        print(f"{crowd.name}: {len(rows)} scans differ from these scores by at most {gap:.6f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--defence", action="store_true", help="raise quiet venues' entropy")
    defence = parser.parse_args().defence
    sets = load_sets()
    examples = Examples.of(sets)
    parts: dict[str, list[Floats]] = defaultdict(list)
    for crowd, pairs in sets:
        for method, result in with_population(crowd, pairs, defence):
            parts[method].append(result)
    scores = {method: np.concatenate(each) for method, each in parts.items()}
    scores["Shipped"] = examples.held_out_scores()
    scores["Shipped, fitted on the other sets"] = on_unseen_set(examples)
    by_set = [examples.source == source for source in range(len(SETS))]
    for title, least_group in (("All pairs", 0), ("Not used in development", DEVELOPMENT_GROUPS)):
        print(f"\n| {title} | {' | '.join(SETS)} |")
        used = [rows & (examples.groups.min(axis=1) >= least_group) for rows in by_set]
        for method, result in scores.items():
            cells = (average_precision_score(examples.friends[rows], result[rows]) for rows in used)
            print(f"| {method} | {' | '.join(f'{cell:.3f}' for cell in cells)} |")
    for name, rows in zip(SETS, by_set, strict=True):
        print(f"\n{name}")
        print_levels(scores["Shipped"][rows], examples.friends[rows])
    check_against_scan(sets, examples, scores["Shipped"])


if __name__ == "__main__":
    main()
