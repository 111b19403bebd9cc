import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.samples.words import sentence, sighting
from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.link.language import SIGNAL
from privaudit.analyzers.link.language.background import load_background
from privaudit.analyzers.link.language.features import habits, own_words
from privaudit.model.records import PUBLIC, Post, PostKind
from tests.analyzers.link.support import rate_of
from tests.support import account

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


def posting(texts, id="a1", **fields):
    return account(
        [Post(f"p{n}", PUBLIC, n, text=text, **fields) for n, text in enumerate(texts)], id
    )


def voice(seed, count=60):
    dice = random.Random(seed)
    return [sentence(dice) for _ in range(count)]


def not_copied(texts):
    return [f"{n} {text}" for n, text in enumerate(texts)]


def test_one_voice_on_two_accounts_is_matched_without_quoting_it():
    match = SIGNAL.compare(posting(voice(1)), posting(not_copied(voice(2)), "a2"))
    assert match.log_ratio > 5
    assert {item.account for item in match.evidence} == {"a1", "a2"}
    assert "kettle" not in repr(match)


@pytest.mark.parametrize("typed", [str, str.lower, str.upper])
@pytest.mark.parametrize("count", [20, 5_000])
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
    assert "fewer than about 100 words" in outcome.reason


def test_a_few_words_are_too_little():
    assert isinstance(SIGNAL.compare(posting(voice(1)), posting(STRANGER[:3])), NothingToCompare)
    assert SIGNAL.distinctive(posting(STRANGER[:3])) is None


@pytest.mark.parametrize("language", FOREIGN)
def test_other_languages_get_no_rate(language):
    foreign = posting(not_copied([FOREIGN[language]] * 40), "a2")
    assert "not mainly in English" in SIGNAL.compare(posting(voice(1)), foreign).reason


def test_a_long_account_is_sampled_and_hardly_moves_when_a_post_goes():
    long, other = posting(not_copied(voice(1, 6_000))), posting(voice(2), "a2")
    whole = SIGNAL.compare(long, other).measures
    fewer = SIGNAL.compare(long.changed(posts=long.posts[1:]), other).measures
    assert whole["posts_compared"] < 3_000
    assert fewer["similarity"] == pytest.approx(whole["similarity"], abs=0.02)


def test_repeating_a_post_adds_no_writing():
    once = posting(STRANGER[:1])
    often = account([replace(once.posts[0], id=str(n)) for n in range(100)])
    assert isinstance(SIGNAL.compare(posting(voice(1)), often), NothingToCompare)


def test_more_writing_is_said_to_be_easier_to_match():
    assert "about 9 in 10" in SIGNAL.distinctive(posting(voice(1, 400)))
    assert "about 9 in 10" not in SIGNAL.distinctive(posting(STRANGER))


def test_quotations_tags_and_phone_typography_are_removed():
    text = "@ann It’s “a quotation that is long enough to count” #tag https://a.example 🐦 fine…"
    assert own_words(text) == "It's fine..."


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters(), max_size=80))
def test_any_text_has_sorted_habits_and_a_unit_style(text):
    keys, counts = habits(own_words(text))
    assert (np.diff(keys.astype(int)) > 0).all() and (counts > 0).all()
    assert np.linalg.norm(load_background().style(own_words(f"so {text}"))) == pytest.approx(
        1, 1e-3
    )


def test_two_different_formulas_do_not_match_by_what_both_lack():
    dice = random.Random(0)
    chatty, again, terse = (
        posting([write(dice) for _ in range(300)], id)
        for write, id in ((sentence, "a1"), (sentence, "a2"), (sighting, "a3"))
    )
    assert SIGNAL.compare(chatty, terse).log_ratio < 0
    assert SIGNAL.compare(chatty, again).log_ratio > 5
