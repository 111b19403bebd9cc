"""What a finding can show as a picture. Charts are never masked, so they hold no value."""

from msgspec import Struct

MAP_MARK = "km_east_and_north_of_town"
"""The revealed value that puts a cross on a `TownMap`."""


class _Chart(Struct, frozen=True, tag_field="type", omit_defaults=True):
    title: str


class Bar(Struct, frozen=True, omit_defaults=True):
    label: str
    value: float
    chance: float | None = None
    """What unrelated data would give, drawn beside the value."""


class Bars(_Chart, frozen=True, tag="bars"):
    bars: tuple[Bar, ...]
    unit: str = ""


class WeekGrid(_Chart, frozen=True, tag="week"):
    counts: tuple[int, ...]
    """168 counts by local hour, from Monday 00:00."""


class Span(Struct, frozen=True):
    label: str
    """May hold the finding's `{slots}`."""
    start: str
    """An ISO date, like `end`."""
    end: str
    strength: float
    """From 0 to 1."""


class Timeline(_Chart, frozen=True, tag="timeline"):
    spans: tuple[Span, ...]


class Town(Struct, frozen=True):
    name: str
    east_km: float
    north_km: float
    population: int


class TownMap(_Chart, frozen=True, tag="map"):
    """Centred on the first town, not on the place found, so it gives away only the town."""

    towns: tuple[Town, ...]


class Hub(Struct, frozen=True):
    label: str
    """May hold the finding's `{slots}`."""
    spokes: int


class HubGraph(_Chart, frozen=True, tag="hubs"):
    """The owner in the middle, people around them, and how many others hang on each."""

    hubs: tuple[Hub, ...]
    unit: str


Chart = Bars | WeekGrid | Timeline | TownMap | HubGraph
