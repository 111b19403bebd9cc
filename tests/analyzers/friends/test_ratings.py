import random
from collections import defaultdict
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from privaudit import scan
from privaudit.analyzers.friends.network import network_of
from privaudit.analyzers.friends.ratings import Undecidable, assess, worth_rating
from privaudit.analyzers.friends.supplied import FriendGraph
from privaudit.model.account import Account
from privaudit.model.records import PRIVATE, Relation
from tests.analyzers.friends.circles import (
    CLUBS,
    club_company,
    club_friends,
    clubs,
    contact,
    found,
    labels_for,
    post,
)
from tests.support import account

OWNER = account(clubs(), platform="facebook")


def wary_of_rowers(name):
    guest = int(name.split()[-1])
    return guest < 10 and (3 if "Rowing" in name else 1 + guest % 2)


def test_the_planted_group_is_named_to_the_archive_only():
    (finding,) = found("ratings", OWNER, labels=labels_for(OWNER, wary_of_rowers))
    assert sorted(finding.revealed["friends"]) == [f"Rowing {n}" for n in range(5)]
    assert (finding.seen_by, finding.severity, finding.confidence) == ("archive", "medium", "high")
    assert finding.measures["labels"] == 60
    assert finding.measures["shift"] > 2 * finding.measures["shift_error"] > 0


def test_the_thresholds_change_the_labels():
    def level(**given):
        labels = labels_for(OWNER, wary_of_rowers)
        return found("ratings", OWNER, labels=labels, **given)[0].measures["risk_label"]

    assert [level(), level(risk_thresholds=(0.2, 1.01))] == ["very risky", "risky"]


def test_removed_friends_are_held_against_the_risky_group():
    names = ("Rowing guest 1", "Rowing guest 2", "Chess guest 1", "Never seen")
    removed = [contact(name, Relation.REMOVED, PRIVATE) for name in names]
    owner = account([*clubs(), *removed], platform="facebook")
    measures = found("ratings", owner, labels=labels_for(owner, wary_of_rowers))[0].measures
    assert [measures[f"removed{part}"] for part in ("", "_risky", "_chance")] == [3, 2, 0.5]


@pytest.mark.parametrize(
    ("rate", "words"),
    [
        (lambda name: name.endswith(" 1") and wary_of_rowers(name), "at least 20"),
        (lambda name: 3, "all the same"),
        (lambda name: 1 + int(name.split()[-1]) % 2, "does not predict your 120 ratings"),
    ],
)
def test_it_declines_and_says_why(rate, words):
    (finding,) = found("ratings", OWNER, labels=labels_for(OWNER, rate))
    assert words in finding.summary
    assert (finding.severity, finding.slots) == ("info", {})


def test_friends_who_share_no_strangers_are_told_apart():
    company = {"Ana": 12, "Bo": 12, "Cy": 12, **dict.fromkeys("defghijklmno", 1)}
    posts = [post(name, *(f"{name} {n}" for n in range(size))) for name, size in company.items()]
    owner = account([*map(contact, [*company, "Unseen"]), *posts])
    labels = labels_for(owner, lambda name: 3 if "Bo" in name else 1 + int(name[-1]) % 2)
    assert found("ratings", owner, labels=labels)[0].revealed["friends"] == ["Bo"]


def test_a_school_that_cuts_across_the_clubs_is_found_from_profiles():
    alumni = [f"{club} 0" for club in CLUBS]
    graph = FriendGraph({}, {name: {"school": frozenset({"Leeds Tech"})} for name in alumni})
    reached = {guest for guest, *friends in club_company() if set(friends) & set(alumni)}
    labels = labels_for(OWNER, lambda name: 3 if name in reached else 1 + len(name) % 2)
    (finding,) = found("ratings", OWNER, labels=labels, graph=graph)
    assert sorted(finding.revealed["friends"]) == sorted(alumni)
    assert finding.measures["model"] == "one_group"


