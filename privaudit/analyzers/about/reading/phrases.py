"""Finds the phrases of a large list in a text, in time that does not grow with the list."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

WORD = re.compile(r"\d+|[^\W\d_]+")
_PUNCTUATION = {"’‘`´": "'", "“”„«»": '"', "–—": "-", "\u00a0\t\r": " "}
_DECORATIVE = (*range(0xFF01, 0xFF5F), *range(0x1D400, 0x1D800))
_PLAIN = str.maketrans(
    {chr(code): unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)}
    | {chr(code): unicodedata.normalize("NFKD", chr(code))[0] for code in _DECORATIVE}
    | {mark: plain for marks, plain in _PUNCTUATION.items() for mark in marks}
)


def unaccented(text: str) -> str:
    """Without accents, decorative letters or typographic marks. Every offset stays the same."""
    return text if text.isascii() else text.translate(_PLAIN)


def key_of(phrase: str) -> str:
    """A phrase's words in lower case, without accents or punctuation."""
    if phrase.isascii() and phrase.replace(" ", "").isalpha() and "  " not in phrase:
        return phrase.lower().strip()  # the same, for the thousands of terms that a start loads
    return " ".join(WORD.findall(unaccented(phrase).lower()))


def listed_terms(table: str) -> Iterator[tuple[str, str]]:
    """Each (label, term) in lines of "label: term, term". A term without a label is its own."""
    for line in table.splitlines():
        label, _, terms = line.rpartition(": ")
        yield from ((label or term, term) for term in terms.strip().split(", ") if term)


class PhraseIndex(Generic[T]):
    def __init__(self) -> None:
        self._entries: dict[str, list[T]] = {}
        """The first words of a phrase are keys too, so a search knows when to stop."""

    def add(self, key: str, entry: T) -> None:
        self._entries.setdefault(key, []).append(entry)
        while (key := key.rpartition(" ")[0]) and key not in self._entries:
            self._entries[key] = []

    def get(self, key: str) -> Sequence[T]:
        return self._entries.get(key, ())

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """The first word, last word and entry of each phrase; from one word, the longest first."""
        entries = self._entries
        for first in [n for n, word in enumerate(words) if word in entries]:
            key, last = words[first], first
            found = [(last, entries[key])]
            while (last := last + 1) < len(words) and (key := f"{key} {words[last]}") in entries:
                found.append((last, entries[key]))
            for last, listed in reversed(found):
                for entry in listed:
                    yield first, last, entry
