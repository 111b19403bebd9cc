"""Keeps one bad file or record from losing the rest, without ever hiding it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from privaudit.archive.faults import READ_FAULTS, reason_for
from privaudit.archive.limits import too_deep
from privaudit.archive.tree import Member
from privaudit.model.records import Record, Unread

Item = TypeVar("Item")

_NUMBERED = re.compile(r"(.*[a-z]_?)([1-9]\d?)(\.\w+)")


def each_member(
    members: Iterable[Member], read: Callable[[Member], Iterable[Record]]
) -> Iterator[Record]:
    """What `read` yields for each member, then an `Unread` if it could not finish."""
    for member in members:
        if not member.size:
            yield Unread(member.name, "empty file")
            continue
        try:
            yield from read(member)
        except RecursionError:
            raise too_deep() from None
        except READ_FAULTS as fault:
            yield Unread(member.name, reason_for(fault))


def each_item(
    member: Member, items: Iterable[Item], convert: Callable[[Item], Iterable[Record]]
) -> Iterator[Record]:
    """What `convert` yields for each item, then one `Unread` that counts the items it failed on."""
    total = failed = 0
    for item in items:
        total += 1
        try:
            yield from convert(item)
        except RecursionError:
            raise too_deep() from None
        except READ_FAULTS:
            failed += 1
    yield from not_understood(member, failed, total)


def missing_posts(name: str) -> Unread:
    return Unread(
        name, "missing, so no posts were checked; give all parts, or request the export with posts"
    )


def missing_pages(members: Iterable[Member]) -> Iterator[Unread]:
    """The gaps in a series of files that counts from 1, such as posts_1.json and posts_3.json."""
    series = defaultdict(set)
    for member in members:
        if numbered := _NUMBERED.fullmatch(member.name):
            series[numbered[1], numbered[3]].add(int(numbered[2]))
    for (stem, ending), numbers in series.items():
        for number in sorted(set(range(1, max(numbers))) - numbers):
            yield Unread(f"{stem}{number}{ending}", "missing; give all parts together")


def not_understood(member: Member, failed: int, total: int) -> Iterator[Unread]:
    if failed:
        yield Unread(member.name, f"{failed:,} of {total:,} records not understood")
