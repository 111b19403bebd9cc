"""Reports who is closest to the owner, who recurs with them, and whose faces are on show."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from privaudit.analyzers.common.faces import people_in
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.photos.findings import Album, faces_finding
from privaudit.analyzers.photos.fixes import photo_fixes
from privaudit.analyzers.photos.infer import FEWEST_PHOTOS, Stint, closest_people
from privaudit.analyzers.photos.names import cast_of
from privaudit.analyzers.photos.owner import OwnerFace, companions, find_owner
from privaudit.analyzers.photos.rules import CIRCLE, FACES, PARTNER
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix
from privaudit.model.records import FieldKind, Person
from privaudit.model.wording import counted, folded

_FEWEST_WITH_FACES = 5


class Relationships(Analyzer):
    id = "photos"
    title = "People in your photos"
    rules = (PARTNER, CIRCLE, FACES)
    needs = ("photos", "posts", "profile")

    def run(self, scene: Scene) -> list[Finding]:
        if not any(account.photos for account in scene.accounts):
            raise Skip("there are no photos")
        if "pixels" not in scene.supplied:
            raise Skip("faces were not checked (--no-faces, or this system cannot run the check)")
        pictured = [account for account in scene.accounts if _photos_with_faces(account)]
        if max(map(_photos_with_faces, pictured), default=0) < _FEWEST_WITH_FACES:
            raise Skip(_too_few_faces(scene.accounts))
        me = scene.supplied.get("me")
        owners = [find_owner(account, scene.accounts, me) for account in pictured]
        if not any(owners):
            raise Skip(_unrecognised(me))
        findings: list[Finding] = []
        for account, owner in zip(pictured, owners, strict=True):
            if owner:
                stints = _stints_by_owner(account)(owner.person)
                findings += Album(account, owner, cast_of(account, owner.person), stints).findings()
            gap = _too_few_together(account, owner) if owner else _unrecognised(me)
            findings += filter(None, [faces_finding(account, owner, scene.supplied["pixels"], gap)])
        return findings

    def confirm(self, finding: Finding, everything: Scene) -> str | None:
        person = finding.slots.get("person")
        stated = (name for each in everything.accounts for name in each.values(FieldKind.PARTNER))
        if isinstance(person, Person) and folded(person.name) in map(folded, stated):
            return "Your own profile names the same person as your partner."
        return None

    def same(self, wider: Finding, narrower: Finding) -> bool:
        """Faces are grouped afresh for each observer, so a person is known by their photos."""
        if wider.rule != PARTNER.id:
            return super().same(wider, narrower)
        known, found = _telling_photos(wider), _telling_photos(narrower)
        shared = len(known & found) > min(len(known), len(found)) / 2
        return wider.accounts == narrower.accounts and shared

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return photo_fixes(finding, scene.accounts[0])


@derived_from("placeless_photos")
def _stints_by_owner(account: Account) -> Callable[[int], list[Stint]]:
    return cache(partial(closest_people, account.photos, people_in(account).in_photo))


def _photos_with_faces(account: Account) -> int:
    return sum(bool(photo.faces) for photo in account.photos)


def _telling_photos(finding: Finding) -> set[str]:
    count = int(finding.measures["telling_photos"] or 0)
    return {item.record for item in finding.evidence[:count]}


def _too_few_faces(accounts: Sequence[Account]) -> str:
    photos = [photo for account in accounts for photo in account.photos if not photo.is_video]
    unseen = sum(not (photo.signature or photo.faces) for photo in photos)
    most = max(map(_photos_with_faces, accounts))
    if not photos:
        return "there are only videos, and faces in them are not checked"
    if unseen == len(photos):
        return f"faces were not checked: {counted(unseen, 'picture file')} missing or unreadable"
    reason = (
        f"faces were found in {counted(most, 'photo')} of any one account, and telling who is "
        f"close to you takes {_FEWEST_WITH_FACES}"
        if most
        else f"{counted(len(photos) - unseen, 'photo')} showed no faces"
    )
    return f"{reason}; {unseen:,} more could not be opened" if unseen else reason


def _unrecognised(me: str | bytes | None) -> str:
    if isinstance(me, bytes):
        return "no face matches the --me photo; try a clearer one, taken from the front"
    lacking = "the name given with --me" if me else "your name"
    return f"no face carries {lacking}; give a photo of yourself with --me"


def _too_few_together(account: Account, owner: OwnerFace) -> str:
    most = max(companions(account, owner.person).values(), default=0)
    return f"nobody is with you in {FEWEST_PHOTOS} photos" if most < FEWEST_PHOTOS else ""
