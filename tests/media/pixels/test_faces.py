import sys

import numpy as np
import pytest
from PIL import Image

from benchmarks.accuracy.faces_data import distance, same_person
from benchmarks.samples.pictures import landscape
from privaudit.media.pixels.extractors import Search, extract
from privaudit.media.pixels.models import YUNET_FILE, face_model
from privaudit.media.pixels.stage import prominence
from privaudit.model.records import Face
from tests.media.pixels.support import encoded


def look(content, regions, choice):
    return extract(content, regions, Search(choice))


def main_face(content, choice):
    return max(look(content, (), choice).faces, key=prominence)


def side_by_side(*paths):
    picture = Image.new("RGB", (160 * len(paths), 200))
    for at, path in enumerate(paths):
        picture.paste(Image.open(path).crop((45, 25, 205, 225)), (160 * at, 0))
    return picture


@pytest.fixture(params=["as installed", "without onnxruntime"])
def runtime(request, monkeypatch):
    if request.param == "without onnxruntime":
        monkeypatch.setitem(sys.modules, "onnxruntime", None)


def test_the_network_gives_what_dlib_gives(runtime):
    import dlib

    from privaudit.media.pixels.faces import NETWORK_FILE, Embedder

    ours, theirs = Embedder(), dlib.face_recognition_model_v1(str(face_model(NETWORK_FILE)))
    noise = np.random.default_rng(0).integers(0, 256, (150, 150, 3), np.uint8)
    for chip in (noise, np.array(landscape(1).resize((150, 150)))):
        expected = np.array(theirs.compute_face_descriptor(chip))
        assert ours.vector(chip) == pytest.approx(expected, abs=1e-4)


def test_yunet_finds_what_opencv_finds_with_it(portraits, yunet_folder, runtime):
    import cv2

    from privaudit.media.pixels.detectors import YuNet

    pixels = np.array(side_by_side(*portraits[0][:3]))
    path = yunet_folder / YUNET_FILE
    theirs = cv2.FaceDetectorYN.create(str(path), "", pixels.shape[1::-1], 0.7)
    _, rows = theirs.detect(pixels[..., ::-1].copy())
    expected = [((x + w / 2) / 480, (w * h) ** 0.5 / 480, score) for x, _, w, h, *_, score in rows]
    found = [(face.x, face.width, score) for face, score in YuNet(path.read_bytes()).find(pixels)]
    assert len(found) == 3
    assert np.array(found) == pytest.approx(np.array(expected), abs=1e-3)


def test_one_person_matches_and_another_does_not(portraits, choice):
    paths = portraits[0][0], portraits[0][1], portraits[1][0]
    one, again, other = (main_face(path.read_bytes(), choice) for path in paths)
    assert (one.x, one.y, one.width) == pytest.approx((0.5, 0.52, 0.42), abs=0.1)
    assert same_person(one.vector, again.vector)
    assert not same_person(one.vector, other.vector)


def test_a_photo_stored_on_its_side(portraits, choice):
    picture = side_by_side(portraits[0][0], portraits[1][0])
    turned = encoded(picture.transpose(Image.Transpose.ROTATE_90), "PNG", orientation=6)
    sight = look(turned, (), choice)
    assert sight == look(encoded(picture, "PNG"), (), choice)
    assert (sight.size, len(sight.faces)) == ((320, 200), 2)


def test_a_close_up_that_fills_a_large_picture(portraits, choice):
    path = portraits[0][0]
    close_up = Image.open(path).crop((60, 60, 190, 190)).resize((900, 900))
    vectors = (main_face(each, choice).vector for each in (encoded(close_up), path.read_bytes()))
    assert distance(*vectors) < 0.35


def test_regions_keep_their_boxes_and_names_and_untagged_faces_are_added(portraits, choice):
    content = encoded(side_by_side(portraits[0][0], portraits[1][0]))
    left, right = sorted(look(content, (), choice).faces, key=lambda face: face.x)
    regions = (Face(0.75, 0.45, 0.4, 0.8, "Ben Roe"), Face(0.02, 0.03, 0.03, 0.05, "Far Away"))
    ben, far, untagged = look(content, regions, choice).faces
    assert ben == Face(0.75, 0.45, 0.4, 0.8, "Ben Roe", right.vector)
    assert (far, untagged) == (regions[1], left)


def test_a_region_that_the_detector_misses_is_still_described(choice):
    (face,) = look(encoded(landscape(1, 200)), (Face(0.9, 0.5, 0.4, 0.4),), choice).faces
    assert len(face.vector) == 128 * 4


@pytest.mark.parametrize("size", [(300, 200), (100, 100), (100, 3000), (1, 1)])
def test_a_picture_without_faces(size, choice):
    sight = look(encoded(landscape(2).resize(size)), (), choice)
    assert (sight.faces, sight.size, len(sight.signature)) == ((), size, 1024)
