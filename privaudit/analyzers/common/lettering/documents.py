"""Reads labels, forms, badges, first-day boards and signs. None of them says "I"."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from privaudit.analyzers.common.lettering import cues, postal
from privaudit.analyzers.common.lettering.lines import Line, by_block
from privaudit.analyzers.common.lettering.names import TITLE, Owner, looks_like_name

_LARGER = 1.3
"""A shop writes its name larger than its address, and a label does not."""
_MOST_ON_A_BADGE, _MOST_ON_A_SIGN, _LONGEST_LINE = 9, 3, 45
_DATE = re.compile(r"\d{1,4}[./ -]+\w{1,9}[./ ,-]+\d{2,4}|\w{3,9} \d\d?,? \d{4}")
_NAME = r"([^\W\d_]{2,})"
_CHILD_NAME = re.compile(
    rf"(?:my name is|ich heiße|me llamo) {_NAME}|"
    rf"^{_NAME}(?:['’]s (?:first|1st|last)|,? (?:is|age) \d)",
    re.I,
)
_CHILD_AGE = re.compile(
    r"\b(?:i am|i['’]m|is|age|ich bin|tengo) (\d\d?)$|\b(\d\d?) ?(?:years?|yrs|jahre|años)\b", re.I
)
_BEFORE_A_SCHOOL = re.compile(r"^.*\b(?:at|go to|an der|in der|en el) ", re.IGNORECASE)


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


def read_documents(lines: list[Line], owner: Owner) -> list[Detail]:
    """What one picture's lines say of the owner, or of whoever lives at an address."""
    details = [*_board(lines), *_form(lines, owner)]
    details += [detail for at in range(len(lines)) for detail in _address(lines, at, owner)]
    taken = {id(line.block) for detail in details for line in detail.lines}
    for block in by_block(lines):
        if id(block[0].block) not in taken and not cues.ADVERTISING.search(block[0].block.text):
            details += [*_badge(block, owner)] or _sign(block)
    return details


