import io
import json
import shutil
import subprocess

import cv2
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from privaudit.archive.faults import READ_FAULTS
from privaudit.archive.tree import Member
from privaudit.media.cleaning import cleaned
from privaudit.media.metadata import read_metadata
from tests.media import builders

pillow_heif.register_heif_opener()
SECRET = "Odhran Pellowe"


def member(data):
    return Member("file", len(data), lambda: io.BytesIO(data))


def clean(data):
    return b"".join(cleaned(member(data))[1])


def upright_pixels(data):
    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    return picture.size, picture.tobytes()


def planted(format):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: SECRET, 0x8825: {1: "N", 2: (53, 1, 2), 3: "W", 4: (1, 2, 3)}})
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", SECRET)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    stream = io.BytesIO()
    Image.radial_gradient("L").resize((40, 24)).convert("RGB").save(
        stream,
        format,
        exif=exif,
        xmp=f'<x:xmpmeta xmlns:x="adobe:ns:meta/">{SECRET}</x:xmpmeta>'.encode(),
        comment=SECRET,
        pnginfo=text,
        progressive=True,
        icc_profile=profile.replace("No copyright, ".encode("utf-16-be"), 2 * SECRET.encode()),
    )
    return stream.getvalue() + (SECRET.encode() if format != "AVIF" else b"")


PLANTED = {format: planted(format) for format in ("JPEG", "PNG", "WEBP", "GIF", "AVIF")}


@pytest.mark.parametrize("format", PLANTED)
def test_only_the_upright_picture_is_left(format):
    copy = clean(PLANTED[format])
    assert SECRET.encode() in PLANTED[format]
    assert SECRET.encode() not in copy
    assert upright_pixels(copy) == upright_pixels(PLANTED[format])
    after = read_metadata(member(copy))
    assert (after.position, after.owner, after.damage) == (None, "", "")


def test_the_colour_profile_still_works():
    picture = Image.open(io.BytesIO(clean(PLANTED["JPEG"])))
    profile = io.BytesIO(picture.info["icc_profile"])
    converted = ImageCms.profileToProfile(picture, profile, ImageCms.createProfile("sRGB"))
    assert converted.getpixel((5, 5)) == pytest.approx(picture.getpixel((5, 5)), abs=1)


@given(st.sampled_from(list(PLANTED)), st.integers(0, 2000))
def test_a_file_cut_short_is_refused_or_clean(format, length):
    try:
        copy = clean(PLANTED[format][:length])
    except READ_FAULTS:
        copy = b""
    assert SECRET.encode() not in copy


def test_a_heic_loses_its_thumbnail_and_keeps_its_transparency():
    picture = Image.effect_noise((256, 256), 80).convert("RGBA")
    picture.putalpha(Image.radial_gradient("L"))
    picture.save(stream := io.BytesIO(), "HEIF", thumbnails=[64])
    original, copy = stream.getvalue(), clean(stream.getvalue())
    thumbnails = [Image.open(io.BytesIO(data)).info["thumbnails"] for data in (original, copy)]
    assert thumbnails == [[64], []]
    assert copy.count(0) > original.count(0) + 500
    assert upright_pixels(copy) == upright_pixels(original)


def test_a_panorama_keeps_its_projection_and_nothing_else():
    fields = f'GPano:ProjectionType="equirectangular" GPano:CaptureSoftware="{SECRET}"'
    declared = 'xmlns:GPano="http://ns.google.com/photos/1.0/panorama/"'
    copy = clean(builders.picture(xmp=builders.xmp(attributes=f"{declared} {fields}")))
    assert b">equirectangular</GPano:ProjectionType>" in Image.open(io.BytesIO(copy)).info["xmp"]
    assert SECRET.encode() not in copy
    assert not read_metadata(member(copy)).damage


def test_a_video_loses_its_free_text_and_keeps_its_projection():
    box, text = builders.box, SECRET.encode()
    projection = box(b"proj", box(b"equi", bytes(20)))
    entry = box(
        b"avc1",
        (bytes(43) + text).ljust(78, b"\0"),
        box(b"sv3d", box(b"svhd", bytes(4), text), projection),
        box(b"uuid", bytes(16), text),
    )
    track = builders.track(b"avc1", [b"frames"], 24, b"vide" + bytes(12) + text, entry)
    copy = clean(
        builders.video(track, builders.track(b"tx3g", [text], 30), frames=b"frames" + text)
    )
    assert text not in copy
    assert projection in copy and b"frames" in copy


def frames(path):
    video = cv2.VideoCapture(str(path))
    return [frame.tobytes() for _ in range(3) if (frame := video.read()[1]) is not None]


@pytest.fixture(scope="module")
def real_files(shared, tmp_path_factory):
    """Each public sample, and its cleaned copy."""
    folder = tmp_path_factory.mktemp("cleaned")
    originals = [
        p for p in (shared / "exports/photos").rglob("*.*") if p.suffix not in ("", ".xmp")
    ]
    pairs = [(p, folder / f"{n}{p.suffix}") for n, p in enumerate(originals) if p.is_file()]
    for original, copy in pairs:
        copy.write_bytes(clean(original.read_bytes()))
    return pairs


def test_real_files_keep_their_pixels(real_files):
    assert len(real_files) == 22
    for original, copy in real_files:
        if copy.suffix.lower() in (".mov", ".mp4"):
            assert frames(copy) == frames(original) != []
        else:
            assert upright_pixels(copy.read_bytes()) == upright_pixels(original.read_bytes())


@pytest.mark.skipif(not shutil.which("exiftool"), reason="needs ExifTool")
def test_exiftool_finds_no_position_serial_or_name_in_real_files(real_files):
    tags = "GPS* Location* *Serial* Artist *Owner* Creator Author *Person* Region* Model *Comment"

    def telling(paths):
        command = ["exiftool", "-j", "-ee", "-a", *(f"-{tag}" for tag in tags.split()), *paths]
        listed = json.loads(subprocess.run(command, capture_output=True).stdout)
        return [file for file in listed if len(file) > 1]

    originals, copies = zip(*real_files, strict=True)
    assert len(telling(originals)) >= 20
    assert telling(copies) == []
