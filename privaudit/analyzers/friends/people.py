"""Decides which records speak of the same person."""

from collections import defaultdict
from dataclasses import dataclass, field

from privaudit.analyzers.friends.supplied import Profile
from privaudit.model.records import Contact, Person, Relation
from privaudit.model.wording import folded

_FOLLOW_EACH_OTHER = frozenset({Relation.FOLLOWER, Relation.FOLLOWING})


@dataclass(eq=False, repr=False, slots=True)
class NetworkMember:
    """One person around the owner."""

    person: Person
    key: str
    """The same in a fresh export. It holds a name, so it is only ever stored as a hash."""
    relations: dict[Relation, float | None] = field(default_factory=dict)
    """The owner's lists that hold them, and since when."""
    profile: Profile = field(default_factory=dict)
    seen_in: set[str] = field(default_factory=set)
    last_seen: float = 0.0
    through: set["NetworkMember"] = field(default_factory=set)
    """The owner's friends with whom a stranger appears."""
    knows: set["NetworkMember"] = field(default_factory=set)
    """The owner's other friends with whom a friend appears."""

    @property
    def is_friend(self) -> bool:
        lists = self.relations.keys()
        return (
            Relation.FRIEND in lists
            or Relation.CLOSE_FRIEND in lists
            or lists >= _FOLLOW_EACH_OTHER
        )

    @property
    def shown(self) -> str:
        """For `--reveal` and `label` only."""
        name, handle = self.person.name, self.person.handle and f"@{self.person.handle}"
        return f"{name} ({handle})" if name and handle else name or handle or f"id {self.person.id}"

    def could_be(self, other: Person) -> bool:
        """No id or handle says otherwise."""
        known = self.person
        if known.id and other.id:
            return known.id == other.id
        return not (known.handle and other.handle) or folded(known.handle) == folded(other.handle)


class Directory:
    """Finds people by id or handle, and by name only where a list or a mutual friend agrees."""

    def __init__(self) -> None:
        self.members: list[NetworkMember] = []
        self._by_id: dict[str, NetworkMember] = {}
        self._by_handle: dict[str, NetworkMember] = {}
        self._by_name: dict[str, list[NetworkMember]] = defaultdict(list)

    def add_contact(self, contact: Contact) -> NetworkMember:
        person, relation = contact.person, contact.relation
        # One name twice in one list, from different days, is two people.
        same = [
            member
            for member in self.listed(person)
            if person.id
            or person.handle
            or member.relations.get(relation, contact.time) == contact.time
        ]
        member = same[0] if len(same) == 1 else self.add(person, str(contact.time))
        member.relations[relation] = contact.time
        if contact.employer:
            member.profile = {"employer": frozenset({contact.employer})}
        return member

    def listed(self, person: Person) -> list[NetworkMember]:
        """Whom this may be, by id or handle, or else by name among the owner's lists."""
        exact = self._exactly(person)
        found = [exact] if exact else [each for each in self._namesakes(person) if each.relations]
        if len(found) == 1:
            self._learn(found[0], person)
        return found

    def written_as(self, text: str) -> list[NetworkMember]:
        """Whom a user's own text may mean: an id, a handle or a name in the owner's lists."""
        exact = self._by_id.get(text) or self._by_handle.get(folded(text).removeprefix("@"))
        return [exact] if exact else [m for m in self._namesakes(Person(text)) if m.relations]

    def seen_with(self, person: Person, friends: set[NetworkMember], mark: str) -> NetworkMember:
        """The unlisted person, added if new. One name beside one friend is one person."""
        likely = (m for m in self._namesakes(person) if not friends.isdisjoint(m.through))
        if member := self._exactly(person) or next(likely, None):
            self._learn(member, person)
            return member
        return self.add(person, mark)

    def add(self, person: Person, mark: str) -> NetworkMember:
        """A new member. `mark` tells them from a namesake."""
        key = person.id or folded(person.handle) or f"{folded(person.name)}\x1f{mark}"
        member = NetworkMember(Person(), key)
        self.members.append(member)
        self._learn(member, person)
        return member

    def _exactly(self, person: Person) -> NetworkMember | None:
        found = self._by_id.get(person.id) or self._by_handle.get(folded(person.handle))
        return found if found and found.could_be(person) else None

    def _namesakes(self, person: Person) -> list[NetworkMember]:
        return [m for m in self._by_name.get(folded(person.name), ()) if m.could_be(person)]

    def _learn(self, member: NetworkMember, person: Person) -> None:
        known = member.person
        if person.name and not known.name:
            self._by_name[folded(person.name)].append(member)
        if person.handle:
            self._by_handle.setdefault(folded(person.handle), member)
        if person.id:
            self._by_id.setdefault(person.id, member)
        member.person = Person(
            known.name or person.name, known.handle or person.handle, known.id or person.id
        )
