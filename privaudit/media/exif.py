"""EXIF, inside a picture or as a whole TIFF or raw file."""

from contextlib import suppress

from privaudit.archive.faults import UnreadableError
from privaudit.media.clock import WallTime, parse_clock
from privaudit.media.coordinates import NOT_UNDERSTOOD, degrees, spelled_degrees
from privaudit.media.iptc import read_iptc, read_resources
from privaudit.media.makernotes import read_maker_note
from privaudit.media.source import MAX_LEFTOVER_BYTES, FileBytes, slices_of
from privaudit.media.tags import Tags
from privaudit.media.tiff import Ifd
from privaudit.media.xmp import read_xmp
from privaudit.model.values import plausible_time

EXIF_PREFIX = b"Exif\0"

_SUBFILE_TYPE, _WIDTH, _HEIGHT, _SUB_IMAGES = 0x00FE, 0x0100, 0x0101, 0x014A
_MAKE, _IPTC, _PHOTOSHOP, _PHOTOGRAPHER, _EDITOR = 0x010F, 0x83BB, 0x8649, 0xA437, 0xA438
_MODEL, _ORIENTATION, _MODIFIED, _ARTIST, _XMP = 0x0110, 0x0112, 0x0132, 0x013B, 0x02BC
_COPYRIGHT, _EXIF, _GPS, _WINDOWS_AUTHOR, _DNG_SERIAL = 0x8298, 0x8769, 0x8825, 0x9C9D, 0xC62F
_ORIGINAL, _DIGITISED, _ORIGINAL_OFFSET, _DIGITISED_OFFSET = 0x9003, 0x9004, 0x9011, 0x9012
_MAKER_NOTE, _OWNER, _BODY_SERIAL, _LENS_SERIAL = 0x927C, 0xA430, 0xA431, 0xA435
_CAMERA_POSITION, _SUBJECT_POSITION = (0x02, 0x04), (0x14, 0x16)
_GPS_TIME, _GPS_DATE = 0x07, 0x1D
_COMMENT, _GPS_AREA, _COLOUR_PROFILE = 0x9286, 0x1C, 0x8773
# Document name, description, page name and title; then Windows' title, comment, keywords, subject.
_CAPTIONS, _WINDOWS_CAPTIONS = (0x010D, 0x010E, 0x011D, 0xA436), (0x9C9B, 0x9C9C, 0x9C9E, 0x9C9F)
# Where strips, tiles and a thumbnail start, and how long they are.
_PIXELS, _THUMBNAIL = ((0x0111, 0x0117), (0x0144, 0x0145)), (0x0201, 0x0202)
_SOFTWARE, _LENS_MODEL = 0x0131, 0xA434
_KNOWN = frozenset().union(
    (*_CAPTIONS, *_WINDOWS_CAPTIONS, _COMMENT, _COPYRIGHT, _XMP, _IPTC, _PHOTOSHOP),
    (_MAKE, _MODEL, _MODIFIED, _ORIGINAL, _DIGITISED, _DNG_SERIAL, _BODY_SERIAL, _LENS_SERIAL),
    (_SOFTWARE, _LENS_MODEL, _COLOUR_PROFILE),
)
_THUMBNAIL_HEAD = 2**16
_MAX_PICTURES = 10_000


def read_exif(tags: Tags, block: bytes) -> None:
    while block.startswith(EXIF_PREFIX):
        block = block[len(EXIF_PREFIX) + 1 :]
    if block:
        tags.attempt("EXIF data", lambda: read_pictures(tags, Ifd.first(slices_of(block))))


def read_tiff(tags: Tags, source: FileBytes) -> None:
    main = Ifd.first(source.read)
    pictures = read_pictures(tags, main)
    # In most raw files the first picture is a preview.
    shown = pictures if main.integer(_SUBFILE_TYPE) else [main]
    tags.stored_size = max((each.integer(_WIDTH), each.integer(_HEIGHT)) for each in shown)
    ends = (
        int(start + length)
        for each in pictures
        for starts, lengths in (*_PIXELS, _THUMBNAIL)
        for start, length in zip(each.numbers(starts), each.numbers(lengths), strict=False)
    )
    if source.size - (end := max([*ends, source.furthest])) <= MAX_LEFTOVER_BYTES:
        tags.set_aside(source.rest(end))


