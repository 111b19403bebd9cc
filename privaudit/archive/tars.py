"""Lists a tar in one pass, with `tarfile` behind the size limits."""

import io
import tarfile
from collections.abc import Iterator
from functools import partial

from privaudit.archive import limits, names
from privaudit.archive.streams import ReadAt, open_stretch
from privaudit.archive.tree import Member, Tree
from privaudit.model.records import Unread

BLOCK = tarfile.BLOCKSIZE

# Small files and the starts of others are kept from the pass, since every importer asks for them.
_SMALL_FILE_BYTES = 4096
_HEAD_BYTES = 128
_KEPT_BYTES = 128 * limits.MIB


class _GuardedFile(io.BytesIO):
    """Keeps only a position of its own. `tarfile` would read an extended header of any size."""

    def __init__(self, read_at: ReadAt) -> None:
        self._read_at, self._extended = read_at, 0

    def read(self, size: int | None = BLOCK, /) -> bytes:
        if size is None or size < 0:
            raise tarfile.ReadError
        if size > BLOCK:
            self._extended += size
            limits.check_record(size)
            limits.check_listing(self._extended)
        data = self._read_at(self.tell(), size)
        self.seek(len(data), io.SEEK_CUR)
        return data


def is_tar(header: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(header, "utf-8", "replace")
    except tarfile.HeaderError:
        return False
    return True


def tar_tree(read_at: ReadAt, origin: str, packed_size: int) -> Tree:
    members: list[Member] = []
    by_name: dict[str, Member] = {}
    skipped = []
    kept = 0
    for count, entry in enumerate(_entries(read_at), 1):
        limits.check_member_count(count, limits.MAX_ARCHIVE_MEMBERS)
        name, start, size = names.inside_name(entry.name), entry.offset_data, entry.size
        if entry.isfile() and not entry.issparse():
            limits.check_inflation(start + size, packed_size)
        if entry.isdir() or names.is_clutter(name):
            continue
        if entry.issparse():
            skipped.append(Unread(name, "stored with holes; unpack the archive first"))
        elif entry.isfile():
            is_kept_whole = size <= _SMALL_FILE_BYTES and kept < _KEPT_BYTES
            head = read_at(start, size if is_kept_whole else min(size, _HEAD_BYTES))
            kept += len(head)
            opener = partial(open_stretch, read_at, start, size, head)
            members.append(Member(name, size, opener))
            by_name[name] = members[-1]
        elif entry.islnk() and (same := by_name.get(names.inside_name(entry.linkname))):
            members.append(Member(name, same.size, same.open))
        else:
            is_link = entry.islnk() or entry.issym()
            skipped.append(Unread(name, names.LINK if is_link else names.SPECIAL))
    return Tree(members, origin, skipped)


def _entries(read_at: ReadAt) -> Iterator[tarfile.TarInfo]:
    """`tarfile` takes a cut or a damaged header for the end, so each end is checked here."""
    file, end = _GuardedFile(read_at), 0
    # Zeros close a tar. Reading on finds any that was appended, and checks gzip's own sum.
    while (start := _after_zeros(read_at, end)) is not None:
        file.seek(start)
        archive = tarfile.TarFile(fileobj=file, encoding="utf-8", errors="replace")
        while entry := archive.next():
            if entry.size < 0:
                raise tarfile.ReadError
            archive.members.clear()  # type: ignore[attr-defined]
            yield entry
        if read_at(end := archive.offset, BLOCK) != bytes(BLOCK):
            raise EOFError


def _after_zeros(read_at: ReadAt, offset: int) -> int | None:
    """The start of the next block that holds anything."""
    while data := read_at(offset, 128 * BLOCK):
        if rest := data.lstrip(b"\0"):
            return offset + (len(data) - len(rest)) // BLOCK * BLOCK
        offset += len(data)
    return None
