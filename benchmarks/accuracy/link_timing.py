"""Accuracy and speed of `link.timing`: python -m benchmarks.accuracy.link_timing [--pairs N]"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

import numpy as np

from benchmarks.data import rows
from privaudit.analyzers.link.timing.coincidence import PostingTimes, compare

Pair = tuple[PostingTimes, PostingTimes]

YEAR = 365 * 86_400


def timelines(table: str, slack: float) -> dict[str, PostingTimes]:
    times = defaultdict(list)
    for row in rows(table):
        times[row["user"]].append(datetime.fromisoformat(row["time_utc"]).timestamp())
    return {user: PostingTimes.of(seconds, slack) for user, seconds in times.items()}


def paper_score(first: PostingTimes, second: PostingTimes) -> int:
    """Goga et al., section 4: consecutive posts on different sites at most a second apart."""
    times = np.concatenate([first.times, second.times])
    order = np.argsort(times, kind="stable")
    changes_site = np.diff(order < len(first))
    return int((changes_site & (np.diff(times[order]) <= 1)).sum())


def report(title: str, pairs: Iterable[Pair]) -> None:
    results = [(compare(*pair), paper_score(*pair)) for pair in pairs]
    tested = [result for result, _ in results if result]
    fired = sum(result.is_significant for result in tested)
    print(f"{title}: {len(results):,} pairs, {len(tested):,} testable")
    print(
        f"  link.timing fires: {fired} ({fired / len(results):.2%}; "
        f"{fired / max(1, len(tested)):.2%} of testable)"
    )
    for least in (1, 2):
        count = sum(score >= least for _, score in results)
        print(f"  paper's 1 s method, {least} or more: {count} ({count / len(results):.2%})")


def strangers(
    left: dict[str, PostingTimes], right: dict[str, PostingTimes], count: int, least: int = 1
) -> list[Pair]:
    """Linked accounts share their number, so pairs with different numbers are unrelated."""
    random = np.random.default_rng(1)
    sides = [[user for user in side if len(side[user]) >= least] for side in (left, right)]
    drawn = zip(*(random.choice(users, count) for users in sides), strict=True)
    return [(left[one], right[other]) for one, other in drawn if one != other]


def with_copies(pairs: list[Pair], copies: int, delay: float) -> list[Pair]:
    """Repeats some of the first account's posts on the second, up to `delay` later."""
    random = np.random.default_rng(2)
    planted = []
    for first, second in pairs:
        copied = random.choice(first.times, copies, replace=False)
        late = (copied + random.uniform(0, delay, copies)) // 60 * 60
        planted.append((first, PostingTimes.of(np.append(second.times, late), 60)))
    return planted


def speed() -> None:
    random = np.random.default_rng(3)
    first, second = 1.4e9 + random.uniform(0, 10 * YEAR, (2, 100_000))
    for title, others in (
        ("unrelated", second),
        ("linked", np.append(second[2000:], first[:2000])),
    ):
        start = time.process_time()
        result = compare(PostingTimes.of(first), PostingTimes.of(others))
        seconds = time.process_time() - start
        print(
            f"100,000 posts a side, {title}: {seconds:.2f} s CPU, p = {result and result.p_value}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=10_000, help="unrelated pairs to draw")
    count = parser.parse_args().pairs
    twitter = timelines("twitter-foursquare/twitter.csv.gz", 60)
    foursquare = timelines("twitter-foursquare/foursquare.csv.gz", 60)
    links = rows("twitter-foursquare/links.csv.gz")
    report(
        "Same person",
        [(twitter[row["twitter_user"]], foursquare[row["foursquare_user"]]) for row in links],
    )
    report("Unrelated", strangers(twitter, foursquare, count))
    report("Unrelated, 30 or more posts a side", strangers(twitter, foursquare, count // 5, 30))
    city = timelines("foursquare-nyc-homes/checkins.csv.gz", 60)
    neighbours = strangers(city, city, count // 5, 100)
    report("Unrelated in one city, 100 or more posts a side", neighbours)
    for copies, delay in ((3, 60), (5, 60), (10, 60), (10, 600), (30, 3_600)):
        title = f"One city, {copies} posts copied within {delay} s"
        report(title, with_copies(neighbours[:200], copies, delay))
    speed()


if __name__ == "__main__":
    main()
