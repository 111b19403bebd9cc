"""Dates as platforms, people and spreadsheets spell them, each with how far it may be off."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from privaudit.archive.faults import UnreadableError
from privaudit.media.clock import WIDEST_OFFSET, seconds_east
from privaudit.model.values import plausible_time

NO_SECONDS_SLACK = 60.0
NO_ZONE_SLACK = float(WIDEST_OFFSET)
NO_CLOCK_SLACK = 12 * 3600.0

# How month names start, without accents, in English, German, Dutch, French, Spanish, Portuguese,
# Italian and Russian.
_MONTH_STARTS = (
    "jan ene gen янв", "feb fev фев", "mar mrz mrt maa мар", "apr avr abr апр",
    "may mai mei mag мая маи", "jun juin giu июн", "jul juil lug июл", "aug aou ago авг",
    "sep set сен", "oct okt out ott окт", "nov ноя", "dec dez dic дек",
)  # fmt: skip
_MONTHS = {start: n for n, starts in enumerate(_MONTH_STARTS, 1) for start in starts.split()}
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)?")
_CLOCK = re.compile(
    r"(?<!\d)(\d\d?)[:h](\d\d)(?::(\d\d(?:[.,]\d+)?))?(?:\s*([ap])\.?\s?m\b\.?)?"
    r"(?:\s*(z\b|utc|gmt)?\s*(?:([-+])(\d\d?)(?::?(\d\d))?(?!\d))?)"
)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[t _]?(\d\d)(\d\d)(\d\d)(.*))?")
_EXIF_DAY = re.compile(r"^(\d{4}):(\d\d):(\d\d)")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_UNIX = re.compile(r"(\d{9,10})(?:[.,]\d+)?|(\d{12,13})")
_TWO_WAYS = re.compile(r"(?<![\d/.:-])(\d\d?)([-/. ])(\d\d?)\2\d\d(?:\d\d)?(?![\d:])")
_NAMED_ZONE = re.compile(r"\b(?:[a-z]{1,3}[sd]t|[cew]et|me[s]?z)\b")
_HALF_DAYS = {"午前": "a", "上午": "a", "오전": "a", "午後": "p", "下午": "p", "오후": "p"}
_SERIAL_OF_1970 = 25_569
_DAY = 86_400


class Moment(NamedTuple):
    time: float
    slack: float = 0.0
    utc_offset: int | None = None
    """None for UTC too, which says nothing about the owner's clock."""


def moment(text: str, *, utc: bool = False, day_first: bool | None = None) -> Moment:
    """Raises ValueError unless `text` is a date from 1990 to 2100 with only one reading.

    `utc`: the platform is known to write UTC where it names no zone. A date alone means noon.
    """
    text = text.strip()
    if _ISO.fullmatch(text):
        clock = datetime.fromisoformat(text)
        offset = clock.utcoffset()
        zone = None if offset is None else int(offset.total_seconds())
        return _zoned(clock.replace(tzinfo=UTC).timestamp(), 0.0, zone, utc)
    if unix := _UNIX.fullmatch(text):
        return _zoned(int(unix[1]) if unix[1] else int(unix[2]) / 1000, 0.0, 0, utc)
    if _SERIAL.fullmatch(text):
        days = float(text.replace(",", ".")) - _SERIAL_OF_1970
        if text.isdigit():
            return _zoned(days * _DAY + NO_CLOCK_SLACK, NO_CLOCK_SLACK, None, utc)
        return _zoned(round(days * _DAY), NO_SECONDS_SLACK, None, utc)
    return _spelled(text, utc, day_first)


