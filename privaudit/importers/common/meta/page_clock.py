"""The times on Meta's HTML pages, which are text in the account's language and name no zone."""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from privaudit.importers.common.dates import NO_ZONE_SLACK, Moment, moment
from privaudit.media.clock import seconds_east

_HOUR = 3600
_PACIFIC_WINTER, _PACIFIC_SUMMER = -8 * _HOUR, -7 * _HOUR
# Meta falls back on these, so they say nothing about the owner's own clock.
_STOCK_OFFSETS = (0, _PACIFIC_WINTER, _PACIFIC_SUMMER)
_EPOCH = datetime(1970, 1, 1)  # noqa: DTZ001
_TIME_TAG = re.compile(r'<time\s[^>]*?datetime="([^"]+)"[^>]*>([^<]*)')
_STATED = re.compile(r"UTC([-+])(0\d|1[0-4]):([0-5]\d)")
# Any other word after the clock may mean "afternoon", which would put the time 12 hours out.
_KNOWN_ENDING = re.compile(
    r"\d\s*(?:[ap]\.?\s?m\.?|uhr|uur|h|[上下]午|午[前後]|오[전후])?(?:\s*UTC)?$", re.IGNORECASE
)


class Header(NamedTuple):
    """What the top of a page says about the export."""

    offset: int | None = None
    """Seconds east of UTC, at `instant`."""
    instant: float | None = None
    span: float | None = None
    """The length of the date range that was requested."""


def read_header(markup: str) -> Header:
    """The UTC offset and date range that the top of a page gives."""
    # Its times are the export's own and then, on some pages, the two ends of the date range.
    try:
        tags = [(_instant(when), text) for when, text in _TIME_TAG.findall(markup)[:3]]
    except ValueError:
        tags = []
    span = tags[-1][0] - tags[-2][0] if len(tags) > 1 else None
    for instant, text in reversed(tags):
        try:
            shown = _wall_clock(text.partition("UTC")[0]).time
        except ValueError:
            continue
        if abs(shown - instant) <= NO_ZONE_SLACK:
            return Header(round((shown - instant) / 900) * 900, instant, span)
    if stated := _STATED.search(markup):
        return Header(seconds_east(*stated.groups()), tags[0][0] if tags else None, span)
    return Header(span=span)


def _instant(text: str) -> float:
    return moment(text, utc=True).time


def _wall_clock(text: str) -> Moment:
    if not _KNOWN_ENDING.search(text.rstrip()):
        raise ValueError("unknown half of the day")
    is_month_first = "月" in text or "월" in text
    return moment(text, utc=True, day_first=False if is_month_first else None)


class PageClock:
    """A clock of unknown zone. The wall clock is kept, so that night is still night."""

    name = "unknown"
    """Pages whose clocks have one name show one moment as one time."""

    def find(self, text: str) -> Moment | None:
        try:
            shown = _wall_clock(text)
        except ValueError:
            return None
        return Moment(shown.time, shown.slack) if "UTC" in text else self._placed(shown)

    def _placed(self, shown: Moment) -> Moment:
        return Moment(shown.time, shown.slack + NO_ZONE_SLACK, 0)


class _ZoneClock(PageClock):
    def __init__(self, zone: ZoneInfo) -> None:
        self.name, self._zone = zone.key, zone

    def _placed(self, shown: Moment) -> Moment:
        wall = _EPOCH + timedelta(seconds=shown.time)
        offset = _offset(self._zone, wall)
        # An hour repeats when the clocks go back.
        repeated = abs(offset - _offset(self._zone, wall.replace(fold=1)))
        return Moment(shown.time - offset, shown.slack + repeated)


class _OffsetClock(PageClock):
    """The offset is that of one day, so summer time may put another day an hour out."""

    def __init__(self, offset: int, slack: float = _HOUR) -> None:
        self.name, self._offset, self._slack = str(offset), offset, slack

    def _placed(self, shown: Moment) -> Moment:
        own = None if self._offset in _STOCK_OFFSETS else self._offset
        return Moment(shown.time - self._offset, shown.slack + self._slack, own)


class _PacificClock(PageClock):
    """UTC-8 all year wherever it was measured. A header in summer time casts doubt on summer."""

    name = "pacific"

    def __init__(self, doubts_summer: bool) -> None:
        self._doubts_summer = doubts_summer

    def _placed(self, shown: Moment) -> Moment:
        slack = shown.slack
        if self._doubts_summer:
            wall = _EPOCH + timedelta(seconds=shown.time)
            slack = max(slack, _offset(ZoneInfo("America/Los_Angeles"), wall) - _PACIFIC_WINTER)
        return Moment(shown.time - _PACIFIC_WINTER, slack)


def _offset(zone: ZoneInfo, wall: datetime) -> float:
    return (zone.utcoffset(wall) or timedelta()).total_seconds()


def account_clock(header: Header, zone: ZoneInfo | None) -> PageClock:
    """Facebook's clock: the account's zone, unless the header contradicts it."""
    if zone and header.offset is None:
        return _ZoneClock(zone)
    if zone and header.offset in _offsets_at(zone, header.instant):
        return _ZoneClock(zone)
    return PageClock() if header.offset is None else _OffsetClock(header.offset)


def _offsets_at(zone: ZoneInfo, instant: float | None) -> set[float]:
    seasons = (datetime(2024, month, 1, tzinfo=UTC).timestamp() for month in (1, 7))
    times = [instant] if instant else seasons
    return {_offset(zone, datetime.fromtimestamp(time, zone)) for time in times}


def pacific_clock(header: Header) -> PageClock:
    """Instagram's clock: California's wherever the owner is, unless the header differs."""
    if header.span is None or header.offset in (None, _PACIFIC_WINTER, _PACIFIC_SUMMER):
        return _PacificClock(doubts_summer=header.offset == _PACIFIC_SUMMER)
    offset = header.offset or 0
    return _OffsetClock(offset, abs(offset - _PACIFIC_WINTER))
