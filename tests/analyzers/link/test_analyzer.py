import numpy as np
import pytest
from msgspec.structs import replace

from privaudit.analyzers.contract import Skip
from privaudit.analyzers.link.analyzer import LinkAnalyzer, link_between
from privaudit.model.records import CONTACTS, PRIVATE
from tests.analyzers.link.support import audit, posting, verdict, with_fields
from tests.analyzers.link.test_location import PARIS, haunts, visiting
from tests.support import account, scene

FIRST, SECOND = visiting("a1", haunts(1)), visiting("a2", haunts(1))
STRANGER = visiting("a3", haunts(3, PARIS))


def hidden_places(owner):
    posts = (replace(post, place=replace(post.place, visibility=PRIVATE)) for post in owner.posts)
    return owner.changed(posts=tuple(posts))


def test_a_matched_pseudonym_gets_a_verdict_with_its_rate_and_shares():
    combined, single = audit(FIRST, SECOND)
    assert (combined.rule, combined.severity, combined.seen_by) == (
        "link.combined",
        "high",
        "public",
    )
    assert combined.summary.startswith("A stranger could match x (a1) to x (a2) by their places")
    assert "narrows you to fewer than 1 account in" in combined.summary
    assert combined.measures["false_match_rate"] <= 0.001
    assert combined.measures["share_location"] > 0.9
    assert combined.evidence and combined.advice[0] == single.advice[0]
    assert (single.rule, single.severity) == ("link.location", "high")


def test_every_pair_gets_a_score_and_unrelated_ones_nothing_more():
    found = audit(FIRST, SECOND, STRANGER)
    combined = {each.accounts: each for each in found if each.rule == "link.combined"}
    assert [each.severity for each in combined.values()] == ["high", "info", "info"]
    assert len({each.measures["score"] for each in combined.values()}) == 3
    assert combined["a1", "a3"].measures["false_match_rate"] > 0.1
    assert "no clear match" in combined["a1", "a3"].summary
    assert len(found) == 4


def test_a_pair_with_nothing_in_common_to_compare_does_not_look_safe():
    (found,) = audit(FIRST, account([], "a2"))
    assert "does not show that they are safely apart" in found.summary
    assert (found.measures["signals_compared"], found.measures["false_match_rate"]) == (0, 1)


def test_hidden_places_tie_the_accounts_only_for_whoever_holds_the_exports():
    found = audit(FIRST, hidden_places(SECOND))
    combined = {each.seen_by: each.severity for each in found if each.rule == "link.combined"}
    assert combined == {"public": "info", "archive": "high"}


def test_loose_photos_are_no_pseudonym():
    found = audit(FIRST, account(SECOND.posts, "a2", "photos"))
    assert {each.severity for each in found} == {"info"}
    assert {each.rule for each in found} == {"link.combined", "link.location", "link.distinctive"}


def test_a_link_from_one_account_to_the_other_decides():
    first = with_fields(account([]), link="https://instagram.com/moth_hours")
    second = with_fields(account([], "a2", "instagram"), username="moth_hours")
    found = {each.rule: each for each in audit(first, second)}
    assert found["link.combined"].severity == found["link.crosspost"].severity == "high"
    assert found["link.combined"].measures["rate_is_estimate"]


def test_removing_the_records_behind_a_link_breaks_it():
    link = link_between(FIRST, SECOND)
    behind = {item.record for item in link.parts[0].match.evidence}
    posts = (replace(post, place=None) if post.id in behind else post for post in SECOND.posts)
    after = link_between(FIRST, SECOND.changed(posts=tuple(posts)))
    assert link.false_match_rate <= 0.001 and after.false_match_rate > 0.01


def test_one_account_is_described_and_told_what_the_real_test_needs():
    (found,) = audit(FIRST)
    assert (found.rule, found.severity) == ("link.distinctive", "info")
    assert "11 places" in found.summary and "second export" in found.summary


def test_one_empty_account_is_skipped():
    with pytest.raises(Skip, match="two accounts"):
        LinkAnalyzer().run(scene(account([])))


def test_accounts_under_one_name_are_reported_without_alarm():
    copied = account([replace(post, id=f"copy-{post.id}") for post in FIRST.posts], "a2")
    found = audit(*(with_fields(each, name="Ines Okonedo") for each in (FIRST, copied)))
    assert {"link.combined", "link.timing", "link.location"} <= {each.rule for each in found}
    assert {each.severity for each in found} == {"info"}
    assert "openly carry the same name" in found[0].summary


