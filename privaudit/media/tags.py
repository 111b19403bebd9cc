"""What the readers of one file have found so far. The first to give a value wins."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ParamSpec

from privaudit.archive.faults import READ_FAULTS, UnreadableError
from privaudit.media.clock import WallTime
from privaudit.media.coordinates import NOT_UNDERSTOOD, positions_in
from privaudit.media.source import check_size
from privaudit.model.records import Face, FieldKind
from privaudit.model.values import plausible_position

P = ParamSpec("P")
SHORTEST_TEXT = 12
"""Fewer printable bytes in a row come about by chance in binary data."""


@dataclass(slots=True)
class Tags:
    is_video: bool = False
    position: tuple[float, float] | None = None
    taken: WallTime | None = None
    modified: WallTime | None = None
    utc: float | None = None
    """The GPS clock, or a video's own."""
    make: str = ""
    model: str = ""
    serial: str = ""
    owner: str = ""
    copyright: str = ""
    live_id: str = ""
    orientation: int = 0
    stored_size: tuple[int, int] | None = None
    upright_size: tuple[int, int] | None = None
    """From containers that do their own turning, whatever EXIF says."""
    stored_faces: list[Face] = field(default_factory=list)
    upright_faces: list[Face] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    texts: dict[str, FieldKind | None] = field(default_factory=dict)
    """Captions, place names and contact details, with what the file says that each is."""
    unknown: list[bytes] = field(default_factory=list)
    """The blocks that the format's reader does not know, which `unknown.py` looks into."""
    unknown_fields: bytearray = field(default_factory=bytearray)
    unknown_size: int = 0
    damage: str = ""

    def attempt(
        self, part: str, read: Callable[P, object], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Read one part of the file. A fault is noted, and costs none of the other parts."""
        try:
            read(*args, **kwargs)
        except UnreadableError as fault:
            self.damage = self.damage or str(fault)
        except READ_FAULTS:
            self.damage = self.damage or f"{part} damaged or cut short"

    def locate(self, lat: float, lon: float) -> None:
        """Zeros are how phones blank a position. Any other impossible one is damage."""
        position = plausible_position(lat, lon)
        if position is None and (lat or lon):
            raise UnreadableError(NOT_UNDERSTOOD)
        self.position = self.position or position

    def locate_in(self, text: str) -> None:
        self.position = self.position or next(positions_in(text), None)

    def caption(self, text: str, kind: FieldKind | None = None) -> None:
        if text := text.strip():
            self.texts[text] = self.texts.get(text) or kind
            self.locate_in(text)

    def comment(self, block: bytes) -> None:
        """A field that is meant for text, and that some writers fill with binary data."""
        block = block.strip(b"\0 ")
        if _CONTROL.search(block):
            self.set_aside(block)
        else:
            self.caption(text_of(block))

    def name_place(self, name: str) -> None:
        """Where the picture was taken. With a house number, that is an address."""
        self.caption(name, FieldKind.ADDRESS if _HOUSE.match(name.strip()) else None)

    def set_aside(self, block: bytes) -> None:
        if len(block) >= SHORTEST_TEXT:
            self.unknown_size += len(block)
            check_size(self.unknown_size)
            self.unknown.append(block)

    def set_aside_field(self, name: bytes, value: bytes) -> None:
        """Texts are kept together, since a latitude and its longitude stand under two names."""
        if _CONTROL.search(value.rstrip(b"\0")):
            self.set_aside(value)
        else:
            self.unknown_fields += f"{text_of(name)}: {text_of(value)}\n".encode()
            check_size(len(self.unknown_fields))

    def absorb(self, inner: "Tags") -> None:
        """Add what a picture or clip inside this file gives away."""
        self.position, self.damage = self.position or inner.position, self.damage or inner.damage
        self.describe(inner.model, inner.serial, inner.owner or inner.copyright)
        self.taken = self.taken or inner.taken
        self.names += inner.names
        self.texts = inner.texts | self.texts

    def describe(self, model: str = "", serial: str = "", owner: str = "") -> None:
        self.model = self.model or model
        if not self.serial and serial.strip("0- ") and serial.casefold() not in _PLACEHOLDERS:
            self.serial = serial
        if not self.owner and owner.strip("- ") and owner.casefold() not in _PLACEHOLDERS:
            self.owner = owner

    def credit(self, notice: str) -> None:
        """A copyright notice names the owner, unless it is only a camera's stock words."""
        if _NOTICE_WORDS.sub("", notice) and not _NAMES_A_CAMERA.search(notice):
            self.copyright = self.copyright or notice
            self.caption(notice)


_NOTICE_WORDS = re.compile(r"copyright|\(c\)|all rights reserved|unknown|none|[\W\d_]", re.I)
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")
_HOUSE = re.compile(r"\d{1,5}[a-zA-Z]?,? [^\W\d]+ [^\W\d]|[^\d,]{5,} \d{1,3}[a-z]?(?:,|$)")
_NAMES_A_CAMERA = re.compile(r"digital camera|^\(c\) by .* user$", re.I)
_PLACEHOLDERS = frozenset({"unknown", "none", "n/a", "null", "picasa", "camera owner"})


def text_of(raw: bytes) -> str:
    """UTF-8, or the Latin-1 that older programs write, up to the first zero."""
    raw = raw.partition(b"\0")[0].strip()
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("latin-1")
