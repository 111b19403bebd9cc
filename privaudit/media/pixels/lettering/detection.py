"""Finds lines of text: a cheap look at a small copy, then a closer one where that saw something.

The network gives each pixel the chance that it lies in the core of a line. Its time goes with the
number of pixels, and it notices letters that are far too small for it to outline.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from privaudit.media.pixels.models import text_model
from privaudit.media.pixels.outlines import Outline, Points
from privaudit.media.pixels.runtime import Floats, Network, Pixels, as_planes, resized

_MODEL_FILE = "PP-OCRv6_det_small.onnx"
_STEP = 32
"""The network takes only sides that are multiples of this."""
_BAND_PIXELS = 420_000
"""A larger copy is searched in bands, which bounds the memory."""

_FIRST_SCALE = 0.5
"""Any smaller, and distant number plates go unnoticed."""
_FIRST_PIXELS = (150_000, 600_000)
_FIRST_SIDE = 480
"""A long screenshot keeps this width, whatever its area."""
_MOST_ENLARGEMENT = 1.5
_CLOSER = 2.0

_CORE, _TRACE = 0.3, 0.05
"""The chances above which a pixel is part of a line, and is worth a closer look."""
_LEAST_SCORE, _CLEAR_SCORE = 0.5, 0.75
_CLEAR_HEIGHT = 15
"""Lower lines, in pixels of the copy, run together or lose their ends."""
_LARGE_HEIGHT = 32
"""A closer look at a higher line shows nothing new."""
_MOST_TRACES = 4
_MOST_LOOKS = 3
_EASILY_MISSED = 10
"""Of lower lines, the first look sees only scraps."""
_HIGHEST_PARAGRAPH = 130
_STROKE_ROWS = 160
_MOST_EDGES = 13
"""That a row of pixels crosses in one line of text, over a length of the line's height."""
_MARGIN = np.array([20, 14])
_GROWTH = 1.6
"""How far a line reaches past its core, as RapidOCR sets it."""
_SQUAT = 1.5
"""A shorter outline, for its height, does not show which way it runs."""


