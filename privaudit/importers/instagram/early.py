"""Instagram's layout from 2018 to 2020: a few flat files, with times as text."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.meta.entries import Media, TimePrecision
from privaudit.importers.common.meta.json_records import cleaned, each_record
from privaudit.importers.common.meta.labels import truth
from privaudit.importers.common.meta.private_files import group_chat
from privaudit.importers.instagram.context import InstagramContext
from privaudit.importers.instagram.profile import profile_field
from privaudit.model.records import (
    PRIVATE,
    FieldKind,
    Person,
    Place,
    PlaceKind,
    PostKind,
    Record,
    Relation,
)
from privaudit.model.values import plausible_time

_UNKNOWN_ZONE_SLACK = 8 * 3600.0
_FIELDS = {
    "username": FieldKind.USERNAME,
    "name": FieldKind.NAME,
    "biography": FieldKind.BIO,
    "website": FieldKind.LINK,
    "email": FieldKind.EMAIL,
    "phone_number": FieldKind.PHONE,
    "date_of_birth": FieldKind.BIRTHDAY,
}
_RELATIONS = {
    "followers": Relation.FOLLOWER,
    "following": Relation.FOLLOWING,
    "close_friends": Relation.CLOSE_FRIEND,
    "blocked_users": Relation.BLOCKED,
    "follow_requests_sent": Relation.REQUEST_SENT,
    "permanent_follow_requests": Relation.REQUEST_SENT,
}
_KINDS = {"photos": PostKind.POST, "videos": PostKind.POST, "stories": PostKind.STORY}


def _moment(text: str | None) -> tuple[float | None, float]:
    """A time and its slack. Times without a zone seem to be Pacific, but may be UTC."""
    if not text:
        return None, 0.0
    moment = datetime.fromisoformat(text)
    if moment.tzinfo:
        return plausible_time(moment.timestamp()), 0.0
    pacific = moment.replace(tzinfo=ZoneInfo("America/Los_Angeles"))
    return plausible_time(pacific.timestamp()), _UNKNOWN_ZONE_SLACK


def _sections(member: Member, known: set[str]) -> dict[str, Any]:
    sections: dict[str, Any] = json_in(member, dict[str, Any])
    if sections and known.isdisjoint(sections):
        raise ValueError("no known section")
    return {name: section for name, section in sections.items() if name in known and section}


def read_profile(context: InstagramContext, member: Member) -> Iterator[Record]:
    profile = json_in(member, dict[str, Any])
    if "username" not in profile:
        raise ValueError("not a profile")
    if (is_private := truth(str(profile.get("private_account")))) is not None:
        context.set_switch(is_private)
    for key, kind in _FIELDS.items():
        yield from profile_field(context, member, kind, cleaned(profile.get(key)))
    context.joined = _moment(profile.get("date_joined"))[0]


def read_media(context: InstagramContext, member: Member) -> Iterator[Record]:
    def add(row: tuple[str, dict[str, Any]]) -> tuple[()]:
        section, item = row
        time, slack = _moment(item["taken_at"])
        media = Media(item.get("path") or "", time, is_video=section == "videos")
        if section not in _KINDS:
            media.is_profile = section == "profile"
            context.collector.add_picture(media, PROBABLY_PUBLIC if media.is_profile else PRIVATE)
            return ()
        entry = context.entry(_KINDS[section], time, cleaned(item.get("caption")))
        entry.media, entry.precision = (media,), TimePrecision(slack=slack)
        if name := cleaned(item.get("location")):
            entry.place = Place(entry.visibility, PlaceKind.VENUE, name=name)
        if entry.kind is PostKind.POST and not entry.text:
            context.collector.add_echo(
                entry
            )  # Of a carousel's rows, only one may have the caption.
        else:
            context.collector.add(entry, in_rows=entry.kind is PostKind.POST)
        return ()

    sections = _sections(member, {*_KINDS, "profile", "direct"})
    rows = [(section, item) for section, items in sections.items() for item in items]
    return each_item(member, rows, add)


def read_comments(context: InstagramContext, member: Member) -> Iterator[Record]:
    def add(row: list[str]) -> tuple[()]:
        time, slack = _moment(row[0])
        entry = context.entry(PostKind.COMMENT, time, cleaned(row[1]), "".join(row[2:3]))
        entry.precision = TimePrecision(slack=slack)
        context.collector.add(entry)
        return ()

    sections = _sections(member, {"media_comments", "live_comments", "story_comments"})
    return each_item(member, [row for rows in sections.values() for row in rows], add)


def read_connections(context: InstagramContext, member: Member) -> Iterator[Record]:
    def convert(row: tuple[str, str, str]) -> Iterator[Record]:
        section, handle, since = row
        return context.contact(_RELATIONS[section], Person(handle=handle), _moment(since)[0])

    sections = _sections(member, set(_RELATIONS))
    rows = [(name, who, since) for name, part in sections.items() for who, since in part.items()]
    return each_item(member, rows, convert)


def read_threads(context: InstagramContext, member: Member) -> Iterator[Record]:
    def convert(thread: dict[str, Any]) -> Iterator[Record]:
        times = [_moment(message.get("created_at"))[0] or 0 for message in thread["conversation"]]
        first, latest = min(times, default=0), max(times, default=0)
        context.add_messages(f"{thread['participants']} {first}", len(times))
        return group_chat(context, first, list(map(cleaned, thread["participants"])), latest)

    return each_record(member, dict[str, Any], convert)
