"""Puts lines that stand together into blocks, in the order of reading. Gaps are in line heights."""

from collections.abc import Iterator

import numpy as np

from privaudit.media.pixels.lettering.recognition import SpeltLine
from privaudit.media.pixels.outlines import Outline, Points, box_around
from privaudit.media.pixels.runtime import Pixels
from privaudit.model.records import PUBLIC, Inscription, InscriptionKind

_GAP_BELOW = 2.0
_GAP_BESIDE = 6.0
"""As far as a form sets a value from its label."""
_WORD_GAP = 0.5
_SAME_ROW = 0.45
_MOST_TILT = 0.1
"""Between two lines, in radians. A short line gets more, since its direction is less sure."""
_MOST_LARGER = 3.0


def as_inscriptions(lines: list[SpeltLine], pixels: Pixels) -> list[Inscription]:
    inscriptions = []
    for block in _blocks(sorted(lines, key=lambda line: line.outline.centre[1])):
        phrases = [phrase for row in _rows(block) for phrase in _phrases(row)]
        text = "\n".join(" ".join(line.text for line in phrase) for phrase in phrases)
        corners = (np.vstack([line.outline.corners for line in phrase]) for phrase in phrases)
        boxes = tuple(box_around(points, pixels) for points in corners)
        inscriptions.append(Inscription(InscriptionKind.LETTERING, text, PUBLIC, boxes))
    return inscriptions


def _blocks(lines: list[SpeltLine]) -> Iterator[list[SpeltLine]]:
    centres = np.array([line.outline.centre for line in lines])
    axes = np.array([_axes(line.outline) for line in lines])
    sizes = np.array([(line.outline.length, line.outline.height) for line in lines]).reshape(-1, 2)
    slack = sizes[:, 1] / sizes[:, 0] / 4
    free = np.ones(len(lines), bool)
    while free.any():
        block = [int(free.argmax())]
        free[block] = False
        for at in block:
            beside, below = (abs((centres - centres[at]) @ axes[at].T) - (sizes + sizes[at]) / 2).T
            height = (sizes[:, 1] + sizes[at, 1]) / 2
            in_column = (beside < height) & (below < _GAP_BELOW * height)
            in_row = (beside < _GAP_BESIDE * height) & (below < -_SAME_ROW * height)
            is_parallel = axes[:, 0] @ axes[at, 0] > np.cos(_MOST_TILT + slack + slack[at])
            is_alike = abs(np.log(sizes[:, 1] / sizes[at, 1])) < np.log(_MOST_LARGER)
            near = free & (in_column | in_row) & is_parallel & is_alike
            block += np.flatnonzero(near).tolist()
            free &= ~near
        yield [lines[at] for at in block]


def _rows(block: list[SpeltLine]) -> list[list[SpeltLine]]:
    along, down = _axes(max(block, key=lambda line: line.outline.length).outline)
    rows: list[list[SpeltLine]] = []
    for line in sorted(block, key=lambda line: line.outline.centre @ down):
        if rows and _is_level(rows[-1][-1].outline, line.outline):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.outline.centre @ along) for row in rows]


def _phrases(row: list[SpeltLine]) -> list[list[SpeltLine]]:
    """The network parts a line at a wide space, which is joined again here."""
    phrases = [row[:1]]
    for line in row[1:]:
        one, other = phrases[-1][-1].outline, line.outline
        gap = np.hypot(*(one.centre - other.centre)) - (one.length + other.length) / 2
        if gap < _WORD_GAP * min(one.height, other.height):
            phrases[-1].append(line)
        else:
            phrases.append([line])
    return phrases


def _is_level(one: Outline, other: Outline) -> bool:
    """Side by side. Tight lines of different sizes can be as near, but then one is on top."""
    axes = _axes(max(one, other, key=lambda outline: outline.length))
    beside, below = abs(axes @ (one.centre - other.centre))
    is_apart = beside > max(one.length, other.length) / 2
    return bool(is_apart and below < _SAME_ROW * max(one.height, other.height))


def _axes(outline: Outline) -> Points:
    return np.array([outline.along / outline.length, outline.down / outline.height])
