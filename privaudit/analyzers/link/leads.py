"""Finds what in an account's posts and profile leads to another of its owner's accounts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from privaudit.analyzers.link.services import Service, Target, service_of_app, target_of
from privaudit.model.account import Account
from privaudit.model.findings import Evidence
from privaudit.model.records import FieldKind, Post, PostKind

_CALLED_OWN = re.compile(
    r"\b(?:follow|find|add) me\b|\bmy (?:new |other )?(?:account|profile|page|channel|insta|ig\b)",
    re.IGNORECASE,
)
_ADDRESS_IN_TEXT = re.compile(r"(?<![\w.@-])(?:[\w-]+\.)+[a-z]{2,}/[^\s,;)]*", re.IGNORECASE)


class Lead(NamedTuple):
    service: Service
    evidence: Evidence
    handle: str
    is_sure: bool
    """False for a guess from wording, and for an app's name without a link."""
    by_app: bool = False


def usernames(account: Account) -> set[str]:
    names = account.values(FieldKind.USERNAME) + account.values(FieldKind.FORMER_USERNAME)
    return {name.lower().removeprefix("@") for name in names}


class LeadSearch:
    def __init__(self, account: Account, audited: set[tuple[str, str]]) -> None:
        self._account = account
        self._names = usernames(account)
        self._known = set(audited)

    def _is_elsewhere(self, target: Target) -> bool:
        return target.service.id != self._account.platform or target.handle not in self._names

    def _is_own(self, target: Target) -> bool:
        return target.handle in self._names or (target.service.id, target.handle) in self._known

    def _targets(self, links: list[str] | tuple[str, ...]) -> list[Target]:
        return [target for target in map(target_of, links) if target and self._is_elsewhere(target)]

    def in_profile(self) -> Iterator[Lead]:
        for field in self._account.profile:
            if field.kind not in (FieldKind.LINK, FieldKind.BIO):
                continue
            evidence = Evidence.of(self._account.id, field)
            for target in self._targets(_ADDRESS_IN_TEXT.findall(field.value + "/")):
                is_website = target.is_profile and field.kind is FieldKind.LINK
                if is_sure := is_website or self._is_own(target):
                    self._known.add((target.service.id, target.handle))
                if is_sure or target.is_profile:
                    yield Lead(target.service, evidence, target.handle, is_sure)

    def in_posts(self) -> Iterator[Lead]:
        for post in reversed(self._account.posts):
            app = service_of_app(post.app)
            if (post.links or app) and post.kind is not PostKind.REPOST:
                yield from self._in_post(post, app)

    def _in_post(self, post: Post, app: Service | None) -> Iterator[Lead]:
        targets = self._targets(post.links)
        if app and app.id != self._account.platform:
            there = [target for target in targets if target.service is app]
            # An app can also pass on somebody else's page, so its handle is not taken on trust.
            handle = next((target.handle for target in there if self._is_own(target)), "")
            yield Lead(app, Evidence.of(self._account.id, post), handle, bool(there), by_app=True)
            targets = [target for target in targets if target.service is not app]
        for target in targets:
            is_own = self._is_own(target)
            if is_own or (target.is_profile and _CALLED_OWN.search(post.text)):
                evidence = Evidence.of(self._account.id, post)
                yield Lead(target.service, evidence, target.handle, is_own)
