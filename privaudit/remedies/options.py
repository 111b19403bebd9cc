"""Turns the fixes that an analyzer offers into what the user can do on each platform."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from privaudit.model.account import Account, derived_from
from privaudit.model.actions import Action, RecordKind, offer_for
from privaudit.model.findings import Evidence
from privaudit.model.fixes import Fix
from privaudit.model.records import Post
from privaudit.remedies.edits import names_its_place

GROWTH = 4
"""A divisible fix is tried on 1 record, then on this many times more."""


@dataclass(frozen=True, eq=False)
class Option:
    wanted: Fix
    fixes: tuple[Fix, ...]
    """What achieves it on the account's platform."""

    @property
    def cost(self) -> float:
        return sum(fix.cost for fix in self.fixes)


class OptionFinder:
    def __init__(self, accounts: Iterable[Account], barred: Collection[Action] = ()) -> None:
        self._accounts = {account.id: account for account in accounts}
        self._barred = barred

    def by_cost(self, wanted: Iterable[Fix]) -> list[Option]:
        """Ties go by the account itself, so the order of the exports does not matter."""
        fixes = (each for fix in wanted for each in self._with_fallback(fix))
        options = filter(None, (self.of(part) for fix in fixes for part in _parts(fix)))
        return sorted(options, key=lambda o: (o.cost, self._accounts[o.wanted.account].order))

    def _with_fallback(self, fix: Fix) -> Iterator[Fix]:
        """A caption that a platform shows goes only with its photo."""
        yield fix
        if fix.action is Action.STRIP and not self._accounts[fix.account].is_loose_files:
            yield replace(fix, action=Action.DELETE)

    def of(self, wanted: Fix) -> Option | None:
        account = self._accounts[wanted.account]
        ways = (
            Option(wanted, tuple(fixes))
            for fixes in _ways(wanted, account)
            if fixes and all(self._is_allowed(fix, account) for fix in fixes)
        )
        return min(ways, key=lambda option: option.cost, default=None)

    def _is_allowed(self, fix: Fix, account: Account) -> bool:
        kinds = {item.kind for item in fix.records} or [None]
        is_offered = all(offer_for(account.offers, fix.action, kind) for kind in kinds)
        return is_offered and fix.action not in self._barred


def _parts(fix: Fix) -> Iterator[Fix]:
    count = 1
    while fix.divisible and count < len(fix.ids):
        yield fix.first(count)
        count *= GROWTH
    yield fix


def _ways(fix: Fix, account: Account) -> Iterator[list[Fix]]:
    """A record that cannot be edited on its platform is taken down."""

    def on(action: Action, records: Iterable[Evidence]) -> list[Fix]:
        if action is Action.DELETE:
            records = _with_posts_for_photos(records, account)
        chosen = tuple(dict.fromkeys(records))
        return [replace(fix, action=action, records=chosen)] if chosen else []

    if not fix.records:
        yield [fix]
        return
    kinds = {item.kind for item in fix.records}
    editable = {kind for kind in kinds if offer_for(account.offers, fix.action, kind)}
    yield [
        *on(fix.action, (item for item in fix.records if item.kind in editable)),
        *on(Action.DELETE, (item for item in fix.records if item.kind not in editable)),
    ]
    if fix.action is Action.UNLOCATE and offer_for(account.offers, Action.UNLOCATE_ALL, None):
        # The setting leaves a post's text, and tracks, as they are.
        named = _naming_a_place(account)
        kept = (i for i in fix.records if i.record in named or i.kind is RecordKind.TRACK)
        yield [*on(Action.UNLOCATE_ALL, fix.records), *on(Action.DELETE, kept)]


@derived_from("posts")
def _naming_a_place(account: Account) -> frozenset[str]:
    return frozenset(post.id for post in account.posts if post.place and names_its_place(post))


@derived_from("posts")
def _post_by_photo(account: Account) -> dict[str, Post]:
    return {photo: post for post in account.posts for photo in post.photos}


def _with_posts_for_photos(records: Iterable[Evidence], account: Account) -> Iterator[Evidence]:
    """Platforms take down a post, not one of its photos."""
    for item in records:
        post = _post_by_photo(account).get(item.record) if item.kind is RecordKind.PHOTO else None
        yield Evidence.of(account.id, post) if post else item
