"""Everything that is learnt from one picture: a list of extractors over one decoding."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from privaudit.archive.faults import UnreadableError
from privaudit.media.pixels.models import DetectorChoice
from privaudit.model.records import Face, Inscription

if TYPE_CHECKING:
    from privaudit.media.pixels.runtime import Pixels

SMALLEST_SIDE = 100
"""A narrower picture is not searched for faces."""
_LETTERS_ON_A_TICKET = 24


class Sight(Struct, frozen=True, gc=False):
    size: tuple[int, int] = (0, 0)
    signature: bytes = b""
    faces: tuple[Face, ...] = ()
    inscriptions: tuple[Inscription, ...] = ()
    """All marked public. One file can be posted to several audiences, so the stage sets that."""
    fault: str = ""
    """Why there is nothing else. It quotes nothing from the file."""


Extractor = Callable[["Pixels", Sight], Sight]
"""Adds what it finds in an upright RGB picture."""


@dataclass(frozen=True)
class Search:
    """What to look for."""

    faces: DetectorChoice | None = None
    text: bool = False

    @property
    def name(self) -> str:
        """Such as "yunet-text-codes"; empty if there is nothing to look for."""
        return "-".join(self.extractors)

    @property
    def extractors(self) -> dict[str, Extractor]:
        chosen: dict[str, Extractor] = {}
        if self.faces:
            chosen[self.faces.name] = partial(_faces, self.faces)
        if self.text:
            chosen |= {"text": _lettering, "codes": _codes}
        return chosen


def extract(content: bytes, regions: tuple[Face, ...], search: Search) -> Sight:
    """`regions` are the faces that the file's metadata marks. They come first in the result."""
    from privaudit.media.pixels.decoding import decode, signature_of

    try:
        picture, size = decode(content)
    except UnreadableError as fault:
        return Sight(fault=str(fault))
    pixels, sight = np.asarray(picture), Sight(size, signature_of(picture), regions)
    for extractor in search.extractors.values():
        sight = extractor(pixels, sight)
    return sight


def _faces(choice: DetectorChoice, pixels: "Pixels", sight: Sight) -> Sight:
    if min(sight.size) < SMALLEST_SIDE:
        return sight
    from privaudit.media.pixels.faces import find_faces

    return replace(sight, faces=find_faces(pixels, sight.faces, choice))


def _lettering(pixels: "Pixels", sight: Sight) -> Sight:
    from privaudit.media.pixels.lettering import read_lettering

    return replace(sight, inscriptions=(*sight.inscriptions, *read_lettering(pixels)))


def _codes(pixels: "Pixels", sight: Sight) -> Sight:
    from privaudit.media.pixels.codes import read_codes

    letters = sum(len(each.text) for each in sight.inscriptions)
    codes = read_codes(pixels, has_text=letters >= _LETTERS_ON_A_TICKET)
    return replace(sight, inscriptions=(*sight.inscriptions, *codes))
