import io
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin, features
from PIL.TiffImagePlugin import IFDRational

from tests.media.builders import (
    LEEDS,
    XMP_IN_LEEDS,
    android_position,
    exif,
    jpeg,
    picture,
    read,
    video,
    with_last_chunk,
    with_segment,
    xmp,
)

FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", *(["AVIF"] if features.check("avif") else [])]
positions = st.tuples(st.floats(-89, 89), st.floats(-179, 179)).filter(lambda p: abs(p[0]) > 1e-3)
GIF_RAMP = bytes([1, *range(255, -1, -1), 0]) + b";"
VOID = IFDRational(0, 0)


@given(positions, st.sampled_from(FORMATS), st.sampled_from("<>"), st.integers(1, 8))
def test_what_pillow_writes_is_read_back(position, format, order, orientation):
    tags = exif(position, main={0x0110: "Q1", 0x0112: orientation}, order=order)
    found = read(picture(format, exif=tags))
    assert found.position == pytest.approx(position, abs=1e-6)
    assert (found.model, found.damage) == ("Q1", "")
    assert found.size == ((16, 24) if orientation > 4 else (24, 16))


@pytest.mark.parametrize("format", [*FORMATS, "GIF", "BMP"])
def test_a_clean_picture_says_nothing(format):
    found = read(picture(format))
    assert (found.position, found.time, found.damage, found.size) == (None, None, "", (24, 16))


def test_lossless_webp_size():
    assert read(picture("WEBP", lossless=True)).size == (24, 16)


@given(st.sampled_from(FORMATS), st.data())
def test_a_file_cut_short_gives_its_position_or_is_unread(format, data):
    whole = picture(format, exif=exif(LEEDS))
    found = read(whole[: data.draw(st.integers(0, len(whole)))])
    assert found.damage or found.position == pytest.approx(LEEDS)


@given(st.sampled_from(FORMATS), st.lists(st.tuples(st.integers(0, 700), st.integers(0, 255))))
def test_changed_bytes_give_a_sound_result(format, changes):
    data = bytearray(picture(format, exif=exif(LEEDS, "2021:06:01 10:00:00"), xmp=XMP_IN_LEEDS))
    for at, value in changes[:6]:
        data[at % len(data)] = value
    lat, lon = read(bytes(data)).position or (0, 0)
    assert abs(lat) <= 90 and abs(lon) <= 180


def _png_text(add):
    info = PngImagePlugin.PngInfo()
    add(info)
    return picture("PNG", pnginfo=info)


def _extended_xmp():
    def piece(start, end):
        numbers = struct.pack(">II", len(XMP_IN_LEEDS), start)
        body = b"http://ns.adobe.com/xmp/extension/\0" + b"A" * 32 + numbers
        body += XMP_IN_LEEDS[start:end]
        return struct.pack(">HH", 0xFFE1, len(body) + 2) + body

    return b"\xff\xd8" + piece(300, None) + piece(0, 300) + picture()[2:]


def _second_picture():
    stream, second = io.BytesIO(), Image.new("RGB", (8, 8))
    second.encoderinfo = {"exif": exif(LEEDS)}
    Image.new("RGB", (8, 8)).save(stream, "MPO", save_all=True, append_images=[second])
    return stream.getvalue()


