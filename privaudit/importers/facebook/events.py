"""The events that the owner hosts or has answered. Their dates may lie in the future."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.builders import Ids
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.meta.cards import Card, cards
from privaudit.importers.common.meta.entries import ListedPost
from privaudit.importers.common.meta.json_records import cleaned, unix_time
from privaudit.importers.common.meta.page import is_page
from privaudit.importers.common.values import joined
from privaudit.importers.facebook.context import FacebookContext
from privaudit.importers.facebook.shapes import TaggedPlace
from privaudit.model.records import Notice, Post, PostKind, Record
from privaudit.model.wording import counted

_UNSHOWN_ANSWER = "events_declined"


class _Event(Struct, gc=False):
    name: str
    description: str | None = None
    start_timestamp: Any = None
    create_timestamp: Any = None
    place: TaggedPlace | None = None


def _event_on(card: Card) -> _Event:
    return _Event(card.heading, "\n".join(card.lines()))


def read_events(context: FacebookContext, member: Member) -> Iterator[Record]:
    """Each as a post, dated when it was made."""

    def add(event: _Event) -> None:
        spot = event.place or TaggedPlace()
        position = spot.position(context.collector)
        place = context.place(PROBABLY_PUBLIC, cleaned(spot.name), cleaned(spot.address), position)
        text = joined(cleaned(event.name), cleaned(event.description))
        time = unix_time(event.create_timestamp)
        context.collector.add(ListedPost(PostKind.POST, PROBABLY_PUBLIC, time, text, place))

    return context.each(member, _Event, add, _event_on)


def read_answers(context: FacebookContext, member: Member) -> Iterator[Record]:
    """Each as a comment. The export does not say when it was given, so it is undated."""
    if is_page(member):
        events = list(map(_event_on, cards(member)))
    else:
        (answers,) = json_in(member, dict[str, dict[str, list[_Event]]]).values()
        events = [each for key, some in answers.items() if key != _UNSHOWN_ANSWER for each in some]
    ids = Ids()
    starts = [unix_time(event.start_timestamp) or 0.0 for event in events]
    for event, start in zip(events, starts, strict=True):
        text = joined(cleaned(event.name), cleaned(event.description))
        yield Post(ids.of("event", Moment(start)), PROBABLY_PUBLIC, None, PostKind.COMMENT, text)
    latest = max((entry.time or 0.0 for entry in context.collector.entries()), default=0.0)
    if ahead := sum(start > latest for start in starts):
        yield Notice(
            f"You answered Going or Interested to {counted(ahead, 'event')} later than your last "
            "post. Others can see those answers, and so where you will be."
        )
