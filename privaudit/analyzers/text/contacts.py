"""E-mail addresses and coordinates, and whose a street address is."""

import re
from collections.abc import Iterator

from privaudit.analyzers.text.detector import Detector, Hit, Topic
from privaudit.analyzers.text.language import is_near
from privaudit.model.sweep import EMAIL
from privaudit.model.values import plausible_position

_EMAIL = re.compile(rf"(?<![\w.+%@/-]){EMAIL.pattern}", re.ASCII)
_ENDING = re.compile(r"\.(?!(?:png|jpe?g|gif|svg|webp|js|css)$)[a-z]{2,24}$", re.IGNORECASE)
# Four decimals are about ten metres.
_DECIMAL = re.compile(
    r"(?<![\d.])(-?\d\d?\.\d{4,})°? ?[NS]?(?:[,;/ ]|%2C|&\w+=|!4d)+(-?\d{1,3}\.\d{4,})(?![\d%])"
)
# British, Canadian, Dutch and five digits, with the town before it, if any.
_POSTCODE = re.compile(
    r"\.?(?:,? [A-Z][A-Za-z'.-]*){0,3}?,? "
    r"(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} [A-Z]{2}|\d{5})\b"
)
_FLAT = re.compile(r"\b(?:apt|apartment|flat|unit|piso)\b|\d\.?[oa°] ?[a-h]\b", re.IGNORECASE)
_LITTLE_ELSE = 12


def find_emails(text: str) -> Iterator[Hit]:
    for match in _EMAIL.finditer(text):
        if _ENDING.search(match[0]):
            yield Hit(Topic.EMAIL, *match.span())


def find_positions(text: str) -> Iterator[Hit]:
    for match in _DECIMAL.finditer(text):
        position = plausible_position(*match.groups())
        # Two small fractions are far likelier a measurement than a spot in the Gulf of Guinea.
        if position and max(map(abs, position)) > 2:
            yield Hit(Topic.POSITION, *match.span())


def attributed(address: Hit, text: str) -> Hit:
    """The address with its postcode, as the writer's own, possibly theirs, or another's."""
    postcode = _POSTCODE.match(text, address.end)
    start, end = address.start, postcode.end() if postcode else address.end
    if address.topic is Topic.OWN_ADDRESS or is_near("own_address", text, start, end, 60):
        return Hit(Topic.OWN_ADDRESS, start, end)
    is_postal = postcode or _FLAT.search(text, max(0, start - 12), end)
    stands_alone = len(text) - (end - start) <= _LITTLE_ELSE
    if (is_postal or stands_alone) and not is_near("venue_address", text, start, end, 80):
        return Hit(Topic.ADDRESS, start, end)
    return Hit(Topic.OTHER_ADDRESS, start, end)


EMAILS = Detector(find_emails, ("*@",))
POSITIONS = Detector(find_positions, digits=7)
