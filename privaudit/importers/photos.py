"""Loose photos and videos, judged as about to be shared as they are."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from privaudit.archive.tree import Tree
from privaudit.importers.contract import Importer
from privaudit.media.metadata import Metadata, is_media
from privaudit.media.moments import read_moments
from privaudit.model.actions import Action, Offer, RecordKind
from privaudit.model.records import ASSUMED_PUBLIC, EmbeddedPlace, Photo, Record
from privaudit.model.values import record_id

_SCRUB = "`privaudit scrub FILES -o FOLDER` writes copies {}. Share only those."
_PHOTO = (RecordKind.PHOTO,)


class LoosePhotos(Importer):
    id = "photos"
    title = "Photo files"
    confirmed = True
    loose = True
    reads_media = True
    offers = (
        *(
            Offer(action, _SCRUB.format("without them"), _PHOTO)
            for action in (Action.UNLOCATE, Action.STRIP, Action.UNTAG)
        ),
        Offer(Action.COVER, _SCRUB.format("with those parts painted over"), _PHOTO),
        Offer(
            Action.CROP,
            "Share a cropped copy of each. Blurring and face-cloaking tools do not hold.",
            _PHOTO,
        ),
        Offer(Action.DELETE, "Leave them out of what you share.", _PHOTO),
    )

    def locate(self, tree: Tree) -> list[str]:
        return [member.name for member in tree if is_media(member)]

    def read(self, tree: Tree) -> Iterator[Record]:
        taken: Counter[str] = Counter()
        for files in read_moments(tree):
            for file in files:
                yield from file.unread()
            if files[0].digest:
                key = _key(files[0])
                taken[key] += 1
                yield _photo(record_id(key, taken[key]), files)


def _key(file: Metadata) -> str:
    # A sidecar holds so little that its position could be guessed back from a digest.
    return f"sidecar {file.time}" if file.is_sidecar else file.digest


def _photo(id: str, files: list[Metadata]) -> Photo:
    photo = _merged(files).photo(id, ASSUMED_PUBLIC)
    if photo.place is None:
        return photo
    place = EmbeddedPlace(
        **asdict(photo.place),
        members=tuple(file.member for file in files if file.position),
        positions=tuple(file.position for file in files if file.position),
    )
    return replace(photo, place=place)


def _merged(files: list[Metadata]) -> Metadata:
    """What the files of one moment say together. A sidecar holds corrections, so it goes first."""
    if len(files) == 1:
        return files[0]
    ranked = sorted(files, key=lambda file: not file.is_sidecar)

    def first(field: str) -> Any:
        return next(
            filter(None, (getattr(file, field) for file in ranked)), getattr(files[0], field)
        )

    dated = min(ranked, key=lambda file: (file.time is None, file.time_slack))
    return replace(
        files[0],
        **{field: first(field) for field in ("position", "model", "serial", "owner", "faces")},
        names=tuple(dict.fromkeys(name for file in ranked for name in file.names)),
        texts=tuple(dict.fromkeys(text for file in ranked for text in file.texts)),
        time=dated.time,
        utc_offset=dated.utc_offset,
        time_slack=dated.time_slack,
    )


PLUGINS = [LoosePhotos()]
