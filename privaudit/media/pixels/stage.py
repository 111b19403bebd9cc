"""Fills the owner's photos with what their pixels show, and says what was left out."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from privaudit.archive.tree import Member, Tree
from privaudit.media.metadata import extension_of, read_metadata
from privaudit.media.pixels.cache import Cache
from privaudit.media.pixels.extractors import SMALLEST_SIDE, Search, Sight
from privaudit.media.pixels.models import (
    HOG,
    can_find_faces,
    can_read_text,
    choose_detector,
)
from privaudit.media.pixels.survey import Picture, survey
from privaudit.model.account import Account
from privaudit.model.errors import UsageError
from privaudit.model.progress import Progress
from privaudit.model.records import Face, Notice, Photo, Unread
from privaudit.model.wording import counted
from privaudit.request import Options

_PICTURE_ENDINGS = {"jpg", "jpeg", "png", "heic", "heif", "webp", "avif", "tif", "tiff"}
_HOG_NOTICE = Notice(
    "The built-in face finder misses about 3 in 10 faces, mostly small or turned ones. "
    "`privaudit models fetch` gets a better one, which misses about 1 in 10."
)
_YUNET_NOTICE = Notice("The downloaded face finder was used. It misses about 1 in 10 faces.")
_NO_DLIB_NOTICE = Notice(
    "Faces were not checked: dlib, which finds them, has no build for this system."
)
_TEXT_OFF_NOTICE = Notice(
    "Text and codes in pictures were not read (--no-picture-text). A label, a badge or a "
    "screenshot could give away what this report misses."
)
_NO_READER = (
    "their text was not read, since its libraries have no build for this system or this Python; "
    "install privaudit on Python 3.13, or accept this with --no-picture-text"
)


class PixelStage:
    """Runs the extractors that the options ask for and that this system has."""

    def __init__(self, options: Options) -> None:
        faces = choose_detector(options.models) if options.faces and can_find_faces() else None
        self._search = Search(faces, options.picture_text and can_read_text())
        self._options = options

    def supplied(self) -> dict[str, str | bytes | bool]:
        """For analyzers, each only if it applies: the face detector, the owner's face, and text."""
        found: dict[str, str | bytes | bool] = {}
        if self._search.faces:
            found["pixels"] = self._search.faces.name
            if own_face := self._own_face():
                found["me"] = own_face
        if self._search.text:
            found["picture_text"] = True
        return found

    def fill(self, exports: Sequence[tuple[Account, Tree]], progress: Progress) -> list[Account]:
        """All accounts are read in one go, so a picture that two of them hold is decoded once."""
        pictures = {
            (account.id, photo.id): Picture(member, photo.faces)
            for account, tree in exports
            for photo, member in with_files(filter(_is_still, account.photos), tree)
        }
        sights = {}
        if pictures and self._search.name:
            folder = self._options.cache
            cache = None if folder is None else Cache(Path(folder), self._search)
            jobs = self._options.jobs
            found = survey(list(pictures.values()), self._search, cache, jobs, progress)
            sights = dict(zip(pictures, found, strict=True))
        first = next((id for id, _ in pictures), None)
        accounts = (_filled(account, sights) for account, _ in exports)
        return [self._with_limits(each) if each.id == first else each for each in accounts]

    def _with_limits(self, account: Account) -> Account:
        """Adds what holds for the whole run, so one account says it for all."""
        notices, unread = list(account.notices), list(account.unread)
        if self._search.faces:
            notices.append(_HOG_NOTICE if self._search.faces == HOG else _YUNET_NOTICE)
        elif self._options.faces:
            notices.append(_NO_DLIB_NOTICE)
        if not self._options.picture_text:
            notices.append(_TEXT_OFF_NOTICE)
        elif not self._search.text:
            unread.append(Unread("pictures", _NO_READER))
        return account.changed(notices=tuple(notices), unread=tuple(unread))

    def _own_face(self) -> bytes | None:
        """The vector of the main face in the `--me` photo, or None if `--me` is not a file."""
        me = self._options.me
        if me is None:
            return None
        path = Path(me)
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a very long name)
            if extension_of(path.name) in _PICTURE_ENDINGS:
                raise UsageError("The --me photo does not exist. Check the path.")
            return None
        member = Member(path.name, path.stat().st_size, lambda: path.open("rb"))
        (sight,) = survey([Picture(member)], Search(self._search.faces))
        if sight.fault:
            raise UsageError(f"The --me photo was not read: {sight.fault}. Choose another photo.")
        if not (clear := [face for face in sight.faces if face.vector]):
            raise UsageError(
                "The --me photo shows no clear face. Choose one of you from the front, close up."
            )
        return max(clear, key=prominence).vector


