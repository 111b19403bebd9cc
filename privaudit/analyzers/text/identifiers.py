"""Card, bank account and identity numbers. Their checksums are python-stdnum's."""

import importlib
import re
from collections.abc import Iterator

from privaudit.analyzers.text.detector import Detector, Hit, Topic
from privaudit.analyzers.text.language import cue, is_before, is_near

_FLAGS = re.IGNORECASE | re.ASCII
_CARD = re.compile(
    r"(?<![\w/=.-])(?:[2-6]\d{3}([ -]?)\d{4}\1\d{4}\1\d{4}"
    r"|3[47]\d\d([ -]?)\d{6}\2\d{5})(?![\w/]|[.-]\d)",
    _FLAGS,
)
_IBAN = re.compile(r"\b[a-z]{2}\d\d(?: ?[a-z\d]){11,30}", _FLAGS)
_SHORTEST_IBAN = 15
# Numbers whose form is unlike anything else, so that with a right checksum they need no cue.
_DISTINCTIVE = {
    "us.ssn": r"\d{3}-\d\d-\d{4}",
    "es.dni": r"\d{8}-?[a-z]",
    "es.nie": r"[xyz]-?\d{7}-?[a-z]",
    "it.codicefiscale": r"[a-z]{6}\d\d[a-z]\d\d[a-z]\d{3}[a-z]",
    "br.cpf": r"\d{3}\.\d{3}\.\d{3}-\d\d",
    "cl.rut": r"\d\d?\.\d{3}\.\d{3}-[\dk]",
    "mx.curp": r"[a-z]{4}\d{6}[hm][a-z]{5}\w\d",
    "fi.hetu": r"\d{6}[-a]\d{3}[a-y]",
    "se.personnummer": r"(?:19|20)?\d{6}-\d{4}",
    "ch.ssn": r"756\.\d{4}\.\d{4}\.\d\d",
    "fr.nir": r"[12] \d\d \d\d \d\d \d{3} \d{3} \d\d",
    "cn.ric": r"[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx]",
    "kr.rrn": r"\d{6}-[1-4]\d{6}",
}
_FORMS = re.compile(
    rf"(?<![\w/=.-])(?:{'|'.join(f'({form})' for form in _DISTINCTIVE.values())})(?![\w/]|[.-]\d)",
    _FLAGS,
)
# After a cue such as "passport number", a mistyped number or one without a checksum counts too.
_AFTER_A_CUE = re.compile(
    r"(?:\W{0,3}[a-z]{2,10}\b){0,2}?\W{1,4}"
    r"(?P<number>(?:[a-z]{1,4} ?)?\d(?:[ ./-]?\d|[a-z](?=\w)){5,22}(?:[ -]?(?-i:[A-Z])\b)?)",
    _FLAGS,
)
_DATE_OR_AMOUNT = re.compile(r"\d\d?([./-])\d\d?\1\d{4}$|\d{1,3}(?:[ .]000)+$|\d{4}-\d{4}$")
_ACCOUNT_AFTER_ITS_BANK = re.compile(r"[^\d]{1,25}\d{6,12}\b")


def _is_valid(scheme: str, number: str) -> bool:
    return bool(importlib.import_module(f"stdnum.{scheme}").is_valid(number))


def find_identifiers(text: str) -> Iterator[Hit]:
    for match in _CARD.finditer(text):
        # One in ten of all long numbers passes the checksum.
        is_grouped = bool(match[1] or match[2]) and not is_before(
            "other_number", text, match.start()
        )
        if _is_valid("luhn", re.sub(r"\D", "", match[0])) and (
            is_grouped or is_near("card", text, *match.span(), 40)
        ):
            yield Hit(Topic.CARD, *match.span())
    yield from _ibans(text)
    for match in _FORMS.finditer(text):
        if _is_valid([*_DISTINCTIVE][(match.lastindex or 1) - 1], match[0]):
            yield Hit(Topic.NATIONAL_ID, *match.span())
    yield from _cued(text, "national_id", Topic.NATIONAL_ID)
    for hit in _cued(text, "bank", Topic.BANK_ACCOUNT):
        account = _ACCOUNT_AFTER_ITS_BANK.match(text, hit.end)
        yield hit._replace(end=account.end()) if account else hit


def _ibans(text: str) -> Iterator[Hit]:
    """The pattern runs on into the words that follow, so each possible end is tried."""
    for match in _IBAN.finditer(text):
        ends = [word.end() for word in re.finditer(r"\w+", match[0])]
        for end in (end for end in ends if end >= _SHORTEST_IBAN):
            if _is_valid("iban", match[0][:end]):
                yield Hit(Topic.BANK_ACCOUNT, match.start(), match.start() + end)
                break


def _cued(text: str, name: str, topic: Topic) -> Iterator[Hit]:
    for found in cue(name).finditer(text):
        match = _AFTER_A_CUE.match(text, found.end())
        if match and not _DATE_OR_AMOUNT.match(match["number"]):
            start = match.start("number")
            # "is 123" is a word and a number, where "QQ 123" is one number.
            word = re.match(r"[a-z]+ ", match["number"])
            yield Hit(topic, start + (word.end() if word else 0), match.end())


IDENTIFIERS = Detector(find_identifiers, digits=6)
