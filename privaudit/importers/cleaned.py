"""Reads back what `scrub` wrote."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.guard import each_member
from privaudit.importers.contract import Importer
from privaudit.media.metadata import is_media, read_metadata
from privaudit.model.copies import COPY_FILE, COPY_VERSION, CopiedPhoto, CopiedRecord, Copy
from privaudit.model.errors import InputError
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    Contact,
    Person,
    Photo,
    Place,
    Post,
    Record,
    Unread,
    Visibility,
)
from privaudit.model.values import plausible_position, plausible_time, record_id


class _Header(msgspec.Struct):
    version: int
    id: str = ""


class CleanedCopy(Importer):
    id = "copy"
    title = "Cleaned copy"
    confirmed = True
    reads_media = True

    def locate(self, tree: Tree) -> set[str]:
        return tree.roots(r"privaudit-copy\.json$")

    def identify(self, tree: Tree) -> str:
        return _header(tree.find(COPY_FILE)[0]).id

    def read(self, tree: Tree) -> Iterator[Record]:
        unlisted = {member.name: member for member in tree if member.basename != COPY_FILE}
        yield from each_member(tree.find(COPY_FILE), lambda member: _records(member, unlisted))
        # Whatever was put in afterwards is handed over too.
        for name, member in unlisted.items():
            if is_media(member):
                found = read_metadata(member)
                yield from found.unread()
                yield found.photo(record_id(found.digest), ASSUMED_PUBLIC)
            else:
                yield Unread(name, "not part of the cleaned copy")


def _header(member: Member) -> _Header:
    header: _Header = json_in(member, _Header)
    return header


def _records(member: Member, files: dict[str, Member]) -> Iterator[Record]:
    if (version := _header(member).version) != COPY_VERSION:
        raise InputError(
            f"This cleaned copy has format version {version}, and this privaudit reads version "
            f"{COPY_VERSION}. Upgrade privaudit."
        )
    copy: Copy = json_in(member, Copy)

    def person(number: str) -> Person:
        """The person with that number in this copy only."""
        # Each copy numbers its people afresh, so a number is no name that two copies can share.
        return Person(id=f"{copy.id} {number}")

    for post in copy.posts:
        yield Post(
            post.id,
            _visibility(post),
            _time(post),
            post.kind,
            post.text,
            _place(post),
            tagged=tuple(map(person, post.tagged)),
            photos=post.photos,
            time_slack=post.time_slack,
        )
    for photo in copy.photos:
        yield from _photo(photo, files.pop(photo.file, None), tuple(map(person, photo.tagged)))
    for contact in copy.contacts:
        yield Contact(person(contact.person), contact.relation, Visibility(contact.audience))


def _photo(
    listed: CopiedPhoto, member: Member | None, tagged: tuple[Person, ...]
) -> Iterator[Record]:
    photo = Photo(listed.id, _visibility(listed), None)
    if member:
        # The file is read, not trusted: a rescan is the proof that it is clean.
        found = read_metadata(member)
        yield from found.unread()
        photo = found.photo(photo.id, photo.visibility)
    elif listed.file:
        yield Unread(listed.file, "missing from the copy")
    yield replace(
        photo,
        time=_time(listed),
        time_slack=listed.time_slack,
        place=photo.place or _place(listed),
        tagged=(*photo.tagged, *tagged),
    )


def _visibility(record: CopiedRecord) -> Visibility:
    return Visibility(record.audience, record.assumed, account_wide=True)


def _time(record: CopiedRecord) -> float | None:
    return plausible_time(record.time.timestamp()) if record.time else None


def _place(record: CopiedRecord) -> Place | None:
    if (place := record.place) is None:
        return None
    lat, lon = plausible_position(place.lat, place.lon) or (None, None)
    return Place(_visibility(record), place.kind, lat, lon, place.name)


PLUGINS = [CleanedCopy()]
