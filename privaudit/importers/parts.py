"""Works out which exports the inputs hold, and which of them are parts of one account."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from privaudit.archive.faults import READ_FAULTS
from privaudit.archive.names import is_archive
from privaudit.archive.tree import Member, Tree
from privaudit.importers.contract import Importer
from privaudit.model.errors import InputError
from privaudit.model.filenames import masked_path
from privaudit.model.records import Unread

# Each part of an export may bring its own front page.
_DATA_FILE = re.compile(
    r"(?<!start_here)(?<!index)(?<!archive)(?<!archive_browser)\.(?:json|js|csv|html)$",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(.+)-(\d{3})(?: ?\(\d+\))?(?:\.\w+){0,2}")
_TAKEOUT = "takeout-"
_SMALLEST_PART_BYTES = 10**9


@dataclass(eq=False)
class ExportPart:
    importer: Importer
    tree: Tree
    path: Path
    source: str
    """The name of the archive, folder or file that it is in."""
    strays: list[Member] = field(default_factory=list)
    """Files of the same input that belong to no export."""
    skipped: list[Unread] = field(default_factory=list)

    @cached_property
    def key(self) -> str | None:
        try:
            key = self.importer.identify(self.tree)
        except READ_FAULTS:
            key = None  # Reading meets the same fault, and lists it.
        return "files" if key is None and self.importer.loose else key

    @property
    def whereabouts(self) -> str:
        """The archive's name and the top folder, which is the same in every part of a Takeout."""
        return f"{self.source}/{self.tree.origin}"

    @cached_property
    def data_files(self) -> set[str]:
        return {member.name for member in self.tree if _DATA_FILE.search(member.name)}


def find_parts(
    path: Path, tree: Tree, importers: Sequence[Importer]
) -> tuple[list[ExportPart], list[Member]]:
    """The exports in one input, and the members that belong to none."""
    parts: list[ExportPart] = []
    rest = tree
    for loose in (False, True):
        offered = rest
        for importer in (each for each in importers if each.loose is loose):
            located = set(importer.locate(offered))
            if not located:
                continue
            roots = _outermost({name for name in located if not name or name.endswith("/")})
            for cut in _cut(offered, roots, located):
                parts += (
                    ExportPart(importer, each, path, tree.origin) for each in importer.separate(cut)
                )
            rest = Tree(
                (m for m in rest if m.name not in located and not m.name.startswith(roots)),
                tree.origin,
            )
    return parts, list(rest)


def _outermost(roots: set[str]) -> tuple[str, ...]:
    kept: list[str] = []
    for root in sorted(roots):
        if not (kept and root.startswith(kept[-1])):
            kept.append(root)
    return tuple(kept)


def _cut(tree: Tree, roots: tuple[str, ...], named: set[str]) -> Iterator[Tree]:
    yield from (tree.under(root) for root in roots)
    singles = [m for m in tree if m.name in named and not m.name.startswith(roots)]
    if singles:
        yield Tree(singles, tree.origin)


def group_by_account(parts: Sequence[ExportPart]) -> list[list[ExportPart]]:
    """The parts of each account, in the order of the inputs."""
    by_key: dict[tuple[str, str], list[ExportPart]] = {}
    for part in parts:
        if part.key is not None:
            by_key.setdefault((part.importer.id, part.key), []).append(part)
    groups = list(by_key.values())
    # Parts with data go first, so that those with only media have a group to join.
    for part in sorted((p for p in parts if p.key is None), key=lambda p: not p.data_files):
        group = _group_that_fits(part, groups)
        if group is None:
            groups.append([part])
        else:
            group.append(part)
    return sorted(groups, key=lambda group: min(map(parts.index, group)))


def repeat_each_other(group: list[ExportPart]) -> bool:
    """Whether these are several exports of the account, and not the parts of one."""
    names = [name for part in group for name in part.data_files]
    return len(set(names)) < len(names)


def _group_that_fits(part: ExportPart, groups: list[list[ExportPart]]) -> list[ExportPart] | None:
    """The group that repeats none of the part's data files and is named most like it."""
    fitting = [
        group
        for group in groups
        if group[0].importer is part.importer
        and not any(part.data_files & other.data_files for other in group)
    ]

    if len(fitting) < 2:
        return next(iter(fitting), None)
    from rapidfuzz.distance import Prefix

    def likeness(group: list[ExportPart]) -> int:
        return max(Prefix.similarity(part.whereabouts, other.whereabouts) for other in group)

    fitting.sort(key=likeness, reverse=True)
    if likeness(fitting[0]) == likeness(fitting[1]):
        raise InputError(
            f"{masked_path(part.tree.origin)} is part of a {part.importer.title} export, but "
            "nothing says of which account. Unpack each account's parts into a folder of its own."
        )
    return fitting[0]


def missing_parts(parts: Sequence[ExportPart]) -> dict[ExportPart, list[Unread]]:
    """Gaps in a series such as "-001.zip", "-003.zip". Nothing shows that the last is missing."""
    series: dict[tuple[str, str], dict[int, ExportPart]] = {}
    for part in parts:
        is_part = is_archive(part.source) or part.source.startswith(_TAKEOUT)
        if is_part and (match := _NUMBERED.fullmatch(part.source)):
            series.setdefault((match[1], part.importer.id), {})[int(match[2])] = part
    if not series:
        return {}
    # Takeout delivers a file that is larger than a part on its own, under the part's number.
    beside = (m for part in parts if part.importer.loose for m in (*part.tree, *part.strays))
    large = (_NUMBERED.fullmatch(m.basename) for m in beside if m.size >= _SMALLEST_PART_BYTES)
    delivered = {int(match[2]) for match in large if match}
    gaps: dict[ExportPart, list[Unread]] = {}
    for (stem, _), numbered in series.items():
        given = {n for (other, _), some in series.items() if other == stem for n in some}
        first = 1 if stem.startswith(_TAKEOUT) else min(given)
        gaps[numbered[min(numbered)]] = [
            Unread(f"{stem}-{number:03d}", "this part is missing; give all parts together")
            for number in range(first, max(given))
            if number not in given | delivered
        ]
    return gaps
