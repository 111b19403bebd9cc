"""What `scan` says of accounts with only text: python -m benchmarks.accuracy.link_writing

The writers are those held out from fitting. `--development` takes fitted ones in their place.
"""

import argparse
from collections.abc import Iterator
from itertools import product
from unittest import mock

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.accuracy import link_writers as data
from benchmarks.accuracy.link_pairs import found_at_one_percent
from benchmarks.accuracy.link_scans import Told, scanned, share_rated, writing
from benchmarks.fit.writing import fit_cohorts, fit_model
from privaudit.analyzers.link.language import comparing

_AT_ONCE = 24
_FEWEST_TWEETS = 40
_NEIGHBOURS = 30
_SERIOUS = ("medium", "high", "critical")


def _sets(held_out: bool) -> Iterator[tuple[str, str, data.Writers]]:
    """Each with its title and the corpus that it is part of."""
    yield "Tweets", "tweets", data.writers("tweets", held_out, _FEWEST_TWEETS)
    yield "Messages", "messages", data.writers("messages", held_out)
    blogs = data.writers("blogs", held_out)
    yield "Blogs", "blogs", blogs
    for topic in ("politics", *data.OTHER_TOPICS):
        on_topic = data.on_topic(blogs, (data.FITTED_TOPICS | data.OTHER_TOPICS)[topic])
        yield f"Blogs on {topic}", "blogs", on_topic


def _told(people: data.Writers) -> tuple[list[Told], list[Told]]:
    """Of the true pairs, and of the strangers within groups of writers."""
    true, strangers = [], []
    numbers = [number for number, sides in people.items() if any(sides)]
    for start in range(0, len(numbers), _AT_ONCE):
        keys = product(numbers[start : start + _AT_ONCE], (0, 1))
        accounts = {(n, side): writing(people[n][side]) for n, side in keys if people[n][side]}
        for ((one, _), (other, _)), told in scanned(accounts).items():
            (true if one == other else strangers).append(told)
    return true, strangers


def _serious(pairs: list[Told], *rules: str) -> float:
    return np.mean([any(r in t and t[r].severity in _SERIOUS for r in rules) for t in pairs])


def _baseline(people: data.Writers) -> float:
    """Character TF-IDF, with each score set against the account's nearest in the population."""
    texts = [" ".join(side) for sides in people.values() if all(sides) for side in sides]
    vectors = TfidfVectorizer(
        analyzer="char", ngram_range=(3, 4), sublinear_tf=True, lowercase=False
    ).fit_transform(texts)
    scores = (vectors[::2] @ vectors[1::2].T).toarray()
    normalised = np.zeros_like(scores)
    for axis in (0, 1):
        nearest = np.flip(np.sort(scores, axis), axis).take(
            range(1, min(_NEIGHBOURS + 1, len(scores))), axis
        )
        normalised += (scores - nearest.mean(axis, keepdims=True)) / nearest.std(
            axis, keepdims=True
        )
    return found_at_one_percent(normalised.ravel(), np.eye(len(scores), dtype=bool).ravel())


def _report(title: str, people: data.Writers, with_baseline: bool = False) -> None:
    true, strangers = _told(people)
    unknown = [not told["link.combined"].measures["rate_is_known"] for told in true]
    cells = [
        f"{len(true)} / {len(strangers):,}",
        *(f"{share_rated(true, r):.1%} / {share_rated(strangers, r):.2%}" for r in (0.01, 0.001)),
        *(
            f"{_serious(true, *rules):.1%} / {_serious(strangers, *rules):.2%}"
            for rules in (["link.language"], ["link.facts", "link.name"])
        ),
        f"{np.mean(unknown):.0%}",
        f"{_baseline(people):.1%}" if with_baseline else "",
    ]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--writers", type=int, default=240, help="at most, from each set")
    parser.add_argument("--left-out", action="store_true", help="refit without each set's corpus")
    options = parser.parse_args()
    print("Cells are true pairs / strangers.")
    print("| Set | Pairs | 1% or less | 0.1% | By writing | By facts | Rate unknown | Baseline |")
    models = {}
    for title, corpus, everyone in _sets(not options.development):
        if options.left_out and corpus == "messages":
            everyone = data.writers(corpus)
        people = dict([each for each in everyone.items() if any(each[1])][: options.writers])
        if not options.left_out:
            _report(title, people, with_baseline=True)
            continue
        others = tuple(each for each in data.CORPORA if each != corpus)
        if others not in models:
            models[others] = fit_model(others)
        with (
            mock.patch.object(comparing, "load_model", return_value=models[others]),
            mock.patch.object(comparing, "load_cohorts", return_value=fit_cohorts(others)),
        ):
            _report(title, people)
    if not options.left_out:
        generated = data.writers("generated", least=20)
        _report("Personas written by one language model", dict([*generated.items()][:_AT_ONCE]))


if __name__ == "__main__":
    main()
