"""Gathers each code and plate across an account's photos, and what ties a plate to the owner."""

from collections import defaultdict
from typing import NamedTuple

from privaudit.analyzers.common.geometry import Floats, to_points
from privaudit.analyzers.common.lettering import cues
from privaudit.analyzers.common.lettering.documents import EntryKind
from privaudit.analyzers.common.lettering.entries import days_among, entries
from privaudit.analyzers.common.lettering.names import Owner
from privaudit.analyzers.common.nearby import records_near
from privaudit.analyzers.picture.codes import Code, CodeKind, codes_in
from privaudit.analyzers.picture.plates import Plate, plates_in
from privaudit.analyzers.places.infer import guess_places
from privaudit.analyzers.places.ranking import Role
from privaudit.model.account import Account, derived_from
from privaudit.model.records import Photo

_AT_HOME_M = 100
_OWN_CAR = cues.any_of(
    r"(?:my|our) (?:\w+ )?(?:car|van|truck|motorbike|ride|wheels|driveway|garage)|"
    r"(?:mein|unser) (?:\w+ )?(?:auto|wagen)|(?:mi|nuestro) (?:\w+ )?(?:coche|carro|auto)"
)


class Car(NamedTuple):
    sightings: list[tuple[Photo, Plate]]
    """The latest first."""
    days: int
    is_at_home: bool
    is_called_own: bool


@derived_from("placeless_photos", "profile")
def codes_by_kind(account: Account) -> dict[CodeKind, list[tuple[Photo, Code]]]:
    """The latest first."""
    owner = Owner.of(account)
    found = defaultdict(list)
    for photo in reversed(account.placeless_photos):
        for code in codes_in(photo, owner) if photo.inscriptions else ():
            found[code.kind].append((photo, code))
    return dict(found)


def cars(account: Account) -> list[Car]:
    if not (by_plate := _sightings(account)):
        return []
    at_home = _photos_at_home(account, {photo.id for each in by_plate for photo, _ in each})
    posts = (post for post in account.posts if post.photos and _OWN_CAR.search(post.text))
    called_own = {id for post in posts for id in post.photos}
    return [
        Car(
            sightings,
            days_among(photo for photo, _ in sightings),
            any(photo.id in at_home for photo, _ in sightings),
            any(photo.id in called_own for photo, _ in sightings),
        )
        for sightings in by_plate
    ]


@derived_from("placeless_photos")
def _sightings(account: Account) -> list[list[tuple[Photo, Plate]]]:
    found = defaultdict(list)
    for photo in reversed(account.placeless_photos):
        for plate in plates_in(photo) if photo.inscriptions else ():
            found[plate.key].append((photo, plate))
    return list(found.values())


def _photos_at_home(account: Account, ids: set[str]) -> set[str]:
    """Those that show the owner's street sign, or whose position or post's position is a home."""
    signs = (each for each in entries(account) if each.kind is EntryKind.STREET and each.sure)
    found = {each.passage.evidence().record for each in signs}
    posts = [post for post in account.posts if post.place and not ids.isdisjoint(post.photos)]
    if posts or any(photo.place for photo in account.photos if photo.id in ids):
        for home in _homes(account):
            near = {item.record for item in records_near(account, home, _AT_HOME_M)}
            found |= near | {id for post in posts if post.id in near for id in post.photos}
    return found


def _homes(account: Account) -> list[Floats]:
    """Those that this observer knows of or could work out."""
    guessed = (g.point for g in guess_places(account) if g.role is Role.HOME and g.confidence)
    stated = (to_points(p.lat, p.lon) for p in account.known_places if p.label == "home")
    return [point.reshape(1, 3) for point in (*guessed, *stated)]
