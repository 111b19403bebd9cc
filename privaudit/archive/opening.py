"""Turns a path into a tree, in place: nothing is unpacked, changed or evaluated."""

import os
import re
import stat
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO

from privaudit.archive import limits, names
from privaudit.archive.faults import READ_FAULTS, UnreadableError, reason_for
from privaudit.archive.streams import GZIP_START, GzipReader, plain_reader
from privaudit.archive.tars import BLOCK, is_tar, tar_tree
from privaudit.archive.tree import Member, Tree
from privaudit.archive.zips import ZIP_STARTS, zip_tree
from privaudit.model.errors import InputError
from privaudit.model.filenames import masked_path
from privaudit.model.records import Unread

_OPENED_IN_FOLDERS = (".zip", ".tar", ".tgz", ".tar.gz")
_OTHER_ARCHIVES = {
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "RAR": rb"Rar!\x1a\x07",
    "bzip2": rb"BZh\d1AY&SY",
    "xz": rb"\xfd7zXZ\0",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
}
_DAMAGED = "the archive is cut short or damaged. Download it again"


def open_trees(path: Path, closing: ExitStack) -> list[Tree]:
    """The tree at `path` and, for a folder, one more for each zip or tar inside it."""
    try:
        if path.is_dir():
            return _folder_trees(path, closing)
        if not path.is_file():
            problem = names.SPECIAL if path.exists() else "no such file or folder"
            raise UnreadableError(f"{problem}. Check the path")
        if (tree := _archive_tree(path, closing)) is not None:
            return [tree]
        return [Tree([Member(path.name, path.stat().st_size, partial(_open, path))], path.name)]
    except UnreadableError as fault:
        raise InputError(f"{masked_path(path.name)}: {fault}.") from None
    except OSError as fault:
        raise InputError(
            f"{masked_path(path.name)}: {reason_for(fault)}. Check its permissions, or copy it."
        ) from None


def _open(path: str | Path) -> IO[bytes]:
    return open(path, "rb")  # noqa: PTH123


def _archive_tree(path: Path, closing: ExitStack) -> Tree | None:
    """None if the file, by its first bytes, is no archive."""
    with _open(path) as file:
        start = file.read(BLOCK)
    for kind, signature in _OTHER_ARCHIVES.items():
        if re.match(signature, start):
            raise UnreadableError(
                f"{kind} archives cannot be opened. Unpack it and name the folder"
            )
    try:
        if start.startswith(ZIP_STARTS):
            return zip_tree(path, closing)
        is_compressed = start.startswith(GZIP_START)
        if not (is_compressed or is_tar(start) or path.suffix == ".tar"):
            return None
        read_at = plain_reader(closing.enter_context(_open(path)))
        if is_compressed:
            read_at = GzipReader(read_at).read_at
            start = read_at(0, BLOCK)
        is_empty_tar = start == bytes(BLOCK)
        if is_tar(start) or is_empty_tar:
            return tar_tree(read_at, path.name, path.stat().st_size)
    except UnreadableError:
        raise
    except (*READ_FAULTS, NotImplementedError):
        raise UnreadableError(_DAMAGED) from None
    return None


def _folder_trees(folder: Path, closing: ExitStack) -> list[Tree]:
    members, trees = [], []
    found, skipped = _walk(str(folder))
    for name in sorted(found):
        if names.is_clutter(name):
            continue
        path = f"{folder}{os.sep}{name}"
        try:
            size = _file_size(path)
            is_archive = name.lower().endswith(_OPENED_IN_FOLDERS)
            tree = _archive_tree(Path(path), closing) if is_archive else None
            if is_archive and tree is None:
                raise UnreadableError(_DAMAGED)
        except (UnreadableError, OSError) as fault:
            skipped.append(Unread(name, reason_for(fault)))
            continue
        if tree is None:
            members.append(Member(name, size, partial(_open, path)))
        else:
            trees.append(tree)
    return [Tree(members, folder.resolve().name, skipped), *trees]


def _file_size(path: str) -> int:
    """A link to a file is followed. One to a folder could loop, or lead over the whole disk."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except FileNotFoundError:
        raise UnreadableError("a link to something that is not there") from None
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError(names.LINK if stat.S_ISDIR(status.st_mode) else names.SPECIAL)
    return status.st_size


def _walk(top: str) -> tuple[list[str], list[Unread]]:
    """The names of all but folders, and the folders that could not be listed."""
    found: list[str] = []
    locked = []
    waiting = [""]
    while waiting:
        parent = waiting.pop()
        try:
            with os.scandir(f"{top}{os.sep}{parent}") as entries:
                for entry in entries:
                    if not entry.is_dir(follow_symlinks=False):
                        found.append(parent + entry.name)
                        limits.check_member_count(len(found), limits.MAX_FOLDER_MEMBERS)
                    elif not names.is_clutter(inner := f"{parent}{entry.name}/"):
                        waiting.append(inner)
        except OSError as fault:
            if not parent:
                raise
            locked.append(Unread(parent, reason_for(fault)))
    return found, sorted(locked, key=lambda unread: unread.member)
