"""Snapchat's My Data export. Nearly all of it was shown to nobody."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, ClassVar

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import (
    Ids,
    held,
    held_addresses,
    photo_at,
    profile,
    track_of,
)
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.dated import each_dated
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, holds
from privaudit.importers.common.offers import DELETE_FROM_MENU, EDITING, usual_offers
from privaudit.importers.common.values import list_of, position_in, text_of, time_if_any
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
        yield Notice("Stories, Spotlight and who sees you on the Snap Map were not checked.")


class _Memories:
    """A file's name starts with its day, which is all that ties it to a row of the list."""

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
    sections = _sections(member, "Location History", *_HOMES, *_PLACE_LISTS)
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
