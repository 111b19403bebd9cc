"""Which posts to take the location from."""

from collections.abc import Iterator, Sequence

import numpy as np

from privaudit.analyzers.common.footprints import footprints
from privaudit.analyzers.common.geometry import to_points
from privaudit.analyzers.common.localtime import DAY, HOUR
from privaudit.analyzers.common.nearby import records_near
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.places.rules import HOME, LATELY, WORK
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Evidence, Finding
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.levels import Confidence

# Wider than a place is: the café next door would give away a home nearly as well.
_AROUND_M = {LATELY.id: 400, HOME.id: 400, WORK.id: 150}
_MOST_TELLING_HOUR = {HOME.id: 1, WORK.id: 13}
_STEPS = 4


def place_fixes(finding: Finding, scene: Scene) -> Iterator[Fix]:
    if finding.rule in _AROUND_M:
        return whole_place(finding, scene)
    return unlocating(finding)


def follow_up_place_fixes(finding: Finding, scene: Scene) -> Iterator[Fix]:
    """Once the likeliest place is gone, the next is seldom the real one, and gets smaller steps."""
    if finding.rule in _MOST_TELLING_HOUR and finding.confidence is not Confidence.HIGH:
        return thinned_place(finding, scene)
    return place_fixes(finding, scene)


def unlocating(finding: Finding) -> Iterator[Fix]:
    for action in (Action.UNLOCATE, Action.DELETE):
        yield from fixes_for(action, finding.evidence)


def whole_place(finding: Finding, scene: Scene) -> Iterator[Fix]:
    """Every record there, not just enough to fool our model: one exact point is enough."""
    radius_m = _AROUND_M[finding.rule]
    point = to_points([finding.revealed["lat"]], [finding.revealed["lon"]])
    around = [item for each in scene.accounts for item in records_near(each, point, radius_m)]
    named = [item for each in scene.accounts for item in _namesakes(each, around)]
    return fixes_for(Action.UNLOCATE, [*finding.evidence, *around, *named])


def _namesakes(account: Account, evidence: Sequence[Evidence]) -> list[Evidence]:
    """Posts that name one of the same venues without a position, which a search would supply."""
    ids = {item.record for item in evidence}
    named = [(post, post.place) for post in account.posts if post.place and post.place.name]
    names = {place.name for post, place in named if post.id in ids}
    return [
        Evidence.of(account.id, post)
        for post, place in named
        if place.lat is None and place.name in names
    ]


def thinned_place(finding: Finding, scene: Scene) -> Iterator[Fix]:
    """Growing parts of the visits, from the hours that most suggest a home or a workplace."""
    prints = footprints(scene.accounts[0])
    times = np.array([item.time or 0 for item in finding.evidence])
    local = times + np.interp(times, prints.times, prints.local - prints.times)
    hours_off = np.abs((local - _MOST_TELLING_HOUR[finding.rule] * HOUR + DAY / 2) % DAY - DAY / 2)
    visits = [finding.evidence[row] for row in np.argsort(hours_off, kind="stable").tolist()]
    for step in range(1, _STEPS + 1):
        yield from fixes_for(Action.UNLOCATE, visits[: -(-len(visits) * step // _STEPS)])
