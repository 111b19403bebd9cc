"""Seeded pictures of documents, each with what it gives away."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.accuracy.faces_data import wider_photos
from benchmarks.accuracy.pictures import drawing
from benchmarks.accuracy.pictures.layouts import LAYOUTS, Layout
from benchmarks.accuracy.pictures.people import FOLDS, Person, invent

_LETTERS = (11, 36)
"""The range of the height of capitals, in pixels."""


class Example(NamedTuple):
    layout: Layout
    owner: Person
    pictures: list[bytes]
    """A street sign is photographed on two days, and all else once."""
    letters: float


def examples(fold: str, each: int) -> Iterator[Example]:
    photos = wider_photos()[FOLDS.index(fold) :: 2]
    for turn in range(each):
        for layout in LAYOUTS[fold]:
            dice = random.Random(f"{turn} {layout.rows}")
            owner = invent(dice, fold)
            while (other := invent(dice, fold)).last == owner.last:
                continue
            rows = _rows(dice, layout, owner, other)
            font = drawing.font_for(dice, fold, layout.kind)
            code = boarding_code(owner)
            sheet = drawing.document(dice, layout.kind, rows, layout.is_centred, font, code)
            letters = math.exp(dice.uniform(*map(math.log, _LETTERS)))
            if layout.kind == "screenshot" and turn % 2:
                shots = [drawing.on_a_phone(dice, sheet, letters)]
            else:
                is_flat = layout.kind in ("watermark", "meme")
                scenes = dice.sample(photos, 2 if layout.kind == "sign" else 1)
                letters *= 2 if layout.kind == "meme" else 1
                shots = [drawing.photographed(dice, sheet, at, letters, is_flat) for at in scenes]
            pictures, heights = zip(*shots, strict=True)
            yield Example(layout, owner, list(pictures), min(heights))


def boarding_code(person: Person) -> str:
    """The mandatory part of an IATA bar-coded boarding pass."""
    name = f"{person.last}/{person.first}".upper()
    return f"M1{name:<20.20}E{person.booking:<7}MANLISXQ 0417 226Y023C0042 100"


def _rows(dice: random.Random, layout: Layout, owner: Person, other: Person) -> list[str]:
    text = layout.rows.format(
        **vars(owner) | {"address": ";".join(owner.address)},
        name=owner.name,
        initial=owner.first[0],
        email=owner.email,
        street_line=owner.address[0],
        town_line=" ".join(owner.address[1:]),
        other=other.name,
        shop=other.employer,
        digits=" ".join(str(dice.randint(1000, 9999)) for _ in range(4)),
        short=dice.randint(10_000, 99_999),
    )
    if layout.kind in ("label", "pass", "sign", "board") and dice.random() < 0.4:
        text = text.upper().replace("[CODE]", "[code]")
    return text.split(";")
