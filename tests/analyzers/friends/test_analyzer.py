import pytest

from privaudit.analyzers.contract import Skip
from privaudit.analyzers.friends import PLUGINS
from privaudit.analyzers.friends.supplied import FriendGraph
from privaudit.model.records import (
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Chat,
    FieldKind,
    Person,
    ProfileField,
    Relation,
    Setting,
)
from tests.analyzers.friends.circles import DAY, NOW, clubs, contact, found, post
from tests.support import account, scene

LONG_AGO = NOW - 2000 * DAY


def facebook(*records):
    return account(records, platform="facebook")


def test_without_contacts_it_is_skipped():
    with pytest.raises(Skip, match="no list of friends"):
        PLUGINS[0].run(scene(facebook(post("Ana", "Bo"))))


def test_the_reach_of_a_hundred_friends_holds_the_published_figure():
    (reach,) = found("audience", facebook(*(contact(f"F{n}") for n in range(100))))
    assert reach.measures["reach_low"] < 27_500 < reach.measures["reach_high"]
    assert reach.severity == "info" and "estimated 6,800 to 40,000" in reach.summary


@pytest.mark.parametrize(("visibility", "widened"), [(CONTACTS, 1), (PUBLIC, 0), (PRIVATE, 0)])
def test_a_tag_widens_only_a_post_meant_for_friends(visibility, widened):
    findings = found("audience", facebook(contact("Ana"), post("Ana", visibility=visibility)))
    assert sum(finding.measures["tagged_posts"] for finding in findings) == widened


def test_an_open_setting_is_found_even_with_the_friend_list_hidden():
    hidden = contact("Ana", visibility=PRIVATE)
    (opened,) = found("settings", facebook(hidden, Setting("future_posts", "friends_of_friends")))
    assert (opened.seen_by, opened.severity) == ("public", "medium")
    harmless = Setting("future_posts", "friends"), Setting("friend_requests", "friends_of_friends")
    assert not found("settings", facebook(hidden, *harmless))


def test_followers_count_as_strangers_only_if_the_following_list_is_there():
    followers = [contact(name, Relation.FOLLOWER) for name in ("Ana", "Bo", "Cy")]
    (finding,) = found("followers", account([*followers, contact("Ana", Relation.FOLLOWING)]))
    assert finding.measures == {"friends": 1, "followers": 2}
    assert not found("followers", account(followers))


def test_requests_reach_only_the_archive():
    owner = facebook(contact("Ana"), contact("Bo", Relation.REQUEST_RECEIVED, PRIVATE))
    seen = [(each.seen_by, each.measures.get("requests")) for each in found("audience", owner)]
    assert seen == [("public", None), ("archive", 1)]


def test_the_busiest_friend_comes_first_and_the_chart_has_eight_hubs():
    (hubs,) = found("strangers", facebook(*clubs(), post("Chess 3", *"abcdefghij")))
    assert (hubs.slots["friend0"], hubs.measures["strangers"]) == (Person("Chess 3"), 130)
    assert [hub.label for hub in hubs.charts[0].hubs] == [f"{{{slot}}}" for slot in hubs.slots]
    assert len(hubs.slots) == 8


def test_friends_who_appear_only_with_friends_bring_no_strangers():
    assert not found("strangers", facebook(*map(contact, "abcde"), post(*"abcde")))


def test_group_chats_reach_only_the_archive():
    chat = Chat("g", tuple(map(Person, ["Ana", *"defg"])))
    findings = found("strangers", facebook(contact("Ana"), post("Ana", *"abc"), chat))
    assert [(f.seen_by, f.measures["strangers"]) for f in findings] == [
        ("public", 3),
        ("archive", 7),
    ]


def test_a_graph_reaches_only_the_archive_even_if_every_record_is_public():
    graph = FriendGraph({"Ana": frozenset("abc")} | dict.fromkeys("abc", frozenset({"Ana"})), {})
    (hubs,) = found("strangers", facebook(contact("Ana")), graph=graph)
    assert hubs.seen_by == "archive"
    assert not found("graph", facebook(contact("Ana")), graph=graph)
    assert found("graph", facebook(contact("Bo")), graph=graph)


def test_a_blocked_person_beside_a_friend_is_reported():
    lists = contact("Ana"), contact("Rex", Relation.BLOCKED, PRIVATE)
    (blocked,) = found("blocked", facebook(*lists, post("Ana", "Rex")))
    assert (blocked.seen_by, blocked.slots) == ("archive", {"friend0": Person("Ana")})
    assert not found("blocked", facebook(*lists, post("Ana", "Roy"), post("Rex")))


def test_only_old_friends_who_stopped_appearing_are_silent():
    friends = [*(contact(name, time=LONG_AGO) for name in [*"abcd", "Quiet"]), contact("New")]
    old, recent = post("Quiet", time=LONG_AGO), post(*"abc")
    chat = Chat("g", (Person("d"),), time=NOW)
    (silent,) = found("silent", facebook(*friends, old, recent, chat))
    assert silent.revealed == {"friends": ["Quiet"]}
    assert not found("silent", facebook(*friends, recent)), "the export is too short"
    assert not found("silent", facebook(*friends, old, post())), "the export shows nobody"


def colleagues(employers):
    return [contact(f"C{n}", employer=employer) for n, employer in enumerate(employers)]


def test_a_shared_employer_is_guessed_and_confirmed_in_private():
    own = ProfileField(FieldKind.EMPLOYER, "acme", PRIVATE)
    (guess,) = found("employer", account([own, *colleagues(["Acme"] * 30 + [*"abcde"])]))
    assert (guess.seen_by, guess.severity, guess.confidence) == ("public", "medium", "high")
    assert guess.slots["value"].value == "Acme" and "Acme" not in guess.summary
    assert guess.confirmation == "Your own profile agrees."


def test_an_employer_that_the_profile_shows_anyway_is_only_noted():
    own = ProfileField(FieldKind.EMPLOYER, "Acme", PUBLIC)
    (guess,) = found("employer", account([own, *colleagues(["Acme"] * 30)]))
    assert guess.severity == "info"


@pytest.mark.parametrize(
    "employers",
    [
        ["Acme"] * 2,
        ["Self-employed"] * 30,
        ["Acme", "Bolt"] * 20,
        ["Acme"] * 3 + [*map(str, range(200))],
    ],
)
def test_no_employer_is_guessed_from_few_split_or_scattered_contacts(employers):
    assert not found("employer", account(colleagues(employers)))
