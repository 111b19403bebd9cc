"""`link.photo`: the same face, the same picture or the same camera on two accounts."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.common.faces import SAME_PERSON_DISTANCE, as_vectors, people_in
from privaudit.analyzers.common.pictures import same_pictures
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.rules import PHOTO
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.model.account import Account, derived_from
from privaudit.model.actions import Action
from privaudit.model.findings import Evidence
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import Photo
from privaudit.model.wording import counted, listed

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
    estimate = (_FOR_CAMERA if cameras else 0) + sum(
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
    shared = ["what looks like the same face in their profile photos"] if portraits else []
    if reused:
        shared.append(counted(len(reused), "picture"))
    if cameras:
        shared.append("a camera's serial number")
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
    steps = []
    if face:
        steps.append("use a profile picture without your face, and delete the old ones")
    if reused:
        steps.append(f"delete the {counted(reused, 'picture')} that {first.label} also has")
    if camera:
        steps.append("remove the camera details from the photos")
    if steps:
        yield f"On {second.label}, {listed(steps)}."
        yield "Never post one picture on both accounts, as an image search finds it in seconds."


def _fixes(match: Match, scene: Scene) -> Iterator[Fix]:
    if match.measures["shared_cameras"]:
        yield from fixes_for(Action.STRIP, match.evidence)
    alike = [item for each in scene.accounts for item in _same_face(each, match.evidence)]
    yield from fixes_for(Action.DELETE, [*match.evidence, *alike])


def _same_face(account: Account, evidence: Sequence[Evidence]) -> list[Evidence]:
    """We compare profile photos, but a face search finds that face in any photo."""
    ids = {item.record for item in evidence if item.account == account.id}
    people = people_in(account)
    shown: list[tuple[int, int]] = []
    for photo, present in zip(account.photos, people.in_photo, strict=True):
        if photo.id in ids and photo.is_profile and photo.faces:
            main = max(photo.faces, key=lambda face: face.width * face.height)
            shown += people.appearances[present[photo.faces.index(main)]]
    return [Evidence.of(account.id, account.photos[at]) for at, _ in shown]


SIGNAL = Signal(
    rule=PHOTO, name="pictures", needs=("placeless_photos",), compare=compare, fixes=_fixes
)
