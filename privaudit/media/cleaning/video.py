"""The parts of an MP4 or QuickTime file that make up its picture and sound."""

from collections.abc import Iterator

from privaudit.archive.faults import UnreadableError
from privaudit.media.boxes import Atom, whole_file
from privaudit.media.cleaning.blocks import spherical_xml
from privaudit.media.cleaning.pieces import Piece, as_handler, as_padding, with_headers, written
from privaudit.media.source import FileBytes
from privaudit.media.tracks import is_picture_or_sound, sample_spans, sample_table

_PARENTS = (b"moov", b"mdia", b"minf", b"stbl")
_KEPT = b"""ftyp edts tapt vmhd smhd dinf
    stts ctts cslg stss stps sdtp stsc stsz stco co64 sgpd sbgp""".split()
_DATED = (b"mvhd", b"tkhd", b"mdhd")
_SPHERICAL_UUID = bytes.fromhex("ffcc8263f8554a938814587a02521fdd")
# In the description of a picture track: its encoder's vendor and name, and where its boxes start.
_VENDOR, _ENCODER_NAME, _PICTURE_FIELDS = (12, 16), (42, 74), 78
# Each codec has boxes of its own there, so only those that are meant for anything else go.
_FREE_FORM = (b"uuid", b"udta", b"meta", b"free", b"skip", b"svhd")


def video_pieces(source: FileBytes) -> Iterator[Piece]:
    top = whole_file(source)
    if (movie := top.find(b"moov")) is None:
        raise EOFError
    if movie.find(b"mvex"):
        raise UnreadableError("a video in fragments; save it as a plain MP4 first")
    yield from _structure(top)


def _structure(parent: Atom, is_picture: bool = False) -> Iterator[Piece]:
    for header, box in with_headers(parent):
        if box.kind == b"trak" and is_picture_or_sound(box):
            yield header
            yield from _structure(box, box.find(b"mdia", b"minf", b"smhd") is None)
            yield from _samples(box)
        elif box.kind in _PARENTS:
            yield header
            yield from _structure(box, is_picture)
        elif box.kind in _DATED:
            yield Piece(header.start, box.start + 4)
            yield Piece(box.start + (20 if box.head(1)[0] else 12), box.end)
        elif box.kind == b"hdlr":
            yield as_handler(header, box)
        elif box.kind == b"stsd" and is_picture:
            yield Piece(header.start, box.start + 8)
            yield from _descriptions(box)
        elif box.kind in (*_KEPT, b"stsd"):
            yield Piece(header.start, box.end)
        elif box.kind == b"uuid" and box.head(16) == _SPHERICAL_UUID:
            room = box.end - box.start - 16
            yield Piece(header.start, box.start + 16)
            yield written(box.start + 16, spherical_xml(box.content()).ljust(room)[:room])
        elif box.kind == b"mdat":
            yield header
        else:
            yield from as_padding(header)  # Other tracks too: they hold routes and subtitles.


def _descriptions(listing: Atom) -> Iterator[Piece]:
    for header, entry in with_headers(listing, 8):
        at = entry.start
        yield Piece(header.start, at + _VENDOR[0])
        yield Piece(at + _VENDOR[1], at + _ENCODER_NAME[0])
        yield Piece(at + _ENCODER_NAME[1], at + _PICTURE_FIELDS)
        yield from _codec_boxes(entry, _PICTURE_FIELDS)


def _codec_boxes(parent: Atom, skip: int = 0) -> Iterator[Piece]:
    for header, box in with_headers(parent, skip):
        if box.kind == b"sv3d":  # A 360° projection, after the name of the tool that wrote it.
            yield header
            yield from _codec_boxes(box)
        elif box.kind in _FREE_FORM or box.kind.startswith(b"\xa9"):
            yield header
        else:
            yield Piece(header.start, box.end)


def _samples(track: Atom) -> Iterator[Piece]:
    """Exactly the listed samples: phones leave old headers, position and all, between them."""
    table = sample_table(track)
    if int.from_bytes(table[b"stsz"].head(8)[4:]) == 1:
        raise UnreadableError("has an old kind of sound track; save it as MP4 first")
    return (Piece(*span) for span in sample_spans(table, whole_chunks=True))
