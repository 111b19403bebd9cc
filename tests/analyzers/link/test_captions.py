import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.link.captions import SIGNAL, opening
from privaudit.model.records import PUBLIC, Post, PostKind
from tests.support import account

CAPTION = "The heron was back on the lock gate this morning, judging everybody who cycled past"
OTHER = "Nothing to report from the allotment, except that the slugs have had the beans"
YEAR = 365 * 86_400


def compare(one, other, apart=60, first=None, **second):
    return SIGNAL.compare(
        account(
            [Post("p1", PUBLIC, 0.0, text=one, **first or {}), Post("x", PUBLIC, 0, text="ok")]
        ),
        account(
            [Post("p2", PUBLIC, apart, text=other, **second), Post("y", PUBLIC, 0, text=OTHER)],
            "a2",
        ),
    )


@pytest.mark.parametrize(
    "copy",
    [
        CAPTION,
        CAPTION.upper() + "!!",
        f"@a_friend_of_mine #birds #morning #canal #towpath {CAPTION} 🐦",
        CAPTION[:60] + "… https://example.org/p/1",
        CAPTION.replace("everybody", "everyone"),
    ],
)
def test_a_copy_is_found_however_it_was_dressed(copy):
    match = compare(CAPTION, copy)
    assert match.measures["copies"] == 1
    assert [item.record for item in match.evidence] == ["p1", "p2"]
    assert "heron" not in repr(match)


def test_a_copy_in_another_script_is_found():
    text = "Цапля снова сидела на воротах шлюза и осуждала всех велосипедистов"
    assert compare(text, text).measures["copies"] == 1


def test_a_copy_years_later_counts_for_less():
    assert 0 < compare(CAPTION, CAPTION, YEAR).log_ratio < compare(CAPTION, CAPTION).log_ratio


@pytest.mark.parametrize(
    "match",
    [
        compare(CAPTION, CAPTION, kind=PostKind.REPOST),
        compare(CAPTION, CAPTION, app_written=True),
        compare(CAPTION, CAPTION, first={"links": ("https://a.example",)}, links=("https://b",)),
        compare(CAPTION, CAPTION[:45] + " says the paper, which has run out of real news again"),
    ],
)
def test_text_that_strangers_share_is_no_copy(match):
    assert (match.log_ratio, match.evidence) == (0, ())


def test_stock_phrases_are_too_short_to_compare():
    greeting = "Happy new year everyone!"
    assert isinstance(compare(greeting, greeting), NothingToCompare)


@settings(derandomize=True, max_examples=60)
@given(st.text("abc ,", max_size=120), st.integers(0, 80))
def test_tags_in_front_do_not_change_the_opening(text, length):
    assert opening(f"#t{'a' * length} https://example.org/x {text}") == opening(text)
