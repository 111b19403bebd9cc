"""Samples each account's writing, and says how often strangers' writing is as alike."""

import bisect
import zlib
from collections.abc import Iterable
from functools import cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.link.captions import copies, opening, written_posts
from privaudit.analyzers.link.language.background import Background, Vector, load_background
from privaudit.analyzers.link.language.features import own_words
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Evidence, Rule
from privaudit.model.records import Post
from privaudit.model.wording import counted

LANGUAGE = Rule(
    "link.language",
    "Accounts that write alike",
    why="Favourite words, spelling and punctuation carry over from one account to another, "
    "whatever name is on it. A program can pick them out of a few pages of text.",
    method="Compares what each account uses more and less than a thousand English bloggers do: "
    "words, word pairs, runs of letters and punctuation. Reposts, quotations, copied "
    "captions and text written by apps are left out.",
    remedy="Hide or delete old text on one account, and keep what you write there short and plain.",
)

SCALES_FILE = Path(__file__).with_name("scales.json")
BANDS = (500, 1_000, 2_000, 4_000, 8_000)
"""The least characters of each band. Every pair of bands has its own calibration."""
LONGEST_PIECE = 20_000
_MOST_PIECES = 6
_LONGEST_POST = 2_000
_MOST_LOG_RATIO = 9.0
_LEAST_VARIETY = 0.5


class Scale(msgspec.Struct, frozen=True):
    """What a similarity means for two texts of given lengths."""

    slope: float
    intercept: float
    unrelated: Calibration
    recognised: float
    """The share of writers who were matched to themselves at 1% false."""

    def log_ratio(self, similarity: float) -> float:
        return self.slope * similarity + self.intercept


class Writing(NamedTuple):
    posts: list[Post]
    style: Vector
    band: int
    is_formulaic: bool


def scale_name(one_band: int, other_band: int) -> str:
    return "-".join(str(BANDS[band]) for band in sorted((one_band, other_band)))


@cache
def _scales() -> dict[str, Scale]:
    return msgspec.json.decode(SCALES_FILE.read_bytes(), type=dict[str, Scale])


def writing_of(posts: Iterable[Post], background: Background) -> Writing | NothingToCompare:
    """Reads posts from the front until it has enough."""
    sample: dict[str, Post] = {}
    total = 0
    for post in posts:
        text = own_words(post.text[:_LONGEST_POST])
        if text and text not in sample:
            sample[text] = post
            total += len(text)
            if total >= _MOST_PIECES * LONGEST_PIECE - _LONGEST_POST:
                break
    texts = list(compress(sample, background.is_english(list(sample))))
    length = sum(map(len, texts))
    if total >= BANDS[0] and 2 * length < total:
        return NothingToCompare(
            "one account is not mainly in English, the only language that this test is measured on"
        )
    if length < BANDS[0]:
        return NothingToCompare("one account has fewer than about 100 words of its own in English")
    # Strangers' longer texts are more alike than the calibration has seen. The mean over pieces
    # of a length that it has seen keeps their usual similarity, and only narrows its spread.
    count = -(-length // LONGEST_PIECE)
    style = np.mean([background.style(" ".join(texts[n::count])) for n in range(count)], axis=0)
    is_formulaic = background.variety(" ".join(texts[::count])) < _LEAST_VARIETY
    band = bisect.bisect(BANDS, length) - 1
    return Writing([sample[text] for text in texts], style, band, is_formulaic)


@derived_from("placeless_posts")
def _shuffled(account: Account) -> list[Post]:
    """In an order that deleting some posts does not disturb. A link's text is often a headline."""
    posts = (post for post in written_posts(account) if not post.links)
    return sorted(posts, key=lambda post: zlib.crc32(post.id.encode(errors="replace")))


@derived_from("placeless_posts")
def _writing(account: Account) -> Writing | NothingToCompare:
    return writing_of(_shuffled(account), load_background())


def _writing_without(account: Account, copied: set[str]) -> Writing | NothingToCompare:
    if not copied:
        return _writing(account)
    posts = (post for post in _shuffled(account) if opening(post.text) not in copied)
    return writing_of(posts, load_background())


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    copied = set(copies(first, second))
    one, other = _writing_without(first, copied), _writing_without(second, copied)
    if isinstance(one, NothingToCompare):
        return one
    if isinstance(other, NothingToCompare):
        return other
    # Two accounts that each repeat a few phrases lack the same words, whoever writes them.
    is_formulaic = one.is_formulaic and other.is_formulaic
    telling = (one.style > 0) | (other.style > 0) if is_formulaic else slice(None)
    similarity = float(one.style[telling] @ other.style[telling])
    scale = _scales()[scale_name(one.band, other.band)]
    return Match(
        log_ratio=min(scale.log_ratio(similarity), _MOST_LOG_RATIO),
        unrelated=None if is_formulaic else scale.unrelated,
        summary=f"{first.label} and {second.label} share habits of wording, spelling and "
        f"punctuation, judging by {len(one.posts):,} and {counted(len(other.posts), 'post')}.",
        advice=(
            f"Hide or delete the old text posts on {first.label} or {second.label}, so that "
            "there is less writing to compare.",
            "Keep new posts on that account short and plain, without your pet phrases, and stay "
            "off the subjects of the other one.",
        ),
        evidence=tuple(
            Evidence.of(account.id, post)
            for account, writing in ((first, one), (second, other))
            for post in sorted(writing.posts, key=lambda post: -len(post.text))
        ),
        measures={
            "similarity": round(similarity, 3),
            "posts_compared": len(one.posts) + len(other.posts),
        },
    )


def distinctive(account: Account) -> str | None:
    writing = _writing(account)
    if isinstance(writing, NothingToCompare):
        return None
    share = _scales()[scale_name(writing.band, len(BANDS) - 1)].recognised
    return (
        f"With as much writing as it has, about {min(round(10 * share), 9)} in 10 bloggers could "
        "be matched to a few more pages of their own."
    )


SIGNAL = Signal(
    rule=LANGUAGE,
    name="writing",
    needs=("placeless_posts",),
    compare=compare,
    distinctive=distinctive,
)
