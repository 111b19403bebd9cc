"""Spells out a line of text, whichever way up it is."""

import unicodedata
from collections import Counter, defaultdict
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from privaudit.media.pixels.models import text_model
from privaudit.media.pixels.outlines import Outline
from privaudit.media.pixels.runtime import Network, Pixels, as_planes

_MODEL_FILE = "PP-OCRv6_rec_small.onnx"
_HEIGHT = 48
_WIDTHS = (24, 2400)
_LOWEST_LINE = 8
"""In pixels, with its margin. Nobody could read a lower one."""
_LEAST_CONFIDENCE, _SURE, _CERTAIN = 0.7, 0.9, 0.99
_UPRIGHT = (1, 1)
_TURNS = (_UPRIGHT, (-1, -1), (-1, 1))
"""Upright, upside down, and reversed by a mirror or a front camera."""
_HEAD_START = 5
"""In different letters, since a railing reads as "mmmm" either way up."""
_SYLLABLE, _WORD, _SAMPLE, _PHRASE = 1.3, 2.5, 4.0, 7.0
"""Lengths in line heights. Less than a word reads as something either way up."""


class _Cut(NamedTuple):
    """Factors on an outline's length and height, and on the width of its letters."""

    length: float
    height: float
    stretch: float


_USUAL = _Cut(1.0, 0.9, 0.8)
_SECOND_OPINIONS = (_Cut(1.0, 0.75, 1.0), _Cut(1.06, 0.7, 1.1), _Cut(1.0, 0.85, 1.4))
"""For a number plate and the like: the frame misleads, and no word helps to guess a letter."""


class SpeltLine(NamedTuple):
    text: str
    confidence: float
    outline: Outline


_confidence = attrgetter("confidence")


def read_lines(pixels: Pixels, outlines: list[Outline]) -> list[SpeltLine]:
    """The lines that can be read. The way up of most of the text so far is tried first."""
    lines = []
    letters = Counter(dict.fromkeys(_TURNS, 0) | {_UPRIGHT: _HEAD_START})
    legible = (outline for outline in outlines if outline.height >= _LOWEST_LINE)
    for outline in sorted(legible, key=lambda each: -each.length / each.height):
        length = outline.length / outline.height
        tries: list[SpeltLine] = []
        turns = [turn for turn, _ in letters.most_common()]
        for turn in turns if length >= _WORD else dict.fromkeys([turns[0], _UPRIGHT]):
            turned = outline.scaled(*turn)
            if tries and length > _SAMPLE and not _is_promising(pixels, turned, tries[0]):
                continue
            tries.append(_read(pixels, turned, _USUAL))
            if tries[-1].confidence >= _SURE:
                letters[turn] += len(set(tries[-1].text))
                break
        line = max(tries, key=_confidence)
        if _SYLLABLE < length < _PHRASE:
            line = _by_vote(pixels, line)
        if line.confidence >= _LEAST_CONFIDENCE:
            lines.append(line)
    return lines


def _is_promising(pixels: Pixels, outline: Outline, rival: SpeltLine) -> bool:
    """Whether the middle of a long line reads better this way up, which is quick to try."""
    middle = outline.scaled(_WORD * outline.height / outline.length, 1)
    return _read(pixels, middle, _USUAL).confidence > max(rival.confidence, _LEAST_CONFIDENCE)


def _by_vote(pixels: Pixels, line: SpeltLine) -> SpeltLine:
    """The best of several readings of a short line, if it is unclear or looks like a serial."""
    readings, is_squat = [line], line.outline.length < _SAMPLE * line.outline.height
    for cut in _SECOND_OPINIONS:
        best = max(readings, key=_confidence)
        is_serial = len(_letters(best)) >= 4 and any(map(str.isdigit, best.text))
        is_unclear = len(readings) == 1 and line.confidence < _SURE and is_squat
        sure = [_letters(each) for each in readings if each.confidence >= _SURE]
        is_settled = best.confidence >= _CERTAIN or sure.count(_letters(best)) > 1
        if is_settled or not (is_serial or is_unclear):
            break
        readings.append(_read(pixels, line.outline, cut))
    votes: defaultdict[str, float] = defaultdict(float)
    for reading in readings:
        votes[_letters(reading)] += reading.confidence**4  # One clear reading outvotes two poor.
    return max(readings, key=lambda each: (votes[_letters(each)], each.confidence))


def _letters(line: SpeltLine) -> str:
    return "".join(filter(str.isalnum, line.text))


def _read(pixels: Pixels, outline: Outline, cut: _Cut) -> SpeltLine:
    network, alphabet = _network()
    part = outline.scaled(cut.length, cut.height)
    width = int(np.clip(cut.stretch * _HEIGHT * part.length / part.height, *_WIDTHS))
    planes = as_planes(part.cut_from(pixels, width, _HEIGHT)) / 127.5 - 1
    chances = network.run(planes)[0][0]
    best = chances.argmax(axis=1)
    # A letter lasts for several steps, and a blank (0) parts two that are the same.
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    text = unicodedata.normalize("NFKC", "".join(alphabet[at] for at in best[steps])).strip()
    return SpeltLine(text, float(chances[steps, best[steps]].mean()) if text else 0.0, outline)


@cache
def _network() -> tuple[Network, list[str]]:
    network = Network(text_model(_MODEL_FILE))
    return network, ["", *network.metadata("character").splitlines(), " "]
