"""Followers, blocks and group chats, and counts of what the archive holds but never showed."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from privaudit.archive.tree import Member
from privaudit.importers.common.builders import held
from privaudit.importers.common.guard import each_item
from privaudit.importers.x.catalogue import Catalogue
from privaudit.importers.x.profile import text_at
from privaudit.importers.x.shapes import parse_time
from privaudit.model.records import (
    PRIVATE,
    Chat,
    Contact,
    HoldingKind,
    Person,
    Record,
    Relation,
    Visibility,
)
from privaudit.model.values import plausible_time, record_id


class _Listed(Struct, rename="camel", gc=False):
    account_id: str


class _Event(Struct, rename="camel", gc=False):
    """A message, or a change of members. No text is decoded."""

    created_at: str = ""
    sender_id: str = ""
    initiating_user_id: str = ""
    participants_snapshot: tuple[str, ...] = ()
    user_ids: tuple[str, ...] = ()


class Conversation(Struct, rename="camel", gc=False):
    conversation_id: str = ""
    messages: tuple[dict[str, _Event], ...] = ()


def read_contacts(catalogue: Catalogue, lists: Visibility) -> Iterator[Record]:
    def contact(relation: Relation, seen: Visibility, item: dict[str, _Listed]) -> list[Contact]:
        (listed,) = item.values()
        return [Contact(Person(id=listed.account_id), relation, seen)]

    for category, relation, visibility in (
        ("follower", Relation.FOLLOWER, lists),
        ("following", Relation.FOLLOWING, lists),
        ("block", Relation.BLOCKED, PRIVATE),
    ):
        convert = partial(contact, relation, visibility)
        yield from catalogue.read(category, dict[str, _Listed], convert)


def read_chats(catalogue: Catalogue, owner: str | None) -> Iterator[Record]:
    # A long conversation is spread over several items.
    people: dict[str, set[str]] = {}
    latest: dict[str, str] = {}

    def note(item: dict[str, Conversation]) -> list[Record]:
        conversation = item["dmConversation"]
        id = conversation.conversation_id
        members = people.setdefault(id, set())
        for event in (each for message in conversation.messages for each in message.values()):
            members.update((event.sender_id, event.initiating_user_id))
            members.update(event.participants_snapshot, event.user_ids)
            if event.created_at > latest.get(id, ""):
                parse_time(event.created_at)
                latest[id] = event.created_at
        return []

    yield from catalogue.read("direct_messages_group", dict[str, Conversation], note)
    for id, members in people.items():
        others = tuple(Person(id=member) for member in sorted(members) if member not in ("", owner))
        time = plausible_time(parse_time(latest[id])) if id in latest else None
        yield Chat(record_id("chat", id), others, time=time)


def _one(path: str) -> Callable[[Any], Iterable[str]]:
    return lambda item: filter(None, [text_at(item, path)])


def _messages(item: dict[str, Conversation]) -> Iterable[object]:
    return (event for event in item["dmConversation"].messages if "messageCreate" in event)


# By category: what it holds, the shape of an item, and the things in one. Equal texts count once.
_HOLDINGS: dict[str, tuple[HoldingKind, Any, Callable[[Any], Iterable[object]]]] = {
    "ip_audit": (HoldingKind.IP_ADDRESSES, dict, _one("ipAudit.loginIp")),
    "account_creation_ip": (
        HoldingKind.IP_ADDRESSES,
        dict,
        _one("accountCreationIp.userCreationIp"),
    ),
    "phone_number": (HoldingKind.PHONE_NUMBERS, dict, _one("device.phoneNumber")),
    "account": (HoldingKind.PHONE_NUMBERS, dict, _one("account.phoneNumber")),
    "personalization": (
        HoldingKind.PLACE_NAMES,
        dict,
        lambda item: item["p13nData"].get("locationHistory") or (),
    ),
    "contact": (HoldingKind.ADDRESS_BOOK, dict, lambda item: [item["contact"]]),
    "direct_messages": (HoldingKind.MESSAGES, dict[str, Conversation], _messages),
    "direct_messages_group": (HoldingKind.MESSAGES, dict[str, Conversation], _messages),
}


def read_holdings(catalogue: Catalogue) -> Iterator[Record]:
    for category, (kind, shape, things) in _HOLDINGS.items():
        yield from catalogue.read_files(category, shape, partial(_holding, kind, things))


def _holding(
    kind: HoldingKind,
    things: Callable[[Any], Iterable[object]],
    member: Member,
    items: Iterator[Any],
) -> Iterator[Record]:
    texts: set[str] = set()
    others = 0

    def count(item: Any) -> list[Record]:
        nonlocal others
        if item is None:
            raise ValueError
        for thing in things(item):
            if isinstance(thing, str):
                texts.add(thing)
            else:
                others += 1
        return []

    cut = None
    try:
        yield from each_item(member, items, count)
    except EOFError as fault:
        cut = fault
    yield from held(kind, len(texts) + others, member.name)
    if cut:
        raise cut