HIDING_PLACES = {
    "xmp in jpeg": picture(xmp=XMP_IN_LEEDS),
    "xmp in webp": picture("WEBP", xmp=XMP_IN_LEEDS),
    "xmp in tiff": picture("TIFF", tiffinfo={700: XMP_IN_LEEDS}),
    "xmp in png": _png_text(lambda png: png.add_itxt("XML:com.adobe.xmp", XMP_IN_LEEDS, zip=True)),
    "xmp in gif": picture("GIF")[:-1] + b"!\xff\x0bXMP DataXMP" + XMP_IN_LEEDS + GIF_RAMP,
    "extended xmp": _extended_xmp(),
    "after png pixels": with_last_chunk(b"eXIf", exif(LEEDS)[6:]),
    "hex in png": _png_text(
        lambda png: png.add_text("Raw profile type exif", f"\nexif\n9\n{exif(LEEDS).hex()}", True)
    ),
    "subject position": jpeg(gps={0x13: "N", 0x14: (53, 48, 0), 0x15: "W", 0x16: (1, 33, 0)}),
    "void seconds": jpeg(LEEDS, gps={2: (53, 48, VOID)}),
    "void exif beside xmp": picture(exif=exif(gps={2: (VOID,) * 3}), xmp=XMP_IN_LEEDS),
    "second picture": _second_picture(),
    "motion photo": picture(xmp=xmp(attributes='cam:MotionPhoto="1"')) + video(android_position()),
    "fujifilm raw": b"FUJIFILMCCD-RAW".ljust(84)
    + struct.pack(">II", 92, len(jpeg(LEEDS)))
    + jpeg(LEEDS),
    "olympus raw": b"IIRO" + exif(LEEDS, order="<")[10:],
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_position_is_found_wherever_it_is_kept(place):
    found = read(HIDING_PLACES[place])
    assert (found.position, found.damage) == (pytest.approx(LEEDS), "")


@pytest.mark.parametrize(
    "gps",
    [
        {1: "", 2: (VOID,) * 3, 3: "", 4: (VOID,) * 3},
        {1: "N", 2: (0, 0, 0), 3: "E", 4: (0, 0, 0)},
        {2: (VOID,) * 3},
        {0: b"\2\2\0\0"},
    ],
)
def test_void_gps_is_no_position_and_no_fault(gps):
    found = read(jpeg(gps=gps))
    assert (found.position, found.damage) == (None, "")


@pytest.mark.parametrize(
    "data",
    [
        jpeg(LEEDS, gps={2: (153, 0, 0)}),
        jpeg(LEEDS, gps={2: (IFDRational(53, 0), 0, 0)}),
        jpeg(gps={1: "N", 2: (53, 48, 0)}),
        with_segment(0xE1, exif(LEEDS)[:-10]),
        with_segment(0xE1, b"Exif\0\0not a tiff header"),
        picture(xmp=XMP_IN_LEEDS[:-20]),
        with_last_chunk(b"zTXt", b"Raw profile type exif\0\0" + zlib.compress(bytes(99))[:-6]),
        b"RIFF\0\0\0\0AVI LIST",
    ],
    ids=range(8),
)
def test_metadata_that_cannot_be_read_is_never_silent(data):
    found = read(data)
    assert found.position is None
    assert [item.reason for item in found.unread()] == [found.damage]


def test_one_damaged_block_costs_no_other():
    found = read(picture(exif=exif(LEEDS), xmp=b"<x:xmpmeta Ana Roy"))
    assert found.position == pytest.approx(LEEDS)
    assert found.damage == "XMP data damaged or cut short"


@pytest.mark.parametrize(
    ("data", "owner"),
    [
        (jpeg(shot={0xA430: "Ana Roy"}, main={0x013B: "Studio"}), "Ana Roy"),
        (jpeg(main={0x013B: "Zoë".encode()}), "Zoë"),
        (jpeg(main={0x013B: "Zoë".encode("latin-1")}), "Zoë"),
        (jpeg(main={0x9C9D: "Ana\0".encode("utf-16-le")}), "Ana"),
        (jpeg(main={0x8298: "(c) Ana Roy"}), "(c) Ana Roy"),
        (with_segment(0xED, b"Photoshop 3.0\08BIM\4\4\0\0\0\0\0\x08\x1c\2\x50\0\3Ana"), "Ana"),
        (jpeg(main={0x8298: "Copyright 2011", 0x013B: "unknown"}), ""),
        (jpeg(main={0x013B: "      "}), ""),
    ],
    ids=range(8),
)
def test_owner(data, owner):
    assert read(data).owner == owner


@pytest.mark.parametrize(("serial", "kept"), [("0412", "0412"), ("000000", ""), ("  ", "")])
def test_body_serial(serial, kept):
    assert read(jpeg(shot={0xA431: serial})).serial == kept


def _directory(tag, value_at, kind=2, count=8):
    return struct.pack("<HHHII4x", 1, tag, kind, count, value_at)


SERIAL = b"7654321\0"
# From where the note starts in the EXIF block, to its bytes. A directory takes 18.
MAKER_NOTES = {
    "Canon": lambda at: _directory(0x0C, 7654321, kind=4, count=1),
    "NIKON": lambda at: b"Nikon\0\2\x10\0\0II*\0\x08\0\0\0" + _directory(0x1D, 26) + SERIAL,
    "FUJIFILM": lambda at: b"FUJIFILM\x0c\0\0\0" + _directory(0x10, 30) + SERIAL,
    "OLYMPUS": lambda at: (
        b"OLYMPUS\0II\3\0" + _directory(0x2010, 30, 13, 1) + _directory(0x101, 48) + SERIAL
    ),
    "Panasonic": lambda at: b"Panasonic\0\0\0" + _directory(0x25, at + 30, kind=7) + SERIAL,
    "SONY": lambda at: b"SONY DSC \0\0\0" + _directory(0x2031, at + 30) + SERIAL,
    "SIGMA": lambda at: b"SIGMA\0\0\0\1\0" + _directory(2, at + 28) + SERIAL,
    "PENTAX": lambda at: b"AOC\0II" + _directory(0x229, at + 24) + SERIAL,
    "RICOH": lambda at: b"PENTAX \0II" + _directory(0x229, 28) + SERIAL,
}


def with_maker_note(make):
    def block(at):
        return exif(main={0x010F: make}, shot={0x927C: MAKER_NOTES[make](at)}, order="<")

    return picture(exif=block(block(0).index(MAKER_NOTES[make](0)) - len(b"Exif\0\0")))


@pytest.mark.parametrize("make", MAKER_NOTES)
def test_serial_in_a_maker_note(make):
    found = read(with_maker_note(make))
    assert (found.serial.lstrip("0"), found.damage) == ("7654321", "")


def test_canon_note_that_an_editor_moved():
    note = _directory(0x09, 5018) + b"Ana Roy\0" + b"II*\0" + struct.pack("<I", 5000)
    assert read(jpeg(main={0x010F: "Canon"}, shot={0x927C: note}, order="<")).owner == "Ana Roy"


def test_a_further_page_gives_its_position_but_not_its_orientation():
    first, second = (Image.new("RGB", (24, 16)) for _ in range(2))
    second.encoderinfo = {"tiffinfo": {0x0112: 6, 700: XMP_IN_LEEDS}}
    first.save(stream := io.BytesIO(), "TIFF", save_all=True, append_images=[second])
    found = read(stream.getvalue())
    assert (found.position, found.size) == (pytest.approx(LEEDS), (24, 16))
