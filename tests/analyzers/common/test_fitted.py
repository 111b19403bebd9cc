import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from benchmarks.fit.export import export_logistic, export_trees, fit_rising, save_models
from privaudit.analyzers.common.fitted import load_models


def test_saved_models_give_the_probabilities_of_scikit_learn(tmp_path):
    known, fresh = np.random.default_rng(0).normal(3, (1, 10, 2), (2, 400, 3)).round(1)
    truth = (known[:, 0] > 3) ^ (known[:, 1] > 10)
    scaler = StandardScaler().fit(known)
    logistic = LogisticRegression().fit(scaler.transform(known), truth)
    trees = HistGradientBoostingClassifier(max_iter=15, max_depth=4).fit(known, truth)
    path = tmp_path / "models.json"
    save_models(
        path, {"l": export_logistic(logistic, "abc", scaler), "t": export_trees(trees, "abc")}
    )

    models, columns = load_models(path), dict(zip("cba", fresh.T[::-1], strict=True))
    for name, expected in [
        ("l", logistic.predict_proba(scaler.transform(fresh))),
        ("t", trees.predict_proba(fresh)),
    ]:
        assert models[name].probability(columns) == pytest.approx(expected[:, 1], abs=1e-6)


def test_a_rising_model_gives_negative_weight_only_to_free_columns():
    helps, hurts, free = np.random.default_rng(0).normal(size=(3, 2_000))
    features = {"helps": helps, "hurts": hurts, "free": free}
    model = fit_rising(features, helps - hurts - free > 0, np.ones(2_000), ["free"], l2=1)
    assert np.sign(model.weights).tolist() == [1, 0, -1]
