"""The public sample exports give the values that their README states."""

from collections import Counter
from contextlib import ExitStack

import pytest

from privaudit.archive.opening import open_trees
from privaudit.importers.facebook.importer import FacebookImporter
from privaudit.importers.instagram.importer import InstagramImporter
from privaudit.model.counts import count_records
from privaudit.model.levels import Audience, Observer
from privaudit.model.records import FieldKind, PostKind, Relation
from privaudit.model.wording import iso_time
from tests.importers.common.meta.builders import faults, holdings, of_kind, position_of
from tests.support import read_account

PLATFORMS = {"facebook": FacebookImporter(), "instagram": InstagramImporter()}


def span(times):
    times = list(times)
    return iso_time(min(times)), iso_time(max(times))


def handles(account, relation):
    return [each.person.handle for each in account.contacts if each.relation is relation]


def test_facebook_friends_and_location_history(shared):
    account = read_account(shared / "exports/facebook/kaustubhhiware+facebook-archive")
    assert (account.platform, faults(account), account.posts) == ("facebook", [], ())
    assert (len(account.contacts), count_records(account)["contacts"]) == (47, 43)
    assert span(c.time for c in account.contacts) == (
        "2018-01-28T08:09:48Z",
        "2018-06-20T12:03:11Z",
    )
    (track,) = account.tracks
    assert (len(track.times), len(set(zip(track.lats, track.lons, strict=True)))) == (22, 13)
    assert span(track.times) == ("2018-11-30T13:31:00Z", "2018-12-03T14:15:52Z")
    assert not account.seen_by(Observer.CONTACTS).tracks


def test_facebook_albums(shared):
    account = read_account(shared / "exports/facebook/addshore+facebook-data-image-exif")
    assert (account.platform, faults(account), len(account.photos)) == ("facebook", [], 4)
    located = [position_of(photo) for photo in account.photos if photo.place]
    assert located == [(29.925027777778, -90.088072222222)] * 2
    assert span(p.time for p in account.photos) == ("2015-07-21T04:57:27Z", "2015-07-21T04:57:37Z")
    assert all(photo.member for photo in account.photos)
    assert count_records(account.seen_by(Observer.CONTACTS))["located"] == 0


def test_instagram_2025(shared):
    account = read_account(shared / "exports/instagram/what-if-horizon+what-if-data-donation")
    assert account.values(FieldKind.USERNAME) == ["bla"]
    # The sample's last position was scrambled into numbers that are not on Earth.
    assert [unread.reason for unread in account.unread] == ["2 positions not understood"]
    (post,) = of_kind(account, PostKind.POST)
    assert (len(post.photos), iso_time(post.time)) == (3, "2024-07-19T16:54:34Z")
    assert (post.visibility.audience, post.visibility.assumed) == (Audience.CONTACTS, False)
    stories = of_kind(account, PostKind.STORY)
    assert span(s.time for s in stories) == ("2024-03-03T12:35:41Z", "2024-03-31T09:11:52Z")
    counts = count_records(account)
    assert (counts["stories"], counts["comments"], counts["located"]) == (4, 3, 0)
    assert len(set(handles(account, Relation.FOLLOWER))) == 2
    assert len(handles(account, Relation.FOLLOWING)) == 2
    assert len(handles(account, Relation.CLOSE_FRIEND)) == 3
    assert "ip_addresses" not in holdings(account)


def test_instagram_2022_in_french(shared):
    account = read_account(shared / "exports/instagram/hestiaAI+hestialabs-experiences")
    assert (account.values(FieldKind.USERNAME), account.unread) == (["johndoe"], ())
    posts, stories = of_kind(account, PostKind.POST), of_kind(account, PostKind.STORY)
    assert (len(posts), len(stories), count_records(account)["located"]) == (203, 130, 333)
    assert len({photo for post in posts for photo in post.photos}) == 203
    assert span(p.time for p in posts) == ("2018-02-05T22:46:10Z", "2023-01-04T01:00:00Z")
    assert span(s.time for s in stories) == ("2018-03-21T11:29:33Z", "2023-01-04T03:25:05Z")
    relations = Counter(contact.relation for contact in account.contacts)
    assert relations == {Relation.FOLLOWER: 96, Relation.FOLLOWING: 389}
    assert len(set(handles(account, Relation.FOLLOWING))) == 386
    assert not account.seen_by(Observer.PUBLIC).posts


@pytest.mark.parametrize("form", ["json", "html"])
def test_instagram_with_every_file_empty(shared, form):
    account = read_account(shared / f"exports/instagram/d3i-infra+ddp-inspector/{form}-2022")
    assert (account.platform, set(count_records(account).values())) == ("instagram", {0})
    assert {unread.reason for unread in account.unread} == {"empty file"}
    assert f"content/stories.{form}" in {unread.member for unread in account.unread}


def test_no_other_platform_is_taken_for_meta(shared):
    others = [p for p in (shared / "exports").glob("*/*") if p.parent.name not in PLATFORMS]
    assert others
    for path in others:
        with ExitStack() as closing:
            for tree in open_trees(path, closing):
                assert not any(importer.locate(tree) for importer in PLATFORMS.values()), path
