"""Changed fields, on Febrl's synthetic profiles with an invented username."""

import random
from collections.abc import Callable

import numpy as np

from benchmarks.accuracy.remedies.common import FALSE_MATCHES, planned, print_row, still
from benchmarks.fit.profiles import Row, Shown, as_profile, twins
from privaudit.analyzers.common.geometry import Mask
from privaudit.analyzers.common.spelling import qgram_similarity
from privaudit.analyzers.link.analyzer import LinkAnalyzer
from privaudit.analyzers.link.profile import comparing
from privaudit.analyzers.link.signal import Match
from privaudit.model.account import Account
from privaudit.model.records import PUBLIC, FieldKind, ProfileField
from privaudit.remedies import edits

_PEOPLE = 300
_STRANGERS = 10
_NAMING = (FieldKind.USERNAME, FieldKind.NAME)

Score = Callable[[Account, Account], float]


def _account(row: Row, id: str) -> Account:
    plain = as_profile(row, Shown(), random.Random(0))
    handle = ProfileField(FieldKind.USERNAME, f"{row['given_name'][:1]}{row['surname']}", PUBLIC)
    return plain.changed(id=id, profile=(*plain.profile, handle))


def _by_names(first: Account, second: Account) -> float:
    pairs = ((a, b) for k in _NAMING for a in first.values(k) for b in second.values(k))
    return max((qgram_similarity(*pair) for pair in pairs), default=0.0)


def _by_every_field(first: Account, second: Account) -> float:
    match = comparing.compare(first, second)
    return match.log_ratio if isinstance(match, Match) else 0.0


def _linked(score: Score, pairs: list[tuple[Account, Account]]) -> Mask:
    table = np.array(
        [
            [score(first, pairs[n - step][1]) for step in range(_STRANGERS + 1)]
            for n, (first, _) in enumerate(pairs)
        ]
    )
    linked: Mask = table[:, 0] > np.quantile(table[:, 1:], 1 - FALSE_MATCHES)
    return linked


def report() -> None:
    pairs = [(_account(a, "a1"), _account(b, "a2")) for a, b in twins("4a", "4b")[:_PEOPLE]]

    def without(*kinds: FieldKind) -> list[tuple[Account, Account]]:
        return [(first, edits.without_fields(second, kinds)) for first, second in pairs]

    # Under one name the accounts are openly one person, and there is nothing to plan.
    pseudonymous = (
        planned(*both, only=LinkAnalyzer()).after.accounts for both in without(*_NAMING)
    )
    remedies = {
        "Change the username": without(FieldKind.USERNAME),
        "Change the username and name": without(*_NAMING),
        "Change both, then follow the plan": [(one, other) for one, other in pseudonymous],
    }
    scores = (_by_names, _by_every_field)
    before = [_linked(score, pairs) for score in scores]
    print(f"\nProfiles still linked, of {len(pairs)}")
    print_row("Countermeasure", "By names", "By every field")
    for title, changed in remedies.items():
        print_row(title, *map(still, before, (_linked(score, changed) for score in scores)))
