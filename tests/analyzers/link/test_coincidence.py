import itertools
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.accuracy.link_timing import strangers, timelines
from privaudit.analyzers.common.chance import combine_days
from privaudit.analyzers.link.timing.coincidence import PostingTimes, compare

DAY, HOUR = 86_400, 3_600
START = 1_672_617_600  # a Monday


def habit(random, count=400, days=365):
    """Evening posts."""
    return START + random.integers(0, days, count) * DAY + random.normal(20 * HOUR, HOUR, count)


def between(first, second, slack=0.0):
    return compare(PostingTimes.of(first, slack), PostingTimes.of(second))


@pytest.mark.parametrize(("delay", "window"), [(1, 1), (20, 30), (500, 600)])
def test_finds_copies_and_their_window(delay, window):
    random = np.random.default_rng(0)
    first = habit(random, 150)
    second = np.append(first[:60] + random.uniform(0, delay, 60), habit(random, 200))
    result = between(first, second)
    assert result.is_significant and result.is_sharp and result.window == window
    assert sum(one == other for one, other in result.matches) >= 50


def test_order_of_the_accounts_only_swaps_the_matches():
    random = np.random.default_rng(1)
    first = habit(random)
    second = np.append(first[:9], habit(random, 90))
    forth, back = between(first, second), between(second, first)
    assert forth.p_value == back.p_value < 0.01
    assert forth.matches.tolist() == back.matches[:, ::-1].tolist()


def weekly(random):
    return START + np.arange(52) * 7 * DAY + random.normal(9 * HOUR, 60, 52)


def on_the_hour(random):
    return habit(random) // HOUR * HOUR + random.uniform(0, 1, 400)


def at_nine_in(zone):
    first = datetime(2023, 1, 2, 9, tzinfo=ZoneInfo(zone))
    return lambda random: [
        (first + timedelta(days=day)).timestamp() for day in range(700) if random.random() < 0.8
    ]


def bursts(random):
    return (habit(random, 40)[:, None] + random.uniform(0, 600, (40, 30))).ravel()


def one_shared_night(random):
    return np.append(habit(random, 80), START + 100 * DAY + random.uniform(-HOUR, HOUR, 200))


def one_busy_month(random):
    return np.append(habit(random, 30), habit(random, 400, days=30) + 100 * DAY)


def same_days_off(random):
    times = habit(random, 1500)
    return times[np.random.default_rng(9).random(400)[((times - START) // DAY).astype(int)] < 0.5]


@pytest.mark.parametrize(
    "person",
    [
        habit,
        weekly,
        on_the_hour,
        bursts,
        one_shared_night,
        one_busy_month,
        same_days_off,
        at_nine_in("Europe/London"),
        at_nine_in("America/Chicago"),
        at_nine_in("Australia/Melbourne"),
        lambda random: habit(random, 100, days=10),
    ],
)
def test_similar_habits_are_no_link(person):
    random = np.random.default_rng(2)
    assert sum(between(person(random), person(random)).is_significant for _ in range(20)) <= 1


@pytest.mark.parametrize("days", [6, 20])
def test_a_short_overlap_is_enough_for_many_copies(days):
    first = habit(np.random.default_rng(3), 40, days)
    assert between(first, first + 2).is_significant


def test_slack_widens_the_window():
    first = habit(np.random.default_rng(4), 50)
    result = between(first // 60 * 60, first, slack=60)
    assert (result.window, result.is_significant) == (61, True)


@pytest.mark.parametrize(
    ("first", "second", "slack"),
    [
        ([], [START], 0),
        ([START], [START], 0),
        ([np.nan] * 9, START + np.arange(9) * DAY, 0),
        (START + np.arange(50) * DAY, START + np.arange(60, 99) * DAY, 0),
        (START + np.arange(50) * DAY, START + np.arange(50) * DAY, 14 * HOUR),
    ],
)
def test_too_little_gives_no_result(first, second, slack):
    assert between(first, second, slack) is None


@given(*[st.lists(st.integers(START, START + 40 * DAY), max_size=30)] * 2)
def test_matches_lie_within_the_window(first, second):
    if result := between(first, second):
        assert 0 < result.p_value <= 1
        assert all(abs(first[i] - second[j]) <= result.window for i, j in result.matches)


@given(st.lists(st.lists(st.integers(0, 2), min_size=3, max_size=3), min_size=1, max_size=4))
def test_p_value_is_the_share_of_all_rearrangements(days):
    def score(day, count):
        return round(-4 * np.log(np.mean(np.array(day) >= count)))

    sums = [sum(map(score, days, choice)) for choice in itertools.product(*days)]
    counts = np.array(days).T
    _, p_value = combine_days(counts, np.ones(counts.shape, bool))
    assert p_value == pytest.approx(np.mean(np.array(sums) >= sums[0]))


def test_fires_for_at_most_one_percent_of_real_strangers(shared):
    sites = (timelines(f"twitter-foursquare/{s}.csv.gz", 60) for s in ("twitter", "foursquare"))
    results = [compare(*pair) for pair in strangers(*sites, count=700, least=20)]
    tested = [result.is_significant for result in results if result]
    assert len(tested) > 300 and np.mean(tested) <= 0.01


def test_vague_times_do_not_drown_the_precise_ones():
    random = np.random.default_rng(0)
    first = habit(random, 300)
    second = np.append(first[:25] + 5, habit(random, 600))
    slack = np.where(np.arange(300) < 100, 60, HOUR)
    assert between(first, second, slack).p_value < 0.001
    assert not between(habit(random, 300), second, slack).is_significant
