"""Every block, track and trailer ends as read, harmless or unread."""

import gzip
import random
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import privaudit
from privaudit.media.coordinates import positions_in
from privaudit.model.records import FieldKind
from tests.media.builders import (
    LEEDS,
    XMP_IN_LEEDS,
    android_position,
    apple_keys,
    box,
    exif,
    jpeg,
    picture,
    read,
    video,
    video_with_track,
    with_last_chunk,
    with_segment,
    xmp,
)

WRITTEN = {
    "json": b'{"lat": 53.8, "lng": -1.55}',
    "json, reversed": b'{"longitude": -1.55, "latitude": 53.8}',
    "exif as text": b"GPSLatitude: 53/1, 48/1, 0/1; "
    b"GPSLongitude: 1/1, 33/1, 0/1; GPSLongitudeRef: W",
    "xmp as json": b'{"exif:GPSLatitude": "53,48.0N", "exif:GPSLongitude": "1,33.0W"}',
    "cbor": b"\xa2pexif:GPSLatitudeh53,48.0Nqexif:GPSLongitudeg1,33.0W",
    "sony": b'<Item name="Latitude" value="53:48:00.0"/><Item name="LongitudeRef" value="W"/>'
    b'<Item name="Longitude" value="1:33:00.0"/>',
    "drone": b"[iso: 100] [latitude: 53.800000] [longtitude: -1.550000]",
    "older drone": b"ISO 100, GPS (-1.5500, 53.8000, 17), D 0.00m",
    "iso 6709": b"+53.8000-001.5500+061.200/",
    "nmea": b"$GPRMC,101500,A,5348.000,N,00133.000,W,0.0",
}
NESTED = {
    "jpeg": jpeg(LEEDS),
    "third jpeg": picture() + b"padding" + jpeg(LEEDS),
    "png": picture("PNG", exif=exif(LEEDS)),
    "clip": b"\0\0MotionPhoto_Data" + video(android_position()) + b"SEFH and more",
    "exif": b"maker" + exif(LEEDS),
    "bare tiff": exif(LEEDS)[6:],
    "xmp": b"maker" + XMP_IN_LEEDS,
    "zlib": zlib.compress(WRITTEN["json"]),
    "utf-16": WRITTEN["json"].decode().encode("utf-16"),
}
NOT_UNDERSTOOD = {
    "bare pair": b"seen at 53.80012, -1.55034",
    "binary value": b"\xa2hlatitude\xfb" + struct.pack(">d", 53.8),
    "gzip": gzip.compress(WRITTEN["json"]),
    "e-mail address": b"\0\1owner=ana.roy@example.org\0",
}


def _in_gif(block):
    pieces = (block[at : at + 255] for at in range(0, len(block), 255))
    return picture("GIF")[:-1] + b"!\x77" + b"".join(bytes([len(p)]) + p for p in pieces) + b"\0;"


def _in_webp(block):
    body = picture("WEBP")[8:] + b"ACME" + len(block).to_bytes(4, "little") + block
    return b"RIFF" + len(body).to_bytes(4, "little") + body


def _resource(number, block):
    return b"Photoshop 3.0\08BIM" + struct.pack(">H2xI", number, len(block)) + block


HIDERS = {
    "jpeg segment": lambda block: with_segment(0xE9, block),
    "photoshop resource": lambda block: with_segment(0xED, _resource(4000, block)),
    "exif tag": lambda block: jpeg(main={0xBEEF: block}),
    "maker note": lambda block: jpeg(shot={0x927C: block}),
    "png chunk": lambda block: with_last_chunk(b"acMe", block),
    "webp chunk": _in_webp,
    "gif extension": _in_gif,
    "video box": lambda block: video() + box(b"acme", block),
    "video uuid": lambda block: video(box(b"uuid", bytes(16), block)),
    "user data": lambda block: video(box(b"udta", box(b"acme", block))),
    "renamed box": lambda block: video(box(b"free", block)),
    "metadata track": lambda block: video_with_track(b"mett", block),
    "between frames": lambda block: video_with_track(b"avc1", b"f", handler=b"vide", unused=block),
    "after a video": lambda block: video() + block,
    "after a progressive jpeg": lambda block: picture(progressive=True) + block,
    **{
        f"after a {format}": lambda block, format=format: picture(format) + block
        for format in ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
    },
}


@pytest.mark.parametrize("hider", HIDERS)
def test_a_position_is_read_from_any_block(hider):
    for name, block in (WRITTEN | NESTED).items():
        assert read(HIDERS[hider](block)).position == pytest.approx(LEEDS), name


@pytest.mark.parametrize("hider", HIDERS)
def test_what_is_not_understood_is_unread(hider):
    for name, block in NOT_UNDERSTOOD.items():
        assert read(HIDERS[hider](block)).damage, name


@pytest.mark.parametrize("hider", HIDERS)
def test_noise_settings_and_blank_positions_are_harmless(hider):
    blocks = [
        random.Random(hider).randbytes(30_000),
        bytes(500),
        b"Image_UTC_Data1612345678901 MCC_Data234",
        b'{"latitude": 0.0, "longitude": 0.0, "gain": 1.25}',
        picture(),
    ]
    for block in blocks:
        found = read(HIDERS[hider](block))
        assert (found.position, found.damage, found.texts) == (None, "", ())


