"""The changes that hide who the owner meets."""

from collections.abc import Iterable

from privaudit.analyzers.ties.rules import COLOCATION
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for


def tie_fixes(finding: Finding) -> Iterable[Fix]:
    """Every meeting or tag goes: to someone who already suspects, one is enough."""
    action = Action.UNLOCATE if finding.rule == COLOCATION.id else Action.UNTAG
    return fixes_for(action, finding.evidence)