def read_pictures(tags: Tags, main: Ifd) -> list[Ifd]:
    """Returns the directory of each picture: thumbnails, previews and pages have their own."""
    tags.make = main.text(_MAKE)
    tags.orientation = tags.orientation or main.integer(_ORIENTATION)
    pictures, seen = [main], {main.offset}
    for picture in pictures:
        _read_picture(tags, picture)
        further = [each for each in picture.linked(_SUB_IMAGES) if each.offset not in seen]
        seen.update(each.offset for each in further)
        pictures += further
        if len(pictures) > _MAX_PICTURES:
            raise UnreadableError(f"holds more than {_MAX_PICTURES:,} pictures, the limit")
    return pictures


def _read_picture(tags: Tags, picture: Ifd) -> None:
    tags.attempt("GPS data", lambda: read_gps(tags, picture.child(_GPS)))
    tags.attempt("EXIF data", lambda: read_shot(tags, picture.child(_EXIF)))
    _read_main(tags, picture)
    start, length = map(picture.integer, _THUMBNAIL)
    with suppress(EOFError):  # Editors drop a thumbnail and keep its entry.
        tags.set_aside(picture.read(start, min(length, _THUMBNAIL_HEAD)))


def _read_main(tags: Tags, main: Ifd) -> None:
    read_xmp(tags, main.raw(_XMP))
    tags.modified = tags.modified or parse_clock(main.text(_MODIFIED))
    tags.describe(main.text(_MODEL), main.text(_DNG_SERIAL), main.text(_ARTIST))
    tags.describe(owner=_windows_text(main, _WINDOWS_AUTHOR))
    read_iptc(tags, main.raw(_IPTC))
    read_resources(tags, main.raw(_PHOTOSHOP))
    tags.credit(main.text(_COPYRIGHT))
    _read_texts(tags, main)


def read_shot(tags: Tags, shot: Ifd | None) -> None:
    if shot is None:
        return
    tags.taken = (
        _clock(shot, _ORIGINAL, _ORIGINAL_OFFSET)
        or _clock(shot, _DIGITISED, _DIGITISED_OFFSET)
        or tags.taken
    )
    tags.describe(serial=shot.text(_BODY_SERIAL))
    for tag in (_OWNER, _PHOTOGRAPHER, _EDITOR):
        tags.describe(owner=shot.text(tag))
    _read_texts(tags, shot)
    if _MAKER_NOTE in shot:
        read_maker_note(tags, shot, _MAKER_NOTE)
    tags.describe(serial=shot.text(_LENS_SERIAL))


def _read_texts(tags: Tags, directory: Ifd) -> None:
    for tag in filter(directory.__contains__, _CAPTIONS):
        tags.caption(directory.text(tag))
    for tag in filter(directory.__contains__, _WINDOWS_CAPTIONS):
        tags.caption(_windows_text(directory, tag))
    if _COMMENT in directory:
        _read_comment(tags, directory.raw(_COMMENT))
    for block in directory.blobs(_KNOWN):
        tags.set_aside(block)


def _windows_text(directory: Ifd, tag: int) -> str:
    return directory.raw(tag).decode("utf-16-le", "ignore").strip("\0 ")


def _read_comment(tags: Tags, comment: bytes) -> None:
    """Its first eight bytes should name its encoding. Some phones keep binary data there."""
    encoding, body = comment[:8].rstrip(b"\0 "), comment[8:]
    if encoding == b"UNICODE":
        is_big_endian = body[::2].count(0) > body[1::2].count(0)
        tags.caption(body.decode("utf-16-be" if is_big_endian else "utf-16", "ignore").strip("\0"))
    else:
        tags.comment(body if encoding in (b"ASCII", b"") else comment)


def _clock(shot: Ifd, date_tag: int, offset_tag: int) -> WallTime | None:
    return parse_clock(shot.text(date_tag) + shot.text(offset_tag))


def read_gps(tags: Tags, gps: Ifd | None) -> None:
    if gps is None:
        return
    for lat_tag, lon_tag in (_CAMERA_POSITION, _SUBJECT_POSITION):
        if lat_tag in gps and lon_tag in gps:
            tags.locate(_coordinate(gps, lat_tag), _coordinate(gps, lon_tag))
        elif any(tag in gps and _coordinate(gps, tag) for tag in (lat_tag, lon_tag)):
            raise UnreadableError(NOT_UNDERSTOOD)
    _read_comment(tags, gps.raw(_GPS_AREA))
    day, time = parse_clock(gps.text(_GPS_DATE)[:10] + " 00:00"), gps.numbers(_GPS_TIME)
    if day and len(time) == 3 and any(time):
        tags.utc = plausible_time(day.wall + time[0] * 3600 + time[1] * 60 + time[2])


def _coordinate(gps: Ifd, tag: int) -> float:
    reference = gps.text(tag - 1)
    if gps.is_text(tag):
        return spelled_degrees(gps.text(tag), reference)
    return degrees(gps.numbers(tag), reference)
