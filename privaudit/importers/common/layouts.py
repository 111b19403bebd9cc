"""Finds an export by its files' names and first bytes, without claiming what lies beside it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar, NamedTuple

from privaudit.archive.names import COPY_MARK
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.contents import start_of
from privaudit.importers.common.csv_columns import is_own_csv
from privaudit.importers.common.guard import each_member, missing_posts
from privaudit.importers.common.tables import has_columns
from privaudit.importers.contract import NO_PATH, Importer
from privaudit.model.errors import InputError
from privaudit.model.records import Record

Proof = Callable[[Member], bool]

_MOST_UNNAMED = 20
_MOST_TRIED = 5
_COPY_MARK = re.compile(rf"{COPY_MARK}(?=\.\w+$)", re.IGNORECASE)


class FileKind(NamedTuple):
    name: str
    r"""A pattern for the file's name that ends in "\." and the extension."""
    proof: Proof | None = None
    """A test that no other platform's file passes. Without one, a proven file must lie nearby."""


def columns(*needed: str) -> Proof:
    return lambda member: has_columns(member, *needed)


def holds(*patterns: str) -> Proof:
    """A proof that each pattern is in the file's start, without white space and in any case."""

    def proof(member: Member) -> bool:
        start = start_of(member)
        return all(re.search(each.encode(), start, re.IGNORECASE) for each in patterns)

    return proof


class Files:
    """One account's files by kind."""

    def __init__(self, tree: Tree, by_kind: Mapping[str, list[Member]]) -> None:
        self.tree = tree
        self._by_kind = by_kind

    def __getitem__(self, kind: str) -> list[Member]:
        return self._by_kind.get(kind, [])

    def read(self, readers: Mapping[str, Callable[[Member], Iterator[Record]]]) -> Iterator[Record]:
        for kind, reader in readers.items():
            yield from each_member(self[kind], reader)

    def require(self, kind: str, name: str) -> Iterator[Record]:
        """An `Unread` if the export lacks this kind of file, which holds its posts."""
        if not self[kind]:
            yield missing_posts(name)


class LaidOutImporter(Importer):
    """An importer that finds and sorts its export's files by a table of their kinds."""

    kinds: ClassVar[Mapping[str, FileKind]]
    others: ClassVar[str] = NO_PATH
    """A pattern for the paths, from the export's root, of files that are of no listed kind."""
    subfolders: ClassVar[str] = NO_PATH
    """A pattern for the folders between the root and a file of a listed kind."""
    download_name: ClassVar[str] = NO_PATH
    """A pattern for a zip's or folder's name that stands in for a proof."""
    whole: ClassVar[str] = ""
    """The kind of file that is an export by itself, so that two of them may be of two accounts."""

    def owners(self, files: Files) -> Iterator[str]:
        """The id or name of each account that the files belong to."""
        return iter(())

    def separate(self, tree: Tree) -> list[Tree]:
        wholes = self.sort(tree)[self.whole] if self.whole else []
        if len(wholes) < 2:
            return [tree]
        rest = [member for member in tree if member not in wholes]
        groups = filter(None, (rest, *([member] for member in wholes)))
        return [Tree(members, tree.origin) for members in groups]

    def identify(self, tree: Tree) -> str | None:
        owners = {owner.casefold() for owner in self.owners(self.sort(tree)) if owner}
        if len(owners) > 1:
            raise InputError(
                f"Files of {len(owners)} {self.title} accounts lie together. Name each account's "
                "file on the command line, or put each account in a folder of its own."
            )
        return next(iter(owners), None)

    def sort(self, tree: Tree) -> Files:
        by_kind = defaultdict(list)
        for member, kind in self._known(tree):
            by_kind[kind].append(member)
        for members in by_kind.values():
            members.sort(key=lambda member: (len(member.name), member.name))
        return Files(tree, by_kind)

    def locate(self, tree: Tree) -> set[str]:
        inner = re.compile(f"(?:^|(?<=/))(?:{self.subfolders})/$", re.IGNORECASE)
        folders: dict[str, list[tuple[Member, str]]] = defaultdict(list)
        for member, kind in self._known(tree):
            folders[member.folder].append((member, kind))
        roots: dict[str, list[tuple[Member, str]]] = defaultdict(list)
        for folder, known in folders.items():
            roots[inner.sub("", folder)] += known
        proven = {root: known for root, known in roots.items() if self._proves(tree, root, known)}
        return {path for root, known in proven.items() for path in self._claim(tree, root, known)}

    def _known(self, tree: Tree) -> Iterator[tuple[Member, str]]:
        names = (f"(?P<{kind}>{file.name})" for kind, file in self.kinds.items())
        named = re.compile("|".join(names), re.IGNORECASE).fullmatch
        for member in tree:
            name = member.name.rpartition("/")[2]
            if match := named(_COPY_MARK.sub("", name) if " " in name or "(" in name else name):
                yield member, str(match.lastgroup)
            elif len(tree) <= _MOST_UNNAMED and (kind := self._kind_by_content(member)):
                yield member, kind

    def _kind_by_content(self, member: Member) -> str | None:
        """The kind whose proof it passes, since people rename files that they pick out."""
        _, dot, extension = member.basename.rpartition(".")
        for kind, (name, proof) in self.kinds.items():
            fits = not dot or re.fullmatch(name.rpartition(r"\.")[2], extension, re.IGNORECASE)
            if proof and fits and proof(member):
                return kind
        return None

    def _proves(self, tree: Tree, root: str, known: list[tuple[Member, str]]) -> bool:
        folder = root[:-1].rpartition("/")[2] or tree.origin
        if re.match(self.download_name, folder, re.IGNORECASE):
            return True
        return any(
            file.proof(member)
            for kind, file in self.kinds.items()
            if file.proof
            for member in [member for member, its in known if its == kind][:_MOST_TRIED]
        )

    def _claim(self, tree: Tree, root: str, known: list[tuple[Member, str]]) -> list[str]:
        """The folder if it holds nothing else, or else the export's files one by one."""
        names = {member.name for member, _ in known}
        below = [member for member in tree if member.name.startswith(root)]
        belongs = re.compile(self.others, re.IGNORECASE).fullmatch
        is_known = re.compile(f"{self.harmless}|{self.private}", re.IGNORECASE).match
        # Beside a single file, it takes a name or a subfolder that the platform is known to use.
        names |= {
            member.name
            for member in below
            if member.name not in names and belongs(path := member.name[len(root) :])
            if (len(known) > 1 or "/" in path or is_known(path)) and not is_own_csv(member)
        }
        return [root] if all(member.name in names for member in below) else list(names)
