"""Samples each account's writing, and says how often strangers' writing is as alike."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.common.fitted import BoostedTrees, Features
from privaudit.analyzers.common.geometry import Mask
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.captions import copies, opening, written_posts
from privaudit.analyzers.link.language.cohorts import Style, load_cohorts, pair_features
from privaudit.analyzers.link.language.habits import Habits, own_words
from privaudit.analyzers.link.rules import LANGUAGE
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.analyzers.link.vocabulary import is_english
from privaudit.model.account import Account, derived_from
from privaudit.model.actions import Action
from privaudit.model.findings import Evidence
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import Post
from privaudit.model.wording import counted

MODEL_FILE = Path(__file__).with_name("model.json")
SHORTEST = 400
LONGEST = 16_000
"""Characters. Strangers' longer texts are more alike than any that the model has seen."""
_LONGEST_POST = 1_000
_SHORT_POST = 170
_MOST_READ = 2_000
_PLENTY = 5_000
_WORTH_DELETING_FOR = 0.015


def post_sizes(features: Features) -> NDArray[np.str_]:
    """For each pair, "short" or "long". Strangers' long posts on one subject are the most alike."""
    per_post = sum(features[f"{n}_length"] - features[f"{n}_posts"] for n in ("least", "most")) / 2
    return np.where(per_post < np.log(_SHORT_POST), "short", "long")


class WritingModel(msgspec.Struct, frozen=True):
    trees: BoostedTrees
    """Their log odds are a log-likelihood ratio."""
    unrelated: dict[str, Calibration]
    """By `post_sizes`."""
    limits: dict[str, float]
    """Of the `oddities` that the cohorts' own writers stay within."""
    distance_slope: float

    def oddities(self, features: Features) -> Features:
        # A short text strays further from its cohort by chance.
        length = features["least_length"] + features["most_length"]
        unseen = {name: column for name, column in features.items() if name.startswith("unseen")}
        return {"distance": features["distance"] - self.distance_slope * length, **unseen}

    def are_unlike_cohorts(self, features: Features) -> Mask:
        beyond = [column > self.limits[name] for name, column in self.oddities(features).items()]
        unlike: Mask = np.any(beyond, axis=0)
        return unlike


@cache
def load_model() -> WritingModel:
    return msgspec.json.decode(MODEL_FILE.read_bytes(), type=WritingModel)


def sample_of(texts: Iterable[str]) -> dict[str, int]:
    """The own words of the first texts, up to `LONGEST` and each once, with its text's position."""
    sample: dict[str, int] = {}
    length = 0
    for position, text in zip(range(_MOST_READ), texts, strict=False):
        if (own := own_words(text[:_LONGEST_POST])) and own not in sample:
            sample[own] = position
            length += len(own)
            if length >= LONGEST:
                break
    return sample


@derived_from("placeless_posts")
def _shuffled(account: Account) -> list[Post]:
    """In an order that deleting some posts does not disturb. A link's text is often a headline."""
    posts = (post for post in written_posts(account) if not post.links)
    return sorted(posts, key=lambda post: zlib.crc32(post.id.encode(errors="replace")))


def _writing_in(posts: list[Post]) -> tuple[list[Post], Style] | NothingToCompare:
    sample = sample_of(post.text for post in posts)
    if sum(map(len, sample)) < SHORTEST:
        return NothingToCompare("one account has fewer than about 80 words of its own")
    if not is_english(" ".join(sample)):
        return NothingToCompare(
            "one account is not mainly in English, the only language that this test is measured on"
        )
    return [posts[at] for at in sample.values()], load_cohorts().style(Habits.of([*sample]))


@derived_from("placeless_posts")
def _writing(account: Account) -> tuple[list[Post], Style] | NothingToCompare:
    return _writing_in(_shuffled(account))


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    copied = copies(first, second)
    styles, evidence = [], []
    for account in (first, second):
        writing = _writing(account)
        if copied and not isinstance(writing, NothingToCompare):
            posts = _shuffled(account)[:_MOST_READ]
            writing = _writing_in([post for post in posts if opening(post.text) not in copied])
        if isinstance(writing, NothingToCompare):
            return writing
        longest_first = sorted(writing[0], key=lambda post: -len(post.text))
        evidence += [Evidence.of(account.id, post) for post in longest_first]
        styles.append(writing[1])
    features, model = pair_features(styles[:1], styles[1:]), load_model()
    unrelated = model.unrelated.get(post_sizes(features)[0])
    return Match(
        log_ratio=float(model.trees.log_odds(features)[0]),
        unrelated=unrelated,
        is_unrated=unrelated is None or bool(model.are_unlike_cohorts(features)[0]),
        summary=f"{first.label} and {second.label} share habits of wording, spelling and "
        f"punctuation, judging by {styles[0].posts:,} and {counted(styles[1].posts, 'post')}.",
        advice=(
            f"Delete the old text posts on {second.label}, so that there is too little writing "
            "to compare.",
            f"Keep new posts on {second.label} short and plain, without your pet phrases.",
        ),
        evidence=tuple(evidence),
        measures={"posts_compared": len(evidence)},
    )


def _fixes(match: Match, scene: Scene) -> Iterator[Fix]:
    """Style is in every post, so deleting only the most telling would fool just this test."""
    if match.unrelated and match.unrelated.rate(match.log_ratio) <= _WORTH_DELETING_FOR:
        secret = scene.accounts[-1]
        posts = (Evidence.of(secret.id, post) for post in _shuffled(secret))
        yield from (replace(fix, is_sweeping=True) for fix in fixes_for(Action.DELETE, posts))


def distinctive(account: Account) -> str | None:
    writing = _writing(account)
    if isinstance(writing, NothingToCompare):
        return None
    verdict = "usually" if writing[1].length >= _PLENTY else "sometimes"
    return f"It has as much writing as is {verdict} enough to recognise a writer."


SIGNAL = Signal(
    rule=LANGUAGE,
    name="writing",
    needs=("placeless_posts",),
    compare=compare,
    distinctive=distinctive,
    fixes=_fixes,
)
