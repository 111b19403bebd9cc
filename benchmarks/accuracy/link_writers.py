"""Real writers, each split into an earlier and a later account. Every fourth is held out."""

import gzip
import html
import json
import re
from collections import defaultdict
from functools import cache

from benchmarks.data import DATA, rows

Texts = list[str]
Writers = dict[int, tuple[Texts, Texts]]

CORPORA = ("tweets", "messages", "blogs")
FEWEST_TWEETS = 26
FITTED_TOPICS = {
    "politics": r"\b(?:Bush|Kerry|Iraq|election|Republicans?|Democrats?)\b",
    "films": r"(?i)\b(?:movies?|films?)\b",
    "music": r"(?i)\b(?:album|band|songs?|concert)\b",
    "food": r"(?i)\b(?:dinner|chicken|recipe|cheese|restaurant)\b",
    "sport": r"(?i)\b(?:game|team|season|league)\b",
}
OTHER_TOPICS = {
    "computers": r"(?i)\b(?:software|computer|Microsoft|server|Linux|Google)\b",
    "religion": r"\b(?:God|church|Jesus|Bible)\b",
}
_FEWEST_ON_TOPIC = 3
_PLACEHOLDERS = re.compile(r"urlLink|<[A-Z#]+>|&?nbsp;?")
_TABLES = {"messages": "sms/messages.csv.gz", "blogs": "blogs/posts.csv.gz"}
_LISTS = {"tweets": "geotext", "other blogs": "blogs-labelled", "generated": "synthpai"}


def cleaned(text: str) -> str:
    return _PLACEHOLDERS.sub(" ", html.unescape(text))


def json_lines(name: str) -> list[dict]:
    with gzip.open(DATA / name, "rt", encoding="utf-8") as lines:
        return [*map(json.loads, lines)]


@cache
def texts_of(corpus: str) -> list[Texts]:
    """By writer, in the order of writing."""
    if corpus in _LISTS:
        people = (each["posts"] for each in json_lines(f"{_LISTS[corpus]}/people.jsonl.gz"))
        return [[cleaned(p if isinstance(p, str) else p["text"]) for p in own] for own in people]
    by_author = defaultdict(list)
    for row in rows(_TABLES[corpus]):
        by_author[row["author"]].append(cleaned(row["text"]))
    return [*by_author.values()]


def writers(corpus: str, held_out: bool | None = None, least: int = 0) -> Writers:
    """Those with at least `least` posts. Without `held_out`, both parts."""
    return {
        number: (own[: len(own) // 2], own[len(own) // 2 :])
        for number, own in enumerate(texts_of(corpus))
        if held_out in (None, number % 4 == 3) and len(own) >= least
    }


def on_topic(people: Writers, pattern: str) -> Writers:
    """Only the posts that match. An account with too few is left empty."""

    def kept(texts: Texts) -> Texts:
        found = [text for text in texts if re.search(pattern, text)]
        return found if len(found) >= _FEWEST_ON_TOPIC else []

    return {number: (kept(early), kept(late)) for number, (early, late) in people.items()}
