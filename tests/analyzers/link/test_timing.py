import numpy as np
import pytest

from privaudit.analyzers.link.analyzer import LinkAnalyzer
from privaudit.model.records import PRIVATE, PUBLIC, Post
from tests.analyzers.link.test_coincidence import DAY, HOUR, START, habit
from tests.support import account, scene

TIMES = habit(np.random.default_rng(0), 60)


def posting(id, times, visibility=PUBLIC, app=""):
    return account([Post(f"{id}-{n}", visibility, t, app=app) for n, t in enumerate(times)], id)


def run(*accounts):
    found = LinkAnalyzer().run(scene(*accounts))
    return [each for each in found if each.rule == "link.timing"]


def test_copies_give_a_finding_with_both_posts_of_each_pair():
    (found,) = run(posting("a1", TIMES), posting("a2", TIMES[:25] + 3, app="Instagram"))
    assert (found.rule, found.severity, found.confidence) == ("link.timing", "high", "high")
    assert "within 5 seconds of each other 25 times" in found.summary
    assert {item.record for item in found.evidence} == {
        f"{id}-{n}" for id in ("a1", "a2") for n in range(25)
    }
    assert "Instagram" in found.advice[1]
    assert [bar.value for bar in found.charts[0].bars[:2]] == [0, 25]


def test_an_unknown_app_is_not_named():
    (found,) = run(posting("a1", TIMES), posting("a2", TIMES, app="ana_r's bot"))
    assert "ana_r" not in repr(found)


def test_following_the_same_live_events_is_not_called_one_person():
    random = np.random.default_rng(1)
    events = START + random.choice(365 * 24, 60)[:, None] * HOUR
    fans = [
        np.append(events + random.uniform(0, 2 * HOUR, (60, 12)), habit(random, 900))
        for _ in range(2)
    ]
    (found,) = run(posting("a1", fans[0]), posting("a2", fans[1]))
    assert found.severity == "medium" and "same events" in found.summary


def test_a_shared_rhythm_gives_nothing():
    assert run(posting("a1", TIMES), posting("a2", habit(np.random.default_rng(1)))) == []


def test_delays_of_days_remove_the_link():
    delays = np.random.default_rng(2).uniform(0, 3 * DAY, len(TIMES))
    assert run(posting("a1", TIMES), posting("a2", TIMES + delays)) == []


@pytest.mark.parametrize(
    "other",
    [posting("a2", TIMES[:1]), posting("a2", TIMES, PRIVATE), posting("a2", TIMES + 900 * DAY)],
)
def test_too_little_is_listed_as_not_compared(other):
    (found,) = LinkAnalyzer().run(scene(posting("a1", TIMES), other))
    assert "too few posts" in found.measures["not_compared_timing"]
