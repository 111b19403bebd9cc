"""Reads QR codes and the other two-dimensional barcodes. A striped code holds only a number."""

import math
from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np
import zxingcpp

from privaudit.media.pixels.outlines import Outline, Points, box_around
from privaudit.media.pixels.runtime import Pixels
from privaudit.model.records import PUBLIC, Inscription, InscriptionKind

_SQUARE = zxingcpp.barcode_formats_from_str("QRCode,Aztec")
_PRINTED = zxingcpp.barcode_formats_from_str("PDF417,DataMatrix")
"""Slow to search for, and never light on dark."""
_CLOSER_PIXELS = 400_000
_CELL = 12
_EDGE, _STRIPES = 10, 15
"""Contrasts, in grey levels a pixel: of an edge, and of one direction beyond the other."""
_LEAST_SHARE_OF_EDGES = 0.45
_FEWEST_CELLS = 20
_MOST_PATCHES = 2

_search = partial(zxingcpp.read_barcodes, text_mode=zxingcpp.TextMode.Plain)


def read_codes(pixels: Pixels, has_text: bool) -> list[Inscription]:
    """A picture with text may show a ticket or a label, and is searched harder."""
    grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    found: dict[str, list[Points]] = {}
    # The long code of boarding passes and driving licences is found only where it lies level.
    unclear = [(outline, _PRINTED) for outline in _striped_patches(grey)] if has_text else []
    square = _search(grey, _SQUARE, return_errors=True)
    for code in (*square, *_search(grey, _PRINTED, try_invert=False, try_rotate=has_text)):
        at = code.position
        ends = at.top_left, at.top_right, at.bottom_right, at.bottom_left
        corners = np.array([(end.x, end.y) for end in ends], float)
        if code.valid:
            found.setdefault(code.text, []).append(corners)
        else:
            sides = np.diag(np.ptp(corners, axis=0) * 1.3 + _CELL)
            unclear.append((Outline(corners.mean(axis=0), *sides), _SQUARE))
    for outline, formats in unclear:
        scale = min(2, math.sqrt(_CLOSER_PIXELS / (outline.length * outline.height)))
        closer = outline.cut_from(grey, int(outline.length * scale), int(outline.height * scale))
        for code in _search(closer, formats, try_invert=formats is _SQUARE, try_downscale=False):
            found.setdefault(code.text, [outline.corners])
    return [
        Inscription(InscriptionKind.CODE, text, PUBLIC, (box_around(corners, pixels),))
        for text, places in found.items()
        for corners in places
    ]


def _striped_patches(grey: Pixels) -> Iterator[Outline]:
    """The largest areas of strong parallel edges, each with its length across the stripes."""
    rows, columns = (side // _CELL for side in grey.shape)
    if rows * columns < _FEWEST_CELLS:
        return
    whole_cells = grey[: rows * _CELL, : columns * _CELL]
    x, y = (cv2.Sobel(whole_cells, cv2.CV_32F, *d, scale=1 / 8) for d in ((1, 0), (0, 1)))
    is_edge = (abs(x) + abs(y) > _EDGE).astype(np.float32)
    xx, yy, xy, edges = (
        cv2.blur(cv2.resize(product, (columns, rows), interpolation=cv2.INTER_AREA), (3, 3))
        for product in (x * x, y * y, x * y, is_edge)
    )
    # With the angle doubled, the two edges of a bar add up.
    direction = xx - yy + 2j * xy
    is_striped = (abs(direction) > _STRIPES**2) & (edges > _LEAST_SHARE_OF_EDGES)
    _, patches = cv2.connectedComponents(is_striped.astype(np.uint8))
    sizes = np.bincount(patches.ravel().astype(int))[1:]
    for at in np.argsort(-sizes)[:_MOST_PATCHES]:
        if sizes[at] >= _FEWEST_CELLS:
            cells = patches == at + 1
            angle = np.angle(direction[cells].sum()) / 2
            axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
            spread = (np.argwhere(cells)[:, ::-1] + 0.5) * _CELL @ axes.T
            middle = (spread.min(axis=0) + spread.max(axis=0)) / 2
            sides = np.ptp(spread, axis=0) * (1.3, 1.0) + 4 * _CELL
            yield Outline(middle @ axes, *(axes * sides[:, None]))
