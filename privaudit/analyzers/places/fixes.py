"""Which posts to take the location from, and what a plan then leaves."""

from collections.abc import Iterator, Sequence

import numpy as np

from privaudit.analyzers.common.nearby import records_near
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.places.findings import point_of
from privaudit.analyzers.places.infer import places_of, possible_homes
from privaudit.analyzers.places.moments import moments_of
from privaudit.analyzers.places.rules import HOME, RECENT, WORK
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Evidence, Finding
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.levels import Confidence
from privaudit.model.wording import counted

# Wider than a place is: the café next door would give away a home nearly as well.
_AROUND_M = {RECENT.id: 400, HOME.id: 400, WORK.id: 150}
_SMALL_CHANCE = 0.1


def unlocating(finding: Finding) -> Iterator[Fix]:
    for action in (Action.UNLOCATE, Action.DELETE):
        yield from fixes_for(action, finding.evidence)


def with_surroundings(finding: Finding, scene: Scene) -> Iterator[Fix]:
    """Unlocates every record at and around the place, since one exact point gives it away."""
    if finding.rule not in _AROUND_M:
        return unlocating(finding)
    point, radius_m = point_of(finding)[None], _AROUND_M[finding.rule]
    around = [item for each in scene.accounts for item in records_near(each, point, radius_m)]
    named = [item for each in scene.accounts for item in _namesakes(each, around)]
    return fixes_for(Action.UNLOCATE, [*finding.evidence, *around, *named])


def follow_up(finding: Finding, scene: Scene) -> Iterator[Fix]:
    """Unlocates a place that came out later. It is seldom the real one, so neighbours stay."""
    if finding.rule == RECENT.id or finding.confidence is Confidence.HIGH:
        return with_surroundings(finding, scene)
    return unlocating(finding)


def next_guesses(finding: Finding, scene: Scene) -> Iterator[Fix]:
    """Where a home was in doubt, unlocates the most visited place left and the likeliest."""
    probability = finding.measures.get("probability") or 1
    is_sure = finding.confidence is Confidence.HIGH and 1 - float(probability) <= _SMALL_CHANCE
    if finding.rule != HOME.id or is_sure:
        return
    for account in scene.accounts:
        places, (rows, chances) = places_of(account), possible_homes(account)
        if places is None or not len(rows):
            continue
        from_here_on = np.cumsum(chances[::-1])[::-1]
        chosen = np.r_[rows[from_here_on > _SMALL_CHANCE], rows[places.days[rows].argmax()]]
        visits = moments_of(account)[np.isin(places.place, chosen)]
        yield from fixes_for(Action.UNLOCATE, visits[::-1].evidence(account.id))


def what_is_left(account: Account) -> str | None:
    """A sentence on the places that keep their position and could still be the home."""
    rows, chances = possible_homes(account)
    if not len(rows):
        return None
    in_100 = max(round(100 * float(chances[0])), 1)
    return (
        f"{account.label} still shows {counted(len(rows), 'place')} that you went back to and "
        f"could live at. The likeliest is your home with an estimated chance of {in_100} in 100, "
        "and the positions can show your area. Removing every location ends that in one step."
    )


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
