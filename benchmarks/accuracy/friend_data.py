"""The SNAP ego-Facebook graph, as the accounts and graphs that the analyzer reads."""

from collections import defaultdict
from functools import cache

from benchmarks.data import rows
from privaudit.analyzers.friends.network import Network, network_of
from privaudit.analyzers.friends.supplied import Graph
from privaudit.model.account import Account
from privaudit.model.records import PRIVATE, Contact, Person, Relation

FIELDS = {
    "hometown.id": "hometown",
    "education.school.id": "school",
    "work.employer.id": "employer",
    "location.id": "city",
    "gender": "gender",
    "locale": "locale",
}


@cache
def whole_graph() -> Graph:
    neighbours = defaultdict(set)
    for row in rows("facebook-ego/friends.csv.gz"):
        neighbours[row["a"]].add(row["b"])
        neighbours[row["b"]].add(row["a"])
    profiles: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
    for row in rows("facebook-ego/features.csv.gz"):
        if name := FIELDS.get(row["attribute"]):
            profile = profiles[row["user"]]
            profile[name] = profile.get(name, frozenset()) | {row["value"]}
    return Graph({user: frozenset(others) for user, others in neighbours.items()}, dict(profiles))


def network_around(owner: str) -> Network:
    """What `owner` would have with their friend list and a graph of two hops."""
    whole = whole_graph()
    friends = whole.neighbours[owner]
    near = {other for friend in friends for other in whole.neighbours[friend]} - {owner} | friends
    graph = Graph(
        {user: whole.neighbours[user] for user in near},
        {user: whole.profiles.get(user, {}) for user in near},
    )
    contacts = (Contact(Person(friend), Relation.FRIEND, PRIVATE) for friend in sorted(friends))
    return network_of(Account.of("a1", "facebook", contacts, key=owner), graph)
