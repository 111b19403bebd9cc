from msgspec.structs import replace

from privaudit.analyzers.places.routines.trips import trips
from privaudit.model.records import PRIVATE, PUBLIC, Photo, PlaceKind
from tests.analyzers.places.lives import HOTEL, moment, nights, posts_at
from tests.support import account

AT_HOME = nights(days=[day for day in range(0, 200, 3) if not 95 < day < 112])


def holiday(days=(100, 102, 105), **options):
    return posts_at(HOTEL, days, (12, 13), **options)


def test_posts_from_a_holiday_are_a_trip():
    (trip,) = trips(account([*AT_HOME, *holiday()]))
    assert (trip.posts, trip.days) == (tuple(holiday()), 6)


def test_town_tags_are_enough():
    assert len(trips(account([*AT_HOME, *holiday(kind=PlaceKind.AREA)]))) == 1


def test_a_day_out_is_no_trip():
    assert trips(account([*AT_HOME, *holiday([100])])) == ()


def test_posts_between_nights_at_home_were_made_afterwards():
    assert trips(account([*AT_HOME, *holiday([121, 124, 127])])) == ()


def test_old_pictures_were_posted_afterwards():
    photo = Photo("old", PUBLIC, moment(20, 12))
    posts = [replace(post, photos=("old",)) for post in holiday()]
    assert trips(account([*AT_HOME, photo, *posts])) == ()


def test_a_move_is_no_trip():
    assert trips(account([*nights(days=range(0, 100, 9)), *holiday(range(100, 300, 2))])) == ()


def test_positions_shown_to_nobody_are_no_trip():
    assert trips(account([*AT_HOME, *holiday(shown=PRIVATE)])) == ()


def test_without_a_usual_area_nothing_is_away():
    assert trips(account([*nights(days=[90, 91, 92]), *holiday()])) == ()
