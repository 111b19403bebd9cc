"""Names the occasion of a visit with MIRI's mobility intentions, such as "weekday lunches"."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from privaudit.analyzers.common.fitted import Features, Model, load_models
from privaudit.analyzers.common.geometry import Indices
from privaudit.analyzers.ties.traces import Trace

INTENTIONS = Path(__file__).with_name("intentions.json")
"""AdaBoost's trees, by the intention that they vote for."""
_AT_ONCE = 10_000


def occasions(trace: Trace, rows: Indices) -> list[tuple[str, int]]:
    """The intentions of these moments with their counts, the commonest first."""
    votes = load_models(INTENTIONS)
    names = list(votes)
    kinds = most_voted(votes, {name: column[rows] for name, column in trace.context.items()})
    return Counter(names[kind] for kind in kinds.tolist()).most_common()


def most_voted(votes: Mapping[str, Model], context: Features) -> Indices:
    """For each moment, the position in `votes` of the intention that wins."""
    winners = np.zeros(len(context["hour"]), np.intp)
    for start in range(0, len(winners), _AT_ONCE):
        rows = slice(start, start + _AT_ONCE)
        some = {name: column[rows] for name, column in context.items()}
        winners[rows] = np.argmax([model.log_odds(some) for model in votes.values()], axis=0)
    return winners
