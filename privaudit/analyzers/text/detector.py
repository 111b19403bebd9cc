"""What a detector of one kind of statement is. A plugin can list its own in `PLUGINS`."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from privaudit.model.findings import Rule
from privaudit.model.levels import Confidence, Severity


class Topic(StrEnum):
    PHONE = "phone"
    PUBLIC_PHONE = "public_phone"
    EMAIL = "email"
    POSITION = "position"
    OWN_ADDRESS = "own_address"
    ADDRESS = "address"
    OTHER_ADDRESS = "other_address"
    ENTRY = "entry"
    OWN_BIRTHDAY = "own_birthday"
    FAMILY_BIRTHDAY = "family_birthday"
    GREETING = "greeting"
    SCHOOL = "school"
    ABSENCE = "absence"
    HANDLE = "handle"
    CARD = "card"
    BANK_ACCOUNT = "bank_account"
    NATIONAL_ID = "national_id"
    PLATE = "plate"
    PASSWORD = "password"


class Meaning(NamedTuple):
    """How the hits of one topic are reported."""

    rule: Rule
    severity: Severity
    what: str
    """Finishes "3 posts give away ..."."""
    confidence: Confidence = Confidence.MEDIUM


class Hit(NamedTuple):
    topic: str
    start: int
    end: int


class Detector(NamedTuple):
    find: Callable[[str], Iterable[Hit]]
    """Is given a normalised text: see `normalised`."""
    words: tuple[str, ...] = ()
    """A text is looked at only if it has one of these, in any case. "*x" may be part of a word."""
    digits: int = 0
    """And only if it has this many digits."""
    also: tuple[str, ...] = ()
    """And only if it has one of these words too."""
    meanings: Mapping[str, Meaning] = {}
    """For topics of its own."""
