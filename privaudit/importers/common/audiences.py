"""Who sees a record, where that is assumed or follows from several settings."""

from msgspec.structs import replace

from privaudit.model.levels import Audience
from privaudit.model.records import Visibility

PROBABLY_PUBLIC = Visibility(Audience.PUBLIC, assumed=True)
"""Unlike `ASSUMED_PUBLIC`, it ignores the account's own switch, as on somebody else's page."""
PROBABLY_CONTACTS = Visibility(Audience.CONTACTS, assumed=True)
_OPEN = Visibility(Audience.PUBLIC, account_wide=True)
_LOCKED = Visibility(Audience.CONTACTS, account_wide=True)


def switched_to(is_private: bool) -> Visibility:
    """The visibility of records that follow a stated private or public switch."""
    return _LOCKED if is_private else _OPEN


def assumed(visibility: Visibility) -> Visibility:
    return replace(visibility, assumed=True)


def narrower(first: Visibility, second: Visibility) -> Visibility:
    """For a part, such as a position, whose audience is worked out from two settings."""
    narrowest = max(first, second, key=lambda each: each.audience.rank)
    return Visibility(narrowest.audience, assumed=True, account_wide=first.account_wide)


def wider(first: Visibility, second: Visibility) -> Visibility:
    if first is second:
        return first
    return min(first, second, key=lambda it: (it.audience.rank, it.account_wide, it.assumed))
