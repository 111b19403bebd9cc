"""The changes that keep friends of friends out."""

from collections.abc import Iterable

from privaudit.analyzers.friends.rules import RISK
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import Person


def friend_fixes(finding: Finding) -> Iterable[Fix]:
    if finding.rule != RISK.id:
        return fixes_for(Action.UNTAG, finding.evidence)
    people = (each for each in finding.slots.values() if isinstance(each, Person))
    return [Fix(Action.RESTRICT, finding.accounts[0], people=(person,)) for person in people]
