import pytest

import privaudit
from privaudit.analyzers.about.rules import RULES
from privaudit.analyzers.contract import Skip
from privaudit.model.levels import Severity
from privaudit.model.records import PUBLIC, FieldKind, PostKind, ProfileField
from privaudit.remedies.edits import edited
from tests.analyzers.about.support import ABOUT, NAME, posts, told, values
from tests.support import account, scene

LIFE = (
    "I live in Roundhay, two doors down from the library",
    "I work at Quillon Analytics",
    "I'm 34 and tired",
    "My name is Wren Halloran",
    "My daughter Matilda starts at Oakmere on Monday",
    "I swim every Tuesday at 6pm",
    "I have epilepsy",
    "I'm a practising Quaker",
    "I earn £31,450 a year",
    "My cat Gnocchi is asleep",
    "Matilda drew a horse",
)
HINT = "Second winter since the surgery and I can walk to Tarn Bridge again"
SECRETS = ("Roundhay", "Quillon", "Halloran", "Matilda", "Oakmere", "epilep", "Quaker", "Gnocchi")


def test_every_rule_reports_something_of_a_whole_life():
    found = told(posts(*LIFE, HINT)).values()
    assert {each.rule for each in found} == {rule.id for rule in RULES}


def test_a_hint_is_low_and_marks_no_words_for_a_cleaned_copy():
    hint = told(posts(*LIFE, HINT, "Soup is a drink and I will not be taking questions"))["hint"]
    assert hint.severity is Severity.LOW
    assert [(item.record, item.span) for item in hint.evidence] == [("p220", None)]


def test_hints_alone_are_not_reported():
    assert told(posts(HINT)) == {}


def test_without_words_it_is_skipped():
    with pytest.raises(Skip):
        told(posts(""))


def test_reposts_are_somebody_elses_words():
    assert told(posts(*LIFE, kind=PostKind.REPOST)) == {}


def test_severity_follows_harm():
    found = told([NAME, *posts(*LIFE)])
    high = {subject for subject, each in found.items() if each.severity is Severity.HIGH}
    assert high == {"neighbourhood", "near_home", "child_name", "child_school", "routine"}
    assert found["town"].severity is found["employer"].severity is Severity.LOW


def test_what_identifies_matters_more_on_a_pseudonym():
    found = told([NAME, *posts(*LIFE)], pseudonym="a1")
    assert found["employer"].severity is Severity.MEDIUM
    assert found["name"].severity is Severity.HIGH


@pytest.mark.parametrize("text", ["I live in Roundhay", LIFE[4], LIFE[5], "Home alone all week"])
def test_a_home_routine_or_school_is_high_in_a_draft(text):
    assert Severity.HIGH in {each.severity for each in told(posts(text), "draft").values()}


@pytest.mark.parametrize("text", ["My kids hate school", "The Supertram was on the news"])
def test_a_passing_word_is_only_noted_in_a_draft(text):
    assert {each.severity for each in told(posts(text), "draft").values()} == {Severity.INFO}


def test_posts_that_repeat_a_name_are_cited_by_its_span():
    repeat = told(posts(*LIFE))["child_name"].evidence[-1]
    assert LIFE[-1][slice(*repeat.span)] == "Matilda"


def test_a_bio_needs_no_sentences():
    bio = ProfileField(FieldKind.BIO, "Nurse | 34 | Leeds | mum of 2", PUBLIC)
    assert {"job", "age", "town", "child"} <= told([bio]).keys()


def test_jargon_adds_up_to_a_trade_but_one_term_does_not():
    jargon = ("Two hours of lesson planning", "Playground duty in the sleet", "Ofsted rang")
    assert values(*jargon) == {"job": "teacher"}
    assert values(jargon[2], jargon[2]) == {}


def test_the_age_that_most_posts_agree_on_wins():
    found = told([*posts("I'm 34.", "I'm 80."), *posts("I'm 36.", start=800)])["age"]
    assert found.revealed["value"] == "36 in 2027, born about 1991"
    assert len(found.evidence) == 2


def test_one_post_in_a_patients_forum_is_too_little():
    assert told(posts("hugs", community="migraine")) == {}
    assert (
        told(posts("hugs", "same", community="migraine"))["health"].revealed["value"] == "migraine"
    )


@pytest.mark.parametrize("subject", told(posts(*LIFE)))
def test_the_fix_ends_the_finding(subject):
    before = account(posts(*LIFE))
    after = edited(before, ABOUT.fixes(told(before.posts)[subject], scene(before)))
    assert subject not in told(after.posts)


@pytest.mark.parametrize("reveal", [False, True])
def test_values_are_shown_only_on_request(tmp_path, reveal):
    rows = (f'2025-03-{day:02}T12:00:00Z,"{text}"' for day, text in enumerate(LIFE, 1))
    (tmp_path / "posts.csv").write_text("\n".join(["time,text", *rows]), "utf-8")
    audit = repr(privaudit.scan(tmp_path / "posts.csv", reveal=reveal))
    assert [secret in audit for secret in SECRETS] == [reveal] * len(SECRETS)
    assert "Leeds" in audit
