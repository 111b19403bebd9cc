"""The SNAP ego-Facebook graph, and the files that one of its users would give."""

import csv
import json
from collections import defaultdict
from functools import cache
from pathlib import Path

from benchmarks.data import rows
from privaudit.analyzers.friends.supplied import FriendGraph

FIELDS = {
    "hometown.id": "hometown",
    "education.school.id": "school",
    "work.employer.id": "employer",
    "location.id": "city",
    "gender": "gender",
    "locale": "locale",
}


@cache
def whole_graph() -> FriendGraph:
    neighbours = defaultdict(set)
    for row in rows("facebook-ego/friends.csv.gz"):
        neighbours[row["a"]].add(row["b"])
        neighbours[row["b"]].add(row["a"])
    profiles: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
    for row in rows("facebook-ego/features.csv.gz"):
        if name := FIELDS.get(row["attribute"]):
            profile = profiles[row["user"]]
            profile[name] = profile.get(name, frozenset()) | {row["value"]}
    return FriendGraph(
        {user: frozenset(others) for user, others in neighbours.items()}, dict(profiles)
    )


@cache
def circles() -> list[frozenset[str]]:
    members = defaultdict(set)
    for row in rows("facebook-ego/circles.csv.gz"):
        members[row["ego"], row["circle"]].add(row["user"])
    return [frozenset(users) for users in members.values()]


def write_files(owner: str, folder: Path, hidden: str = "") -> tuple[Path, Path]:
    """The owner's Facebook export, and a graph of two hops without the `hidden` field."""
    whole, export, graph = whole_graph(), folder / "export", folder / "graph.csv"
    friends = sorted(whole.neighbours[owner])
    listing = export / "connections/friends/your_friends.json"
    listing.parent.mkdir(parents=True)
    entries = [{"name": friend, "timestamp": 1_400_000_000} for friend in friends]
    listing.write_text(json.dumps({"friends_v2": entries}))
    edges = [(a, b) for a in friends for b in sorted(whole.neighbours[a] - {owner})]
    with graph.open("w", newline="") as stream:
        writer = csv.DictWriter(stream, ["person", "friend", *FIELDS.values()])
        writer.writeheader()
        writer.writerows({"person": a, "friend": b} for a, b in edges)
        writer.writerows(
            {"person": user, name: value}
            for user in sorted({*friends, *(b for _, b in edges)})
            for name, values in whole.profiles.get(user, {}).items()
            if name != hidden
            for value in sorted(values)
        )
    return export, graph
