"""From a camera's wall clock to UTC."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from privaudit.model.values import LATEST_TIME

WIDEST_OFFSET = 14 * 3600
_DAY = 86_400
_QUARTER_HOUR = 900
_GPS_LAG = 120
_STAMP = re.compile(
    r"(\d{4})[-:/.](\d\d?)[-:/.](\d\d?)"
    r"(?:[T ]+(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)? *(?:(Z)|([-+])(\d\d):?([0-5]\d)?)?)?"
)


class WallTime(NamedTuple):
    wall: float
    """The local reading, counted as if it were UTC."""
    offset: int | None = None
    slack: float = 0.0


class UtcTime(NamedTuple):
    time: float | None = None
    utc_offset: int | None = None
    slack: float = 0.0


def parse_clock(text: str) -> WallTime | None:
    """An EXIF or ISO 8601 date. Blank and zeroed ones give None."""
    if not (match := _STAMP.match(text)):
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    try:
        wall = datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
    except ValueError:
        return None
    # Scans of old prints are dated by hand, but a clock that was never set starts on these days.
    if not 2 * _DAY <= wall < LATEST_TIME or (year, month, day) == (1980, 1, 1):
        return None
    offset = 0 if match[7] else None
    if match[8] and abs(east := seconds_east(*match.group(8, 9, 10))) <= WIDEST_OFFSET:
        offset = east
    if not match[4]:
        return WallTime(wall + _DAY / 2, slack=_DAY / 2)
    return WallTime(wall, offset, 0.0 if match[6] else 60.0)


def seconds_east(sign: str, hours: str, minutes: str | None) -> int:
    return int(f"{sign}1") * (int(hours) * 3600 + int(minutes or 0) * 60)


def resolve(
    clock: WallTime | None, utc: float | None, position: tuple[float, float] | None
) -> UtcTime:
    """Take the offset from the file, else from the GPS clock, else from the position's zone."""
    if clock is None:
        if utc is None or position is None:
            return UtcTime(utc)
        return UtcTime(utc, _seconds(datetime.fromtimestamp(utc, _zone(position)).utcoffset()))
    offset = clock.offset
    if offset is None and utc is not None:
        offset = _offset_between(clock.wall, utc)
    if offset is None and position is not None:
        local = datetime.fromtimestamp(clock.wall, UTC).replace(tzinfo=_zone(position))
        offset = _seconds(local.utcoffset())
    if offset is None:
        return UtcTime(clock.wall, 0, clock.slack + WIDEST_OFFSET)
    return UtcTime(clock.wall - offset, offset, clock.slack)


def _offset_between(wall: float, utc: float) -> int | None:
    """A GPS clock shows the last fix, which can be hours old. Only a whole zone's gap counts."""
    offset = round((wall - utc) / _QUARTER_HOUR) * _QUARTER_HOUR
    fits = abs(wall - utc - offset) <= _GPS_LAG and abs(offset) <= WIDEST_OFFSET
    return offset if fits else None


def _zone(position: tuple[float, float]) -> tzinfo:
    from tzfpy import get_tz

    lat, lon = position
    try:
        return ZoneInfo(get_tz(lon, lat))
    except (ZoneInfoNotFoundError, ValueError):
        return timezone(timedelta(hours=round(lon / 15)))


def _seconds(offset: timedelta | None) -> int:
    return int(offset.total_seconds()) if offset else 0
