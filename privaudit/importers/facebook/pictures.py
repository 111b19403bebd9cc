"""Facebook's albums, loose photos and videos, and profile pictures."""

import html
import re
from collections.abc import Iterator
from functools import partial

import msgspec
from msgspec import Raw, Struct

from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.leftovers import unknown_keys
from privaudit.importers.common.meta.cards import Card
from privaudit.importers.common.meta.json_records import cleaned, each_record
from privaudit.importers.common.meta.labels import label_key, media_in
from privaudit.importers.common.meta.media_items import MediaItem
from privaudit.importers.common.meta.page import is_page, top_of
from privaudit.importers.facebook.context import FacebookContext
from privaudit.importers.facebook.pages import post_record
from privaudit.importers.facebook.shapes import PostRecord
from privaudit.model.records import ASSUMED_PUBLIC, Record

_TITLE = re.compile(r"<title>([^<]*)")
_PROFILE_ALBUMS = (
    "profile pictures",
    "profilbilder",
    "photos de profil",
    "fotos del perfil",
    "fotos de perfil",
    "fotos do perfil",
    "immagini del profilo",
    "profielfoto's",
    "profilbilleder",
    "zdjęcia profilowe",
)


class _Album(Struct):
    photos: list[Raw]
    name: str | None = None
    description: str | None = None


def read_album(context: FacebookContext, member: Member) -> Iterator[Record]:
    """`cover_photo` only repeats one of the photos."""
    if is_page(member):
        title = _TITLE.search(top_of(member))
        return _read_page(context, member, html.unescape(title[1]) if title else "")
    album: _Album = json_in(member, _Album)

    def add(raw: Raw) -> tuple[()]:
        # The album's own words go with its first picture.
        words = (album.name, album.description) if raw is album.photos[0] else ()
        _add(context, msgspec.json.decode(raw, type=MediaItem), album.name, *words)
        return ()

    if not album.photos:
        return unknown_keys(member, [{"name": album.name, "description": album.description}])
    return each_item(member, album.photos, add)


def read_pictures(context: FacebookContext, member: Member) -> Iterator[Record]:
    if is_page(member):
        return _read_page(context, member, "")
    return each_record(member, MediaItem, lambda item: _add(context, item, item.title))


def _read_page(context: FacebookContext, page: Member, album: str) -> Iterator[Record]:
    def add(card: Card) -> None:
        if not (card.pictures or card.date):
            raise ValueError("not a picture")
        for item in card.media_items():
            _add(context, item, album or card.heading)

    return context.each_card(page, add)


def read_profile_updates(context: FacebookContext, member: Member) -> Iterator[Record]:
    """Adds profile pictures and cover photos. A picture's title is the name of its album."""

    def add(record: PostRecord) -> None:
        if record.timestamp is None and record.label_values is None:
            raise ValueError("not an update")
        is_new_picture = "profile picture" in label_key(record.title)
        for item in (each.media for each in record.attached() if each.media):
            _add(context, item, _PROFILE_ALBUMS[0] if is_new_picture else item.title)
        for media in media_in(record.label_values or ()):
            context.collector.add_picture(media, ASSUMED_PUBLIC)

    return context.each(member, PostRecord, add, partial(post_record, context))


def _add(context: FacebookContext, item: MediaItem, album: str | None, *words: str | None) -> None:
    media = item.media()
    texts = filter(None, map(cleaned, (*words, item.description)))
    media.captions = tuple(context.without_markup(text)[0] for text in texts)
    media.is_profile = label_key(album) in _PROFILE_ALBUMS
    # A profile picture is shown to everyone, even when the posts are for friends only.
    context.collector.add_picture(media, PROBABLY_PUBLIC if media.is_profile else ASSUMED_PUBLIC)
