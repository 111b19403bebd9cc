"""Runs every detector over many texts, looking closely only at those that could match."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from privaudit.analyzers.text.contacts import EMAILS, POSITIONS, attributed
from privaudit.analyzers.text.detector import Detector, Hit, Topic
from privaudit.analyzers.text.identifiers import IDENTIFIERS
from privaudit.analyzers.text.language import statements
from privaudit.analyzers.text.normalising import normalised, positions_in
from privaudit.analyzers.text.phones import PHONES

_WORDS_ONLY = bytes(c if chr(c).isalnum() and c < 128 else 32 for c in range(256)).lower()
_NOT_DIGITS = bytes(c for c in range(256) if not 48 <= c <= 57)
_ADDRESSES = (Topic.ADDRESS, Topic.OWN_ADDRESS)


class Searcher:
    """Earlier detectors win where hits overlap, so an id is not also a phone number."""

    def __init__(self, detectors: Iterable[Detector]) -> None:
        self._detectors = tuple(detectors)
        self._by_word: dict[bytes, list[int]] = defaultdict(list)
        self._by_part: list[tuple[bytes, int]] = []
        self._wordless = {n for n, detector in enumerate(self._detectors) if not detector.words}
        for number, detector in enumerate(self._detectors):
            for word in (word.lower().encode() for word in detector.words):
                if word.startswith(b"*"):
                    self._by_part.append((word[1:], number))
                else:
                    self._by_word[word].append(number)
        self._also = [{word.lower().encode() for word in each.also} for each in self._detectors]
        self._known = set(self._by_word).union(*self._also)

    def __call__(self, texts: Sequence[str]) -> Iterator[tuple[int, Hit]]:
        """Each hit, with the index of its text."""
        plain = [normalised(text) for text in texts]
        encoded = [text.encode(errors="replace").lower() for text in plain]
        by_part = self._having_parts(encoded)
        for index, letters in enumerate(encoded):
            known = self._known.intersection(letters.translate(_WORDS_ONLY).split())
            wanted = self._wordless.union(
                by_part.get(index, ()), *map(self._by_word.__getitem__, known)
            )
            digits = len(letters.translate(None, _NOT_DIGITS))
            chosen = [
                number
                for number in wanted
                if self._detectors[number].digits <= digits
                and not (self._also[number] and known.isdisjoint(self._also[number]))
            ]
            if hits := [h for n in sorted(chosen) for h in self._detectors[n].find(plain[index])]:
                yield from ((index, hit) for hit in _settled(hits, plain[index], texts[index]))

    def _having_parts(self, texts: list[bytes]) -> dict[int, list[int]]:
        found, joined = defaultdict(list), b"\n".join(texts)
        for part, number in self._by_part:
            index = at = 0
            while (match := joined.find(part, at)) >= 0:
                index += joined.count(b"\n", at, match)
                found[index].append(number)
                if (at := joined.find(b"\n", match)) < 0:
                    break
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
