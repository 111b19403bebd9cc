"""Compares every pair of the user's accounts, by every signal."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from msgspec.structs import replace

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.link import captions, contacts, crosspost, fixes, naming, photo
from privaudit.analyzers.link.facts import comparing as facts
from privaudit.analyzers.link.findings import Pair, distinctive
from privaudit.analyzers.link.infer import Link, combine
from privaudit.analyzers.link.language import comparing as language
from privaudit.analyzers.link.location import comparing as location
from privaudit.analyzers.link.profile import comparing as profile
from privaudit.analyzers.link.pseudonym import DRAFT, Roles, way_to_name
from privaudit.analyzers.link.rules import COMBINED, DISTINCTIVE, TIMING
from privaudit.analyzers.link.signal import Signal
from privaudit.analyzers.link.timing import comparing as timing
from privaudit.analyzers.link.timing.fixes import coincidences, shortest_delay
from privaudit.model.account import Account
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix

_OWN_SIGNALS = tuple(
    module.SIGNAL
    for module in (naming, facts, location, timing, language, captions, profile, photo, contacts)
)
SIGNALS = (*_OWN_SIGNALS, crosspost.SIGNAL)
"""Cross-posts count here, but have an analyzer of their own, which needs only one account."""


def link_between(first: Account, second: Account) -> Link:
    """The whole attack on what the accounts hold: pass `account.seen_by(observer)`."""
    return combine(first, second, SIGNALS)


class LinkAnalyzer(Analyzer):
    id = "link"
    title = "Ties between your accounts"
    self_contained = True
    extension = Signal

    def __init__(self, signals: Sequence[Signal] = _OWN_SIGNALS) -> None:
        self._own = tuple(signals)
        self._all = (*signals, crosspost.SIGNAL)
        parts = (
            replace(each.rule, part_of=COMBINED.id, turn=COMBINED.turn + 1) for each in signals
        )
        self.rules = (COMBINED, DISTINCTIVE, *parts)
        self.needs = tuple(dict.fromkeys(kind for signal in self._all for kind in signal.needs))

    def extended(self, extensions: Sequence[Signal]) -> "LinkAnalyzer":
        return LinkAnalyzer((*self._own, *extensions))

    def run(self, scene: Scene) -> list[Finding]:
        pairs = [self._pair(*two, scene) for two in combinations(scene.accounts, 2)]
        online = [a for a in scene.accounts if not a.is_loose_files and a.platform != DRAFT]
        ties = {frozenset(pair.accounts) for pair in pairs if pair.is_tied}
        in_order = sorted(online, key=lambda account: account.order)
        tied = {a: [b for b in in_order if {a.id, b.id} in ties] for a in scene.accounts}
        findings = []
        for pair in pairs:
            known, secret = pair.roles.known, pair.roles.secret
            between = [account for account in tied[secret] if account in tied[known]]
            findings.append(pair.combined(way_to_name(known, tied, past=secret), between))
            findings += pair.singles(self._own)
        if len(online) == 1 and (alone := distinctive(online[0], self._all)):
            findings.append(alone)
        if not findings:
            raise Skip("needs two accounts; give both exports in one scan")
        return findings

    def _pair(self, one: Account, other: Account, scene: Scene) -> Pair:
        roles = Roles.of(one, other, scene)
        link = combine(roles.known, roles.secret, self._all)
        return Pair((one.id, other.id), roles, scene.observer, link)

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return self._chosen(fixes.first_choices, finding, scene)

    def last_resorts(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return self._chosen(fixes.last_choices, finding, scene)

    def _chosen(
        self, choose: Callable[..., Iterable[Fix]], finding: Finding, scene: Scene
    ) -> Iterable[Fix]:
        if finding.rule == DISTINCTIVE.id:
            return ()
        roles = _roles(scene)
        return choose(finding, combine(roles.known, roles.secret, self._all), roles, scene)

    def finishing_fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        if finding.rule != COMBINED.id:
            return ()
        roles = _roles(scene)
        return coincidences(roles.known, roles.secret)

    def habits(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        if finding.rule != TIMING.id:
            return ()
        roles = _roles(scene)
        return filter(None, [shortest_delay(finding, roles.known, roles.secret)])


def _roles(scene: Scene) -> Roles:
    one, other = scene.accounts
    return Roles.of(one, other, scene)
