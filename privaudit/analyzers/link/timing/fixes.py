"""Fixes for posts that appear together: taking them down, and waiting in future."""

import random
from collections.abc import Iterator

import numpy as np

from privaudit.analyzers.common.chance import nearest_in_time, shifted, whole_weeks
from privaudit.analyzers.common.geometry import Floats
from privaudit.analyzers.common.localtime import WEEK
from privaudit.analyzers.link.timing.coincidence import WINDOWS, compare_accounts, timeline_of
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Evidence, Finding
from privaudit.model.fixes import WAITS, Fix, fixes_for
from privaudit.model.scope import delayed

# Well short of significant, so that the delay does not hold by one lucky draw.
_LEAST_P_VALUE = 0.1
_MOST_DEVIATIONS = 1.3
_SHIFTS = whole_weeks(9, least=2)


def coincidences(known: Account, secret: Account) -> Iterator[Fix]:
    """Takes down posts that lie close to the other account's, twice as often as in other weeks.

    They may be too few for our test, yet they stay when places go, and confirm a suspicion.
    """
    own, others = timeline_of(secret), timeline_of(known).times
    if not len(others):
        return
    gaps = shifted(lambda t: abs(others[nearest_in_time(t, others)] - t), own.times, whole_weeks(3))
    for window in reversed(WINDOWS):
        close, *by_chance = gaps <= window
        if close.sum() > 2 * np.sum(by_chance) / len(by_chance):
            posts = (secret.posts[row] for row in own.index[close].tolist())
            yield from fixes_for(Action.DELETE, (Evidence.of(secret.id, post) for post in posts))
            return


def shortest_delay(finding: Finding, first: Account, secret: Account) -> Fix | None:
    """The shortest random wait on `secret` that stops an attacker who widens the window."""
    records = tuple(item for item in finding.evidence if item.account == secret.id)
    for seconds in WAITS:
        change = Fix(Action.DELAY, secret.id, records, seconds=seconds)
        # Seeded, so that the same export gets the same advice.
        second = delayed(secret, change.ids, seconds, random.Random(0))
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
