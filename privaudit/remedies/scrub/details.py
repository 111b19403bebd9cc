"""Patterns for what a copy loses although no finding points at it."""

import re
from collections.abc import Iterator

from privaudit.model.account import Account
from privaudit.model.records import FieldKind
from privaudit.model.sweep import EMAIL
from privaudit.remedies.scrub.words import MONTHS

LINK = re.compile(r"(?:https?://|www\.)\S+|\b(?:[\w-]+\.)+[a-z]{2,}/\S*", re.I | re.ASCII)
EMAIL_ADDRESS = re.compile(EMAIL.pattern, re.ASCII)
MENTION = re.compile(r"(?:(?<![A-Za-z\d_])@|\bu/)(\w(?:[\w.@-]*\w)?)")
DIGIT_OR_SLASH = re.compile(r"[\d/]")
POSTCODE = re.compile(
    r"\b(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|(?<=\b[A-Z]{2} )\d{5})\b",
    re.ASCII,
)
"""British, Canadian, or American after its state."""
OWN_POSTCODE = re.compile(rf"(?i:{POSTCODE.pattern})|\b\d{{4,5}}(?:-\d{{3,4}}| ?[A-Z]{{2}})?\b")
"""Any country's, inside what is known to be an address."""
CODES = re.compile(
    r"""
    -?\d{1,2}\.\d{3,},\ ?-?\d{1,3}\.\d{3,}                  # a position
    | (?<![\d.])(?:-\d|\d\d|1[0-7]\d)\d?\.\d{4,}            # half of one
    | \b\d{1,3}(?:\.\d{1,3}){3}\b                           # an IP address
    | \b[2-9CFGHJMPQRVWX]{4,8}\+[2-9CFGHJMPQRVWX]{2,3}\b    # a plus code
    | ///[a-z]+\.[a-z]+\.[a-z]+                             # what3words
    | """
    + POSTCODE.pattern.replace(" ", r"\ "),
    re.VERBOSE | re.ASCII,
)
_BIRTHDAY = re.compile(r"(\d{4}|-)-(\d\d)-(\d\d)")
_PHONE_DIGITS = 9


def own_numbers(accounts: list[Account]) -> re.Pattern[str]:
    """Matches the profiles' birthdays and phone numbers, however they are written."""
    forms = [
        form
        for account in accounts
        for kind, spell in ((FieldKind.BIRTHDAY, _dates), (FieldKind.PHONE, _phones))
        for value in account.values(kind)
        for form in spell(value)
    ]
    return re.compile(rf"(?<!\d)(?:{'|'.join(forms) or '(?!)'})(?!\d)", re.IGNORECASE)


def _dates(birthday: str) -> Iterator[str]:
    if not (match := _BIRTHDAY.fullmatch(birthday)) or not 1 <= int(match[2]) <= len(MONTHS):
        return
    year = rf"(?:{match[1][:2]})?{match[1][2:]}" if match[1] != "-" else r"(?:19|20)\d\d"
    month, day = (f"0?{int(number)}" for number in match.group(2, 3))
    name = MONTHS[int(match[2]) - 1]
    english, nth, gap = rf"\b{name[:3]}(?:{name[3:]})?\b", rf"{day}(?:st|nd|rd|th|er|\.)?", "[-./]"
    yield rf"(?:{day}{gap} ?{month}|{month}{gap}{day}){gap} ?{year}"
    yield rf"(?:{match[3]}{match[2]}|{match[2]}{match[3]}){year}|{year}{match[2]}{match[3]}"
    yield rf"{year}(?:{gap}|[年년] ?){month}(?:{gap}|[月월] ?){day}[日일]?"
    yield rf"(?:{nth} (?:of )?{english}|{english}\.? {nth})(?:,? {year})?"
    yield rf"{nth} (?:de )?[^\W\d_]{{3,12}}\.?,? (?:de )?(?=\d{{4}}){year}"  # in any language


def _phones(number: str) -> Iterator[str]:
    """By its last digits, which stay the same with and without a country's code."""
    if len(digits := re.findall(r"\d", number)[-_PHONE_DIGITS:]) >= 7:
        yield r"\+?(?:\d[ ().-]{0,2}){0,6}" + "[ ().-]{0,2}".join(digits)
