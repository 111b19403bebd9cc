"""Reports each account's reach, the friendships behind it, and what its friend list tells."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.friends.findings import (
    open_settings_finding,
    reach_finding,
    trait_findings,
)
from privaudit.analyzers.friends.fixes import friend_fixes
from privaudit.analyzers.friends.network import FriendNetwork, network_of, networks_of
from privaudit.analyzers.friends.risk_findings import (
    blocked_finding,
    hubs_finding,
    rated_finding,
    remark,
    silent_finding,
)
from privaudit.analyzers.friends.rules import REACH, RISK, TRAITS
from privaudit.analyzers.friends.supplied import DEFAULT_THRESHOLDS
from privaudit.model.account import Account
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix
from privaudit.model.levels import Observer
from privaudit.model.records import FieldKind
from privaudit.model.wording import folded

_NOTABLY_MORE = 1.25


class Friends(Analyzer):
    id = "friends"
    title = "Friends of friends"
    rules = (REACH, RISK, TRAITS)
    needs = ("contacts", "posts", "photos", "chats", "settings", "profile")
    # Only the archive observer has the graph and the ratings, even if no record is private.
    depends_on_observer = True

    def run(self, scene: Scene) -> list[Finding]:
        given = scene.supplied if scene.observer is Observer.ARCHIVE else {}
        networks = networks_of(scene.accounts, given.get("graph"))
        findings = [
            finding
            for account, network in zip(scene.accounts, networks, strict=True)
            for finding in _findings(account, network, scene.observer, given)
            if finding
        ]
        findings += _unused(scene, networks, given)
        if not findings and not any(network.friends for network in networks):
            raise Skip("no list of friends, or of both followers and following, was found")
        return findings

    def confirm(self, finding: Finding, everything: Scene) -> str | None:
        if finding.rule != TRAITS.id:
            return None
        account = next(each for each in everything.accounts if each.id in finding.accounts)
        own = [*map(folded, account.values(FieldKind(finding.subject)))]
        if not own:
            return None
        agrees = folded(finding.revealed["value"]) in own
        return f"Your own profile {'agrees' if agrees else 'names a different one'}."

    def same(self, wider: Finding, narrower: Finding) -> bool:
        """Not if the narrower observer sees many more people, as group chats or a graph show."""
        sizes = (
            (float(wider.measures.get(name) or 0), float(narrower.measures.get(name) or 0))
            for name in ("strangers", "reach_high", "requests")
        )
        return (
            super().same(wider, narrower)
            and wider.revealed.get("value") == narrower.revealed.get("value")
            and all(more <= known * _NOTABLY_MORE for known, more in sizes)
        )

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return friend_fixes(finding)


def _findings(
    account: Account, network: FriendNetwork, observer: Observer, given: Mapping[str, Any]
) -> Iterator[Finding | None]:
    yield open_settings_finding(account, network)
    yield reach_finding(account, network)
    yield from trait_findings(account, network, observer)
    yield blocked_finding(account, network)
    if labels := given.get("labels"):
        thresholds = given.get("risk_thresholds", DEFAULT_THRESHOLDS)
        yield rated_finding(account, network, labels, thresholds)
    yield hubs_finding(account, network)
    # Only the archive shows when a friendship began, and all that happened since.
    if observer is Observer.ARCHIVE:
        yield silent_finding(account, network)


def _unused(
    scene: Scene, networks: list[FriendNetwork], given: Mapping[str, Any]
) -> Iterator[Finding]:
    """Remarks on each file that the user named and that fits no account."""
    plain = map(network_of, scene.accounts)
    if "graph" in given and [*map(_size, networks)] == [*map(_size, plain)]:
        summary = "Your --graph file adds nothing to what is known of your friends."
        step = "In the graph file, write your friends as the export does, or join them to `me`."
        yield remark(scene.accounts[0], "graph", summary, step, {})
    if given.get("labels_named") and not any(map(given["labels"].saved_for, scene.accounts)):
        summary = "Your --labels file holds no ratings for these accounts, so none were used."
        yield remark(
            scene.accounts[0], "ratings", summary, "Run `privaudit label` on this export.", {}
        )


def _size(network: FriendNetwork) -> int:
    return sum(1 + len(member.through) + len(member.profile) for member in network.members)
