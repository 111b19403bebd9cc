"""XMP. Names are matched by namespace, and any property may be an attribute or an element."""

import base64
from collections import defaultdict
from typing import Any

from privaudit.archive.faults import UnreadableError
from privaudit.media.clock import parse_clock
from privaudit.media.coordinates import spelled_degrees
from privaudit.media.tags import Tags
from privaudit.model.records import Face, FieldKind

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_DC = "{http://purl.org/dc/elements/1.1/}"
_XMP = "{http://ns.adobe.com/xap/1.0/}"
_TIFF = "{http://ns.adobe.com/tiff/1.0/}"
_EXIF = "{http://ns.adobe.com/exif/1.0/}"
_AUX = "{http://ns.adobe.com/exif/1.0/aux/}"
_EXIF_EX = "{http://cipa.jp/exif/1.0/}"
_PHOTOSHOP = "{http://ns.adobe.com/photoshop/1.0/}"
_IPTC = "{http://iptc.org/std/Iptc4xmpExt/2008-02-29/}"
_DJI = "{http://www.dji.com/drone-dji/1.0/}"
_IPTC_CORE = "{http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/}"
_MWG = "{http://www.metadataworkinggroup.com/schemas/regions/}"
_AREA = "{http://ns.adobe.com/xmp/sType/Area#}"
_MICROSOFT_LIST = "{http://ns.microsoft.com/photo/1.2/t/RegionInfo#}Regions"
_MICROSOFT = "{http://ns.microsoft.com/photo/1.2/t/Region#}"

_POSITIONS = (
    (_EXIF + "GPSLatitude", _EXIF + "GPSLongitude"),
    (_DJI + "GpsLatitude", _DJI + "GpsLongitude"),
    (_DJI + "GpsLatitude", _DJI + "GpsLongtitude"),
    (_DJI + "Latitude", _DJI + "Longitude"),
    (_EXIF + "GPSDestLatitude", _EXIF + "GPSDestLongitude"),
)
_TAKEN = (_EXIF + "DateTimeOriginal", _PHOTOSHOP + "DateCreated", _XMP + "CreateDate")
_SERIALS = (_AUX + "SerialNumber", _EXIF_EX + "BodySerialNumber", _AUX + "LensSerialNumber")
_OWNERS = (_AUX + "OwnerName", _EXIF_EX + "CameraOwnerName", _DC + "creator", _TIFF + "Artist")
_CAPTIONS: dict[str, FieldKind | None] = {
    **dict.fromkeys(_DC + name for name in ("title", "description", "subject")),
    **dict.fromkeys(_PHOTOSHOP + name for name in ("Headline", "Instructions", "City", "State")),
    **dict.fromkeys((_EXIF + "UserComment", _TIFF + "ImageDescription", _IPTC + "City")),
    _IPTC_CORE + "CiAdrExtadr": FieldKind.ADDRESS,
    _IPTC_CORE + "CiAdrPcode": None,
    _IPTC_CORE + "CiAdrCity": FieldKind.CITY,
    _IPTC_CORE + "CiEmailWork": FieldKind.EMAIL,
    _IPTC_CORE + "CiTelWork": FieldKind.PHONE,
    _IPTC_CORE + "CiUrlWork": FieldKind.LINK,
}
_PLACES = (_IPTC_CORE + "Location", _IPTC + "Sublocation", _IPTC + "LocationName")
_KNOWN = {*_CAPTIONS, *_PLACES, *_TAKEN, *_SERIALS, *_OWNERS, _DC + "rights"}.union(*_POSITIONS)
# Software, lenses, development settings, edit history and the geometry of regions.
_HARMLESS = (
    _RDF,
    _AREA,
    _AUX + "Lens",
    _EXIF_EX + "Lens",
    _TIFF + "Software",
    _XMP + "CreatorTool",
    "{adobe:ns:meta/}",
    "{http://ns.adobe.com/camera-raw-",
    "{http://ns.adobe.com/xap/1.0/mm/}",
    "{http://ns.adobe.com/xap/1.0/sType/",
)
_BASE64_JPEG = "/9j/"


