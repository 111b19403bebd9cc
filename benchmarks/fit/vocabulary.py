"""Counts the writers of each word and pair of words, on people whom no other link fit uses."""

from collections import Counter
from itertools import pairwise

import numpy as np

from benchmarks.accuracy.link_writers import FEWEST_TWEETS, Texts, cleaned, json_lines, texts_of
from privaudit.analyzers.link.vocabulary import VOCABULARY_FILE, WORD, keys_of

_FEWEST_FOR_WORD, _FEWEST_FOR_PAIR = 3, 5
_TWEETERS_POOLED, _POSTS_POOLED = 8, 50


def _pooled(people: list[Texts], size: int) -> list[Texts]:
    """Short accounts are joined until they are about as long as a blog."""
    return [
        [t for own in people[at : at + size] for t in own] for at in range(0, len(people), size)
    ]


def refit() -> None:
    tweeters = [own for own in texts_of("tweets") if len(own) < FEWEST_TWEETS]
    # The only real text here that is later than 2013.
    recent = [[cleaned(post["text"])] for post in json_lines("rhmd/posts.jsonl.gz")]
    people = texts_of("other blogs") + _pooled(tweeters, _TWEETERS_POOLED)
    people += _pooled(recent, _POSTS_POOLED)
    users: Counter[str] = Counter()
    for own in people:
        words = WORD.findall(" ".join(own).lower())
        users.update({*words, *map(" ".join, pairwise(words))})
    terms = [
        t for t, n in users.items() if n >= (_FEWEST_FOR_PAIR if " " in t else _FEWEST_FOR_WORD)
    ]
    keys, first = np.unique(keys_of(terms), return_index=True)
    shares = np.array([users[term] for term in terms])[first] / len(people)
    steps = np.diff(keys, prepend=np.uint32(0))
    np.savez_compressed(VOCABULARY_FILE, steps=steps, shares=shares.astype(np.float16))
