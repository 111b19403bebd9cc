"""Meta's labelled records: `label_values` trees and `string_map_data` maps.

Labels are in the account's language, so values are told by their shape where they have one.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, field

from privaudit.importers.common.meta.collector import PostCollector
from privaudit.importers.common.meta.entries import Media
from privaudit.importers.common.meta.json_records import cleaned, unix_time
from privaudit.importers.common.meta.media_items import MediaItem
from privaudit.importers.common.values import Position
from privaudit.model.sweep import LATITUDE, LONGITUDE
from privaudit.model.values import plausible_position

NAME_LABELS = ("name", "nom", "nombre", "nome", "naam")
PLACE_LABELS = ("place", "location", "lieu", "ort", "lugar", "luogo")

AXES = (re.compile(LATITUDE), re.compile(LONGITUDE))
_IMPRECISE = re.compile("impr[eé]cis|ungenau")
_PAIR = re.compile(r"\(\s*(-?\d+(?:\.\d+)?)\s*,\s*(-?\d+(?:\.\d+)?)\s*\)")
_TRUE = ("true", "vrai", "wahr", "verdadero", "vero", "verdadeiro", "waar")
_FALSE = ("false", "faux", "falsch", "falso", "onwaar")


def label_key(label: str | None) -> str:
    return cleaned(label).casefold().replace("’", "'")


def truth(value: str) -> bool | None:
    word = value.casefold()
    return True if word in _TRUE else False if word in _FALSE else None


class Item(Struct, gc=False):
    label: str | None = None
    title: str | None = None
    value: str | bool | float | None = None
    href: str | None = None
    timestamp: Any = None
    timestamp_value: Any = None
    media: list[MediaItem] | None = None
    vec: "list[Item] | None" = None
    group: "list[Item] | None" = field(default=None, name="dict")

    @property
    def key(self) -> str:
        return label_key(self.label or self.title)

    @property
    def text(self) -> str:
        return "" if self.value is None else cleaned(str(self.value))

    @property
    def children(self) -> "list[Item]":
        return [*(self.vec or ()), *(self.group or ())]

    @property
    def position(self) -> Position | None:
        pair = _PAIR.fullmatch(self.text)
        return plausible_position(*pair.groups()) if pair else None


class Labelled(Struct, gc=False):
    """A record in either labelled form. The records of other forms extend it."""

    timestamp: Any = None
    label_values: list[Item] | None = None
    string_map_data: dict[str, Item] | None = None

    def items(self) -> list[Item]:
        """The top-level items. Raises if the record is in neither form."""
        if self.label_values is not None:
            return self.label_values
        if self.string_map_data is None:
            raise ValueError("not a labelled record")
        for label, item in self.string_map_data.items():
            item.label = label
        return list(self.string_map_data.values())

    def time(self) -> float | None:
        inner = (item.timestamp_value or item.timestamp for item in walk(self.items()))
        return unix_time(self.timestamp) or next(filter(None, map(unix_time, inner)), None)


def walk(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        if item.vec or item.group:
            yield from walk(item.children)


def value_of(items: Iterable[Item], *keys: str) -> str:
    return next((item.text for item in items if item.value and item.key in keys), "")


def media_in(items: Iterable[Item]) -> list[Media]:
    return [each.media() for item in walk(items) for each in item.media or ()]


def labelled_position(items: list[Item], collector: PostCollector) -> Position | None:
    """From a "(lat , lon)" value or two labelled ones. Raises if the items have neither."""
    if pair := next(filter(None, (item.position for item in items)), None):
        return pair
    ranked = sorted(items, key=lambda item: bool(_IMPRECISE.search(item.key)))
    lats, lons = ([item for item in ranked if axis.search(item.key)] for axis in AXES)
    if not lats or not lons:
        raise ValueError("no position")
    pairs = zip(lats, lons, strict=True)
    found = (collector.position(*(axis.text.replace(",", ".") for axis in pair)) for pair in pairs)
    return next(filter(None, found), None)
