"""What the remedy benchmarks share."""

import random
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from msgspec.structs import replace

from privaudit.analyzers.common.geometry import Floats, Mask
from privaudit.analyzers.contract import Analyzer, Scene
from privaudit.analyzers.engine import analyze
from privaudit.api.plugins import load_plugins
from privaudit.model.account import Account
from privaudit.model.levels import Observer
from privaudit.model.records import PlaceKind
from privaudit.remedies import blurring
from privaudit.remedies.attack import Goal
from privaudit.remedies.planner import Solution, solve

FALSE_MATCHES = 0.01
NOISE_M = 500
DECOYS = 7  # what Goga et al. suggest for five places in common


@cache
def _analyzers() -> Sequence[Analyzer]:
    return load_plugins().analyzers


def planned(*accounts: Account, only: Analyzer | None = None) -> Solution:
    """The default plan, or the plan against `only` one analyzer."""
    analyzers = [only] if only else _analyzers()
    scene = Scene(Observer.ARCHIVE, accounts)
    return solve(scene, analyzers, analyze(scene, analyzers).findings, Goal())


def fresh_noise(dice: random.Random) -> blurring.Blur:
    def blur(lats: Floats, lons: Floats) -> list[blurring.Spot | None]:
        return [blurring.laplace_step(*at, NOISE_M, dice) for at in zip(lats, lons, strict=True)]

    return blur


def blurred(account: Account, blur: blurring.Blur) -> Account:
    """An attacker reads a blurred position like any other, though our analyzers skip areas."""
    posts = (
        replace(post, place=post.place and replace(post.place, kind=PlaceKind.DEVICE))
        for post in blurring.blurred(account, blur).posts
    )
    return account.changed(posts=tuple(posts))


def share_changed(before: Iterable[Account], after: Iterable[Account]) -> float:
    """Posts edited or taken down, over those that removing every geotag would edit."""
    changed = located = 0
    for old, new in zip(before, after, strict=True):
        changed += len(set(old.posts) - set(new.posts))
        located += sum(post.place is not None for post in old.posts)
    return changed / located


def still(before: Mask, after: Mask) -> str:
    """Of those that the attack found before, how many it finds after."""
    left = int(np.sum(before & after))
    return f"{left} of {before.sum()} ({left / max(before.sum(), 1):.0%})"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
