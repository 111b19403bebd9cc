"""Fits the models of the places analyzer: a score for each place, and its calibration."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

import numpy as np

from benchmarks.accuracy.residents import Naming, Resident, new_yorkers
from benchmarks.fit.export import fit_logistic, save_models
from privaudit.analyzers.common.fitted import Features, Model
from privaudit.analyzers.common.geometry import Floats, Mask, metres
from privaudit.analyzers.places import ranking
from privaudit.analyzers.places.features import Candidates
from privaudit.analyzers.places.infer import places_of
from privaudit.analyzers.places.ranking import AREA_M, MODELS, SAME_PLACE_M, calibration_inputs

_INNER_FOLDS = 4
_OUTER_FOLDS = 5
_CALIBRATED_PLACES = 3
_PENALTY = {"home": 0.003, "work": 0.003, "area": 0.002}
# These describe where nobody lives, which says nothing of where somebody works.
_HOME_ONLY = ("habitable", "no_home", "never_home", "odd_one_out")


@dataclass(frozen=True)
class Example:
    features: Features
    right: Mask
    """Which places lie close enough to the truth."""


def refit() -> None:
    save_models(MODELS, fit(new_yorkers()))


def fit(people: Sequence[Resident]) -> dict[str, Model]:
    """Each calibration is fitted on the scores of users whom the scoring model had not seen."""
    models: dict[str, Model] = {}
    for target in _PENALTY:
        tops = []
        for rest, held in folds(people, _INNER_FOLDS):
            score = _fit_score(target, rest)
            tops += [_top(score, each) for person in held for each in _examples(person)[target]]
        models[f"{target}_score"] = _fit_score(target, people)
        models[f"{target}_calibration"] = fit_logistic(*_joined(tops, target))
    return models


def held_out(people: Sequence[Resident]) -> Iterator[Resident]:
    """Yields each of `people` while the product uses models that were fitted without that user."""
    for rest, held in folds(_everybody(), _OUTER_FOLDS):
        hidden = {person.number for person in held}
        with patch.object(ranking, "load_models", return_value=_fit_once(tuple(rest))):
            yield from (person for person in people if person.number in hidden)


_everybody, _fit_once = cache(new_yorkers), cache(fit)


def folds(
    people: Sequence[Resident], count: int
) -> Iterator[tuple[Sequence[Resident], Sequence[Resident]]]:
    """Users to fit on, and users to hold out."""
    for fold in range(count):
        yield [each for n, each in enumerate(people) if n % count != fold], people[fold::count]


@cache
def _examples(person: Resident) -> Mapping[str, list[Example]]:
    """Everybody teaches the home model, so that it learns how often no place is the home.

    Only a labelled office is known to be a workplace, and only a labelled home gives an area.
    """
    shown = _variants(person)
    no_home = _variants(person.without(person.home)) if person.home is not None else []
    no_office = _variants(person.without(person.office)) if person.office is not None else []
    return {
        "home": _labelled(shown + no_home, person.home, SAME_PLACE_M),
        "work": _labelled(shown + no_office if no_office else [], person.office, SAME_PLACE_M),
        "area": _labelled(no_home, person.home, AREA_M),
    }


def _variants(person: Resident) -> list[Candidates]:
    """The user's places as different exports would hold them."""
    namings = list(Naming)
    accounts = [
        *map(person.account, namings),
        person.jittered(30).account(),
        person.thinned(40).account(namings[person.number % 3]),
        person.thinned(15).account(namings[(person.number + 1) % 3]),
    ]
    return [places for places in map(places_of, accounts) if places]


def _labelled(variants: list[Candidates], truth: Floats | None, within_m: float) -> list[Example]:
    truth = np.full(3, np.nan) if truth is None else truth
    return [Example(each.features, metres(each.centres, truth) <= within_m) for each in variants]


def _fit_score(target: str, people: Sequence[Resident]) -> Model:
    examples = [each for person in people for each in _examples(person)[target]]
    return fit_logistic(*_joined(examples, target), C=_PENALTY[target])


def _top(score: Model, example: Example) -> Example:
    scores = score.log_odds(example.features)
    rows = np.argsort(-scores)[:_CALIBRATED_PLACES]
    features = {
        name: column[rows] for name, column in calibration_inputs(example.features, scores).items()
    }
    return Example(features, example.right[rows])


def _joined(examples: list[Example], target: str) -> tuple[Features, Mask]:
    columns = {
        name: np.concatenate([example.features[name] for example in examples])
        for name in examples[0].features
        if target != "work" or not name.startswith(_HOME_ONLY)
    }
    return columns, np.concatenate([example.right for example in examples])
