"""What to change against each signal that ties two accounts."""

from collections.abc import Iterator, Sequence

import numpy as np

from privaudit.analyzers.common.faces import people_in
from privaudit.analyzers.common.geometry import Floats
from privaudit.analyzers.common.localtime import WEEK
from privaudit.analyzers.common.nearby import located_records, records_near
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.captions import CAPTIONS, opening, written_posts
from privaudit.analyzers.link.contacts import CONTACTS
from privaudit.analyzers.link.crosspost import CROSSPOST
from privaudit.analyzers.link.findings import COMBINED, HIGH_RATE, MEDIUM_RATE, NEAR_MISS_RATE
from privaudit.analyzers.link.infer import Link, Part
from privaudit.analyzers.link.language.comparing import LANGUAGE
from privaudit.analyzers.link.location.comparing import LOCATION
from privaudit.analyzers.link.photo import PHOTO
from privaudit.analyzers.link.profile.comparing import PROFILE
from privaudit.analyzers.link.timing.coincidence import WINDOWS, timeline_of
from privaudit.analyzers.link.timing.comparing import TIMING
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Evidence, Finding
from privaudit.model.fixes import Fix, fixes_for

_SAME_TOWN_M = 30_000
# One match that is left over is enough to confirm a suspicion.
_WHOLE = (TIMING, PROFILE, CROSSPOST)
_SHIFTS_IN_WEEKS = (-3, -2, -1, 1, 2, 3)


def link_fixes(finding: Finding, link: Link, scene: Scene) -> Iterator[Fix]:
    unfixable = tuple(part for part in link.parts if part.signal.rule is LANGUAGE)
    if finding.rule == COMBINED.id and Link(unfixable).chance <= HIGH_RATE:
        return  # Nothing can help with the whole. Each other signal has a finding of its own.
    for part in link.parts:
        tells = part.weight > 0 or Link((part,)).chance <= NEAR_MISS_RATE
        # Writing style is in every post, so deleting the most telling ones would only fool us.
        if tells and part not in unfixable and finding.rule in (part.signal.rule.id, COMBINED.id):
            yield from _against_signal(part, scene)


def _against_signal(part: Part, scene: Scene) -> Iterator[Fix]:
    rule, evidence = part.signal.rule, part.match.evidence
    if part.signal.fixes:
        yield from part.signal.fixes(part.match, scene)
    elif rule is LOCATION:
        yield from _shared_places(evidence, scene)
    elif rule is TIMING and _is_mostly_chance(part):
        return
    elif rule is CAPTIONS:
        repeats = [item for each in scene.accounts for item in _repeats(each, evidence)]
        yield from fixes_for(Action.DELETE, [*evidence, *repeats])
    elif rule is CONTACTS:
        naming = [item for each in scene.accounts for item in _naming(each, evidence)]
        for action in (Action.UNTAG, Action.DELETE):
            yield from fixes_for(action, [*evidence, *naming])
    elif rule is PHOTO:
        if part.match.measures.get("shared_cameras"):
            yield from fixes_for(Action.STRIP, evidence)
        alike = [item for each in scene.accounts for item in _same_face(each, evidence)]
        yield from fixes_for(Action.DELETE, [*evidence, *alike])
    else:
        yield from fixes_for(Action.DELETE, evidence, divisible=rule not in _WHOLE)


def _shared_places(evidence: Sequence[Evidence], scene: Scene) -> Iterator[Fix]:
    """On either side: the shared towns, or every place. Neighbouring spots would match as well."""
    for account, other in (scene.accounts, scene.accounts[::-1]):
        own = [item for item in evidence if item.account == account.id]
        nearby = records_near(account, located_records(other)[1], _SAME_TOWN_M)
        everywhere = [Evidence.of(account.id, post) for post in account.posts if post.place]
        for records in (nearby, [*located_records(account)[0], *everywhere]):
            yield from fixes_for(Action.UNLOCATE, [*own, *records])


def _is_mostly_chance(timing: Part) -> bool:
    """Busy accounts have many posts close together, which a faint match does not justify losing."""
    matches, by_chance = (timing.match.measures[name] for name in ("matches", "matches_by_chance"))
    return Link((timing,)).chance > MEDIUM_RATE and 2 * float(by_chance or 0) > float(matches or 0)


def coincidences(scene: Scene) -> Iterator[Fix]:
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
            return fixes_for(Action.DELETE, evidence)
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