def test_a_bare_graph_without_posts_or_profiles_is_enough():
    neighbours = defaultdict(set)
    for guest, *friends in club_company():
        neighbours[guest].update(friends)
        for friend in friends:
            neighbours[friend].add(guest)
    network = network_of(account(map(contact, club_friends())), FriendGraph(neighbours, {}))
    rated = {n: wary_of_rowers(each.shown) for n, each in enumerate(network.strangers)}
    outcome = assess(network, {n: rating for n, rating in rated.items() if rating})
    assert sorted(each.shown for each in outcome.risky) == [f"Rowing {n}" for n in range(5)]


def test_a_friend_without_strangers_ranks_with_those_they_appear_with():
    owner = account([*clubs(), contact("Cox"), post("Cox", "Rowing 1", "Rowing 2", "Rowing 3")])
    (finding,) = found("ratings", owner, labels=labels_for(owner, wary_of_rowers))
    assert "Cox" in finding.revealed["ranking"][:6]


def test_the_ratings_of_release_1_still_apply(shared):
    released = shared / "released/0.1.0"
    audit = scan(released / "rated.zip", labels=released / "labels.json", plan=False, faces=False)
    assert [f.measures["labels"] for f in audit.findings if "labels" in f.measures] == [60]


def test_it_declines_if_everybody_comes_through_one_friend():
    owner = account([contact("Ana"), post("Ana", *map(str, range(30)))])
    (finding,) = found("ratings", owner, labels=labels_for(owner, lambda n: 1 + int(n) % 3))
    assert "through the same friends" in finding.summary


@pytest.mark.parametrize(("platform", "key"), [("facebook", "other"), ("linkedin", "a1")])
def test_ratings_never_apply_to_another_account(platform, key):
    other, labels = Account.of("a1", platform, clubs(), key=key), labels_for(OWNER, wary_of_rowers)
    assert not found("ratings", other, labels=labels)
    (finding,) = found("ratings", other, labels=labels, labels_named=True)
    assert "no ratings for these accounts" in finding.summary


def test_random_ratings_seldom_name_a_group():
    network, dice = network_of(OWNER), random.Random(0)
    runs = [assess(network, {n: dice.randint(1, 3) for n in range(0, 120, 2)}) for _ in range(40)]
    assert sum(run.p_value <= 0.025 for run in runs) <= 2


def test_the_chosen_strangers_cover_every_club():
    network = network_of(OWNER)
    order = [*islice(worth_rating(network), 12)]
    chosen = [network.strangers[index] for index in order]
    assert {stranger.person.name.split()[0] for stranger in chosen} == set(CLUBS)
    assert [*islice(worth_rating(network, order[:5]), 7)] == order[5:]


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sets(st.sampled_from("abcdefg"), min_size=1), st.integers(1, 3)),
        min_size=20,
        max_size=45,
    )
)
def test_any_network_gives_sound_numbers_or_a_reason(guests):
    posts = [post(f"Guest {n}", *sorted(friends)) for n, (friends, _) in enumerate(guests)]
    network = network_of(account([*map(contact, "abcdefg"), *posts]))
    assert sorted(worth_rating(network)) == [*range(len(guests))]
    try:
        outcome = assess(network, dict(enumerate(rating for _, rating in guests)))
    except Undecidable as reason:
        assert "the same" in str(reason)
        return
    assert set(outcome.ranking) == set(network.strangers_per_friend)
    assert outcome.risky == outcome.ranking[: len(outcome.risky)]
    assert 0 < outcome.p_value <= 1 and 0 <= outcome.raised_share <= 1 and outcome.error_cut <= 1


def test_planted_groups_are_ranked_above_the_plain_mean_on_the_real_graph(shared, tmp_path):
    from benchmarks.accuracy.friend_risk import trials

    rows = [row for owner in ("1287", "1437", "1721") for row in trials(owner, tmp_path / owner)]
    ours, plain = ([v for _, name, v in rows if name == key] for key in ("AUC", "plain mean"))
    assert sum(ours) > sum(plain)
