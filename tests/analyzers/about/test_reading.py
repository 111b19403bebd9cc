"""The .tsv files hold invented, model-labelled posts, each with the rule that should report it."""

from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.reading.language import languages
from privaudit.analyzers.about.reading.phrases import PhraseIndex, key_of, unaccented
from privaudit.analyzers.about.reading.reader import read
from tests.analyzers.about.support import posts, told, values

WORDINGS = defaultdict(list)
FILES = sorted(Path(__file__).parent.glob("wordings*.tsv"))
for line in (line for path in FILES for line in path.read_text("utf-8").splitlines()):
    WORDINGS[line.partition("\t")[0]].append(line.partition("\t")[2])
HARMLESS = WORDINGS.pop("none")
WORDS = sorted({word for texts in WORDINGS.values() for text in texts for word in text.split()})


@pytest.mark.parametrize("rule", WORDINGS)
def test_many_wordings_are_reported_under_their_rule(rule):
    def rules(text):
        return {finding.rule for finding in told(posts(text)).values()}

    assert [text for text in WORDINGS[rule] if f"about.{rule}" not in rules(text)] == []


def test_look_alikes_give_nothing_away():
    assert {text: found for text in HARMLESS if (found := values(text))} == {}


@pytest.mark.parametrize(
    ("text", "subject", "value"),
    [
        ("I work at Quillon Analytics and love it", "employer", "Quillon Analytics"),
        ("my sister thandeka is visiting", "relative_name", "thandeka"),
        ("Ich wohne in der Ahornstraße", "street", "Ahornstraße"),
        ("Mi hija Julieta empieza mañana", "child_name", "Julieta"),
        ("I’m 34 and still can’t whistle", "age", "34 in 2025, born about 1991"),
        ("I swim every Tuesday at 6pm. Great fun", "routine", "I swim every Tuesday at 6pm."),
        ("Ich hatte Brustkrebs", "health", "Brustkrebs"),
    ],
)
def test_the_value_is_given_as_written(text, subject, value):
    assert values(text)[subject] == value


@pytest.mark.parametrize(
    "frame",
    [
        'He wrote "{} these days" on the form',
        "> {}",
        "RT @heron: {}",
        "Imagine {}",
        "In my dream {}",
        "I wish {}",
    ],
)
@pytest.mark.parametrize("words", ["I have epilepsy", "I work at Quillon Analytics", "I'm 34 now"])
def test_words_that_are_borrowed_or_unreal_do_not_count(frame, words):
    assert values(words)
    assert not values(frame.format(words))


@pytest.mark.parametrize(
    "text",
    ["I don't live in Leeds", "My aunt takes levothyroxine", "Ich hätte Diabetes", "Maps and tea."],
)
def test_denials_other_people_and_other_languages_do_not_count(text):
    assert not values(text)


@pytest.mark.parametrize(
    "text",
    [
        "I  have   epilepsy",
        "I ha\u200bve epi\u00adlepsy",
        "Ｉ ｈａｖｅ epilepsy",
        "I HAVE EPILEPSY",
    ],
)
def test_it_does_not_matter_how_the_words_were_typed(text):
    ((_, start, end, *_),) = read(f"So.  {text}")
    assert f"So.  {text}"[start:end] == text


def test_a_long_post_is_read_to_its_end():
    text = "RT @heron: " + "and so it went on " * 2_000 + ". I have epilepsy"
    assert values(text) == {"health": "epilepsy"}


@pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
def test_every_pattern_compiles_and_every_list_is_there(language):
    for pattern in language.patterns:
        parts = pattern.left, pattern.right, pattern.needs, pattern.nearby, pattern.unless
        assert all(part is None or part.pattern for part in parts)
    anchors = {anchor for pattern in language.patterns for anchor in pattern.anchors}
    lists = {anchor[1:] for anchor in anchors if anchor[0] == "@"} - {"first_name"}
    assert [name for name in lists if not [*language.terms(name)]] == []


@pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
def test_jargon_has_the_labels_that_english_has(language):
    english = {label for label, _ in languages()[0].terms("job")}
    labels = {label for name in ("jargon", "trade_word") for label, _ in language.terms(name)}
    assert (labels | set(world_list("trade_communities").values())) - english == set()


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=25).map(" ".join))
def test_any_text_gives_claims_that_lie_inside_it(text):
    assert len(unaccented(text)) == len(text)
    assert all(0 <= claim.start < claim.end <= len(text) for claim in read(text))
    told(posts(text or "."))


def test_phrases_are_found_longest_first():
    index = PhraseIndex()
    for phrase in ("Lake Union", "Lake", "South Lake Union Park"):
        index.add(key_of(phrase), phrase)
    found = [*index.find(["south", "lake", "union"])]
    assert found == [(1, 2, "Lake Union"), (1, 1, "Lake")]
