"""Replaces known names in text, however they are cased, accented or run together."""

import re
from collections import defaultdict
from collections.abc import Iterator

from privaudit.analyzers.common.spelling import squeezed
from privaudit.analyzers.link.language.background import load_background

_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+")
_TAG = re.compile(f"#({_WORD.pattern})")
# Scripts that put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_SHORTEST = 3
_SHORTEST_INSIDE_A_TAG = 5
_NEVER = frozenset(
    (
        "the",
        "and",
        "for",
        "you",
        "this",
        "that",
        "not",
        "our",
        "person",
        "link",
        "removed",
        "someone",
    )
)
_PART_OF_A_NAME = "[name]"


def _plain(word: str) -> str:
    return word.lower() if word.isascii() else squeezed(word)


class Phrases:
    def __init__(self) -> None:
        self._whole: dict[tuple[str, ...], str] = {}
        self._parts: set[str] = set()
        self._unspaced: set[str] = set()
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        """For each word that can open a name, how many words such names have."""

    def add(self, value: str, stand_in: str) -> None:
        words = tuple(map(_plain, _WORD.findall(value)))
        if _UNSPACED.search(value):
            self._unspaced.update(word for word in _WORD.findall(value) if len(word) > 1)
        if len(joined := "".join(words)) >= _SHORTEST and joined not in _NEVER:
            self._whole[words] = self._whole[(joined,)] = stand_in
            self._lengths[words[0]].add(len(words))
            self._lengths[joined].add(1)

    def add_name(self, name: str, stand_in: str) -> None:
        """A person's: each of its words tells, even an everyday one."""
        self.add(name, stand_in)
        self._add_parts([*map(_plain, _WORD.findall(name))])

    def add_body(self, name: str, stand_in: str) -> None:
        """An employer's or a school's: only its rare words tell."""
        self.add(name, stand_in)
        words = [*map(_plain, _WORD.findall(name))]
        common = load_background().are_common(words)
        self._add_parts([word for word, usual in zip(words, common, strict=True) if not usual])

    def _add_parts(self, words: list[str]) -> None:
        kept = [word for word in words if len(word) >= _SHORTEST and word not in _NEVER]
        # A family goes by the plural: "the Holtbys".
        kept += [f"{word}s" for word in kept if len(word) >= _SHORTEST_INSIDE_A_TAG]
        self._parts.update(kept)
        for word in kept:
            self._lengths[word].add(1)

    def replaced(self, text: str) -> str:
        if _UNSPACED.search(text):
            for name in self._unspaced:
                text = text.replace(name, _PART_OF_A_NAME)
        plain = tuple(
            _WORD.findall(text.lower()) if text.isascii() else map(_plain, _WORD.findall(text))
        )
        found = list(self._matches(plain, text))
        if found:
            spans = [word.span() for word in _WORD.finditer(text)]
            for first, last, stand_in in reversed(found):
                text = text[: spans[first][0]] + stand_in + text[spans[last][1] :]
        return text

    def _matches(self, words: tuple[str, ...], text: str) -> Iterator[tuple[int, int, str]]:
        """The first and last word of each known name, and what stands for it."""
        tags = {_plain(tag) for tag in _TAG.findall(text) if self._holds_a_name(_plain(tag))}
        done = 0
        for at in [at for at, word in enumerate(words) if word in self._lengths or word in tags]:
            spans = (words[at : at + n] for n in self._lengths.get(words[at], ()))
            phrase = max((span for span in spans if span in self._whole), key=len, default=())
            if at >= done and (phrase or words[at] in self._parts or words[at] in tags):
                done = at + max(len(phrase), 1)
                yield at, done - 1, self._whole.get(phrase, _PART_OF_A_NAME)

    def _holds_a_name(self, tag: str) -> bool:
        pieces = (
            tag[start:end]
            for start in range(len(tag))
            for end in range(start + _SHORTEST_INSIDE_A_TAG, min(len(tag), start + 40) + 1)
        )
        return any(piece in self._parts or (piece,) in self._whole for piece in pieces)
