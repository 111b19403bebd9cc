"""An account with a later start, another audience, or its posts sent later."""

import random
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from privaudit.model.account import RECORD_KINDS, Account
from privaudit.model.levels import Audience
from privaudit.model.records import PlaceKind, Post, Track, Visibility


def since(account: Account, start: float) -> Account:
    """Drop what is older than `start`. A record that may be newer, or has no date, stays."""

    def recent(records: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(r for r in records if r.time is None or r.time + r.time_slack >= start)

    tracks = (_from(track, start) for track in account.tracks if track.times[-1] >= start)
    return account.changed(
        posts=recent(account.posts), photos=recent(account.photos), tracks=tuple(tracks)
    )


def _from(track: Track, start: float) -> Track:
    keep = slice(int(track.times.searchsorted(start)), None)
    return replace(track, times=track.times[keep], lats=track.lats[keep], lons=track.lons[keep])


def with_audience(account: Account, audience: Audience) -> Account:
    """Set the account's public or private switch. What was private stays private."""
    stated = Visibility(audience, account_wide=True)
    still_assumed = replace(stated, assumed=True)

    def switched(record: Any) -> Any:
        parts = {
            name: switched(part)
            for name in ("place", "camera")
            if (part := getattr(record, name, None)) is not None
        }
        if inscriptions := getattr(record, "inscriptions", ()):
            parts["inscriptions"] = tuple(map(switched, inscriptions))
        if record.visibility.account_wide:
            unexplained = getattr(record, "kind", None) is PlaceKind.UNEXPLAINED
            parts["visibility"] = still_assumed if unexplained else stated
        return replace(record, **parts) if parts else record

    return account.changed(
        **{kind: tuple(map(switched, getattr(account, kind))) for kind in RECORD_KINDS}
    )


def delayed(account: Account, ids: Collection[str], longest: float, dice: random.Random) -> Account:
    """Each post goes out later by its own random time. A fixed delay would only move the match."""

    def later(post: Post) -> Post:
        return replace(post, time=post.time and post.time + round(dice.uniform(0, longest)))

    posts = (later(post) if post.id in ids else post for post in account.posts)
    return account.changed(posts=tuple(sorted(posts, key=lambda post: post.time or 0.0)))
