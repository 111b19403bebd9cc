"""Facebook's profile."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any

import msgspec

from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.builders import held
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.leftovers import unknown_keys
from privaudit.importers.common.meta.cards import Card, cards, lines_of
from privaudit.importers.common.meta.json_records import cleaned, raw_records, unix_time
from privaudit.importers.common.meta.page import is_page
from privaudit.importers.common.meta.private_files import read_logins
from privaudit.importers.common.values import PHONE, strings_in
from privaudit.importers.facebook.context import FacebookContext
from privaudit.importers.facebook.profile_page import profile_of
from privaudit.importers.facebook.shapes import Datum, PostRecord
from privaudit.model.records import (
    PRIVATE,
    PUBLIC,
    FieldKind,
    HoldingKind,
    Notice,
    Record,
    Unread,
    Visibility,
)
from privaudit.model.sweep import EMAIL
from privaudit.model.wording import counted

_LEAP_YEAR = 2000
_JOINED = re.compile(r" became a member of (.+?)\.?$")
_LEFT = re.compile(" stopped being a member of | left ")
_OTHER_PEOPLES = ("pages", "groups")
# Each part's kind, the key that holds its text, and its audience unless the settings decide it.
_FIELDS: dict[str, tuple[FieldKind, str, Visibility | None]] = {
    "name": (FieldKind.NAME, "full_name", PUBLIC),
    "username": (FieldKind.USERNAME, "", PUBLIC),
    "intro_bio": (FieldKind.BIO, "name", PUBLIC),
    "about_me": (FieldKind.BIO, "name", None),
    "favorite_quotes": (FieldKind.BIO, "name", None),
    "previous_names": (FieldKind.FORMER_NAME, "name", PROBABLY_PUBLIC),
    "other_names": (FieldKind.FORMER_NAME, "name", None),
    "phone_numbers": (FieldKind.PHONE, "phone_number", PRIVATE),
    "address": (FieldKind.ADDRESS, "street", PRIVATE),
    "websites": (FieldKind.LINK, "address", None),
    "current_city": (FieldKind.CITY, "name", None),
    "hometown": (FieldKind.HOMETOWN, "name", None),
    "work_experiences": (FieldKind.EMPLOYER, "employer", None),
    "education_experiences": (FieldKind.SCHOOL, "name", None),
    "relationship": (FieldKind.PARTNER, "partner", None),
    "family_members": (FieldKind.RELATIVE, "name", None),
}


def identity(member: Member) -> str | None:
    profile, _ = _profile(member)
    address = cleaned(profile.get("profile_uri")).rstrip("/").rpartition("/")[2]
    name = "".join(_texts(profile.get("name"), "full_name"))
    unnamed = f"{name} {profile.get('registration_timestamp', '')}".strip()
    return (cleaned(profile.get("username")) or address or unnamed).casefold() or None


def read_profile(context: FacebookContext, member: Member) -> Iterator[Record]:
    profile, is_understood = _profile(member)
    if not is_understood:
        yield Unread(member.name, "most of the profile is in an unknown language")
    context.joined = unix_time(profile.get("registration_timestamp"))

    def convert(part: str) -> Iterator[Record]:
        value = profile[part]
        if part in _FIELDS:
            yield from _fields(context, member, part, value)
        elif part == "emails":
            for text in _texts(list(value.values()) if isinstance(value, dict) else value, ""):
                yield from context.field(FieldKind.EMAIL, text, PRIVATE)
        elif part == "birthday":
            yield from _birthday(context, value)
        elif part == "places_lived":
            for text in _texts(value, "place"):
                context.add_town(text)
        elif part not in _OTHER_PEOPLES:
            yield from unknown_keys(member, [{part: value}])

    yield from each_item(member, (part for part, value in profile.items() if value), convert)
    yield from read_logins(context, member)


def _fields(context: FacebookContext, member: Member, part: str, value: Any) -> Iterator[Record]:
    kind, key, visibility = _FIELDS[part]
    texts, shown = _texts(value, key), visibility or context.audience_of(part)
    for text in texts:
        yield from context.field(kind, text, shown)
        if kind in (FieldKind.CITY, FieldKind.HOMETOWN):
            context.add_town(text)
    if kind is FieldKind.PHONE:
        yield from held(HoldingKind.PHONE_NUMBERS, len(texts), member.name)
    if kind in (FieldKind.EMPLOYER, FieldKind.SCHOOL):
        entries = [each for each in value if isinstance(each, dict)]
        for text in _texts(entries, "description"):
            yield from context.field(FieldKind.BIO, text, shown)
    if kind is FieldKind.EMPLOYER:
        for job in _texts(value, "title"):
            yield from context.field(FieldKind.JOB, job, shown)


def read_groups(context: FacebookContext, member: Member) -> Iterator[Record]:
    """The owner's groups, assumed public since a public group lists its members."""

    def convert(record: PostRecord) -> Iterator[Record]:
        if not _LEFT.search(record.title or ""):
            for datum in record.data or [Datum(name=record.name)]:
                yield from context.field(FieldKind.COMMUNITY, cleaned(datum.name), PROBABLY_PUBLIC)

    def from_card(card: Card) -> PostRecord:
        joined = _JOINED.search(card.heading)
        return PostRecord(data=[Datum(name=joined[1])] if joined else None)

    return context.each(member, PostRecord, convert, from_card)


def read_linked_accounts(context: FacebookContext, member: Member) -> Iterator[Record]:
    """E-mail addresses and phone numbers, told by their shape since the labels vary."""
    if is_page(member):
        records: list[Any] = [lines_of(card.node) for card in cards(member)]
    else:
        records = [msgspec.json.decode(raw) for raw in raw_records(member)]
    texts = list(map(cleaned, strings_in(records)))
    for kind, shape in ((FieldKind.EMAIL, EMAIL), (FieldKind.PHONE, PHONE)):
        for text in filter(shape.fullmatch, texts):
            yield from context.field(kind, text, PRIVATE)
    if texts:
        yield Notice(
            f"The export holds {counted(len(records), 'record')} of linked Meta accounts. Whoever "
            "has it can tell that they are yours, even if one is under another name."
        )


def _profile(member: Member) -> tuple[dict[str, Any], bool]:
    if is_page(member):
        return profile_of(member)
    (raw,) = raw_records(member)
    profile = msgspec.json.decode(raw, type=dict[str, Any])
    if profile.keys().isdisjoint({*_FIELDS, "emails", "profile_uri"}):
        raise ValueError("not a profile")
    return profile, True


def _texts(value: Any, key: str) -> list[str]:
    if isinstance(value, list):
        return [text for each in value for text in _texts(each, key)]
    text = cleaned(value.get(key) if isinstance(value, dict) else value)
    return [text] if text else []


def _birthday(context: FacebookContext, born: dict[str, int]) -> Iterator[Record]:
    """The day and the year each have an audience."""
    if not (born.get("month") and born.get("day")):
        return
    day, year = context.audience_of("birthday"), context.audience_of("birth_year")
    whole = date(born.get("year") or _LEAP_YEAR, born["month"], born["day"]).isoformat()
    hides_year = year.audience.rank > day.audience.rank
    if born.get("year"):
        yield from context.field(FieldKind.BIRTHDAY, whole, year if hides_year else day)
    if hides_year or not born.get("year"):
        yield from context.field(FieldKind.BIRTHDAY, f"-{whole[4:]}", day)
