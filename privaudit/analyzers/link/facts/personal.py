"""The facts about their writer that two accounts both give, in any language that is read."""

import math
from typing import NamedTuple

from privaudit.analyzers.about.claims import PEOPLE, Kind
from privaudit.analyzers.about.infer import Fact, facts
from privaudit.analyzers.common.passages import PASSAGE_KINDS
from privaudit.analyzers.common.spelling import squeezed
from privaudit.analyzers.link.profile.rarity import given_share
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Evidence
from privaudit.model.records import FieldKind

# Estimated log ratios: what strangers who each give such a fact would seldom agree on.
_WEIGHTS = {
    Kind.OWN_ADDRESS: 9.0,
    Kind.STREET: 5.5,
    Kind.BIRTH_DATE: 5.5,
    Kind.MAIDEN_NAME: 5.5,
    Kind.CHILD_SCHOOL: 5.0,
    Kind.EMPLOYER: 4.0,
    Kind.NEIGHBOURHOOD: 4.0,
    Kind.PET_NAME: 4.0,
    Kind.SCHOOL: 3.5,
    Kind.AGE: 1.5,
    Kind.JOB: 1.5,
    Kind.HEALTH: 1.0,
}
_TOWNS = (Kind.TOWN, Kind.FORMER_TOWN)
_COUNTRY_PEOPLE, _MOST_FOR_TOWN = 2e7, 4.0
_NAMES_BY_CHANCE = 3.5
"""Taken off a first name's rarity, since an account gives several and fashions narrow them."""


class SharedFact(NamedTuple):
    weight: float
    value: str
    evidence: tuple[Evidence, ...]


def _weight(fact: Fact) -> float:
    if fact.kind in _TOWNS and fact.town:
        return min(math.log(_COUNTRY_PEOPLE / max(fact.town.population, 1)), _MOST_FOR_TOWN)
    if fact.kind in PEOPLE:
        return -math.log(given_share(squeezed(fact.value))) - _NAMES_BY_CHANCE
    return _WEIGHTS.get(fact.kind, 0.0)


def _key(fact: Fact) -> tuple[object, object]:
    if fact.kind in _TOWNS:
        return Kind.TOWN, fact.town
    if fact.kind is Kind.AGE:
        return fact.kind, fact.birth_year or fact.value
    label = fact.statements[0].claim.label if fact.kind in (Kind.JOB, Kind.HEALTH) else ""
    return fact.kind, label or squeezed(fact.value)


@derived_from(*PASSAGE_KINDS)
def stated_facts(account: Account) -> dict[tuple[object, object], Fact]:
    """Those that can tell one person from another, by what another account must agree on."""
    telling = (fact for fact in facts(account) if fact.is_stated and _weight(fact) > 0)
    return {_key(fact): fact for fact in telling}


def _is_only_a_field(fact: Fact) -> bool:
    """Two such facts are compared by the profile signal."""
    return all(each.passage.field not in (None, FieldKind.BIO) for each in fact.statements)


def shared_facts(first: Account, second: Account) -> list[SharedFact]:
    mine, theirs = stated_facts(first), stated_facts(second)
    return [
        SharedFact(_weight(fact), fact.value.lower(), (*theirs[key].evidence, *fact.evidence))
        for key, fact in mine.items()
        if key in theirs and not (_is_only_a_field(fact) and _is_only_a_field(theirs[key]))
    ]
