import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.accuracy.link_writers import writers
from benchmarks.samples.words import sentence
from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.link.analyzer import link_between
from privaudit.analyzers.link.findings import Pair
from privaudit.analyzers.link.infer import Link, Part
from privaudit.analyzers.link.language.cohorts import load_cohorts, pair_features
from privaudit.analyzers.link.language.comparing import SIGNAL
from privaudit.analyzers.link.language.habits import Habits, own_words
from privaudit.analyzers.link.pseudonym import Roles
from privaudit.model.levels import Observer
from privaudit.model.records import PostKind
from tests.analyzers.link.support import posting, rate_of
from tests.support import account, scene

STRANGER = (
    "Great win for the team last night and the defense finally showed up.",
    "Meeting ran long again so I grabbed a burger on the drive home.",
    "Anybody know a good mechanic downtown? The truck is making that noise.",
    "We are taking the kids to the lake on Saturday if the weather holds.",
    "Gas prices are getting out of hand and nobody seems to care.",
    "Finished painting the garage. Next up is the fence.",
    "Thanks to everyone who came out for the fundraiser, we raised a lot.",
    "I think the second movie was better than the first one.",
    "Our flight got delayed three hours so we are stuck at the airport.",
    "Coach says practice starts at six tomorrow. Bring water.",
    "Happy birthday to my little brother, who still owes me twenty dollars.",
)
FOREIGN = {
    "es": "hoy hemos comido en casa de mi abuela y luego no había nadie en la plaza del pueblo",
    "de": "wir waren am Morgen in der Stadt und haben dann noch einen Kaffee getrunken",
    "nl": "ik was in de stad en we hebben daar een kop koffie met mijn moeder gedronken",
    "fr": "on a passé la journée à la plage et je ne suis pas encore rentré chez moi",
    "ja": "今日は 朝から 雨が 降っていたので 家で ずっと 本を 読んでいました",
}


def voice(seed, count=60):
    dice = random.Random(seed)
    return [sentence(dice) for _ in range(count)]


def not_copied(texts):
    return [f"{n} {text}" for n, text in enumerate(texts)]


def real_writer(corpus, number):
    """The earlier and the later posts of somebody whom the fit has not seen."""
    people = [*writers(corpus, held_out=True, least=60).values()]
    return [posting(texts, id) for texts, id in zip(people[number], ("a1", "a2"), strict=True)]


def test_one_voice_on_two_accounts_is_matched_without_quoting_it():
    match = SIGNAL.compare(posting(voice(1)), posting(not_copied(voice(2)), "a2"))
    assert rate_of(match) <= 0.01
    assert {item.account for item in match.evidence} == {"a1", "a2"}
    assert "kettle" not in repr(match)


@pytest.mark.parametrize("corpus", ["tweets", "messages"])
def test_real_writers_match_themselves_and_not_those_of_their_dialect(shared, corpus):
    people = [real_writer(corpus, number) for number in range(8)]
    linked = np.array(
        [[link_between(one, other).chance <= 0.01 for _, other in people] for one, _ in people]
    )
    assert linked.trace() >= 5 and linked.sum() - linked.trace() <= 2


def test_writers_unlike_every_cohort_get_no_rate_and_a_low_severity():
    first, second = (
        posting(
            [
                f"{n} ~~ {text.replace(' ', ' ~^ ')} |~|"
                for n, text in enumerate(voice(seed), 99 * seed)
            ],
            id,
        )
        for seed, id in ((1, "a1"), (2, "a2"))
    )
    match = SIGNAL.compare(first, second)
    assert match.is_unrated
    alike = Link((Part(SIGNAL, replace(match, log_ratio=9.0)),))
    pair = Pair(("a1", "a2"), Roles.of(first, second, scene()), Observer.PUBLIC, alike)
    for found in (pair.combined([], []), *pair.singles([SIGNAL])):
        assert (found.severity, found.measures["rate_is_known"]) == ("low", False)
        assert found.measures["false_match_rate"] == 1 and "cannot be known" in found.summary


