import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from privaudit.analyzers.places.infer import guess_places
from privaudit.model.records import PUBLIC, Place, PlaceKind, Post
from tests.analyzers.places.lives import HOME, OFFICE, nights, office_days
from tests.support import account


def test_removing_a_guess_s_records_removes_the_guess():
    before = account(nights(jitter=60) + office_days())
    home, work = guess_places(before)
    gone = {record.id for record in home.visits.records()}
    after = before.changed(posts=tuple(post for post in before.posts if post.id not in gone))
    assert (home.role, work.role) == ("home", "work")
    assert [guess.role for guess in guess_places(after) if guess.confidence] == ["work"]


@given(
    st.lists(st.tuples(st.integers(0, 2000), st.sampled_from([HOME, OFFICE, (90, 0), (0, 180)])))
)
def test_any_timeline_gives_probabilities(visits):
    posts = [
        Post(str(number), PUBLIC, 1.7e9 + hour * 3600, place=Place(PUBLIC, PlaceKind.DEVICE, *spot))
        for number, (hour, spot) in enumerate(visits * 3)
    ]
    for guess in guess_places(account(posts)):
        assert 0 <= guess.probability <= 1 and np.isfinite(guess.point).all()
        assert guess.days >= 3
