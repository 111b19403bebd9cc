"""Chooses among the signals' fixes, and lets them fall on the account that is the secret."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.infer import NEAR_MISS_RATE, Link
from privaudit.analyzers.link.pseudonym import Roles
from privaudit.analyzers.link.rules import COMBINED
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.levels import Observer

_TIE_BREAK = 1.001


def _by_signal(finding: Finding, link: Link, roles: Roles, scene: Scene) -> Iterator[list[Fix]]:
    """The fixes of each signal that adds to the finding."""
    scene = replace(scene, accounts=(roles.known, roles.secret))
    for part in link.parts:
        tells = part.weight > 0 or Link((part,)).chance <= NEAR_MISS_RATE
        if not tells or finding.rule not in (part.signal.rule.id, COMBINED.id):
            continue
        if part.signal.fixes:
            yield [*part.signal.fixes(part.match, scene)]
        else:
            yield [*fixes_for(Action.DELETE, part.match.evidence, divisible=True)]


def first_choices(finding: Finding, link: Link, roles: Roles, scene: Scene) -> Iterator[Fix]:
    """The known account is spared, unless a signal rests on it alone or either may be secret."""
    by_signal = [*_by_signal(finding, link, roles, scene)]
    taken = {
        item
        for fix in chain(*by_signal)
        if fix.action is Action.DELETE and not fix.is_sweeping
        for item in fix.records
    }
    for offered in by_signal:
        own = [fix for fix in offered if fix.account == roles.secret.id]
        for fix in own:
            # The few posts that matter most keep a step of their own.
            rest = tuple(item for item in fix.records if not (fix.is_sweeping and item in taken))
            if rest or not fix.records:
                yield replace(fix, records=rest)
        if not (own and roles.is_settled):
            others = (fix for fix in offered if fix.account == roles.known.id)
            yield from (replace(fix, weight=_TIE_BREAK * fix.weight) for fix in others)


def last_choices(finding: Finding, link: Link, roles: Roles, scene: Scene) -> Iterator[Fix]:
    """Changes to the known account, and locking the secret one."""
    for offered in _by_signal(finding, link, roles, scene):
        yield from (fix for fix in offered if fix.account == roles.known.id)
    if finding.seen_by is Observer.PUBLIC:
        yield Fix(Action.MAKE_PRIVATE, roles.secret.id)
