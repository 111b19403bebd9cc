"""The worked examples of Akcora, Carminati and Ferrari, and the properties of their equations."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from benchmarks.accuracy import friend_paper as equations
from privaudit.analyzers.friends.layout import social_frequencies
from privaudit.analyzers.friends.ratings import kinds_of
from privaudit.analyzers.friends.risk_findings import risk_label
from privaudit.analyzers.friends.supplied import DEFAULT_THRESHOLDS


def born_in(*towns):
    return {"hometown": frozenset(towns)}


def test_fifteen_friends_in_a_hundred_from_milano_give_015():
    friends = [born_in("Milano")] * 15 + [born_in("Roma")] * 60 + [{}] * 25
    assert social_frequencies(friends, friends)[[0, 15, 99], 0].tolist() == [0.15, 0.6, 0]


def test_strangers_are_measured_against_the_friends():
    friends = [born_in("Milano")] * 15 + [born_in("Roma")] * 85
    strangers = [born_in("MILANO"), born_in("Berlin"), born_in("Berlin", "Roma")]
    assert social_frequencies(friends, strangers)[:, 0].tolist() == [0.15, 0, 0.85]


@pytest.mark.parametrize(
    ("multiple", "coefficients", "impacts"),
    [(False, [-0.2, -0.2], [1.0, 1.0]), (True, [-0.2, -0.4], [0.4, 0.8])],
)
def test_example_6_1(multiple, coefficients, impacts):
    """One mutual friend from the first cluster and two from the second."""
    label, baseline, past = 2.3, 2.7, -0.2
    terms = equations.impact_terms(np.array([[1, 2]]), np.array([0]), np.array([past]), multiple)
    assert terms.ravel() == pytest.approx(coefficients)
    assert np.linalg.lstsq(terms[:, :, 0], [label - baseline])[0] == pytest.approx(impacts)


def test_an_impact_applies_only_to_the_strangers_own_group():
    terms = equations.impact_terms(np.array([[1, 0], [0, 3]]), np.array([1, 0]), np.ones(2), True)
    assert terms.tolist() == [[[0, 1], [0, 0]], [[0, 0], [3, 0]]]


@pytest.mark.parametrize(
    ("share", "label"), [(0, 1), (0.19, 1), (0.2, 2), (0.49, 2), (0.5, 3), (0.6, 3), (1, 3)]
)
def test_definition_5(share, label):
    assert risk_label(share, DEFAULT_THRESHOLDS) == label


def test_the_past_term_averages_other_first_group_strangers_of_the_same_group():
    deviations = np.array([9.0, -1.0, -0.4, 9.0, 9.0])
    groups, first_group = np.array([0, 0, 0, 0, 1]), np.array([1, 1, 1, 0, 1], bool)
    past = equations.past_labelling(np.full((5, 5), 0.5), deviations, groups, first_group)
    assert past[[0, 4]] == pytest.approx([0.5 * -1.4 / (2 + 5), 0])


def test_the_baseline_learns_from_strangers_with_one_mutual_friend_only():
    features = np.tile([[0.1], [0.9]], (200, 1))
    first_group = np.arange(400) < 200
    labels = np.where((features[:, 0] < 0.5) == first_group, 3.0, 1.0)
    baseline = equations.baseline_labels(features, labels, first_group)
    assert baseline[-2:] == pytest.approx([3, 1], abs=0.2)


@given(
    arrays(float, (12, 2), elements=st.floats(0, 1)),
    arrays(float, 12, elements=st.sampled_from([1.0, 2.0, 3.0])),
    arrays(bool, 12),
)
def test_a_baseline_stays_on_the_scale_and_mirrors_with_it(features, labels, first_group):
    baseline = equations.baseline_labels(features, labels, first_group)
    assert ((baseline >= 1) & (baseline <= 3)).all()
    assert equations.baseline_labels(features, 4 - labels, first_group) == pytest.approx(
        4 - baseline
    )


def test_strangers_with_like_profiles_share_a_group():
    groups = kinds_of(np.array([[0.1], [0.9], [0.12], [0.88], [0.1]] * 8))
    assert groups[0] == groups[2] == groups[4] != groups[1] == groups[3]
