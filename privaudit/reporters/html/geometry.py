"""Where each mark of a chart goes. The templates only draw."""

import math
from dataclasses import dataclass
from datetime import date

from privaudit.model.audit import AccountSummary
from privaudit.model.charts import Bars, HubGraph, Span, Timeline, TownMap, WeekGrid

WIDTH, HEIGHT = 360, 240
DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_LETTER_WIDTH = 6.4


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    radius: float
    label: str = ""


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or value == int(value) else f"{value:.2g}"


def percent(chart: Bars, value: float) -> float:
    largest = max(max(bar.value, bar.chance or 0) for bar in chart.bars)
    return round(100 * max(value, 0) / largest, 1) if largest > 0 else 0.0


def week_dots(chart: WeekGrid) -> list[Dot]:
    """Area shows the count, so the grid reads without colour."""
    most = max(chart.counts)
    return [
        Dot(44 + 13 * (slot % 24), 12 + 17 * (slot // 24), _sized(count, most, 1.8, 6.3))
        for slot, count in enumerate(chart.counts)
        if count
    ]


def busiest_hour(chart: WeekGrid) -> str:
    slot = chart.counts.index(max(chart.counts))
    return f"{DAYS[slot // 24]} {slot % 24:02d}:00"


def _sized(value: float, most: float, smallest: float, largest: float) -> float:
    return round(max(smallest, largest * math.sqrt(value / (most or 1))), 1)


def time_axis(chart: Timeline, account: AccountSummary) -> tuple[str, str]:
    """The account's whole life, against which even a single span says something."""
    days = [day[:10] for span in chart.spans for day in (span.start, span.end)]
    days += [day[:10] for day in (account.first, account.last) if day]
    return min(days), max(days)


def extent(span: Span, axis: tuple[str, str]) -> tuple[float, float]:
    """Its start and width, in percent of the axis."""
    first, last, start, end = (
        date.fromisoformat(day[:10]).toordinal() for day in (*axis, span.start, span.end)
    )
    length = max(last - first, 1)
    return round(99 * (start - first) / length, 1), round(max(99 * (end - start) / length, 1), 1)


def map_scale(chart: TownMap) -> float:
    """Pixels per kilometre at which every town fits."""
    east = max(abs(town.east_km) for town in chart.towns)
    north = max(abs(town.north_km) for town in chart.towns)
    return min((WIDTH / 2 - 45) / max(east, 10), (HEIGHT / 2 - 28) / max(north, 10))


def map_dots(chart: TownMap) -> list[Dot]:
    """A town whose name would run into an earlier one's is left out."""
    scale, most = map_scale(chart), max(town.population for town in chart.towns)
    dots: list[Dot] = []
    for town in chart.towns:
        x = round(WIDTH / 2 + town.east_km * scale, 1)
        y = round(HEIGHT / 2 - town.north_km * scale, 1)
        crowded = any(
            abs(y - other.y) < 22
            and abs(x - other.x) < (len(town.name) + len(other.label)) * _LETTER_WIDTH / 2 + 6
            for other in dots
        )
        if not crowded:
            dots.append(Dot(x, y, _sized(town.population, most, 2, 8), town.name))
    return dots


def hub_dots(chart: HubGraph) -> list[tuple[Dot, list[Dot]]]:
    """Each hub, and a fan of up to 12 small dots in proportion to those who hang on it."""
    most = max(hub.spokes for hub in chart.hubs)
    placed = []
    for index, hub in enumerate(chart.hubs):
        angle = 2 * math.pi * index / len(chart.hubs) - math.pi / 2
        centre = _beside(Dot(WIDTH / 2, HEIGHT / 2, 0), angle, 72, 10, str(index + 1), stretch=1.6)
        count = hub.spokes if most <= 12 else math.ceil(12 * hub.spokes / most)
        fan = [_beside(centre, angle + 0.2 * (n - (count - 1) / 2), 32, 2.2) for n in range(count)]
        placed.append((centre, fan))
    return placed


def _beside(
    origin: Dot, angle: float, reach: float, radius: float, label: str = "", stretch: float = 1
) -> Dot:
    x, y = origin.x + stretch * reach * math.cos(angle), origin.y + reach * math.sin(angle)
    return Dot(round(x, 1), round(y, 1), radius, label)
