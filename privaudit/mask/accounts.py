"""What may be said about an account."""

from msgspec import UNSET

from privaudit.mask.text import Masker, plain
from privaudit.model.account import Account
from privaudit.model.audit import AccountSummary
from privaudit.model.counts import bounds, count_records, time_range
from privaudit.model.records import FieldKind, Unread
from privaudit.model.wording import iso_time


def summarise(account: Account, masker: Masker, key: str) -> AccountSummary:
    span = time_range(account)
    return AccountSummary(
        id=account.id,
        key=key,
        platform=account.platform,
        title=account.title,
        first=iso_time(span[0]) if span else None,
        last=iso_time(span[1]) if span else None,
        counts=count_records(account),
        unread=tuple(
            Unread(masker.path(item.member), masker.sentence(item.reason), item.audience)
            for item in account.unread
        ),
        notices=tuple(masker.sentence(notice.text) for notice in account.notices),
        missing_files=sum(not photo.member for photo in account.photos),
        revealed=plain(_values(account)) if masker.reveal else UNSET,
    )


def _values(account: Account) -> dict[str, object]:
    return {
        "bounds": bounds(account),
        "username": next(iter(account.values(FieldKind.USERNAME)), None),
        "name": next(iter(account.values(FieldKind.NAME)), None),
    }
