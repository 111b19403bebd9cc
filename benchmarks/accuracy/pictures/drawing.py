"""Draws a document and sets it into a photo, as a camera and then a platform would leave it."""

import io
import math
import os
import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import zxingcpp
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from benchmarks.samples.pictures import landscape

FONT_PACKAGES = (
    "fonts-cabin fonts-comic-neue fonts-crosextra-caladea fonts-crosextra-carlito "
    "fonts-dejavu-core fonts-firacode fonts-freefont-ttf fonts-humor-sans fonts-inter fonts-lato "
    "fonts-liberation fonts-open-sans fonts-quicksand fonts-roadgeek fonts-roboto-unhinted"
)
_PRINT = {
    "development": "DejaVuSans DejaVuSansMono DejaVuSerif LiberationSans-Regular Lato-Regular "
    "LiberationSansNarrow-Bold Carlito-Regular Roboto-Regular",
    "held-out": "OpenSans-Regular OpenSans-CondBold FreeSerif FreeMonoBold Caladea-Regular "
    "Cabin-Medium Inter-Regular FiraCode-Regular RG2014D",
}
_HANDWRITING = {"development": "ComicNeue-Bold", "held-out": "Humor-Sans Quicksand-Medium"}
_COLOURS = {
    "board": [("#22282a", "#eeeeee"), ("#f4f1e8", "#203070")],
    "sign": [("#0b6b3a", "white"), ("white", "black"), ("#173f8f", "white")],
    "screenshot": [("white", "#111111"), ("#121212", "#e6e6e6")],
}
_PAPER = [("white", "black"), ("#efe9d8", "#222222"), ("#dfe8f2", "#14213d")]
SIDE = 1080
_CAPITAL = 36
"""The height of a capital letter while drawing, in pixels."""


def font_for(dice: random.Random, fold: str, kind: str) -> Path:
    name = dice.choice((_HANDWRITING if kind == "board" else _PRINT)[fold].split())
    if name not in _font_files():
        raise SystemExit(f"Install these Debian packages, or set PRIVAUDIT_FONTS: {FONT_PACKAGES}")
    return _font_files()[name]


@cache
def _font_files() -> dict[str, Path]:
    folder = Path(os.environ.get("PRIVAUDIT_FONTS", "/usr/share/fonts"))
    return {path.stem: path for path in folder.rglob("*.[ot]tf")}


def document(
    dice: random.Random, kind: str, rows: list[str], is_centred: bool, font: Path, code: str
) -> Image.Image:
    """With a clear background if it is written straight onto a photo."""
    size = 100 * _CAPITAL / -ImageFont.truetype(font, 100).getbbox("H", anchor="ls")[1]
    fonts = [ImageFont.truetype(font, size * (1.4 if row[:1] == "#" else 1)) for row in rows]
    cells = [row.lstrip("#>").split("|") for row in rows]
    margin, spacing = _CAPITAL, dice.uniform(1.15, 1.55)
    width = max(
        len(row) * (max(map(each.getlength, row)) + margin * (len(row) > 1))
        for row, each in zip(cells, fonts, strict=True)
    )
    barcode = _barcode(dice, code) if "[code]" in rows else Image.new("L", (0, 0))
    width = max(width, barcode.width)
    height = sum(each.size * spacing for each in fonts) + barcode.height
    paper, ink = dice.choice(_COLOURS.get(kind, _PAPER))
    if kind in ("watermark", "meme"):
        paper, ink = "#00000000", "white"
    sheet = Image.new("RGBA", (int(width + 2 * margin), int(height + 2 * margin)), paper)
    draw, top = ImageDraw.Draw(sheet), float(margin)
    for row, texts, each in zip(rows, cells, fonts, strict=True):
        if row == "[code]":
            sheet.paste(barcode, (margin, int(top)))
            continue
        for column, text in enumerate(texts):
            spare = width / len(texts) - each.getlength(text)
            left = column * width / len(texts) + spare * (1 if row[:1] == ">" else is_centred / 2)
            edge = {"stroke_width": 3, "stroke_fill": "black"} if kind == "meme" else {}
            draw.text((margin + left, top), text, ink, each, **edge)
        top += each.size * spacing
    return sheet


