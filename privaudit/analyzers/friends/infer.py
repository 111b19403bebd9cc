"""What the network shows without ratings: reach, silent friends, and the owner's own traits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from privaudit.analyzers.common.fitted import Features, load_models
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.friends.network import FriendNetwork
from privaudit.analyzers.friends.people import NetworkMember
from privaudit.analyzers.friends.supplied import Profile
from privaudit.model.account import Account
from privaudit.model.levels import Audience, Confidence
from privaudit.model.records import FieldKind, Post, Relation
from privaudit.model.wording import folded

MODELS = Path(__file__).with_name("models.json")
TRAIT_NOUNS = {
    FieldKind.EMPLOYER: "employer",
    FieldKind.SCHOOL: "school",
    FieldKind.HOMETOWN: "hometown",
    FieldKind.CITY: "town",
}
SILENT_YEARS = 3
_FEWEST_ACTIVE_FRIENDS = 3
_FEWEST_SHARING = 3
_NO_VALUE = frozenset(
    {"-", "?", "n/a", "na", "none", "null", "unknown", "freelance", "self-employed", "retired"}
)
_BOUNDS = ((0.8, Confidence.HIGH), (0.6, Confidence.MEDIUM), (0.4, Confidence.LOW))
# Ugander et al. (2011): 100 friends give 27,500 friends of friends, or 40,300 counting repeats,
# and the median user has 99 friends. The range runs from friends who are all median users, with
# that overlap, to average friends with no overlap.
_LOW_PER_FRIEND = 99 * 27_500 / 40_300
_HIGH_PER_FRIEND = 40_300 / 100
_POST_SETTINGS = ("future_posts", "tagged_posts")
_PLATFORMS_WHERE_TAGS_WIDEN = ("facebook",)


@dataclass(frozen=True, repr=False)
class Exposure:
    friends: int
    reach: tuple[int, int]
    """An estimated range for the friends of those friends."""
    open_settings: tuple[str, ...]
    """The settings that show posts to friends of friends."""
    widened_posts: tuple[Post, ...]
    """Posts that a tag may show to a friend's friends. Those stated to be public are not."""
    tag_reach: tuple[int, int]
    """An estimated range for the friends of the friends tagged in them."""


def exposure_in(account: Account, network: FriendNetwork) -> Exposure:
    friends = network.friends
    listed = sum(Relation.FRIEND in friend.relations for friend in friends)
    tags = network.tags if account.platform in _PLATFORMS_WHERE_TAGS_WIDEN else ()
    widened = [(post, tagged) for post, tagged in tags if _can_widen(post)]
    chosen = {each.name for each in account.settings if each.value == "friends_of_friends"}
    return Exposure(
        friends=len(friends),
        reach=_estimate(listed, len(network.strangers)),
        open_settings=tuple(name for name in _POST_SETTINGS if name in chosen),
        widened_posts=tuple(post for post, _ in widened),
        tag_reach=_estimate(len({friend for _, tagged in widened for friend in tagged}), 0),
    )


def _can_widen(post: Post) -> bool:
    audience = post.visibility.audience
    return audience is Audience.CONTACTS or (
        audience is Audience.PUBLIC and post.visibility.assumed
    )


def _estimate(friends: int, seen: int) -> tuple[int, int]:
    """A range for the friends of so many friends, to two figures and never below `seen`."""
    low, high = (
        int(float(f"{friends * rate:.2g}")) for rate in (_LOW_PER_FRIEND, _HIGH_PER_FRIEND)
    )
    return max(low, seen), max(high, seen)


def silent_friends(account: Account, network: FriendNetwork) -> list[NetworkMember]:
    """Long-standing friends who appear nowhere in the years before the last sign of any friend."""
    latest = max((friend.last_seen for friend in network.friends), default=0)
    cutoff = latest - SILENT_YEARS * 365.25 * DAY
    active = sum(friend.last_seen > max(cutoff, 0) for friend in network.friends)
    # A short export, or one without tags, comments or chats, would make everybody look silent.
    goes_back = any(post.time and post.time <= cutoff for post in account.posts)
    if not goes_back or active < _FEWEST_ACTIVE_FRIENDS:
        return []
    return [
        friend
        for friend in network.friends
        if (since := friend.relations.get(Relation.FRIEND))
        and max(since, friend.last_seen) < cutoff
    ]


@dataclass(frozen=True, repr=False)
class Vote:
    value: str
    sharing: int
    runner_up: int
    stating: int
    friends: int


def vote(profiles: Sequence[Profile], kind: FieldKind) -> Vote | None:
    """The value that most friends share, if any states one."""
    stated = [{folded(value): value for value in sorted(p[kind])} for p in profiles if kind in p]
    counts = Counter(key for values in stated for key in values if key not in _NO_VALUE)
    if not counts:
        return None
    (key, sharing), *others = counts.most_common(2)
    spelling = next(values[key] for values in stated if key in values)
    return Vote(spelling, sharing, others[0][1] if others else 0, len(stated), len(profiles))


def features_of(votes: Iterable[Vote]) -> Features:
    sharing, second, stating, friends = np.array(
        [(each.sharing, each.runner_up, each.stating, each.friends) for each in votes], float
    ).T
    return {
        "share_of_stating": np.log(sharing / (stating + 1)),
        "share_of_friends": np.log(sharing / (friends + 1)),
        "lead": (sharing - second) / (sharing + 1),
    }


def confidence_of(found: Vote, probability: float) -> Confidence | None:
    if found.sharing < _FEWEST_SHARING or found.sharing == found.runner_up:
        return None
    return next((level for bound, level in _BOUNDS if probability >= bound), None)


def trait_probability(found: Vote, kind: FieldKind) -> float:
    """The chance that the owner shares the value."""
    return float(load_models(MODELS)[kind].probability(features_of([found]))[0])
