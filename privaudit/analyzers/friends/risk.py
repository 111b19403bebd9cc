"""The findings on single friendships that need no ratings."""

from collections.abc import Sequence

from privaudit.analyzers.common.evidence import list_evidence
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.friends.network import Network
from privaudit.analyzers.friends.people import Member
from privaudit.analyzers.friends.rules import RISK
from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.charts import Hub, HubGraph
from privaudit.model.findings import Evidence, Finding
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import Chat, Person, Relation
from privaudit.model.wording import counted, listed

MOST_HUBS = 8
_MOST_NAMED = 3
_FEWEST_STRANGERS = 3
_SILENT_YEARS = 3
_FEWEST_ACTIVE_FRIENDS = 3
_YEAR = 365.25 * DAY


def slots_for(friends: Sequence[Member]) -> dict[str, Person]:
    return {f"friend{n}": friend.person for n, friend in enumerate(friends[:MOST_HUBS])}


def named(count: int) -> str:
    """The first slots of `slots_for`, as "A, B, C and 4 others"."""
    names = [f"{{friend{n}}}" for n in range(min(count, _MOST_NAMED))]
    return listed(names + [counted(count - len(names), "other")] * (count > len(names)))


def hub_chart(network: Network, friends: Sequence[Member]) -> HubGraph:
    hubs = (
        Hub(f"{{friend{n}}}", network.strangers_per_friend.get(friend, 0))
        for n, friend in enumerate(friends[:MOST_HUBS])
    )
    return HubGraph("Strangers seen with each friend", tuple(hubs), "strangers")


def limit_advice(account: Account, whom: str) -> str:
    if account.platform == "facebook":
        return (
            f"On {account.label}, add {whom} to your Restricted list, so that they stay friends "
            "but see only your public posts."
        )
    return f"On {account.label}, keep where you live, work and go out of what {whom} can see."


def hubs_finding(account: Account, network: Network) -> Finding | None:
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
            f"{named(len(first))}."
        ),
        advice=(
            f"Ask {named(len(first))} not to tag you or pass on your posts from {account.label}, "
            "since many people whom you did not choose are around them.",
            "Run `privaudit label` on this export to rate those people, and learn which "
            "friendships matter most.",
        ),
        evidence=(*records, list_evidence(account)),
        subject="strangers",
        measures={"strangers": total, "friends": len(hubs), "through_top": covered},
        slots=slots_for(hubs),
        charts=(hub_chart(network, hubs),),
    )


def blocked_finding(account: Account, network: Network) -> Finding | None:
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
            f"{'has' if len(blocked) == 1 else 'have'} appeared with {named(len(friends))}. "
            "A block does not stop a friend from showing or telling them what you post."
        ),
        advice=(limit_advice(account, named(len(friends))),),
        evidence=(list_evidence(account),),
        subject="blocked",
        measures={"blocked": len(blocked), "friends": len(friends)},
        slots=slots_for(friends),
        revealed={"friends": shown_names(friends), "blocked": shown_names(blocked)},
    )


def silent_finding(account: Account, network: Network) -> Finding | None:
    """The years count back from the last sign of any friend, since analyzers have no clock."""
    cutoff = (
        max((friend.last_seen for friend in network.friends), default=0) - _SILENT_YEARS * _YEAR
    )
    active = sum(friend.last_seen > max(cutoff, 0) for friend in network.friends)
    silent = [
        friend
        for friend in network.friends
        if (since := friend.relations.get(Relation.FRIEND))
        and max(since, friend.last_seen) < cutoff
    ]
    # A short export, or one without tags, comments or chats, would make everybody look silent.
    goes_back = any(post.time and post.time <= cutoff for post in account.posts)
    if not (silent and goes_back and active >= _FEWEST_ACTIVE_FRIENDS):
        return None
    return Finding(
        rule=RISK.id,
        severity=Severity.INFO,
        confidence=Confidence.LOW,
        accounts=(account.id,),
        summary=(
            f"{len(silent):,} of your {len(network.friends):,} friends on {account.label} can see "
            f"all that you share with friends, but appear in none of the last {_SILENT_YEARS} "
            "years' tags, comments or group chats that were checked."
        ),
        advice=(
            limit_advice(account, "friends with whom you have lost touch"),
            "`privaudit scan --reveal` lists them. Likes and one-to-one messages are not read, so "
            "some may be close to you.",
        ),
        evidence=(list_evidence(account),),
        subject="silent",
        measures={"silent": len(silent), "friends": len(network.friends)},
        revealed={"friends": shown_names(silent)},
    )


def shown_names(members: Sequence[Member]) -> list[str]:
    return [member.shown for member in members]
