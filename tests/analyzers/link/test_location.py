import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.link.location.comparing import compare, distinctive
from privaudit.model.records import PUBLIC, Place, PlaceKind, Post, PostKind
from tests.analyzers.link.support import nearby_rate_of, rate_of
from tests.support import account

LONDON, MOOR, PARIS = (51.51, -0.12), (54.40, -2.10), (48.86, 2.35)
DAY, START = 86_400, 1.6e9


def haunts(seed, centre=LONDON, count=12):
    return centre + np.random.default_rng(seed).normal(0, 0.03, (count, 2))


def visiting(id, places, seed=0, visits=60, times=None, kind=PlaceKind.DEVICE, **post):
    random = np.random.default_rng([seed, int(id[1:])])
    if times is None:
        times = START + random.uniform(0, 400 * DAY, visits)
    posts = []
    for n, time in enumerate(times):
        lat, lon = places[n % len(places)] + random.normal(0, 1e-4, 2)
        posts.append(Post(f"{id}-{n}", PUBLIC, time, place=Place(PUBLIC, kind, lat, lon), **post))
    return account(posts, id)


def naming(id, names):
    places = (Place(PUBLIC, PlaceKind.VENUE, name=name) for name in names)
    return account([Post(f"{id}-{n}", PUBLIC, None, place=p) for n, p in enumerate(places)], id)


def test_the_same_haunts_are_a_match_with_the_posts_of_both_accounts():
    extra = np.vstack([haunts(1), [PARIS]])
    match = compare(visiting("a1", haunts(1)), visiting("a2", extra))
    assert rate_of(match) <= 0.001
    assert match.measures["common_places"] == 11  # two of the twelve are next door
    assert {item.account for item in match.evidence[:2]} == {"a1", "a2"}
    records = {item.record for item in match.evidence}
    assert "a2-11" in records and "a2-12" not in records


@pytest.mark.parametrize("seed", range(5))
def test_neighbours_who_share_a_landmark_are_no_match_in_their_town(seed):
    first, second = (np.vstack([haunts([seed, side]), [LONDON]]) for side in (1, 2))
    match = compare(visiting("a1", first), visiting("a2", second))
    assert nearby_rate_of(match) > max(0.02, 10 * rate_of(match))


def test_two_very_busy_neighbours_are_no_match():
    first, second = (visiting(f"a{n}", haunts(n, count=1_500), visits=4_000) for n in (1, 2))
    assert nearby_rate_of(compare(first, second)) > 0.01


def test_one_very_busy_person_is_still_matched():
    first, second = (visiting(f"a{n}", haunts(1, count=500), visits=2_000) for n in (1, 2))
    assert rate_of(compare(first, second)) <= 0.01


def test_a_shared_village_counts_for_more_than_a_shared_city_centre():
    village, centre = (
        compare(visiting("a1", np.array([spot])), visiting("a2", np.array([spot]))).log_ratio
        for spot in (MOOR, LONDON)
    )
    assert village > centre + 1


def test_the_same_outings_tie_accounts_that_share_no_place():
    times = START + np.random.default_rng(3).uniform(0, 400 * DAY, 24)
    first, down_the_road = visiting("a1", haunts(1), times=times), haunts(1) + 0.005
    together = compare(first, visiting("a2", down_the_road, times=times + 2_400))
    apart = compare(first, visiting("a2", down_the_road, times=times + 900 * DAY))
    assert nearby_rate_of(together) <= 0.01 < nearby_rate_of(apart)
    assert together.measures["common_places"] == 0
    assert "within hours" in together.summary and "within hours" not in apart.summary


def test_venue_names_stand_in_for_positions_as_an_estimate():
    names = [f"The Heron No. {n}" for n in range(10)]
    match = compare(naming("a1", names), naming("a2", [name.upper() + "!" for name in names]))
    assert match.log_ratio > 5 and rate_of(match) is None
    assert "Heron" not in repr(match)
    assert compare(naming("a1", names), naming("a2", [names[0], *"abcdefghi"])).log_ratio < 3


@pytest.mark.parametrize(
    "other",
    [
        account([], "a2"),
        naming("a2", ["The Heron"]),
        visiting("a2", haunts(1), kind=PlaceKind.AREA),
        account(
            [Post("1", PUBLIC, START, PostKind.REPOST, place=Place(PUBLIC, "venue", *LONDON))], "a2"
        ),
    ],
)
def test_too_little_is_not_compared(other):
    assert isinstance(compare(visiting("a1", haunts(1)), other), NothingToCompare)


_POSITIONS = st.lists(st.tuples(st.floats(-89, 89), st.floats(-180, 180)), min_size=1, max_size=4)


@given(_POSITIONS, _POSITIONS)
def test_the_score_is_finite_and_the_same_either_way_round(one, other):
    first, second = (
        visiting("a1", np.array(one), visits=4),
        visiting("a2", np.array(other), visits=4),
    )
    assert compare(first, second).log_ratio == pytest.approx(compare(second, first).log_ratio, 1e-3)


def test_one_account_is_told_how_many_of_its_places_are_quiet():
    said = distinctive(visiting("a1", np.array([LONDON, PARIS, MOOR])))
    assert said.startswith("It shows 3 places, 1 where few people live")
    assert distinctive(account([])) is None
