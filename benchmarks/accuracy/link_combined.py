"""Accuracy and calibration of `link.combined`: python -m benchmarks.accuracy.link_combined

Places and times are real and belong together. Writing and profiles come from other people and are
dealt out at random, so they are independent of the rest by construction.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.accuracy import link_baselines
from benchmarks.accuracy.link_language import as_tweets, writers
from benchmarks.accuracy.link_location import (
    Source,
    five_rows,
    held_out,
    held_out_calibrations,
    shipped_models,
)
from benchmarks.accuracy.link_pairs import (
    FOLDS,
    Pairs,
    across_sites,
    by_category,
    found_at_one_percent,
    whole_accounts,
)
from benchmarks.data import rows
from benchmarks.fit.export import fit_logistic
from privaudit.analyzers.common.fitted import Features
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.link import language, profile
from privaudit.analyzers.link.infer import Link, Part, combine
from privaudit.analyzers.link.location import comparing as location
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.analyzers.link.timing import comparing as timing
from privaudit.model.account import Account
from privaudit.model.records import PUBLIC, FieldKind, Post, ProfileField

_UNRELATED = 6_000
_SHORT_POSTS = 40
_SHOWS_BIRTHDAY = 0.35


def _sample(pairs: Pairs, allowed: Mask | bool = True) -> Indices:
    unrelated = np.random.default_rng(0).permutation(np.flatnonzero(allowed & ~pairs.same))
    return np.append(np.flatnonzero(allowed & pairs.same), unrelated[:_UNRELATED])


def _with_words_and_profiles(pairs: Pairs) -> Pairs:
    """Pseudonyms: some short posts, no name, and now and then a birthday without its year."""
    texts = writers()
    born = [
        {int(row["entity"]): row["date_of_birth"] for row in rows(f"febrl/dataset4{side}.csv.gz")}
        for side in "ab"
    ]
    random = np.random.default_rng(0)

    def dressed(account: Account, person: int, side: int) -> Account:
        written = as_tweets(_SHORT_POSTS)(texts[person][side])
        posts = (Post(f"text-{n}", PUBLIC, None, text=text) for n, text in enumerate(written))
        day = born[side][person]
        field = ProfileField(FieldKind.BIRTHDAY, f"--{day[4:6]}-{day[6:]}", PUBLIC)
        shown = (field,) if day and random.random() < _SHOWS_BIRTHDAY else ()
        return account.changed(posts=(*posts, *account.posts), profile=shown)

    left, right = (
        {person: dressed(account, person, side) for person, account in accounts.items()}
        for side, accounts in enumerate((pairs.left, pairs.right))
    )
    return replace(pairs, left=left, right=right)


def _held_out_places(source: Source, chosen: Indices) -> list[Part]:
    scores, known = held_out(source, shipped_models()), held_out_calibrations(source)
    matches = (
        Match(log_ratio=scores[n], unrelated=known[n], summary="", advice=()) for n in chosen
    )
    return [Part(location.SIGNAL, match) for match in matches]


def _fitted(features: Features, pairs: Pairs) -> Floats:
    scores = np.empty(len(pairs.people))
    for fold in range(FOLDS):
        train, test = (pairs.folds != fold).all(axis=1), pairs.folds[:, 0] == fold
        known = {name: column[train] for name, column in features.items()}
        scores[test] = fit_logistic(known, pairs.same[train]).log_odds(features)[test]
    return scores


def _report(
    title: str,
    source: Source,
    signals: Sequence[Signal],
    allowed: Mask | bool = True,
    dress: Callable[[Pairs], Pairs] = lambda pairs: pairs,
) -> None:
    chosen = _sample(source(), allowed)
    plain = replace(source(), people=source().people[chosen])
    places = zip(_held_out_places(source, chosen), dress(plain).accounts(), strict=True)
    links = [Link((part, *combine(*accounts, signals).parts)) for part, accounts in places]
    methods = {
        signal.name: [Link(tuple(p for p in link.parts if p.signal is signal)) for link in links]
        for signal in (location.SIGNAL, *signals)
    }
    weights = {name: np.array([link.score for link in each]) for name, each in methods.items()}
    same = plain.same
    print(f"\n{title}: {same.sum():,} true and {(~same).sum():,} unrelated pairs")
    print("| Signals | Found at 1% false | True, 1% or less | Unrelated, 1% | Unrelated, 0.1% |")
    for name, each in (methods | {"combined": links}).items():
        scores, rates = np.array([(link.score, link.false_match_rate) for link in each]).T
        false = " | ".join(f"{np.mean(rates[~same] <= cut):.2%}" for cut in (0.01, 0.001))
        true = "|"
        if same.any():
            true = f"{found_at_one_percent(scores, same):.1%} | {np.mean(rates[same] <= 0.01):.1%}"
        print(f"| {name} | {true} | {false} |", flush=True)
    if same.any():
        paper = {
            "clusters": link_baselines.soft_clusters(plain),
            "timing": link_baselines.same_second(plain),
        }
        for name, features in (("fitted weights", weights), ("paper: places and times", paper)):
            print(f"| {name} | {found_at_one_percent(_fitted(features, plain), same):.1%} | | | |")


def main() -> None:
    times = [timing.SIGNAL]
    _report("Two sites, five rows a side", across_sites, times, five_rows()[0])
    _report("One city", by_category, times)
    _report("One city, whole accounts", whole_accounts, times)
    joined = [*times, language.SIGNAL, profile.SIGNAL]
    _report("One city, joined", by_category, joined, dress=_with_words_and_profiles)


if __name__ == "__main__":
    main()
