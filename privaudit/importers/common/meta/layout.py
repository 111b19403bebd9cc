"""Tells what each file of a Meta export holds: by its name in an export, else by its content."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from privaudit.archive.names import COPY_MARK
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.contents import HEAD_BYTES, start_of
from privaudit.model.errors import InputError

DATA = r"\.(?:json|html)$"
THREAD_FILE = r"messages/(?:[^/]+/){1,2}message(?:_\d+)?"

_PAGE_HEAD_BYTES = 65_536
_MAX_UNNAMED_FILES = 50
_THREAD_FOLDER = r"messages/(?:inbox|archived_threads|message_requests|e2ee_cutover)/"


class MetaFile(NamedTuple):
    path: str
    """A pattern for the end of the file's path, without the extension."""
    content: str = ""
    """A pattern for the start of the file, with no white space, that no other file matches."""


def root_key(names: str) -> str:
    return rf'\{{"(?:{names})(?:_v\d+)?":'


def _start(member: Member, size: int = HEAD_BYTES) -> str:
    return start_of(member, size).decode(errors="replace")


class MetaLayout:
    def __init__(
        self, title: str, markers: str, foreign: str, sources: Mapping[str, MetaFile], page: str
    ) -> None:
        """`markers` start a path at the export's root. Paths in `foreign` folders are ignored.

        `page` is a pattern for the start of an HTML page, which tells it outside its export.
        """
        self._page = re.compile(page)
        self.title = title
        self._markers = markers
        self._foreign = re.compile(f"(?:^|/)(?:{foreign})/", re.IGNORECASE)
        self._sources = sources
        named = "|".join(f"(?P<{kind}>{source.path})" for kind, source in sources.items())
        self._named = re.compile(rf"(?:^|/)(?:{named}){COPY_MARK}?\.(?:json|html)$", re.IGNORECASE)

    def locate(self, tree: Tree, more_roots: frozenset[str] = frozenset()) -> set[str]:
        roots = {r for r in tree.roots(self._markers) | more_roots if not self._foreign.search(r)}
        # Older exports of both platforms keep attachments alike, so only the zip's name tells.
        is_named = tree.origin.lower().startswith(f"{self.title.lower()}-")
        if not roots and is_named and "threads" in self._sources:
            roots = tree.roots(_THREAD_FOLDER)
        inside = tuple(roots)
        rest = [m for m in self._json_files(tree) if not m.name.startswith(inside)]
        if len(rest) > _MAX_UNNAMED_FILES:
            rest = [member for member in rest if self._kind_by_name(member)]
        pages = (page for page in self._pages(tree) if not page.name.startswith(inside))
        return (
            roots
            | {member.name for member in rest if self.kind_by_content(member)}
            | {page.name for page in pages if self._page.match(_start(page, _PAGE_HEAD_BYTES))}
        )

    def sort(self, tree: Tree) -> dict[str, list[Member]]:
        """The files of each kind, JSON first, with the kinds in the order of their declaration."""
        files: dict[str, list[Member]] = {kind: [] for kind in self._sources}
        is_export = bool(tree.roots(self._markers))
        for member in sorted(self._json_files(tree), key=lambda m: (len(m.name), m.name)):
            kind = self._kind_by_name(member)
            if not is_export or "/" not in member.name:
                start = _start(member)
                # A name tells more than a bare list does, and a root key more than a name.
                if not (kind and start.startswith("[")):
                    kind = self._kind_by_start(start) or kind
            if kind:
                files[kind].append(member)
        for page in self._pages(tree):
            files[self._kind_by_name(page) or ""].append(page)
        return files

    def check_format(self, tree: Tree, files: Mapping[str, list[Member]]) -> None:
        """Raise if there is nothing to read."""
        if any(files.values()):
            return
        request = (
            "in Accounts Center, under Your information and permissions, Export your information. "
            "Set Format to JSON and Date range to All time."
        )
        if tree.find(r"html/[^/]*\.htm"):
            raise InputError(
                f"This {self.title} export is in the HTML format from before 2018, which privaudit "
                f"cannot read. Request it again {request}"
            )
        raise InputError(
            f"This part of the {self.title} export holds no profile, posts or contacts. If the "
            f"export came in several zips, give all of them together. Or request it again {request}"
        )

    def kind_by_content(self, member: Member) -> str | None:
        return self._kind_by_start(_start(member))

    def _kind_by_start(self, start: str) -> str | None:
        telling = ((kind, s.content) for kind, s in self._sources.items() if s.content)
        return next((kind for kind, content in telling if re.match(content, start)), None)

    def _kind_by_name(self, member: Member) -> str | None:
        match = self._named.search(member.name)
        return match.lastgroup if match and not self._foreign.search(member.name) else None

    def _pages(self, tree: Tree) -> list[Member]:
        named = ((self._kind_by_name(page), page) for page in tree.find(r"[^/]*\.html"))
        return [page for kind, page in named if kind and not kind.startswith("early_")]

    def _json_files(self, tree: Tree) -> list[Member]:
        return [
            member
            for member in tree
            if (len(tree) == 1 and not member.name.lower().endswith((".html", ".htm")))
            or member.name.lower().endswith(".json")
            if not self._foreign.search(member.name)
        ]