class _Window(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def find_lines(pixels: Pixels) -> list[Outline]:
    """Each runs left to right or downwards, and may turn out to be the other way up."""
    height, width = pixels.shape[:2]
    scale = _first_scale(width, height)
    whole = _Window(0, 0, width, height)
    chances = _chances(pixels, scale)
    clear, unclear = [], []
    for outline, score in _outlines(chances, _CORE, whole):
        seen = outline.height * scale
        is_small = seen < (_CLEAR_HEIGHT if score >= _CLEAR_SCORE else _LARGE_HEIGHT)
        if is_small or (seen < _HIGHEST_PARAGRAPH and _is_paragraph(pixels, outline)):
            unclear.append(outline)
        elif score >= _LEAST_SCORE:
            clear.append(outline)
    unclear += [each for each in _traces(chances, whole) if each.height * scale < _LARGE_HEIGHT]
    return clear + _closer_lines(pixels, unclear, clear, scale)


def _closer_lines(
    pixels: Pixels, hints: list[Outline], clear: list[Outline], first_scale: float
) -> list[Outline]:
    """A hint may be a scrap of a text, so a window grows while a line lies at its edge."""
    whole, margin = _Window(0, 0, *pixels.shape[1::-1]), _MARGIN / first_scale
    seen: dict[_Window, list[Outline]] = {}
    for _ in range(_MOST_LOOKS):
        windows = _windows(hints, margin, whole)
        for window in set(windows) - seen.keys():
            lines = _look_closer(pixels, window, max(_CLOSER * first_scale, 1.0))
            seen[window] = [new for new in lines if sum(map(new.shared_with, clear)) < 0.5]
            small = (n for n in seen[window] if n.height * first_scale < _EASILY_MISSED)
            cut = (n for n in small if not _is_inside(n.scaled(1, 2.5), window, whole))
            hints = hints + [line.scaled(1.5, 3) for line in cut]
    return [line for window in windows for line in seen[window]]


def _is_inside(line: Outline, window: _Window, whole: _Window) -> bool:
    low = np.maximum(line.corners.min(axis=0), 0)
    high = np.minimum(line.corners.max(axis=0), whole[2:])
    return bool((low >= window[:2]).all() and (high <= window[2:]).all())


def _is_paragraph(pixels: Pixels, outline: Outline) -> bool:
    """From afar, several small lines pass for one large one. They have more strokes, or a gap."""
    height = min(round(outline.height), _STROKE_ROWS)
    middle = outline.scaled(min(1, 3 * outline.height / outline.length), 1)
    width = max(2, round(height * middle.length / middle.height))
    grey = cv2.cvtColor(middle.cut_from(pixels, width, height), cv2.COLOR_RGB2GRAY)
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)
    edges = np.count_nonzero(np.diff(ink, axis=1), axis=1)
    busy = np.flatnonzero(edges * height / width > _MOST_EDGES / 3)
    has_gap = len(busy) > height / 3 and edges[busy[0] : busy[-1]].min(initial=1) == 0
    return bool(has_gap or np.sort(edges)[-max(1, height // 5)] * height / width > _MOST_EDGES)


def _first_scale(width: int, height: int) -> float:
    fewest, most = (math.sqrt(count / (width * height)) for count in _FIRST_PIXELS)
    most = max(most, _FIRST_SIDE / min(width, height))
    return min(max(min(_FIRST_SCALE, most), fewest), _MOST_ENLARGEMENT)


def _traces(chances: Floats, whole: _Window) -> list[Outline]:
    """The strongest hints of text that are not part of a line."""
    _, patches = cv2.connectedComponents((chances > _TRACE).astype(np.uint8))
    lone = ~np.isin(patches, patches[chances > _CORE], kind="table")
    found = sorted(_outlines(chances * lone, _TRACE, whole), key=lambda each: -each[1])
    return [outline for outline, _ in found[:_MOST_TRACES]]


def _windows(outlines: list[Outline], margin: Points, whole: _Window) -> list[_Window]:
    """Rectangles that hold the outlines with a margin, and that do not overlap."""
    windows: list[_Window] = []
    for outline in outlines:
        low = np.maximum(outline.corners.min(axis=0) - margin, 0)
        high = np.minimum(outline.corners.max(axis=0) + margin, whole[2:])
        while met := [w for w in windows if (low < w[2:]).all() and (high > w[:2]).all()]:
            low = np.min([low, *(window[:2] for window in met)], axis=0)
            high = np.max([high, *(window[2:] for window in met)], axis=0)
            windows = [window for window in windows if window not in met]
        windows.append(_Window(*map(int, low), *map(math.ceil, high)))
    return windows


def _look_closer(pixels: Pixels, window: _Window, scale: float) -> list[Outline]:
    chances = _chances(pixels[window.top : window.bottom, window.left : window.right], scale)
    return [each for each, score in _outlines(chances, _CORE, window) if score >= _LEAST_SCORE]


def _chances(pixels: Pixels, scale: float) -> Floats:
    height, width = (max(1, round(side * scale / _STEP)) * _STEP for side in pixels.shape[:2])
    copy = resized(pixels, width, height)
    rows = max(4, _BAND_PIXELS // width // _STEP) * _STEP
    bands = []
    for top in range(0, height, rows):
        start = max(0, top - _STEP)
        (chances,) = _network().run(as_planes(copy[start : top + rows + _STEP]) / 127.5 - 1)
        bands.append(chances[0, 0, top - start :][:rows])
    return np.vstack(bands)


def _outlines(chances: Floats, least: float, window: _Window) -> Iterator[tuple[Outline, float]]:
    """Each patch above `least` as a line in the picture's own pixels, with its mean chance."""
    stretch = np.subtract(window[2:], window[:2]) / chances.shape[::-1]
    cores = (chances > least).astype(np.uint8)
    for contour in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, w, h = cv2.boundingRect(contour)
        if max(w, h) < 4:
            continue
        inside = np.zeros((h, w), np.uint8)
        cv2.drawContours(inside, [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
        score = cv2.mean(chances[y : y + h, x : x + w], inside)[0]
        points = ((contour[:, 0] + 0.5) * stretch + window[:2]).astype(np.float32)
        yield _grown(cv2.minAreaRect(points), float(stretch.mean())), score


def _grown(core: cv2.typing.RotatedRect, pixel: float) -> Outline:
    centre, sides, degrees = core
    length, height = (side + pixel for side in sides)
    growth = _GROWTH * length * height / (length + height)
    length, height = length + growth, height + growth
    is_squat = max(length, height) < _SQUAT * min(length, height)
    if abs((degrees + 90) % 180 - 90) > 45 if is_squat else height > length:
        length, height, degrees = height, length, degrees + 90
    angle = math.radians((degrees + 60) % 180 - 60)
    x, y = math.cos(angle), math.sin(angle)
    return Outline(np.array(centre), np.array([x, y]) * length, np.array([-y, x]) * height)


@cache
def _network() -> Network:
    return Network(text_model(_MODEL_FILE))
