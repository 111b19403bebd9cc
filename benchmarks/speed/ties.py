"""Compares two traces of a million points each: python -m benchmarks.speed.ties"""

import resource
import time

import numpy as np

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.ties.analyzer import Ties
from privaudit.model.account import Account
from privaudit.model.levels import Observer
from privaudit.model.records import PUBLIC, Track

POINTS = 1_000_000
_SPOTS = np.random.default_rng(0).normal((53.8, -1.55), 0.03, (300, 2))


def wanderer(id: str, seed: int, step: float) -> Account:
    """Stays two hours at a time at spots that the other uses too, with a fix every `step`."""
    dice = np.random.default_rng(seed)
    seconds = np.arange(POINTS) * step
    stay = (seconds // 7200).astype(np.intp)
    spots = _SPOTS[dice.integers(0, len(_SPOTS), stay[-1] + 1)][stay]
    lats, lons = (spots + dice.normal(0, 0.0001, spots.shape)).T
    return Account.of(id, "tracks", [Track("history", PUBLIC, 1.2e9 + seconds, lats, lons)])


def main() -> None:
    for step in (60, 300):
        scene = Scene(Observer.PUBLIC, (wanderer("a1", 1, step),), (wanderer("c1", 2, step),))
        wall, cpu = time.perf_counter(), time.process_time()
        (finding,) = Ties().run(scene)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"A fix every {step} s: {time.perf_counter() - wall:.2f} s "
            f"({time.process_time() - cpu:.2f} s CPU), {peak:.0f} MB; {dict(finding.measures)}"
        )


if __name__ == "__main__":
    main()
