"""Swarm and Foursquare: the current export, and the shape of the API in older ones."""

import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import median
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_CONTACTS, PROBABLY_PUBLIC
from privaudit.importers.common.builders import Ids, photo_at, post_at, profile, track_of
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.dated import each_dated
from privaudit.importers.common.dates import NO_ZONE_SLACK, Moment
from privaudit.importers.common.guard import missing_pages
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, holds
from privaudit.importers.common.offers import DELETE_FROM_MENU, EDITING, usual_offers
from privaudit.importers.common.values import (
    Position,
    birthday,
    joined,
    list_of,
    stated_position,
    text_of,
    time_if_any,
)
from privaudit.model.levels import Audience
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Contact,
    FieldKind,
    KnownPlace,
    Notice,
    Person,
    Photo,
    Place,
    PlaceKind,
    Post,
    PostKind,
    Record,
    Relation,
    Visibility,
)

_FRIENDS_BY_DEFAULT = Visibility(Audience.CONTACTS, assumed=True, account_wide=True)
_AUDIENCES = {
    "": _FRIENDS_BY_DEFAULT,
    "public": PUBLIC,
    "friends": CONTACTS,
    "closefriends": CONTACTS,
    "private": PRIVATE,
}
_RELATIONS = {
    "friends": Relation.FRIEND,
    "followers": Relation.FOLLOWER,
    "following": Relation.FOLLOWING,
}
_COMPANIONS = re.compile(r"\s*—[^—]*$")
_AT_VENUE_DEGREES = 0.003  # about 300 m

_OFFERS = usual_offers(DELETE_FROM_MENU, without=EDITING)


class Swarm(LaidOutImporter):
    id = "swarm"
    title = "Swarm"
    offers = _OFFERS
    kinds: ClassVar = {
        "checkins": FileKind(r"checkins?\d*\.json", holds('"createdAt":', '"timeZoneOffset":')),
        "users": FileKind(r"users\.json"),
        "tips": FileKind(r"tips\d*\.json", holds(r'^\{"count":', '"venue":', r"foursquare\.com")),
        "comments": FileKind(r"comments\d*\.json"),
        "photos": FileKind(r"photos\d*\.json"),
        "visits": FileKind(r"(?:unconfirmed_)?visits\d*\.json", holds('"timeArrived":')),
    }
    others = r"[^/]+\.(?:json|csv)|readme\.\w+|pix/.+"
    harmless = r"readme\.\w+$|(?:venueRatings|expertise|stickers)\d*\.json$"

    def owners(self, files: Files) -> Iterator[str]:
        return (text_of(json_in(member)["self"]["id"]) for member in files["users"])

    def read(self, tree: Tree) -> Iterator[Record]:
        history, files = _History(tree), self.sort(tree)
        yield from files.read(
            {
                "users": history.read_users,
                "checkins": history.read_checkins,
                "photos": history.read_photos,
                "tips": history.read_tips,
                "comments": history.read_comments,
                "visits": history.read_visits,
            }
        )
        yield from history.finish()
        yield from files.require("checkins", "checkins1.json")
        yield from missing_pages(files["checkins"])


class _CheckIn(NamedTuple):
    post: Post
    venue: str
    phone: Position | None


