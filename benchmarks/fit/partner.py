"""Fits the partner model, and the score that albums without a partner seldom reach."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import QuantileRegressor

from benchmarks.accuracy.partner.albums import FOLDS, Album, read_albums
from benchmarks.fit.export import fit_logistic, save_models
from privaudit.analyzers.common.fitted import Logistic, Model
from privaudit.analyzers.photos.infer import MODELS, album_size, find_stints

_FALSE_ALARMS = 0.02
_FIRST_GUESS = Logistic(("photos",), -1.0, (0.0,))
"""Stands for `chance` in the searches from which `chance` is fitted."""
_NO_STINT = -6.0


def fit_partner(albums: Sequence[Album]) -> dict[str, Model]:
    names = albums[0].companions.features
    features = {n: np.concatenate([each.companions.features[n] for each in albums]) for n in names}
    truth = np.concatenate([each.is_partner for each in albums])
    partner = fit_logistic(features, truth, C=0.1)
    return {"partner": partner, "chance": _fit_chance(albums, partner)}


def fit_without_each_fold(albums: Sequence[Album]) -> list[dict[str, Model]]:
    return [fit_partner([each for each in albums if each.fold != fold]) for fold in range(FOLDS)]


def _fit_chance(albums: Sequence[Album], partner: Model) -> Logistic:
    """A quantile regression of each album's best score on its size, with dates and without."""
    models, sizes, best = {"partner": partner, "chance": _FIRST_GUESS}, [], []
    for album in (each for each in albums if not each.partners):
        for dated in (False, True):
            times = album.times(album.poses.photo, dated)
            stints = find_stints(album.poses, times, album.owner, models)
            sizes.append(album_size(album.poses))
            best.append(max((stint.log_odds for stint in stints), default=_NO_STINT))
    # Large albums are few in the data and usual in exports, so they weigh more.
    line = QuantileRegressor(quantile=1 - _FALSE_ALARMS, alpha=0).fit(np.c_[sizes], best, sizes)
    return Logistic(("photos",), float(line.intercept_), tuple(line.coef_.tolist()))


def refit() -> None:
    save_models(MODELS, fit_partner(read_albums()))
