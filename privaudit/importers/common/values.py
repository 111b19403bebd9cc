"""Texts, links, lists, positions and days from an export's loosely typed values."""

import math
import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

from privaudit.importers.common.dates import calendar_day, moment
from privaudit.model.records import Place
from privaudit.model.values import plausible_position

Position = tuple[float, float]
T = TypeVar("T")


PHONE = re.compile(r"\+\d{7,15}")

_SAME_SPOT_DEGREES = 0.001
_DEGREES = re.compile(r"-?\d+(?:\.\d+)?(?:[eE]-\d+)?")
_MARGIN = re.compile(r"±\s*[\d.]+")
_LINK = re.compile(r"https?://[^\s<>\"\[\]]*[^\s<>\"\[\].,;:!?)]")
_LINE_END = re.compile(r"<br\b[^<>]*>|</(?:p|h\d|li|div)>", re.IGNORECASE)


def text_of(value: Any) -> str:
    """Empty for null, false and empty containers, all of which exports write for "nothing"."""
    if isinstance(value, str):
        return value.strip()
    if not value:
        return ""
    if isinstance(value, int | float):
        return str(value)
    raise TypeError("not text")


def repaired(text: str | None) -> str:
    """The text as written, where Meta has escaped each UTF-8 byte as a character."""
    if text is None:
        return ""
    if text.isascii():
        return text
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def strings_in(value: Any, skipped: Container[str] = ()) -> Iterator[str]:
    """Every string value at any depth, other than those under the `skipped` keys."""
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if key not in skipped]
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for inner in value:
            yield from strings_in(inner, skipped)


def profile_link(site: str, value: Any) -> str:
    """From a whole address, or from a handle on `site`."""
    name = text_of(value).lstrip("@")
    return f"https://{site}{name}" if name and "/" not in name else name


def list_of(value: Any) -> list[Any]:
    if value and not isinstance(value, list):
        raise TypeError("not a list")
    return value or []


def joined(*parts: Any, by: str = "\n") -> str:
    return by.join(filter(None, map(text_of, parts)))


def union(*groups: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(chain(*groups)))


def is_malformed(lat: Any, lon: Any) -> bool:
    """Whether the values are neither a position nor a way to say that there is none."""
    if plausible_position(lat, lon):
        return False
    return any(axis is not None and str(axis).strip("-0. ") for axis in (lat, lon))


def stated_position(lat: Any, lon: Any) -> Position | None:
    """None if both are empty or zero. Raises for anything else that is not on Earth."""
    position = plausible_position(lat, lon)
    if position is None and (float(lat or 0) or float(lon or 0)):
        raise ValueError("not a position")
    return position


def position_in(text: str) -> Position | None:
    """As `stated_position`, from a phrase such as "lat 51.5 ± 20 meters, long -0.1"."""
    lat, lon = _DEGREES.findall(_MARGIN.sub("", text)) or (0, 0)
    return stated_position(lat, lon)


def is_at(place: Place, lat: float, lon: float) -> bool:
    """Whether the place is within about a hundred metres of the position."""
    return math.dist((place.lat or 0, place.lon or 0), (lat, lon)) <= _SAME_SPOT_DEGREES


def birthday(value: Any) -> str:
    """As `FieldKind.BIRTHDAY` has it. Empty if it has no single reading."""
    try:
        year, month, day = calendar_day(text_of(value))
    except (ValueError, OverflowError):
        return ""
    return f"{year or '-'}-{month:02}-{day:02}"


def time_if_any(value: Any) -> float | None:
    """For a date that little depends on, such as when a contact was added."""
    try:
        return moment(text_of(value), utc=True).time
    except (ValueError, OverflowError):
        return None


def links_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_LINK.findall(text))) if "://" in text else ()


def html_text(value: Any) -> tuple[str, tuple[str, ...]]:
    """The text of an HTML fragment, and its links other than mentions and hashtags."""
    source = text_of(value)
    if "<" not in source and "&" not in source:
        return source, links_in(source)
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(_LINE_END.sub("\n", source))
    text = page.text().strip()
    anchors = (each.attributes["href"] for each in page.css("a[href]:not(.mention):not(.hashtag)"))
    return text, links_in(joined(*anchors, text))