def calendar_day(text: str, day_first: bool | None = None) -> tuple[int | None, int, int]:
    """Year, month and day of any age, as for a birthday. The year may be left out."""
    plain = _plain(text)
    digits = re.findall(r"\d+", plain)
    numbers = [int(each) for each in digits]
    words = re.findall(r"[^\W\d_]{3,}", plain)
    # A weekday comes first, and some look like months.
    month = next(filter(None, (_MONTHS.get(w[:4]) or _MONTHS.get(w[:3]) for w in words[::-1])), 0)
    year: int | None
    if month and len(numbers) == 1:
        year, day = None, numbers[0]
    elif month and len(numbers) == 2:
        year, day = numbers if len(digits[0]) == 4 else numbers[::-1]
    elif len(numbers) != 3 or len(digits[0]) + len(digits[2]) < 3:
        raise ValueError("not a date")
    elif len(digits[0]) == 4:
        year, month, day = numbers
    else:
        day, month, year = numbers
        if day_first is None and f"{digits[0]}." in plain:
            day_first = True  # Nearly everybody who writes dots does so.
        if not _is_day_first(day, month, day_first):
            day, month = month, day
    if year is not None and year < 100:
        year += 2000 if year < 40 else 1900
    datetime(year or 2000, month, day, tzinfo=UTC)  # Raises for a day that does not exist.
    return year, month, day


class DateColumn:
    """Reads 03/04/2024 in the order that the rest of its column shows."""

    def __init__(
        self, cells: Iterable[tuple[int, str]], *, utc: bool = False, day_first: bool | None = None
    ) -> None:
        """`cells` are (line, text). `day_first` is the platform's order, if no cell shows one."""
        shown: dict[bool, int] = {}
        unclear = None
        for line, text in cells:
            if match := _TWO_WAYS.search(text):
                first, second = int(match[1]), int(match[3])
                if (first > 12) != (second > 12):
                    shown.setdefault(first > 12, line)
                elif first != second and first <= 12 and match[2] != ".":
                    unclear = unclear or line
        self._utc = utc
        self._day_first = next(iter(shown), day_first) if len(shown) < 2 else None
        if unclear and self._day_first is None:
            raise UnreadableError(
                f"line {unclear}: the date could be day first or month first; "
                "write the dates as YYYY-MM-DD"
            )

    def read(self, text: str) -> Moment:
        return moment(text, utc=self._utc, day_first=self._day_first)


def _is_day_first(first: int, second: int, expected: bool | None) -> bool:
    if first > 12 or second > 12 or first == second:
        return first >= second
    if expected is None:
        raise ValueError("day and month could be either way round")
    return expected


def _plain(text: str) -> str:
    text = text.casefold()
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.replace("\N{MINUS SIGN}", "-"))
    return "".join(char for char in letters if not unicodedata.combining(char))


def _spelled(text: str, utc: bool, day_first: bool | None) -> Moment:
    plain = _plain(text)
    if compact := _COMPACT.fullmatch(plain):
        plain = compact.expand(r"\1-\2-\3 \4:\5:\6\7" if compact[4] else r"\1-\2-\3")
    plain = _EXIF_DAY.sub(r"\1-\2-\3", plain)
    clock = _CLOCK.search(plain)
    rest = f"{plain[: clock.start()]} {plain[clock.end() :]}" if clock else plain
    year, month, day = calendar_day(rest, day_first)
    if year is None:
        raise ValueError("no year")
    if clock is None:
        noon = datetime(year, month, day, 12, tzinfo=UTC)
        return _zoned(noon.timestamp(), NO_CLOCK_SLACK, None, utc)
    hours, minutes, seconds, half, universal, sign, east_hours, east_minutes = clock.groups()
    half = half or next((each for word, each in _HALF_DAYS.items() if word in text), None)
    hour = int(hours) % 12 + 12 * (half == "p") if half else int(hours)
    time = datetime(year, month, day, hour, int(minutes), tzinfo=UTC).timestamp()
    zone = 0 if universal else None
    if sign:
        zone = seconds_east(sign, east_hours, east_minutes)
    # One abbreviation can stand for several zones, so it only shows that this is not UTC.
    utc = utc and not _NAMED_ZONE.search(plain, clock.end())
    if seconds is None:
        return _zoned(time, NO_SECONDS_SLACK, zone, utc)
    return _zoned(time + float(seconds.replace(",", ".")), 0.0, zone, utc)


def _zoned(clock: float, slack: float, zone: int | None, utc: bool) -> Moment:
    time = plausible_time(clock - (zone or 0))
    if time is None or abs(zone or 0) > NO_ZONE_SLACK:
        raise ValueError("not a plausible time")
    return Moment(time, slack if utc or zone is not None else slack + NO_ZONE_SLACK, zone or None)
