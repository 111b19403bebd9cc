import io
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import zxingcpp
from PIL import Image, ImageDraw, ImageFont, ImageOps

import privaudit
from benchmarks.accuracy.pictures.drawing import parcel_photo
from benchmarks.samples.pictures import landscape
from privaudit.media.cleaning.covering import covered
from privaudit.media.pixels.decoding import preview
from privaudit.media.pixels.extractors import Search, extract
from tests.media.pixels.support import LABEL, encoded, needs_text

pytestmark = needs_text
TEXT = "\n".join(LABEL)


def read(picture):
    content = picture if isinstance(picture, bytes) else encoded(picture, quality=90)
    return extract(content, (), Search(text=True)).inscriptions


def texts(picture):
    return [each.text for each in read(picture)]


def barcode(text, format, scale):
    code = zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, format))
    return Image.fromarray(np.array(zxingcpp.write_barcode_to_image(code, scale))).convert("RGB")


@pytest.mark.parametrize("degrees", [0, 40, 90, 180, 270])
def test_a_label_is_read_in_order_at_any_angle(degrees):
    assert texts(parcel_photo(LABEL).rotate(degrees, Image.Resampling.BICUBIC, True)) == [TEXT]


def test_a_label_in_a_mirror():
    assert texts(ImageOps.mirror(parcel_photo(LABEL))) == [TEXT]


def test_boxes_are_those_of_the_upright_picture():
    picture = parcel_photo(LABEL)
    turned = encoded(picture.transpose(Image.Transpose.ROTATE_90), "PNG", orientation=6)
    assert read(turned) == read(encoded(picture, "PNG"))


def test_small_print_in_a_large_screenshot():
    screen = Image.new("RGB", (2560, 1440), "white")
    ImageDraw.Draw(screen).multiline_text((1900, 1100), TEXT, "black", ImageFont.load_default(15))
    assert texts(screen) == [TEXT]


def test_a_form_is_read_row_by_row_and_far_text_stays_apart():
    sheet = Image.new("RGB", (640, 480), "white")
    cells = {(20, 20): "Name", (170, 20): "Ada Vale", (20, 55): "Town", (170, 55): "Leeds"}
    for corner, text in (cells | {(400, 420): "Fresh bread"}).items():
        ImageDraw.Draw(sheet).text(corner, text, "black", ImageFont.load_default(24))
    assert texts(sheet) == ["Name\nAda Vale\nTown\nLeeds", "Fresh bread"]


@pytest.mark.parametrize("size", [(640, 480), (1, 1), (3000, 2), (2, 3000)])
def test_a_picture_without_text(size):
    assert texts(landscape(2, 640).resize(size)) == []


@pytest.mark.parametrize("format", ["QRCode", "Aztec", "DataMatrix", "PDF417"])
def test_codes_are_read_with_their_place(format):
    photo = landscape(1, 640)
    photo.paste(ImageOps.expand(barcode("geo:53.81,-1.55", format, 2), 12, "white"), (320, 200))
    (code,) = read(photo)
    assert (code.kind, code.text) == ("code", "geo:53.81,-1.55")
    assert (code.boxes[0].left, code.boxes[0].top) == pytest.approx((0.52, 0.44), abs=0.03)


def test_a_tilted_long_code_beside_text():
    ticket = Image.new("RGB", (800, 600), "white")
    ticket.paste(barcode("M1VALE/ADA", "PDF417", 3), (200, 320))
    ImageDraw.Draw(ticket).multiline_text((200, 120), TEXT, "black", ImageFont.load_default(22))
    tilted = ticket.rotate(20, Image.Resampling.BICUBIC, fillcolor="white")
    assert texts(tilted) == [TEXT, "M1VALE/ADA"]


def test_covering_takes_out_only_the_chosen_lines():
    content = encoded(parcel_photo(LABEL, width=960))
    (label,) = read(content)
    left = " ".join(texts(covered(content, boxes=label.boxes[2:])))
    assert "Ship to" in left and not re.search("Teasel|Leeds|2QT", left)


def test_covering_keeps_a_large_picture_s_size():
    content = encoded(Image.new("RGB", (4032, 3024), "olive"))
    assert Image.open(io.BytesIO(covered(content))).size == (4032, 3024)


def test_a_preview_shows_the_part_and_carries_no_comment():
    content = encoded(parcel_photo(LABEL), comment="tea")
    (label,) = read(content)
    crop = Image.open(io.BytesIO(preview(content, label.boxes)))
    assert crop.width < 320 and "comment" not in crop.info
    assert texts(crop) == [TEXT]
    assert Image.open(io.BytesIO(preview(content, side=96))).size == (96, 72)


WATCHED_CHECK = """
import os, sys

def watch(event, arguments):
    if event.startswith("socket."):
        os._exit(99)
    if event == "import" and arguments[0] == "onnxruntime":
        print("telemetry off:", os.environ["ORT_DISABLE_TELEMETRY"], file=sys.stderr)
    if event == "import" and arguments[0].partition(".")[0] in ("rapidocr", "requests"):
        os._exit(98)

sys.addaudithook(watch)
from privaudit.cli.main import main
main()
"""


def test_reading_opens_no_socket_sends_no_telemetry_and_writes_nothing(parcel, tmp_path):
    (home := tmp_path / "home").mkdir()
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "TMPDIR", "PRIVAUDIT_HOME"), str(home))
    root = str(Path(privaudit.__file__).parents[1])
    ran = subprocess.run(
        [sys.executable, "-c", WATCHED_CHECK, "check", parcel],
        env=os.environ | folders | {"ORT_DISABLE_TELEMETRY": "0", "PYTHONPATH": root},
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr) == (1, "telemetry off: 1\n")
    # The runtime's uploader is native code. Once started, it keeps a device id in the home folder.
    assert list(home.iterdir()) == []
    assert "Teasel" not in ran.stdout


def test_only_one_module_imports_the_runtime():
    sources = Path(privaudit.__file__).parent.rglob("*.py")
    pattern = re.compile(r"^\s*(?:import|from) (?:onnxruntime|rapidocr)", re.MULTILINE)
    assert [p.name for p in sources if pattern.search(p.read_text("utf-8"))] == ["runtime.py"]
