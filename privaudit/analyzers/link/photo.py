"""`link.photo`: the same face, the same picture or the same camera on two accounts."""

import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.common.faces import SAME_PERSON_DISTANCE, as_vectors
from privaudit.analyzers.common.pictures import same_pictures
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Evidence, Rule
from privaudit.model.records import Photo
from privaudit.model.wording import counted, listed

PHOTO = Rule(
    "link.photo",
    "The same face, picture or camera on two accounts",
    why="A reverse image search finds a reused picture in seconds, and a face search finds the "
    "same face. A camera's serial number ties together every photo that carries it.",
    method="Compares the main faces of the profile photos, looks for pictures that are the same "
    "apart from size and compression, and compares camera models and serial numbers.",
    remedy="Use a profile picture without your face, and never post one picture on both accounts.",
)

FACES_FILE = Path(__file__).with_name("photo.json")
_MOST_FACES = 30
_MOST_FOR_FACE = 12.0
# Estimated log ratios. Strangers share memes, so one reused picture does not settle it.
_FOR_PROFILE_PICTURE, _FOR_PICTURE, _FOR_CAMERA, _MOST = 8.0, 4.0, 12.0, 20.0
_FEWEST_SERIAL_SYMBOLS = 3
_PLACEHOLDER_SERIALS = ("unknown", "none", "n/a", "0123456789", "123456789", "1234567890")

PhotoPair = tuple[Photo, Photo]


class FaceScale(msgspec.Struct, frozen=True):
    """What the distance between two faces means."""

    slope: float
    intercept: float
    unrelated: Calibration

    def log_ratio(self, distance: float, tries: int = 1) -> float:
        """Of the closest among `tries` pairs of faces."""
        return min(self.slope * distance + self.intercept - math.log(tries), _MOST_FOR_FACE)

    def unrelated_in(self, tries: int) -> Calibration:
        """Each try is another chance for a stranger's face to be close."""
        return Calibration(
            tuple(score - math.log(tries) for score in self.unrelated.scores),
            tuple(min(rate * tries, 1.0) for rate in self.unrelated.rates),
        )


class ClosestFaces(NamedTuple):
    photos: PhotoPair
    distance: float
    tries: int


@cache
def _face_scale() -> FaceScale:
    return msgspec.json.decode(FACES_FILE.read_bytes(), type=FaceScale)


@derived_from("placeless_photos")
def _portraits(account: Account) -> list[tuple[Photo, bytes]]:
    """The latest profile photos, each with its largest face."""
    found = []
    for photo in account.photos:
        if photo.is_profile and (faces := [face for face in photo.faces if face.vector]):
            found.append((photo, max(faces, key=lambda face: face.width * face.height).vector))
    return found[-_MOST_FACES:]


def closest_faces(first: Account, second: Account) -> ClosestFaces | None:
    mine, theirs = _portraits(first), _portraits(second)
    if not (mine and theirs):
        return None
    one, other = (as_vectors([vector for _, vector in side]) for side in (mine, theirs))
    distances = np.linalg.norm(one[:, None] - other, axis=2)
    row, column = divmod(int(distances.argmin()), len(theirs))
    return ClosestFaces((mine[row][0], theirs[column][0]), float(distances.min()), distances.size)


@derived_from("placeless_photos")
def _by_camera(account: Account) -> dict[tuple[str, str], list[Photo]]:
    found: dict[tuple[str, str], list[Photo]] = {}
    for photo in account.photos:
        if photo.camera:
            serial = photo.camera.serial.strip().casefold()
            if len(set(serial)) >= _FEWEST_SERIAL_SYMBOLS and serial not in _PLACEHOLDER_SERIALS:
                found.setdefault((photo.camera.model.casefold(), serial), []).append(photo)
    return found


def _has_pixels(account: Account) -> bool:
    return any(photo.signature for photo in account.photos)


def _reused(first: Account, second: Account) -> list[PhotoPair]:
    """One pair for each picture, profile pictures first."""
    pairs = {
        each.second.id: (each.first, each.second)
        for each in same_pictures(first.photos, second.photos)
    }
    return sorted(pairs.values(), key=lambda pair: not _is_profile_picture(pair))


def _is_profile_picture(pair: PhotoPair) -> bool:
    return pair[0].is_profile or pair[1].is_profile


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    faces = closest_faces(first, second)
    mine, theirs = _by_camera(first), _by_camera(second)
    cameras = [camera for camera in mine if camera in theirs]
    if not (faces or cameras or (_has_pixels(first) and _has_pixels(second))):
        return NothingToCompare("one account has no pictures that were looked at")
    reused = _reused(first, second)
    estimate = _FOR_CAMERA * bool(cameras) + sum(
        _FOR_PROFILE_PICTURE if _is_profile_picture(pair) else _FOR_PICTURE for pair in reused
    )
    log_ratio, unrelated, portraits = min(estimate, _MOST), None, []
    if faces:
        scale = _face_scale()
        for_face = scale.log_ratio(faces.distance, faces.tries)
        # A reused portrait shows the same face, so the two are not added.
        log_ratio = max(log_ratio, for_face) if estimate else for_face
        unrelated = None if estimate else scale.unrelated_in(faces.tries)
        portraits = [faces.photos] if for_face > 0 or faces.distance <= SAME_PERSON_DISTANCE else []
    shared = (
        ["what looks like the same face in their profile photos"] * len(portraits)
        + [counted(len(reused), "picture")] * bool(reused)
        + ["a camera's serial number"] * bool(cameras)
    )
    evidence = [
        Evidence.of(account.id, photo)
        for pair in (*portraits, *reused)
        for account, photo in zip((first, second), pair, strict=True)
    ] + [
        Evidence.of(account.id, photo, photo.camera.visibility if photo.camera else None)
        for camera in cameras
        for account, side in ((first, mine), (second, theirs))
        for photo in side[camera]
    ]
    return Match(
        log_ratio=log_ratio,
        unrelated=unrelated,
        summary=f"{first.label} and {second.label} share {listed(shared) or 'no picture'}.",
        advice=tuple(_advice(first, second, bool(portraits), len(reused), bool(cameras))),
        evidence=tuple(dict.fromkeys(evidence)),
        measures={
            "face_distance": round(faces.distance, 2) if faces else None,
            "reused_pictures": len(reused),
            "shared_cameras": len(cameras),
        },
    )


def _advice(
    first: Account, second: Account, face: bool, reused: int, camera: bool
) -> Iterator[str]:
    either = f"{first.label} or {second.label}"
    if face:
        yield (
            f"Give {either} a profile picture that shows no face and is used nowhere else, and "
            "delete its old ones."
        )
    if reused:
        yield (
            f"Delete the {counted(reused, 'shared picture')} from {either}, so that an image "
            "search does not lead from one to the other."
        )
    if camera:
        yield f"Remove the camera details from the photos of {either} before you share them."


SIGNAL = Signal(rule=PHOTO, name="pictures", needs=("placeless_photos",), compare=compare)
