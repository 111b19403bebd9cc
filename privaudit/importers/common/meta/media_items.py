"""A picture or video as Meta's JSON lists it."""

from typing import Any

from msgspec import Struct

from privaudit.importers.common.meta.entries import Media
from privaudit.importers.common.meta.json_records import cleaned, unix_time
from privaudit.importers.common.values import is_malformed, repaired
from privaudit.model.values import plausible_position


class Exif(Struct, gc=False):
    latitude: Any = None
    longitude: Any = None
    taken_timestamp: Any = None
    camera_make: str | None = None
    camera_model: str | None = None
    upload_ip: str | None = None
    exif_data: "list[Exif] | None" = None
    """Until 2021 the fields sat beside this list instead of in it."""


class _MediaMetadata(Struct, gc=False):
    photo_metadata: Exif | None = None
    video_metadata: Exif | None = None


class MediaItem(Struct, gc=False):
    uri: str | None = None
    creation_timestamp: Any = None
    title: str | None = None
    description: str | None = None
    media_metadata: _MediaMetadata | None = None

    def media(self) -> Media:
        if self.uri is None and self.creation_timestamp is None and self.media_metadata is None:
            raise ValueError("not a media item")
        media = Media(repaired(self.uri), unix_time(self.creation_timestamp))
        if metadata := self.media_metadata:
            media.is_video = metadata.video_metadata is not None
            for outer in filter(None, (metadata.photo_metadata, metadata.video_metadata)):
                for exif in (outer, *(outer.exif_data or ())):
                    _add_exif(media, exif)
        return media


def _add_exif(media: Media, exif: Exif) -> None:
    if exif.latitude is not None or exif.longitude is not None:
        media.has_bad_position |= is_malformed(exif.latitude, exif.longitude)
        media.position = media.position or plausible_position(exif.latitude, exif.longitude)
    if exif.taken_timestamp:
        media.taken = unix_time(exif.taken_timestamp)
    if exif.camera_make or exif.camera_model:
        media.camera = cleaned(f"{exif.camera_make or ''} {exif.camera_model or ''}")
    media.ip = media.ip or exif.upload_ip or ""
