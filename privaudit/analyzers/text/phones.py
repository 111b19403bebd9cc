"""Phone numbers. Nearly any run of digits is a valid number somewhere, so form and cues decide."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from privaudit.analyzers.text.detector import Detector, Hit, Topic
from privaudit.analyzers.text.language import is_before, is_near

if TYPE_CHECKING:
    from phonenumbers import PhoneNumber

_RUN = re.compile(
    r"(?<![\w/=#$£€@%+])(?<!\d[.,:-])(?<![a-z]-)"
    r"\(?\+?\(?\d(?:[ .()/-]{0,3}\d){6,16}(?![\w%]|[.,:/]\d)",
    re.ASCII,
)
_LINK = re.compile(r"(?:https?://|www\.)(?!wa\.me)\S+")
_GROUP = re.compile(r"\d+")
# Dates, years, IP addresses, coordinates, round amounts, times, and lists or runs of one digit.
_NOT_A_PHONE = re.compile(
    r"""\d\d?([./-])\d\d?\1(?:19|20)?\d\d(?!\d|\1) | (?:19|20)\d\d([./-])\d\d?\2\d\d?(?!\d|\2)
    | (?:(?:1[5-9]|20)\d\d\D+)+(?:1[5-9]|20)\d\d$ | \d{1,3}(?:\.\d{1,3}){3}$ | \+?\d{1,3}\.\d{5,}
    | \+?[1-9]\d{0,2}(?:\D000)+$ | \d\d?\.\d\d\D+\d\d?\.\d\d$ | (?:\d\D+){6}
    | (\d)\3{6,}$ | [0-2]\d[03]0-[0-2]\d[03]0(?!\d)""",
    re.VERBOSE,
)
# Without a cue or a country code, a number counts only if it is written as one of these writes it.
_COUNTRIES = "US GB DE FR AU IE NZ NL BE CH AT SE IN BR JP KR ZA NG KE TR RU ID PH MX IT ES".split()  # noqa: SIM905
_SHORTEST_WITHOUT_CUE = 10


def find_phones(text: str) -> Iterator[Hit]:
    for run in _RUN.finditer(_LINK.sub(lambda link: "x" * len(link[0]), text)):
        start, end = run.span()
        if _NOT_A_PHONE.match(run[0].lstrip("(")):
            continue
        if is_before("other_number", text, start, 40):
            continue
        cued = is_near("phone", text, start, end, 40)
        # "Ring 0113 496 0123 10 times": the run may have swallowed the number that follows.
        if _is_phone(run[0], cued) or _is_phone(run[0].rpartition(" ")[0], cued):
            is_public = is_near("public_phone", text, start, end, 50)
            is_own = not is_public or is_before("own_phone", text, start)
            yield Hit(Topic.PHONE if is_own else Topic.PUBLIC_PHONE, start, end)


def _is_phone(written: str, cued: bool) -> bool:
    import phonenumbers

    digits = "".join(_GROUP.findall(written))
    if written.lstrip("(").startswith(("+", "00")):
        numbers = _parsed("+" + written.lstrip("(+").removeprefix("00"), ["ZZ"])
        accept = phonenumbers.is_valid_number if "+" not in written else _is_possible
        return any(accept(number) and not _is_hotline(number) for number in numbers)
    if not 7 <= len(digits) <= 13 or (not cued and len(digits) < _SHORTEST_WITHOUT_CUE):
        return False
    # The same digits can be a mobile in one country and a hotline in another.
    is_usual_hotline, hotlines = False, []
    for number in filter(phonenumbers.is_valid_number, _parsed(written, _COUNTRIES)):
        hotlines.append(_is_hotline(number))
        if _written_as_phone(written, number):
            if not hotlines[-1]:
                return True
            is_usual_hotline = True
    return cued and not is_usual_hotline and not (hotlines and all(hotlines))


def _parsed(written: str, countries: Iterable[str]) -> Iterator["PhoneNumber"]:
    import phonenumbers

    for country in countries:
        try:
            yield phonenumbers.parse(written, country)
        except phonenumbers.NumberParseException:
            continue


def _is_possible(number: "PhoneNumber") -> bool:
    import phonenumbers

    return phonenumbers.is_possible_number(number)


def _is_hotline(number: "PhoneNumber") -> bool:
    from phonenumbers import PhoneNumberType, number_type

    return number_type(number) in (PhoneNumberType.TOLL_FREE, PhoneNumberType.PREMIUM_RATE)


def _written_as_phone(written: str, number: "PhoneNumber") -> bool:
    from phonenumbers import PhoneNumberFormat, format_number

    own = _GROUP.findall(written)
    usual = _GROUP.findall(format_number(number, PhoneNumberFormat.NATIONAL))
    if own[0].startswith("0"):
        # Amounts do not start with a zero, so the trunk prefix is sign enough.
        return "".join(own) == "".join(usual)
    return len(usual) > 1 and own in (usual, [str(number.country_code), *usual])


PHONES = Detector(find_phones, digits=7)
