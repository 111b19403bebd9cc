"""Ranks each language's frequent words, so that a name can be told from an ordinary word."""

import json
from pathlib import Path

from privaudit.analyzers.about.reading.language import FOLDER, languages
from privaudit.analyzers.about.reading.phrases import key_of

WORDS = 25_000


def refit() -> None:
    from wordfreq import top_n_list

    ranked = {}
    for language in languages():
        keys = (key_of(word) for word in top_n_list(language.code, 2 * WORDS))
        ranked[language.code] = " ".join([*dict.fromkeys(filter(str.isalpha, keys))][:WORDS])
    Path(str(FOLDER / "frequent.json")).write_text(json.dumps(ranked, ensure_ascii=False), "utf-8")
