"""Reads QR codes and the other two-dimensional barcodes. A striped code holds only a number."""

import cv2
import numpy as np
import zxingcpp

from privaudit.media.pixels.outlines import box_around
from privaudit.media.pixels.runtime import Pixels
from privaudit.model.records import PUBLIC, Inscription, InscriptionKind

_FORMATS = zxingcpp.barcode_formats_from_str("QRCode,Aztec,PDF417,DataMatrix")


def read_codes(pixels: Pixels) -> list[Inscription]:
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    found = []
    for code in zxingcpp.read_barcodes(grey, _FORMATS, text_mode=zxingcpp.TextMode.Plain):
        at = code.position
        corners = at.top_left, at.top_right, at.bottom_right, at.bottom_left
        box = box_around(np.array([(corner.x, corner.y) for corner in corners], float), pixels)
        found.append(Inscription(InscriptionKind.CODE, code.text, PUBLIC, (box,)))
    return found
