"""Instagram's lists of followers and other accounts, from December 2020 on."""

import re
from collections.abc import Iterator

from privaudit.archive.tree import Member
from privaudit.importers.common.meta.cards import Card
from privaudit.importers.common.meta.json_records import cleaned, unix_time
from privaudit.importers.common.meta.labels import NAME_LABELS, Item, Labelled, value_of, walk
from privaudit.importers.instagram.context import HANDLE, InstagramContext
from privaudit.importers.instagram.profile import USERNAME_LABELS
from privaudit.model.records import Contact, Person, Record, Relation

_PROFILE = re.compile(r"(?:instagram\.com|threads\.(?:net|com))/")


class _Listed(Labelled, gc=False):
    title: str | None = None
    string_list_data: list[Item] | None = None


def _listed_on(card: Card) -> _Listed:
    if card.items:
        return _Listed(card.time, card.items)
    handle = _linked_handle([Item(href=link) for link in card.links])
    named = (text for text in (handle, card.heading, *card.lines()[:1]) if HANDLE.fullmatch(text))
    return _Listed(string_list_data=[Item(value=next(named, ""), timestamp=card.time)])


def read_contacts(
    relation: Relation, context: InstagramContext, member: Member
) -> Iterator[Record]:
    def convert(record: _Listed) -> Iterator[Contact]:
        if record.string_list_data is None:
            items = list(walk(record.items()))
            handle = value_of(items, *USERNAME_LABELS) or _linked_handle(items)
            name, time = value_of(items, *NAME_LABELS), record.time()
        else:
            item = record.string_list_data[0] if record.string_list_data else Item()
            handle = item.text or cleaned(record.title) or _linked_handle([item])
            name, time = "", unix_time(item.timestamp)
        if not (handle or name):
            raise ValueError("nobody named")
        return context.contact(relation, Person(name, handle.lower()), time)

    return context.each(member, _Listed, convert, _listed_on)


def _linked_handle(items: list[Item]) -> str:
    links = (link for item in items if _PROFILE.search(link := item.href or item.text))
    return next(links, "").partition("?")[0].rstrip("/").rpartition("/")[2].lstrip("@")
