"""Where and when an account's owner was, as columns, with a way back to the records."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from privaudit.analyzers.common.evidence import place_evidence
from privaudit.analyzers.common.geometry import Floats, Indices, Mask, metres, spans, to_points
from privaudit.analyzers.common.localtime import DAY, DAY_STARTS, HOUR, tells_hour, utc_offsets
from privaudit.model.account import Account, derived_from
from privaudit.model.counts import time_range
from privaudit.model.findings import Evidence
from privaudit.model.records import Photo, PlaceKind, Post, PostKind, Track

Source = Post | Photo | Track

PLACE_RADIUS_M = 100
_BURST_GAP = 600
_BURST_M = 100
_SLOT = 300
_STILL_M = 100
_SHORTEST_STAY = 600
_LONGEST_SILENCE = 18 * HOUR  # a resting phone may record nothing from evening to morning
_LONE_GAP = 1800
_Row = tuple[float, float, float, float, float, bool, bool, bool]


@dataclass(frozen=True, eq=False, repr=False)
class Footprints:
    """One row for each moment at a precise position, in time order. `prints[rows]` selects."""

    times: Floats
    lats: Floats
    lons: Floats
    points: Floats
    """The same positions, as `geometry` takes them."""
    slack: Floats
    """How many seconds each time may be off."""
    local: Floats
    """See `localtime`."""
    is_venue: Mask
    """Picked from a list of places, not measured by a device."""
    is_activity: Mask
    """The start or end of a run or ride."""
    is_history: Mask
    """Known from a location history alone."""
    first_source: Indices
    source_count: Indices
    sources: tuple[Source, ...]
    """All the records, in time order. A row has `source_count` of them from `first_source`."""

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, rows: Indices | Mask | slice) -> Self:
        names = (field.name for field in fields(self) if field.name != "sources")
        columns = {name: getattr(self, name)[rows] for name in names}
        return type(self)(**columns, sources=self.sources)

    @property
    def has_hour(self) -> Mask:
        return tells_hour(self.times, self.slack)

    def records(self) -> list[Source]:
        """Every record behind these moments, each once, in the order of the rows."""
        rows = spans(self.first_source, self.source_count).tolist()
        return list({id(self.sources[row]): self.sources[row] for row in rows}.values())

    def evidence(self, account_id: str) -> tuple[Evidence, ...]:
        return place_evidence(account_id, self.records())


@derived_from("posts", "photos", "tracks")
def footprints(account: Account) -> Footprints:
    """The account's dated, precise positions, without reposts. A burst at one spot is one row."""
    sources, rows = _posts_and_photos(account)
    tables = [np.array(rows, np.float64).reshape(-1, 8)]
    for track in account.tracks:
        times, fixes = _track_moments(track)
        flags = [False, track.is_activity, not track.is_activity]
        rest = np.broadcast_to([0, np.nan, *flags], (len(times), 5))
        tables.append(np.column_stack([times, track.lats[fixes], track.lons[fixes], rest]))
        sources += [track] * len(times)
    table = np.concatenate(tables)
    order = np.argsort(table[:, 0], kind="stable")
    table = table[order]
    points = to_points(table[:, 1], table[:, 2])
    first = _burst_starts(table[:, 0], points)
    times, lats, lons, slack, offsets, is_venue = table[first, :6].T.copy()
    unknown = np.isnan(offsets)
    offsets[unknown] = utc_offsets(times[unknown], lats[unknown], lons[unknown])
    return Footprints(
        times=times,
        lats=lats,
        lons=lons,
        points=points[first],
        slack=slack,
        local=times + offsets,
        is_venue=is_venue > 0,
        is_activity=np.add.reduceat(table[:, 6], first) > 0,
        is_history=np.minimum.reduceat(table[:, 7], first) > 0,
        first_source=first,
        source_count=np.diff(first, append=len(table)),
        sources=tuple(map(sources.__getitem__, order.tolist())),
    )


@derived_from("posts", "photos")
def undated_records(account: Account) -> tuple[list[Source], Floats]:
    """The precise positions that `footprints` leaves out for lack of a date, and their records."""
    own = [post for post in account.posts if post.kind is not PostKind.REPOST]
    in_dated_post = {id for post in own if post.time is not None for id in post.photos}
    records: list[Post | Photo] = [*own, *(p for p in account.photos if p.id not in in_dated_post)]
    found = [(each, at) for each in records if each.time is None and (at := _position(each))]
    positions = np.array([at for _, at in found], np.float64).reshape(-1, 2)
    return [record for record, _ in found], to_points(*positions.T)


