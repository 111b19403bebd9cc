"""Notes which files the importers open, and accounts for all the others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import IO

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.leftovers import private_file, unknown_file
from privaudit.importers.contract import Importer
from privaudit.media.metadata import has_media_name
from privaudit.model.levels import Audience
from privaudit.model.records import Unread


@dataclass(frozen=True, slots=True)
class _WatchedMember(Member):
    original: Member = field(kw_only=True)

    def head(self, count: int) -> bytes:
        """A look at its start, to tell what it is, does not count as reading it."""
        return self.original.head(count)


class Ledger:
    """The files opened by all accounts of a run, since Instagram and Threads share a folder."""

    def __init__(self) -> None:
        self._settled: set[object] = set()

    def watched(self, tree: Tree) -> Tree:
        members = (_WatchedMember(m.name, m.size, partial(self._open, m), original=m) for m in tree)
        return Tree(members, tree.origin)

    def _open(self, member: Member) -> IO[bytes]:
        self._settled.add(member.open)
        return member.open()

    def unopened(self, importer: Importer, tree: Tree, listed: set[str]) -> Iterator[Unread]:
        """What could matter among the files that were neither opened nor `listed` as unread."""
        for member in tree:
            # Pictures and videos are read by the importer or by `with_embedded`.
            if member.open in self._settled or member.name in listed or has_media_name(member):
                continue
            self._settled.add(member.open)
            if not _matches(importer.harmless, member.name):
                is_private = _matches(importer.private, member.name)
                yield from private_file(member) if is_private else unknown_file(member)


def with_audience(importer: Importer, unread: Unread) -> Unread:
    """The same, for the export's holder alone if the file was never shown."""
    if _matches(importer.private, unread.member):
        return Unread(unread.member, unread.reason, Audience.PRIVATE)
    return unread


def _matches(pattern: str, path: str) -> bool:
    return re.search(f"(?:^|/)(?:{pattern})", path, re.IGNORECASE) is not None
