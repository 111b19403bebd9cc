"""The visible two-hop graph: the owner's friends, and the strangers who appear with them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from privaudit.analyzers.common.owner import own_names
from privaudit.analyzers.friends.people import Directory, NetworkMember
from privaudit.analyzers.friends.supplied import OWNER, FriendGraph
from privaudit.model.account import Account, derived_from
from privaudit.model.records import Chat, Person, Photo, Post, Relation
from privaudit.model.wording import folded

Occasion = Post | Photo | Chat
_KINDS = {Post: "post", Photo: "photo", Chat: "group chat"}
_LARGEST_PARTY = 50
# What Meta writes in place of every deleted account.
_NOBODY = frozenset({"facebook user", "instagram user", "unknown user"})


@dataclass(frozen=True, eq=False, repr=False)
class FriendNetwork:
    members: tuple[NetworkMember, ...]
    occasions: tuple[Occasion, ...]
    """Where a friend and a stranger appear together."""
    tags: tuple[tuple[Post, frozenset[NetworkMember]], ...]
    """The posts that tag friends."""

    @cached_property
    def friends(self) -> tuple[NetworkMember, ...]:
        return tuple(member for member in self.members if member.is_friend)

    @cached_property
    def strangers(self) -> tuple[NetworkMember, ...]:
        """Those with a mutual friend."""
        return tuple(member for member in self.members if member.through)

    @cached_property
    def strangers_per_friend(self) -> dict[NetworkMember, int]:
        """Only friends with any, the most first."""
        counts = Counter(chain.from_iterable(stranger.through for stranger in self.strangers))
        order = sorted(self.friends, key=lambda friend: -counts[friend])
        return {friend: counts[friend] for friend in order if counts[friend]}

    def non_friends(self, relation: Relation) -> list[NetworkMember]:
        return [m for m in self.members if relation in m.relations and not m.is_friend]


def network_of(account: Account, graph: FriendGraph | None = None) -> FriendNetwork:
    built = _built(account)
    if graph not in built:
        built[graph] = _Builder(account).build(graph)
    return built[graph]


def networks_of(accounts: Sequence[Account], graph: FriendGraph | None) -> list[FriendNetwork]:
    """The graph goes to the one account of whose friends it names the most."""
    owner = graph and max(accounts, key=lambda account: _overlap(account, graph), default=None)
    return [network_of(account, graph if account is owner else None) for account in accounts]


@derived_from("posts", "photos", "chats", "contacts", "profile")
def _built(account: Account) -> dict[FriendGraph | None, FriendNetwork]:
    return {}


def _overlap(account: Account, graph: FriendGraph) -> tuple[int, bool]:
    named = {folded(text).removeprefix("@") for text in (*graph.neighbours, *graph.profiles)}
    friends = [friend.person for friend in network_of(account).friends]
    hits = sum(not named.isdisjoint(map(folded, (p.name, p.handle, p.id))) for p in friends)
    return hits, bool(friends)


def _occasions(account: Account) -> Iterator[tuple[Occasion, tuple[Person, ...]]]:
    for post in account.posts:
        if post.tagged or post.mentioned:
            yield post, post.tagged + post.mentioned
    for photo in account.photos:
        if people := photo.tagged + tuple(Person(face.name) for face in photo.faces if face.name):
            yield photo, people
    for chat in account.chats:
        yield chat, chat.people


class _Builder:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._directory = Directory()
        self._own = own_names(account)
        self._known: dict[Person, list[NetworkMember] | None] = {}

    def build(self, graph: FriendGraph | None) -> FriendNetwork:
        for contact in self._account.contacts:
            self._directory.add_contact(contact)
        if graph:
            self._add_friends(graph)
        occasions, tags = [], []
        for occasion, people in _occasions(self._account):
            if self._meet(occasion, people):
                occasions.append(occasion)
            if isinstance(occasion, Post) and occasion.tagged:
                tagged = _friends_among(self._known[person] for person in occasion.tagged)
                if tagged:
                    tags.append((occasion, frozenset(tagged)))
        if graph:
            self._add_strangers(graph)
        return FriendNetwork(tuple(self._directory.members), tuple(occasions), tuple(tags))

    def _look_up(self, person: Person) -> list[NetworkMember] | None:
        """Whom this may be so far. None for the owner and for placeholders."""
        text = folded(person.handle or person.name)
        is_nobody = text in self._own or text in _NOBODY or not (text or person.id)
        found = self._known[person] = None if is_nobody else self._directory.listed(person)
        return found

    def _meet(self, occasion: Occasion, people: tuple[Person, ...]) -> bool:
        """Note who was there, and say whether a stranger was there with a friend."""
        known, kind, time = self._known, _KINDS[type(occasion)], occasion.time or 0.0
        candidates = [known[each] if each in known else self._look_up(each) for each in people]
        friends, met = _friends_among(candidates), False
        if len(friends) <= _LARGEST_PARTY:
            for friend in friends:
                friend.knows |= friends - {friend}
        for person, found in zip(people, candidates, strict=True):
            if found == [] and friends:
                found = self._newcomer(person, friends)
            if not found:
                continue
            for member in found:
                member.seen_in.add(kind)
                member.last_seen = max(member.last_seen, time)
            if friends and len(found) == 1 and found[0] not in friends and _is_stranger(found[0]):
                found[0].through |= friends
                met = True
        return met

    def _newcomer(self, person: Person, friends: set[NetworkMember]) -> list[NetworkMember]:
        mark = min(friend.key for friend in friends)
        found = [self._directory.seen_with(person, friends, mark)]
        if person.id or person.handle:
            self._known[person] = found
        return found

    def _is_owner(self, text: str) -> bool:
        return folded(text) == OWNER or folded(text).removeprefix("@") in self._own

    def _add_friends(self, graph: FriendGraph) -> None:
        """Whoever the graph joins to the owner is a friend, even if the export lacks them."""
        owners = filter(self._is_owner, graph.neighbours)
        for text in sorted({text for owner in owners for text in graph.neighbours[owner]}):
            found = self._directory.written_as(text)
            if len(found) < 2 and not self._is_owner(text):
                member = found[0] if found else self._directory.add(Person(text), "")
                # The graph may be older than the export.
                if member.relations.keys().isdisjoint({Relation.REMOVED, Relation.BLOCKED}):
                    member.relations.setdefault(Relation.FRIEND, None)

    def _add_strangers(self, graph: FriendGraph) -> None:
        texts = sorted(t for t in {*graph.neighbours, *graph.profiles} if not self._is_owner(t))
        found = {text: self._directory.written_as(text) for text in texts}
        friends = {t: each[0] for t, each in found.items() if len(each) == 1 and each[0].is_friend}
        for text, each in found.items():
            mutual = {
                friends[other] for other in graph.neighbours.get(text, ()) if other in friends
            }
            if mutual and not each:
                each = [self._directory.seen_with(Person(text), mutual, "")]
            if len(each) == 1:
                each[0].profile = {**each[0].profile, **graph.profiles.get(text, {})}
                if _is_stranger(each[0]):
                    each[0].through |= mutual
                elif each[0].is_friend:
                    each[0].knows |= mutual


def _friends_among(candidates: Iterable[list[NetworkMember] | None]) -> set[NetworkMember]:
    """A name that two contacts share is credited to neither."""
    return {each[0] for each in candidates if each and len(each) == 1 and each[0].is_friend}


def _is_stranger(member: NetworkMember) -> bool:
    """Somebody whom the owner chose to follow is neither friend nor stranger."""
    return not member.is_friend and Relation.FOLLOWING not in member.relations
