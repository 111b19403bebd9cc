import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fit.calibration import calibration_of
from privaudit.analyzers.link.infer import Link, Part, combine
from privaudit.analyzers.link.location.comparing import SIGNAL
from privaudit.analyzers.link.signal import Match
from tests.analyzers.link.test_location import haunts, visiting

# The log ratios of unrelated pairs, if one person's scores lie two deviations higher.
UNRELATED = np.random.default_rng(0).normal(-2, 2, (3, 50_000))
CALIBRATION = calibration_of(UNRELATED[0], people=100)


def link(*log_ratios, estimates=()):
    scored = [(each, CALIBRATION) for each in log_ratios] + [(each, None) for each in estimates]
    matches = (Match(log_ratio=x, unrelated=known, summary="", advice=()) for x, known in scored)
    return Link(tuple(Part(SIGNAL, match) for match in matches))


def test_about_one_unrelated_pair_in_a_hundred_gets_that_rate():
    rates = np.array([link(*row).false_match_rate for row in UNRELATED.T[:8_000].tolist()])
    assert 0.005 <= np.mean(rates <= 0.01) <= 0.012


def test_weak_signals_add_up():
    assert link(2.2, 2.2, 2.2).false_match_rate <= 0.002 < 0.01 < link(2.2).false_match_rate


def test_signals_that_disagree_do_not_hide_a_strong_one():
    assert link(9, -30, -30).false_match_rate <= 0.001


def test_no_rate_is_finer_than_the_calibration():
    assert link(500, 500).false_match_rate == pytest.approx(0.001, 0.01)


def test_an_estimate_counts_only_when_it_speaks_for_a_link():
    assert link(3, estimates=[-1]).false_match_rate == link(3).false_match_rate
    assert not link(3, estimates=[-1]).is_estimate
    assert link(-1, estimates=[9]).is_estimate
    assert link(-1, estimates=[9]).false_match_rate <= 0.001


@given(st.floats(-20, 60), st.floats(-20, 60), st.floats(0.01, 9))
def test_more_agreement_raises_the_score_and_never_the_chance(one, other, more):
    weaker, stronger = link(one, other), link(one + more, other)
    assert stronger.score > weaker.score
    assert 0 <= stronger.chance <= weaker.chance <= 1
    assert sum(map(stronger.share, stronger.parts)) in (0, pytest.approx(1))


def test_only_signals_whose_records_changed_are_run_again():
    first, second = visiting("a1", haunts(1)), visiting("a2", haunts(1))
    (before,) = combine(first, second, [SIGNAL]).parts
    (same,) = combine(first, second.changed(contacts=()), [SIGNAL]).parts
    assert same.match is before.match
    for pair in ((first, second.changed(posts=())), (first.changed(posts=()), second)):
        assert not combine(*pair, [SIGNAL]).parts
