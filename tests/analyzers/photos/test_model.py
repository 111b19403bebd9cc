"""Holds the features and the shipped model to the public data."""

import numpy as np
import pytest

from benchmarks.accuracy.partner.albums import read_albums, read_heads
from benchmarks.data import rows
from privaudit.analyzers.common.fitted import load_models
from privaudit.analyzers.photos.infer import MODELS


@pytest.fixture(scope="module")
def heads(shared):
    return read_heads()


def test_the_papers_features_match_the_reference(heads):
    from benchmarks.accuracy.partner.published import paper_features

    reference = rows("pipa-relation/reference_features.csv.gz")
    features = paper_features(heads)
    assert len(features) == 8
    for name, column in features.items():
        expected = [float(row[name]) for row in reference]
        np.testing.assert_allclose(np.expm1(column), expected, atol=1e-4, err_msg=name)


def test_the_shipped_model_names_partners_and_seldom_others(shared):
    albums, models = read_albums(), load_models(MODELS)
    told = [(album, album.stints(models, dated=False)) for album in albums]
    right = [
        any(s.person in album.partners for s in each) for album, each in told if album.partners
    ]
    wrong = [any(s.confidence != "low" for s in each) for album, each in told if not album.partners]
    assert np.mean(right) > 0.65 and np.mean(wrong) < 0.05
