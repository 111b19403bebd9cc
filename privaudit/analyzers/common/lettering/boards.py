"""The boards that children hold up on their first day of school."""

import re
from collections.abc import Iterator

from privaudit.analyzers.common.lettering import cues
from privaudit.analyzers.common.lettering.lines import Detail, EntryKind, Line

_NAME = r"([^\W\d_]{2,})"
_CHILD_NAME = re.compile(
    rf"(?:my name is|ich heiße|me llamo) {_NAME}|"
    rf"^{_NAME}(?:['’]s (?:first|[1il]st|last)|,? (?:is|aged?) \d)",
    re.I,
)
_CHILD_AGE = re.compile(
    r"\b(?:i am|i['’]m|is|aged?|ich bin|tengo) (\d\d?)$|\b(\d\d?) ?(?:years?|yrs|jahre|años)\b",
    re.I,
)
_BEFORE_A_SCHOOL = re.compile(r"^.*\b(?:at|go to|an der|in der|en el) ", re.IGNORECASE)


def is_board(lines: list[Line]) -> bool:
    text = " ".join(dict.fromkeys(line.block.text for line in lines)).replace("\n", " ")
    is_of_school = cues.SCHOOL.search(text) or cues.SCHOOL_YEAR.search(text)
    is_of_school = is_of_school or re.search("schul|cole|clase|grade", text, re.IGNORECASE)
    is_public = cues.ADVERTISING.search(re.sub("(?i)welcome", "", text)) or cues.MEME.search(text)
    signs = cues.distinct(cues.SCHOOL_LIFE, text) + bool(cues.SCHOOL_YEAR.search(text))
    return bool((cues.SCHOOL_DAY.search(text) or signs > 1) and is_of_school and not is_public)


def read_board(lines: list[Line]) -> Iterator[Detail]:
    if not is_board(lines):
        return
    for before, line in zip([None, *lines], lines, strict=False):
        if school := _school_in(line):
            yield Detail(EntryKind.CHILD_SCHOOL, school, [line])
        elif before and cues.SCHOOL.match(line.text) and _is_bare(before):
            yield Detail(EntryKind.CHILD_SCHOOL, f"{before.text} {line.text}", [before, line])
        if name := _CHILD_NAME.search(line.text):
            yield Detail(EntryKind.CHILD_NAME, name[1] or name[2], [line])
        elif _is_bare(line) and (line.label == "name" or _is_heading(line)):
            yield Detail(EntryKind.CHILD_NAME, line.text, [line])
        if age := _CHILD_AGE.search(line.text):
            yield Detail(EntryKind.CHILD_AGE, age[1] or age[2], [line])
        elif line.label == "age" and line.text.isdecimal():
            yield Detail(EntryKind.CHILD_AGE, line.text, [line])
        if year := cues.SCHOOL_YEAR.search(line.text):
            yield Detail(EntryKind.CHILD, year[0], [line])


def _is_heading(line: Line) -> bool:
    is_at_top = line.block.text.count("\n", 0, line.start) < 2
    is_on_board = cues.SCHOOL_DAY.search(line.block.text.replace("\n", " "))
    return bool(is_at_top and is_on_board) and not line.label


def _school_in(line: Line) -> str:
    """A school's name has a word of its own beside "Primary School"."""
    name = _BEFORE_A_SCHOOL.sub("", line.text)
    if line.label != "school" and (cues.SCHOOL_DAY.search(name) or not cues.SCHOOL.search(name)):
        return ""
    own_words = re.sub(r"(?i)\b(?:of|my|the|high|middle|big)\b", "", cues.SCHOOL.sub("", name))
    is_name = re.search(r"[^\W\d_]{3}", own_words) and not cues.SINGULAR.match(name)
    return name if is_name else ""


def _is_bare(line: Line) -> bool:
    """A few capitalised words that are none of a board's own."""
    words = line.text.split()
    is_name = all(word[0].isupper() and word.rstrip(".").isalpha() for word in words)
    is_phrase = cues.SCHOOL_DAY, cues.SCHOOL, cues.SCHOOL_YEAR, cues.SINGULAR
    if re.search(r"(?i)\b(?:first|last|day|of|grade)\b", line.text):
        return False
    return is_name and len(words) <= 3 and not any(c.search(line.text) for c in is_phrase)
