"""Reads the CSV file of `--graph`. docs/rules/friends.md gives its format."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from privaudit.analyzers.friends.supplied import FriendGraph
from privaudit.api.friend_files.tables import named_table
from privaudit.archive.faults import UnreadableError
from privaudit.model.wording import folded

_PERSON, _FRIEND = "person|source", "friend|target"
_FIELD_NAMES = {"town": "city", "currentcity": "city", "company": "employer", "work": "employer"}
_LAYOUT = "It needs the columns person and friend; any others, such as school, describe the person."


def read_graph(path: Path) -> FriendGraph:
    neighbours: dict[str, set[str]] = defaultdict(set)
    profiles: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
    spellings: dict[str, str] = {}

    @cache
    def one_spelling(text: str) -> str:
        return spellings.setdefault(folded(text), text)

    with named_table(path, "graph", _LAYOUT, _PERSON, _FRIEND) as table:
        ends = (table.index(_PERSON), table.index(_FRIEND))
        fields = [
            (column, _FIELD_NAMES.get(name, name))
            for column, name in enumerate(table.columns)
            if name and column not in ends
        ]
        for row in table:
            person, friend = one_spelling(row[_PERSON]), one_spelling(row[_FRIEND])
            if not person:
                raise UnreadableError(f"line {row.line} names no person")
            if friend and friend != person:
                neighbours[person].add(friend)
                neighbours[friend].add(person)
            for column, name in fields:
                if value := row[column]:
                    profiles[person][name] = profiles[person].get(name, frozenset()) | {value}
        if not (neighbours or profiles):
            raise UnreadableError("it has no friendship and no profile")
    return FriendGraph(
        {text: frozenset(others) for text, others in neighbours.items()}, dict(profiles)
    )
