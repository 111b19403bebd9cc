"""Ranks each language's frequent words, and fits the classifier of hints in English posts.

It needs `pip install wordfreq wordllama`. about_posts.tsv holds invented, model-labelled posts:
a letter for its writer, whether it gives a personal fact away, and its text.
"""

import json
import random
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from benchmarks.accuracy.about import people_in
from benchmarks.data import DATA
from privaudit.analyzers.about.reading.hints import BUCKETS, hint_features
from privaudit.analyzers.about.reading.language import FOLDER, languages
from privaudit.analyzers.about.reading.phrases import key_of
from privaudit.analyzers.about.reading.reader import stated_in
from privaudit.analyzers.about.reading.text import SHORT_POST, Text

WORDS = 25_000
REAL_POSTS, REAL_WEIGHT = 12_000, 0.04
"""Real posts stand for harmless ones, though a few are not."""
LOOK_ALIKES_CITED, HARMLESS_CITED, REAL_CITED = 0.02, 0.015, 0.002
BUCKET_SCALE, SHAPE_SCALE = 0.3, 0.4


def rank_words() -> None:
    from wordfreq import top_n_list

    ranked = {}
    for language in languages():
        keys = (key_of(word) for word in top_n_list(language.code, 2 * WORDS))
        ranked[language.code] = " ".join([*dict.fromkeys(filter(str.isalpha, keys))][:WORDS])
    Path(str(FOLDER / "frequent.json")).write_text(json.dumps(ranked, ensure_ascii=False), "utf-8")


def embeddings() -> np.ndarray:
    """Of the frequent English words, in their order."""
    import wordllama

    model = wordllama.WordLlama.load(
        cache_dir=Path(wordllama.__file__).parent, disable_download=True
    )
    vectors = model.embed([*languages()[0].ranks])
    return vectors / np.linalg.norm(vectors, axis=1).mean()


def real_posts() -> list[str]:
    """Short ones from the development people, in which no pattern finds anything."""
    tweets = [text for person in people_in("geotext", "development") for text in person["posts"]]
    blogs = [
        p["text"] for each in people_in("blogs-labelled", "development") for p in each["posts"]
    ]
    texts = [text for text in (*tweets, *blogs) if 40 < len(text) <= SHORT_POST]
    random.Random(0).shuffle(texts)
    return [text for text in texts[: REAL_POSTS + 1_000] if not stated_in(Text(text))][:REAL_POSTS]


def harmless_posts() -> list[str]:
    """Of the invented people in the research data, which only set the threshold."""
    lines = (
        line
        for path in (DATA / "people").glob("*.jsonl")
        for line in path.read_text("utf-8").splitlines()
    )
    texts = (post["text"] for post in map(json.loads, lines) if not post["facts"])
    return [text for text in texts if Text(text).language is languages()[0]]


def matrix(texts: list[str], vectors: np.ndarray) -> sparse.csr_array:
    features = [hint_features(Text(text)) for text in texts]
    means = np.array([each.scale * vectors[each.ranks].sum(axis=0) for each in features])
    rows, columns = np.array([(n, b) for n, each in enumerate(features) for b in each.buckets]).T
    hashed = sparse.csr_array(
        (np.full(len(rows), BUCKET_SCALE), (rows, columns)), (len(texts), BUCKETS)
    )
    shapes = SHAPE_SCALE * np.array([each.shape for each in features])
    return sparse.hstack([sparse.csr_array(means), hashed, sparse.csr_array(shapes)], format="csr")


def fit_hints() -> None:
    """The thresholds come from scores of posts whose writer was left out of the fit."""
    lines = Path(__file__).with_name("about_posts.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    rows += [("bc"[n % 2] + " real", "0", text) for n, text in enumerate(real_posts())]
    rows = [row for row in rows if Text(row[2]).language is languages()[0]]
    writers, labels, texts = map(np.array, zip(*rows, strict=True))
    vectors = embeddings()
    inputs, tells, is_real = (
        matrix([*texts], vectors),
        labels == "1",
        np.char.endswith(writers, "real"),
    )

    def fitted(used: np.ndarray) -> LogisticRegression:
        weights = np.where(is_real, REAL_WEIGHT, 1.0)[used]
        return LogisticRegression(C=6, max_iter=300).fit(inputs[used], tells[used], weights)

    scores = np.full(len(rows), np.nan)
    for writer in "bc":
        left_out = np.char.startswith(writers, writer)
        scores[left_out] = fitted(~left_out).decision_function(inputs[left_out])
    look_alikes = scores[~tells & ~is_real & ~np.isnan(scores)]
    model = fitted(np.ones(len(rows), bool))
    ordinary = model.decision_function(matrix(harmless_posts(), vectors))
    faint = max(
        np.quantile(look_alikes, 1 - LOOK_ALIKES_CITED), np.quantile(ordinary, 1 - HARMLESS_CITED)
    )
    clear = max(faint, np.quantile(scores[is_real], 1 - REAL_CITED))
    for name, among in (("telling", tells), ("look-alike", ~tells & ~is_real), ("real", is_real)):
        known = scores[among & ~np.isnan(scores)]
        print(
            f"{name} posts: {np.mean(known > faint):.1%} faint, {np.mean(known > clear):.1%} clear"
        )
    by_vector, buckets, shape = np.split(model.coef_[0], np.cumsum([vectors.shape[1], BUCKETS]))
    np.savez_compressed(
        str(FOLDER / "en.hints.npz"),
        ranks=(vectors @ by_vector).astype(np.float16),
        buckets=(BUCKET_SCALE * buckets).astype(np.float16),
        shape=SHAPE_SCALE * shape,
        thresholds=np.array([faint, clear]) - model.intercept_[0],
    )


def refit() -> None:
    rank_words()
    fit_hints()
