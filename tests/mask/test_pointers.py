import pytest

from privaudit.mask.pointers import PointerMasker
from privaudit.mask.text import Masker
from privaudit.model.findings import Evidence
from privaudit.model.records import (
    PUBLIC,
    FieldKind,
    Person,
    Place,
    PlaceKind,
    Post,
    ProfileField,
)
from privaudit.reporters.pointers import when
from tests.support import account

TIME = 1_719_799_200.0  # 1 July 2024, 02:00 UTC
IN_DENVER = Place(PUBLIC, PlaceKind.DEVICE, 39.74, -104.99)


@pytest.mark.parametrize(
    ("fields", "others", "shown"),
    [
        ({"utc_offset": 9 * 3600}, [], "1 Jul 2024, 11:00"),
        ({"place": IN_DENVER}, [], "30 Jun 2024, 20:00"),
        ({}, [Post("2", PUBLIC, 0.0, place=IN_DENVER)], "30 Jun 2024, 20:00"),
        ({}, [ProfileField(FieldKind.TIME_ZONE, "Europe/Oslo", PUBLIC)], "1 Jul 2024, 04:00"),
        ({"time_slack": 14 * 3600, "place": IN_DENVER}, [], "1 Jul 2024"),
    ],
)
def test_a_post_is_dated_on_the_owners_clock(fields, others, shown):
    post = Post("1", PUBLIC, TIME, text="tea", **fields)
    masker = PointerMasker(Masker(reveal=False), [account([post, *others])])
    (pointer,) = masker.pointers([Evidence.of("a1", post)])
    assert (when(pointer), pointer.time, pointer.words) == (shown, "2024-07-01T02:00:00Z", "")


def test_the_owner_is_called_you():
    slots = {"a": Person("odhran  PELLOWE"), "b": Person("Isolde Marr")}
    assert Masker(False, ["Odhran Pellowe"]).sentence("{a} and {b}", slots) == "you and Person 1"
