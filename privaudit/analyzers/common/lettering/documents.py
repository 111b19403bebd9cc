"""Reads labels, forms, badges, first-day boards and signs. None of them says "I"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from privaudit.analyzers.common.lettering import cues, postal
from privaudit.analyzers.common.lettering.boards import is_board, read_board
from privaudit.analyzers.common.lettering.labels import read_labels
from privaudit.analyzers.common.lettering.lines import Detail, EntryKind, Line, by_block
from privaudit.analyzers.common.lettering.names import Owner

__all__ = ["Detail", "EntryKind", "is_owners_form", "read_documents"]

_MOST_ON_A_BADGE, _MOST_ON_A_SIGN, _LONGEST_LINE = 9, 8, 45
_TICKET = cues.any_of("seat|passenger|boarding")
_DATE = re.compile(r"\d{1,4}[./ -]+\w{1,9}[./ ,-]+\d{2,4}|\w{3,9} \d\d?,? \d{4}")


def read_documents(lines: list[Line], owner: Owner) -> list[Detail]:
    """What one picture's lines say of the owner, or of whoever lives at an address."""
    # Text that is upside down is at times read letter for letter, but from its last line.
    labels = [*read_labels(lines, owner)] or [*read_labels(lines[::-1], owner)]
    details = [*read_board(lines), *_form(lines, owner), *labels]
    taken = {id(line.block) for detail in details for line in detail.lines}
    for block in by_block(lines):
        if id(block[0].block) not in taken and not cues.ADVERTISING.search(block[0].block.text):
            details += [*_badge(block, owner)] or _sign(block)
    return details


def _form(lines: list[Line], owner: Owner) -> Iterator[Detail]:
    if not is_owners_form(lines, owner):
        return
    kinds = {"employer": EntryKind.EMPLOYER, "job": EntryKind.JOB, "school": EntryKind.SCHOOL}
    for line in lines:
        if line.label in kinds:
            yield Detail(kinds[line.label], line.text, [line])
        elif line.label == "birth" and (date := _DATE.search(line.text)):
            yield Detail(EntryKind.BIRTH_DATE, date[0], [line])


def is_owners_form(lines: list[Line], owner: Owner) -> bool:
    if is_board(lines):
        return False
    labels = {line.label for line in lines} - {""}
    if not owner.is_known and labels & {"name", "birth"}:
        return True
    return bool(labels) and any(owner.is_named_in(line.text) for line in lines)


def _badge(block: list[Line], owner: Owner) -> Iterator[Detail]:
    text = block[0].block.text
    is_small = len(block) <= _MOST_ON_A_BADGE and all(len(n.text) <= _LONGEST_LINE for n in block)
    is_other = any(cue.search(text) for cue in (cues.CREDIT, cues.POSTAGE, _TICKET))
    if not is_small or is_other or not (name := _wearer(block, owner)):
        return
    rest = [line for line in block if line not in name and not line.label]
    schools = [line for line in rest if cues.SCHOOL.search(line.text)]
    jobs = [line for line in rest if cues.JOB.search(line.text) and line not in schools]
    firms = [line for line in rest if cues.ORGANISATION.search(line.text) and line not in jobs]
    is_badge = cues.BADGE.search(text)
    # A caption on television also gives a name and a job, so a stranger's name needs more.
    if not (is_badge or (jobs and firms) or (owner.is_known and (jobs or firms or schools))):
        return
    first_names = {word for line in name for word in line.text.casefold().split()}
    others = [
        line
        for line in rest
        if line not in jobs and line.text.casefold() not in first_names
        if not cues.BADGE.search(line.text) and not any(map(str.isdigit, line.text))
    ]
    if places := schools or firms or others:
        kind = EntryKind.SCHOOL if schools and not jobs else EntryKind.EMPLOYER
        yield Detail(kind, places[0].text, block)
    yield from (Detail(EntryKind.JOB, line.text, [line]) for line in jobs[:1])


def _wearer(block: list[Line], owner: Owner) -> list[Line]:
    """The line that holds the name, or the two lines."""
    free = [n for n in block if not cues.JOB.search(n.text) and not cues.BADGE.search(n.text)]
    pairs = sorted(map(list, pairwise(free)), key=lambda two: _size_ratio(*two))
    for lines in (*([line] for line in free), *pairs):
        text = " ".join(line.text for line in lines)
        if owner.may_be(text):
            return lines if len(text.split()) <= 5 else []
    return []


def _size_ratio(one: Line, other: Line) -> float:
    return max(one.letter_width / other.letter_width, other.letter_width / one.letter_width)


def _sign(block: list[Line]) -> list[Detail]:
    """Whether it is the owner's street shows only across pictures."""
    if len(block) > _MOST_ON_A_SIGN:
        return []
    if len(block) == 1 and (number := postal.HOUSE_NUMBER.fullmatch(block[0].text)):
        return [Detail(EntryKind.HOUSE_NUMBER, number[1], block)]
    # A plaque at a door has its number, perhaps on a line of its own.
    if postal.STREET_LINE.fullmatch(plaque := " ".join(line.text for line in block)):
        return [Detail(EntryKind.STREET, plaque, block)]
    signs = (
        (postal.STREET_NAME.fullmatch(line.text), line) for line in block if line.text[0].isupper()
    )
    return [Detail(EntryKind.STREET, sign["street"], [line]) for sign, line in signs if sign]
