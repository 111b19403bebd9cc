import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from privaudit.analyzers.photos.infer import closest_people
from privaudit.model.records import PUBLIC, Face, Photo
from tests.analyzers.photos.albums import DAY, START, close, groups, photo, vector

WHO = ["me", "ana", "ben", "cousin", "friend", "decoy", "child", *(f"s{n}" for n in range(9))]
NUMBERS = {vector(who): n for n, who in enumerate(WHO)}
BACKGROUND = groups(range(0, 700, 14))


def stints(photos):
    people = [[NUMBERS.get(face.vector) for face in each.faces] for each in photos]
    return closest_people(photos, people, 0)


def story(photos):
    return [
        (WHO[stint.person], *((time - START) / DAY for time in stint.dates or ()))
        for stint in stints(photos)
    ]


def probability(photos):
    return max((s.probability for s in stints(photos) if WHO[s.person] == "ana"), default=0)


def test_a_partner_stands_out_beside_a_more_frequent_friend():
    assert story(BACKGROUND + close("ana", range(200, 401, 20))) == [("ana", 200, 400)]


def test_frequent_company_is_not_closeness():
    assert story(BACKGROUND) == []
    assert story([photo(day, ["me", "friend"], 5) for day in range(30)]) == []


def test_two_other_people_are_never_reported():
    assert story(BACKGROUND + [photo(day, ["cousin", "friend"], 1.3) for day in range(30)]) == []


def test_a_small_child_on_the_lap_loses_to_the_partner():
    def with_child(each):
        adult, child = each.faces
        smaller = {"width": child.width * 0.7, "height": child.height * 0.7}
        return replace(each, faces=(adult, replace(child, y=0.8, **smaller)))

    children = [*map(with_child, close("child", range(0, 120, 4)))]
    assert story(children + close("ana", range(0, 101, 20))) == [("ana", 0, 100)]


@pytest.mark.parametrize(("photos", "found"), [(0, 0), (2, 0), (3, 1)])
def test_a_pair_needs_three_photos(photos, found):
    assert len(story(close("ana", range(photos)))) == found


def test_the_same_few_photos_say_less_in_a_large_album():
    crowd = [photo(None, ["me", "s1", "s2"], 6) for _ in range(100)]
    (small,), (large,) = (stints(close("ana", [None] * 4) + more) for more in (crowd[:5], crowd))
    assert large.confidence.rank < small.confidence.rank


def test_a_change_of_partner_is_dated():
    album = BACKGROUND + close("ana", range(0, 301, 20)) + close("ben", range(340, 681, 20))
    assert story(album) == [("ben", 340, 680), ("ana", 0, 300)]


def test_a_former_partner_who_stays_in_the_group_is_not_dated_by_it():
    later = groups(range(320, 700, 20), ("me", "friend", "ana"))
    assert story(close("ana", range(0, 301, 20)) + later) == [("ana", 0, 300)]


def test_a_partner_who_returns_does_not_swallow_the_one_between():
    days = [*range(0, 281, 20), *range(700, 981, 20)]
    album = close("ana", days) + close("ben", range(340, 641, 20))
    assert story(album) == [("ana", 700, 980), ("ben", 340, 640), ("ana", 0, 280)]


def test_sparse_photos_get_a_longer_span():
    assert story(BACKGROUND + close("ana", range(0, 2001, 250))) == [("ana", 0, 2000)]


def test_one_holiday_with_a_friend_does_not_hide_a_seldom_pictured_partner():
    album = close("ana", range(0, 2001, 200)) + close("friend", range(1010, 1016))
    assert story(album) == [("ana", 0, 2000), ("friend", 1010, 1015)]


def test_undated_photos_count_and_give_no_dates():
    assert story(BACKGROUND + close("ana", [None] * 6)) == [("ana",)]
    assert story(close("ana", [None, None, None, 10, 30])) == [("ana", 10, 30)]


def test_the_telling_photos_are_the_close_ones_and_removing_them_works():
    album = groups(range(20), ("me", "ana", "friend")) + close("ana", range(8))
    (stint,) = stints(album)
    assert sorted(stint.photos[: stint.telling]) == [*range(20, 28)]
    assert len(stint.photos) == 28
    assert stints(album[:20]) == []
    assert stints(album[8:]) != []


def test_crops_wrong_tags_and_decoys_lower_the_probability():
    album = close("ana", range(8)) + groups(range(8), ("me", "ana", "friend"))

    def changed(change):
        return [replace(each, faces=change(*each.faces)) for each in album[:5]] + album[5:]

    before = probability(album)
    assert before > 0.25
    for remedied in [
        changed(lambda me, ana: (me,)),
        changed(lambda me, ana: (me, replace(ana, vector=b""))),
        changed(lambda me, ana: (me, replace(ana, vector=vector("decoy")))),
        album + close("decoy", range(12)),
    ]:
        assert probability(remedied) < 0.7 * before


def test_passers_by_change_nothing():
    crowded = [photo(n, ["me", "ana", f"s{n}"], 1.3) for n in range(8)]
    assert probability(crowded) == pytest.approx(probability(close("ana", range(8))))


fractions = st.floats(0, 1)
faces = st.builds(
    Face, fractions, fractions, fractions, fractions, vector=st.sampled_from([*NUMBERS][:3])
)
photos = st.builds(
    Photo,
    st.just("p"),
    st.just(PUBLIC),
    st.none() | st.floats(0, 2e9),
    faces=st.lists(faces, max_size=4).map(tuple),
)


@given(st.lists(photos, max_size=12))
def test_any_boxes_give_sound_stints(extra):
    album = close("ana", range(9)) + extra
    with np.errstate(divide="raise", invalid="raise"):
        found = stints(album)
    for stint in found:
        assert stint.person != 0 and 0 < stint.probability <= 1
        assert 1 <= stint.telling <= len(stint.photos) == len(set(stint.photos))


@given(st.randoms(), st.integers(1, 20))
def test_order_mirroring_and_resolution_do_not_matter(dice, scale):
    album = BACKGROUND[:6] + close("ana", range(0, 80, 10))
    mirrored = [
        replace(p, size=(40 * scale, 30 * scale), faces=[replace(f, x=1 - f.x) for f in p.faces])
        for p in dice.sample(album, len(album))
    ]
    assert probability(mirrored) == pytest.approx(probability(album))
