"""Fitted classifiers as JSON, evaluated in NumPy. benchmarks/fit/export.py writes them."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np

from privaudit.analyzers.common.geometry import Floats, Indices

Features = Mapping[str, Floats]
"""Equally long columns by name. A model reads those that it was fitted on."""


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def as_matrix(features: Features, names: tuple[str, ...]) -> Floats:
    return np.column_stack([features[name] for name in names]).astype(np.float64, copy=False)


class _Classifier(msgspec.Struct, frozen=True, dict=True, tag_field="type"):
    features: tuple[str, ...]
    intercept: float

    def log_odds(self, features: Features) -> Floats:
        return self.intercept + self._score(as_matrix(features, self.features))

    def probability(self, features: Features) -> Floats:
        return sigmoid(self.log_odds(features))

    def _score(self, matrix: Floats) -> Floats:
        raise NotImplementedError


class Logistic(_Classifier, frozen=True, tag="logistic"):
    weights: tuple[float, ...]

    def _score(self, matrix: Floats) -> Floats:
        score: Floats = matrix @ np.array(self.weights)
        return score


class BoostedTrees(_Classifier, frozen=True, tag="trees"):
    """The nodes of all trees, as columns. A leaf is its own left and right child."""

    depth: int
    roots: tuple[int, ...]
    feature: tuple[int, ...]
    threshold: tuple[float, ...]
    left: tuple[int, ...]
    right: tuple[int, ...]
    value: tuple[float, ...]

    @cached_property
    def _nodes(self) -> tuple[Indices, Floats, Indices, Floats]:
        children = np.column_stack([self.left, self.right])
        return np.array(self.feature), np.array(self.threshold), children, np.array(self.value)

    def _score(self, matrix: Floats) -> Floats:
        feature, threshold, children, value = self._nodes
        nodes = np.tile(self.roots, (len(matrix), 1))
        for _ in range(self.depth):
            goes_right = np.take_along_axis(matrix, feature[nodes], axis=1) > threshold[nodes]
            nodes = children[nodes, goes_right.astype(np.intp)]
        total: Floats = value[nodes].sum(axis=1)
        return total


Model = Logistic | BoostedTrees


@cache
def load_models(path: Path) -> dict[str, Model]:
    """A file of models by name."""
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Model])
