"""What to change against each signal that ties two accounts."""

from collections.abc import Iterator, Sequence

import numpy as np

from privaudit.analyzers.common.faces import people_in
from privaudit.analyzers.common.geometry import Floats
from privaudit.analyzers.common.localtime import WEEK
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.analyzer import link_between
from privaudit.analyzers.link.captions import opening, written_posts
from privaudit.analyzers.link.findings import HIGH_RATE, MEDIUM_RATE
from privaudit.analyzers.link.infer import Link, Part
from privaudit.analyzers.link.timing.coincidence import WINDOWS, timeline_of
from privaudit.model.account import Account
from privaudit.model.findings import Evidence, Finding
from privaudit.remedies import changes as do
from privaudit.remedies.attack import LINK_MARGIN
from privaudit.remedies.candidates.evidence import changes_for
from privaudit.remedies.candidates.places import shared_places
from privaudit.remedies.changes import Change

_SHIFTS_IN_WEEKS = (-3, -2, -1, 1, 2, 3)


def against_link(finding: Finding, scene: Scene) -> Iterator[Change]:
    parts = link_between(*scene.accounts).parts
    writing = tuple(part for part in parts if part.signal.rule.id == "link.language")
    if finding.rule == "link.combined" and Link(writing).chance <= HIGH_RATE:
        return  # Nothing can help with the whole. Each other signal has a finding of its own.
    for part in parts:
        rule = part.signal.rule.id
        tells = part.weight > 0 or Link((part,)).chance <= LINK_MARGIN
        # Writing style is in every post, so deleting the most telling ones would only fool us.
        if tells and rule != "link.language" and finding.rule in (rule, "link.combined"):
            yield from _against_signal(part, scene)


def _against_signal(part: Part, scene: Scene) -> Iterator[Change]:
    rule, evidence = part.signal.rule.id, part.match.evidence
    if rule == "link.location":
        yield from shared_places(evidence, scene)
    elif rule == "link.timing" and _is_mostly_chance(part):
        return
    elif rule == "link.captions":
        repeats = [item for each in scene.accounts for item in _repeats(each, evidence)]
        yield from changes_for(do.DELETE, [*evidence, *repeats], scene)
    elif rule == "link.contacts":
        naming = [item for each in scene.accounts for item in _naming(each, evidence)]
        for action in (do.UNTAG, do.DELETE):
            yield from changes_for(action, [*evidence, *naming], scene)
    elif rule == "link.photo":
        if part.match.measures.get("shared_cameras"):
            yield from changes_for(do.STRIP, evidence, scene)
        alike = [item for each in scene.accounts for item in _same_face(each, evidence)]
        yield from changes_for(do.DELETE, [*evidence, *alike], scene)
    else:
        yield from changes_for(do.DELETE, evidence, scene)


def _is_mostly_chance(timing: Part) -> bool:
    """Busy accounts have many posts close together, which a faint match does not justify losing."""
    matches, by_chance = (timing.match.measures[name] for name in ("matches", "matches_by_chance"))
    return Link((timing,)).chance > MEDIUM_RATE and 2 * float(by_chance or 0) > float(matches or 0)


def coincidences(scene: Scene) -> Iterator[Change]:
    """Posts that lie close in time to the other account's, twice as often as in other weeks.

    They may be too few for our test, yet they stay when places go, and confirm a suspicion.
    """
    account, other = sorted(scene.accounts, key=lambda each: len(timeline_of(each)))
    own, bounds = timeline_of(account), np.r_[-np.inf, timeline_of(other).times, np.inf]

    def gaps(weeks: int) -> Floats:
        moved = own.times + weeks * WEEK
        after = np.searchsorted(bounds, moved)
        nearest: Floats = np.minimum(bounds[after] - moved, moved - bounds[after - 1])
        return nearest

    actual, usual = gaps(0), np.array([gaps(weeks) for weeks in _SHIFTS_IN_WEEKS])
    for window in reversed(WINDOWS):
        close = own.index[actual <= window].tolist()
        if len(close) > 2 * np.sum(usual <= window) / len(usual):
            evidence = [Evidence.of(account.id, account.posts[row]) for row in close]
            return changes_for(do.DELETE, evidence, scene)
    return iter(())


def _repeats(account: Account, evidence: Sequence[Evidence]) -> list[Evidence]:
    """The evidence has one post for each copied text, which may have been posted many times."""
    ids = {item.record for item in evidence if item.account == account.id}
    openings = [(post, opening(post.text)) for post in written_posts(account)]
    copied = {start for post, start in openings if post.id in ids}
    return [Evidence.of(account.id, post) for post, start in openings if start in copied]


def _naming(account: Account, evidence: Sequence[Evidence]) -> list[Evidence]:
    """The evidence has one post for each shared person. Their other posts tell as much."""
    ids = {item.record for item in evidence if item.account == account.id}
    named = [(post, post.tagged + post.mentioned) for post in account.posts]
    people = {person for post, those in named if post.id in ids for person in those}
    return [Evidence.of(account.id, post) for post, those in named if not people.isdisjoint(those)]


def _same_face(account: Account, evidence: Sequence[Evidence]) -> list[Evidence]:
    """We compare profile photos, but a face search finds that face in any photo."""
    ids = {item.record for item in evidence if item.account == account.id}
    people = people_in(account)
    shown: list[tuple[int, int]] = []
    for photo, present in zip(account.photos, people.in_photo, strict=True):
        if photo.id in ids and photo.is_profile and photo.faces:
            main = max(photo.faces, key=lambda face: face.width * face.height)
            shown += people.appearances[present[photo.faces.index(main)]]
    return [Evidence.of(account.id, account.photos[at]) for at, _ in shown]
