import gc

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import privaudit
from privaudit.model import scope
from privaudit.model.account import Account, derived_from
from privaudit.model.counts import count_records
from privaudit.model.levels import Audience, Observer
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Camera,
    Contact,
    Person,
    Photo,
    Place,
    PlaceKind,
    Post,
    Relation,
    Track,
    Visibility,
)
from privaudit.samples import sample_exports
from tests.support import account

visibilities = st.sampled_from([PUBLIC, CONTACTS, PRIVATE, ASSUMED_PUBLIC])


@given(st.lists(st.tuples(visibilities, visibilities, visibilities)), st.sampled_from(Observer))
def test_an_observer_sees_exactly_the_records_and_parts_of_their_audiences(kinds, observer):
    photos = [
        Photo(str(n), own, n, place=Place(place, PlaceKind.DEVICE, 1, 2), camera=Camera(camera))
        for n, (own, place, camera) in enumerate(kinds)
    ]
    seen = {photo.id: photo for photo in account(photos).seen_by(observer).photos}
    for n, parts in enumerate(kinds):
        own, place, camera = (part.audience.rank <= observer.rank for part in parts)
        assert (str(n) in seen) == own
        if own:
            assert (seen[str(n)].place is not None) == place
            assert (seen[str(n)].camera is not None) == camera


def test_overlapping_exports_give_each_record_once_in_time_order():
    posts = account([Post("b", PUBLIC, 20), Post("a", PUBLIC, 10), Post("b", PUBLIC, 20)]).posts
    assert [post.id for post in posts] == ["a", "b"]


def test_derived_work_is_shared_only_between_those_who_see_the_same():
    calls = []

    @derived_from("posts")
    def ids(of):
        calls.append(1)
        return [post.id for post in of.posts]

    whole = account([Post("a", PUBLIC, 1), Post("b", PRIVATE, 2)])
    assert [ids(whole.seen_by(observer)) for observer in Observer] == [["a"], ["a"], ["a", "b"]]
    assert len(calls) == 2
    assert ids(whole.changed(posts=())) == []


def test_audience_moves_only_what_follows_the_account_switch():
    followers_only = Visibility(Audience.CONTACTS, account_wide=True)
    place = Place(followers_only, PlaceKind.UNEXPLAINED, 1, 2)
    records = [
        Post("a", followers_only, 1, place=place),
        Post("b", PRIVATE, 2),
        Post("c", CONTACTS, 3),
    ]
    (post,) = scope.with_audience(account(records), Audience.PUBLIC).seen_by(Observer.PUBLIC).posts
    assert (post.id, post.visibility.assumed, post.place.visibility.assumed) == ("a", False, True)


def test_since_keeps_whatever_may_be_recent():
    times = np.array([50.0, 150.0])
    records = [
        Post("old", PUBLIC, 10),
        Post("vague", PUBLIC, 90, time_slack=60),
        Post("undated", PUBLIC, None),
        Track("history", PRIVATE, times, times, times),
    ]
    recent = scope.since(account(records), 100)
    assert {post.id for post in recent.posts} == {"vague", "undated"}
    assert recent.tracks[0].lats.tolist() == [150.0]


def test_a_mutual_follower_is_one_contact_and_a_blocked_person_is_none():
    people = [("bo", Relation.FOLLOWER), ("Bo", Relation.FOLLOWING), ("cy", Relation.BLOCKED)]
    contacts = [Contact(Person(handle=handle), relation, PUBLIC) for handle, relation in people]
    assert count_records(account(contacts))["contacts"] == 1


def test_no_record_outlives_a_scan():
    def remembered():
        gc.collect()
        return sum(isinstance(each, Account) for each in gc.get_objects())

    before = remembered()
    privaudit.scan(sample_exports(), faces=False, picture_text=False)
    assert remembered() <= before
