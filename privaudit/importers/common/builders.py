"""Builds posts, photos, tracks, profile fields and counts of private data, and gives them ids."""

import ipaddress
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from privaudit.archive.names import is_video
from privaudit.archive.tree import Member
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.tables import read_table
from privaudit.importers.common.values import links_in, text_of, union
from privaudit.model.records import (
    FieldKind,
    Holding,
    HoldingKind,
    Photo,
    Post,
    PostKind,
    ProfileField,
    Track,
    Visibility,
)
from privaudit.model.values import record_id


def profile(visibility: Visibility, values: Mapping[FieldKind, Any]) -> Iterator[ProfileField]:
    """A field for each value that is not empty. A tuple gives several of its kind."""
    for kind, value in values.items():
        for text in filter(None, map(text_of, value if isinstance(value, tuple) else [value])):
            yield ProfileField(kind, text, visibility)


class Ids:
    """Gives the platform's own id where it has the `expected` form, else one made from the time."""

    def __init__(self, expected: str = "(?!)") -> None:
        self._expected = re.compile(expected).fullmatch
        self._taken: Counter[tuple[str, float | None]] = Counter()

    def of(self, kind: str, when: Moment | None, stated: Any = "") -> str:
        if self._expected(id := text_of(stated)):
            return id
        key = kind, when.time if when else None
        self._taken[key] += 1
        return record_id(*key, self._taken[key])


def post_at(
    when: Moment | None,
    id: str,
    visibility: Visibility,
    text: str = "",
    kind: PostKind = PostKind.POST,
    **fields: Any,
) -> Post:
    time, slack, offset = when or (None, 0.0, None)
    fields["links"] = union(fields.get("links", ()), links_in(text))
    return Post(id, visibility, time, kind, text, time_slack=slack, utc_offset=offset, **fields)


def photo_at(
    when: Moment | None, id: str, visibility: Visibility, member: str = "", **fields: Any
) -> Photo:
    time, slack, offset = when or (None, 0.0, None)
    fields.setdefault("is_video", is_video(member))
    return Photo(id, visibility, time, member, time_slack=slack, utc_offset=offset, **fields)


def profile_column(
    kind: FieldKind, column: str, visibility: Visibility, member: Member
) -> Iterator[ProfileField]:
    return profile(visibility, {kind: tuple(row[column] for row in read_table(member, column))})


def track_of(
    points: ArrayLike, id: str, visibility: Visibility, *, is_activity: bool = False
) -> Track:
    """`points` are the time, latitude and longitude of each point in turn, in any order."""
    table = np.asarray(points, np.float64).reshape(-1, 3)
    times, lats, lons = table[np.argsort(table[:, 0], kind="stable")].T.copy()
    return Track(id, visibility, times, lats, lons, is_activity)


def held(kind: HoldingKind, count: int, name: str) -> Iterator[Holding]:
    if count:
        yield Holding(kind, count, name)


def held_addresses(values: Iterable[Any], member: Member) -> Iterator[Holding]:
    distinct = set(map(text_of, values)) - {"", "0.0.0.0"}
    return held(HoldingKind.IP_ADDRESSES, len(distinct), member.name)


def held_in_column(column: str, member: Member) -> Iterator[Holding]:
    """The IP addresses in a table."""
    return held_addresses((row[column] for row in read_table(member, column)), member)


def held_rows(kind: HoldingKind, member: Member) -> Iterator[Holding]:
    return held(kind, sum(1 for _ in read_table(member)), member.name)


def count_ips(values: Iterable[str]) -> int:
    return sum(map(_is_ip, values))


def _is_ip(value: str) -> bool:
    try:
        ipaddress.ip_address(value)
    except ValueError:
        return False
    return True
