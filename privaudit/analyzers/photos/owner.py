"""Decides which of an account's faces is the owner's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from privaudit.analyzers.common.faces import SAME_PERSON_DISTANCE, as_vectors, people_in
from privaudit.analyzers.common.owner import own_names
from privaudit.analyzers.photos.names import region_names, tag_names
from privaudit.model.account import Account
from privaudit.model.records import FieldKind
from privaudit.model.wording import folded


class OwnerClue(StrEnum):
    GIVEN = "given"
    NAME = "name"
    PROFILE_PHOTO = "profile_photo"
    MOST_FREQUENT = "most_frequent"


class OwnerFace(NamedTuple):
    person: int
    clue: OwnerClue


def find_owner(
    account: Account, accounts: Sequence[Account], me: str | bytes | None
) -> OwnerFace | None:
    """The owner's face, or None where a guess would be wrong and so report on two other people.

    `accounts` are all of the user's, since loose photos have no profile of their own.
    """
    if me is not None:
        person = _by_face(account, me) if isinstance(me, bytes) else _by_name(account, [me])
        # --me may well be a profile's name that none of this account's photos is tagged with.
        if person is not None or not _is_called(account, me):
            return None if person is None else OwnerFace(person, OwnerClue.GIVEN)
    if (person := _by_name(account, own_names(*accounts))) is not None:
        return OwnerFace(person, OwnerClue.NAME)
    if (person := _by_profile_photo(account, accounts)) is not None:
        return OwnerFace(person, OwnerClue.PROFILE_PHOTO)
    somebody_else = account.values(FieldKind.NAME) and 0 in region_names(account)
    return None if somebody_else or me is not None else OwnerFace(0, OwnerClue.MOST_FREQUENT)


def companions(account: Account, owner: int) -> Counter[int]:
    """How many photos each person shares with the owner."""
    people = people_in(account)
    present = (people.in_photo[at] for at, _ in people.appearances[owner])
    return Counter(person for each in present for person in each if person != owner)


def _is_called(account: Account, me: str | bytes) -> bool:
    return isinstance(me, str) and folded(me) in own_names(account)


def _by_name(account: Account, names: Iterable[str]) -> int | None:
    """The whole name, or else a given name alone where only one face has it."""
    tags = {person: tag.name or tag.handle for person, tag in tag_names(account).items()}
    known = {person: folded(name) for person, name in (tags | region_names(account)).items()}
    whole = {folded(name).removeprefix("@") for name in names} - {""}
    if exact := [person for person, name in known.items() if name in whole]:
        return min(exact)
    given = {name.split()[0] for name in whole}
    partly = [p for p, name in known.items() if name in given or name.partition(" ")[0] in whole]
    return partly[0] if len(partly) == 1 else None


def _by_face(account: Account, vector: bytes) -> int | None:
    """The person with the most faces that match: a single stray face can be the nearest."""
    faces = [
        (person, face.vector)
        for photo, present in zip(account.photos, people_in(account).in_photo, strict=True)
        for face, person in zip(photo.faces, present, strict=True)
        if face.vector
    ]
    if not faces:
        return None
    people, vectors = zip(*faces, strict=True)
    gaps = np.linalg.norm(as_vectors(vectors) - as_vectors([vector]), axis=1)
    alike = np.bincount(people, np.maximum(SAME_PERSON_DISTANCE - gaps, 0))
    # Most of a person's faces must match, or a frequent relative would win on a few of theirs.
    matching = np.bincount(people, gaps <= SAME_PERSON_DISTANCE)
    alike[2 * matching < np.bincount(people)] = 0
    return int(alike.argmax()) if alike.any() else None


def _by_profile_photo(account: Account, accounts: Sequence[Account]) -> int | None:
    """By the account's own profile photos, or else by the lone face in those of the others."""
    if (person := _most_in_profile_photos(account)) is not None:
        return person
    portraits = (
        photo.faces[0].vector
        for other in accounts
        if other is not account
        for photo in other.photos
        if photo.is_profile and len(photo.faces) == 1 and photo.faces[0].vector
    )
    matches = {_by_face(account, vector) for vector in portraits} - {None}
    return matches.pop() if len(matches) == 1 else None


def _most_in_profile_photos(account: Account) -> int | None:
    """Who is in most profile photos, and in others too, since a profile photo can show an idol."""
    people = people_in(account)
    shown = Counter(
        person
        for photo, present in zip(account.photos, people.in_photo, strict=True)
        if photo.is_profile
        for person in present
    )
    recurring = {p: n for p, n in shown.items() if len(people.appearances[p]) > n}
    leaders = [person for person, count in recurring.items() if count == max(recurring.values())]
    return leaders[0] if len(leaders) == 1 else None
