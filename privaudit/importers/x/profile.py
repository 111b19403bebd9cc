"""Who the account belongs to, and whether it is protected."""

import zoneinfo
from collections.abc import Iterator
from typing import Any

from privaudit.archive.faults import READ_FAULTS
from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_PUBLIC, switched_to
from privaudit.importers.common.guard import each_member
from privaudit.importers.common.json_stream import read_items, read_object
from privaudit.importers.x.catalogue import Catalogue
from privaudit.importers.x.shapes import parse_time
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    PRIVATE,
    PUBLIC,
    FieldKind,
    Notice,
    ProfileField,
    Record,
    Unread,
    Visibility,
)

# By category: the path to each field, its kind and who sees it.
_FIELDS: dict[str, list[tuple[str, FieldKind, Visibility]]] = {
    "account": [
        ("account.username", FieldKind.USERNAME, PUBLIC),
        ("account.accountDisplayName", FieldKind.NAME, PUBLIC),
        ("account.email", FieldKind.EMAIL, PRIVATE),
        ("account.phoneNumber", FieldKind.PHONE, PRIVATE),
    ],
    "profile": [
        ("profile.description.bio", FieldKind.BIO, PUBLIC),
        ("profile.description.website", FieldKind.LINK, PUBLIC),
        ("profile.description.location", FieldKind.CITY, PUBLIC),
    ],
    "phone_number": [("device.phoneNumber", FieldKind.PHONE, PRIVATE)],
    "ageinfo": [("ageMeta.ageInfo.birthDate", FieldKind.BIRTHDAY, PROBABLY_PUBLIC)],
    # An old handle survives in other people's replies.
    "screen_name_change": [
        (
            "screenNameChange.screenNameChange.changedFrom",
            FieldKind.FORMER_USERNAME,
            PROBABLY_PUBLIC,
        )
    ],
    "email_address_change": [
        ("emailAddressChange.emailChange.changedFrom", FieldKind.EMAIL, PRIVATE),
        ("emailAddressChange.emailChange.changedTo", FieldKind.EMAIL, PRIVATE),
    ],
    "account_timezone": [("accountTimezone.timeZone", FieldKind.TIME_ZONE, PRIVATE)],
    "user_details": [
        ("screen_name", FieldKind.USERNAME, PUBLIC),
        ("full_name", FieldKind.NAME, PUBLIC),
        ("bio", FieldKind.BIO, PUBLIC),
        ("location", FieldKind.CITY, PUBLIC),
    ],
    "manifest": [
        ("userInfo.userName", FieldKind.USERNAME, PUBLIC),
        ("userInfo.displayName", FieldKind.NAME, PUBLIC),
    ],
    "month": [
        ("user.screen_name", FieldKind.USERNAME, PUBLIC),
        ("user.name", FieldKind.NAME, PUBLIC),
    ],
}
_OBJECTS = ("user_details", "manifest")
_ACCOUNT_IDS = {
    "account": "account.accountId",
    "manifest": "userInfo.accountId",
    "user_details": "id",
    "month": "user.id_str",
}
_ZONE_LABELS = {
    "Eastern Time (US & Canada)": "America/New_York",
    "Central Time (US & Canada)": "America/Chicago",
    "Mountain Time (US & Canada)": "America/Denver",
    "Pacific Time (US & Canada)": "America/Los_Angeles",
}


def text_at(item: Any, path: str) -> str:
    """The value at a dotted path, or "" where a key is absent."""
    for key in path.split("."):
        item = item.get(key) if item else None
    return str(item).strip() if isinstance(item, str | int) else ""


def _first_object(category: str, member: Member) -> Any:
    return read_object(member) if category in _OBJECTS else next(read_items(member, dict), None)


def account_id(catalogue: Catalogue) -> str | None:
    for category, path in _ACCOUNT_IDS.items():
        for member in catalogue.members(category):
            try:
                if id := text_at(_first_object(category, member), path):
                    return id
            except READ_FAULTS:
                continue  # Reading meets the same fault, and lists it.
    return None


def read_profile(catalogue: Catalogue) -> Iterator[Record]:
    for category in _FIELDS:
        yield from _read_category(catalogue, category)


def _read_category(catalogue: Catalogue, category: str) -> Iterator[Record]:
    def fields(item: Any) -> Iterator[Record]:
        for path, kind, visibility in _FIELDS[category]:
            value = text_at(item, path)
            if value and kind is FieldKind.TIME_ZONE:
                value = _zone_name(value)
            if value:
                yield ProfileField(kind, value, visibility)
            if kind is FieldKind.LINK and "://t.co/" in value:
                yield Notice(
                    "X exports your profile's website only as a short link, so where it leads "
                    "was not checked."
                )

    if category not in (*_OBJECTS, "month"):
        return catalogue.read(category, dict, fields)
    # Every tweet of a month file repeats its author, so one is enough.
    members = catalogue.members(category)[: 1 if category == "month" else None]
    return each_member(members, lambda member: fields(_first_object(category, member)))


def _zone_name(label: str) -> str:
    """X labels a zone by a city or region, such as "Arizona". Unknown labels give ""."""
    if label in _ZONE_LABELS:
        return _ZONE_LABELS[label]
    ending = "/" + label.replace(" ", "_")
    zones = (zone for zone in zoneinfo.available_timezones() if f"/{zone}".endswith(ending))
    return min(zones, default="")


def timeline_visibility(catalogue: Catalogue) -> tuple[Visibility, list[Record]]:
    """Who sees the tweets, and what could not be read of the protection history."""
    latest: list[bool] = []

    def note_latest(_: Member, items: Iterator[Any]) -> list[Unread]:
        entries = [item.get("protectedHistory", item) for item in items]
        if entries:
            last = max(entries, key=lambda entry: parse_time(entry["protectedAt"]))
            latest.append({"protect": True, "unprotect": False}[last["action"].lower()])
        return []

    faults = list(catalogue.read_files("protected_history", dict, note_latest))
    # The history goes back six months, so an older archive cannot speak for a newer one.
    archives = max(1, len(catalogue.members("account")))
    stated = not faults and len(latest) >= archives and len(set(latest)) == 1
    return switched_to(latest[0]) if stated else ASSUMED_PUBLIC, faults
