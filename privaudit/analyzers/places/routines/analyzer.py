"""Reports each account's routines, favourite places, trips and sensitive visits."""

from collections.abc import Iterable, Iterator

import numpy as np

from privaudit.analyzers.common.localtime import WEEK
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.places.fixes import unlocating
from privaudit.analyzers.places.routines.findings import (
    away_finding,
    ended_finding,
    routine_finding,
    sensitive_finding,
    venue_finding,
)
from privaudit.analyzers.places.routines.infer import favourites, routines
from privaudit.analyzers.places.routines.rules import AWAY, ROUTINE, SENSITIVE, VENUE
from privaudit.analyzers.places.routines.slots import FEWEST_WEEKS
from privaudit.analyzers.places.routines.trips import trips
from privaudit.analyzers.places.routines.visits import visits_of
from privaudit.model.account import Account
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix


class Routines(Analyzer):
    id = "routines"
    title = "Routines, trips and sensitive places"
    rules = (ROUTINE, VENUE, AWAY, SENSITIVE)
    needs = ("posts", "photos", "tracks", "profile")
    self_contained = True

    def run(self, scene: Scene) -> list[Finding]:
        findings = [finding for account in scene.accounts for finding in _findings(account)]
        weeks = (len(np.unique(visits_of(account).times // WEEK)) for account in scene.accounts)
        if not findings and max(weeks, default=0) < FEWEST_WEEKS:
            raise Skip(
                f"a routine needs positions or tagged places in {FEWEST_WEEKS} different weeks"
            )
        return findings

    def same(self, wider: Finding, narrower: Finding) -> bool:
        if wider.accounts != narrower.accounts:
            return False
        known, seen = ({item.record for item in each.evidence} for each in (wider, narrower))
        if wider.rule == ROUTINE.id and wider.measures["current"]:
            return bool(narrower.measures["current"]) and not known.isdisjoint(seen)
        return seen <= known

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return unlocating(finding)


def _findings(account: Account) -> Iterator[Finding]:
    found = routines(account)
    yield from (routine_finding(account, routine) for routine in found if routine.current)
    if ended := [routine for routine in found if not routine.current]:
        yield ended_finding(account, ended)
    if often := favourites(account):
        yield venue_finding(account, often)
    if away := trips(account):
        yield away_finding(account, away)
    if sensitive := sensitive_finding(account):
        yield sensitive