def _position(record: Post | Photo) -> tuple[float, float] | None:
    place = record.place
    if place is None or place.lat is None or place.lon is None or place.kind is PlaceKind.AREA:
        return None
    return place.lat, place.lon


def _posts_and_photos(account: Account) -> tuple[list[Source], list[_Row]]:
    sources: list[Source] = []
    rows = []
    for post in account.posts:
        if post.place and post.kind is not PostKind.REPOST and (row := _row(post, post)):
            sources.append(post)
            rows.append(row)
    located = [photo for photo in account.photos if photo.place]
    posts = {id: post for post in account.posts for id in post.photos} if located else {}
    for photo in located:
        if row := _row(photo, _dated_by(photo, posts.get(photo.id))):
            sources.append(photo)
            rows.append(row)
    return sources, rows


def _dated_by(photo: Photo, post: Post | None) -> Post | Photo:
    """The record that dates a photo: its post, if the photo has no date or both share a spot."""
    if post is None:
        return photo
    taken, posted = _row(photo, photo), _row(post, post)
    if taken is None:
        return post
    if posted and metres(to_points(*taken[1:3]), to_points(*posted[1:3])) <= _BURST_M:
        return post
    return photo


def _row(located: Post | Photo, dated: Post | Photo) -> _Row | None:
    position = _position(located)
    if position is None or dated.time is None:
        return None
    offset = np.nan if dated.utc_offset is None else dated.utc_offset
    is_venue = located.place is not None and located.place.kind is PlaceKind.VENUE
    return dated.time, *position, dated.time_slack, offset, is_venue, False, False


def _track_moments(track: Track) -> tuple[Floats, Indices]:
    """Times, each with the row of the track that gives its position.

    An activity gives its start and end. A history gives each stay's arrival, every hour of it and
    its departure, and the fixes too far apart in time to tell a stay from a journey.
    """
    if track.is_activity:
        ends = np.unique([0, len(track.times) - 1])
        return track.times[ends], ends
    rows = np.flatnonzero(np.diff(np.floor(track.times / _SLOT), prepend=-np.inf))
    times, points = track.times[rows], to_points(track.lats[rows], track.lons[rows])
    gaps = np.diff(times, prepend=-np.inf, append=np.inf)
    moved = (metres(points[1:], points[:-1]) > _STILL_M) | (gaps[1:-1] > _LONGEST_SILENCE)
    first = np.flatnonzero(np.r_[True, moved])
    last = np.r_[first[1:], len(rows)] - 1
    lasted = times[last] - times[first]
    lone = np.maximum(gaps[first], gaps[last + 1]) >= _LONE_GAP
    kept = (lasted >= _SHORTEST_STAY) | lone
    first, last, hours = first[kept], last[kept], np.ceil(lasted[kept] / HOUR).astype(np.intp)
    hourly = np.repeat(times[first], hours) + HOUR * spans(np.zeros_like(hours), hours)
    moments = np.union1d(hourly, times[last])
    return moments, rows[np.searchsorted(times, moments, side="right") - 1]


def _burst_starts(times: Floats, points: Floats) -> Indices:
    starts = np.diff(times, prepend=-np.inf) > _BURST_GAP
    starts[1:] |= metres(points[1:], points[:-1]) > _BURST_M
    # A stream of records is cut every hour, and wherever it has drifted from its start.
    head = np.flatnonzero(starts)[np.cumsum(starts) - 1]
    for progress in ((times - times[head]) / HOUR, metres(points, points[head]) / _BURST_M):
        starts[1:] |= np.diff(np.floor(progress)) != 0
    return np.flatnonzero(starts)


def days_of(prints: Footprints) -> Indices:
    """The number of each moment's local day, which starts at 04:00."""
    return ((prints.local - DAY_STARTS) // DAY).astype(np.intp)


@derived_from("posts", "photos", "tracks")
def last_time(account: Account) -> float:
    """The time of the latest record, or 0. Analyzers have no clock, so it stands for today."""
    return (time_range(account.changed(contacts=())) or (0, 0))[1]
