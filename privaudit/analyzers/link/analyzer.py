"""Compares every pair of the user's accounts, by every signal."""

from itertools import combinations

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.link import (
    captions,
    contacts,
    crosspost,
    language,
    location,
    photo,
    profile,
)
from privaudit.analyzers.link.findings import COMBINED, DISTINCTIVE, Pair, distinctive
from privaudit.analyzers.link.infer import Link, combine
from privaudit.analyzers.link.timing import comparing as timing
from privaudit.model.account import Account
from privaudit.model.findings import Finding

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
    rules = (COMBINED, DISTINCTIVE, *(signal.rule for signal in _OWN_SIGNALS))
    needs = tuple(dict.fromkeys(kind for signal in SIGNALS for kind in signal.needs))

    def run(self, scene: Scene) -> list[Finding]:
        pairs = [
            Pair(*two, scene.observer, link_between(*two))
            for two in combinations(scene.accounts, 2)
        ]
        tied = {frozenset((pair.first, pair.second)) for pair in pairs if pair.is_tied}
        online = [account for account in scene.accounts if not account.is_loose_files]
        findings = []
        for pair in pairs:
            between = [a for a in online if {a, pair.first} in tied and {a, pair.second} in tied]
            findings += [pair.combined(between), *pair.singles(_OWN_SIGNALS)]
        if len(online) == 1 and (alone := distinctive(online[0], SIGNALS)):
            findings.append(alone)
        if not findings:
            raise Skip("needs two accounts; give both exports in one scan")
        return findings
