import numpy as np
import pytest

from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.link.photo import SIGNAL
from privaudit.model.levels import Observer
from privaudit.model.records import PRIVATE, PUBLIC, Camera, Face, Photo
from tests.analyzers.link.support import rate_of
from tests.support import account


def face(distance, axis=0, size=0.5):
    vector = np.zeros(128, np.float32)
    vector[axis] = distance
    return Face(0.5, 0.5, size, size, vector=vector.tobytes())


def portrait(*faces, id="p", is_profile=True):
    return Photo(id, PUBLIC, None, faces=faces, is_profile=is_profile)


def picture(seed, **fields):
    signature = np.random.default_rng(seed).integers(0, 256, 32 * 32, np.uint8).tobytes()
    return Photo(f"p{seed}", PUBLIC, None, signature=signature, **fields)


def shot(serial, model="Acme One", visibility=PUBLIC):
    return Photo("p", PUBLIC, None, camera=Camera(visibility, model, serial))


def compare(one, other):
    return SIGNAL.compare(account(one), account(other, "a2"))


def test_the_same_face_gets_a_measured_rate():
    match = compare([portrait(face(0))], [portrait(face(0.4))])
    assert rate_of(match) < 0.001
    assert "same face" in match.summary
    assert len(match.evidence) == 2


def test_another_face_speaks_against():
    match = compare([portrait(face(0))], [portrait(face(0.85))])
    assert match.log_ratio < 0
    assert rate_of(match) > 0.1
    assert (match.evidence, match.advice) == ((), ())


def test_a_bystander_in_a_profile_photo_is_ignored():
    assert compare([portrait(face(0))], [portrait(face(0.9), face(0, size=0.1))]).log_ratio < 0


def test_many_profile_photos_are_many_chances():
    alone = compare([portrait(face(0))], [portrait(face(0.6))])
    many = [portrait(face(0.6, axis), id=str(axis)) for axis in range(10)]
    assert rate_of(compare([portrait(face(0))], many)) == pytest.approx(10 * rate_of(alone))


def test_reused_pictures_add_up_and_a_profile_picture_counts_most():
    one = compare([picture(1), picture(2)], [picture(1), picture(3)])
    two = compare([picture(1), picture(2)], [picture(1), picture(2)])
    avatar = compare([picture(1)], [picture(1, is_profile=True)])
    assert [item.record for item in one.evidence] == ["p1", "p1"]
    assert 0 < one.log_ratio < min(two.log_ratio, avatar.log_ratio)
    assert rate_of(one) is None


def test_different_faces_do_not_hide_a_reused_picture():
    match = compare([portrait(face(0)), picture(1)], [portrait(face(0.9)), picture(1)])
    assert match.log_ratio == compare([picture(1)], [picture(1)]).log_ratio


def test_different_pictures_count_for_nothing():
    assert compare([picture(1)], [picture(2)]).log_ratio == 0


def test_one_camera_is_found_without_showing_its_serial():
    match = compare([shot("KX4471902")], [shot("kx4471902")])
    assert match.log_ratio > 10
    assert "4471902" not in repr(match)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (shot(""), shot("")),
        (shot("0000000"), shot("0000000")),
        (shot("Unknown"), shot("Unknown")),
        (shot("4471902"), shot("4471902", "Other Two")),
        (portrait(face(0)), portrait(face(0), is_profile=False)),
    ],
)
def test_look_alikes_without_pixels_cannot_be_compared(one, other):
    assert isinstance(compare([one], [other]), NothingToCompare)


def test_a_hidden_serial_is_not_public():
    accounts = (account([shot("4471902", visibility=PRIVATE)], id) for id in ("a1", "a2"))
    outcome = SIGNAL.compare(*(each.seen_by(Observer.PUBLIC) for each in accounts))
    assert isinstance(outcome, NothingToCompare)