class _Properties:
    """Every value at or below an element, by name. A list gives one value for each item."""

    def __init__(self, top: Any) -> None:
        self.values: defaultdict[str, list[str]] = defaultdict(list)
        for element in top.iter("{*}*"):
            for name, value in element.items():
                self.values[name].append(value)
            if (text := element.text) and not text.isspace():
                name = element.tag
                if name == _RDF + "li":
                    name = next(element.getparent().iterancestors(), element).tag
                self.values[name].append(text)

    def __getitem__(self, name: str) -> str:
        return self.values[name][0].strip() if name in self.values else ""


def read_xmp(tags: Tags, packet: bytes) -> None:
    if packet := packet.strip(b"\0 \t\r\n"):
        tags.attempt("XMP data", _read, tags, packet)


def _read(tags: Tags, packet: bytes) -> None:
    root = _parse(packet)
    found = _Properties(root)
    tags.attempt("XMP position", _read_position, tags, found)
    for clock in filter(None, (parse_clock(found[name]) for name in _TAKEN)):
        # XMP often repeats EXIF's time and adds the zone, but editors write "Z" for "unknown".
        if tags.taken is None or (tags.taken.offset is None and tags.taken.wall == clock.wall):
            tags.taken = clock._replace(offset=clock.offset or None)
    if gps_clock := parse_clock(found[_EXIF + "GPSTimeStamp"]):
        tags.utc = tags.utc or gps_clock.wall - (gps_clock.offset or 0)
    tags.describe(model=found[_TIFF + "Model"])
    for name in _SERIALS:
        tags.describe(serial=found[name])
    for name in _OWNERS:
        tags.describe(owner=found[name])
    tags.credit(found[_DC + "rights"])
    if found[_TIFF + "Orientation"].isdecimal():
        tags.orientation = tags.orientation or int(found[_TIFF + "Orientation"])
    for name in (_IPTC + "PersonInImage", _IPTC + "PersonName"):
        tags.names += map(str.strip, found.values[name])
    _read_regions(tags, root)
    _read_texts(tags, found)


def _read_texts(tags: Tags, found: _Properties) -> None:
    for name, values in found.values.items():
        for value in values:
            if name in _CAPTIONS:
                tags.caption(value, _CAPTIONS[name])
            elif name in _PLACES:
                tags.name_place(value)
            elif value.startswith(_BASE64_JPEG):  # A thumbnail, or the picture before an edit.
                tags.set_aside(base64.b64decode(value + "=="))
            elif name not in _KNOWN and not name.startswith(_HARMLESS):
                tags.set_aside_field(name.rpartition("}")[2].encode(), value.encode())


def _parse(packet: bytes) -> Any:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    root = etree.fromstring(packet, parser)
    if root.getroottree().docinfo.doctype:
        raise UnreadableError("XMP data with a DTD, which is not read")
    if next(root.iter(_RDF + "RDF", "{adobe:ns:meta/}*"), None) is None:
        raise ValueError("not XMP")
    return root


def _read_position(tags: Tags, found: _Properties) -> None:
    for names in _POSITIONS:
        if all(found[name] for name in names):
            tags.locate(*(spelled_degrees(found[name], found[name + "Ref"]) for name in names))


def _read_regions(tags: Tags, root: Any) -> None:
    for region in _items(root, _MWG + "RegionList"):
        if region[_MWG + "Type"] in ("Face", ""):
            tags.names.append(name := region[_MWG + "Name"])
            if box := _fractions([region[_AREA + side] for side in "xywh"]):
                tags.stored_faces.append(Face(*box, name))
    for region in _items(root, _MICROSOFT_LIST):
        tags.names.append(name := region[_MICROSOFT + "PersonDisplayName"])
        if box := _fractions(region[_MICROSOFT + "Rectangle"].split(",")):
            left, top, width, height = box
            tags.upright_faces.append(Face(left + width / 2, top + height / 2, width, height, name))


def _items(root: Any, name: str) -> list[_Properties]:
    return [_Properties(item) for holder in root.iter(name) for bag in holder for item in bag]


def _fractions(texts: list[str]) -> tuple[float, float, float, float] | None:
    try:
        x, y, width, height = map(float, texts)
    except ValueError:
        return None
    inside = 0 <= x <= 1 and 0 <= y <= 1 and 0 < width <= 1 and 0 < height <= 1
    return (x, y, width, height) if inside else None
