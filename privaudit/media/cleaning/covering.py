"""Pictures with faces or text painted out. Blurring and pixelating can be undone; paint cannot."""

from collections.abc import Iterable

from PIL import ImageDraw

from privaudit.media.pixels.decoding import as_jpeg, decode, in_pixels
from privaudit.model.records import Box, Face

_FACE_REACH = 0.9
"""Half the side of the cover, in face widths: enough to take in the hair and the ears."""
_TEXT_MARGIN = 0.008
"""Of the picture's longer side: a line's box can miss its accents, or half of its last letter."""
_KEPT_PIXELS = 13_000_000
"""A picture of up to four times this keeps its size."""


def covered(content: bytes, faces: Iterable[Face] = (), boxes: Iterable[Box] = ()) -> bytes:
    """An upright JPEG without metadata. Raises `UnreadableError`."""
    picture, _ = decode(content, _KEPT_PIXELS)
    width, height = picture.size
    draw = ImageDraw.Draw(picture)
    for face in faces:
        x, y = face.x * width, face.y * height
        half = _FACE_REACH * max(face.width * width, face.height * height)
        draw.rectangle((x - half, y - half, x + half, y + half), fill="dimgray")
    for box in boxes:
        draw.rectangle(in_pixels(box, picture, _TEXT_MARGIN), fill="dimgray")
    return as_jpeg(picture, quality=92)
