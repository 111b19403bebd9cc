"""Reports who is closest to the owner, who recurs with them, and whose faces are on show."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from privaudit.analyzers.common.faces import people_in
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.photos.findings import Album, faces_finding
from privaudit.analyzers.photos.fixes import partner_fixes
from privaudit.analyzers.photos.infer import closest_people
from privaudit.analyzers.photos.names import cast_of
from privaudit.analyzers.photos.owner import Owner, companions, find_owner
from privaudit.analyzers.photos.rules import CIRCLE, FACES, PARTNER
from privaudit.analyzers.photos.stints import FEWEST_PHOTOS, Stint
from privaudit.model.account import Account, derived_from
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import FieldKind, Person
from privaudit.model.wording import counted, folded


class Relationships(Analyzer):
    id = "photos"
    title = "People in your photos"
    rules = (PARTNER, CIRCLE, FACES)
    needs = ("photos", "posts", "profile")

    def run(self, scene: Scene) -> list[Finding]:
        if not any(account.photos for account in scene.accounts):
            raise Skip("there are no photos")
        if "pixels" not in scene.supplied:
            raise Skip("faces were not looked for; scan without --no-faces to check them")
        pictured = [account for account in scene.accounts if _photos_with_faces(account)]
        if (most := max(map(_photos_with_faces, pictured), default=0)) < FEWEST_PHOTOS:
            raise Skip(
                f"faces were found in {counted(most, 'photo')} of any one account, and telling "
                f"who is close to you takes {FEWEST_PHOTOS}"
                if most
                else "no face was found in any photo"
            )
        me = scene.supplied.get("me")
        owners = [find_owner(account, scene.accounts, me) for account in pictured]
        if not any(owners):
            raise Skip(_unrecognised(me))
        findings: list[Finding] = []
        for account, owner in zip(pictured, owners, strict=True):
            if owner:
                stints = _stints_by_owner(account)(owner.person)
                findings += Album(account, owner, cast_of(account, owner.person), stints).findings()
            gap = _too_few(account, owner) if owner else _unrecognised(me)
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
        if finding.rule == PARTNER.id:
            return partner_fixes(finding, scene.accounts[0])
        return fixes_for(Action.DELETE, finding.evidence)


@derived_from("placeless_photos")
def _stints_by_owner(account: Account) -> Callable[[int], list[Stint]]:
    return cache(partial(closest_people, account.photos, people_in(account).in_photo))


def _photos_with_faces(account: Account) -> int:
    return sum(bool(photo.faces) for photo in account.photos)


def _telling_photos(finding: Finding) -> set[str]:
    count = int(finding.measures["telling_photos"] or 0)
    return {item.record for item in finding.evidence[:count]}


def _unrecognised(me: str | bytes | None) -> str:
    if isinstance(me, bytes):
        return "no face matches the --me photo; try a clearer one, taken from the front"
    lacking = "the name given with --me" if me else "your name"
    return f"no face carries {lacking}; give a photo of yourself with --me"


def _too_few(account: Account, owner: Owner) -> str:
    most = max(companions(account, owner.person).values(), default=0)
    return f"nobody is with you in {FEWEST_PHOTOS} photos" if most < FEWEST_PHOTOS else ""
