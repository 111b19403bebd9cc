"""Chooses among the signals' fixes, and lets them fall on the account that is the secret."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.infer import NEAR_MISS_RATE, Link
from privaudit.analyzers.link.pseudonym import Roles
from privaudit.analyzers.link.rules import COMBINED
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for

_ONLY_IF_NEEDED = 1e6
_TIE_BREAK = 1.001


def against(finding: Finding, link: Link, roles: Roles, scene: Scene) -> Iterator[Fix]:
    """The fixes of each signal that adds to the finding."""
    scene = replace(scene, accounts=(roles.known, roles.secret))
    weight = _ONLY_IF_NEEDED if roles.is_settled else _TIE_BREAK
    for part in link.parts:
        tells = part.weight > 0 or Link((part,)).chance <= NEAR_MISS_RATE
        if not tells or finding.rule not in (part.signal.rule.id, COMBINED.id):
            continue
        if part.signal.fixes:
            offered = part.signal.fixes(part.match, scene)
        else:
            offered = fixes_for(Action.DELETE, part.match.evidence, divisible=True)
        for fix in offered:
            yield replace(fix, weight=weight * fix.weight) if fix.account == roles.known.id else fix


def on_secret(fixes: Iterable[Fix], roles: Roles) -> list[Fix]:
    """Only those on the pseudonym, or on the smaller account if either may be the secret."""
    return [fix for fix in fixes if fix.account == roles.secret.id]