@given(
    st.sampled_from(sorted(HIDERS)),
    st.sampled_from(["lat={:.5f} lon={:.5f}", "{:.5f},{:.5f}", "{:+08.4f}{:+09.4f}/"]),
    st.floats(3, 80) | st.floats(-80, -3),
    st.floats(-179, 179),
    st.binary(max_size=40),
)
def test_a_block_that_holds_a_position_never_passes(
    tmp_path_factory, hider, form, lat, lon, around
):
    path = tmp_path_factory.mktemp("unknown") / "file"
    path.write_bytes(HIDERS[hider](around + b"\0" + form.format(lat, lon).encode() + b"\0"))
    assert privaudit.check(path, faces=False, picture_text=False).exit_code in (1, 4)


def test_pictures_inside_one_another_without_end_are_unread():
    assert "too many" in read(picture() * 200).damage


@pytest.mark.parametrize(
    "text", ["translate(12.5, 40.25) along 3.75", "flat: 2.5, long: 3.5", "lat: 0.0, lon: 0.0"]
)
def test_other_numbers_are_no_position(text):
    assert not list(positions_in(text))


def _subtitle(text):
    return len(text).to_bytes(2) + text


@pytest.mark.parametrize(
    "data",
    [
        video_with_track(b"tx3g", _subtitle(b"GPS (0.0, 0.0, 0)"), _subtitle(WRITTEN["drone"])),
        video_with_track(b"mebx", bytes(8) + WRITTEN["iso 6709"]),
        video_with_track(
            b"gpmd", b"ACCL", b"GPS5l\x14\0\1" + struct.pack(">2i", 538_000_000, -15_500_000)
        ),
        video_with_track(b"camm", bytes(16), struct.pack("<HH3d", 0, 5, *LEEDS, 61)),
        video(apple_keys({"acme.latitude": "53.8", "acme.longitude": "-1.55"})),
        picture(xmp=xmp('<a:Lat xmlns:a="urn:a">53.8</a:Lat><a:Lon xmlns:a="urn:a">-1.55</a:Lon>')),
    ],
    ids=range(6),
)
def test_position_in_a_track_or_a_field(data):
    found = read(data)
    assert (found.position, found.damage) == (pytest.approx(LEEDS), "")


@pytest.mark.parametrize(
    ("format", "is_unread"), [(b"djmd", 1), (b"acme", 1), (b"gpmd", 0), (b"tmcd", 0)]
)
def test_a_sensor_track_is_unread_unless_its_format_is_known(format, is_unread):
    assert ("route" in read(video_with_track(format, bytes(40))).damage) == is_unread


CAPTION = "Zoë on our porch"


def _iptc(number, text):
    record = struct.pack(">BBBH", 0x1C, 2, number, len(text.encode())) + text.encode()
    return with_segment(0xED, _resource(0x0404, record))


@pytest.mark.parametrize(
    "data",
    [
        jpeg(main={0x010E: CAPTION.encode()}),
        jpeg(main={0x9C9C: CAPTION.encode("utf-16-le")}),
        jpeg(shot={0x9286: b"UNICODE\0" + CAPTION.encode("utf-16-be")}),
        picture(comment=CAPTION.encode()),
        picture("GIF", comment=CAPTION.encode()),
        picture(xmp=xmp(f"<dc:title><rdf:Alt><rdf:li>{CAPTION}</rdf:li></rdf:Alt></dc:title>")),
        with_last_chunk(b"tEXt", b"Description\0" + CAPTION.encode("latin-1")),
        _iptc(120, CAPTION),
        video(apple_keys({"description": CAPTION})),
        video(box(b"udta", box(b"titl", bytes(6), CAPTION.encode("utf-16")))),
        video_with_track(b"tx3g", _subtitle(CAPTION.encode()), _subtitle(b"")),
    ],
    ids=range(11),
)
def test_captions_are_kept_as_text(data):
    assert read(data).texts == ((CAPTION, None),)


@pytest.mark.parametrize(
    ("place", "kind"),
    [
        ("27 Fenwick Road", FieldKind.ADDRESS),
        ("Lindenweg 4", FieldKind.ADDRESS),
        ("Old Town", None),
    ],
)
def test_a_place_with_a_house_number_is_an_address(place, kind):
    assert read(_iptc(92, place)).texts == ((place, kind),)


def test_a_position_in_two_keywords():
    words = "<rdf:li>geo:lat=48.2083</rdf:li><rdf:li>geo:lon=16.3731</rdf:li>"
    data = picture(xmp=xmp(f"<dc:subject><rdf:Bag>{words}</rdf:Bag></dc:subject>"))
    assert read(data).position == (48.2083, 16.3731)


def test_the_name_of_a_track_is_swept():
    data = video_with_track(b"avc1", b"x", handler=b"vide" + bytes(12) + b"ring 07700 900461")
    assert read(data).texts == (("ring 07700 900461", None),)


def test_prose_in_an_unknown_block_goes_to_the_text_rules():
    prose = "we are away for all of next week"
    assert read(picture() + b"\1\2" + prose.encode() + b"\0\xff").texts == ((prose, None),)


@pytest.mark.parametrize(
    ("data", "serial", "owner"),
    [
        (video(box(b"udta", box(b"perf", bytes(6), b"Ana Roy\0"))), "", "Ana Roy"),
        (
            video(box(b"meta", bytes(4), box(b"xml ", b'<Device serialNo="4471902"/>'))),
            "4471902",
            "",
        ),
        (with_last_chunk(b"tEXt", b"exif:BodySerialNumber\0" + b"4471902"), "4471902", ""),
        (jpeg(shot={0xA438: "Ana Roy"}), "", "Ana Roy"),
        (picture() + jpeg(shot={0xA431: "4471902", 0xA430: "Ana Roy"}), "4471902", "Ana Roy"),
    ],
    ids=range(5),
)
def test_serials_and_authors(data, serial, owner):
    found = read(data)
    assert (found.serial, found.owner) == (serial, owner)
