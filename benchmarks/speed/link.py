"""The cost of comparing two large accounts: python -m benchmarks.speed.link [POSTS...]"""

import argparse
import time

import numpy as np

from benchmarks.data import rows
from privaudit.analyzers.about.infer import facts
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.link import PLUGINS
from privaudit.analyzers.link.analyzer import link_between
from privaudit.analyzers.text.infer import disclosures
from privaudit.model.account import Account
from privaudit.model.levels import Observer
from privaudit.model.records import (
    PUBLIC,
    Contact,
    FieldKind,
    Person,
    Place,
    PlaceKind,
    Post,
    ProfileField,
    Record,
    Relation,
)

_TEN_YEARS = 10 * 365 * 86_400
_WORDS_A_POST = 20


def large_account(number: int, size: int, words: list[str]) -> Account:
    """Every post has text and a position. All accounts share their haunts and a tenth of times."""
    random, common = np.random.default_rng(number), np.random.default_rng(0)
    haunts = common.normal((51.5, -0.1), 0.1, (size // 20, 2))
    positions = haunts[random.zipf(1.3, size) % len(haunts)] + random.normal(0, 2e-4, (size, 2))
    times = 1.4e9 + _TEN_YEARS * np.append(common.random(size // 10), random.random(size))
    starts = random.integers(0, len(words) - _WORDS_A_POST, size).tolist()
    records: list[Record] = [
        Post(
            str(n),
            PUBLIC,
            float(times[n]),
            text=" ".join(words[start : start + _WORDS_A_POST]),
            place=Place(PUBLIC, PlaceKind.DEVICE, *positions[n].tolist()),
        )
        for n, start in enumerate(starts)
    ]
    friends = (Person(handle=f"friend{n}") for n in random.integers(0, size, size // 50))
    records += [Contact(friend, Relation.FOLLOWER, PUBLIC) for friend in friends]
    records.append(ProfileField(FieldKind.USERNAME, ("heron", "moth")[number % 2], PUBLIC))
    return Account.of(f"a{number}", f"site{number}", records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=int, nargs="*", default=[1_000, 10_000, 100_000])
    words = " ".join(row["text"] for row in rows("blogs/posts.csv.gz")).split()
    print("CPU time. The first size also pays for loading the gazetteer and the models.")
    for size in parser.parse_args().posts:
        first, second = (large_account(number, size, words) for number in (1, 2))
        reading = time.process_time()
        for read in (facts, disclosures):
            read(first), read(second)
        start = time.process_time()
        analysis = analyze(Scene(Observer.ARCHIVE, (first, second)), PLUGINS)
        analysed = time.process_time()
        link_between(first, second.changed(profile=()))
        again = time.process_time() - analysed
        statuses = {status.status.value for status in analysis.statuses}
        print(
            f"{size:,} posts a side: {analysed - start:.2f} s ({', '.join(statuses)}); "
            f"{start - reading:.2f} s more to read, shared with other rules; "
            f"again with another profile: {again:.2f} s"
        )


if __name__ == "__main__":
    main()
