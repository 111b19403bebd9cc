"""The records of Google's five location formats, and the positions and labels that each gives."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, field

from privaudit.importers.common.dates import moment
from privaudit.importers.common.values import Position
from privaudit.model.values import plausible_position

E7 = 1e7
# Some exports of 2019 wrote negative coordinates as unsigned 32-bit numbers.
LARGEST_E7, UNSIGNED_SHIFT = 1_800_000_000, 2**32

_NAN = float("nan")
_PAIR = re.compile(r"(?:geo:)?\s*(-?[\d.]+)[^\d,]*,\s*(-?[\d.]+)\D*")
_VISIT_STEP = 12 * 3600
_LONGEST_VISIT = 90 * 86_400


class Point(NamedTuple):
    time: float
    lat: float
    lon: float
    accuracy: float = 0.0


class PlaceLabel(NamedTuple):
    """Google's name for the kind of a place. The profile's has no time, and outranks a visit's."""

    kind: str
    position: Position
    time: float = float("inf")


Found = Iterator[Point | PlaceLabel]


class Shape(Struct, rename="camel", gc=False):
    def found(self) -> Found:
        raise NotImplementedError


class LocationRow(Struct, rename="camel", gc=False):
    """A row of Records.json. There are millions, so they are turned into columns in bulk."""

    latitude_e7: float = _NAN
    longitude_e7: float = _NAN
    accuracy: float | None = 0.0
    timestamp: Annotated[datetime, Meta(tz=True)] | None = None
    timestamp_ms: float = _NAN
    device_tag: float | None = 0.0


def _time(value: Any) -> float:
    return moment(str(value), utc=True).time


def _position(value: Any) -> Position | None:
    """From "48.8°, 2.3°", "geo:48.8,2.3" or an object with such a text or with E7 numbers."""
    if isinstance(value, dict):
        for lat, lon in (("latitudeE7", "longitudeE7"), ("latE7", "lngE7")):
            if lat in value:
                return _from_e7(value[lat], value[lon])
        value = value.get("latLng")
    if value is None:
        return None
    if not (match := _PAIR.fullmatch(value)):
        raise ValueError("not a position")
    return plausible_position(*match.groups())


def _from_e7(*numbers: Any) -> Position | None:
    signed = (n - UNSIGNED_SHIFT if n > LARGEST_E7 else n for n in map(float, numbers))
    return plausible_position(*(number / E7 for number in signed))


def _point(time: Any, where: Any, accuracy: float = 0.0) -> Found:
    if position := _position(where):
        yield Point(_time(time), *position, accuracy)


def _stay(position: Position | None, kind: str | None, start: Any, end: Any) -> Found:
    """Its arrival and departure, and enough between them for a long one to read as unbroken."""
    if position is None:
        return
    if kind:
        yield PlaceLabel(kind, position, _time(start) if start else 0.0)
    if not start:
        return
    first, last = _time(start), _time(end or start)
    for passed in range(0, int(min(last - first, _LONGEST_VISIT)), _VISIT_STEP):
        yield Point(first + passed, *position)
    yield Point(last, *position)


def _stamp(record: dict[str, Any], name: str) -> Any:
    return record.get(name) or record.get(f"{name}Ms")


class _OldPart(Shape):
    duration: dict[str, Any] = {}

    @property
    def span(self) -> tuple[Any, Any]:
        return _stamp(self.duration, "startTimestamp"), _stamp(self.duration, "endTimestamp")


class _OldVisit(_OldPart):
    location: dict[str, Any] = {}
    center_lat_e7: float = _NAN
    center_lng_e7: float = _NAN

    def found(self) -> Found:
        position = _position(self.location) or _from_e7(self.center_lat_e7, self.center_lng_e7)
        return _stay(position, self.location.get("semanticType"), *self.span)


class _OldJourney(_OldPart):
    start_location: dict[str, Any] = {}
    end_location: dict[str, Any] = {}
    waypoint_path: dict[str, Any] = {}
    simplified_raw_path: dict[str, Any] = {}

    def found(self) -> Found:
        start, end = self.span
        # Waypoints have no times, so they only stand in for missing ends.
        waypoints = self.waypoint_path.get("waypoints") or [None]
        yield from _point(start, self.start_location or waypoints[0])
        for point in self.simplified_raw_path.get("points", ()):
            accuracy = float(point.get("accuracyMeters", 0))
            yield from _point(_stamp(point, "timestamp"), point, accuracy)
        if end:
            yield from _point(end, self.end_location or waypoints[-1])


class TimelineObject(Shape):
    """Of the monthly files in Semantic Location History."""

    place_visit: _OldVisit | None = None
    activity_segment: _OldJourney | None = None

    def found(self) -> Found:
        if (part := self.place_visit or self.activity_segment) is None:
            raise ValueError("neither a visit nor a journey")
        return part.found()


class _Candidate(Shape):
    place_location: Any = None
    semantic_type: str | None = None


class _Visit(Shape):
    top_candidate: _Candidate = field(default_factory=_Candidate)
    hierarchy_level: int = 0


class _Journey(Shape):
    start: Any = None
    end: Any = None


class _PathPoint(Shape):
    point: str
    time: str | None = None
    minutes: float = field(default=0.0, name="durationMinutesOffsetFromStartTime")


class Segment(Shape):
    """Of a phone's Timeline, from Android or iOS."""

    start_time: str
    end_time: str | None = None
    visit: _Visit | None = None
    activity: _Journey | None = None
    timeline_path: list[_PathPoint] | None = None
    timeline_memory: Any = None

    def found(self) -> Found:
        parts = self.visit, self.activity, self.timeline_path, self.timeline_memory
        if all(part is None for part in parts):
            raise ValueError("an unknown kind of segment")
        if self.visit:
            place = self.visit.top_candidate
            position = _position(place.place_location)
            stay = _stay(position, place.semantic_type, self.start_time, self.end_time)
            # A visit inside another covers the same hours.
            is_inner = self.visit.hierarchy_level > 0
            yield from (each for each in stay if not is_inner or isinstance(each, PlaceLabel))
        if self.activity:
            yield from _point(self.start_time, self.activity.start)
            yield from _point(self.end_time, self.activity.end)
        start = _time(self.start_time)
        for step in self.timeline_path or ():
            yield from _point(step.time or int(start + 60 * step.minutes), step.point)


class _Signal(Shape):
    timestamp: str
    text: str | None = field(default=None, name="LatLng")
    point: Any = None
    accuracy_meters: float = 0.0
    accuracy_mm: float = 0.0


class RawSignal(Shape):
    """Most are Wi-Fi scans and guesses at an activity, which hold no position."""

    position: _Signal | None = None

    def found(self) -> Found:
        if fix := self.position:
            accuracy = fix.accuracy_meters or fix.accuracy_mm / 1000
            yield from _point(fix.timestamp, fix.text or fix.point or "", accuracy)


class _WrappedSignal(Shape):
    signal: RawSignal = field(default_factory=RawSignal)


class Edit(Shape):
    raw_signal: _WrappedSignal = field(default_factory=_WrappedSignal)

    def found(self) -> Found:
        return self.raw_signal.signal.found()


class LocationProfile(Shape):
    frequent_places: list[dict[str, Any]] = []

    def found(self) -> Found:
        for place in self.frequent_places:
            if place.get("label") and (position := _position(place.get("placeLocation"))):
                yield PlaceLabel(place["label"], position)
