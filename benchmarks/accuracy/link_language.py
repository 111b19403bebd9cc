"""Fits and measures `link.language` on the blogs.

Each writer's earlier posts are one account and the later posts another. Writers are split into
five folds; a fold is scored with a background and a calibration from the other four. Settings
were chosen on the first two folds.
"""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from pathlib import Path

import msgspec
import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from benchmarks.accuracy.link_pairs import found_at_one_percent
from benchmarks.data import rows
from benchmarks.fit.calibration import calibration_of
from benchmarks.fit.export import fit_logistic
from privaudit.analyzers.common.geometry import Floats
from privaudit.analyzers.link.language import comparing
from privaudit.analyzers.link.language.background import BACKGROUND_FILE, Background
from privaudit.analyzers.link.language.comparing import BANDS, Scale, Writing, scale_name
from privaudit.analyzers.link.language.features import HASH_BITS, Keys, habits, own_words
from privaudit.model.records import PUBLIC, Post

Texts = list[str]
Writer = tuple[Texts, Texts]
Cut = Callable[[Texts], Texts]

FOLDS, DEVELOPMENT_FOLDS = 5, 2
LEAST_WRITERS = np.array([10, 16, 50])
"""Who must use a feature for it to ship, for words, pairs and runs of letters."""
TRENDS = 8
SPREAD_POWER = 0.75
# Other sites and years differ from these blogs, so no rate finer than 1 in 1,000 is quoted.
PEOPLE_CREDITED = 100
# Strangers who both write short posts differ from bloggers in the same way. So the calibration
# takes strangers to share this much of what a writer's two accounts usually share.
SHARED_BY_FORM = 0.15
_POLITICS = re.compile(r"\b(?:Bush|Kerry|Iraq|election|Republicans?|Democrats?)\b")
_CORPUS_MARKS = re.compile(r"urlLink|<[A-Z]+>|&?nbsp;?")


