"""Whether routines come true, and how often chance gives one."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from benchmarks.accuracy.checkins import Row, as_account, rows_by_user
from privaudit.analyzers.common.geometry import Indices
from privaudit.analyzers.places.routines.infer import routines
from privaudit.analyzers.places.routines.slots import DayHours
from privaudit.analyzers.places.routines.visits import visits_of


def recurrence(checkins: Sequence[Row]) -> dict[str, Counter[str]]:
    """Hits and chances in the last third, for kinds of slot taken from the first two thirds.

    A slot is one place in one hour of the week, and has one chance a week.
    """
    whole = visits_of(as_account(checkins))
    cut = whole.times.min() + np.ptp(whole.times) * 2 / 3
    account = as_account(checkins)
    early = account.changed(posts=tuple(p for p in account.posts if (p.time or 0) <= cut))
    found = [routine for routine in routines(early) if routine.current]
    if not found:
        return {}
    clock = DayHours.of(whole.local, whole.has_hour)
    cell = whole.place * 168 + clock.day % 7 * 24 + clock.hour
    later = whole.times > cut
    met = np.unique(np.column_stack([cell, clock.day])[later], axis=0)[:, 0]
    week = DayHours(*np.divmod(np.arange(168), 24))
    habitual: set[int] = set()
    for routine in found:
        # The earlier moments are the first rows of the whole.
        place = np.bincount(whole.place[routine.rows]).argmax()
        for slot in routine.slots:
            habitual.update((place * 168 + np.flatnonzero(slot.holds(week))).tolist())

    def tally(cells: Indices) -> Counter[str]:
        weeks = (whole.times.max() - cut) / (7 * 86_400)
        return Counter(hits=int(np.isin(met, cells).sum()), chances=round(len(cells) * weeks))

    ours = np.array(sorted(habitual))
    used = np.setdiff1d(cell[~later], ours)
    known = (np.unique(whole.place[~later])[:, None] * 168 + np.arange(168)).ravel()
    return {
        "routine slots": tally(ours),
        "other slots used before": tally(used),
        "all other hours at known places": tally(np.setdiff1d(known, ours)),
    }


def with_times(checkins: Sequence[Row], times: Sequence[str]) -> list[Row]:
    return [{**row, "time_utc": time} for row, time in zip(checkins, times, strict=True)]


def main() -> None:
    users = list(rows_by_user("foursquare-nyc-homes/checkins").values())
    dice = np.random.default_rng(0)
    # Settings were chosen on the even users.
    for half, name in enumerate(("development half", "test half")):
        some = users[half::2]
        results = [result for result in map(recurrence, some) if result]
        print(f"{name}: {len(results)} of {len(some)} users have a current routine at the cut")
        rates = {}
        for kind in results[0]:
            total = sum((result[kind] for result in results), Counter[str]())
            rates[kind] = total["hits"] / total["chances"]
            lift = rates["routine slots"] / rates[kind]
            print(f"  {kind}: recur in {rates[kind]:.2%} of weeks; routines {lift:.1f} times that")
        everyone = [row["time_utc"] for checkins in some for row in checkins]
        variants = {
            "true times": some,
            "own times shuffled": [
                with_times(rows, dice.permutation([row["time_utc"] for row in rows]).tolist())
                for rows in some
            ],
            "times drawn from all users": [
                with_times(rows, [everyone[n] for n in dice.choice(len(everyone), len(rows))])
                for rows in some
            ],
        }
        for variant, lives in variants.items():
            share = np.mean([bool(routines(as_account(rows))) for rows in lives])
            print(f"  {variant}: {share:.1%} of users get a routine")


if __name__ == "__main__":
    main()