def test_a_name_that_only_the_exports_hold_does_not_make_a_pseudonym_open():
    first = with_fields(account([]), name="Ines Okonedo", email="ines@example.org")
    second = with_fields(account([], "a2"), name="Moth Hours")
    second = with_fields(second, PRIVATE, name="Ines Okonedo", email="ines@example.org")
    combined = [each for each in audit(first, second) if each.rule == "link.combined"]
    assert [(each.seen_by, each.severity) for each in combined] == [
        ("archive", "high"),
        ("public", "info"),
    ]
    assert not any(each.measures["openly_same"] for each in combined)


def test_a_name_that_only_friends_see_leaves_a_stranger_a_pseudonym_to_unmask():
    first = with_fields(FIRST, name="Ines Okonedo")
    found = audit(first, with_fields(SECOND, CONTACTS, name="Ines Okonedo"))
    assert (found[0].rule, found[0].seen_by, found[0].severity) == (
        "link.combined",
        "public",
        "high",
    )


def test_a_link_between_accounts_under_one_name_is_no_alarm():
    first = with_fields(account([]), name="Ines Okonedo", link="https://instagram.com/ines_o")
    second = with_fields(account([], "a2", "instagram"), name="Ines Okonedo", username="ines_o")
    found = {each.rule: each.severity for each in audit(first, second)}
    assert found["link.crosspost"] == found["link.combined"] == "info"


def test_a_pair_that_meets_in_a_third_account_does_not_look_apart():
    name = {"name": "Ilse Holtby", "username": "ilse.holtby"}
    found = audit(FIRST, with_fields(SECOND, **name), with_fields(STRANGER, **name))
    (pair,) = (each for each in found if each.accounts == ("a1", "a3"))
    assert pair.summary.endswith("But each can be matched to x (a2), and so to the other.")


def test_a_pair_has_one_figure_in_all_its_findings():
    first, second = (with_fields(each, birthday="1990-03-14") for each in (FIRST, SECOND))
    found = audit(first, second)
    assert {each.rule for each in found} == {"link.combined", "link.location", "link.profile"}
    assert len({each.measures["false_match_rate"] for each in found}) == 1
    assert [each.rule for each in found if "1 account in" in each.summary] == ["link.combined"]
    assert [bar.label for bar in found[0].charts[0].bars] == ["places", "profiles"]


def test_no_chart_of_shares_stands_under_no_match():
    found = verdict(FIRST, STRANGER)
    assert "no clear match" in found.summary and not found.charts


def test_neighbours_get_both_rates_and_the_severity_of_the_attacker_who_succeeds():
    landmark = haunts(9, count=1)
    first, second = (visiting(f"a{n}", np.vstack([haunts([0, n]), landmark])) for n in (1, 2))
    found = verdict(first, second)
    assert found.measures["false_match_rate"] <= 0.01 < found.measures["false_match_rate_nearby"]
    assert found.severity == "medium" and "; among people in your town, 1 in" in found.summary


def test_the_account_without_the_real_name_is_taken_for_the_pseudonym():
    named, other = with_fields(FIRST, name="Ines Okonedo"), with_fields(SECOND, name="Night Owl")
    for found in (verdict(named, other), verdict(other, named)):
        assert found.summary.startswith("x (a2) leads to x (a1), which carries your name")
        assert "x (a2) is taken to be the pseudonym" in found.summary
        assert found.measures["pseudonym"] == "a2"


def test_a_stated_pseudonym_overrides_the_guess_and_an_open_name():
    first, second = (with_fields(each, name="Ines Okonedo") for each in (FIRST, SECOND))
    found = verdict(first, second, pseudonym="a1")
    assert (found.severity, found.measures["pseudonym"]) == ("high", "a1")
    assert verdict(first, second).severity == "info"


def test_accounts_other_than_the_stated_pseudonym_need_not_be_apart():
    assert verdict(FIRST, SECOND, STRANGER, pseudonym="a3").severity == "info"


def test_a_chain_is_followed_to_the_real_name():
    middle = with_fields(SECOND, link="https://instagram.com/ines_okonedo")
    named = with_fields(
        account([], "a3", "instagram"), name="Ines Okonedo", username="ines_okonedo"
    )
    assert verdict(FIRST, middle, named, pseudonym="a1").summary.startswith(
        "x (a1) leads to x (a2), and from there to instagram (a3), which carries your name"
    )


def test_a_draft_is_the_secret_and_is_not_described_alone():
    draft = account(posting(["Yours, Ines Okonedo"]).posts, "a2", "draft")
    found = verdict(with_fields(FIRST, name="Ines Okonedo"), draft)
    assert (found.severity, found.measures["pseudonym"]) == ("high", "a2")
    assert not audit(draft)
