"""What Facebook has recorded of where the owner was. None of it was shown."""

import zoneinfo
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import field

from privaudit.archive.tree import Member
from privaudit.importers.common.builders import held
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.meta.cards import Card, cards
from privaudit.importers.common.meta.json_records import cleaned, each_record
from privaudit.importers.common.meta.labels import Labelled, labelled_position, walk
from privaudit.importers.common.meta.page import is_page
from privaudit.importers.common.values import strings_in
from privaudit.importers.facebook.context import FacebookContext
from privaudit.importers.facebook.pages import coordinate_in
from privaudit.importers.facebook.shapes import Coordinate, PostRecord, TaggedPlace
from privaudit.model.records import PRIVATE, FieldKind, Holding, HoldingKind, Record


class _Fix(PostRecord, gc=False):
    coordinate: Coordinate | None = None
    creation_timestamp: Any = None
    moment: Any = field(default=None, name="time")


class _Area(Labelled, gc=False):
    city_region_pairs: list[list[str]] | None = None
    city: str | None = None
    zipcode: Any = None


def read_positions(context: FacebookContext, member: Member) -> Iterator[Record]:
    collector = context.collector

    def add(fix: _Fix) -> None:
        if fix.coordinate:
            time = fix.creation_timestamp or fix.moment or fix.timestamp
            context.add_point(
                member, time, TaggedPlace(coordinate=fix.coordinate).position(collector)
            )
        elif fix.attachments is not None:
            for spot in (each.place for each in fix.attached() if each.place):
                context.add_point(
                    member, spot.creation_timestamp or fix.timestamp, spot.position(collector)
                )
        else:
            context.add_point(
                member, fix.time(), labelled_position(list(walk(fix.items())), collector)
            )

    if not is_page(member):
        return each_record(member, _Fix, add)
    clock = context.clock_of(member)

    def add_card(card: Card) -> None:
        """A day's box lists positions, each above its time."""
        lines = [*card.lines(), ""]
        points = [(coordinate_in(line)[1], after) for line, after in pairwise(lines)]
        if card.items or not any(point for point, _ in points):
            add(_Fix(card.time, card.items))
            return
        for point, after in points:
            if point:
                time = context.time_of(after, clock) or context.time_of(card.date, clock)
                add(_Fix(time, coordinate=point))

    return context.each_card(member, add_card)


def read_cities(context: FacebookContext, member: Member) -> Iterator[Record]:
    def convert(record: Labelled) -> Iterator[Holding]:
        names = {each.text for item in walk(record.items()) for each in item.vec or ()} - {""}
        for name in names:
            context.add_town(name)
        return held(HoldingKind.PLACE_NAMES, len(names), member.name)

    return context.each_labelled(member, Labelled, convert)


def read_place_names(context: FacebookContext, member: Member) -> Iterator[Record]:
    def convert(area: _Area) -> Iterator[Holding]:
        if area.city_region_pairs is not None:
            count = len(area.city_region_pairs)
        elif area.city is not None or area.zipcode is not None:
            count = int(bool(area.city or area.zipcode))
        else:
            count = int(any(item.value for item in walk(area.items())))
        return held(HoldingKind.PLACE_NAMES, count, member.name)

    def from_card(card: Card) -> _Area:
        return _Area(card.time, card.items, city=None if card.items else "".join(card.lines()))

    return context.each(member, _Area, convert, from_card)


def read_time_zone(context: FacebookContext, member: Member) -> Iterator[Record]:
    texts = [card.lines() for card in cards(member)] if is_page(member) else json_in(member)
    if not (name := next(filter(_is_zone, map(cleaned, strings_in(texts))), "")):
        raise ValueError("no zone")
    context.zone = zoneinfo.ZoneInfo(name)
    return context.field(FieldKind.TIME_ZONE, name, PRIVATE)


def _is_zone(name: str) -> bool:
    try:
        zoneinfo.ZoneInfo(name)
    except (ValueError, LookupError, OSError):
        return False
    return True
