"""Runs every detector over many texts, looking closely only at those that could match."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from privaudit.analyzers.text.contacts import EMAILS, POSITIONS, attributed
from privaudit.analyzers.text.detector import Detector, Hit, Topic
from privaudit.analyzers.text.identifiers import IDENTIFIERS
from privaudit.analyzers.text.language import statements
from privaudit.analyzers.text.normalising import normalised, positions_in
from privaudit.analyzers.text.phones import PHONES

_WORDS_ONLY = bytes(c if chr(c).isalnum() and c < 128 else 32 for c in range(256)).lower()
_NOT_DIGITS = bytes(c for c in range(256) if not 48 <= c <= 57)
_DIGITS_IN_A_ROW = re.compile(rb"\d(?:\D{0,3}\d)+")
_ADDRESSES = (Topic.ADDRESS, Topic.OWN_ADDRESS)
_REACH = 160
"""A long text is searched only this far around a detector's words or digits."""
_CUT_OFF = 30


class _Gate(NamedTuple):
    """A detector with its words as bytes."""

    detector: Detector
    words: frozenset[bytes]
    parts: tuple[bytes, ...]
    also: frozenset[bytes]

    @classmethod
    def of(cls, detector: Detector) -> "_Gate":
        words = [_encoded(word) for word in detector.words]
        return cls(
            detector,
            frozenset(word for word in words if not word.startswith(b"*")),
            tuple(word[1:] for word in words if word.startswith(b"*")),
            frozenset(map(_encoded, detector.also)),
        )

    def admits(self, words: Iterable[bytes], digits: int) -> bool:
        return digits >= self.detector.digits and not (self.also and self.also.isdisjoint(words))

    def hits_in_long(
        self, text: str, letters: bytes, spaced: bytes, known: set[bytes]
    ) -> Iterator[Hit]:
        for start, end in _around(self._spots(letters, spaced, known), len(text)):
            if self.admits(spaced[start:end].split(), _digits_in(letters[start:end])):
                # What touches a cut may be part of something longer, or lack its context.
                first, last = start and _CUT_OFF, end - start - (_CUT_OFF if end < len(text) else 0)
                for topic, left, right in self.detector.find(text[start:end]):
                    if first <= left and right <= last:
                        yield Hit(topic, start + left, start + right)

    def _spots(self, letters: bytes, spaced: bytes, known: set[bytes]) -> Iterator[int]:
        for word in self.words & known:
            yield from _positions(b" %s " % word, b" %s " % spaced)
        for part in self.parts:
            yield from _positions(part, letters)
        for run in () if self.detector.words else _DIGITS_IN_A_ROW.finditer(letters):
            if len(run[0]) >= self.detector.digits:
                yield from range(*run.span(), _CUT_OFF)
        if not (self.detector.words or self.detector.digits):
            yield from range(0, len(letters), _REACH)


def _encoded(text: str) -> bytes:
    """One byte for each character, so that positions hold."""
    return text.encode("latin-1", "replace").lower()


def _digits_in(letters: bytes) -> int:
    return len(letters.translate(None, _NOT_DIGITS))


def _positions(part: bytes, letters: bytes) -> Iterator[int]:
    at = -1
    while (at := letters.find(part, at + 1)) >= 0:
        yield at


def _around(spots: Iterable[int], length: int) -> list[list[int]]:
    windows: list[list[int]] = []
    for spot in sorted(spots):
        start, end = max(spot - _REACH, 0), min(spot + _REACH, length)
        if windows and start <= windows[-1][1]:
            windows[-1][1] = end
        else:
            windows.append([start, end])
    return windows


class Searcher:
    """Earlier detectors win where hits overlap, so an id is not also a phone number."""

    def __init__(self, detectors: Iterable[Detector]) -> None:
        self._gates = [*map(_Gate.of, detectors)]
        self._wordless = {n for n, gate in enumerate(self._gates) if not gate.detector.words}
        self._by_word: dict[bytes, list[int]] = {
            w: [] for g in self._gates for w in g.words | g.also
        }
        for number, gate in enumerate(self._gates):
            for word in gate.words:
                self._by_word[word].append(number)

    def __call__(self, texts: Sequence[str]) -> Iterator[tuple[int, Hit]]:
        """Each hit, with the index of its text."""
        plain = [normalised(text) for text in texts]
        encoded = [*map(_encoded, plain)]
        by_part, all_words = self._having_parts(encoded), set(self._by_word)
        for index, (text, letters) in enumerate(zip(plain, encoded, strict=True)):
            spaced = letters.translate(_WORDS_ONLY)
            known, digits = all_words.intersection(spaced.split()), _digits_in(letters)
            wanted = self._wordless.union(
                by_part.get(index, ()), *map(self._by_word.__getitem__, known)
            )
            hits: list[Hit] = []
            for gate in map(self._gates.__getitem__, sorted(wanted)):
                if not gate.admits(known, digits):
                    continue
                if len(text) > 2 * _REACH:
                    hits += gate.hits_in_long(text, letters, spaced, known)
                else:
                    hits += gate.detector.find(text)
            if hits:
                yield from ((index, hit) for hit in _settled(hits, text, texts[index]))

    def _having_parts(self, texts: list[bytes]) -> dict[int, set[int]]:
        found, joined = defaultdict(set), b"\n".join(texts)
        starts = [0, *accumulate(len(text) + 1 for text in texts)]
        for number, gate in enumerate(self._gates):
            for part in gate.parts:
                for at in _positions(part, joined):
                    found[bisect_right(starts, at) - 1].add(number)
        return found


def _settled(hits: list[Hit], plain: str, original: str) -> Iterator[Hit]:
    """Without overlaps, and as positions in the original."""
    taken = bytearray(len(plain))
    positions = positions_in(original) if len(plain) != len(original) else range(len(plain) + 1)
    for found in hits:
        hit = attributed(found, plain) if found.topic in _ADDRESSES else found
        if taken.find(1, hit.start, hit.end) < 0:
            taken[hit.start : hit.end] = b"\1" * (hit.end - hit.start)
            yield Hit(hit.topic, positions[hit.start], positions[hit.end])


def built_in_detectors() -> Iterator[Detector]:
    yield from (EMAILS, POSITIONS, IDENTIFIERS, PHONES)
    yield from (each.detector for each in statements())


@cache
def _searcher() -> Searcher:
    return Searcher(built_in_detectors())


def search(texts: Sequence[str]) -> Iterator[tuple[int, Hit]]:
    """Each hit of the built-in detectors, with the index of its text."""
    return _searcher()(texts)
