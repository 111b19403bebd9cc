"""The findings on which friendships bring strangers close, with ratings and without."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from privaudit.analyzers.common.evidence import list_evidence
from privaudit.analyzers.friends.infer import SILENT_YEARS, silent_friends
from privaudit.analyzers.friends.network import FriendNetwork
from privaudit.analyzers.friends.people import NetworkMember
from privaudit.analyzers.friends.rules import RISK
from privaudit.analyzers.friends.supplied import ENOUGH_LABELS, FEWEST_LABELS, RATINGS, Labels
from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.charts import Hub, HubGraph
from privaudit.model.findings import Evidence, Finding, Measure
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import Chat, Person, Relation
from privaudit.model.wording import counted, listed

if TYPE_CHECKING:
    from privaudit.analyzers.friends.ratings import Assessment

_MOST_HUBS = 8
_MOST_NAMED = 3
_FEWEST_STRANGERS = 3
_CONFIDENT_P, _VERY_CONFIDENT_P = 0.025, 0.005
_RATE_MORE = "Run `privaudit label` on this export to rate more people."


def hubs_finding(account: Account, network: FriendNetwork) -> Finding | None:
    total, hubs = len(network.strangers), list(network.strangers_per_friend)
    if total < _FEWEST_STRANGERS:
        return None
    first = set(hubs[:_MOST_NAMED])
    covered = sum(not first.isdisjoint(stranger.through) for stranger in network.strangers)
    records = (
        Evidence(account.id, RecordKind.HOLDING, each.id, time=each.time)
        if isinstance(each, Chat)
        else Evidence.of(account.id, each)
        for each in network.occasions[::-1]
    )
    share = "All" if covered == total else f"{covered:,}"
    return Finding(
        rule=RISK.id,
        severity=Severity.INFO,
        confidence=Confidence.MEDIUM,
        accounts=(account.id,),
        summary=(
            f"{total:,} people who are not your friends on {account.label} appear with someone "
            f"who is. {share} of them {'comes' if covered == 1 else 'come'} through "
            f"{_named(len(first))}."
        ),
        advice=(
            f"Ask {_named(len(first))} not to tag you or pass on your posts from {account.label}, "
            "since many people whom you did not choose are around them.",
            "Run `privaudit label` on this export to rate those people, and learn which "
            "friendships matter most.",
        ),
        evidence=(*records, list_evidence(account)),
        subject="strangers",
        measures={"strangers": total, "friends": len(hubs), "through_top": covered},
        slots=_slots_for(hubs),
        charts=(_hub_chart(network, hubs),),
    )


def blocked_finding(account: Account, network: FriendNetwork) -> Finding | None:
    blocked = [each for each in network.non_friends(Relation.BLOCKED) if each.through]
    bridges = {friend for each in blocked for friend in each.through}
    friends = [friend for friend in network.strangers_per_friend if friend in bridges]
    if not friends:
        return None
    by_name = any(not (each.person.id or each.person.handle) for each in blocked)
    return Finding(
        rule=RISK.id,
        severity=Severity.MEDIUM,
        confidence=Confidence.MEDIUM if by_name else Confidence.HIGH,
        accounts=(account.id,),
        summary=(
            f"{counted(len(blocked), 'person', 'people')} whom you blocked on {account.label} "
            f"{'has' if len(blocked) == 1 else 'have'} appeared with {_named(len(friends))}. "
            "A block does not stop a friend from showing or telling them what you post."
        ),
        advice=(_limit_advice(account, _named(len(friends))),),
        evidence=(list_evidence(account),),
        subject="blocked",
        measures={"blocked": len(blocked), "friends": len(friends)},
        slots=_slots_for(friends),
        revealed={"friends": _shown_names(friends), "blocked": _shown_names(blocked)},
    )


def silent_finding(account: Account, network: FriendNetwork) -> Finding | None:
    if not (silent := silent_friends(account, network)):
        return None
    return Finding(
        rule=RISK.id,
        severity=Severity.INFO,
        confidence=Confidence.LOW,
        accounts=(account.id,),
        summary=(
            f"{len(silent):,} of your {len(network.friends):,} friends on {account.label} can see "
            f"all that you share with friends, but appear in none of the last {SILENT_YEARS} "
            "years' tags, comments or group chats that were checked."
        ),
        advice=(
            _limit_advice(account, "friends with whom you have lost touch"),
            "`privaudit scan --reveal` lists them. Likes and one-to-one messages are not read, so "
            "some may be close to you.",
        ),
        evidence=(list_evidence(account),),
        subject="silent",
        measures={"silent": len(silent), "friends": len(network.friends)},
        revealed={"friends": _shown_names(silent)},
    )


def rated_finding(
    account: Account, network: FriendNetwork, labels: Labels, thresholds: tuple[float, float]
) -> Finding | None:
    if not (saved := len(labels.saved_for(account))):
        return None
    ratings = labels.of(account, (stranger.key for stranger in network.strangers))
    outcome = _assessed(network, tuple(ratings.items()))
    measures: dict[str, Measure] = {"labels": len(ratings), "unmatched": saved - len(ratings)}
    source = f"your {counted(len(ratings), 'rating')} for {account.label}"
    if isinstance(outcome, str):
        summary = f"Friendships could not be compared from {source}: {outcome}."
        if lost := saved - len(ratings):
            summary += (
                f" {lost:,} more match nobody here, as can happen with --since or another --graph."
            )
        return remark(account, "ratings", summary, _RATE_MORE, measures)
    predicts = outcome.error_cut > 0 and outcome.p_value <= _CONFIDENT_P
    measures |= {
        "model": outcome.model if predicts else None,
        "error_cut": round(outcome.error_cut, 2),
        "p_value": round(outcome.p_value, 4),
    }
    level = risk_label(outcome.raised_share, thresholds)
    if predicts and outcome.risky and level > min(RATINGS):
        return _risky_finding(account, network, outcome, level, measures)
    summary = (
        f"By {source}, no group of friends clearly brings riskier strangers than the others"
        if predicts
        else f"Knowing the mutual friends does not predict {source} clearly better than guessing, "
        "so no friend is named"
    )
    summary += (
        f". A difference is easily missed with fewer than {ENOUGH_LABELS} ratings."
        if len(ratings) < ENOUGH_LABELS
        else ". This check often misses a small group, so go by your own doubts too."
    )
    finding = remark(account, "ratings", summary, _RATE_MORE, measures)
    return replace(finding, revealed={"ranking": _shown_names(outcome.ranking)})


def risk_label(raised_share: float, thresholds: tuple[float, float]) -> int:
    """1 (not risky), 2 (risky) or 3 (very risky), as Akcora et al. define it."""
    return 1 + sum(raised_share >= threshold for threshold in thresholds)


def remark(
    account: Account, subject: str, summary: str, step: str, measures: dict[str, Measure]
) -> Finding:
    """Says that something which the user supplied led to no verdict."""
    return Finding(
        rule=RISK.id,
        severity=Severity.INFO,
        confidence=Confidence.LOW,
        accounts=(account.id,),
        summary=summary,
        advice=(step,),
        subject=subject,
        measures=measures,
    )


@lru_cache(maxsize=2)
def _assessed(network: FriendNetwork, ratings: tuple[tuple[int, int], ...]) -> "Assessment | str":
    if len(ratings) < FEWEST_LABELS:
        return f"it takes at least {FEWEST_LABELS}"
    from privaudit.analyzers.friends.ratings import Undecidable, assess

    try:
        return assess(network, dict(ratings))
    except Undecidable as reason:
        return str(reason)


def _risky_finding(
    account: Account,
    network: FriendNetwork,
    outcome: "Assessment",
    level: int,
    measures: dict[str, Measure],
) -> Finding:
    friends = outcome.risky
    summary = (
        f"You rated strangers as riskier when they come through {_named(len(friends))} on "
        f"{account.label}: by about {outcome.shift:.1f} on your scale of 1 to 3, which "
        f"counts as {RATINGS[level]}."
    )
    if len(friends) > 1:
        summary += " This is about the group as a whole, not any one friend."
    measures |= {
        "risk_label": RATINGS[level],
        "friends": len(friends),
        "shift": round(outcome.shift, 2),
        "shift_error": round(outcome.shift_error, 2),
    }
    if removed := [each for each in network.non_friends(Relation.REMOVED) if each.through]:
        hits = sum(2 * len(each.through & {*friends}) > len(each.through) for each in removed)
        chance = len(removed) * len(friends) / len(outcome.ranking)
        summary += (
            f" Of {counted(len(removed), 'friend')} whom you removed, {hits:,} appeared mostly "
            f"with them; chance would give {chance:.1f}."
        )
        measures |= {
            "removed": len(removed),
            "removed_risky": hits,
            "removed_chance": round(chance, 1),
        }
    return Finding(
        rule=RISK.id,
        severity=Severity.MEDIUM if level == max(RATINGS) else Severity.LOW,
        confidence=Confidence.HIGH if outcome.p_value <= _VERY_CONFIDENT_P else Confidence.MEDIUM,
        accounts=(account.id,),
        summary=summary,
        advice=(
            _limit_advice(account, _named(len(friends))),
            "`privaudit scan --reveal` lists the whole group. Leave out those whom you trust.",
        ),
        evidence=(list_evidence(account),),
        subject="ratings",
        measures=measures,
        slots=_slots_for(friends),
        revealed={"friends": _shown_names(friends), "ranking": _shown_names(outcome.ranking)},
        charts=(_hub_chart(network, friends),),
    )


def _slots_for(friends: Sequence[NetworkMember]) -> dict[str, Person]:
    return {f"friend{n}": friend.person for n, friend in enumerate(friends[:_MOST_HUBS])}


def _named(count: int) -> str:
    """The first slots of `_slots_for`, as "A, B, C and 4 others"."""
    names = [f"{{friend{n}}}" for n in range(min(count, _MOST_NAMED))]
    if count > len(names):
        names.append(counted(count - len(names), "other"))
    return listed(names)


def _hub_chart(network: FriendNetwork, friends: Sequence[NetworkMember]) -> HubGraph:
    hubs = (
        Hub(f"{{friend{n}}}", network.strangers_per_friend.get(friend, 0))
        for n, friend in enumerate(friends[:_MOST_HUBS])
    )
    return HubGraph("Strangers seen with each friend", tuple(hubs), "strangers")


def _limit_advice(account: Account, whom: str) -> str:
    if account.platform == "facebook":
        return (
            f"On {account.label}, add {whom} to your Restricted list, so that they stay friends "
            "but see only your public posts."
        )
    return f"On {account.label}, keep where you live, work and go out of what {whom} can see."


def _shown_names(members: Sequence[NetworkMember]) -> list[str]:
    return [member.shown for member in members]
