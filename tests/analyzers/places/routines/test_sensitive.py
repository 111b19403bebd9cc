import pytest
from msgspec.structs import replace

from privaudit.analyzers.places.routines.findings import sensitive_finding
from privaudit.analyzers.places.routines.kinds import VenueKind, kind_of
from privaudit.model.levels import Severity
from privaudit.model.records import PUBLIC, Contact, Person, Place, PlaceKind, Post, Relation
from tests.support import account

NAMES = {
    VenueKind.HEALTH: "Hyde Park Dental Clinic; Hôpital Saint-Louis; Universitätsklinikum Köln; "
    "Church Street Surgery; Clínica Santa María; 中央病院; Royal Infirmary - Station Road",
    VenueKind.WORSHIP: "St Mary's Church; Masjid Al-Falah; Marienkirche; Église Saint-Roch",
    VenueKind.SCHOOL: "Chapel Lane Primary School; Little Acorns Nursery; Grundschule am See; "
    "St Anne's Church of England School; Детский сад 12",
    VenueKind.NIGHTLIFE: "Velvet Nightclub; Discoteca Luna",
    VenueKind.HELP: "Northside Women’s Refuge; Holt Solicitors; Frauenhaus Mitte; Family Court",
    None: "Church Street Café; The Old School House; Temple Bar; Shelter Island; Churchill Arms; "
    "Café de l'Église; Rue de l'École; Whitechapel; Animal Hospital; Hospitality Suite; "
    "Food Court; School of Rock; Chapel Hill; Kirchenstraße; The Chapel Restaurant; ; ???",
}


@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for kind, names in NAMES.items() for name in names.split("; ")]
)
def test_names(name, kind):
    assert kind_of(name) is kind


def test_a_category_outranks_the_name():
    assert kind_of("The Chapel", "Cocktail Bar") is None
    assert kind_of("Rainbow", "Gay Bar") is VenueKind.NIGHTLIFE
    assert kind_of("Larkfield Clinic", "Building") is VenueKind.HEALTH


def visited(name, days=(0,), kind=PlaceKind.VENUE):
    place = Place(PUBLIC, kind, name=name)
    posts = [Post(f"p{day}", PUBLIC, 1.7e9 + day * 86_400, place=place) for day in days]
    return sensitive_finding(account(posts))


def test_nothing_that_is_shown_depends_on_the_kind():
    clinic, refuge = visited("Larkfield Clinic"), visited("Northside Women's Refuge")
    assert replace(clinic, slots={}, revealed={}) == replace(refuge, slots={}, revealed={})
    assert clinic.slots["kind"].stand_in == refuge.slots["kind"].stand_in
    assert clinic.slots["kind"].value == "health care"


def test_one_recent_visit_is_serious():
    visit = Post("p", PUBLIC, 1.7e9, place=Place(PUBLIC, PlaceKind.VENUE, name="Acorn Nursery"))
    a_year_on = Post("q", PUBLIC, 1.73e9)
    assert sensitive_finding(account([visit])).severity is Severity.HIGH
    assert sensitive_finding(account([visit, a_year_on])).severity is Severity.MEDIUM


def test_a_town_is_no_sensitive_place():
    assert visited("Falls Church", kind=PlaceKind.AREA) is None


def test_the_date_of_a_friendship_does_not_make_an_undated_visit_old():
    visit = Post("p", PUBLIC, None, place=Place(PUBLIC, PlaceKind.VENUE, name="Acorn Nursery"))
    friend = Contact(Person("Ana"), Relation.FRIEND, PUBLIC, 1.7e9)
    assert sensitive_finding(account([visit, friend])) == sensitive_finding(account([visit]))
