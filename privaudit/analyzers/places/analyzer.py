"""Reports each account's homes, workplaces and late-night positions."""

from collections.abc import Iterable, Iterator

from privaudit.analyzers.common.footprints import footprints
from privaudit.analyzers.common.geometry import Floats, metres, to_points
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.places.confirmation import confirmation
from privaudit.analyzers.places.findings import guess_finding, label_finding
from privaudit.analyzers.places.fixes import follow_up_place_fixes, place_fixes
from privaudit.analyzers.places.infer import guess_places
from privaudit.analyzers.places.nights import night_finding
from privaudit.analyzers.places.ranking import (
    FEWEST_DAYS,
    SAME_PLACE_M,
    SHORTEST_STAY_DAYS,
    Role,
)
from privaudit.analyzers.places.recent import lately_finding
from privaudit.analyzers.places.rules import HOME, LATELY, NIGHT, WORK
from privaudit.model.account import Account
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix
from privaudit.model.wording import counted


class Places(Analyzer):
    id = "places"
    title = "Home and work"
    rules = (HOME, WORK, LATELY, NIGHT)
    needs = ("posts", "photos", "tracks", "known_places")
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
        current = bool(finding.measures["current"])
        return confirmation(role, _point(finding), current, everything.accounts)

    def same(self, wider: Finding, narrower: Finding) -> bool:
        if wider.accounts != narrower.accounts:
            return False
        if wider.rule == NIGHT.id:
            known = {item.record for item in wider.evidence}
            return all(item.record in known for item in narrower.evidence)
        return bool(metres(_point(wider), _point(narrower)) <= SAME_PLACE_M)

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return place_fixes(finding, scene)

    def follow_up_fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return follow_up_place_fixes(finding, scene)


def _point(finding: Finding) -> Floats:
    return to_points(finding.revealed["lat"], finding.revealed["lon"])


def _findings(account: Account) -> Iterator[Finding]:
    reported = [guess for guess in guess_places(account) if guess.confidence]
    for role in Role:
        inferred = [
            guess_finding(account, guess, guess.confidence)
            for guess in reported
            if guess.role is role and guess.confidence
        ]
        yield from inferred
        labelled = (known for known in account.known_places if known.label == role)
        for number, known in enumerate(labelled, 1):
            point = to_points(known.lat, known.lon)
            label = label_finding(account, role, point, f"label {number}")
            if not any(_says_as_much(finding, label) for finding in inferred):
                inferred.append(label)
                yield label
    night, lately = night_finding(account, reported), lately_finding(account, reported)
    if lately and not (night and _says_as_much(night, lately)):
        yield lately
    if night:
        yield night


def _says_as_much(finding: Finding, label: Finding) -> bool:
    close = metres(_point(finding), _point(label)) <= SAME_PLACE_M
    return bool(close) and finding.severity.rank >= label.severity.rank
