"""Reports each account's homes and workplaces, and the exact spots that may lead to one."""

from collections.abc import Iterable, Iterator

from privaudit.analyzers.common.footprints import footprints
from privaudit.analyzers.common.geometry import metres, to_points
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.places import fixes
from privaudit.analyzers.places.confirmation import confirmation
from privaudit.analyzers.places.findings import (
    area_finding,
    guess_finding,
    label_finding,
    night_finding,
    point_of,
    recent_finding,
    undated_finding,
)
from privaudit.analyzers.places.infer import guess_area, guess_places
from privaudit.analyzers.places.moments import moments_of
from privaudit.analyzers.places.ranking import FEWEST_DAYS, SAME_PLACE_M, SHORTEST_STAY_DAYS, Role
from privaudit.analyzers.places.rules import AREA, HOME, NIGHT, RECENT, WORK
from privaudit.analyzers.places.spots import night_spot, recent_spot, undated_spot
from privaudit.model.account import Account
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix
from privaudit.model.wording import counted


class Places(Analyzer):
    id = "places"
    title = "Home and work, from positions"
    rules = (HOME, WORK, RECENT, NIGHT, AREA)
    needs = ("posts", "photos", "tracks", "known_places", "profile")
    self_contained = True

    def run(self, scene: Scene) -> list[Finding]:
        findings = [finding for account in scene.accounts for finding in _findings(account)]
        if findings or any(map(guess_places, scene.accounts)):
            return findings
        moments = sum(len(footprints(account)) for account in scene.accounts)
        if not moments:
            raise Skip("no post, photo or track has both a precise position and a date")
        raise Skip(
            f"too little to go on in {counted(moments, 'precise position')}: a home or workplace "
            f"needs visits on {FEWEST_DAYS} days, spread over {SHORTEST_STAY_DAYS} or more, "
            "and a pattern beyond chance or lunchtime"
        )

    def confirm(self, finding: Finding, everything: Scene) -> str | None:
        if finding.rule not in (HOME.id, WORK.id):
            return None
        role = Role.HOME if finding.rule == HOME.id else Role.WORK
        return confirmation(role, finding, everything.accounts)

    def same(self, wider: Finding, narrower: Finding) -> bool:
        if wider.accounts != narrower.accounts:
            return False
        if wider.rule == NIGHT.id:
            known = {item.record for item in wider.evidence}
            return all(item.record in known for item in narrower.evidence)
        return wider.rule == AREA.id or _is_same_place(wider, narrower)

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return fixes.with_surroundings(finding, scene)

    def follow_up_fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return fixes.follow_up(finding, scene)

    def finishing_fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return fixes.next_guesses(finding, scene)

    def caveats(self, after: Scene) -> Iterable[str]:
        return filter(None, map(fixes.what_is_left, after.accounts))


def _findings(account: Account) -> list[Finding]:
    found: list[Finding] = []
    guesses = [guess for guess in guess_places(account) if guess.confidence]
    for role in Role:
        found += [guess_finding(account, guess) for guess in guesses if guess.role is role]
    for finding in _other_findings(account):
        if not any(_says_as_much(known, finding) for known in found):
            found.append(finding)
    if not any(finding.rule == HOME.id for finding in found) and (area := guess_area(account)):
        found.append(area_finding(account, area))
    return found


def _other_findings(account: Account) -> Iterator[Finding]:
    """Those that need no model. A weak guess explains nothing away, so it does not hide them."""
    for role in Role:
        labelled = (known for known in account.known_places if known.label == role)
        for number, known in enumerate(labelled, 1):
            yield label_finding(account, role, to_points(known.lat, known.lon), f"label {number}")
    if spot := undated_spot(account):
        yield undated_finding(account, spot)
    moments, firm = moments_of(account), [each for each in guess_places(account) if each.is_firm]
    if spot := night_spot(moments, firm):
        yield night_finding(account, spot)
    if spot := recent_spot(moments, firm):
        yield recent_finding(account, spot)


def _says_as_much(known: Finding, new: Finding) -> bool:
    if new.rule in (HOME.id, WORK.id) and known.rule != new.rule:
        return False
    # A list of several late-night spots holds more than any one place.
    if new.rule == NIGHT.id and new.measures["places"] != 1:
        return False
    return known.severity.rank >= new.severity.rank and _is_same_place(known, new)


def _is_same_place(one: Finding, other: Finding) -> bool:
    return bool(metres(point_of(one), point_of(other)) <= SAME_PLACE_M)
