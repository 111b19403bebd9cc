"""Crops a partner out of the most telling photos, since faces match without tags."""

from collections.abc import Iterator

from msgspec.structs import replace

from privaudit.analyzers.common.faces import people_in
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Finding, box_of
from privaudit.model.fixes import Fix
from privaudit.model.records import Person


def partner_fixes(finding: Finding, account: Account) -> Iterator[Fix]:
    index = {photo.id: at for at, photo in enumerate(account.photos)}
    shown = [index[item.record] for item in finding.evidence]
    people = people_in(account)
    couple = set.intersection(*(set(people.in_photo[at]) for at in shown))
    # Either of the two will do, and the owner is in more of their own photos.
    partner = min(couple, key=lambda person: len(people.appearances[person]))
    faces = (account.photos[at].faces[people.in_photo[at].index(partner)] for at in shown)
    marked = (replace(i, box=box_of(face)) for i, face in zip(finding.evidence, faces, strict=True))
    named = (person,) if isinstance(person := finding.slots["person"], Person) else ()
    yield Fix(Action.CROP, account.id, tuple(marked), named, divisible=True)
