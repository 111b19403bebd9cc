"""Puts names to the anonymous people of an account, from face regions and from tags."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from privaudit.analyzers.common.faces import people_in
from privaudit.model.account import Account, derived_from
from privaudit.model.records import Person
from privaudit.model.wording import folded

_FEWEST_TAGS = 2
_LEAST_MATCH = 0.5
_RUNNER_UP = 0.75

_Occasion = tuple[set[str], set[int]]
"""Who is tagged in a post or photo, and whose faces it shows."""


@derived_from("placeless_photos")
def region_names(account: Account) -> dict[int, str]:
    return {
        person: face.name
        for photo, present in zip(account.photos, people_in(account).in_photo, strict=True)
        for face, person in zip(photo.faces, present, strict=True)
        if face.name.strip()
    }


def tag_names(account: Account, without: int | None = None) -> dict[int, Person]:
    """The tag of each face that comes and goes with it, where no other pair does nearly as well.

    Owners are seldom tagged but nearly always there, so pass theirs as `without` once it is known.
    """
    tags, occasions = _tagged_occasions(account)
    tagged = Counter(tag for names, _ in occasions for tag in names)
    pictured = Counter(person for _, people in occasions for person in people)
    named = region_names(account)
    taken = {folded(name) for name in named.values()}
    both = Counter(
        (tag, person)
        for names, people in occasions
        for tag in names - taken
        for person in people
        if person != without and person not in named
    )
    match = {(t, p): n / (tagged[t] + pictured[p] - n) for (t, p), n in both.items()}
    rivals: dict[str | int, list[float]] = defaultdict(list)
    for sides, score in match.items():
        for side in sides:
            rivals[side].append(score)
    return {
        person: tags[tag]
        for (tag, person), score in match.items()
        if both[tag, person] >= _FEWEST_TAGS
        and score >= _LEAST_MATCH
        and sum(other > _RUNNER_UP * score for other in rivals[tag] + rivals[person]) == 2
    }


@derived_from("photos", "posts")
def _tagged_occasions(account: Account) -> tuple[dict[str, Person], list[_Occasion]]:
    tags: dict[str, Person] = {}
    occasions = []
    for tagged, people in _tags_and_faces(account):
        if tagged and people:
            keyed = {folded(tag.name or tag.handle) or tag.id: tag for tag in tagged}
            tags |= keyed
            occasions.append((set(keyed), people))
    return tags, occasions


def _tags_and_faces(account: Account) -> Iterator[tuple[tuple[Person, ...], set[int]]]:
    """A post's tags speak for all its photos together, unless those have tags of their own."""
    untagged = {}
    for photo, present in zip(account.photos, people_in(account).in_photo, strict=True):
        if photo.tagged:
            yield photo.tagged, set(present)
        else:
            untagged[photo.id] = present
    for post in account.posts:
        if post.tagged:
            yield post.tagged, {person for id in post.photos for person in untagged.get(id, ())}


def cast_of(account: Account, owner: int) -> dict[int, Person]:
    """Everybody else, by number. A person without a name is known by their first face."""
    unnamed = {
        person: Person(id=f"{account.id} face {spots[0][1]} in {account.photos[spots[0][0]].id}")
        for person, spots in enumerate(people_in(account).appearances)
    }
    regions = {person: Person(name) for person, name in region_names(account).items()}
    cast = unnamed | tag_names(account, owner) | regions
    del cast[owner]
    return cast
