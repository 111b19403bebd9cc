"""A folder of her own photos: drawn figures, with the face regions that a photo manager saves."""

import random
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from PIL import ExifTags, Image, ImageDraw

from benchmarks.accuracy.pictures.drawing import parcel_photo
from benchmarks.samples import life
from benchmarks.samples.pictures import jpeg, landscape

SERIAL = "QB7741902265"
FRIEND = life.FRIENDS[1]
FIRST_DATE = date(2023, 10, 14)
_WIDTH, _HEIGHT = 144, 108
_PACKET = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description'
    ' xmlns:mwg-rs="http://www.metadataworkinggroup.com/schemas/regions/"'
    ' xmlns:stArea="http://ns.adobe.com/xmp/sType/Area#">'
    '<mwg-rs:Regions rdf:parseType="Resource"><mwg-rs:RegionList><rdf:Bag>{}</rdf:Bag>'
    "</mwg-rs:RegionList></mwg-rs:Regions></rdf:Description></rdf:RDF></x:xmpmeta>"
)
_REGION = (
    '<rdf:li><rdf:Description mwg-rs:Name="{}" mwg-rs:Type="Face"><mwg-rs:Area stArea:x="{:.3f}"'
    ' stArea:y="{:.3f}" stArea:w="{:.3f}" stArea:h="{:.3f}" stArea:unit="normalized"/>'
    "</rdf:Description></rdf:li>"
)


class _Figure(NamedTuple):
    """The centre and side of a face, in pixels."""

    name: str
    x: float
    y: float
    side: float


def files(seed: int = 0) -> Iterator[tuple[str, bytes]]:
    """Her climbing friend is in more photos, but only her partner is ever cheek to cheek."""
    dice = random.Random(seed)
    shots = []
    for n in range(16):
        group = [life.NAME, FRIEND, *dice.sample(life.FRIENDS[2:7], 2)]
        if n in (8, 11, 14):
            group[-1] = life.PARTNER
        dice.shuffle(group)
        shots.append((date(2023, 2, 7) + timedelta(42 * n), _row(group, 15, 33, dice), False))
    for n in range(11):
        couple = _row(dice.sample([life.NAME, life.PARTNER], 2), 36, 46.5, dice)
        shots.append((FIRST_DATE + timedelta(42 * n), couple, n % 4 == 1))
    for number, (day, figures, at_home) in enumerate(sorted(shots), 1):
        time = datetime.fromtimestamp(life.at(day, dice.uniform(18, 21)), life.ZONE)
        picture = _drawn(figures, dice.getrandbits(32))
        content = jpeg(picture, exif=_exif(time, at_home), xmp=_xmp(figures))
        yield f"Photos/IMG_{number:04}.jpg", content
    parcel = parcel_photo(["Deliver to:", life.NAME, *life.ADDRESS], seed)
    yield f"Photos/IMG_{len(shots) + 1:04}.jpg", jpeg(parcel)


def _row(names: Sequence[str], side: float, gap: float, dice: random.Random) -> list[_Figure]:
    left = (_WIDTH - gap * (len(names) - 1)) / 2
    return [
        _Figure(
            name,
            left + gap * n + dice.uniform(-2.25, 2.25),
            _HEIGHT * dice.uniform(0.38, 0.46),
            side * dice.uniform(0.94, 1.06),
        )
        for n, name in enumerate(names)
    ]


def _drawn(figures: list[_Figure], seed: int) -> Image.Image:
    """Blank discs for heads, so that no detector takes one for a face."""
    picture = landscape(seed, _WIDTH)
    draw = ImageDraw.Draw(picture)
    for name, x, y, side in figures:
        coat = tuple(random.Random(name).sample(range(30, 220), 3))
        draw.ellipse((x - side * 0.8, y + side / 2, x + side * 0.8, y + side * 4), coat)
        draw.circle((x, y), side * 0.55, "wheat")
    return picture


def _exif(time: datetime, at_home: bool) -> Image.Exif:
    exif = Image.Exif()
    details = {
        ExifTags.Base.DateTimeOriginal: time.strftime("%Y:%m:%d %H:%M:%S"),
        ExifTags.Base.OffsetTimeOriginal: time.isoformat()[-6:],
    }
    if at_home:
        exif[ExifTags.Base.Model] = "Pocket 4"
        details[ExifTags.Base.BodySerialNumber] = SERIAL
        lat, lon = (life.HOME.lat, 0, 0), (-life.HOME.lon, 0, 0)
        exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: lat, 3: "W", 4: lon}
    exif[ExifTags.IFD.Exif] = details
    return exif


def _xmp(figures: list[_Figure]) -> bytes:
    regions = (
        _REGION.format(name, x / _WIDTH, y / _HEIGHT, side / _WIDTH, side / _HEIGHT)
        for name, x, y, side in figures
    )
    return _PACKET.format("".join(regions)).encode()
