"""Reads the files that both platforms have and never showed: chats, logins and address books."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from privaudit.archive.tree import Member
from privaudit.importers.common.builders import count_ips, held
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.meta.cards import cards, names_in
from privaudit.importers.common.meta.context import MetaContext, stem_of
from privaudit.importers.common.meta.json_records import cleaned, raw_records, unix_time
from privaudit.importers.common.meta.page import is_page
from privaudit.importers.common.values import strings_in
from privaudit.model.records import Chat, Holding, HoldingKind, Person, Record
from privaudit.model.values import record_id

_SMALLEST_GROUP = 3
_PEOPLE = re.compile(r"[^:：]{1,30}[:：](.+)")
_WORD = re.compile(r"(?<![\w/.])[\da-fA-F:.]{7,}(?![\w/])")


class _Name(Struct, gc=False):
    name: str = ""


class _Message(Struct, gc=False):
    timestamp_ms: float = 0


class _Thread(Struct, gc=False):
    messages: list[_Message]
    participants: list[_Name | str] = []


def read_thread(context: MetaContext, member: Member) -> Iterator[Record]:
    thread: _Thread = _thread_on(context, member) if is_page(member) else json_in(member, _Thread)
    context.add_messages(stem_of(member), len(thread.messages))
    names = [cleaned(each if isinstance(each, str) else each.name) for each in thread.participants]
    latest = max((message.timestamp_ms for message in thread.messages), default=0) / 1000
    # A thread's folder is named after its people, and ends with Meta's id for it.
    _, named, number = posixpath.dirname(member.name).rpartition("/")[2].rpartition("_")
    earliest = min((message.timestamp_ms for message in thread.messages), default=0)
    yield from group_chat(context, number if named or number.isdigit() else earliest, names, latest)


def _thread_on(context: MetaContext, page: Member) -> _Thread:
    """The people and messages on a chat's page."""
    # A group's page starts with a box that lists its people. The latest message is at one end.
    listed: list[str] = []
    senders: dict[str, None] = {}
    dates = []
    for card in cards(page):
        if card.date:
            dates.append(card.date)
            senders[card.heading] = None
        elif card.body is None and not listed and (people := _PEOPLE.match(card.heading)):
            listed = names_in(people[1])
    messages = [_Message()] * len(dates)
    if dates:
        clock = context.clock_of(page)
        times = [found.time for date in (dates[0], dates[-1]) if (found := clock.find(date))]
        messages = [_Message(1000 * max(times, default=0))] * len(dates)
    return _Thread(messages, [*(listed or senders)])


def group_chat(context: MetaContext, seed: object, names: list[str], latest: Any) -> Iterator[Chat]:
    if len(names) >= _SMALLEST_GROUP:
        others = (name for name in names if name and name not in context.own_names)
        people = tuple(map(Person, dict.fromkeys(others)))
        yield Chat(record_id("chat", seed), people, time=unix_time(latest))


def read_logins(_: MetaContext, member: Member) -> Iterator[Holding]:
    """Counts the IP addresses among all values, since labels differ by language and year."""
    if is_page(member):
        texts = (card.node.text(separator=" ") for card in cards(member))
        count = count_ips({word for text in texts for word in _WORD.findall(text)})
    else:
        count = count_ips(set(strings_in(json_in(member))))
    return held(HoldingKind.IP_ADDRESSES, count, member.name)


def read_address_book(_: MetaContext, member: Member) -> Iterator[Holding]:
    """The entries are other people's, so they are counted without being decoded."""
    return held(HoldingKind.ADDRESS_BOOK, count_records(member), member.name)


def count_records(member: Member) -> int:
    return sum(1 for _ in cards(member)) if is_page(member) else len(raw_records(member))
