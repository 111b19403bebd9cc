"""Facebook's posts, comments, stories and check-ins."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.meta.cards import Card
from privaudit.importers.common.meta.entries import ListedPost, unexplained_place
from privaudit.importers.common.meta.json_records import all_wordings, cleaned, unix_time
from privaudit.importers.common.meta.labels import (
    NAME_LABELS,
    Item,
    Labelled,
    media_in,
    value_of,
    walk,
)
from privaudit.importers.common.values import joined
from privaudit.importers.facebook.context import FacebookContext
from privaudit.importers.facebook.pages import coordinate_in, post_record
from privaudit.importers.facebook.shapes import ADDRESS_LABELS, Attached, PostRecord, TaggedPlace
from privaudit.model.records import ASSUMED_PUBLIC, Place, PostKind, Record, Visibility

_TEXT_LABELS = ("message", "comment", "text", "nachricht", "mensaje", "messaggio", "bericht")
_GROUP = re.compile(r" posted in (.+?)\.?$")
_APP = re.compile(r" (?:via|from) (Instagram|Twitter|Foursquare|Swarm|Strava|Tumblr|Flickr)\.?$")


class _Listing(Struct, gc=False):
    title: str
    description: str | None = None
    created_timestamp: Any = None
    location: TaggedPlace | None = None


def read_posts(
    kind: PostKind, visibility: Visibility, context: FacebookContext, member: Member
) -> Iterator[Record]:
    def add(record: PostRecord) -> None:
        if record.label_values is None:
            entry = _entry(context, record, kind, visibility)
            context.collector.add(entry, in_rows=kind is not PostKind.STORY)
        else:
            context.collector.add_echo(_labelled_entry(context, record, kind, visibility))

    return context.each_post(member, PostRecord, add, partial(post_record, context))


def _entry(
    context: FacebookContext, record: PostRecord, kind: PostKind, visibility: Visibility
) -> ListedPost:
    if record.data is None and record.attachments is None and record.title is None:
        raise ValueError("not a post")
    time, title = record.timestamp, cleaned(record.title)
    texts: list[str | None] = []
    group = found[1] if " posted in " in title and (found := _GROUP.search(title)) else ""
    for datum in record.data or ():
        if datum.comment:
            kind, time = PostKind.COMMENT, time or datum.comment.timestamp
            group = cleaned(datum.comment.group)
        texts.append(datum.comment.comment if datum.comment else datum.post)
    entry = ListedPost(kind, visibility, unix_time(time), community=group)
    if attached := record.attached():
        _attach(context, entry, attached)
        texts += (text for each in attached for text in each.texts())
    entry.text, entry.mentioned = context.without_markup(all_wordings(*texts))
    if record.tags:
        names = [cleaned(tag if isinstance(tag, str) else tag.name) for tag in record.tags]
        entry.tagged = context.others(names)
    else:
        entry.tagged = context.company(title)
    if kind is PostKind.COMMENT or " wrote on " in title:
        named = {person.name for person in entry.mentioned}
        entry.mentioned += tuple(p for p in context.addressee(title) if p.name not in named)
    if app := _APP.search(title):
        entry.app = app[1]
    return entry


def _attach(context: FacebookContext, entry: ListedPost, attached: list[Attached]) -> None:
    """Adds the pictures, links and place."""
    items = [each.media for each in attached if each.media]
    entry.media = tuple(item.media() for item in items)
    entry.time = entry.time or next((media.time for media in entry.media), None)
    links = (each.external_context.url for each in attached if each.external_context)
    entry.links = tuple(dict.fromkeys(cleaned(link) for link in links if link))
    spots = [
        s for each in attached if (s := each.place or (each.life_event and each.life_event.place))
    ]
    if spots:
        placed = ((spot.position(context.collector), spot) for spot in spots)
        position, spot = max(placed, key=lambda pair: (pair[0] is not None, bool(pair[1].address)))
        name, address = cleaned(spot.name), cleaned(spot.address)
        entry.place = context.place(entry.visibility, name, address, position)


def _labelled_entry(
    context: FacebookContext, record: PostRecord, kind: PostKind, visibility: Visibility
) -> ListedPost:
    items = record.items()
    text, mentioned = context.without_markup(value_of(walk(items), *_TEXT_LABELS))
    place = _labelled_place(context, items, visibility)
    media = (*(item.media() for item in record.media or ()), *media_in(items))
    if not (text or place or media or any(item.key in _TEXT_LABELS for item in walk(items))):
        raise ValueError("no known label")
    return ListedPost(kind, visibility, record.time(), text, place, media, mentioned=mentioned)


def _labelled_place(
    context: FacebookContext, items: list[Item], visibility: Visibility
) -> Place | None:
    for item in walk(items):
        if item.key == "coordinates" and item.position is None:
            lat, _, lon = item.text.strip("()").partition(",")
            context.collector.position(lat, lon)  # Counts it, unless it stands for "unknown".
    groups = [(item.key, item.children) for item in walk(items)]
    for key, group in (*groups, ("", items)):
        position = next(filter(None, (item.position for item in group)), None)
        if position or (group and key == "place tags"):
            name, address = value_of(group, *NAME_LABELS), value_of(group, *ADDRESS_LABELS)
            if place := context.place(visibility, name, address, position):
                return place
    return None


def read_edits(kind: PostKind, context: FacebookContext, member: Member) -> Iterator[Record]:
    """Earlier versions, which readers can open. The label varies, so the longest value is taken."""

    def add(record: Labelled) -> None:
        items = list(walk(record.items()))
        text = value_of(items, *_TEXT_LABELS) or max((it.text for it in items), key=len, default="")
        shown = ASSUMED_PUBLIC if kind is PostKind.POST else PROBABLY_PUBLIC
        entry = ListedPost(kind, shown, record.time(), context.without_markup(text)[0])
        context.collector.add_version(entry)

    return context.each_labelled(member, Labelled, add)


def read_places_made(context: FacebookContext, member: Member) -> Iterator[Record]:
    """Adds each place that the owner created, often their home, as a public post."""

    def add(record: Labelled) -> None:
        text = joined(*(item.text for item in walk(record.items()) if item.position is None))
        place = _labelled_place(context, record.items(), PROBABLY_PUBLIC)
        context.collector.add(
            ListedPost(PostKind.POST, PROBABLY_PUBLIC, record.time(), text, place)
        )

    return context.each_labelled(member, Labelled, add)


def read_tagged_places(context: FacebookContext, member: Member) -> Iterator[Record]:
    """The file gives only names, so a position is taken from the owner's posts at that name."""
    visits = [(e.place, e.time) for e in context.collector.entries() if e.place and e.place.name]
    own = {(place.name, time) for place, time in visits}
    known: dict[str, Place | None] = {}
    for place, _ in visits:
        if place.lat is not None and place.visibility.audience is PROBABLY_PUBLIC.audience:
            earlier = known.setdefault(place.name, place)
            if earlier and (earlier.lat, earlier.lon) != (place.lat, place.lon):
                known[place.name] = None  # A chain: the name does not tell which branch.

    def add(record: Labelled) -> None:
        # The app that was used is named too.
        texts = [it.text for it in record.items() if it.value and "Facebook" not in it.text]
        name = value_of(record.items(), "place name") or "".join(texts[:1])
        if name and (name, record.time()) not in own:
            place = known.get(name) or context.place(PROBABLY_PUBLIC, name, "", None)
            place = place and replace(place, visibility=PROBABLY_PUBLIC)
            context.collector.add(
                ListedPost(PostKind.REPOST, PROBABLY_PUBLIC, record.time(), place=place)
            )

    return context.each_labelled(member, Labelled, add)


