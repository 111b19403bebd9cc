"""A Facebook post as its JSON gives it."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from privaudit.importers.common.meta.collector import PostCollector
from privaudit.importers.common.meta.labels import Labelled
from privaudit.importers.common.meta.media_items import MediaItem
from privaudit.importers.common.values import Position, strings_in

ADDRESS_LABELS = ("address", "adresse", "dirección", "indirizzo", "endereço", "adres")


class Coordinate(Struct, gc=False):
    latitude: Any = None
    longitude: Any = None


class TaggedPlace(Struct, gc=False):
    name: str | None = None
    address: str | None = None
    coordinate: Coordinate | None = None
    creation_timestamp: Any = None

    def position(self, collector: PostCollector) -> Position | None:
        point = self.coordinate
        return collector.position(point.latitude, point.longitude) if point else None


class SharedLink(Struct, gc=False):
    url: str | None = None


class _Event(Struct, gc=False):
    place: TaggedPlace | None = None
    title: str | None = None
    description: str | None = None


class Attached(Struct, gc=False):
    media: MediaItem | None = None
    place: TaggedPlace | None = None
    external_context: SharedLink | None = None
    life_event: _Event | None = None
    text: Any = None
    poll: Any = None
    note: Any = None

    def texts(self) -> Iterator[str | None]:
        if self.media:
            yield self.media.description
        if self.life_event:
            yield from (self.life_event.title, self.life_event.description)
        if self.text or self.poll or self.note:
            yield from strings_in([self.text, self.poll, self.note], ("media", "cover_photo"))


class Attachment(Struct, gc=False):
    data: list[Attached] = []


class Comment(Struct, gc=False):
    comment: str | None = None
    timestamp: Any = None
    group: str | None = None


class Datum(Struct, gc=False):
    post: str | None = None
    comment: Comment | None = None
    name: str | None = None


class _Tag(Struct, gc=False):
    name: str = ""


class PostRecord(Labelled, gc=False):
    title: str | None = None
    name: str | None = None
    data: list[Datum] | None = None
    attachments: list[Attachment] | None = None
    tags: list[str | _Tag] | None = None
    media: list[MediaItem] | None = None

    def attached(self) -> list[Attached]:
        return [each for attachment in self.attachments or () for each in attachment.data]
