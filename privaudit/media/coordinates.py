"""Positions, however they are written."""

import re
from collections.abc import Iterator, Sequence

from privaudit.archive.faults import UnreadableError
from privaudit.model.values import plausible_position

_PART = r"\d+(?:\.\d+)?(?:[eE]-\d+)?(?:/\d+)?"
_SPELLED = re.compile(
    rf"([-+NSEW]?) *((?:{_PART}(?![\d.])(?:deg|[ ,:°'\"])*){{1,3}})([NSEW]?)", re.I
)
_ISO_6709 = re.compile(r"([-+])(\d+)(\.\d*)?([-+])(\d+)(\.\d*)?")
NOT_UNDERSTOOD = "holds a position that is not understood"

# After its label, a value may follow quotes, markup, or the length that a binary format puts first.
_GAP = r"""(?:"\ value=|[^\w+-]|(?<=tude)[a-x]){1,12}?"""
_VALUE = r"""
    ( [-+]?\d{1,3}\.\d+                                       # 53.8391
    | \d+/\d+(?:[,\ ]+\d+/\d+){2}                             # 53/1, 50/1, 2076/100
    | \d{1,3}(?:(?:[,:°']|\ deg)\ ?\d\d?(?:\.\d+)?){1,2}      # 53,50.346 or 53:50:20.76
    ) ["°']?\ ?(?-i:([NSEW]))?
"""
_LABELLED = [
    (
        re.compile(rf"{label}{_GAP}{_VALUE}", re.I | re.X),
        re.compile(rf"{label}_?ref{_GAP}(?-i:[a-x]?([NSEW]))", re.I | re.X),
    )
    for label in ("(?:latitude|(?<![a-z])lat)", "(?:longt?itude|(?<![a-z])(?:long?|lng))")
]
_DRONE = re.compile(r"(?:GPS|HOME|RTK) ?\((-?\d+\.\d+)[EW]?, ?(-?\d+\.\d+)")
_PACKED = re.compile(r"[-+]\d{2,6}\.\d{2,}[-+]\d{1,7}\.\d{2,}(?:[-+][\d.]+)?(?:CRS\w+)?/")
_NMEA = re.compile(r",(\d{4})(\.\d+),([NS]),(\d{5})(\.\d+),([EW]),")


def degrees(parts: Sequence[float], reference: str) -> float:
    """Degrees, minutes and seconds. The sign comes last, or 0° 22' S would lose it."""
    size = sum(abs(part) / 60**place for place, part in enumerate(parts[:3]))
    negative = reference[:1].upper() in ("S", "W", "-") or any(part < 0 for part in parts)
    return -size if negative else size


def spelled_degrees(text: str, reference: str = "") -> float:
    """XMP's "57,46.84N" and "57,46,50N", or a decimal with a sign or a separate reference."""
    if not text:
        return 0.0
    if not (match := _SPELLED.fullmatch(text)):
        raise UnreadableError(NOT_UNDERSTOOD)
    fractions = (part.partition("/") for part in re.findall(_PART, match[2]))
    parts = [float(top) and float(top) / float(bottom or 1) for top, _, bottom in fractions]
    return degrees(parts, match[3] or match[1] or reference)


def iso_6709(text: str) -> tuple[float, float]:
    """A video's "+47.5383-2.8919/". Four or more digits before the point include minutes."""
    if not text:
        return 0.0, 0.0
    if not (match := _ISO_6709.match(text)):
        raise UnreadableError(NOT_UNDERSTOOD)
    return _packed(*match.groups("")[:3]), _packed(*match.groups("")[3:])


def positions_in(text: str) -> Iterator[tuple[float, float]]:
    """The positions that devices and editors write into text. Blank ones are left out.

    They are labelled latitudes and longitudes, a drone's "GPS (lon, lat)", ISO 6709 and NMEA.
    """
    written = (
        *zip(*(_labelled(text, *patterns) for patterns in _LABELLED), strict=False),
        *(_drone_order(*map(float, pair)) for pair in _DRONE.findall(text)),
        *map(iso_6709, _PACKED.findall(text)),
        *((_packed(m[2], *m[:2]), _packed(m[5], *m[3:5])) for m in _NMEA.findall(text)),
    )
    return filter(None, (plausible_position(*position) for position in written))


def _labelled(text: str, value: re.Pattern[str], reference: re.Pattern[str]) -> list[float]:
    if not (values := value.findall(text)):
        return []
    side = match[1] if (match := reference.search(text)) else ""
    return [spelled_degrees(number, own_side or side) for number, own_side in values]


def _drone_order(first: float, second: float) -> tuple[float, float]:
    """Most models write the longitude first."""
    return (second, first) if abs(second) <= 90 else (first, second)


def _packed(sign: str, whole: str, fraction: str) -> float:
    width = 2 + len(whole) % 2
    parts = [whole[:width], *re.findall("..", whole[width:])]
    parts[-1] += fraction
    return degrees([float(part) for part in parts], sign)
