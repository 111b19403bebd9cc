"""Instagram's posts, reels, stories and comments, from December 2020 on."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import field
from msgspec.structs import replace

from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.meta.cards import Card
from privaudit.importers.common.meta.collector import PostCollector
from privaudit.importers.common.meta.entries import ListedPost, unexplained_place
from privaudit.importers.common.meta.json_records import all_wordings, cleaned, unix_time
from privaudit.importers.common.meta.labels import (
    NAME_LABELS,
    PLACE_LABELS,
    Item,
    Labelled,
    labelled_position,
    media_in,
    truth,
    value_of,
    walk,
)
from privaudit.importers.common.meta.media_items import MediaItem
from privaudit.importers.common.values import Position
from privaudit.importers.instagram.context import HANDLE, InstagramContext
from privaudit.model.records import PRIVATE, Person, Place, PlaceKind, PostKind, Record, Visibility

_CAPTION_LABELS = ("caption", "légende", "bildunterschrift", "pie de foto", "didascalia", "legenda")
_TAG = re.compile(rf"({HANDLE.pattern}) \([^(),]+, [\d.,]+, [\d.,]+\)")


class _PostRecord(MediaItem, gc=False):
    """A post around its media items, one flat media item, or a labelled record."""

    items: list[MediaItem] | None = field(default=None, name="media")
    timestamp: Any = None
    label_values: list[Item] | None = None
    tagged: tuple[str, ...] = ()
    """Only HTML has them."""


def _post_on(card: Card) -> _PostRecord:
    media = card.media_items()
    if card.is_nested:
        caption = [Item("caption", value=card.heading)] if card.heading else []
        return _PostRecord(items=media, timestamp=card.time, label_values=card.items + caption)
    if not (media or (card.date and card.body)):
        raise ValueError("not a post")
    tagged = tuple(handle for item in card.items for handle in _TAG.findall(item.text))
    return _PostRecord(None, card.time, card.heading, items=media, tagged=tagged)


def read_posts(
    kind: PostKind, context: InstagramContext, member: Member, is_hidden: bool = False
) -> Iterator[Record]:
    def add(record: _PostRecord) -> None:
        if record.label_values is not None:
            context.collector.add_echo(_labelled_entry(context, record, kind, is_hidden))
            return
        items = [record] if record.items is None else record.items
        if not items and not record.title and not record.creation_timestamp:
            return  # Stands in for an empty list.
        media = tuple(item.media() for item in items)
        times = (unix_time(record.creation_timestamp), *(each.time for each in media))
        text = all_wordings(record.title, *(item.title for item in items))
        entry = context.entry(kind, next(filter(None, times), None), text)
        # A Threads post without a picture still has an item, with no file.
        entry.media = tuple(
            each for each in media if each.uri or each.position or not context.is_threads
        )
        others = (handle for handle in record.tagged if handle not in context.own_names)
        entry.tagged = tuple(Person(handle=handle) for handle in dict.fromkeys(others))
        if is_hidden:
            entry.visibility = PRIVATE
        context.collector.add(entry)

    return context.each_post(member, _PostRecord, add, _post_on)


def _labelled_entry(
    context: InstagramContext, record: _PostRecord, kind: PostKind, is_hidden: bool
) -> ListedPost:
    items = record.label_values or []
    media = (*(item.media() for item in record.items or ()), *media_in(items))
    text = value_of(walk(items), *_CAPTION_LABELS)
    time = Labelled(record.timestamp, items).time() or next((each.time for each in media), None)
    entry = context.entry(kind, time, text)
    entry.media = media
    if is_hidden or truth(value_of(items, "draft")):
        entry.visibility = PRIVATE
    entry.place = _labelled_place(items, entry.visibility, context.collector)
    if not (media or text or entry.place):
        raise ValueError("no known label")
    return entry


def _labelled_place(
    items: list[Item], visibility: Visibility, collector: PostCollector
) -> Place | None:
    """The place among the items."""
    # Only a position inside a named place is known to be a location tag.
    for section in (item for item in walk(items) if item.key in PLACE_LABELS):
        inner = list(walk(section.children))
        if name := section.text or value_of(inner, *NAME_LABELS):
            if position := _position(inner, collector):
                return Place(visibility, PlaceKind.VENUE, *position, name)
            if position := _position(list(walk(items)), collector):
                return replace(unexplained_place(position, visibility), name=name)
            return Place(visibility, PlaceKind.VENUE, name=name)
    position = _position(list(walk(items)), collector)
    return unexplained_place(position, visibility) if position else None


def _position(items: list[Item], collector: PostCollector) -> Position | None:
    try:
        return labelled_position(items, collector)
    except ValueError:
        return None


def read_profile_photos(context: InstagramContext, member: Member) -> Iterator[Record]:
    def add(record: _PostRecord) -> None:
        listed = [item.media() for item in record.items or ()] + media_in(record.label_values or ())
        for media in listed or [record.media()]:
            media.is_profile = True
            context.collector.add_picture(media, PROBABLY_PUBLIC)

    return context.each(member, _PostRecord, add, _post_on)


class _Comment(Labelled, gc=False):
    title: str | None = None
    string_list_data: list[Item] | None = None


def read_comments(context: InstagramContext, member: Member) -> Iterator[Record]:
    def add(record: _Comment) -> None:
        if record.string_list_data:
            item = record.string_list_data[0]
            time, text, owner = unix_time(item.timestamp), item.text, cleaned(record.title)
        else:
            time, (text, owner) = record.time(), _text_and_owner(record.items())
        context.collector.add(context.entry(PostKind.COMMENT, time, text, owner))

    return context.each_labelled(member, _Comment, add)


def read_reposts(context: InstagramContext, member: Member) -> Iterator[Record]:
    """What the owner adds to a repost is their own writing, and so counts as a comment."""

    def add(record: Labelled) -> None:
        text, _ = _text_and_owner(record.items())
        kind = PostKind.COMMENT if text else PostKind.REPOST
        entry = context.entry(kind, record.time(), text)
        entry.visibility = context.shown
        context.collector.add(entry)

    return context.each_labelled(member, Labelled, add)


def _text_and_owner(items: list[Item]) -> tuple[str, str]:
    if any(item.key in ("comment", "media owner") for item in items):
        return value_of(items, "comment"), value_of(items, "media owner")
    # In every language the comment comes first, then whose post it is on.
    text, owner, *_ = [item.text for item in items if item.value is not None] + ["", ""]
    return text, owner if HANDLE.fullmatch(owner) else ""