def read_tagged_photos(context: FacebookContext, member: Member) -> Iterator[Record]:
    def add(record: Labelled) -> None:
        people = context.others([value_of(walk(record.items()), *NAME_LABELS)])
        context.collector.add(
            ListedPost(PostKind.REPOST, PROBABLY_PUBLIC, record.time(), mentioned=people)
        )

    return context.each_labelled(member, Labelled, add)


def read_listings(context: FacebookContext, member: Member) -> Iterator[Record]:
    """Adds each Marketplace listing as a post."""
    # Marketplace shows buyers an area around the position, of a size that is not published.

    def add(listing: _Listing) -> None:
        position = listing.location.position(context.collector) if listing.location else None
        place = unexplained_place(position, PROBABLY_PUBLIC) if position else None
        text = cleaned(f"{listing.title}\n{listing.description or ''}")
        time = unix_time(listing.created_timestamp)
        context.collector.add(ListedPost(PostKind.POST, PROBABLY_PUBLIC, time, text, place))

    def from_card(card: Card) -> _Listing:
        items = list(walk(card.items))
        title = value_of(items, "title") or card.heading
        if not title:
            raise ValueError("not a listing")
        points = (point for line in card.lines() if (point := coordinate_in(line)[1]))
        spot = TaggedPlace(coordinate=next(points, None))
        return _Listing(title, value_of(items, "description"), card.time, spot)

    return context.each(member, _Listing, add, from_card)
