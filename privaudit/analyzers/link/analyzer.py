"""Compares every pair of the user's accounts, by every signal."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec.structs import replace

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.link import (
    captions,
    contacts,
    crosspost,
    language,
    photo,
    profile,
)
from privaudit.analyzers.link.findings import COMBINED, DISTINCTIVE, Pair, distinctive
from privaudit.analyzers.link.fixes import coincidences, link_fixes
from privaudit.analyzers.link.infer import Link, combine
from privaudit.analyzers.link.location import comparing as location
from privaudit.analyzers.link.signal import Signal
from privaudit.analyzers.link.timing import comparing as timing
from privaudit.analyzers.link.timing.fixes import shortest_delay
from privaudit.model.account import Account
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix

_OWN_SIGNALS = tuple(
    module.SIGNAL for module in (location, timing, language, captions, profile, photo, contacts)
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
        pairs = [
            Pair(*two, scene.observer, combine(*two, self._all))
            for two in combinations(scene.accounts, 2)
        ]
        tied = {frozenset((pair.first, pair.second)) for pair in pairs if pair.is_tied}
        online = [account for account in scene.accounts if not account.is_loose_files]
        findings = []
        for pair in pairs:
            between = [a for a in online if {a, pair.first} in tied and {a, pair.second} in tied]
            findings += [pair.combined(between), *pair.singles(self._own)]
        if len(online) == 1 and (alone := distinctive(online[0], self._all)):
            findings.append(alone)
        if not findings:
            raise Skip("needs two accounts; give both exports in one scan")
        return findings

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        if finding.rule == DISTINCTIVE.id:
            return ()
        first, second = scene.accounts
        return link_fixes(finding, combine(first, second, self._all), scene)

    def finishing_fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return coincidences(scene) if finding.rule == COMBINED.id else ()

    def habits(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        wait = shortest_delay(finding, scene) if finding.rule == timing.TIMING.id else None
        return [wait] if wait else ()
