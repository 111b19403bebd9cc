"""Which file of an archive holds what, and whether all that it should hold was read."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.contents import head_of
from privaudit.importers.common.guard import each_item, each_member
from privaudit.importers.common.json_stream import Item, read_items, read_object
from privaudit.model.records import Notice, Record, Unread

_HEAD_BYTES = 512
_MAY_HOLD_DATA = re.compile(r"\.js$|tweet[^/]*\.(?:json|txt|csv)$", re.IGNORECASE)
_VIEWER_CODE = re.compile(r"(?:^|/)(?:assets|node_modules)/")
_VARIABLE = r"YTD\.(\w+)\.part(\d{1,4})\b"
_DECLARED = re.compile(rf"\W*window\.{_VARIABLE}")
_FILE_NAME = re.compile(r"([a-z_-]+?)(?:-part(\d{1,4}))?\.js")
_OTHER_STARTS = {
    "manifest": re.compile(r"\W*window\.__THAR_CONFIG"),
    "month": re.compile(r"\W*Grailbird\.data\.tweets_"),
    "month_index": re.compile(r"\W*var\s+tweet_index\s*="),
    "user_details": re.compile(r"\W*var\s+user_details\s*="),
    "table": re.compile(r"(?is)(?=.*\btweet.id\b)[^{]*\bin.reply.to.status.id\b"),
    "tweets": re.compile(r'\W*\{\s*"tweet"\s*:\s*\{'),
}
_RENAMED = {"tweet": "tweets", "deleted_tweet": "deleted_tweets"}


class FileLabel(NamedTuple):
    category: str
    part: int = 0


def _label(category: str, part: str | None) -> FileLabel:
    category = category.lower().replace("-", "_")
    return FileLabel(_RENAMED.get(category, category), int(part or 0))


def candidates(tree: Tree) -> list[Member]:
    """The members that are worth a look inside."""
    if len(tree) == 1:
        return list(tree)
    return [m for m in tree if _MAY_HOLD_DATA.search(m.name) and not _VIEWER_CODE.search(m.name)]


def label_by_content(member: Member) -> FileLabel | None:
    head = head_of(member, _HEAD_BYTES).decode("ascii", errors="ignore")
    if declared := _DECLARED.match(head):
        return _label(*declared.groups())
    return next(
        (FileLabel(name) for name, start in _OTHER_STARTS.items() if start.match(head)), None
    )


def label_by_name(member: Member) -> FileLabel | None:
    """For a file whose start is lost."""
    name = member.basename.lower()
    if re.fullmatch(r"\d{4}_\d\d\.js", name):
        return FileLabel("month")
    named = _FILE_NAME.fullmatch(name)
    return _label(*named.groups()) if named else None


class Catalogue:
    def __init__(self, tree: Tree) -> None:
        self._files: dict[str, list[tuple[FileLabel, Member]]] = defaultdict(list)
        self._wanted: set[str] = set()
        self._counts: dict[FileLabel, int] = {}
        for member in candidates(tree):
            if label := label_by_content(member) or label_by_name(member):
                self._files[label.category].append((label, member))

    def members(self, category: str) -> list[Member]:
        return [member for _, member in self._files[category]]

    def read(
        self, category: str, shape: type[Item], convert: Callable[[Item], Iterable[Record]]
    ) -> Iterator[Record]:
        """What `convert` makes of each item in the category's files."""

        def checked(item: Item | None) -> Iterable[Record]:
            if item is None:
                raise ValueError
            return convert(item)

        return self.read_files(
            category, shape, lambda member, items: each_item(member, items, checked)
        )

    def read_files(
        self,
        category: str,
        shape: type[Item],
        convert: Callable[[Member, Iterator[Item | None]], Iterable[Record]],
    ) -> Iterator[Record]:
        def read(label: FileLabel, member: Member) -> Iterable[Record]:
            return convert(member, self._counted(label, read_items(member, shape)))

        self._wanted.add(category)
        for label, member in self._files[category]:
            yield from each_member([member], partial(read, label))

    def _counted(self, label: FileLabel, items: Iterator[Item]) -> Iterator[Item]:
        count = 0
        for item in items:
            count += 1
            yield item
        self._counts[label] = max(count, self._counts.get(label, 0))

    def shortfalls(self) -> Iterator[Record]:
        """What the archive promises and lacks, among the categories that have been read."""
        promised: dict[FileLabel, tuple[str, int]] = {}

        def note_promises(member: Member) -> Iterator[Record]:
            manifest = read_object(member)
            promised.update(_promises(manifest))
            info = manifest.get("archiveInfo", {})
            if info.get("isPartialArchive") or info.get("isArchivePartial"):
                yield Notice("X split this archive into several zips. Give privaudit all of them.")

        yield from each_member(self.members("manifest"), note_promises)
        for category in sorted(self._wanted):
            yield from self._missing_parts(category, promised)
        for label, (name, count) in promised.items():
            if (found := self._counts.get(label, count)) < count:
                yield Unread(name, f"holds {found:,} of the {count:,} records that X lists")
        yield from self._missing_months()

    def _missing_parts(
        self, category: str, promised: dict[FileLabel, tuple[str, int]]
    ) -> Iterator[Unread]:
        present = {label.part for label, _ in self._files[category]}
        expected = {
            part: category.replace("_", "-") + (f"-part{part}.js" if part else ".js")
            for part in range(max(present, default=0))
        }
        for label, (name, count) in promised.items():
            if label.category == category and count:
                expected[label.part] = name
        for part in sorted(expected.keys() - present):
            yield Unread(expected[part], "missing from the archive")

    def _missing_months(self) -> Iterator[Record]:
        present = {member.basename for member in self.members("month")}

        def check(entry: dict[str, Any]) -> Iterator[Unread]:
            if entry["file_name"].rpartition("/")[2] not in present:
                yield Unread(entry["file_name"], "missing from the archive")

        return self.read("month_index", dict, check)


def _promises(manifest: Any) -> Iterator[tuple[FileLabel, tuple[str, int]]]:
    for entry in manifest.get("dataTypes", {}).values():
        for file in entry.get("files", ()):
            if variable := re.search(_VARIABLE, file["globalName"]):
                yield _label(*variable.groups()), (file["fileName"], int(file["count"]))
