import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fit.calibration import calibration_of


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.floats(-20, 20) | st.just(0.0), min_size=1, max_size=500), st.floats(-21, 21))
def test_a_rate_is_never_below_the_share_of_the_sample_that_scores_as_high(sample, score):
    rate = calibration_of(sample, people=100).rate(score)
    assert np.mean(np.array(sample) >= score) - 1e-9 <= rate <= 1


def test_rates_follow_the_sample():
    calibration = calibration_of(np.linspace(0, 1, 100_000), people=1_000)
    assert 0.01 <= calibration.rate(0.99) <= 0.012
    assert calibration.rate(-1) == 1


@pytest.mark.parametrize(("pairs", "people", "finest"), [(2_000, 900, 0.01), (90_000, 100, 0.001)])
def test_no_rate_is_finer_than_the_pairs_or_the_people_support(pairs, people, finest):
    assert calibration_of(np.linspace(0, 1, pairs), people).rate(99) == pytest.approx(finest, 0.01)