class _History:
    def __init__(self, tree: Tree) -> None:
        self._pictures = {member.basename: member.name for member in tree.find(r"pix/[^/]+")}
        self._ids = Ids(r"[0-9a-f]+")
        self._owner = ""
        self._people: dict[str, Person] = {}
        self._checkins: dict[str, _CheckIn] = {}
        self._photos: dict[str, list[str]] = defaultdict(list)
        self._private = array("d")
        self._labelled: dict[str, Counter[Position]] = defaultdict(Counter)

    def read_users(self, member: Member) -> Iterator[Record]:
        users = json_in(member)
        if users.keys().isdisjoint({"self", *_RELATIONS}):
            raise ValueError("no users")
        for key, relation in _RELATIONS.items():
            for person in map(_person, _items(users.get(key) or [])):
                self._people[person.id] = person
                yield Contact(person, relation, PROBABLY_PUBLIC)
        owner = users.get("self") or {}
        self._owner, contact = text_of(owner.get("id")), owner.get("contact") or {}
        twitter = text_of(contact.get("twitter"))
        shown = {
            FieldKind.NAME: _person(owner).name,
            FieldKind.USERNAME: owner.get("handle"),
            FieldKind.BIO: owner.get("bio"),
            FieldKind.CITY: owner.get("homeCity"),
            FieldKind.LINK: twitter and f"https://twitter.com/{twitter}",
        }
        yield from profile(PROBABLY_PUBLIC, shown)
        hidden = {
            FieldKind.EMAIL: owner.get("email") or contact.get("email"),
            FieldKind.PHONE: contact.get("phone"),
            FieldKind.BIRTHDAY: birthday(owner.get("birthday")),
        }
        yield from profile(PRIVATE, hidden)

    def read_checkins(self, member: Member) -> Iterator[Record]:
        return _each(member, "createdAt", self._checkin)

    def read_photos(self, member: Member) -> Iterator[Record]:
        def listed(item: Any, when: Moment | None) -> Iterator[Record]:
            checkin = text_of(item.get("relatedItemUrl")).rpartition("/")[2]
            yield self._photo(item, when, checkin)

        return _each(member, "createdAt", listed)

    def read_tips(self, member: Member) -> Iterator[Record]:
        def tip(item: Any, when: Moment | None) -> Iterator[Record]:
            id, place = self._ids.of("tip", when, item.get("id")), _venue(item, PUBLIC)
            yield post_at(when, id, PUBLIC, text_of(item["text"]), place=place)

        return _each(member, "createdAt", tip)

    def read_comments(self, member: Member) -> Iterator[Record]:
        ids = Ids()

        def comment(item: Any, when: Moment | None) -> Iterator[Record]:
            text = text_of(item.get("comment"))
            if text and self._owner in ("", text_of(item.get("userId"))):
                id = ids.of("comment", when)
                yield post_at(when, id, PROBABLY_CONTACTS, text, PostKind.COMMENT)

        return _each(member, "time", comment)

    def read_visits(self, member: Member) -> Iterator[Record]:
        def visit(item: Any, when: Moment | None) -> list[Record]:
            axes = ("latitude", "longitude") if "latitude" in item else ("lat", "lng")
            if position := stated_position(*(item[axis] for axis in axes)):
                left = time_if_any(item.get("timeDeparted") or item.get("endTime"))
                for time in filter(None, {when.time if when else None, left}):
                    self._private.extend((time, *position))
                if (label := text_of(item.get("locationType")).casefold()) in ("home", "work"):
                    self._labelled[label][position] += 1
            return []

        items = _items(json_in(member))
        return each_dated(member, items, lambda it: it.get("timeArrived") or it["startTime"], visit)

    def finish(self) -> Iterator[Record]:
        fixes = defaultdict(list)
        for checkin in self._checkins.values():
            if checkin.venue and checkin.phone:
                fixes[checkin.venue].append(checkin.phone)
        venues = {venue: _most_central(positions) for venue, positions in fixes.items()}
        for checkin in self._checkins.values():
            yield self._placed(checkin, venues.get(checkin.venue))
        if self._private:
            yield track_of(self._private, "visits", PRIVATE)
        for label, positions in self._labelled.items():
            yield KnownPlace(label, *_most_central(list(positions.elements())))
        if any(each.post.visibility is _FRIENDS_BY_DEFAULT for each in self._checkins.values()):
            yield Notice(
                "Check-ins that state no audience are judged as shown to friends, which is Swarm's "
                "default. If you shared them further, use --audience public."
            )

    def _checkin(self, item: Any, when: Moment | None) -> Iterator[Record]:
        stated = "private" if item.get("private") else text_of(item.get("visibility")).casefold()
        shown = _AUDIENCES.get(stated, ASSUMED_PUBLIC)
        minutes = item.get("timeZoneOffset")
        if when and minutes is not None and abs(int(minutes)) * 60 <= NO_ZONE_SLACK:
            when = when._replace(utc_offset=int(minutes) * 60)
        people = {person.id: person for person in map(_person, list_of(item.get("with")))}
        for entity in list_of(item.get("entities")):
            if entity.get("type") == "user" and (other := text_of(entity["id"])) not in people:
                people[other] = self._people.get(other, Person(id=other))
        shout = text_of(item.get("shout"))
        post = post_at(
            when,
            self._ids.of("checkin", when, item.get("id")),
            shown,
            _COMPANIONS.sub("", shout) if people else shout,
            place=_venue(item, shown),
            tagged=tuple(people.values()),
        )
        venue = text_of((item.get("venue") or {}).get("id"))
        # A garbled position is counted as a fault, but loses neither the post nor its photos.
        self._checkins[post.id] = _CheckIn(post, venue, None)
        for photo in list_of((item.get("photos") or {}).get("items")):
            yield self._photo(photo, when, post.id)
        phone = stated_position(item.get("lat"), item.get("lng"))
        self._checkins[post.id] = _CheckIn(post, venue, phone)

    def _photo(self, item: Any, when: Moment | None, checkin: str) -> Photo:
        """The photo, public unless it says otherwise since it shows on the venue's page."""
        id = self._ids.of("photo", when, item.get("id"))
        self._photos[checkin].append(id)
        stated = text_of(item.get("visibility")).casefold() or "unstated"
        member = self._pictures.get(text_of(item.get("suffix")).rpartition("/")[2], "")
        return photo_at(when, id, _AUDIENCES.get(stated, PROBABLY_PUBLIC), member)

    def _placed(self, checkin: _CheckIn, venue: Position | None) -> Post:
        """The post at its venue. A phone far from it, as in a late check-in, stays private."""
        post, place, phone = checkin.post, checkin.post.place, checkin.phone
        if place and place.lat is not None and place.lon is not None:
            venue = place.lat, place.lon
        if phone and venue and math.dist(phone, venue) > _AT_VENUE_DEGREES:
            if post.time:
                self._private.extend((post.time, *phone))
            phone = None
        if (position := phone or venue) and (place is None or place.lat is None):
            place = place or Place(post.visibility, PlaceKind.DEVICE)
            place = replace(place, lat=position[0], lon=position[1])
        return replace(post, place=place, photos=tuple(dict.fromkeys(self._photos[post.id])))


