"""`link.captions`: the same words, posted on two accounts."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz

from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.rules import CAPTIONS
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.model.account import Account, derived_from, per_batch
from privaudit.model.actions import Action
from privaudit.model.findings import Evidence
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import Post, PostKind

ADDRESSES_AND_TAGS = re.compile(r"https?://\S+|www\.\S+|[@#][\w.@]*\w")
_NOT_LETTERS = re.compile(r"\W+")
_OPENING_LETTERS = 32
_LEAST_SIMILARITY = 90
_MOST_PER_OPENING = 4
_SAME_OCCASION_S = 2 * DAY
# Estimated log ratios. Strangers do post the same saying or lyric, but seldom in the same days.
_FOR_SAME_OCCASION, _FOR_OTHER_COPY, _MOST = 5.0, 2.0, 14.0


class CopiedText(NamedTuple):
    first: Post
    second: Post

    @property
    def is_same_occasion(self) -> bool:
        one, other = self.first.time, self.second.time
        return one is not None and other is not None and abs(one - other) <= _SAME_OCCASION_S


@derived_from("placeless_posts")
def written_posts(account: Account) -> list[Post]:
    """Those whose text the owner typed."""
    return [
        post
        for post in account.posts
        if post.text
        and post.kind is not PostKind.REPOST
        and not post.app_written
        and not post.text.startswith("RT @")
    ]


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", ADDRESSES_AND_TAGS.sub("", text)).casefold()


def opening(text: str) -> str:
    """What copies of a text have in common. Empty if it is short enough to be a stock phrase."""
    # Most texts have enough letters at their start, which spares reading the rest.
    letters = _letters(text[: 2 * _OPENING_LETTERS])
    if len(letters) < _OPENING_LETTERS + len("https://"):
        letters = _letters(text)
    return letters[:_OPENING_LETTERS] if len(letters) >= _OPENING_LETTERS else ""


@per_batch
def _remembered_opening() -> Callable[[str], str]:
    return cache(opening)


@derived_from("placeless_posts")
def _by_opening(account: Account) -> dict[str, list[Post]]:
    found: dict[str, list[Post]] = {}
    opening_of = _remembered_opening(account)
    for post in written_posts(account):
        found.setdefault(opening_of(post.text), []).append(post)
    found.pop("", None)
    return found


def _is_copy(first: Post, second: Post, letters: Callable[[str], str]) -> bool:
    if first.links and second.links:
        return False  # Everybody who shares an article posts its headline.
    one, other = letters(first.text), letters(second.text)
    shorter = min(len(one), len(other))
    return fuzz.ratio(one[:shorter], other[:shorter]) >= _LEAST_SIMILARITY


def copies(first: Account, second: Account) -> dict[str, CopiedText]:
    """One pair of posts for each text that both accounts carry, by its opening."""
    theirs, letters = _by_opening(second), cache(_letters)
    found = {}
    for start, posts in _by_opening(first).items():
        if start in theirs:
            pairs = [
                CopiedText(one, other)
                for one in posts[-_MOST_PER_OPENING:]
                for other in theirs[start][-_MOST_PER_OPENING:]
                if _is_copy(one, other, letters)
            ]
            if pairs:
                found[start] = max(pairs, key=lambda pair: pair.is_same_occasion)
    return found


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    if not (_by_opening(first) and _by_opening(second)):
        return NothingToCompare("one account has no text longer than a few words")
    found = sorted(copies(first, second).values(), key=lambda pair: not pair.is_same_occasion)
    together = sum(pair.is_same_occasion for pair in found)
    times = "once" if len(found) == 1 else f"{len(found):,} times"
    if together:
        some = "" if together == len(found) else f"{together:,} of them "
        times += f", {some}within two days of each other"
    return Match(
        log_ratio=min(
            _FOR_SAME_OCCASION * together + _FOR_OTHER_COPY * (len(found) - together), _MOST
        ),
        unrelated=None,
        summary=f"{first.label} and {second.label} posted the same words {times}.",
        advice=(
            f"Delete or rewrite the posts on {second.label} that repeat the words of "
            f"{first.label}, so that searching for one does not find the other.",
            "Write each account's posts afresh, and turn off sharing between them.",
        ),
        evidence=tuple(
            Evidence.of(account.id, post)
            for pair in found
            for account, post in zip((first, second), pair, strict=True)
        ),
        measures={"copies": len(found), "copies_within_two_days": together},
    )


def _fixes(match: Match, scene: Scene) -> Iterator[Fix]:
    repeats = [item for each in scene.accounts for item in _repeats(each, match.evidence)]
    return fixes_for(Action.DELETE, [*match.evidence, *repeats])


def _repeats(account: Account, evidence: Sequence[Evidence]) -> list[Evidence]:
    """The evidence has one post for each copied text, which may have been posted many times."""
    ids = {item.record for item in evidence if item.account == account.id}
    openings = [(post, opening(post.text)) for post in written_posts(account)]
    copied = {start for post, start in openings if post.id in ids}
    return [Evidence.of(account.id, post) for post, start in openings if start in copied]


SIGNAL = Signal(
    rule=CAPTIONS, name="copied text", needs=("placeless_posts",), compare=compare, fixes=_fixes
)
