"""Holds the features and the shipped model to the public data."""

import numpy as np
import pytest

from benchmarks.accuracy.partner_data import read_heads, read_labels
from benchmarks.data import rows
from privaudit.analyzers.photos.features import describe, shipped_model
from privaudit.analyzers.photos.poses import poses_of


@pytest.fixture(scope="module")
def heads(shared):
    return read_heads()


def test_the_papers_features_match_the_reference(heads):
    from benchmarks.accuracy.partner_paper import paper_features

    reference = rows("pipa-relation/reference_features.csv.gz")
    features = paper_features(heads)
    assert len(features) == 8
    for name, column in features.items():
        expected = [float(row[name]) for row in reference]
        np.testing.assert_allclose(np.expm1(column), expected, atol=1e-4, err_msg=name)


def test_the_shipped_model_fits_the_features_as_they_are_computed(heads):
    from sklearn.metrics import roc_auc_score

    pairs = describe(poses_of(heads))
    labels = read_labels(pairs.first, pairs.second)
    couple = labels.couple[labels.known]
    probability = shipped_model().probability(pairs.features)[labels.known]
    assert set(shipped_model().features) == pairs.features.keys()
    assert roc_auc_score(couple, probability) > 0.91
    assert probability.mean() == pytest.approx(couple.mean(), rel=0.1)
