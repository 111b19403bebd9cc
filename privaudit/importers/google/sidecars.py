"""What Google Photos writes beside each picture and album."""

from collections.abc import Iterator
from typing import Any

import msgspec

from privaudit.archive.faults import UnreadableError
from privaudit.archive.limits import check_record
from privaudit.archive.tree import Member
from privaudit.importers.common.contents import json_in
from privaudit.importers.google.layout import EXTRAS
from privaudit.model.records import Record
from privaudit.model.values import plausible_position, plausible_time

_CLOCK_ERROR = 2 * 86_400
_OTHERS_ORIGINS = ("fromPartnerSharing", "fromSharedAlbum")
_ALBUM_KEYS = {"title", "description", "access", "date", "location", "geoData", "enrichments"}


class Sidecar(msgspec.Struct, frozen=True, gc=False):
    title: str
    time: float | None
    position: tuple[float, float] | None
    names: tuple[str, ...]
    is_shared: bool
    by_somebody_else: bool
    description: str


class Sidecars:
    def __init__(self) -> None:
        self.by_name: dict[str, Sidecar] = {}
        self.shared_folders: set[str] = set()

    def read(self, member: Member) -> Iterator[Record]:
        if member.basename.startswith(EXTRAS):
            return iter(())
        check_record(member.size)
        fields = json_in(member, dict)
        fields = fields.get("albumData", fields)
        # "access" is "protected" on nearly every album, so only comments prove sharing.
        is_shared = bool(fields.get("sharedAlbumComments"))
        if fields.keys() & {"photoTakenTime", "creationTime"}:
            self.by_name[member.name] = _sidecar(fields, is_shared)
        elif is_shared:
            self.shared_folders.add(member.name.rpartition("/")[0])
        elif fields and not fields.keys() & _ALBUM_KEYS:
            raise UnreadableError("layout not recognised")
        return iter(())


def _sidecar(fields: dict[str, Any], is_shared: bool) -> Sidecar:
    taken, uploaded = _time(fields.get("photoTakenTime")), _time(fields.get("creationTime"))
    if taken is None or (uploaded and taken > uploaded + _CLOCK_ERROR):
        taken = None
    origin = fields.get("googlePhotosOrigin") or ()
    return Sidecar(
        str(fields.get("title") or ""),
        taken,
        _position(fields.get("geoData")) or _position(fields.get("geoDataExif")),
        tuple(str(person["name"]) for person in fields.get("people") or () if person.get("name")),
        is_shared,
        any(key in origin for key in _OTHERS_ORIGINS),
        str(fields.get("description") or "").strip(),
    )


def _time(stamp: dict[str, Any] | None) -> float | None:
    return plausible_time(stamp.get("timestamp")) if stamp else None


def _position(place: dict[str, Any] | None) -> tuple[float, float] | None:
    if not place:
        return None
    return plausible_position(float(place["latitude"]), float(place["longitude"]))