def _each(member: Member, date_key: str, convert: Any) -> Iterator[Record]:
    return each_dated(member, _items(json_in(member)), lambda item: item[date_key], convert)


def _items(content: Any) -> Iterator[Any]:
    """The records in any of the wrappers that the export and backup tools put around them."""
    if isinstance(content, list):
        for each in content:
            yield from _items(each)
        return
    wrappers = ("response", "checkins", "items") if isinstance(content, dict) else ()
    if wrapper := next((key for key in wrappers if key in content and "id" not in content), None):
        yield from _items(content[wrapper])
    else:
        yield content


def _person(user: Any) -> Person:
    name = joined(user.get("firstName"), user.get("lastName"), by=" ")
    return Person(name, id=text_of(user.get("id")))


def _venue(item: Any, shown: Visibility) -> Place | None:
    if not (venue := item.get("venue")):
        return None
    location = venue.get("location") or {}
    lat, lon = stated_position(location.get("lat"), location.get("lng")) or (None, None)
    category = next((text_of(each.get("name")) for each in list_of(venue.get("categories"))), "")
    name, address = text_of(venue.get("name")), text_of(location.get("address"))
    return Place(shown, PlaceKind.VENUE, lat, lon, name, category, address)


def _most_central(positions: list[Position]) -> Position:
    middle = [median(axis) for axis in zip(*positions, strict=True)]
    return min(positions, key=lambda position: math.dist(position, middle))


PLUGINS = [Swarm()]
