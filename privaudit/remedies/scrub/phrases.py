"""Replaces known names in text, however they are cased, accented, inflected or run together."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from privaudit.remedies.scrub.words import (
    UNSPACED,
    WORD,
    is_ordinary,
    plain,
    reads_as_name,
    reads_as_noun,
)

_PART_OF_A_NAME = "[name]"
_UNSPACED = re.compile(f"[{UNSPACED}]+")
_STAND_IN = re.compile(r"\[[a-z]+\]|Person \d+")
# The words of "#TeamAna" or "ana91".
_PIECE = re.compile(r"[^\W\d_][^\W\d_A-Z]+")
_OPENS_A_HANDLE, _ENDS_A_HANDLE = re.compile(r"[#@_]|\w\.(?=\w)"), re.compile(r"_|\.[a-z]{2}")
_VOWELS = "aeiouyаеиоыяьαηοσ"
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# Hebrew and Arabic join "and", "to", "with" and the like to the next word.
_PARTICLES = re.compile("[ובלכמשה]{1,2}|[وفبلك]{1,2}")
_LONGEST_WORD = 80
_LONGEST_ENDING = 3
_SHORTEST_STEM = 3
# A shorter name also lies inside unrelated words: at a handle's edge, at a word's start, anywhere.
_SURE_IN_A_HANDLE, _SURE_AT_THE_START, _SURE_ANYWHERE = 4, 5, 6


class Phrases:
    """Add everything before the first call of `replaced`."""

    def __init__(self) -> None:
        self._whole: dict[tuple[str, ...], str] = {}
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        """For each word that opens a phrase, how many words such phrases have."""
        self._parts: set[str] = set()
        self._unspaced: set[str] = set()
        self._suspects: dict[str, bool] = {}

    def add(self, value: str, stand_in: str) -> None:
        """Only all of it tells, as with a handle or a venue."""
        self._unspaced.update(run for run in _UNSPACED.findall(value) if len(run) > 1)
        words = _plain_words(value)
        if len(joined := "".join(words)) > 2:
            for phrase in (words, (joined,)):
                self._whole[phrase] = stand_in
                self._lengths[phrase[0]].add(len(phrase))

    def add_name(self, name: str, stand_in: str) -> None:
        """A person's: each of its words tells, wherever it is used as a name."""
        self.add(name, stand_in)
        words = _plain_words(f"{name} {name.lower().translate(_UMLAUTS)}")
        self._parts.update(w for w in words if len(w) > 1 and not w.isdigit())
        for run in _UNSPACED.findall(name):
            # No space parts the family name from the given one, which mostly has two signs.
            if len(run) in (3, 4):
                self._unspaced.update((run[-2:], run[:2]) if len(run) == 4 else (run[-2:],))

    def add_body(self, name: str, stand_in: str) -> None:
        """An employer's or a school's: only its rare words tell."""
        self.add(name, stand_in)
        self._parts.update(w for w in _plain_words(name) if w.isalpha() and not is_ordinary(w))

    @cached_property
    def _rare(self) -> set[str]:
        """The names that are no ordinary words, and so tell inside other words too."""
        joined = (phrase[0] for phrase in self._whole if len(phrase) == 1)
        return {name for name in (*self._parts, *joined) if not is_ordinary(name)}

    @cached_property
    def _stems(self) -> set[str]:
        """Many languages change a name's ending: Anna, Anny, Annie; Virtanen, Virtasen."""
        names = self._parts & self._rare
        stems = [
            name.removesuffix("a") if name.isascii() else name.rstrip(_VOWELS) for name in names
        ]
        stems += (stem[:-3] + "se" for stem in names if stem.endswith("nen"))
        stems += (name[:-1] for name in names if name.endswith(("ski", "cki")))
        return {stem for stem in stems if len(stem) >= _SHORTEST_STEM}

    @cached_property
    def _unspaced_pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(sorted(self._unspaced, key=len, reverse=True)) or "(?!)")

    def replaced(self, text: str) -> str:
        if _UNSPACED.search(text):
            text = self._unspaced_pattern.sub(_PART_OF_A_NAME, text)
        if not any(map(self._is_suspect, WORD.findall(text))):
            return text
        for start, end, stand_in in reversed(list(self._matches(text))):
            text = text[:start] + stand_in + text[end:]
        return text

    def _is_suspect(self, word: str) -> bool:
        """Whether it could be replaced in any context. Most words are judged only once."""
        if word not in self._suspects:
            key = plain(word)
            is_known = key in self._lengths or key in self._parts
            self._suspects[word] = is_known or self._holds_a_name(word, is_handle=True)
        return self._suspects[word]

    def _matches(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The span of each name, and what stands for it."""
        # Blanked, so that a friend called "Link" does not break up "[link]".
        found = list(WORD.finditer(_STAND_IN.sub(lambda match: "*" * len(match[0]), text)))
        words = tuple(plain(match[0]) for match in found)
        done = 0
        for at, match in enumerate(found):
            if at < done or not self._is_suspect(match[0]):
                continue
            starting = (words[at : at + count] for count in self._lengths.get(words[at], ()))
            phrase = max((each for each in starting if each in self._whole), key=len, default=())
            if len(phrase) > 1 or self._is_name(text, match, is_whole=bool(phrase)):
                done = at + max(len(phrase), 1)
                yield match.start(), found[done - 1].end(), self._whole.get(phrase, _PART_OF_A_NAME)

    def _is_name(self, text: str, match: re.Match[str], is_whole: bool) -> bool:
        word, (start, end) = match[0], match.span()
        if is_whole or plain(word) in self._parts:
            if is_ordinary(plain(word)):
                return reads_as_name(text, start, end)
            return not reads_as_noun(text, start, end)
        is_handle = bool(
            _OPENS_A_HANDLE.search(text, max(0, start - 2), start + 1)
            or _ENDS_A_HANDLE.match(text, end)
            or not word.isalpha()
            or not (word[1:].islower() or word.isupper())
        )
        return self._holds_a_name(word, is_handle)

    def _holds_a_name(self, word: str, is_handle: bool) -> bool:
        key = plain(word)[:_LONGEST_WORD]
        if is_ordinary(key):
            return False
        pieces = _PIECE.findall(word)
        if is_handle and pieces != [word]:
            named = (piece for piece in pieces if plain(piece) in self._parts)
            if any(piece.istitle() or not is_ordinary(plain(piece)) for piece in named):
                return True
        return self._is_inflected(word, key) or self._lies_inside(key, is_handle)

    def _is_inflected(self, word: str, key: str) -> bool:
        """A short stem starts many words, so it counts only after a capital or before an "s"."""
        if key.endswith("s") and key[:-1] in self._parts and key[:-1] in self._rare:
            return True
        if any(key[n:] in self._rare and _PARTICLES.fullmatch(key, 0, n) for n in (1, 2)):
            return True
        shortest = _SURE_AT_THE_START if word.islower() else len(key) - _LONGEST_ENDING
        lengths = range(max(min(shortest, _SURE_AT_THE_START), _SHORTEST_STEM), len(key) + 1)
        return any(key[:length] in self._stems for length in lengths)

    def _lies_inside(self, key: str, is_handle: bool) -> bool:
        at_an_edge = _SURE_IN_A_HANDLE if is_handle else _SURE_ANYWHERE
        anywhere = _SURE_AT_THE_START if is_handle else _SURE_ANYWHERE
        rare, size = self._rare, len(key)
        return any(key[:n] in rare or key[-n:] in rare for n in range(at_an_edge, size)) or any(
            key[start:end] in rare
            for start in range(1, size)
            for end in range(start + anywhere, size)
        )


def _plain_words(value: str) -> tuple[str, ...]:
    return tuple(map(plain, WORD.findall(value)))
