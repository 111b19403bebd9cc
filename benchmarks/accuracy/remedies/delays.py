"""Delayed cross-posts, planted between unrelated Gowalla users, whose times are to the second."""

import random

import numpy as np

from benchmarks.accuracy.link_timing import paper_score, strangers, timelines
from benchmarks.accuracy.remedies.common import FALSE_MATCHES, print_row, still
from privaudit.analyzers.common.geometry import Mask
from privaudit.analyzers.link.timing.coincidence import PostingTimes, compare
from privaudit.analyzers.link.timing.fixes import excess_after

_PAIRS = 100
_COPIES = 30
_LEAST_POSTS = 60
_DELAYS = {
    "Up to 30 s": (0, 30),
    "10 to 60 s": (10, 60),
    "Up to 10 minutes": (0, 600),
    "Up to an hour": (0, 3_600),
    "Up to six hours": (0, 6 * 3_600),
    "Up to a day": (0, 86_400),
    "Up to a week": (0, 7 * 86_400),
    "Up to a month": (0, 30 * 86_400),
}


def _scores(
    first: PostingTimes, second: PostingTimes, longest: float
) -> tuple[float, float, float]:
    result = compare(first, second)
    informed = excess_after(first.times, second.times, longest)
    return paper_score(first, second), -result.p_value if result else -1, informed


def report() -> None:
    users = timelines("gowalla-nyc/checkins.csv.gz", 0)
    unrelated = strangers(users, users, 10 * _PAIRS, _LEAST_POSTS)
    by_paper = np.quantile([paper_score(*pair) for pair in unrelated], 1 - FALSE_MATCHES)

    def linked(shortest: float, longest: float) -> Mask:
        """By attacker and pair."""
        dice, scores = random.Random(0), []
        for first, second in unrelated[:_PAIRS]:
            copied = dice.sample(first.times.tolist(), _COPIES)
            late = [time + round(dice.uniform(shortest, longest)) for time in copied]
            scores.append(_scores(first, PostingTimes.of(np.append(second.times, late)), longest))
        usual = [excess_after(one.times, other.times, longest) for one, other in unrelated]
        bars = by_paper, -FALSE_MATCHES, np.quantile(usual, 1 - FALSE_MATCHES)
        found: Mask = (np.array(scores) > bars).T
        return found

    before = linked(0, 1)
    print(f"\nPairs still linked, with {_COPIES} cross-posts each")
    print_row("Random delay", "One-second matcher", "Widening window", "Knows the delay")
    for title, bounds in _DELAYS.items():
        print_row(title, *map(still, before, linked(*bounds)))
