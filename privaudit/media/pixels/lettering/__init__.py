"""Reads the text in a picture with RapidOCR's two networks: one finds lines, one spells them."""

from privaudit.media.pixels.lettering.detection import find_lines
from privaudit.media.pixels.lettering.layout import as_inscriptions
from privaudit.media.pixels.lettering.recognition import read_lines
from privaudit.media.pixels.runtime import Pixels
from privaudit.model.records import Inscription


def read_lettering(pixels: Pixels) -> list[Inscription]:
    """One inscription for each block of lines."""
    return as_inscriptions(read_lines(pixels, find_lines(pixels)), pixels)
