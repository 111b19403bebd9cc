"""Periscope broadcasts and a professional profile's address.

X's own list of fields names their keys but not how they nest, so keys are found at any depth.
"""

from collections.abc import Iterator
from typing import Any

from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.builders import profile, track_of
from privaudit.importers.common.dates import moment
from privaudit.importers.common.values import stated_position, text_of
from privaudit.importers.x.catalogue import Catalogue
from privaudit.model.records import PRIVATE, FieldKind, Record

_SPOTLIGHT = {
    "addressLine1": FieldKind.ADDRESS,
    "addresssLine1": FieldKind.ADDRESS,  # As X's list spells it.
    "number": FieldKind.PHONE,
    "email": FieldKind.EMAIL,
}


def read_extras(catalogue: Catalogue) -> Iterator[Record]:
    points: list[tuple[float, float, float]] = []

    def broadcast(item: dict[str, Any]) -> list[Record]:
        fields = dict(_leaves(item))
        if fields.keys().isdisjoint({"latitude", "hasLocation", "createdAt"}):
            raise ValueError("not a broadcast")
        if position := stated_position(fields.get("latitude"), fields.get("longitude")):
            points.append((moment(text_of(fields["createdAt"]), utc=True).time, *position))
        return []

    yield from catalogue.read("periscope_broadcast_metadata", dict, broadcast)
    if points:
        yield track_of(sorted(set(points)), "broadcasts", PRIVATE)
    yield from catalogue.read("professional_data", dict, _spotlight)


def _spotlight(item: dict[str, Any]) -> Iterator[Record]:
    """It stands on the profile, unless its owner has switched it off."""
    for key, value in _leaves(item):
        if key in _SPOTLIGHT:
            yield from profile(PROBABLY_PUBLIC, {_SPOTLIGHT[key]: value})


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, key)
    else:
        yield key, value
