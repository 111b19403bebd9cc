"""Mastodon's archive, which states the audience of every post."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar
from urllib.parse import urlsplit

import msgspec

from privaudit.archive.faults import READ_FAULTS
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.builders import Ids, photo_at, post_at, profile
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.dated import each_dated
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, columns, holds
from privaudit.importers.common.offers import DELETE_FROM_MENU, EDITING, usual_offers
from privaudit.importers.common.tables import read_table
from privaudit.importers.common.values import html_text, joined, text_of
from privaudit.model.actions import Action, Offer
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Contact,
    FieldKind,
    Notice,
    Person,
    PostKind,
    Record,
    Relation,
    Visibility,
)
from privaudit.model.values import record_id

_EVERYONE = frozenset(("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public"))

_OFFERS = usual_offers(
    DELETE_FROM_MENU,
    Offer(
        Action.HIDE_CONTACTS,
        "Preferences > Public profile > Privacy and reach > do not show follows and followers.",
    ),
    Offer(
        Action.MAKE_PRIVATE,
        "Preferences > Public profile > Privacy and reach > do not accept followers "
        "automatically. Then remove those you do not know. Public posts stay public.",
    ),
    without=EDITING,  # Readers can open a post's earlier versions.
)


class _Outbox(msgspec.Struct, rename="camel"):
    ordered_items: list[msgspec.Raw]


class Mastodon(LaidOutImporter):
    id = "mastodon"
    title = "Mastodon"
    offers = _OFFERS
    kinds: ClassVar = {
        "actor": FileKind(r"actor\.json", holds(r"^\{", '"preferredUsername":')),
        "outbox": FileKind(r"outbox\.json", holds(r"^\{", r'"orderedItems":\[\{|"outbox\.json"')),
        "following": FileKind(r"following_accounts\.csv", columns("Account address")),
    }
    others = r"(?:likes|bookmarks)\.json|(?:avatar|header)\.\w+|media_attachments/.+"
    whole = "outbox"
    harmless = r"(?:likes|bookmarks)\.json$|media_attachments/.+\.(?:mp3|ogg|wav|flac|opus)$"

    def owners(self, files: Files) -> Iterator[str]:
        for member in files["actor"]:
            yield text_of(json_in(member)["id"])
        if not files["actor"]:
            for member in files["outbox"]:
                for raw in json_in(member, _Outbox).ordered_items[:1]:
                    yield text_of(msgspec.json.decode(raw)["actor"])

    def read(self, tree: Tree) -> Iterator[Record]:
        files = self.sort(tree)
        stored = {_stored_name(m.name): m.name for m in tree.find("media_attachments/.+")}
        is_locked = bool(files["actor"]) and all(map(_is_locked, files["actor"]))
        # An unlocked account accepts any follower at once.
        outbox = partial(_outbox, stored, CONTACTS if is_locked else ASSUMED_PUBLIC)
        yield from files.read({"actor": _actor, "outbox": outbox, "following": _following})
        for member in tree.find(r"avatar\.\w+")[:1]:
            yield photo_at(None, record_id("profile"), PUBLIC, member.name, is_profile=True)
        yield from files.require("outbox", "outbox.json")


def _is_locked(actor: Member) -> bool:
    try:
        return json_in(actor).get("manuallyApprovesFollowers") is True
    except READ_FAULTS:
        return False  # Reading meets the same fault, and lists it.


def _stored_name(address: str) -> str:
    """The path below media_attachments/, without a server's storage folder before it."""
    return address.partition("media_attachments/")[2]


def _several(value: Any) -> list[Any]:
    """As a list, since ActivityPub allows a single value in place of one."""
    return value if isinstance(value, list) else [value] if value else []


def _actor(member: Member) -> Iterator[Record]:
    actor = json_in(member)
    bio, links = html_text(actor.get("summary"))
    rows = [
        (row.get("name"), *html_text(row.get("value"))) for row in _several(actor.get("attachment"))
    ]
    elsewhere = (*_several(actor.get("alsoKnownAs")), actor.get("movedTo"))
    shown = {
        FieldKind.USERNAME: actor["preferredUsername"],
        FieldKind.NAME: actor.get("name"),
        FieldKind.BIO: joined(bio, *(joined(name, text, by=": ") for name, text, _ in rows)),
        FieldKind.LINK: (*links, *(link for *_, some in rows for link in some), *elsewhere),
    }
    yield from profile(PUBLIC, shown)
    if actor.get("manuallyApprovesFollowers") is False:
        yield Notice("Anyone can follow this account, so posts for followers are judged as public.")


def _audience(activity: Any, note: Any, followers: Visibility) -> Visibility:
    addressed = [
        text_of(each)
        for source in (activity, note)
        for key in ("to", "cc")
        for each in _several(source.get(key))
    ]
    if not _EVERYONE.isdisjoint(addressed):
        return PUBLIC
    if any(each.endswith("/followers") for each in addressed):
        return followers
    return PRIVATE if "to" in activity or "to" in note else PROBABLY_PUBLIC


def _outbox(stored: dict[str, str], followers: Visibility, member: Member) -> Iterator[Record]:
    ids = Ids(r"\d+")

    def status(activity: Any, when: Moment | None) -> Iterator[Record]:
        note = activity["object"]
        if activity["type"] == "Announce":
            shown = _audience(activity, {}, followers)
            yield post_at(when, ids.of("boost", when), shown, kind=PostKind.REPOST)
            return
        shown = _audience(activity, note, followers)
        stated = text_of(note.get("id")).rpartition("/")[2]
        id = ids.of("status", when, stated)
        text, links = html_text(note["content"])
        attached = _several(note.get("attachment"))
        answers = _several(note.get("oneOf") or note.get("anyOf"))
        photos = [
            photo_at(
                when,
                record_id(id, number),
                shown,
                stored.get(_stored_name(text_of(each.get("url"))), ""),
                is_video=text_of(each.get("mediaType")).startswith("video"),
            )
            for number, each in enumerate(attached)
            if not text_of(each.get("mediaType")).startswith("audio")
        ]
        yield post_at(
            when,
            id,
            shown,
            joined(note.get("summary"), text, *(each.get("name") for each in attached + answers)),
            links=links,
            native_id=id if id == stated else "",
            mentioned=tuple(_mentioned(note)),
            photos=tuple(photo.id for photo in photos),
        )
        yield from photos

    activities = map(msgspec.json.decode, json_in(member, _Outbox).ordered_items)
    return each_dated(member, activities, _published, status)


def _published(activity: Any) -> Any:
    return activity.get("published") or activity["object"]["published"]


def _mentioned(note: Any) -> Iterator[Person]:
    for tag in _several(note.get("tag")):
        if tag.get("type") == "Mention":
            handle = text_of(tag["name"]).lstrip("@")
            # People on the owner's server are named without it.
            server = None if "@" in handle else urlsplit(text_of(tag.get("href"))).hostname
            yield Person(handle=joined(handle, server, by="@"))


def _following(member: Member) -> Iterator[Record]:
    for row in read_table(member, "Account address"):
        yield Contact(Person(handle=row["Account address"]), Relation.FOLLOWING, PROBABLY_PUBLIC)


PLUGINS = [Mastodon()]
