"""Lists the English words that `scrub` does not take for names.

A word is ordinary if several bloggers use it, and those who capitalise often write it in lower
case inside a sentence.
"""

import json
import re
from collections import Counter, defaultdict

from benchmarks.data import rows
from privaudit.remedies.scrub.words import WORDS_FILE

_INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z][a-z]+\b(?!['’])")
_LEAST_WRITERS = 4
_LEAST_LOWER_SHARE = 0.25
_LEAST_NAME_PERCENT = 0.008


def is_held_out(author: str) -> bool:
    return int(author) % 5 == 0


def refit() -> None:
    writers = defaultdict(set)
    for row in rows("blogs/posts.csv.gz"):
        # Somebody who writes "i" would not capitalise a name either.
        if not is_held_out(row["author"]) and " I " in row["text"] and " i " not in row["text"]:
            for word in _INSIDE_A_SENTENCE.findall(row["text"]):
                writers[word].add(row["author"])
    counts = Counter({word: len(each) for word, each in writers.items()})
    ordinary = [
        word
        for word, count in counts.most_common()
        if word.islower() and count >= _LEAST_WRITERS
        if count >= _LEAST_LOWER_SHARE * (count + counts[word.title()])
    ]
    given = {
        row["name"]
        for row in rows("names/us-census-1990.csv.gz")
        if row["kind"] != "last" and float(row["percent"]) >= _LEAST_NAME_PERCENT
    }
    fitted = {"ordinary": " ".join(ordinary), "given_names": " ".join(sorted(given & {*ordinary}))}
    WORDS_FILE.write_text(json.dumps(fitted) + "\n")
    print(f"{len(ordinary):,} ordinary words; also given names: {fitted['given_names']}")
