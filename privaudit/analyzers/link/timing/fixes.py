"""How long this user must wait between two accounts, against an attacker who widens the window."""

import random

import numpy as np

from privaudit.analyzers.common.chance import shifted, whole_weeks
from privaudit.analyzers.common.geometry import Floats
from privaudit.analyzers.common.localtime import WEEK
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.timing.coincidence import compare_accounts, timeline_of
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import WAITS, Fix
from privaudit.model.scope import delayed

# Well short of significant, so that the delay does not hold by one lucky draw.
_LEAST_P_VALUE = 0.1
_MOST_DEVIATIONS = 1.3
_SHIFTS = whole_weeks(9, least=2)


def shortest_delay(finding: Finding, scene: Scene) -> Fix | None:
    account = scene.accounts[-1].id
    records = tuple(item for item in finding.evidence if item.account == account)
    for seconds in WAITS:
        change = Fix(Action.DELAY, account, records, seconds=seconds)
        # Seeded, so that the same export gets the same advice.
        first, second = (
            scene.accounts[0],
            delayed(scene.accounts[1], change.ids, seconds, random.Random(0)),
        )
        excess = excess_after(timeline_of(first).times, timeline_of(second).times, seconds)
        # The longest wait is still the best there is, if it stops the analyzer.
        if excess <= _MOST_DEVIATIONS or seconds == max(WAITS):
            left = compare_accounts(first, second)
            if left is None or left.p_value >= _LEAST_P_VALUE:
                return change
    return None


def excess_after(leading: Floats, following: Floats, longest: float) -> float:
    """The attack of someone who knows the wait, which may be longer than the analyzer's windows.

    It counts the posts that follow the other account's within `longest`, in standard deviations
    above the same count with those posts moved by whole weeks. Both series are in time order.
    """
    start, end = leading[0], leading[-1] + longest
    since = following[(following >= start) & (following <= end)] - start
    # Moved posts wrap around, or they would leave the period and the true count would stand out.
    period = np.ceil((end - start) / WEEK) * WEEK

    def count(elapsed: Floats) -> int:
        moved = start + elapsed % period
        latest = leading[np.searchsorted(leading, moved, side="right") - 1]
        return int(np.sum(moved - latest <= longest))

    seen, *by_chance = shifted(count, since, _SHIFTS)
    return float((seen - np.mean(by_chance)) / np.sqrt(np.var(by_chance) + 1))
