"""What a barcode holds, and the same secrets where they are printed."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple
from urllib.parse import unquote

from privaudit.analyzers.common.lettering import cues, postal
from privaudit.analyzers.common.lettering.documents import EntryKind, read_documents
from privaudit.analyzers.common.lettering.lines import Line, blocks_of, lines_of
from privaudit.analyzers.common.lettering.names import Owner, looks_like_name
from privaudit.analyzers.common.spelling import squeezed
from privaudit.model.records import Inscription, InscriptionKind, Photo

_BOARDING_CODE = re.compile(r"M[1-4](?P<name>.{20}).(?P<booking>[A-Z\d ]{7})[A-Z]{6}")
"""The start of IATA's bar-coded boarding pass."""
_POSITION = re.compile(r"geo:(?!0,0\b)(-?\d+\.\d+, ?-?\d+\.\d+)", re.IGNORECASE)
_LICENCE = re.compile(r"@.{0,5}(?:ANSI |AAMVA)", re.DOTALL)
_CARD_FIELD = re.compile(r"^(?:\w+\.)?(\w+)[^:\n]*:(.*?)\r?$", re.MULTILINE)
_PAIR = re.compile(r"(\w+):((?:\\.|[^;\\])*)")
_PASS = cues.any_of(r"boarding (?:pass|card)|bordkarte|tarjeta de embarque")
_TRAVEL = cues.any_of(r"flight|gate|seat|boarding|passenger|flug|sitz|vuelo|puerta|asiento")
_BOOKING = re.compile(r"[A-Z\d]{6,7}")
_BESIDE_ITS_LABEL = re.compile(rf"\b(?i:{cues.LABELS['booking']})[: ]+(?!NUMBER)([A-Z\d]{{6,7}})\b")
_BOOKING_LABEL = cues.any_of(cues.LABELS["booking"])
_UNLIKE_A_WORD_OR_FLIGHT = re.compile(r"(?!\w\w\d{4}$|\d+$)\D*\d\w*")
_WIRELESS = cues.any_of(r"wi-?fi|wlan|ssid|wireless|wpa2?")
_SHORTEST_WIFI_PASSWORD = 8


class CodeKind(StrEnum):
    AUTHENTICATOR = auto()
    BOOKING = auto()
    PASS = auto()  # a boarding pass whose reference was not read
    WIFI = auto()
    LICENCE = auto()
    OWN_CARD = auto()
    CARD = auto()
    POSITION = auto()
    ADDRESS = auto()


class Code(NamedTuple):
    kind: CodeKind
    value: str
    parts: list[Inscription]
    """What must be covered to hide it."""


def codes_in(photo: Photo, owner: Owner) -> list[Code]:
    lines = lines_of(photo)
    found = [
        Code(*meaning, [each])
        for each in photo.inscriptions
        if each.kind is InscriptionKind.CODE
        if (meaning := _meaning(each.text, owner) or _on_label(each.text, lines, owner))
    ]
    return [*found, *_printed_pass(photo, lines, found), *_printed_password(lines)]


def _meaning(payload: str, owner: Owner) -> tuple[CodeKind, str] | None:
    scheme, _, rest = payload.strip().partition(":")
    scheme = scheme.lower()
    if ticket := _BOARDING_CODE.match(payload):
        return CodeKind.BOOKING, f"{ticket['name'].strip()}, {ticket['booking'].strip()}"
    if scheme in ("otpauth", "otpauth-migration"):
        return CodeKind.AUTHENTICATOR, unquote(payload)
    if scheme == "wifi" and (fields := _pairs(rest)).get("P"):
        return CodeKind.WIFI, f"{fields.get('S', '')}, {fields['P']}"
    if scheme == "mecard":
        return _card(_pairs(rest), owner)
    if scheme == "begin" and rest.upper().startswith("VCARD"):
        return _card({name.upper(): value for name, value in _CARD_FIELD.findall(rest)}, owner)
    if position := _POSITION.match(payload):
        return CodeKind.POSITION, position[1]
    if _LICENCE.match(payload):
        return CodeKind.LICENCE, ", ".join(re.findall(r"D(?:AC|CS|AG|AI)(.+)", payload))
    return None


def _pairs(text: str) -> dict[str, str]:
    """Of "S:name;P:pass\\;word;"."""
    return {key.upper(): re.sub(r"\\(.)", r"\1", value) for key, value in _PAIR.findall(text)}


def _card(fields: dict[str, str], owner: Owner) -> tuple[CodeKind, str] | None:
    name = fields.get("FN") or " ".join(re.split("[;,]", fields.get("N", ""))).strip()
    details = [fields[key].strip("; ") for key in ("TEL", "EMAIL", "ADR") if fields.get(key)]
    is_person = looks_like_name(name.title()) and squeezed(name) != squeezed(fields.get("ORG", ""))
    if not details or not (is_person or owner.is_named_in(name)):
        return None
    is_own = not owner.is_known or owner.is_named_in(name)
    return CodeKind.OWN_CARD if is_own else CodeKind.CARD, ", ".join([name, *details])


def _on_label(payload: str, lines: list[Line], owner: Owner) -> tuple[CodeKind, str] | None:
    """Carriers repeat the address in a code, each in a format of its own."""
    for detail in read_documents(lines, owner):
        if detail.kind is EntryKind.OWN_ADDRESS:
            postcodes = postal.POSTCODE.findall(detail.lines[-1].text)
            if any(squeezed(code)[:5] in re.sub(r"\W", "", payload.lower()) for code in postcodes):
                return CodeKind.ADDRESS, detail.value
    return None


def _printed_pass(photo: Photo, lines: list[Line], decoded: list[Code]) -> Iterator[Code]:
    blocks = blocks_of(photo)
    text = "\n".join(block.text for block in blocks)
    travel = cues.distinct(_TRAVEL, text)
    if travel + bool(_PASS.search(text)) < 2:
        return
    reference = _reference(text, lines)
    parts = [b for b in blocks if _TRAVEL.search(b.text) or (reference and reference in b.text)]
    if known := [code for code in decoded if code.kind is CodeKind.BOOKING]:
        yield known[0]._replace(parts=parts)
    elif reference:
        yield Code(CodeKind.BOOKING, reference, parts)
    elif _PASS.search(text) and travel > 2:
        yield Code(CodeKind.PASS, ", ".join(parts[0].text.split("\n")), parts)


def _reference(text: str, lines: list[Line]) -> str:
    """Under a row of headings it may be any cell, so its form counts before its place."""
    if beside := _BESIDE_ITS_LABEL.search(text):
        return beside[1]
    cells = [n for n in lines if _BOOKING.fullmatch(n.text) and not _TRAVEL.search(n.text)]
    cells.sort(key=lambda line: (line.label != "booking", len(line.text)))
    mixed = [line for line in cells if _UNLIKE_A_WORD_OR_FLIGHT.fullmatch(line.text)]
    if _BOOKING_LABEL.search(text):
        mixed += sorted(cells, key=lambda line: not line.text.isalpha())
    return mixed[0].text if mixed else ""


def _printed_password(lines: list[Line]) -> Iterator[Code]:
    """As on the back of a router. A café's is meant for everybody."""
    for line in (line for line in lines if line.label == "password"):
        text = line.block.text
        is_public = cues.PREMISES.search(text) or re.search(r"(?i)\b(?:free|guests?)\b", text)
        if _WIRELESS.search(text) and not is_public and len(line.text) >= _SHORTEST_WIFI_PASSWORD:
            yield Code(CodeKind.WIFI, line.text, [line.block])
