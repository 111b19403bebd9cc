"""Joins an X archive's files to their readers, and reads Periscope and professional data."""

from collections.abc import Iterator
from typing import Any

from privaudit.archive.tree import Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.builders import profile, track_of
from privaudit.importers.common.dates import moment
from privaudit.importers.common.values import stated_position, text_of
from privaudit.importers.x.attachments import profile_pictures
from privaudit.importers.x.catalogue import Catalogue
from privaudit.importers.x.people import read_chats, read_contacts, read_holdings
from privaudit.importers.x.profile import account_id, read_profile, timeline_visibility
from privaudit.importers.x.tweets import read_tweets
from privaudit.model.records import PRIVATE, FieldKind, Record

_SPOTLIGHT = {
    "addressLine1": FieldKind.ADDRESS,
    "addresssLine1": FieldKind.ADDRESS,  # As X's list spells it.
    "number": FieldKind.PHONE,
    "email": FieldKind.EMAIL,
}


def read_export(tree: Tree) -> Iterator[Record]:
    catalogue = Catalogue(tree)
    timeline, faults = timeline_visibility(catalogue)
    yield from faults
    yield from read_profile(catalogue)
    yield from profile_pictures(tree)
    yield from read_tweets(tree, catalogue, timeline)
    yield from read_contacts(catalogue, timeline)
    yield from read_chats(catalogue, account_id(catalogue))
    yield from read_holdings(catalogue)
    yield from _extras(catalogue)
    yield from catalogue.shortfalls()


def _extras(catalogue: Catalogue) -> Iterator[Record]:
    """Keys are found at any depth, since X's list of fields does not say how they nest."""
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
    """The address and contact details that a professional profile may show."""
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
