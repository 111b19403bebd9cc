"""The routes and waypoints of one file, in any format."""

from array import array
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from privaudit.importers.common.values import Position, is_malformed
from privaudit.model.values import plausible_position
from privaudit.model.wording import counted


class Waypoint(NamedTuple):
    time: float | None
    position: Position
    name: str = ""
    description: str = ""


@dataclass
class Recording:
    """What one file holds, as far as it could be read."""

    routes: list["array[float]"] = field(default_factory=list)
    """Time, latitude and longitude of each point in turn."""
    undated: list[tuple[Position, Position]] = field(default_factory=list)
    """The start and end of each route without times, such as a planned one."""
    waypoints: list[Waypoint] = field(default_factory=list)
    garbled: int = 0
    damage: str = ""
    is_virtual: bool = False
    """Of the route that is being read, like the next two."""
    _points: "array[float]" = field(default_factory=lambda: array("d"))
    _untimed: list[Position] = field(default_factory=list)

    def add(self, time: float | None, lat: Any, lon: Any) -> None:
        """Add a point to the route that is being read."""
        if position := self._position(lat, lon):
            if time is None:
                self._untimed.append(position)
            else:
                self._points.extend((time, *position))

    def add_waypoint(
        self, time: float | None, lat: Any, lon: Any, name: str = "", description: str = ""
    ) -> None:
        if position := self._position(lat, lon):
            self.waypoints.append(Waypoint(time, position, name.strip(), description.strip()))

    def _position(self, lat: Any, lon: Any) -> Position | None:
        position = plausible_position(lat, lon)
        self.garbled += position is None and is_malformed(lat, lon)
        return position

    def end_route(self) -> None:
        if not self.is_virtual:
            self.routes += filter(None, [self._points])
            # A few points from before the clock was set are no route of their own.
            if len(self._untimed) > len(self._points) // 3:
                self.undated.append((self._untimed[0], self._untimed[-1]))
        self._points, self._untimed, self.is_virtual = array("d"), [], False

    @property
    def is_empty(self) -> bool:
        return not (self.routes or self.undated or self.waypoints)

    @property
    def gap(self) -> str:
        """Why some of the file was not checked, if so."""
        if self.garbled and not self.damage:
            return f"{counted(self.garbled, 'position')} not understood"
        return self.damage