def prominence(face: Face) -> float:
    """Large and near the middle."""
    return face.width * (1 - math.hypot(face.x - 0.5, face.y - 0.5))


def _is_still(photo: Photo) -> bool:
    return not photo.is_video and extension_of(photo.member) != "xmp"


def with_files(photos: Iterable[Photo], tree: Tree) -> Iterator[tuple[Photo, Member]]:
    """Two folders given together can each hold a different IMG_0001.jpg."""
    files, claims = defaultdict(list), defaultdict(list)
    for member in tree:
        files[member.name].append(member)
    for photo in photos:
        claims[photo.member].append(photo)
    for name, claimants in claims.items():
        if len(files[name]) > 1 and len(claimants) > 1:
            yield from _told_apart(claimants, files[name])
        elif files[name]:
            yield from ((photo, files[name][0]) for photo in claimants)


def _told_apart(photos: list[Photo], namesakes: list[Member]) -> Iterator[tuple[Photo, Member]]:
    described = ((read_metadata(member), member) for member in namesakes)
    free = list({file.digest: (file, member) for file, member in described}.values())
    for photo in photos:
        fits = [(file.time == photo.time) + (file.size == photo.size) for file, _ in free]
        yield photo, free.pop(fits.index(max(fits)))[1] if free else namesakes[0]


def _filled(account: Account, sights: dict[tuple[str, str], Sight]) -> Account:
    if not account.photos:
        return account
    photos, gaps = [], []
    listed = {gap.member for gap in account.unread}
    for photo in account.photos:
        sight = sights.get((account.id, photo.id))
        if sight and not sight.fault:
            photo = _with_sight(photo, sight)
        elif sight and photo.member not in listed:
            listed.add(photo.member)
            gaps.append(Unread(photo.member, sight.fault))
        photos.append(photo)
    return account.changed(
        photos=tuple(photos),
        unread=(*account.unread, *gaps),
        notices=(*account.notices, *_not_searched(photos)),
    )


def _with_sight(photo: Photo, sight: Sight) -> Photo:
    """Whoever can see a photo can read what it shows."""
    read = (replace(each, visibility=photo.visibility) for each in sight.inscriptions)
    return replace(
        photo,
        faces=sight.faces,
        size=sight.size,
        signature=sight.signature,
        inscriptions=(*photo.inscriptions, *read),
    )


def _not_searched(photos: list[Photo]) -> Iterator[Notice]:
    sizes = (photo.size for photo in photos if photo.signature and photo.size)
    if count := sum(min(size) < SMALLEST_SIDE for size in sizes):
        yield Notice(
            f"Not searched for faces: {counted(count, 'picture')} under {SMALLEST_SIDE} pixels "
            "wide or high."
        )
    if count := sum(not photo.member and not photo.is_video for photo in photos):
        yield Notice(f"Not looked at: {counted(count, 'picture')} whose file the export lacks.")
    if count := sum(photo.is_video for photo in photos):
        yield Notice(
            f"The frames and sound of videos are not read: {counted(count, 'video')} may show "
            "faces, text or places that this report misses."
        )
