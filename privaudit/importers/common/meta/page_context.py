"""Gives the records of a JSON file and of an HTML page to the same readers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from privaudit.archive.faults import READ_FAULTS
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.dates import NO_ZONE_SLACK
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.meta.cards import Card, cards
from privaudit.importers.common.meta.collector import PostCollector
from privaudit.importers.common.meta.entries import EXACT, TimePrecision
from privaudit.importers.common.meta.json_records import PostShape, each_post, each_record
from privaudit.importers.common.meta.labels import Item, Labelled, walk
from privaudit.importers.common.meta.page import is_page, top_of
from privaudit.importers.common.meta.page_clock import Header, PageClock, read_header
from privaudit.model.records import Notice, Record, Unread
from privaudit.model.wording import counted

Shape = TypeVar("Shape")
Form = TypeVar("Form", bound=Labelled)

_DATE = re.compile(r"(?=.{10,60}$)(?=.*\d{4}).*\d:\d\d")
_SECONDS = re.compile(r"\d:\d\d:\d\d")
_ABOUT_A_YEAR = 370 * 86_400
_NOT_THE_FORMAT = ("empty file", "cut short", "damaged in the archive")
_UNCONFIRMED = Notice(
    "This export is in HTML, whose times are less exact than JSON's. Reading HTML has not been "
    "confirmed on a real export for check-in lists, tags or layouts after 2025. Check that the "
    "counts look right, or request the export as JSON."
)
_NO_ZONE = Notice(
    "This export does not say which time zone its times are in. They are taken as your own "
    "clock, and cannot be compared closely with other accounts. Request the export as JSON."
)
_SHORT_RANGE = Notice(
    "This export covers a year or less, so anything older was not checked. Request it again with "
    "Date range set to All time."
)


class PageContext(ABC):
    def __init__(self, tree: Tree, collector: PostCollector) -> None:
        self.collector = collector
        self.unclear_cards = 0
        """Records of the current page that were read only in part."""
        self._tree = tree
        self._notices: dict[Notice, None] = {}

    @abstractmethod
    def clock(self, header: Header) -> PageClock: ...

    def clock_of(self, page: Member) -> PageClock:
        header = read_header(top_of(page))
        if header.offset is None:
            header = self._front_header
        if header.span is not None and header.span <= _ABOUT_A_YEAR:
            self._notices[_SHORT_RANGE] = None
        return self.clock(header)

    @cached_property
    def _front_header(self) -> Header:
        for page in self._tree.find(r"(?:start_here|index)\.html")[:1]:
            try:
                return read_header(page.read().decode(errors="replace"))
            except READ_FAULTS:
                break  # Times then carry the slack of an unknown zone.
        return Header()

    def each(
        self,
        member: Member,
        shape: type[Shape],
        convert: Callable[[Shape], Iterable[Record] | None],
        from_card: Callable[[Card], Shape],
    ) -> Iterator[Record]:
        if is_page(member):
            return self.each_card(member, lambda card: convert(from_card(card)))
        return each_record(member, shape, convert)

    def each_post(
        self,
        member: Member,
        shape: type[PostShape],
        convert: Callable[[PostShape], Iterable[Record] | None],
        from_card: Callable[[Card], PostShape],
    ) -> Iterator[Record]:
        """As `each`, and what the JSON holds beyond `shape` is swept."""
        if is_page(member):
            return self.each(member, shape, convert, from_card)
        return each_post(member, shape, convert)

    def each_labelled(
        self, member: Member, shape: type[Form], convert: Callable[[Form], Iterable[Record] | None]
    ) -> Iterator[Record]:
        def from_card(card: Card) -> Form:
            if not card.items and card.other_lines():
                raise ValueError("not a table")
            pictures = [Item(media=card.media_items())] if card.pictures else []
            return shape(card.time, card.items + pictures)

        return self.each(member, shape, convert, from_card)

    def each_card(
        self, page: Member, convert: Callable[[Card], Iterable[Record] | None]
    ) -> Iterator[Record]:
        clock = self.clock_of(page)
        self.unclear_cards = undated = 0

        def read(card: Card) -> Iterable[Record]:
            nonlocal undated
            self._date(card, clock)
            undated += bool(card.date) and card.time is None
            self.unclear_cards += any(picture.hides_position() for picture in card.pictures)
            return convert(card) or ()

        try:
            yield from each_item(page, cards(page), read)
        finally:
            self.collector.precision = EXACT
        if undated:
            yield Unread(page.name, f"{counted(undated, 'date')} in an unknown form or language")
        if self.unclear_cards:
            count = counted(self.unclear_cards, "record")
            yield Unread(page.name, f"{count} with parts in an unknown layout or language")

    def _date(self, card: Card, clock: PageClock) -> None:
        """Sets the card's date from its footer, else a table, else its last line."""
        for item in walk(card.items):
            if isinstance(item.value, str) and _DATE.match(item.value):
                card.date = card.date or item.value
                if found := clock.find(item.value):
                    item.value, item.timestamp_value = None, found.time
        if not (card.date or card.items or card.blocks):
            card.date = next(filter(_DATE.match, card.lines()[-1:]), "")
        card.time = self.time_of(card.date, clock)

    def time_of(self, text: str, clock: PageClock) -> float | None:
        """The time in `text`, if any. Its precision is given to what is added next."""
        found = clock.find(text)
        if found is None:
            self.collector.precision = TimePrecision(clock.name, has_seconds=False)
            return None
        has_seconds = bool(_SECONDS.search(text))
        self.collector.precision = TimePrecision(
            clock.name, found.slack, found.utc_offset, has_seconds
        )
        if found.slack >= NO_ZONE_SLACK and found.utc_offset == 0:
            self._notices[_NO_ZONE] = None
        return found.time

    def with_advice(self, member: Member, records: Iterable[Record]) -> Iterator[Record]:
        advice = "; request the export as JSON" if is_page(member) else ""
        if advice:
            self._notices[_UNCONFIRMED] = None
        for record in records:
            if isinstance(record, Unread) and record.reason not in _NOT_THE_FORMAT:
                yield Unread(record.member, record.reason + advice)
            else:
                yield record

    def page_notices(self) -> Iterable[Notice]:
        return self._notices
