"""From a file's bytes to an upright picture no larger than is needed, and back."""

import io
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PIL import ExifTags, Image, UnidentifiedImageError

from privaudit.archive.faults import UnreadableError
from privaudit.media.regions import TURNED_ORIENTATIONS
from privaudit.model.records import Box

MAX_PIXELS = 210_000_000
"""The largest phone cameras take 200 million."""
_WORKING_PIXELS = 2_100_000
"""Pictures shrink by whole factors, which is quick, to between one and four times this.

A screenshot of a 4K display just keeps its size, and so its small letters.
"""
_SIGNATURE_SIDE = 32
_PREVIEW_MARGIN = 0.02
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode(
    content: bytes, least_pixels: int = _WORKING_PIXELS
) -> tuple[Image.Image, tuple[int, int]]:
    """The picture in RGB, and its full upright size. Raises `UnreadableError`."""
    with _guarded():
        picture = Image.open(io.BytesIO(content), formats=_formats_for(content))
        # Pillow turns TIFF and HEIF itself: their size is upright, and loading drops the tag.
        width, height = picture.size
        shrink = max(1.0, math.sqrt(width * height / least_pixels))
        picture.draft("RGB", (math.ceil(width / shrink), math.ceil(height / shrink)))
        picture.load()
        orientation = _orientation(picture)
        small = _as_rgb(picture)
        if (factor := math.isqrt(small.width * small.height // least_pixels)) > 1:
            small = small.reduce(factor)
        if orientation in _TURNS:
            small = small.transpose(_TURNS[orientation])
        return small, (height, width) if orientation in TURNED_ORIENTATIONS else (width, height)


def signature_of(picture: Image.Image) -> bytes:
    """A square grey thumbnail, row by row."""
    size = (_SIGNATURE_SIDE, _SIGNATURE_SIDE)
    return picture.convert("L").resize(size, Image.Resampling.BILINEAR, reducing_gap=4).tobytes()


def preview(content: bytes, boxes: Sequence[Box] = (), side: int = 480) -> bytes:
    """A small JPEG of the part around `boxes`, or of the whole. Raises `UnreadableError`."""
    picture, _ = decode(content)
    if boxes:
        parts = (in_pixels(box, picture, _PREVIEW_MARGIN) for box in boxes)
        lefts, tops, rights, bottoms = zip(*parts, strict=True)
        picture = picture.crop((min(lefts), min(tops), max(rights), max(bottoms)))
    picture.thumbnail((side, side))
    return as_jpeg(picture, quality=75)


def in_pixels(box: Box, picture: Image.Image, margin: float) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, with a `margin` that is a share of the picture's longer side."""
    width, height = picture.size
    extra = 1 + margin * max(width, height)
    return (
        max(0, round(box.left * width - extra)),
        max(0, round(box.top * height - extra)),
        min(width, round(box.right * width + extra)),
        min(height, round(box.bottom * height + extra)),
    )


def as_jpeg(picture: Image.Image, quality: int) -> bytes:
    """Without metadata."""
    picture.info.clear()  # Pillow carries a file's comment into the next file.
    stream = io.BytesIO()
    picture.save(stream, "JPEG", quality=quality)
    return stream.getvalue()


@contextmanager
def _guarded() -> Iterator[None]:
    """Applies the pixel limit, and keeps Pillow's words, which may quote the file, to itself."""
    usual_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_PIXELS // 2
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:  # Raised at twice Pillow's setting.
        raise UnreadableError(
            f"picture past the limit of {MAX_PIXELS // 10**6} megapixels"
        ) from None
    except UnidentifiedImageError:
        raise UnreadableError("picture damaged, or in a format that cannot be shown") from None
    except MemoryError:
        raise UnreadableError("picture too large for the free memory") from None
    except Exception:  # Each decoder has faults of its own.
        raise UnreadableError("picture damaged or cut short") from None
    finally:
        Image.MAX_IMAGE_PIXELS = usual_limit


def _formats_for(content: bytes) -> tuple[str, ...]:
    if content[4:8] != b"ftyp":
        return _FORMATS
    import pillow_heif

    pillow_heif.register_heif_opener(decode_threads=1)
    return ("AVIF", "HEIF")


def _orientation(picture: Image.Image) -> int:
    try:
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged metadata does not spoil the pixels.
        return 1


def _as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda level: level / 257)
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")
