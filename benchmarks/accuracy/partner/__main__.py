"""Who is named as closest, in albums with a partner and without, beside Creepic as published.

python -m benchmarks.accuracy.partner [--scans N]

Each album is judged by a model fitted on the other folds. N of them also go through
`privaudit.scan`, as pictures with face regions, which must name the same people.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from benchmarks.accuracy.partner import published
from benchmarks.accuracy.partner.albums import DEVELOPMENT_FOLDS, FOLDS, Album, read_albums
from benchmarks.accuracy.partner.scanning import scanned
from benchmarks.fit.partner import fit_without_each_fold
from privaudit.analyzers.common.geometry import Floats, Mask
from privaudit.analyzers.photos.infer import FEWEST_PHOTOS, Stint
from privaudit.model.levels import Confidence

_SIZES = (0, 20, 30, 60, 100, np.inf)


def print_told(albums: Sequence[Album], told: Sequence[list[Stint]], rows: Mask) -> None:
    has, size = np.array([[bool(each.partners), len(each.photos)] for each in albums]).T
    with_one, without = rows & (has > 0), rows & (has == 0)
    for least in (Confidence.LOW, Confidence.MEDIUM):
        named = [{s.person for s in each if s.confidence.rank >= least.rank} for each in told]
        right = np.array([bool(n & a.partners) for n, a in zip(named, albums, strict=True)])
        anybody = np.array([*map(bool, named)])
        bands = (without & (size >= low) & (size < high) for low, high in pairwise(_SIZES))
        print(
            f"  from {least}: partner named for {right[with_one].mean():.1%} of {with_one.sum()}, "
            f"somebody in {anybody[without].mean():.1%} of {without.sum()} without; by size "
            f"{_SIZES}: {', '.join(f'{anybody[each].sum()}/{each.sum()}' for each in bands)}"
        )


def print_calibration(albums: Sequence[Album], told: Sequence[list[Stint]]) -> None:
    both = zip(albums, told, strict=True)
    stints = [(s, s.person in album.partners) for album, each in both for s in each]
    for level in reversed(Confidence):
        if rows := [(s.probability, right) for s, right in stints if s.confidence is level]:
            stated, right = np.mean(rows, axis=0)
            print(f"  {level}: {len(rows)} named, stated {stated:.0%}, partners {right:.0%}")


def baselines(albums: Sequence[Album]) -> Iterator[tuple[str, list[Floats]]]:
    features = [published.of_companions(album) for album in albums]
    svms = []
    for fold in range(FOLDS):
        rest = [n for n, album in enumerate(albums) if album.fold != fold]
        svms.append(published.fit_svm([albums[n] for n in rest], [features[n] for n in rest]))
    methods: dict[str, Callable[..., Floats]] = {
        "Creepic's SVM": lambda album, each: svms[album.fold](each),
        "Creepic's baseline, photos for two": lambda _, each: each[published.SELFIES],
        "Smallest distance": lambda _, each: -each["distance"],
    }
    for name, score in methods.items():
        rows = zip(albums, features, strict=True)
        yield name, [score(a, each) if len(a.is_partner) else np.empty(0) for a, each in rows]


def print_baselines(albums: Sequence[Album], false_alarms: list[float]) -> None:
    has = np.array([bool(album.partners) for album in albums])
    for name, scores in baselines(albums):
        tops = (
            max(_candidates(album, each), default=(-1e9, False))
            for album, each in zip(albums, scores, strict=True)
        )
        best, right = np.array([*tops]).T
        bars = np.quantile(best[~has], 1 - np.array(false_alarms))
        shares = (f"{np.mean((right * (best > bar))[has]):.1%}" for bar in bars)
        print(f"{name}, at the same false alarms: partner named for {' and '.join(shares)}")


def _candidates(album: Album, scores: Floats) -> Iterator[tuple[float, bool]]:
    """The score of each companion with enough photos, and whether they are the partner."""
    enough = album.companions.photos >= FEWEST_PHOTOS
    return zip(scores[enough].tolist(), album.is_partner[enough].tolist(), strict=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scans", type=int, default=100)
    scans = parser.parse_args().scans
    albums = read_albums()
    models = fit_without_each_fold(albums)
    folds = np.array([album.fold for album in albums])
    for dated in (False, True):
        told = [album.stints(models[album.fold], dated) for album in albums]
        for title, least_fold in (("all", 0), ("not used in development", DEVELOPMENT_FOLDS)):
            print(f"{'Over three years' if dated else 'Undated'}, {title}")
            print_told(albums, told, folds >= least_fold)
        print_calibration(albums, told)
        if not dated:
            without = [each for each, a in zip(told, albums, strict=True) if not a.partners]
            clear = [[s for s in each if s.confidence is not Confidence.LOW] for each in without]
            print_baselines(albums, [np.mean([*map(bool, each)]) for each in (without, clear)])
    some = np.random.default_rng(0).permutation(len(albums))[:scans]
    named = [(scanned(albums[n], models[folds[n]]), {s.person for s in told[n]}) for n in some]
    same, any_named = sum(a == b for a, b in named), sum(bool(a) for a, _ in named)
    print(f"{same} of {len(some)} scans name the same people; {any_named} name somebody")
    for factor in (0.8, 1.25):
        print(f"Boxes scaled by {factor}")
        scaled = [replace(a, heads=a.heads._replace(size=a.heads.size * factor)) for a in albums]
        print_told(albums, [each.stints(models[each.fold], False) for each in scaled], folds >= 0)


if __name__ == "__main__":
    main()
