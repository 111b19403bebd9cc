"""Maps reviews and places, before and after 2023, and the profile shown beside each review."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from msgspec.structs import replace

from privaudit.archive.limits import check_record
from privaudit.archive.tree import Member
from privaudit.importers.common.builders import Ids, held, profile
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.dates import moment
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.json_stream import read_batches
from privaudit.importers.common.tables import column_key, table_text
from privaudit.importers.common.values import text_of
from privaudit.media.metadata import read_metadata
from privaudit.model.levels import Audience
from privaudit.model.records import (
    PRIVATE,
    PUBLIC,
    FieldKind,
    HoldingKind,
    KnownPlace,
    Notice,
    Place,
    PlaceKind,
    Post,
    ProfileField,
    Record,
)
from privaudit.model.values import plausible_position, record_id

# Google translates the two labels that it gives itself.
_ROLES = {
    "home": "home zuhause domicile maison casa hogar thuis huis dom hem hjem koti domov ev "
    "дом дім 自宅 家 住家 집",
    "work": "work arbeit travail trabajo trabalho lavoro feina werk praca arbete jobb arbejde työ "
    "práce iş работа робота 職場 公司 직장",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}
_DEGREES = r"(-?\d+\.\d+)"
_IN_LINK = re.compile(rf"(?:[?&]q=|/search/|!3d){_DEGREES}(?:,[+ ]?|!4d){_DEGREES}")
_MAPS_LINK = re.compile(r"google\.[a-z.]+/maps|maps\.google\.|goo\.gl/")
_PUBLISHED = ("fivestarratingpublished", "reviewtextpublished", "starrating", "reviewcomment")


def read_features(member: Member) -> Iterator[Record]:
    ids = Ids()
    tally: Counter[str] = Counter()

    def convert(feature: dict[str, Any]) -> Iterator[Record]:
        fields = _fields(feature["properties"])
        position = _position(feature, fields)
        if any(key in _PUBLISHED or key.endswith("draft") for key in fields):
            written = fields.get("date") or fields.get("published")
            when = moment(str(written), utc=True) if written else None
            yield _review(ids.of("review", when), when.time if when else None, fields, position)
            return
        is_label = "name" in fields and fields.keys() <= {"name", "address"}
        role = _ROLE_OF.get(fields["name"].strip().lower()) if is_label else None
        tally[role or ("label" if is_label else "saved")] += 1
        if role and position:
            yield KnownPlace(role, *position)
        elif role:
            yield ProfileField(FieldKind.ADDRESS, str(fields["address"]), PRIVATE)

    batches = read_batches(member, {"features": dict})
    yield from each_item(member, (item for _, batch in batches for item in batch), convert)
    yield from held(HoldingKind.PLACE_NAMES, tally["label"] + tally["saved"], member.name)
    if tally["label"] and not tally["home"]:
        yield Notice(
            "None of your labelled places in Maps is named Home in a language that privaudit "
            "knows, so none was taken for your home."
        )


def read_saved_list(member: Member) -> Iterator[Record]:
    """Counts the places by their links to Maps, since the headers are translated."""
    lines = table_text(member).splitlines()
    count = sum(1 for line in lines if _MAPS_LINK.search(line))
    return held(HoldingKind.PLACE_NAMES, count, member.name)


def _fields(properties: dict[str, Any] | None) -> dict[str, Any]:
    """Makes "Google Maps URL" and "google_maps_url" the same."""
    return {column_key(k): value for k, value in (properties or {}).items() if value is not None}


def _position(feature: dict[str, Any], fields: dict[str, Any]) -> tuple[float, float] | None:
    lon, lat, *_ = (feature.get("geometry") or {}).get("coordinates") or (0, 0)
    location = _fields(fields.get("location"))
    stated = _fields(location.get("geocoordinates")) or location
    link = _IN_LINK.search(unquote(fields.get("googlemapsurl", "")))
    return (
        plausible_position(float(lat), float(lon))
        or plausible_position(stated.get("latitude"), stated.get("longitude"))
        or (plausible_position(link[1], link[2]) if link else None)
    )


def _review(
    id: str, time: float | None, fields: dict[str, Any], position: tuple[float, float] | None
) -> Post:
    is_published = any(key in fields for key in _PUBLISHED)
    visibility = PUBLIC if is_published else PRIVATE
    text = fields.get("reviewtextpublished" if is_published else "reviewtextdraft")
    location = _fields(fields.get("location"))
    name = str(location.get("name") or location.get("businessname", ""))
    address = str(location.get("address", ""))
    lat, lon = position or (None, None)
    place = Place(visibility, PlaceKind.VENUE, lat, lon, name, address=address)
    return Post(
        id,
        visibility,
        time,
        text=str(text or fields.get("reviewcomment", "")),
        place=place if position or name or address else None,
    )


def read_profile(member: Member) -> Iterator[ProfileField]:
    check_record(member.size)
    owner: dict[str, Any] = json_in(member, dict)
    names = owner.get("displayName"), owner["name"].get("formattedName")
    yield from profile(PUBLIC, {FieldKind.NAME: names})
    hidden = {
        FieldKind.EMAIL: tuple(email["value"] for email in owner.get("emails") or ()),
        FieldKind.BIRTHDAY: text_of(owner.get("birthday")).replace("0000-", "--"),
    }
    yield from profile(PRIVATE, hidden)


def read_profile_picture(member: Member) -> Iterator[Record]:
    file = read_metadata(member)
    yield from file.unread(Audience.PRIVATE)
    if file.digest:
        photo = file.photo(record_id("profile", file.digest), PUBLIC, PRIVATE)
        yield replace(photo, is_profile=True)
