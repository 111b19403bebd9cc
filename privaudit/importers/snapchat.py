"""Snapchat's My Data export. Nearly all of it was shown to nobody."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import (
    Ids,
    held,
    held_addresses,
    photo_at,
    post_at,
    profile,
    track_of,
)
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.dated import each_dated
from privaudit.importers.common.dates import Moment, moment
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, holds
from privaudit.importers.common.leftovers import unknown_section
from privaudit.importers.common.offers import DELETE_FROM_MENU, EDITING, usual_offers
from privaudit.importers.common.values import list_of, position_in, strings_in, text_of, time_if_any
from privaudit.model.actions import Action
from privaudit.model.errors import InputError
from privaudit.model.records import (
    PRIVATE,
    PUBLIC,
    Contact,
    FieldKind,
    HoldingKind,
    KnownPlace,
    Notice,
    Person,
    Place,
    PlaceKind,
    Record,
    Relation,
    Unread,
)
from privaudit.model.sweep import Holds, sweep_text
from privaudit.model.values import record_id

_RELATIONS = {
    "Friends": Relation.FRIEND,
    "Friend Requests Sent": Relation.REQUEST_SENT,
    "Pending Requests": Relation.REQUEST_RECEIVED,
    "Blocked Users": Relation.BLOCKED,
    "Deleted Friends": Relation.REMOVED,
}
_CHANGES = (
    ("Display Name Change", "Display Name", FieldKind.FORMER_NAME),
    ("Email Change", "Email Address", FieldKind.EMAIL),
    ("Mobile Number Change", "Mobile Number", FieldKind.PHONE),
)
_HOMES = ("Home, School & Work", "Home & Work")
_PLACE_LISTS = ("Frequent Locations", "Latest Location", "Areas you may", "Businesses and")
# How many seconds the date of each list's positions may be off.
_SUMMARIES = {
    "Daily Top Locations": 86_400.0,
    "Top Locations Per Six-Day Period": 6 * 86_400.0,
    "Locations You Have Visited": 0.0,
}
_LOCATION_SECTIONS = ("Location History", *_HOMES, *_PLACE_LISTS, *_SUMMARIES)
_DATE = re.compile(r"\d{4}[-/]\d\d[-/]\d\d(?: \d\d:\d\d:\d\d)?")
_TWO_DECIMALS = re.compile(r"\d\.\d.*, .*\d\.\d")

_OFFERS = usual_offers(DELETE_FROM_MENU, without=(*EDITING, Action.MAKE_PRIVATE))


class Snapchat(LaidOutImporter):
    id = "snapchat"
    title = "Snapchat"
    offers = _OFFERS
    kinds: ClassVar = {
        "account": FileKind(r"account\.json", holds(r'"BasicInformation":\{', '"Username":')),
        "changes": FileKind(r"account_history\.json", holds('"DisplayNameChange":')),
        "friends": FileKind(r"friends\.json", holds(r'"Friends":\[', '"CreationTimestamp":')),
        "memories": FileKind(r"memories_history\.json", holds(r'^\{"SavedMedia":')),
        "locations": FileKind(
            r"location_history\.json",
            holds(r'(?-i:"(?:FrequentLocations|LocationHistory|Home(?:,School)?&Work)":)'),
        ),
        "places": FileKind(r"snap_map_places_history\.json", holds('"SnapMapPlacesHistory":')),
        "messages": FileKind(r"(?:chat|snap)_history\.json"),
        "pages": FileKind(r"(?:account|memories_history)\.html", holds("<title>Snapchat")),
        "media": FileKind(r".*-main\.(?:jpe?g|png|mp4)"),
    }
    subfolders = "json|html|memories"
    others = r"index\.html|(?:json|html|memories|chat_media)/.+"
    harmless = r"index\.html$|html/"
    private = (
        r"chat_media/|memories/|json/(?:bitmoji|cameos|community|connected_apps|countdowns"
        r"|custom_sticker|email|feature_emails|in_app|purchase|ranking|search|selfie|snap_ads"
        r"|snapchat_|subscriptions|support|talk|terms|user_profile)"
    )
    download_name = r"mydata~\d"

    def owners(self, files: Files) -> Iterator[str]:
        return (text_of(json_in(m)["Basic Information"]["Username"]) for m in files["account"])

    def read(self, tree: Tree) -> Iterator[Record]:
        files = self.sort(tree)
        memories = _Memories(files["media"])
        readers = {
            "account": _account,
            "changes": _changes,
            "friends": _friends,
            "memories": memories.read,
            "locations": _locations,
            "places": _places,
            "messages": _messages,
        }
        if not any(files[kind] for kind in readers):
            raise InputError(
                "This Snapchat export has no JSON files. Give all of its zips together, or request "
                'it again at accounts.snapchat.com > My Data with "Export JSON files" switched on.'
            )
        yield from files.read(readers)
        yield from memories.unlisted()
        if files["media"] and not files["memories"]:
            yield Unread("json/memories_history.json", "missing; request Memories with JSON files")
        yield Notice("Who sees your stories, and you on the Snap Map, was not checked.")


class _Memories:
    """Pairs the list's rows with their files by day, which is all that a file's name gives."""

    def __init__(self, members: list[Member]) -> None:
        self._waiting: dict[tuple[str, bool], list[Member]] = defaultdict(list)
        for member in members:
            self._waiting[member.basename[:10], member.name.lower().endswith(".mp4")].append(member)

    def read(self, member: Member) -> Iterator[Record]:
        ids = Ids()

        def memory(item: Any, when: Moment | None) -> Iterator[Record]:
            position = position_in(text_of(item.get("Location")))
            is_video = text_of(item.get("Media Type")).casefold() == "video"
            files = self._waiting[text_of(item["Date"])[:10], is_video]
            yield photo_at(
                when,
                ids.of("memory", when),
                PRIVATE,
                files.pop().name if files else "",
                place=position and Place(PRIVATE, PlaceKind.DEVICE, *position),
                is_video=is_video,
            )

        items = list_of(json_in(member)["Saved Media"])
        return each_dated(member, items, lambda item: item["Date"], memory)

    def unlisted(self) -> Iterator[Record]:
        for members in self._waiting.values():
            yield from (photo_at(None, record_id(m.basename), PRIVATE, m.name) for m in members)


def _sections(member: Member, *expected: str) -> dict[str, Any]:
    content: dict[str, Any] = json_in(member, dict[str, Any])
    if content and not any(key.startswith(expected) for key in content):
        raise UnreadableError("layout not recognised")
    return content


def _account(member: Member) -> Iterator[Record]:
    account = json_in(member)
    owner = account["Basic Information"]
    yield from profile(
        PUBLIC, {FieldKind.USERNAME: owner["Username"], FieldKind.NAME: owner.get("Name")}
    )
    logins = (login.get("IP") for login in list_of(account.get("Login History")))
    yield from held_addresses([owner.get("Registration IP"), *logins], member)


def _changes(member: Member) -> Iterator[Record]:
    history = _sections(member, *(section for section, _, _ in _CHANGES))
    for section, key, kind in _CHANGES:
        yield from profile(
            PRIVATE, {kind: tuple(row[key] for row in list_of(history.get(section)))}
        )


def _friends(member: Member) -> Iterator[Record]:
    def contact(listed: tuple[Relation, Any]) -> Iterator[Record]:
        relation, item = listed
        person = Person(text_of(item.get("Display Name")), text_of(item["Username"]))
        yield Contact(person, relation, PRIVATE, time_if_any(item.get("Creation Timestamp")))

    lists = _sections(member, *_RELATIONS)
    people = ((rel, item) for key, rel in _RELATIONS.items() for item in list_of(lists.get(key)))
    return each_item(member, people, contact)


def _locations(member: Member) -> Iterator[Record]:
    sections = _sections(member, *_LOCATION_SECTIONS)
    points = array("d")

    def fix(item: Any, when: Moment | None) -> list[Record]:
        text = item[1] if isinstance(item, list) else item["Latitude, Longitude"]
        if (position := position_in(text)) and when:
            points.extend((when.time, *position))
        return []

    history = list_of(sections.get("Location History"))
    yield from each_dated(
        member, history, lambda it: it[0 if isinstance(it, list) else "Time"], fix
    )
    if points:
        id = record_id("locations", min(points[::3]), len(points))
        yield track_of(points, id, PRIVATE)
    named = sum(_count(value) for key, value in sections.items() if key.startswith(_PLACE_LISTS))
    yield from held(HoldingKind.PLACE_NAMES, named, member.name)
    yield from _homes(sections)
    yield from _summaries(member, sections)
    rest = {key: value for key, value in sections.items() if not key.startswith(_LOCATION_SECTIONS)}
    yield from unknown_section(member, rest, is_private=True)


def _summaries(member: Member, sections: dict[str, Any]) -> Iterator[Record]:
    """Each summarised position as a visit. Most lack the hour, which a track needs."""
    ids = Ids()

    def visits(slack: float, row: Any) -> Iterator[Record]:
        date = _DATE.search(str(row))
        found = list(filter(_TWO_DECIMALS.search, strings_in(row)))
        for position in filter(None, map(position_in, found)):
            when = moment(date[0], utc=True) if date else None
            when = when and Moment(when.time, max(when.slack, slack))
            place = Place(PRIVATE, PlaceKind.DEVICE, *position)
            yield post_at(when, ids.of("visit", when), PRIVATE, place=place)
        if not found and sweep_text(str(row), Holds.POSITION):
            raise ValueError("a position in another form")

    for name, slack in _SUMMARIES.items():
        yield from each_item(member, _rows(sections.get(name)), partial(visits, slack))


def _rows(value: Any) -> Iterator[Any]:
    """The innermost lists and objects, each with a date and positions, however they nest."""
    if isinstance(value, list) and not any(isinstance(each, str) for each in value):
        for each in value:
            yield from _rows(each)
    elif isinstance(value, dict) and all(map(_DATE.search, value)):
        yield from ({key: inner} for key, inner in value.items())
    elif value:
        yield value


def _homes(sections: dict[str, Any]) -> Iterator[KnownPlace]:
    for section in filter(None, map(sections.get, _HOMES)):
        for labelled in section if isinstance(section, list) else [section]:
            for key, text in labelled.items():
                label = key.casefold().removeprefix("inferred").removeprefix("userprovided")
                if label in ("home", "work") and (position := position_in(text_of(text))):
                    yield KnownPlace(label, *position)


def _count(section: Any) -> int:
    """The items of a list, or of the lists in an object."""
    lists = section.values() if isinstance(section, dict) else [section]
    return sum(len(list_of(each)) for each in lists)


def _places(member: Member) -> Iterator[Record]:
    return held(HoldingKind.PLACE_NAMES, _count(json_in(member)), member.name)


def _messages(member: Member) -> Iterator[Record]:
    return held(HoldingKind.MESSAGES, _count(json_in(member)), member.name)


PLUGINS = [Snapchat()]
