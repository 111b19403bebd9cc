"""From paths to accounts."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from privaudit.archive.faults import reason_for
from privaudit.archive.limits import too_deep
from privaudit.archive.names import is_archive
from privaudit.archive.opening import open_trees
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.leftovers import unknown_file
from privaudit.importers.contract import Importer
from privaudit.importers.embedded import with_embedded
from privaudit.importers.ledger import Ledger, with_audience
from privaudit.importers.parts import (
    ExportPart,
    find_parts,
    group_by_account,
    missing_parts,
    repeat_each_other,
)
from privaudit.model.account import Account
from privaudit.model.errors import InputError, PrivauditError
from privaudit.model.filenames import masked_path
from privaudit.model.progress import Progress, silent
from privaudit.model.records import Notice, Record, Unread

_MERGED = Notice(
    "Two exports of this account were merged, so posts that you deleted in between still count. "
    "To see what changed, scan each alone and run `privaudit compare`."
)


@dataclass(frozen=True)
class Export:
    """An account with the files that it was read from, which stay open for the media stage."""

    account: Account
    tree: Tree
    paths: tuple[Path, ...] = ()
    """The inputs that hold its parts."""


@contextmanager
def load_exports(
    paths: Iterable[str | os.PathLike[str]],
    importers: Sequence[Importer],
    prefix: str = "a",
    progress: Progress = silent,
) -> Iterator[list[Export]]:
    with ExitStack() as closing:
        parts: list[ExportPart] = []
        for path in dict.fromkeys(Path(path) for path in paths):
            parts += _parts_at(path, importers, closing)
        gaps = missing_parts(parts)
        exports, ledger = [], Ledger()
        opened: set[object] = set()
        groups = group_by_account(parts)
        for number, group in enumerate(groups, 1):
            progress(f"Reading {group[0].importer.title}", number - 1, len(groups))
            missing = [unread for part in group for unread in gaps.get(part, ())]
            export = _read(f"{prefix}{number}", group, missing, ledger)
            if not group[0].importer.reads_media:
                export = replace(export, account=with_embedded(export.account, export.tree, opened))
            exports.append(export)
        yield [_swept(*each, ledger) for each in zip(exports, groups, strict=True)]


def _parts_at(path: Path, importers: Sequence[Importer], closing: ExitStack) -> list[ExportPart]:
    trees = open_trees(path, closing)
    found = [find_parts(path, tree, importers) for tree in trees]
    parts = [part for some, _ in found for part in some]
    strays = [member for _, members in found for member in members]
    skipped = [unread for tree in trees for unread in tree.skipped]
    if not parts:
        raise _unrecognised(path, strays, skipped)
    parts[0].strays, parts[0].skipped = strays, skipped
    return parts


def _read(id: str, group: list[ExportPart], missing: list[Unread], ledger: Ledger) -> Export:
    importer = group[0].importer
    tree = Tree((member for part in group for member in part.tree), group[0].tree.origin)

    def records() -> Iterator[Record]:
        try:
            yield from importer.read(tree if importer.loose else ledger.watched(tree))
        except (PrivauditError, MemoryError):
            raise
        except RecursionError:
            raise too_deep() from None
        except Exception as fault:
            yield Unread(tree.origin, f"reading stopped part-way: {reason_for(fault)}")
        yield from missing
        yield from (unread for part in group for unread in part.skipped)
        if not importer.loose and repeat_each_other(group):
            yield _MERGED
        if not importer.confirmed:
            yield Notice(
                f"The {importer.title} reader has not been confirmed on a real export. "
                "Check that the counts look right."
            )

    account = Account.of(id, importer.id, records(), importer.title, group[0].key or "")
    account = account.changed(offers=importer.offers)
    return Export(account, tree, tuple(dict.fromkeys(part.path for part in group)))


def _swept(export: Export, group: list[ExportPart], ledger: Ledger) -> Export:
    """With an `Unread` for each file that nothing read and that could matter."""
    account, importer = export.account, group[0].importer
    unread = [each for part in group for stray in part.strays for each in unknown_file(stray)]
    if not importer.loose:
        unread += ledger.unopened(importer, export.tree, {each.member for each in account.unread})
    known = (with_audience(importer, each) for each in account.unread)
    return replace(export, account=account.changed(unread=(*known, *unread)))


def _unrecognised(path: Path, members: list[Member], skipped: list[Unread]) -> InputError:
    name = masked_path(path.name or path.resolve().name)
    if skipped:
        first = skipped[0]
        return InputError(
            f"{name} holds no export that can be read. {masked_path(first.member)}: {first.reason}."
        )
    if not any(member.size for member in members):
        return InputError(f"{name} is empty. Check the path, or download the export again.")
    if any(is_archive(member.name) for member in members):
        return InputError(
            f"{name} is, or holds, an archive that cannot be opened as it is. "
            "Unpack it and name the folder, or download it again."
        )
    if path.suffix.lower() in (".csv", ".tsv"):
        return InputError(
            f"{name} has no columns that privaudit recognises. Name them time, lat, lon and text, "
            "as docs/csv.md shows, or give the whole export that it came from."
        )
    if path.suffix.lower() in (".txt", ".md"):
        return InputError(f"{name} is not an export. To check a draft: privaudit check - < FILE")
    return InputError(
        f"{name} is not an export or photo that privaudit recognises. Give it the zip as it was "
        "downloaded, or the whole unpacked folder. docs/exports.md lists what can be read."
    )
