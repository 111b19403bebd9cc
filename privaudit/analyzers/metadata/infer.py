"""Gathers what is written in files, and what only the export holds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from privaudit.analyzers.common.sources import is_private
from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.findings import Evidence
from privaudit.model.levels import Audience
from privaudit.model.records import (
    EmbeddedPlace,
    FieldKind,
    HoldingKind,
    Photo,
    PlaceKind,
    Post,
    Visibility,
)

_FIELD_MEASURES = {
    FieldKind.ADDRESS: "addresses",
    FieldKind.PHONE: HoldingKind.PHONE_NUMBERS,
    FieldKind.EMAIL: "emails",
    FieldKind.BIRTHDAY: "birthdays",
}


class StoredValue(NamedTuple):
    """One value in one file."""

    visibility: Visibility
    value: Any
    evidence: Evidence


@dataclass(frozen=True)
class ValueGroup:
    """The items under one rule that one audience of one account can read."""

    account: Account
    audience: Audience
    items: list[StoredValue]

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(dict.fromkeys(item.evidence for item in self.items))

    @property
    def values(self) -> list[Any]:
        return list(dict.fromkeys(item.value for item in self.items))


def groups(
    account: Account, items_of: Callable[[Account, Photo], Iterable[StoredValue]]
) -> Iterator[ValueGroup]:
    """Apart for each audience, so that a public file never hides those that only contacts see."""
    by_audience = defaultdict(list)
    for photo in reversed(account.photos):
        for item in items_of(account, photo):
            audiences = photo.visibility.audience, item.visibility.audience
            by_audience[max(audiences, key=lambda audience: audience.rank)].append(item)
    return (ValueGroup(account, audience, items) for audience, items in by_audience.items())


def positions(account: Account, photo: Photo) -> Iterator[StoredValue]:
    place = photo.place
    if place is None or place.lat is None or place.kind in (PlaceKind.VENUE, PlaceKind.AREA):
        return
    evidence = Evidence.of(account.id, photo, place.visibility)
    files = [(photo.member, (place.lat, place.lon))]
    if isinstance(place, EmbeddedPlace):
        files = list(zip(place.members, place.positions, strict=True))
    for number, (member, position) in enumerate(files, 1):
        record = photo.id if number == 1 else f"{photo.id}-{number}"
        pointer = replace(evidence, record=record, member=member, value=str(position))
        yield StoredValue(place.visibility, position, pointer)


def serials(account: Account, photo: Photo) -> Iterator[StoredValue]:
    if (camera := photo.camera) and camera.serial:
        evidence = Evidence.of(account.id, photo, camera.visibility)
        yield StoredValue(camera.visibility, (camera.model, camera.serial), evidence)


def owners(account: Account, photo: Photo) -> Iterator[StoredValue]:
    if (camera := photo.camera) and camera.owner:
        evidence = Evidence.of(account.id, photo, camera.visibility)
        yield StoredValue(camera.visibility, camera.owner, evidence)


def names(account: Account, photo: Photo) -> Iterator[StoredValue]:
    names = [face.name for face in photo.faces]
    # Elsewhere the tags were made on the platform, and are not in the file.
    if account.is_loose_files:
        names += [person.name for person in photo.tagged]
    for name in filter(None, names):
        yield StoredValue(photo.visibility, name, Evidence.of(account.id, photo))


def _is_private(visibility: Visibility) -> bool:
    return visibility.audience is Audience.PRIVATE


def private_records(account: Account) -> Iterator[tuple[str, int, Evidence]]:
    """Each with the measure that it counts towards, and by how much."""
    for known in account.known_places:
        if _is_private(known.visibility):
            yield "labelled_places", 1, Evidence(account.id, RecordKind.HOLDING, "labelled_place")
    for holding in account.holdings:
        if _is_private(holding.visibility):
            pointer = Evidence(
                account.id, RecordKind.HOLDING, holding.kind.value, member=holding.member
            )
            yield holding.kind, holding.count, pointer
    shown = {field.value for field in account.profile if not _is_private(field.visibility)}
    # An importer that counts phone numbers has counted the profile's among them.
    counted_already = {holding.kind for holding in account.holdings}
    for field in account.profile:
        measure = _FIELD_MEASURES.get(field.kind)
        if measure and measure not in counted_already and field.value not in shown:
            yield measure, 1, Evidence(account.id, RecordKind.PROFILE, field.kind.value)
    for track in account.tracks:
        if _is_private(track.visibility):
            yield "positions", len(track.times), Evidence.of(account.id, track)
    records: tuple[Post | Photo, ...] = (*account.posts, *account.photos)
    for record in reversed(records):
        place = record.place
        if place and is_private(record):
            is_exact = place.lat is not None and place.kind is not PlaceKind.AREA
            measure = "positions" if is_exact else HoldingKind.PLACE_NAMES
            yield measure, 1, Evidence.of(account.id, record)
