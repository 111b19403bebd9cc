"""Lists a zip, and refuses one that is too large before its directory is parsed."""

import io
import stat
import struct
import zipfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO

from privaudit.archive import limits, names
from privaudit.archive.faults import UnreadableError
from privaudit.archive.streams import ReadAt, open_stretch, plain_reader
from privaudit.archive.tree import Member, Tree
from privaudit.model.records import Unread

ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")
SPLIT = "one piece of a split archive. Unpack it with all its pieces at hand, and name the folder"

_ENCRYPTED_FLAG = 0x1
_DIRECTORY_ENTRY = b"PK\x01\x02"
_LOCAL_HEADER = struct.Struct("<26xHH")


class _WatchedFile(io.BufferedReader):
    """`zipfile` takes the whole directory in one read, whatever count the zip declares."""

    is_listing = True

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.is_listing:
            return super().read(size)
        limits.check_listing(size or 0)
        data = super().read(size)
        limits.check_member_count(data.count(_DIRECTORY_ENTRY), limits.MAX_ARCHIVE_MEMBERS)
        return data


def zip_tree(path: Path, closing: ExitStack) -> Tree:
    if path.with_suffix(".z01").exists() or path.suffix[1:].isdigit():
        raise UnreadableError(SPLIT)
    file = closing.enter_context(_WatchedFile(io.FileIO(path)))
    archive = closing.enter_context(zipfile.ZipFile(file))
    file.is_listing = False
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    _check(entries, path.stat().st_size)
    members, skipped = [], []
    read_at: ReadAt | None = None
    for entry in entries:
        name = names.inside_name(entry.filename)
        if names.is_clutter(name):
            continue
        if stat.S_ISLNK(entry.external_attr >> 16):
            skipped.append(Unread(name, names.LINK))
        elif entry.compress_type == zipfile.ZIP_STORED and names.is_video(entry.filename):
            read_at = read_at or plain_reader(closing.enter_context(path.open("rb")))
            members.append(Member(name, entry.file_size, partial(_open_stored, read_at, entry)))
        else:
            opener = partial(_open_entry, archive, entry)
            members.append(Member(name, entry.file_size, opener))
    return Tree(members, path.name, skipped)


def _check(entries: list[zipfile.ZipInfo], packed_size: int) -> None:
    if any(entry.volume for entry in entries):
        raise UnreadableError(SPLIT)
    if any(entry.flag_bits & _ENCRYPTED_FLAG for entry in entries):
        raise UnreadableError("the zip is encrypted. Unpack it and name the folder")
    # Python has no Deflate64, and puts no bound on what one read of bzip2 or LZMA inflates.
    if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise UnreadableError(
            "the zip uses Deflate64 or another unusual compression. Unpack it and name the folder"
        )
    if sum(entry.compress_size for entry in entries) > packed_size:
        raise zipfile.BadZipFile  # Its entries overlap, and could inflate without end.
    # A video is only streamed past and never held, so its size does not count.
    inflated = sum(entry.file_size for entry in entries if not names.is_video(entry.filename))
    limits.check_inflation(inflated, packed_size)


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(entry)
    except NotImplementedError:
        raise UnreadableError("unsupported compression; unpack the zip first") from None


def _open_stored(read_at: ReadAt, entry: zipfile.ZipInfo) -> IO[bytes]:
    """Before Python 3.12, a seek in a stored entry reads all that it skips."""
    header = read_at(entry.header_offset, _LOCAL_HEADER.size)
    if len(header) < _LOCAL_HEADER.size or not header.startswith(ZIP_STARTS[0]):
        raise zipfile.BadZipFile
    start = entry.header_offset + len(header) + sum(_LOCAL_HEADER.unpack(header))
    return open_stretch(read_at, start, entry.file_size)
