"""Spells out a line of text, whichever way up it is."""

import unicodedata
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from privaudit.media.pixels.models import text_model
from privaudit.media.pixels.outlines import Outline
from privaudit.media.pixels.runtime import Network, Pixels, as_planes

_MODEL_FILE = "PP-OCRv6_rec_small.onnx"
_HEIGHT = 48
_WIDTHS = (24, 2400)
_SQUEEZE = 1.0
_LOWEST_LINE = 8
"""In pixels, with its margin. Nobody could read a lower one."""
_LEAST_CONFIDENCE, _SURE = 0.7, 0.9
_LONG = 2.5
"""A shorter line, for its height, reads as something either way up."""

_Turn = Callable[[Outline], Outline]
_TURNS: tuple[_Turn, ...] = (lambda outline: outline, Outline.upside_down, Outline.mirrored)
"""A front camera or a mirror reverses the writing on a badge."""


class Line(NamedTuple):
    text: str
    confidence: float
    outline: Outline


def read_lines(pixels: Pixels, outlines: list[Outline]) -> list[Line]:
    """The lines that can be read. The way up of a long line is tried first on the next."""
    lines, turns = [], list(_TURNS)
    for outline in sorted(outlines, key=lambda each: -each.length / each.height):
        if outline.height < _LOWEST_LINE:
            continue
        is_long = outline.length >= _LONG * outline.height
        tries = []
        for turn in turns if is_long else turns[:1]:
            tries.append((_read(pixels, turn(outline)), turn))
            if tries[-1][0].confidence >= _SURE:
                turns = [turn, *(other for other in turns if other is not turn)]
                break
        line, _ = max(tries, key=lambda each: each[0].confidence)
        if line.confidence >= _LEAST_CONFIDENCE:
            lines.append(line)
    return lines


def _read(pixels: Pixels, outline: Outline) -> Line:
    network, alphabet = _network()
    width = int(np.clip(_SQUEEZE * _HEIGHT * outline.length / outline.height, *_WIDTHS))
    planes = as_planes(outline.cut_from(pixels, width, _HEIGHT)) / 127.5 - 1
    chances = network.run(planes)[0][0]
    best = chances.argmax(axis=1)
    # A letter lasts for several steps, and a blank (0) parts two that are the same.
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    text = unicodedata.normalize("NFKC", "".join(alphabet[at] for at in best[steps])).strip()
    return Line(text, float(chances[steps, best[steps]].mean()) if text else 0.0, outline)


@cache
def _network() -> tuple[Network, list[str]]:
    network = Network(text_model(_MODEL_FILE))
    return network, ["", *network.metadata("character").splitlines(), " "]