def _barcode(dice: random.Random, text: str) -> Image.Image:
    """A module is a sixth of a capital's height, or an eighth in the long kind, as on paper."""
    formats = zxingcpp.BarcodeFormat
    format, scale = dice.choice([(formats.Aztec, 6), (formats.QRCode, 6), (formats.PDF417, 5)])
    image = zxingcpp.write_barcode_to_image(zxingcpp.create_barcode(text, format), scale)
    return Image.fromarray(np.array(image))


def photographed(
    dice: random.Random, sheet: Image.Image, photo: Path, letters: float, is_flat: bool
) -> tuple[bytes, float]:
    """The JPEG, and the height of its capitals, which is `letters` unless that does not fit."""
    scene = Image.open(photo).convert("RGB")
    scene = scene.resize((SIDE, round(scene.height * SIDE / scene.width)))
    corners = np.array([(0, 0), (sheet.width, 0), sheet.size, (0, sheet.height)], np.float32)
    target = corners - corners.mean(axis=0)
    if not is_flat:
        target += [[dice.gauss(0, 0.035 * min(sheet.size)) for _ in "xy"] for _ in corners]
        angle = math.radians(dice.gauss(0, 8) + dice.choice([0] * 12 + [90, 180, 270]))
        target = target @ [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]
    scale = min(letters / _CAPITAL, *(0.96 * np.array(scene.size) / np.ptp(target, axis=0)))
    target = (target - target.min(axis=0)) * scale
    target += [dice.uniform(0, spare) for spare in scene.size - target.max(axis=0)]
    small = sheet.resize([math.ceil(side * scale) for side in sheet.size], Image.Resampling.LANCZOS)
    matrix = cv2.getPerspectiveTransform(corners * np.float32(scale), target.astype(np.float32))
    layer = cv2.warpPerspective(np.array(small), matrix, scene.size)
    if not is_flat:
        light = np.linspace(dice.uniform(0.65, 1), dice.uniform(0.65, 1), SIDE)
        layer[..., :3] = layer[..., :3] * light[:, None]
    scene.paste(pasted := Image.fromarray(layer), mask=pasted)
    blur = 0 if is_flat else dice.uniform(0.3, 1.2)
    return _as_kept(dice, scene.filter(ImageFilter.GaussianBlur(blur))), scale * _CAPITAL


def on_a_phone(dice: random.Random, sheet: Image.Image, letters: float) -> tuple[bytes, float]:
    """As `photographed`, for a screenshot that is posted as it is."""
    scale = min(letters / _CAPITAL, SIDE / sheet.width)
    screen = Image.new("RGB", (SIDE, 1920), sheet.getpixel((0, 0))[:3])
    screen.paste(sheet.resize([int(side * scale) for side in sheet.size]))
    return _as_kept(dice, screen), scale * _CAPITAL


def parcel_photo(lines: Sequence[str], seed: int = 0, width: int = 640) -> Image.Image:
    """A labelled box in a drawn landscape, in Pillow's own font: it needs no data and no fonts."""
    font = ImageFont.load_default(width // 32)
    parcel = Image.new("RGBA", (width * 5 // 8, width * 2 // 5), "#b58a55")
    draw, corner, text = ImageDraw.Draw(parcel), (width // 12, width // 14), "\n".join(lines)
    left, top, right, bottom = draw.multiline_textbbox(corner, text, font, spacing=width // 80)
    draw.rectangle((left - 14, top - 14, right + 14, bottom + 14), "white")
    draw.multiline_text(corner, text, "black", font, spacing=width // 80)
    parcel = parcel.rotate(5, Image.Resampling.BICUBIC, expand=True)
    photo = landscape(seed, width)
    photo.paste(parcel, (width // 6, width // 4), parcel)
    return photo


def _as_kept(dice: random.Random, picture: Image.Image) -> bytes:
    stream = io.BytesIO()
    picture.save(stream, "JPEG", quality=dice.randint(55, 85))
    return stream.getvalue()
