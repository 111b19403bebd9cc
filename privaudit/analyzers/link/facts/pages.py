"""The web pages that two accounts both link to."""

import math
import re
from collections import defaultdict
from itertools import product

from privaudit.analyzers.link.captions import CopiedText
from privaudit.analyzers.link.facts.personal import SharedFact
from privaudit.analyzers.link.profile.estimated import bare_link
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Evidence
from privaudit.model.records import Post, PostKind

_ADDRESS = re.compile(r"https?://[^\s<>()\[\]]*[\w/]")
# Estimated log ratios. Strangers share the news too, and the more so the more they link to.
_FOR_SAME_DAYS, _FOR_PAGE = 6.0, 4.0
_PAIRS_PER_CHANCE = 500
_MOST_PAGES, _MOST_POSTS = 4, 10


@derived_from("placeless_posts")
def _posts_by_page(account: Account) -> dict[str, list[Post]]:
    """Without sites' front pages, which say little."""
    found = defaultdict(list)
    for post in account.placeless_posts:
        if post.kind is not PostKind.REPOST:
            for page in {*map(bare_link, (*post.links, *_ADDRESS.findall(post.text)))}:
                if "/" in page:
                    found[page].append(post)
    return dict(found)


def shared_pages(first: Account, second: Account) -> list[SharedFact]:
    """The most telling first."""
    mine, theirs = _posts_by_page(first), _posts_by_page(second)
    by_chance = math.log1p(len(mine) * len(theirs) / _PAIRS_PER_CHANCE)
    found = []
    for page in mine.keys() & theirs.keys():
        pairs = product(mine[page][-_MOST_POSTS:], theirs[page][-_MOST_POSTS:])
        is_together = any(CopiedText(*pair).is_same_occasion for pair in pairs)
        if (weight := (_FOR_SAME_DAYS if is_together else _FOR_PAGE) - by_chance) > 0:
            sides = ((second, theirs), (first, mine))
            posts = (Evidence.of(owner.id, post) for owner, own in sides for post in own[page])
            found.append(SharedFact(weight, page, tuple(posts)))
    return sorted(found, key=lambda each: (-each.weight, each.value))[:_MOST_PAGES]
