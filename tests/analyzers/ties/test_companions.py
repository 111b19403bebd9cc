import pytest
from msgspec.structs import replace

from privaudit.analyzers.contract import Skip
from privaudit.analyzers.ties.analyzer import Ties
from privaudit.model.levels import Severity
from privaudit.model.records import PUBLIC, FieldKind, Person, Place, PlaceKind, Post, ProfileField
from tests.analyzers.places.lives import CAFE, posts_at
from tests.support import account, scene

ILSE, BRAM = Person("Ilse Holtby"), Person("Bram Oxenfold")


def run(records):
    return Ties().run(scene(account(records)))


def with_(person, days, hours):
    return [replace(post, tagged=(person,)) for post in posts_at(CAFE, days, hours)]


def test_companions_come_with_their_kind_of_occasion():
    (finding,) = run([*with_(ILSE, range(1, 60, 7), (12, 14)), *with_(BRAM, (5, 12, 19), (15, 17))])
    assert "{person0} (9, mostly weekday lunches)" in finding.summary
    assert "{person1} (3, mostly weekend outings)" in finding.summary
    assert finding.slots == {"person0": ILSE, "person1": BRAM}
    assert finding.severity is Severity.LOW


def test_a_venue_name_alone_gives_the_person_without_an_occasion():
    place = Place(PUBLIC, PlaceKind.VENUE, name="Café Tordu")
    (finding,) = run([Post("p", PUBLIC, 1.7e9, place=place, tagged=(ILSE,))])
    assert finding.summary == "You tagged 1 person in 1 check-in: {person0} (1)."
    assert finding.severity is Severity.INFO


def test_mentions_placeless_tags_and_the_owner_are_no_companions():
    records = [
        *(replace(post, mentioned=(ILSE,)) for post in posts_at(CAFE, range(5), (12, 13))),
        Post("no place", PUBLIC, 1.7e9, tagged=(ILSE,)),
        ProfileField(FieldKind.NAME, BRAM.name, PUBLIC),
        *with_(BRAM, range(5), (18, 19)),
        ProfileField(FieldKind.USERNAME, "Bram_Ox", PUBLIC),
        *with_(Person(handle="bram_ox"), range(5, 9), (20, 21)),
    ]
    with pytest.raises(Skip, match="no check-in tags anybody"):
        run(records)