def writers() -> list[Writer]:
    posts = defaultdict(list)
    for row in rows("blogs/posts.csv.gz"):
        posts[row["author"]].append(_CORPUS_MARKS.sub(" ", row["text"]))
    return [(each[: len(each) // 2], each[len(each) // 2 :]) for each in posts.values()]


def family_of(keys: Keys) -> Keys:
    return keys >> np.uint32(HASH_BITS)


def save_background(background: Background, path: Path) -> None:
    trends = np.rint(127 * background.trends / np.abs(background.trends).max(axis=1, keepdims=True))
    np.savez_compressed(
        path,
        keys=background.keys,
        usual=background.usual.astype(np.float16),
        weights=background.weights.astype(np.float16),
        trends=trends.astype(np.int8),
    )


def fit_background(people: Sequence[Writer]) -> Background:
    texts = [" ".join(map(own_words, half)) for writer in people for half in writer]
    used = [habits(" ".join(texts[n : n + 2]))[0] for n in range(0, len(texts), 2)]
    keys, users = np.unique(np.concatenate(used), return_counts=True)
    keys = keys[users >= LEAST_WRITERS[family_of(keys)]]
    blank = np.zeros(len(keys), np.float32)
    background = Background(keys, blank, blank, np.zeros((0, len(keys)), np.float32))
    matrix = np.array([background.log_counts(text) for text in texts])
    spread, family = matrix.std(axis=0), family_of(keys)
    weights = spread**-SPREAD_POWER
    weights /= np.sqrt(np.bincount(family, (spread * weights) ** 2))[family]
    background = replace(background, usual=matrix.mean(axis=0), weights=weights)
    for row, text in zip(matrix, texts, strict=True):
        row[:] = background.style(text)
    return replace(background, trends=randomized_svd(matrix, TRENDS, random_state=0)[2])


def to_length(least: int, most: int) -> Cut:
    """Random posts, up to a random length in the range."""
    dice = random.Random(least)

    def cut(texts: Texts) -> Texts:
        room, kept = dice.randint(least, most), []
        for text in dice.sample(texts, len(texts)):
            if room > 0:
                kept.append(text[:room])
            room -= len(text)
        return kept

    return cut


def as_tweets(count: int) -> Cut:
    """The first 100 characters of some posts."""
    return lambda texts: [text[:100].rpartition(" ")[0] for text in texts[:count]]


def one_sentence_each(texts: Texts) -> Texts:
    """The second sentence of each post, in lower case and without its full stop."""
    sentences = (re.split(r"[.!?]+ ", text) for text in texts)
    return [each[1].lower() for each in sentences if len(each) > 1]


def exclaiming(texts: Texts) -> Texts:
    return [text.replace(". ", "! ") for text in texts]


def on_politics(texts: Texts) -> Texts:
    return [text for text in texts if _POLITICS.search(text)]


def read(accounts: Sequence[Texts], background: Background) -> dict[int, Writing]:
    """By writer, without those that the product declines to judge."""
    posts = ([Post("", PUBLIC, None, text=text) for text in texts] for texts in accounts)
    found = (comparing.writing_of(each, background) for each in posts)
    return {n: each for n, each in enumerate(found) if isinstance(each, Writing)}


def pairs(left: dict[int, Writing], right: dict[int, Writing]) -> Floats:
    """Rows of similarity, whether it is one writer, and the two bands."""
    one, other = (np.array([each.style for each in side.values()]) for side in (left, right))
    bands = np.meshgrid(*([each.band for each in side.values()] for side in (left, right)))
    columns = [one @ other.T, np.equal.outer(list(left), list(right)), bands[0].T, bands[1].T]
    return np.column_stack([column.ravel() for column in columns])


def in_bands(table: Floats, bands: tuple[int, int]) -> Floats:
    return table[(np.sort(table[:, 2:], axis=1) == bands).all(axis=1)]


def fit_scales(tables: Sequence[Floats]) -> dict[str, Scale]:
    table, scales = np.concatenate(tables), {}
    for bands in combinations_with_replacement(range(len(BANDS)), 2):
        scores, same = in_bands(table, bands)[:, :2].T
        scores = scores + (same == 0) * SHARED_BY_FORM * scores[same == 1].mean()
        model = fit_logistic({"similarity": scores}, same == 1, class_weight="balanced")
        slope, intercept = round(model.weights[0], 3), round(model.intercept, 3)
        unrelated = calibration_of(slope * scores[same == 0] + intercept, PEOPLE_CREDITED)
        found = round(found_at_one_percent(scores, same == 1), 2)
        scales[scale_name(*bands)] = Scale(slope, intercept, unrelated, found)
    return scales


def rates(table: Floats, scales: dict[str, Scale]) -> Floats:
    found = []
    for similarity, _, one, other in table.tolist():
        scale = scales[scale_name(int(one), int(other))]
        found.append(scale.unrelated.rate(scale.log_ratio(similarity)))
    return np.array(found)


def score_fold(
    people: Sequence[Writer], background: Background
) -> tuple[Floats, dict[str, Floats]]:
    """Pairs of every length to calibrate on, and the pairs of each test."""

    def side(half: int, cut: Cut = list) -> dict[int, Writing]:
        return read([cut(writer[half]) for writer in people], background)

    early, late = side(0), side(1)
    cuts = [to_length(least, 2 * least) for least in BANDS[:-1]]
    lefts, rights = (
        [*(side(0, cut) for cut in cuts), early],
        [*(side(1, cut) for cut in cuts), late],
    )
    everything = read([first + second for first, second in people], background)
    few = side(0, as_tweets(10))
    return np.concatenate([pairs(left, right) for left in lefts for right in rights]), {
        "half against half": pairs(early, late),
        "10 short posts against half": pairs(few, late),
        "10 short posts against 10": pairs(few, side(1, as_tweets(10))),
        "up to 40 short posts a side": pairs(side(0, as_tweets(40)), side(1, as_tweets(40))),
        "lower-case sentences": pairs(side(0, one_sentence_each), side(1, one_sentence_each)),
        "every sentence exclaimed": pairs(side(0, exclaiming), side(1, exclaiming)),
        "only posts on US politics": pairs(side(0, on_politics), side(1, on_politics)),
        "3,000 characters against half": pairs(side(0, to_length(3_000, 3_000)), late),
        "all against all (strangers only)": strangers(pairs(everything, everything)),
    }


def strangers(table: Floats) -> Floats:
    return table[table[:, 1] == 0]


def baselines(people: Sequence[Writer]) -> dict[str, Floats]:
    """Both see the whole population."""
    texts = [" ".join(half) for writer in people for half in writer]
    weighted = TfidfVectorizer(sublinear_tf=True).fit_transform(texts)
    counts = CountVectorizer().fit_transform(texts)
    counts = counts[:, np.argsort(-np.asarray(counts.sum(axis=0)).ravel())[1_000:]]
    unigrams = normalize(counts[::2], "l1") @ normalize(counts[1::2], "l1").T
    return {
        "paper's unigrams": unigrams.toarray(),
        "population TF-IDF": (weighted[::2] @ weighted[1::2].T).toarray(),
    }


def print_accuracy(name: str, squares: Sequence[Floats]) -> None:
    """`squares` has each fold's scores, with true pairs on the diagonal."""
    cells = []
    for part in (squares, squares[DEVELOPMENT_FOLDS:]):
        scores = np.concatenate([square.ravel() for square in part])
        same = np.concatenate([np.eye(len(square)).ravel() for square in part])
        first = np.mean([square.argmax(axis=1) == np.arange(len(square)) for square in part])
        cells.append(f"{found_at_one_percent(scores, same == 1):.1%} | {first:.1%}")
    print(f"| {name} | {' | '.join(cells)} |")


def whole_square(people: Sequence[Writer], background: Background) -> Floats:
    """A writer whom the product declines to judge counts as missed."""
    early, late = (read([writer[half] for writer in people], background) for half in (0, 1))
    square = np.full((len(people), len(people)), -1.0)
    square[np.ix_(list(early), list(late))] = pairs(early, late)[:, 0].reshape(len(early), -1)
    return square


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help="write the shipped files")
    save = parser.parse_args().save
    people = writers()
    size = len(people) // FOLDS
    folds = [slice(start, start + size) for start in range(0, len(people), size)]
    tables, tests, squares = [], [], []
    for fold in folds:
        background = fit_background(people[: fold.start] + people[fold.stop :])
        table, tested = score_fold(people[fold], background)
        tables.append(table)
        tests.append(tested)
        squares.append(whole_square(people[fold], background))

    print("| method | found at 1% false | top-1 of 200 | the same, outside development folds | |")
    for name, scores in baselines(people).items():
        print_accuracy(name, [scores[fold, fold] for fold in folds])
    print_accuracy("privaudit", squares)

    print("\n| accounts | writers given 1% or less | strangers given 1% or less | 0.1% or less |")
    scales = [fit_scales(tables[:n] + tables[n + 1 :]) for n in range(FOLDS)]
    for name in tests[0]:
        given = np.concatenate([rates(each[name], scales[n]) for n, each in enumerate(tests)])
        same = np.concatenate([each[name][:, 1] for each in tests]) == 1
        found = f"{np.mean(given[same] <= 0.01):.1%}" if same.any() else ""
        false = (f"{np.mean(given[~same] <= level):.2%}" for level in (0.01, 0.001))
        print(f"| {name} | {found} | {' | '.join(false)} |")
    if save:
        save_background(fit_background(people), BACKGROUND_FILE)
        comparing.SCALES_FILE.write_bytes(msgspec.json.encode(fit_scales(tables)) + b"\n")


if __name__ == "__main__":
    main()
