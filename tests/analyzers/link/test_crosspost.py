import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.analyzers.contract import Skip
from privaudit.analyzers.link.crosspost import CrosspostAnalyzer
from privaudit.analyzers.link.services import target_of
from privaudit.model.records import PRIVATE, PUBLIC, FieldKind, Post, PostKind, ProfileField
from tests.support import account, scene

ME = ProfileField(FieldKind.USERNAME, "Ana_R", PUBLIC)


def post(*links, id="1", visibility=PUBLIC, **fields):
    return Post(id, visibility, 1.7e9, links=links, **fields)


def run(*records, others=()):
    return CrosspostAnalyzer().run(scene(account([ME, *records]), *others))


@pytest.mark.parametrize(
    ("record", "service", "confidence"),
    [
        (post("https://www.instagram.com/p/abc/", app="Instagram"), "instagram", "high"),
        (post("https://www.swarmapp.com/c/abc", app="Foursquare"), "foursquare", "high"),
        (post(app="Strava"), "strava", "medium"),
        (post("https://www.tiktok.com/@ana_r/video/1"), "tiktok", "high"),
        (post("https://bsky.app/profile/x.bsky.social", text="Find me at"), "bluesky", "medium"),
        (ProfileField(FieldKind.LINK, "https://Instagram.com/owl/", PUBLIC), "instagram", "high"),
        (ProfileField(FieldKind.LINK, "owl.tumblr.com", PUBLIC), "tumblr", "high"),
        (ProfileField(FieldKind.BIO, "Runs. twitch.tv/owl, tea", PUBLIC), "twitch", "medium"),
    ],
)
def test_leads_to_an_own_account(record, service, confidence):
    (found,) = run(record)
    assert (found.subject, found.confidence, len(found.evidence)) == (service, confidence, 1)


@pytest.mark.parametrize(
    "record",
    [
        post("https://www.instagram.com/p/abc/", app="Twitter for iPhone"),
        post("https://www.instagram.com/somebody/", text="Great photographer"),
        post("https://youtube.com/watch?v=1", app="Google"),
        post("https://twitter.com/ana_r/status/1"),
        post("https://notinstagram.com/ana_r"),
        post("https://instagram.com/ana_r", kind=PostKind.REPOST),
        post("https://instagram.com/ana_r", visibility=PRIVATE),
        ProfileField(FieldKind.LINK, "https://www.youtube.com/watch?v=1", PUBLIC),
        ProfileField(FieldKind.LINK, "https://t.co/abc", PUBLIC),
    ],
)
def test_innocent_links(record):
    assert run(record) == []


def test_a_link_to_another_audited_account_is_high_and_keeps_the_handle_in_a_slot():
    other = account([ProfileField(FieldKind.USERNAME, "nightowl", PUBLIC)], "a2", "instagram")
    (found,) = run(post("https://instagram.com/NightOwl?igsh=1"), others=[other])
    assert (found.severity, found.accounts) == ("high", ("a1", "a2"))
    assert found.slots["handle"].value == "nightowl"
    assert "owl" not in repr((found.summary, found.advice, found.measures, found.evidence))


def test_a_profile_link_makes_posts_to_that_account_count():
    website = ProfileField(FieldKind.LINK, "https://tiktok.com/@owl", PUBLIC)
    (found,) = run(website, post("https://tiktok.com/@owl/video/1"))
    assert found.measures == {"posts": 1, "posts_by_app": 0, "in_profile": True}


def test_nothing_to_look_at_is_skipped():
    with pytest.raises(Skip):
        CrosspostAnalyzer().run(scene(account([])))


@given(st.sampled_from(["", "https://facebook.com/", "4sq.com/"]), st.text())
def test_any_link_is_read(start, rest):
    target = target_of(start + rest)
    assert target is None or target.handle in (start + rest).lower()
