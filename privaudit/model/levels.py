"""The ordered scales. Standard library only, so that the CLI can import it at start-up."""

from enum import StrEnum


class Scale(StrEnum):
    """Members are declared in rising order. Compare by `rank`: `<` would compare spellings."""

    @property
    def rank(self) -> int:
        return type(self)._member_names_.index(self.name)


class Audience(Scale):
    """Who a record is shown to, widest first."""

    PUBLIC = "public"
    CONTACTS = "contacts"
    PRIVATE = "private"


class Observer(Scale):
    """Who is looking, widest first. Each sees all that the ones before it see."""

    PUBLIC = "public"
    CONTACTS = "contacts"
    ARCHIVE = "archive"

    @property
    def audiences(self) -> frozenset[Audience]:
        return frozenset(list(Audience)[: self.rank + 1])


class Severity(Scale):
    INFO = "info"
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"


class Tier(Scale):
    """How soon a finding needs attention, the soonest first."""

    EXPOSED = "exposed"  # others can see it already
    IN_EXPORT = "in_export"  # it is still in the owner's hands
    MINOR = "minor"
    NOTE = "note"


def tier_of(severity: Severity, seen_by: Observer) -> Tier:
    if severity.rank < Severity.MEDIUM.rank:
        return Tier.MINOR if severity is Severity.LOW else Tier.NOTE
    return Tier.IN_EXPORT if seen_by is Observer.ARCHIVE else Tier.EXPOSED


class Confidence(Scale):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Precision(Scale):
    """How much of each place a cleaned copy keeps, the least first."""

    NONE = "none"
    TOWN = "town"
    SHIFTED = "shifted"
    EXACT = "exact"
