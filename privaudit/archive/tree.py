"""A read-only list of files, wherever they are stored."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import IO

from privaudit.archive.limits import check_whole_read
from privaudit.model.records import Unread

# Anchors and look-arounds, which would see the neighbouring names in a joined list.
_LOOKS_OUTSIDE = re.compile(r"(?<!\[)\^|\\[AZz]|\(\?(?:!|<[!=])")


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    """Relative to the tree's root, with forward slashes."""
    size: int
    open: Callable[[], IO[bytes]]
    """Gives a seekable stream. Safe to call from several threads. A seek may have to inflate."""

    @property
    def basename(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def folder(self) -> str:
        """As "" or "a/b/"."""
        return self.name[: self.name.rfind("/") + 1]

    def read(self) -> bytes:
        check_whole_read(self.size)
        with self.open() as stream:
            return stream.read()

    def head(self, count: int) -> bytes:
        with self.open() as stream:
            return stream.read(count)


class Tree:
    """Two overlapping exports of one account can each hold a member of the same name."""

    def __init__(
        self, members: Iterable[Member], origin: str = "", skipped: Iterable[Unread] = ()
    ) -> None:
        self.members = tuple(members)
        self.origin = origin
        """The name of the zip or folder. It often holds a username."""
        self.skipped = tuple(skipped)
        """What the input holds that cannot be a member, such as links and locked folders."""

    def __iter__(self) -> Iterator[Member]:
        return iter(self.members)

    def __len__(self) -> int:
        return len(self.members)

    @cached_property
    def _by_name(self) -> dict[str, Member]:
        return {member.name: member for member in reversed(self.members)}

    def get(self, name: str) -> Member | None:
        return self._by_name.get(name)

    @cached_property
    def _joined(self) -> tuple[str, list[int]]:
        """All names, one a line and each after a slash, and where each line starts."""
        lines = [f"/{member.name}\n" for member in self.members]
        return "".join(lines), list(accumulate(map(len, lines), initial=0))

    def _candidates(self, pattern: str) -> Iterator[Member]:
        """One search over all names is many times faster than one for each, but may span two."""
        text, starts = self._joined
        search = re.compile(f"/(?:{pattern})", re.IGNORECASE | re.MULTILINE).search
        line = 0
        while match := search(text, starts[line]):
            line = bisect_right(starts, match.start(), line)
            yield self.members[line - 1]

    def _matches(self, pattern: str) -> Iterator[tuple[Member, re.Match[str]]]:
        search = re.compile(f"(?:^|(?<=/))(?:{pattern})", re.IGNORECASE).search
        members = self.members if _LOOKS_OUTSIDE.search(pattern) else self._candidates(pattern)
        return ((member, match) for member in members if (match := search(member.name)))

    def find(self, pattern: str) -> list[Member]:
        """Members whose path ends with `pattern`, from a folder boundary on, in any case."""
        found = [member for member, _ in self._matches(f"(?:{pattern})$")]
        # Length first puts part 2 before part 10.
        return sorted(found, key=lambda member: (len(member.name), member.name))

    def roots(self, marker: str) -> set[str]:
        """The folders, as "" or "a/b/", directly inside which a path starts with `marker`."""
        return {member.name[: match.start()] for member, match in self._matches(marker)}

    def under(self, root: str) -> "Tree":
        """The tree below a folder, named from there."""
        if not root:
            return self
        inside = (member for member in self.members if member.name.startswith(root))
        return Tree(
            (Member(m.name[len(root) :], m.size, m.open) for m in inside),
            root.rstrip("/").rpartition("/")[2],
        )
