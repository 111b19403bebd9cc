"""Fits classifiers with scikit-learn and exports them in the form that analyzers load."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from scipy.optimize import minimize
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from privaudit.analyzers.common.fitted import (
    BoostedTrees,
    Features,
    Logistic,
    Model,
    as_matrix,
    sigmoid,
)
from privaudit.analyzers.common.geometry import Floats, Mask


def fit_logistic(features: Features, truth: Mask, **settings: Any) -> Logistic:
    """On standardised columns. `settings` go to `LogisticRegression`."""
    names = tuple(features)
    matrix = as_matrix(features, names)
    scaler = StandardScaler().fit(matrix)
    fitted = LogisticRegression(max_iter=1000, **settings).fit(scaler.transform(matrix), truth)
    return export_logistic(fitted, names, scaler)


def fit_rising(
    features: Features, truth: Mask, weights: Floats, free: Collection[str], l2: float
) -> Logistic:
    """A logistic model in which only the `free` columns may get a negative weight."""
    names = tuple(features)
    matrix = as_matrix(features, names)
    mean, scale = matrix.mean(axis=0), matrix.std(axis=0) + 1e-9
    scaled = (matrix - mean) / scale

    def loss(beta: Floats) -> tuple[float, Floats]:
        odds = beta[0] + scaled @ beta[1:]
        error = weights * (sigmoid(odds) - truth)
        value = weights @ (np.logaddexp(0, odds) - truth * odds) + l2 * beta[1:] @ beta[1:] / 2
        return value, np.append(error.sum(), error @ scaled + l2 * beta[1:])

    bounds = [(None, None), *((None if name in free else 0, None) for name in names)]
    beta = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    slopes = beta[1:] / scale
    return Logistic(names, float(beta[0] - slopes @ mean), tuple(slopes.tolist()))


def fit_trees(
    features: Features, truth: Mask, weights: Floats | None = None, **settings: Any
) -> BoostedTrees:
    """`settings` go to `HistGradientBoostingClassifier`."""
    names = tuple(features)
    booster = HistGradientBoostingClassifier(early_stopping=False, random_state=0, **settings)
    return export_trees(booster.fit(as_matrix(features, names), truth, weights), names)


def export_logistic(
    fitted: LogisticRegression, names: Sequence[str], scaler: StandardScaler | None = None
) -> Logistic:
    """A scaler is folded into the weights."""
    weights, intercept = fitted.coef_[0], fitted.intercept_[0]
    if scaler is not None:
        weights = weights / scaler.scale_
        intercept -= weights @ scaler.mean_
    return Logistic(tuple(names), float(intercept), tuple(weights.tolist()))


def export_trees(fitted: HistGradientBoostingClassifier, names: Sequence[str]) -> BoostedTrees:
    """For two classes and numeric columns without missing values."""
    # scikit-learn has no public view of these trees; a test holds the export to its output.
    trees = [predictor.nodes for (predictor,) in fitted._predictors]
    sizes = [len(tree) for tree in trees]
    roots = np.cumsum(sizes) - sizes
    nodes = np.concatenate(trees)
    left, right = (
        np.where(nodes["is_leaf"], np.arange(len(nodes)), nodes[side] + np.repeat(roots, sizes))
        for side in ("left", "right")
    )
    return BoostedTrees(
        features=tuple(names),
        intercept=fitted._baseline_prediction.item(),
        depth=int(nodes["depth"].max()),
        roots=tuple(roots.tolist()),
        feature=tuple(nodes["feature_idx"].tolist()),
        threshold=tuple(nodes["num_threshold"].tolist()),
        left=tuple(left.tolist()),
        right=tuple(right.tolist()),
        value=tuple(np.where(nodes["is_leaf"], nodes["value"].round(7), 0).tolist()),
    )


def save_models(path: Path, models: Mapping[str, Model]) -> None:
    path.write_bytes(msgspec.json.encode(models) + b"\n")