@pytest.mark.parametrize("typed", [str, str.lower, str.upper])
@pytest.mark.parametrize("count", [20, 1_000])
def test_strangers_do_not_match_whatever_their_length_and_case(typed, count):
    match = SIGNAL.compare(
        posting(map(typed, voice(1, count))), posting(map(typed, STRANGER), "a2")
    )
    assert rate_of(match) > 0.05


def test_copied_captions_are_not_counted_as_style():
    copied = [text for text in voice(1) if len(text) > 50]
    match = SIGNAL.compare(
        posting([*copied, *not_copied(voice(2))]), posting([*copied, *STRANGER], "a2")
    )
    assert rate_of(match) > 0.05


@pytest.mark.parametrize(
    "fields", [{"kind": PostKind.REPOST}, {"app_written": True}, {"links": ("https://a.example",)}]
)
def test_text_by_others_is_left_out(fields):
    outcome = SIGNAL.compare(posting(voice(1)), posting(not_copied(voice(2)), "a2", **fields))
    assert "fewer than about 80 words" in outcome.reason


def test_a_few_words_are_too_little():
    assert isinstance(SIGNAL.compare(posting(voice(1)), posting(STRANGER[:3])), NothingToCompare)
    assert SIGNAL.distinctive(posting(STRANGER[:3])) is None


@pytest.mark.parametrize("language", FOREIGN)
def test_other_languages_get_no_rate(language):
    foreign = posting(not_copied([FOREIGN[language]] * 40), "a2")
    assert "not mainly in English" in SIGNAL.compare(posting(voice(1)), foreign).reason


def test_a_long_account_is_sampled_and_hardly_moves_when_a_post_goes():
    long, other = posting(not_copied(voice(1, 3_000))), posting(voice(2), "a2")
    whole = SIGNAL.compare(long, other)
    fewer = SIGNAL.compare(long.changed(posts=long.posts[1:]), other)
    assert whole.measures["posts_compared"] < 1_000
    assert fewer.log_ratio == pytest.approx(whole.log_ratio, abs=0.5)


def test_repeating_a_post_adds_no_writing():
    once = posting(STRANGER[:1])
    often = account([replace(once.posts[0], id=str(n)) for n in range(100)])
    assert isinstance(SIGNAL.compare(posting(voice(1)), often), NothingToCompare)


def test_more_writing_is_said_to_be_easier_to_match():
    assert "usually" in SIGNAL.distinctive(posting(voice(1, 400)))
    assert "sometimes" in SIGNAL.distinctive(posting(STRANGER))


def test_quotations_tags_and_phone_typography_are_removed():
    text = "@ann It’s “a quotation that is long enough to count” #tag https://a.example 🐦 fine…"
    assert own_words(text) == "@ It's # fine..."


@settings(derandomize=True, max_examples=40, deadline=None)
@given(*[st.lists(st.text(st.characters(), max_size=40), min_size=1, max_size=4)] * 2)
def test_any_two_texts_give_finite_features_in_either_order(mine, theirs):
    one, other = (
        [load_cohorts().style(Habits.of([own_words(f"so {text}") for text in texts]))]
        for texts in (mine, theirs)
    )
    backwards = pair_features(other, one)
    for name, column in pair_features(one, other).items():
        assert np.isfinite(column).all() and column == pytest.approx(backwards[name])


def test_the_subject_leaves_no_trace_in_the_habits():
    politics, baking = (
        Habits.of([f"I told {who} that the {what} was so bad, and he left."]).counts()
        for who, what in (("Lincoln", "senate"), ("Martha", "pastry"))
    )
    assert (politics == baking).all()


def test_the_style_of_short_posts_is_never_high_by_itself():
    match = SIGNAL.compare(posting(voice(1)), posting(not_copied(voice(2)), "a2"))
    link = Link((Part(SIGNAL, replace(match, log_ratio=12.0, is_unrated=False)),))
    roles = Roles.of(posting([]), posting([], "a2"), scene())
    assert Pair(("a1", "a2"), roles, Observer.PUBLIC, link).severity == "medium"
