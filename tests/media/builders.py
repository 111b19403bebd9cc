"""Small media files, written by Pillow where it can and byte by byte where it cannot."""

import io
import struct
import zlib

from PIL import Image

from privaudit.archive.tree import Member
from privaudit.media.metadata import read_metadata

LEEDS = (53.8, -1.55)
EXIF, GPS = 0x8769, 0x8825
NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "e": "http://ns.adobe.com/exif/1.0/",
    "t": "http://ns.adobe.com/tiff/1.0/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "rs": "http://www.metadataworkinggroup.com/schemas/regions/",
    "a": "http://ns.adobe.com/xmp/sType/Area#",
    "ri": "http://ns.microsoft.com/photo/1.2/t/RegionInfo#",
    "reg": "http://ns.microsoft.com/photo/1.2/t/Region#",
    "iptc": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
    "cam": "http://ns.google.com/photos/1.0/camera/",
    "dji": "http://www.dji.com/drone-dji/1.0/",
}


def read(data, name="file"):
    return read_metadata(Member(name, len(data), lambda: io.BytesIO(data)))


def gps_tags(position):
    def parts(degrees):
        minutes, seconds = divmod(round(abs(degrees) * 3600, 3), 60)
        return (*divmod(minutes, 60), seconds)

    lat, lon = position
    return {1: "NS"[lat < 0], 2: parts(lat), 3: "EW"[lon < 0], 4: parts(lon)}


def exif(position=None, taken=None, main=(), shot=(), gps=(), order=">"):
    tags = Image.Exif()
    tags.endian = order
    tags.update(main)
    if taken or shot:
        tags[EXIF] = ({0x9003: taken} if taken else {}) | dict(shot)
    if position or gps:
        tags[GPS] = (gps_tags(position) if position else {}) | dict(gps)
    return tags.tobytes()


def picture(format="JPEG", size=(24, 16), colour="teal", **options):
    stream = io.BytesIO()
    Image.new("RGB", size, colour).save(stream, format, **options)
    return stream.getvalue()


def jpeg(position=None, taken=None, **tags):
    return picture(exif=exif(position, taken, **tags))


def xmp(body="", attributes=""):
    declared = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return (
        f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF {declared}>'
        f"<rdf:Description {attributes}>{body}</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


XMP_IN_LEEDS = xmp(attributes='e:GPSLatitude="53,48.0N" e:GPSLongitude="1,33.0W"')


def mwg(x, y, w, h, name="Ben Roe", kind="Face"):
    return (
        f'<rs:Regions rdf:parseType="Resource"><rs:RegionList><rdf:Bag><rdf:li>'
        f'<rdf:Description rs:Name="{name}" rs:Type="{kind}">'
        f'<rs:Area a:x="{x}" a:y="{y}" a:w="{w}" a:h="{h}"/>'
        "</rdf:Description></rdf:li></rdf:Bag></rs:RegionList></rs:Regions>"
    )


def box(kind, *content):
    body = b"".join(content)
    return struct.pack(">I4s", len(body) + 8, kind) + body


def video(*boxes, created=0, frames=b"frames", brand=b"isom"):
    header = box(b"mvhd", struct.pack(">4xI92x", created and created + 2_082_844_800))
    return box(b"ftyp", brand, bytes(4)) + box(b"mdat", frames) + box(b"moov", header, *boxes)


def track(format, samples, at, handler=b"meta", entry=None):
    """A track whose samples stand in one chunk at offset `at`."""
    sizes = b"".join(len(sample).to_bytes(4) for sample in samples)
    table = box(
        b"stbl",
        box(b"stsd", bytes(8), entry or box(format, bytes(78))),
        box(b"stsc", struct.pack(">4x4I", 1, 1, len(samples), 1)),
        box(b"stsz", struct.pack(">8xI", len(samples)), sizes),
        box(b"stco", struct.pack(">4xII", 1, at)),
    )
    return box(b"trak", box(b"mdia", box(b"hdlr", bytes(8), handler), box(b"minf", table)))


def video_with_track(format, *samples, handler=b"meta", unused=b""):
    at = video().index(b"frames")
    return video(track(format, samples, at, handler), frames=b"".join(samples) + unused)


def with_segment(marker, content):
    plain = picture()
    return plain[:2] + struct.pack(">BBH", 0xFF, marker, len(content) + 2) + content + plain[2:]


def with_last_chunk(kind, content):
    plain, body = picture("PNG"), kind + content
    chunk = len(content).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)
    return plain[:-12] + chunk + plain[-12:]


def android_position(text=b"+53.8000-001.5500/"):
    return box(b"udta", box(b"\xa9xyz", struct.pack(">HH", len(text), 0), text))


def apple_keys(values):
    names = (box(b"mdta", b"com.apple.quicktime." + name.encode()) for name in values)
    items = (
        box(number.to_bytes(4), box(b"data", bytes(8), value.encode()))
        for number, value in enumerate(values.values(), 1)
    )
    keys = box(b"keys", bytes(8), *names)
    return box(b"meta", box(b"hdlr", bytes(24)), keys, box(b"ilst", *items))
