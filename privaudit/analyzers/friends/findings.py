"""The findings on how far posts reach, and on what the friend list tells of the owner."""

from collections.abc import Iterator

from privaudit.analyzers.common.evidence import list_evidence
from privaudit.analyzers.friends.infer import (
    TRAIT_NOUNS,
    Exposure,
    confidence_of,
    exposure_in,
    trait_probability,
    vote,
)
from privaudit.analyzers.friends.network import FriendNetwork
from privaudit.analyzers.friends.rules import REACH, TRAITS
from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.findings import Evidence, Finding, Secret
from privaudit.model.levels import Audience, Confidence, Observer, Severity
from privaudit.model.records import Relation
from privaudit.model.wording import counted, folded, listed

_SETTING_WORDS = {"future_posts": "your new posts", "tagged_posts": "posts that you are tagged in"}


def reach_finding(account: Account, network: FriendNetwork) -> Finding | None:
    if any(Relation.FRIEND in friend.relations for friend in network.friends):
        return _friends_of_friends(account, network, exposure_in(account, network))
    return _followers(account, network)


def open_settings_finding(account: Account, network: FriendNetwork) -> Finding | None:
    """A finding of its own, since hiding the friend list does not close these settings."""
    names = exposure_in(account, network).open_settings
    if not names:
        return None
    opened = listed([_SETTING_WORDS[name] for name in names])
    return Finding(
        rule=REACH.id,
        severity=Severity.MEDIUM,
        confidence=Confidence.HIGH,
        accounts=(account.id,),
        summary=(
            f"{account.label} shows {opened} to friends of friends. "
            "A stranger needs only one of your friends to accept their request."
        ),
        advice=(
            f"In the privacy settings of {account.label}, show {opened} to Friends only, "
            "so that strangers cannot get in through a friend.",
        ),
        evidence=tuple(Evidence(account.id, RecordKind.SETTING, name) for name in names),
        subject="settings",
        measures={"open_settings": len(names)},
    )


def _friends_of_friends(account: Account, network: FriendNetwork, found: Exposure) -> Finding:
    (low, high), posts = found.reach, found.widened_posts
    summary = (
        f"Your {counted(found.friends, 'friend')} on {account.label} "
        f"{'has' if found.friends == 1 else 'have'} an estimated {low:,} to {high:,} friends of "
        "their own."
    )
    advice = [f"On {account.label}, share with your friends only, never with friends of friends."]
    if posts:
        summary += (
            f" Tags on {counted(len(posts), 'post')} can let in {found.tag_reach[0]:,} to "
            f"{found.tag_reach[1]:,} of them, even where you chose Friends."
        )
        advice.insert(
            0,
            f"Remove the tags from {counted(len(posts), 'post')} in {account.label}, starting with "
            "any that show a place, so that your friends' friends cannot see them.",
        )
    requests = len(network.non_friends(Relation.REQUEST_RECEIVED))
    if requests:
        advice.append(f"Decline any of your {counted(requests, 'waiting request')} from strangers.")
    telling = sorted(posts, key=lambda post: (not post.place, -(post.time or 0)))
    return Finding(
        rule=REACH.id,
        severity=Severity.LOW if posts else Severity.INFO,
        confidence=Confidence.LOW,
        accounts=(account.id,),
        summary=summary,
        advice=tuple(advice),
        evidence=(
            *(Evidence.of(account.id, post) for post in telling),
            list_evidence(account),
        ),
        subject="audience",
        measures={
            "friends": found.friends,
            "reach_low": low,
            "reach_high": high,
            "estimate": True,
            "tagged_posts": len(posts),
            "followers": len(network.non_friends(Relation.FOLLOWER)),
        }
        | ({"requests": requests} if requests else {}),
    )


def _followers(account: Account, network: FriendNetwork) -> Finding | None:
    unreturned = len(network.non_friends(Relation.FOLLOWER))
    # Without the list of those followed, every follower would look like a stranger.
    if not unreturned or not any(c.relation is Relation.FOLLOWING for c in account.contacts):
        return None
    is_closed = any(post.visibility.audience is Audience.CONTACTS for post in account.posts)
    effect = (
        "They see what you keep for followers"
        if is_closed
        else "Making the account private would not remove them"
    )
    return Finding(
        rule=REACH.id,
        severity=Severity.LOW if is_closed else Severity.INFO,
        confidence=Confidence.HIGH,
        accounts=(account.id,),
        summary=(
            f"{account.label} has {counted(unreturned, 'follower')} whom you do not follow back. "
            f"{effect}."
        ),
        advice=(f"Go through the followers of {account.label}, and remove any you do not know.",),
        evidence=(list_evidence(account),),
        subject="followers",
        measures={"friends": len(network.friends), "followers": unreturned},
    )


def trait_findings(
    account: Account, network: FriendNetwork, observer: Observer
) -> Iterator[Finding]:
    profiles = [friend.profile for friend in network.friends]
    for kind, noun in TRAIT_NOUNS.items():
        if not (found := vote(profiles, kind)):
            continue
        probability = trait_probability(found, kind)
        if not (confidence := confidence_of(found, probability)):
            continue
        # The archive holds the whole profile, shown or not.
        shown = account.seen_by(min(observer, Observer.CONTACTS, key=lambda each: each.rank))
        is_news = folded(found.value) not in map(folded, shown.values(kind))
        severity = Severity.LOW if confidence is Confidence.LOW else Severity.MEDIUM
        yield Finding(
            rule=TRAITS.id,
            severity=severity if is_news else Severity.INFO,
            confidence=confidence,
            accounts=(account.id,),
            summary=(
                f"{found.sharing:,} of your {found.friends:,} contacts on {account.label} share "
                f"{{value}}. Whoever sees that list can guess that it is your {noun} too, even "
                "if your profile hides it."
            ),
            advice=(
                f"On {account.label}, hide your list of contacts if you can, so that it "
                f"does not point to your {noun}.",
            ),
            evidence=(list_evidence(account),),
            subject=kind.value,
            identity=folded(found.value),
            threat=f"guess your {noun} from your contacts",
            measures={
                "sharing": found.sharing,
                "stating": found.stating,
                "probability": round(min(probability, 0.99), 2),
            },
            slots={"value": Secret(found.value, f"one {noun}")},
            revealed={"value": found.value},
        )
