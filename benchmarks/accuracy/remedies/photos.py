"""Creepic's countermeasures and ours, on the albums of pipa-relation in which a partner is named.

The data have head boxes and no pixels, so the attacker goes by the names on the heads. One who
matches faces, and discards fakes, sees through the first three rows to the untouched photos.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from benchmarks.accuracy.partner.albums import Album, read_albums
from benchmarks.accuracy.remedies.common import print_row
from benchmarks.fit.partner import fit_without_each_fold
from privaudit.analyzers.common.geometry import Mask
from privaudit.analyzers.photos.infer import Stint
from privaudit.analyzers.photos.poses import Heads
from privaudit.model.levels import Confidence

_STRANGER = 10_000


def _partners_heads(album: Album, stint: Stint, share: float) -> Mask:
    """In that share of the couple's photos, the most telling first."""
    photos = stint.photos[: int(np.ceil(share * len(stint.photos)))]
    return np.isin(album.heads.photo, photos) & (album.heads.person == stint.person)


def _cropped(share: float) -> Callable[[Album, Stint], Heads]:
    return lambda album, stint: album.heads.take(~_partners_heads(album, stint, share))


def _mistagged(album: Album, stint: Stint) -> Heads:
    heads, wrong = album.heads, _partners_heads(album, stint, 0.5)
    return heads._replace(person=np.where(wrong, _STRANGER + np.cumsum(wrong), heads.person))


def _with_decoys(album: Album, stint: Stint) -> Heads:
    """For each of the couple's photos, a fake with them and four others in random positions."""
    heads, count = album.heads, len(stint.photos)
    people = np.tile([album.owner, stint.person, *range(_STRANGER, _STRANGER + 4)], count)
    size = np.median(heads.size, axis=0)
    fakes = Heads(
        np.repeat(heads.photo.max() + 1 + np.arange(count), len(people) // count),
        people,
        np.random.default_rng(0).uniform(0, (10, 4), (len(people), 2)) * size,
        np.tile(size, (len(people), 1)),
    )
    return Heads._make(map(np.concatenate, zip(heads, fakes, strict=True)))


def report() -> None:
    albums = read_albums()
    models = fit_without_each_fold(albums)
    found = [
        (album, stint)
        for album in albums
        for stint in album.stints(models[album.fold], dated=False)
        if stint.person in album.partners and stint.confidence is not Confidence.LOW
    ]
    remedies = {
        "Untag the partner": _cropped(1),
        "Mis-tag the telling half": _mistagged,
        "A decoy photo for each real one": _with_decoys,
        "Crop the telling half": _cropped(0.5),
        "Crop the telling three quarters": _cropped(0.75),
    }
    print(f"\nPartners still named, of {len(found)} at medium confidence or more")
    print_row("Countermeasure", "At medium", "At all")
    for title, remedy in remedies.items():
        left = [
            after.confidence
            for album, stint in found
            for after in replace(album, heads=remedy(album, stint)).stints(
                models[album.fold], False
            )
            if after.person == stint.person
        ]
        print_row(title, sum(level is not Confidence.LOW for level in left), len(left))
