"""What one text says about its writer."""

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    """The language files list their patterns under these names."""

    RESIDENCE = auto()  # a town or a part of one; only the gazetteer can tell which
    MOVE = auto()  # the same, newly moved to
    FORMER_TOWN = auto()
    HOMETOWN = auto()
    HERE = auto()  # a place spoken of as the writer's own surroundings
    MENTION = auto()  # a place that is only named
    LOCAL_TERM = auto()  # a landmark, line, team or nickname from the table of towns
    COMMUNITY = auto()  # the name of a forum, which may be a town's
    TRIP = auto()
    TOWN = auto()  # concluded from the kinds above, never read
    NEIGHBOURHOOD = auto()
    STREET = auto()
    OWN_ADDRESS = auto()  # on a label in a picture
    HOUSE_NUMBER = auto()  # recurs in pictures
    NEAR_HOME = auto()
    LODGING = auto()  # a refuge, hostel or friend's, for the time being
    HAUNT = auto()  # a named place on the writer's everyday round
    EMPLOYER = auto()
    JOB = auto()
    JARGON = auto()
    TRADE_WORD = auto()  # common in one line of work, but used by outsiders too
    SCHOOL = auto()
    AGE = auto()
    BIRTH_YEAR = auto()
    BIRTH_DATE = auto()
    BIRTHDAY = auto()
    NAME = auto()
    PARTNER = auto()
    PARTNER_NAME = auto()
    CHILD = auto()
    CHILD_NAME = auto()
    CHILD_AGE = auto()
    CHILD_BIRTH = auto()
    CHILD_SCHOOL = auto()
    PREGNANCY = auto()
    RELATIVE = auto()  # something that happened to one, or where they are
    RELATIVE_NAME = auto()
    ROUTINE = auto()
    APPOINTMENT = auto()  # a place and time still to come
    ALONE = auto()
    HEALTH = auto()
    RELIGION = auto()
    POLITICS = auto()
    ORIENTATION = auto()
    INCOME = auto()
    DEBT = auto()
    MEANS = auto()  # rent, savings, benefits, the price of a home
    PET_NAME = auto()
    MAIDEN_NAME = auto()
    FIRST_THING = auto()  # a first school, car or street
    HINT = auto()  # reads as personal, though no pattern can say what it tells


PEOPLE = frozenset({Kind.NAME, Kind.PARTNER_NAME, Kind.CHILD_NAME, Kind.RELATIVE_NAME})
"""Kinds whose value is a person's name."""
PHRASES = frozenset(
    {
        *(
            Kind.ROUTINE,
            Kind.APPOINTMENT,
            Kind.ALONE,
            Kind.LODGING,
            Kind.RELATIVE,
            Kind.CHILD_AGE,
            Kind.NEAR_HOME,
            Kind.HAUNT,
        ),
        *(Kind.INCOME, Kind.DEBT, Kind.MEANS, Kind.PREGNANCY, Kind.BIRTHDAY),
    }
)
"""Kinds whose value is all the words that matched."""

PLACED = "placed"
"""The label of a local term that follows a word such as "in"."""


class Claim(NamedTuple):
    kind: Kind
    start: int
    end: int
    """The words that make it, as offsets in the text."""
    value: str
    label: str = ""
    """What a word list files the key word under, such as "nurse" for "Pflegekraft"."""
    sure: bool = True
    """If not, it counts only beside another claim that agrees."""
    language: str = ""
