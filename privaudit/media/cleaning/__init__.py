"""Copies of media files that keep only what is needed to show them. Nothing is recompressed."""

from collections.abc import Iterator

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member
from privaudit.media import formats, stills
from privaudit.media.cleaning import flat
from privaudit.media.cleaning.heif import heif_pieces
from privaudit.media.cleaning.pieces import assembled
from privaudit.media.cleaning.video import video_pieces
from privaudit.media.heif import read_heif
from privaudit.media.jpeg import read_jpeg
from privaudit.media.metadata import read_metadata
from privaudit.media.source import FileBytes
from privaudit.media.video import read_video

_FLAT = {
    read_jpeg: ("jpg", flat.clean_jpeg),
    stills.read_png: ("png", flat.clean_png),
    stills.read_webp: ("webp", flat.clean_webp),
    stills.read_gif: ("gif", flat.clean_gif),
}


def cleaned(member: Member) -> tuple[str, Iterator[bytes]]:
    """The copy's extension and bytes. Raises one of `READ_FAULTS` if it cannot be cleaned."""
    head = member.head(formats.SIGNATURE_BYTES)
    reader = formats.reader_for(head)
    if reader in _FLAT:
        extension, clean = _FLAT[reader]
        return extension, iter([clean(member.read(), read_metadata(member).orientation)])
    brand = head[8:12]
    if reader is read_heif:
        extension, find_pieces = "avif" if brand.startswith(b"avi") else "heic", heif_pieces
    elif reader is read_video and brand != b"crx ":
        extension, find_pieces = "mov" if brand == b"qt  " else "mp4", video_pieces
    else:
        raise UnreadableError("its format cannot be cleaned; save it as JPEG or MP4 first")
    with member.open() as stream:
        pieces = list(find_pieces(FileBytes(stream, member.size)))
    return extension, assembled(member, pieces)
