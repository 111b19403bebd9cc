"""What the documents in an account's pictures say, for the rules that read words."""

import string
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from privaudit.analyzers.common.lettering.documents import Detail, EntryKind, read_documents
from privaudit.analyzers.common.lettering.lines import by_block, lines_of
from privaudit.analyzers.common.lettering.names import Owner
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.common.passages import Origin, Passage
from privaudit.analyzers.common.spelling import squeezed
from privaudit.model.account import Account, derived_from
from privaudit.model.records import Photo

_SIGNS = (EntryKind.STREET, EntryKind.HOUSE_NUMBER)


class Entry(NamedTuple):
    kind: EntryKind
    passage: Passage
    start: int
    end: int
    value: str
    sure: bool
    """False for a sign that was photographed on one day only, and so could be anywhere."""


@derived_from("placeless_photos", "profile")
def entries(account: Account) -> tuple[Entry, ...]:
    """The latest picture's first. A number that shows on one day only is left out."""
    owner = Owner.of(account)
    details = [
        (photo, detail)
        for photo in reversed(account.placeless_photos)
        if photo.inscriptions
        for detail in read_documents(lines_of(photo), owner)
    ]
    seen_in = defaultdict(list)
    for photo, detail in details:
        seen_in[_key(detail)].append(photo)
    days = {key: days_among(photos) for key, photos in seen_in.items()}
    found = []
    for photo, detail in details:
        sure = detail.kind not in _SIGNS or days[_key(detail)] > 1
        if sure or detail.kind is EntryKind.STREET:
            for lines in by_block(detail.lines):
                block = lines[0].block
                passage = Passage(block.text, Origin.LETTERING, account.id, photo, block)
                start, end = min(n.start for n in lines), max(n.end for n in lines)
                found.append(Entry(detail.kind, passage, start, end, detail.value, sure))
    return tuple(found)


def days_among(photos: Iterable[Photo]) -> int:
    """On how many days they were surely taken: times less than half a day apart count as one."""
    days, last = 0, float("-inf")
    for time in sorted(photo.time for photo in photos if photo.time is not None):
        if time - last > DAY / 2:
            days, last = days + 1, time
    return max(days, 1)


def _key(detail: Detail) -> tuple[EntryKind, str]:
    """A street is the same with a number beside it or without."""
    value = squeezed(detail.value)
    return detail.kind, value.strip(string.digits) if detail.kind is EntryKind.STREET else value
