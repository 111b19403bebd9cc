import io

import pytest
from PIL import Image

from privaudit.api.case import open_case
from privaudit.media.pixels.models import can_read_text
from privaudit.model.progress import silent
from privaudit.request import Options

LABEL = ("Ship to:", "Ada Vale", "27 Teasel Road", "Leeds LS6 2QT")
needs_text = pytest.mark.skipif(not can_read_text(), reason="needs rapidocr and onnxruntime")


def encoded(picture, format="JPEG", orientation=None, **options):
    if orientation:
        options["exif"] = Image.Exif()
        options["exif"][0x0112] = orientation
    stream = io.BytesIO()
    picture.save(stream, format, **options)
    return stream.getvalue()


def scene_of(*paths, progress=silent, **options):
    """Text is slow to read, so a test has to ask for it."""
    with open_case(paths, Options(**{"picture_text": False} | options), progress) as case:
        return case.everything
