"""A picture's lettering line by line, with each value joined to the label that a form gives it."""

import math
import re
from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import groupby
from typing import NamedTuple

from privaudit.analyzers.common.lettering import cues, postal
from privaudit.model.records import Box, Inscription, InscriptionKind, Photo

_ANY_LABEL = "|".join(f"(?P<{name}>{words})" for name, words in cues.LABELS.items())
_LABEL = re.compile(rf"(?:{_ANY_LABEL.replace(' ', ' ?')})(?: ?: ?|$| (?=\S*\d))", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"[^\W\d_][^\d:]{3,20}: (?=\S)")
_MOST_WAITING = 20


class Line(NamedTuple):
    block: Inscription
    start: int
    end: int
    """Offsets in the block's text."""
    text: str
    """Without its label, even one that is not known."""
    label: str
    """A key of `cues.LABELS`, or empty."""
    box: Box
    letter_width: float
    """As a share of the picture's width."""


class EntryKind(StrEnum):
    OWN_ADDRESS = auto()
    ADDRESS = auto()  # of somebody else
    RESIDENCE = auto()  # the town of the owner's address
    STREET = auto()  # on a sign
    HOUSE_NUMBER = auto()
    BIRTH_DATE = auto()
    EMPLOYER = auto()
    JOB = auto()
    SCHOOL = auto()
    CHILD = auto()
    CHILD_NAME = auto()
    CHILD_AGE = auto()
    CHILD_SCHOOL = auto()


class Detail(NamedTuple):
    kind: EntryKind
    value: str
    lines: list[Line]
    """What must be covered to hide it."""


def blocks_of(photo: Photo) -> list[Inscription]:
    return [each for each in photo.inscriptions if each.kind is InscriptionKind.LETTERING]


def lines_of(photo: Photo) -> list[Line]:
    """In the order of reading. Labels that stand alone go, in turn, to the lines after them."""
    lines: list[Line] = []
    waiting: list[Line] = []
    for line in (line for block in blocks_of(photo) for line in _split(block, photo)):
        if line.text:
            label = next((each for each in waiting if _may_label(each, line)), None)
            waiting = waiting[waiting.index(label) + 1 :] if label else waiting
            if any(map(str.isalnum, line.text)):
                lines.append(line._replace(label=line.label or (label.label if label else "")))
        elif line.label and not (waiting and waiting[-1].label == "recipient"):
            waiting = [*waiting[-_MOST_WAITING:], line]
    return lines


def _may_label(label: Line, line: Line) -> bool:
    """In its block, or level with it in another column."""
    one, other = label.box, line.box
    return label.block is line.block or (one.top < other.bottom and other.top < one.bottom)


def by_block(lines: list[Line]) -> Iterator[list[Line]]:
    return (list(group) for _, group in groupby(lines, lambda line: id(line.block)))


def _split(block: Inscription, photo: Photo) -> Iterator[Line]:
    width, height = photo.size or (1, 1)
    start = 0
    for text, box in zip(block.text.split("\n"), block.boxes, strict=False):
        # The diagonal stays the same when a line is tilted, and the box's height does not.
        length = math.hypot(box.right - box.left, (box.bottom - box.top) * height / width)
        label = _LABEL.match(text)
        name = (label and label.lastgroup) or ""
        label = label or _OTHER_LABEL.match(text)
        value = text[label.end() :] if label else text
        for part in _name_and_address(value):
            yield Line(block, start, start + len(text), part, name, box, length / (len(text) + 1))
        start += len(text) + 1


def _name_and_address(text: str) -> list[str]:
    """Two lines, where they are written as one."""
    name, _, rest = text.partition(", ")
    is_both = " " in name and not any(map(str.isdigit, name)) and postal.STREET_LINE.match(rest)
    return [name, rest] if is_both else [text]
