"""Tells when much of an account's writing is in a language that no rule reads."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from privaudit.analyzers.about.reading.language import languages as vocabularies
from privaudit.analyzers.text.language import languages
from privaudit.analyzers.text.normalising import normalised

_NOT_WRITING = re.compile(r"https?://\S+|[@#]\w+|\S+@\S+")
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 400
_LONGEST = 400
_FEWEST_LETTERS = 20
_LETTERS_IN_A_SIGN = 3  # in scripts that write a syllable or word with one
_FIRST_SUCH_SIGN = "\u2e80"
_SURE = 0.5
_REAL_SHARE = 0.1


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _size(words: list[str]) -> int:
    return sum(len(w) * (_LETTERS_IN_A_SIGN if w >= _FIRST_SUCH_SIGN else 1) for w in words)


def _is_plainly_read(words: list[str]) -> bool:
    """Spares most texts the identifier, which is slow to load."""
    return any(
        sum(word in each.ranks for word in words) >= book.familiar_share * len(words)
        for each in vocabularies()
        if (book := languages().get(each.code))
    )


def unread_share(texts: Sequence[str]) -> float:
    """The share of the writing that is in other languages, or 0 if it is too small to matter."""
    total, doubtful = 0, []
    for text in texts[:: len(texts) // _SAMPLE + 1]:
        writing = _NOT_WRITING.sub(" ", text[:_LONGEST])
        words = _WORD.findall(normalised(writing).lower())
        total += (size := _size(words))
        if size >= _FEWEST_LETTERS and not _is_plainly_read(words):
            doubtful.append((writing, size))
    least = _REAL_SHARE * total
    if not doubtful or sum(size for _, size in doubtful) < least:
        return 0.0
    unread = sum(size for writing, size in doubtful if _is_in_another_language(writing))
    return unread / total if unread >= least else 0.0


def _is_in_another_language(writing: str) -> bool:
    chances = dict(_identifier().rank(writing))
    read = sum(chances.get(each.code, 0.0) for each in languages().values())
    return bool(max(chances.values()) >= _SURE > 10 * read)
