"""Drawn landscapes, so that the samples hold nobody's photograph."""

import io
import random

from PIL import Image, ImageDraw

_IN_AN_ALBUM = 4


def landscape(seed: int, width: int = 128) -> Image.Image:
    dice = random.Random(seed)
    height = width * 3 // 4

    def colour(low: int, high: int) -> tuple[int, ...]:
        return tuple(dice.randint(low, high) for _ in range(3))

    picture = Image.new("RGB", (width, height), colour(150, 240))
    draw = ImageDraw.Draw(picture)
    for _ in range(9):
        x, y = dice.random() * width, dice.random() * height
        half = dice.uniform(0.08, 0.3) * width
        draw.polygon([(x, y - half), (x - half, y + half), (x + half, y + half)], colour(20, 200))
    return picture


def jpeg(picture: Image.Image, **metadata: object) -> bytes:
    stream = io.BytesIO()
    picture.save(stream, "JPEG", quality=60, optimize=True, **metadata)
    return stream.getvalue()


def snapshot(seed: int, album: int) -> bytes:
    """One of an album's few pictures, large enough to be searched, so that `demo` stays quick."""
    return jpeg(landscape(album * _IN_AN_ALBUM + seed % _IN_AN_ALBUM, 144))
