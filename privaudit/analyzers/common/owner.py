"""Recognises the owner among the people whom records name."""

from privaudit.model.account import Account
from privaudit.model.records import FieldKind
from privaudit.model.wording import folded

_NAMES = (FieldKind.NAME, FieldKind.FORMER_NAME, FieldKind.USERNAME, FieldKind.FORMER_USERNAME)


def own_names(*accounts: Account) -> set[str]:
    """The owner's present and former names and usernames, folded."""
    values = (each.value for account in accounts for each in account.profile if each.kind in _NAMES)
    return {folded(value).removeprefix("@") for value in values} - {""}
