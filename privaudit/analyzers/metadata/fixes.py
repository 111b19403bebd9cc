"""What takes a value out of a file."""

from collections.abc import Iterable

from privaudit.analyzers.metadata import rules
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for


def file_fixes(finding: Finding) -> Iterable[Fix]:
    """A track file is nothing but its route, so it can only be left out."""
    action = Action.DELETE if finding.rule == rules.ROUTE.id else Action.STRIP
    return fixes_for(action, finding.evidence)
