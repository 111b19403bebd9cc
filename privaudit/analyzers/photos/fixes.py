"""Crops a partner out of the most telling photos, since faces match without tags."""

from collections.abc import Iterable

from msgspec.structs import replace

from privaudit.analyzers.common.faces import people_in
from privaudit.analyzers.photos.rules import PARTNER
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Finding, box_of
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import Person


def photo_fixes(finding: Finding, account: Account) -> Iterable[Fix]:
    if finding.rule != PARTNER.id:
        return fixes_for(Action.DELETE, finding.evidence)
    index = {photo.id: at for at, photo in enumerate(account.photos)}
    shown = [index[item.record] for item in finding.evidence]
    people = people_in(account)
    couple = set.intersection(*(set(people.in_photo[at]) for at in shown))
    # Either of the two will do, and the owner is in more of their own photos.
    partner = min(couple, key=lambda person: len(people.appearances[person]))
    faces = (account.photos[at].faces[people.in_photo[at].index(partner)] for at in shown)
    marked = (replace(i, box=box_of(face)) for i, face in zip(finding.evidence, faces, strict=True))
    named = (person,) if isinstance(person := finding.slots["person"], Person) else ()
    return [Fix(Action.CROP, account.id, tuple(marked), named, divisible=True)]
