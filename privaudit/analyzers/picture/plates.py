"""Which lines of lettering are number plates. Formats are too many to list, so it goes by shape."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from privaudit.analyzers.common.lettering import cues
from privaudit.analyzers.common.lettering.lines import blocks_of, by_block, lines_of
from privaudit.analyzers.common.lettering.personal import is_screenshot
from privaudit.model.records import Box, Photo

_MOST_LINES = 12
"""A plate may stand among the lettering of a van, but not in a page of text."""
_COUNTRY = re.compile(r"^[a-z]{1,3} |^(?:GB|UK|NL|PL|CZ|SK|DK|HR|RO|BG|IRL) (?=(?:\W*\w){7})")
"""The small letters on the blue band, which are often read as lower case."""
_GROUP = re.compile(r"[A-ZÄÖÜ\d]+")
_NOT_ON_A_PLATE = re.compile(r"[a-z]{2}|[$€£%#@©/,+]|\d[.:]\d\d?(?!\d)")
_WORD = re.compile(r"(?:^|^\d+| )(?=[A-Z]{4})[A-Z]{1,2}[AEIOUY][A-Z]*(?: |\d*$)")
_PAPERWORK = cues.any_of(r"boarding|flight|seat|tracking|postage|invoice|receipt|serial|s/n")
_POSTCODE = re.compile(r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d")
"""British and Canadian ones, with their space."""
_SOMETHING_ELSE = re.compile(
    r"\d+ ?(?:ST|ND|RD|TH|[AP]M|KM|KG|ML|CM|MM|MG|OZ|LBS?|FT|MPH|MIN|HRS?|[GMT]B|HZ|OFF|USD|EUR)|"
    r"(?:ID|NO|NR|TEL|EST|VOL|ISO|BOX|LOT|APT|TOP|DAY|AGE|BUS|IMG|DSC) ?\d+|"
    r"[A-Z]{2,4} ?(?:19[5-9]|20[0-3])\d|(?:19[5-9]|20[0-3])\d ?[A-Z]{1,4}|\d+ ?X ?\d+|"
    r"(?:\d\d? ?)?(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC) ?\d+"
)
_ALIKE = str.maketrans("OQDIZSB", "0001258")


class Plate(NamedTuple):
    characters: str
    box: Box

    @property
    def key(self) -> str:
        """The same for two readings that differ only in characters that look alike."""
        return self.characters.translate(_ALIKE)


def plates_in(photo: Photo) -> Iterator[Plate]:
    lines = lines_of(photo)
    texts = [block.text for block in blocks_of(photo)]
    if is_screenshot(lines) or any(map(_PAPERWORK.search, texts)):
        return
    for block in by_block(lines):
        for line in block if len(block) <= _MOST_LINES else ():
            is_postcode = len(block) > 1 and _POSTCODE.fullmatch(line.text)
            if not line.label and not is_postcode and (characters := _characters(line.text)):
                yield Plate(characters, line.box)


def _characters(text: str) -> str:
    text = _COUNTRY.sub("", text)
    groups = _GROUP.findall(text.upper())
    spaced, characters = " ".join(groups), "".join(groups)
    if _NOT_ON_A_PLATE.search(text) or _WORD.search(spaced) or _SOMETHING_ELSE.fullmatch(spaced):
        return ""
    if characters.isdecimal():
        # With a hyphen it is more likely a phone number.
        return characters if re.fullmatch(r"\d{3} ?\d{4}", text) else ""
    has_digit = any(map(str.isdecimal, characters))
    return characters if has_digit and 5 <= len(characters) <= 9 and len(groups) <= 4 else ""