def _address(lines: list[Line], at: int, owner: Owner) -> Iterator[Detail]:
    """The address whose street is line `at`, if it is a person's."""
    street = lines[at]
    is_street = postal.STREET_LINE.match(street.text)
    if not (is_street or postal.NUMBERED_LINE.match(street.text)):
        return
    if postal.FLAT.fullmatch(street.text):
        return
    below = _up_to_postcode(lines[at + 1 : at + (5 if is_street else 3)])
    has_postcode = bool(below or postal.POSTCODE.search(street.text, len(street.text) // 2))
    if not is_street and not (below and all(map(_is_town_line, below))):
        return
    above = lines[max(0, at - 3) : at]
    start = _addressee(above, street, has_postcode, owner)
    if start is None and street.label != "recipient":
        return
    named = [] if start is None else above[start:]
    is_own = not named or not owner.is_known or owner.is_family(named[0].text)
    address = [street, *below]
    value = ", ".join(line.text for line in address)
    yield Detail(EntryKind.OWN_ADDRESS if is_own else EntryKind.ADDRESS, value, named + address)
    towns = [line for line in below if postal.town_in(line.text)]
    if is_own and towns:
        yield Detail(EntryKind.RESIDENCE, postal.town_in(towns[-1].text), towns[-1:])


def _is_town_line(line: Line) -> bool:
    return bool(postal.town_in(line.text) or postal.POSTCODE.fullmatch(line.text))


def _up_to_postcode(lines: list[Line]) -> list[Line]:
    for count, line in enumerate(lines, 1):
        if len(line.text) > _LONGEST_LINE or line.label not in ("", "town", "address"):
            break
        if postal.POSTCODE.search(line.text):
            return lines[:count]
    return []


def _addressee(above: list[Line], street: Line, has_postcode: bool, owner: Owner) -> int | None:
    """Which of the lines over a street names the person who lives there."""
    # Without the street, which may be named after a market or a church.
    text = street.block.text[: street.start] + street.block.text[street.end :]
    is_post = cues.POSTAGE.search(text)
    is_shop = not is_post and (cues.ADVERTISING.search(text) or cues.PREMISES.search(text))
    for at, line in enumerate(above):
        is_near = line.block is street.block or line.label
        is_owner = owner.is_named_in(line.text) and (line.label or looks_like_name(line.text))
        if is_near and is_owner and not cues.ADVERTISING.search(text):
            return at
    for at, line in reversed(list(enumerate(above))):
        if postal.FLAT.fullmatch(line.text):
            continue
        is_labelled = line.label in ("recipient", "name")
        is_plain = has_postcode and line.letter_width < _LARGER * street.letter_width
        is_mail = line.block is street.block and (
            is_post or (not is_shop and (is_plain or TITLE.match(line.text)))
        )
        if looks_like_name(line.text) and (is_labelled or is_mail):
            return at
        if not is_post and not any(each.label == "recipient" for each in above[:at]):
            break
    return None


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
    if _is_board(lines):
        return False
    labels = {line.label for line in lines} - {""}
    if not owner.is_known and labels & {"name", "birth"}:
        return True
    return bool(labels) and any(owner.is_named_in(line.text) for line in lines)


def _badge(block: list[Line], owner: Owner) -> Iterator[Detail]:
    text = block[0].block.text
    is_small = len(block) <= _MOST_ON_A_BADGE and all(len(n.text) <= _LONGEST_LINE for n in block)
    if not is_small or cues.CREDIT.search(text) or not (name := _wearer(block, owner)):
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


def _is_board(lines: list[Line]) -> bool:
    text = " ".join(dict.fromkeys(line.block.text for line in lines)).replace("\n", " ")
    is_of_school = cues.SCHOOL.search(text) or cues.SCHOOL_YEAR.search(text)
    is_of_school = is_of_school or re.search("schul|cole|clase|grade", text, re.IGNORECASE)
    is_public = cues.ADVERTISING.search(text) or cues.MEME.search(text)
    return bool(cues.SCHOOL_DAY.search(text) and is_of_school and not is_public)


def _board(lines: list[Line]) -> Iterator[Detail]:
    if not _is_board(lines):
        return
    for before, line in zip([None, *lines], lines, strict=False):
        if school := _school_in(line):
            yield Detail(EntryKind.CHILD_SCHOOL, school, [line])
        elif before and cues.SCHOOL.match(line.text) and _is_bare(before, most_words=3):
            yield Detail(EntryKind.CHILD_SCHOOL, f"{before.text} {line.text}", [before, line])
        if name := _CHILD_NAME.search(line.text):
            yield Detail(EntryKind.CHILD_NAME, name[1] or name[2], [line])
        elif line.label == "name" or _heads_a_board(line):
            yield Detail(EntryKind.CHILD_NAME, line.text, [line])
        if age := _CHILD_AGE.search(line.text):
            yield Detail(EntryKind.CHILD_AGE, age[1] or age[2], [line])
        elif line.label == "age" and line.text.isdecimal():
            yield Detail(EntryKind.CHILD_AGE, line.text, [line])
        if year := cues.SCHOOL_YEAR.search(line.text):
            yield Detail(EntryKind.CHILD, year[0], [line])


def _heads_a_board(line: Line) -> bool:
    """A name alone, in one of the first two lines."""
    is_at_top = line.block.text.count("\n", 0, line.start) < 2
    is_on_board = cues.SCHOOL_DAY.search(line.block.text.replace("\n", " "))
    return bool(is_at_top and is_on_board) and _is_bare(line, most_words=2)


def _school_in(line: Line) -> str:
    """A school's name has a word of its own beside "Primary School"."""
    name = _BEFORE_A_SCHOOL.sub("", line.text)
    if line.label != "school" and (cues.SCHOOL_DAY.search(name) or not cues.SCHOOL.search(name)):
        return ""
    own_words = re.sub(r"(?i)\b(?:of|my|the|high|middle|big)\b", "", cues.SCHOOL.sub("", name))
    return name if re.search(r"[^\W\d_]{3}", own_words) else ""


def _is_bare(line: Line, most_words: int) -> bool:
    """A few capitalised words that are none of a board's own."""
    words = line.text.split()
    is_name = all(word[0].isupper() and word.rstrip(".").isalpha() for word in words)
    is_phrase = cues.SCHOOL_DAY, cues.SCHOOL, cues.SCHOOL_YEAR, cues.SINGULAR
    if line.label or re.search(r"(?i)\b(?:first|last|day|of|grade)\b", line.text):
        return False
    return is_name and len(words) <= most_words and not any(c.search(line.text) for c in is_phrase)


def _sign(block: list[Line]) -> list[Detail]:
    """Whether it is the owner's street shows only across pictures."""
    first = block[0]
    if len(block) > _MOST_ON_A_SIGN or not (first.text[0].isupper() or first.text[0].isdigit()):
        return []
    if len(block) == 1 and (number := postal.HOUSE_NUMBER.fullmatch(first.text)):
        return [Detail(EntryKind.HOUSE_NUMBER, number[1], block)]
    # A plaque at a door has its number, perhaps on a line of its own.
    if postal.STREET_LINE.fullmatch(plaque := " ".join(line.text for line in block)):
        return [Detail(EntryKind.STREET, plaque, block)]
    signs = ((postal.STREET_NAME.fullmatch(line.text), line) for line in block)
    return [Detail(EntryKind.STREET, sign["street"], [line]) for sign, line in signs if sign]
