"""What a photo, video or XMP sidecar says about itself. No pixel is decoded."""

import hashlib
from collections.abc import Iterator

from privaudit.archive.faults import READ_FAULTS, reason_for
from privaudit.archive.names import is_video
from privaudit.archive.tree import Member
from privaudit.media.clock import resolve
from privaudit.media.formats import SIGNATURE_BYTES, read_sidecar, reader_for
from privaudit.media.regions import TURNED_ORIENTATIONS, distinct_faces
from privaudit.media.source import FileBytes
from privaudit.media.tags import Tags
from privaudit.media.unknown import read_unknown
from privaudit.model.levels import Audience
from privaudit.model.records import (
    Camera,
    Face,
    FieldKind,
    Frozen,
    Inscription,
    InscriptionKind,
    Person,
    Photo,
    Place,
    PlaceKind,
    Unread,
    Visibility,
)

_STILL_EXTENSIONS = frozenset(
    """
    arw avif bmp cr2 cr3 crw dng gif heic heif hif jfif jp2 jpe jpeg jpg jxl nef nrw orf pef png
    psd raf rw2 srw tif tiff webp x3f xmp
    """.split()  # noqa: SIM905
)


class Metadata(Frozen, frozen=True):
    member: str
    digest: str = ""
    """Of the file's length and first bytes. Empty if it is no media file at all."""
    is_video: bool = False
    is_sidecar: bool = False
    position: tuple[float, float] | None = None
    time: float | None = None
    utc_offset: int | None = None
    time_slack: float = 0.0
    model: str = ""
    serial: str = ""
    owner: str = ""
    live_id: str = ""
    """Shared by the picture and the clip of a Live Photo."""
    orientation: int = 0
    size: tuple[int, int] | None = None
    """Upright, like `faces`."""
    faces: tuple[Face, ...] = ()
    names: tuple[str, ...] = ()
    """Everybody named, with or without a face region."""
    texts: tuple[tuple[str, FieldKind | None], ...] = ()
    """Captions, place names and contact details, with what the file says that each is."""
    damage: str = ""
    """Why some or all of the metadata was not read. The other fields hold what was."""

    def unread(self, audience: Audience = Audience.PUBLIC) -> Iterator[Unread]:
        if self.damage:
            yield Unread(self.member, self.damage, audience)

    def photo(self, id: str, visibility: Visibility, hidden: Visibility | None = None) -> Photo:
        """`hidden` is who sees the position, camera and captions, where a platform strips them."""
        inside = hidden or visibility
        place = camera = None
        if self.position:
            place = Place(inside, PlaceKind.DEVICE, *self.position)
        if self.model or self.serial or self.owner:
            camera = Camera(inside, self.model, self.serial, self.owner)
        return Photo(
            id,
            visibility,
            self.time,
            self.member,
            place,
            camera,
            tagged=tuple(map(Person, self.names)),
            faces=self.faces,
            inscriptions=tuple(
                Inscription(InscriptionKind.METADATA, text, inside, field=kind)
                for text, kind in self.texts
            ),
            is_video=self.is_video,
            size=self.size,
            time_slack=self.time_slack,
            utc_offset=self.utc_offset,
        )


def extension_of(name: str) -> str:
    return name.rpartition(".")[2].lower() if "." in name else ""


def has_media_name(member: Member) -> bool:
    return extension_of(member.name) in _STILL_EXTENSIONS or is_video(member.name)


def is_media(member: Member) -> bool:
    """Named like a media file, whatever it holds, or starting like one, whatever its name."""
    if has_media_name(member):
        return True
    try:
        return reader_for(member.head(SIGNATURE_BYTES)) is not None
    except READ_FAULTS:
        return True  # Nothing rules it out, and reading it lists the fault.


def read_metadata(member: Member, orientation: int = 0) -> Metadata:
    """A bad file raises nothing, so always pass on `unread()`.

    `orientation` is that of a sidecar's picture, for a sidecar that states none.
    """
    if not member.size:
        return Metadata(member.name, damage="empty file")
    tags = Tags()
    try:
        with member.open() as stream:
            source = FileBytes(stream, member.size)
            read = reader_for(source.head)
            if read is None and extension_of(member.name) == "xmp":
                read = read_sidecar
            if read is None:
                return Metadata(member.name, damage="damaged, or in a format that is not read")
            tags.attempt("file", read, tags, source)
            tags.attempt("file", read_unknown, tags)
            if len(tags.texts) > 1:  # Keywords give a latitude and its longitude one each.
                tags.attempt("file", tags.locate_in, "\n".join(tags.texts))
    except READ_FAULTS as fault:
        return Metadata(member.name, damage=reason_for(fault))
    orientation = tags.orientation or orientation
    size = tags.stored_size
    if size and orientation in TURNED_ORIENTATIONS:
        size = size[1], size[0]
    size = tags.upright_size or size
    # The date of the last edit is the only one that some cameras and apps write.
    clock = tags.taken or (None if tags.utc else tags.modified)
    moment = resolve(clock, tags.utc, tags.position)
    return Metadata(
        member.name,
        digest=f"{member.size}-{hashlib.sha256(source.head).hexdigest()}",
        is_video=tags.is_video or (not size and is_video(member.name)),
        is_sidecar=read is read_sidecar,
        position=tags.position,
        time=moment.time,
        utc_offset=moment.utc_offset,
        time_slack=moment.slack,
        model=tags.model,
        serial=tags.serial,
        owner=tags.owner or tags.copyright,
        live_id=tags.live_id,
        orientation=orientation,
        size=size if size and all(size) else None,
        faces=distinct_faces(tags.stored_faces, tags.upright_faces, orientation),
        names=tuple(filter(None, dict.fromkeys(tags.names))),
        texts=tuple(tags.texts.items()),
        damage=tags.damage,
    )
