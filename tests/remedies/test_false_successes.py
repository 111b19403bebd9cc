"""A plan must not call a finding gone while an attacker could still make it."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

import privaudit
from privaudit.analyzers.contract import Analyzer
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.link.timing.fixes import excess_after
from privaudit.model.findings import Evidence, Finding, Rule
from privaudit.model.levels import Confidence, Observer, Severity
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Contact,
    FieldKind,
    Person,
    Place,
    PlaceKind,
    Post,
    ProfileField,
    Relation,
)
from privaudit.remedies import edits
from privaudit.remedies.attack import Goal
from tests.analyzers.link.test_photo import face, picture, portrait
from tests.analyzers.ties.test_colocation import dates, own_life
from tests.remedies.test_planner import ANALYZERS, DAY, START, at, nights, planned, summary
from tests.support import account, account_on, write_folder


def rules(findings):
    return {finding.rule for finding in findings}


def outcome(solution, rule):
    return next(each for each in solution.outcomes if each.before.rule == rule)


def only(*ids):
    return [analyzer for analyzer in ANALYZERS if analyzer.id in ids]


def test_meetings_lose_their_place_in_each_own_account_and_the_companion_is_left_alone():
    companion = account([*own_life(2), *dates(late=200, north=15)], "c1")
    mine = account([*own_life(1), *dates()]), account([*own_life(3), *dates(late=60)], "a2")
    solution = planned(*mine, companions=(companion,), analyzers=only("ties"))
    assert sorted(summary(solution)) == [("unlocate", "a1", 6), ("unlocate", "a2", 6)]
    assert solution.after.companions == (companion,)
    assert outcome(solution, "ties.colocation").after.measures["days"] == 0


def blocked_beside(count, employer=""):
    friends = [Person(f"Friend {letter}") for letter in "abcdefghijkl"[:count]]
    rex = Person("Rex Dunn")
    return [
        Contact(rex, Relation.BLOCKED, PRIVATE),
        *(Contact(each, Relation.FRIEND, PUBLIC, employer=employer) for each in friends),
        *(Post(each.name, CONTACTS, START, tagged=(each, rex)) for each in friends),
    ]


@pytest.mark.parametrize("count", [1, 11])
def test_every_friend_of_a_blocked_person_is_restricted(count):
    bystander = Contact(Person("Bea Moss"), Relation.FRIEND, PUBLIC)
    owner = account([*blocked_beside(count), bystander], platform="facebook")
    (change,) = planned(owner, goal=Goal(Observer.ARCHIVE)).changes
    assert (change.action, len(change.people)) == ("restrict", count)
    assert bystander.person not in change.people


def test_restricted_friends_still_give_away_an_employer():
    owner = account(blocked_beside(12, "Acme"), platform="facebook")
    solution = planned(owner, goal=Goal(Observer.ARCHIVE))
    assert "restrict" in {change.action for change in solution.changes}
    assert outcome(solution, "friends.traits").after
    assert rules(solution.remaining) == {"friends.traits"}


@pytest.mark.parametrize(("platform", "can_hide"), [("linkedin", True), ("instagram", False)])
def test_a_list_of_contacts_is_hidden_only_where_the_platform_can(platform, can_hide):
    staff = (Contact(Person(f"P {n}"), Relation.FRIEND, PUBLIC, employer="Acme") for n in range(30))
    solution = planned(account_on(platform, staff))
    assert summary(solution) == [("hide_contacts", "a1", 0)] * can_hide
    assert rules(solution.remaining) == (set() if can_hide else {"friends.traits"})


def test_a_reused_picture_is_taken_down_on_one_side():
    first = account([picture(1, is_profile=True), picture(2)])
    second = account([picture(1, is_profile=True), picture(3)], "a2")
    solution = planned(first, second)
    assert [(action, count) for action, _, count in summary(solution)] == [("delete", 1)]
    assert (outcome(solution, "link.photo").after, solution.remaining) == (None, ())


def test_a_matched_face_goes_from_other_photos_too():
    def album(id, count):
        others = (portrait(face(1.1), id=f"s{n}", is_profile=False) for n in range(count))
        stranger = portrait(face(2, axis=1), id="other", is_profile=False)
        return account([portrait(face(1)), *others, stranger], id)

    solution = planned(album("a1", 5), album("a2", 2))
    assert summary(solution) == [("delete", "a2", 3)]
    assert [photo.id for photo in solution.after.accounts[1].photos] == ["other"]


def test_every_repeat_of_a_copied_caption_is_taken_down():
    caption = "The heron was back on the weir this morning, glaring at the anglers"

    def repeating(id, count):
        return account([Post(str(n), PUBLIC, START + n, text=caption) for n in range(count)], id)

    solution = planned(repeating("a1", 20), repeating("a2", 8))
    assert (summary(solution), solution.remaining) == ([("delete", "a2", 8)], ())


def renamed(platform):
    former = ProfileField(FieldKind.FORMER_USERNAME, "quillheron_77", ASSUMED_PUBLIC)
    return (account_on(platform, [former], id) for id in ("a1", "a2"))


def test_nothing_short_of_leaving_stops_a_match_by_a_former_name():
    solution = planned(*renamed("x"))
    assert [action for action, _, _ in summary(solution)] == ["make_private"]
    assert "link.profile" in rules(solution.remaining)


def test_an_account_is_not_made_private_where_it_cannot_be():
    solution = planned(*renamed("bluesky"), goal=Goal(Observer.PUBLIC))
    assert (solution.changes, "link.profile" in rules(solution.remaining)) == ((), True)


def test_what_is_only_hidden_from_strangers_is_not_called_gone():
    solution = planned(*renamed("x"), goal=Goal(Observer.PUBLIC))
    assert solution.remaining == ()
    assert outcome(solution, "link.profile").after.seen_by is Observer.CONTACTS


def test_a_link_is_pushed_well_past_the_level_at_which_it_is_reported():
    first, second = account(own_life(1)), account(own_life(1)[::2], "a2")
    second = second.changed(posts=tuple(replace(p, time=p.time + 999 * DAY) for p in second.posts))
    solution = planned(first, second, analyzers=only("link"))
    assert summary(solution) == [("unlocate", "a2", 25)]
    assert outcome(solution, "link.combined").after.measures["false_match_rate"] > 0.5


def test_a_simultaneous_post_goes_too_though_one_is_too_few_to_test():
    own = own_life(1)
    later = [replace(post, time=post.time + 999 * DAY) for post in own[::2]]
    twin = Post("twin", PUBLIC, own[0].time + 20)
    solution = planned(account(own), account([*later, twin], "a2"), analyzers=only("link"))
    assert summary(solution) == [("unlocate", "a2", 25), ("delete", "a2", 1)]


def test_accounts_under_one_name_are_not_pulled_apart():
    name = ProfileField(FieldKind.NAME, "Ilse Holtby", PUBLIC)
    both = (account([name, *own_life(1)], id) for id in ("a1", "a2"))
    assert planned(*both, analyzers=only("link")).changes == ()


def test_a_venue_goes_from_the_text_and_from_posts_that_only_name_it():
    first, *rest = nights()
    flats = replace(first.place, kind=PlaceKind.VENUE, name="Heron Court")
    said = replace(first, place=flats, text="Back at heron court")
    named = Post("named", PUBLIC, START, place=Place(PUBLIC, PlaceKind.VENUE, name="Heron Court"))
    other = Post("other", PUBLIC, START, place=Place(PUBLIC, PlaceKind.VENUE, name="Mill Café"))
    (after,) = planned(account([said, named, other, *rest])).after.accounts
    assert [post.id for post in after.posts if post.place] == ["other"]
    assert [edits.legible(post.text) for post in after.posts if post.text] == ["Back at [removed]"]


def test_a_runner_up_for_the_home_is_dealt_with_too():
    spot = nights()[0].place
    hours = [23, 9, 14, 17] * 6
    second = [
        at(f"s{n}", START + (3 * n + 1) * DAY + hour * 3600, spot.lat + 0.03, spot.lon)
        for n, hour in enumerate(hours)
    ]
    solution = planned(account([*nights(), *second]))
    rescan = analyze(solution.after, ANALYZERS).findings
    assert "places.home" not in rules(filter(Goal().is_missed_by, rescan))
    assert {post.id for post in nights()} < {*solution.changes[0].ids}


class Dependent(Analyzer):
    """Reports the last post, but only recognises it while the first has a place."""

    id = title = "dependent"
    rules = (Rule("dependent.post", "", "", "", ""),)
    needs = ("posts",)

    def run(self, scene):
        (only,) = scene.accounts
        if only.posts[0].place and only.posts[-1].id == "telling":
            yield Finding(
                rule="dependent.post",
                severity=Severity.MEDIUM,
                confidence=Confidence.HIGH,
                accounts=(only.id,),
                summary="",
                advice=(),
                evidence=(Evidence.of(only.id, only.posts[-1]),),
            )


def test_a_step_that_only_blinds_another_analyzer_does_not_excuse_its_finding():
    owner = account([*nights(), Post("telling", PUBLIC, START + 999 * DAY)])
    solution = planned(owner, analyzers=[*only("places"), Dependent()])
    assert summary(solution) == [("unlocate", "a1", 30), ("delete", "a1", 1)]


def test_a_link_in_a_post_is_not_excused_by_changing_the_username_that_it_names():
    handle = ProfileField(FieldKind.USERNAME, "quillheron77", PUBLIC)
    link = Post("p", PUBLIC, START, links=("https://instagram.com/quillheron77",))
    solution = planned(account([link]), account([handle], "a2", "instagram"))
    assert summary(solution) == [("delete", "a1", 1)]


def test_someone_who_knows_the_wait_sees_past_the_widest_window():
    dice = random.Random(0)
    leading, unrelated = (np.sort([dice.uniform(0, 900 * DAY) for _ in range(90)]) for _ in "ab")
    copies = np.sort([time + dice.uniform(0, DAY) for time in leading])
    assert excess_after(leading, copies, DAY) > 5
    assert excess_after(leading, unrelated, DAY) < 2


def test_work_on_words_is_kept_while_only_places_change():
    owner = account([replace(post, text="tea") for post in nights()])
    bare = owner.placeless_posts
    assert edits.without_locations(owner, {"n0"}).placeless_posts is bare
    assert edits.without_records(owner, {"n0"}).placeless_posts == bare[1:]


def test_cleaning_a_file_is_not_advised_for_a_caption_in_an_album(tmp_path):
    photo = {"uri": "a/1.jpg", "creation_timestamp": 1_710_000_000}
    album = {"name": "Tea", "photos": [photo | {"description": "Call me on 07700 900461"}]}
    files = {"your_facebook_activity/posts/album/0.json": album}
    audit = privaudit.scan(write_folder(tmp_path, files), faces=False, picture_text=False)
    assert [step.kind for step in audit.plan.steps] == ["delete"]
