"""Ranks each language's frequent words, and fits the classifier of hints.

It needs `pip install wordfreq wordllama`. about_posts.tsv holds invented, model-labelled posts: a
letter for the fold, whether the post gives a personal fact away, and its text. Fold a is always
fitted on; b and c have different people.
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
HARMLESS_CITED = 0.018
BUCKET_SCALE, SHAPE_SCALE = 0.3, 0.4


def rank_words() -> None:
    from wordfreq import top_n_list

    ranked = {}
    for language in languages():
        keys = (key_of(word) for word in top_n_list(language.code, 2 * WORDS))
        ranked[language.code] = " ".join([*dict.fromkeys(filter(str.isalpha, keys))][:WORDS])
    Path(str(FOLDER / "frequent.json")).write_text(json.dumps(ranked, ensure_ascii=False), "utf-8")


def embeddings() -> dict[str, np.ndarray]:
    """Of each language's frequent words, in their order."""
    import wordllama

    folder = Path(wordllama.__file__).parent
    model = wordllama.WordLlama.load(cache_dir=folder, disable_download=True)
    vectors = {language.code: model.embed([*language.ranks]) for language in languages()}
    length = np.linalg.norm(vectors["en"], axis=1).mean()
    return {code: each / length for code, each in vectors.items()}


def labelled_posts() -> list[tuple[str, str, str]]:
    """The fold, label and text of each. Real posts come from the development people only."""
    lines = Path(__file__).with_name("about_posts.tsv").read_text("utf-8").splitlines()
    rows = [(fold, label, text) for fold, label, text in (line.split("\t") for line in lines)]
    for path in sorted((DATA / "people").glob("*.jsonl")):
        posts = map(json.loads, path.read_text("utf-8").splitlines())
        rows += [("unfitted", "0", post["text"]) for post in posts if not post["facts"]]
    real = [text for person in people_in("geotext", "development") for text in person["posts"]]
    real += [
        p["text"] for each in people_in("blogs-labelled", "development") for p in each["posts"]
    ]
    real = random.Random(0).sample([t for t in real if 40 < len(t) <= SHORT_POST], REAL_POSTS)
    read = (Text(text) for text in real)
    real = [text.original for text in read if text.language.code == "en" and not stated_in(text)]
    return rows + [("bc"[n % 2], "real", text) for n, text in enumerate(real)]


def matrix(texts: list[Text], vectors: dict[str, np.ndarray]) -> sparse.csr_array:
    features = [hint_features(text) for text in texts]
    means = [
        each.scale * vectors[text.language.code][each.ranks].sum(axis=0)
        for text, each in zip(texts, features, strict=True)
    ]
    cells = np.array([(n, bucket) for n, each in enumerate(features) for bucket in each.buckets])
    hashed = sparse.csr_array((np.full(len(cells), BUCKET_SCALE), cells.T), (len(texts), BUCKETS))
    shapes = SHAPE_SCALE * np.array([each.shape for each in features])
    return sparse.hstack([np.array(means), hashed, shapes], format="csr")


def threshold(code: str, scores: np.ndarray, labels: np.ndarray) -> float:
    chosen = float(np.quantile(scores[labels == "0"], 1 - HARMLESS_CITED))
    for name, label in (("telling", "1"), ("harmless", "0"), ("real", "real")):
        if len(among := scores[labels == label]):
            print(f"{code}: {np.mean(among > chosen):.1%} of {name} posts pass")
    return chosen


def fit_hints() -> None:
    """One fit for all languages. Thresholds come from the scores of posts that were left out."""
    folds, labels, written = map(np.array, zip(*labelled_posts(), strict=True))
    texts, vectors = [Text(str(text)) for text in written], embeddings()
    inputs, codes = matrix(texts, vectors), np.array([text.language.code for text in texts])
    weights, scores = np.where(labels == "real", REAL_WEIGHT, 1.0), np.full(len(texts), np.nan)
    for fold in ("b", "c", "unfitted"):  # the last is the fit that ships
        used = (folds != fold) & (folds != "unfitted")
        model = LogisticRegression(C=6, max_iter=300)
        model.fit(inputs[used], labels[used] == "1", weights[used])
        scores[folds == fold] = model.decision_function(inputs[folds == fold])
    by_vector, buckets, shape = np.split(
        model.coef_[0], np.cumsum([vectors["en"].shape[1], BUCKETS])
    )
    for code, each in vectors.items():
        left_out = (codes == code) & (folds != "a")
        np.savez_compressed(
            str(FOLDER / f"{code}.hints.npz"),
            ranks=(each @ by_vector).astype(np.float16),
            buckets=(BUCKET_SCALE * buckets).astype(np.float16),
            shape=SHAPE_SCALE * shape,
            threshold=threshold(code, scores[left_out], labels[left_out]) - model.intercept_[0],
        )


def refit() -> None:
    rank_words()
    fit_hints()
