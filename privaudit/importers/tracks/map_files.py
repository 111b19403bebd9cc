"""The positions in KML, GeoJSON and a drone's subtitles."""

import re
from itertools import zip_longest
from typing import Any

import msgspec

from privaudit.archive.faults import UnreadableError
from privaudit.importers.common.values import html_text, joined, time_if_any
from privaudit.importers.tracks.recording import Recording
from privaudit.media.coordinates import positions_in
from privaudit.model.sweep import Holds, sweep_text

_TIME_KEYS = ("time", "timestamp", "datetime", "date")
_TIMES_KEYS = ("coordTimes", "times", "timestamps")


def read_kml(content: bytes, recording: Recording) -> None:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError:
        raise UnreadableError("cut short, or not valid XML") from None
    if root.getroottree().docinfo.doctype:
        raise UnreadableError("XML with a DTD, which is not read")
    for element in root.iter("{*}coordinates"):
        points = [each.split(",") for each in re.sub(r"\s*,\s*", ",", element.text or "").split()]
        mark = next(element.iterancestors("{*}Placemark"), element)
        if len(points) == 1:
            lon, lat, *_ = points[0]
            time = time_if_any(mark.findtext(".//{*}when") or mark.findtext(".//{*}begin"))
            description, _ = html_text(mark.findtext("{*}description"))
            recording.add_waypoint(time, lat, lon, mark.findtext("{*}name", ""), description)
        else:
            _add_line(points, [], recording)
    for track in root.iter("{*}Track"):
        points = [(each.text or "0 0").split() for each in track.iter("{*}coord")]
        _add_line(points, [each.text for each in track.iter("{*}when")], recording)


def read_geojson(content: bytes, recording: Recording) -> None:
    _add_object(msgspec.json.decode(content), {}, recording)


def _add_object(item: Any, properties: dict[str, Any], recording: Recording) -> None:
    """A collection, a feature or a geometry."""
    kind, properties = item["type"], item.get("properties") or properties
    for inner in item.get("features") or item.get("geometries") or [item.get("geometry")]:
        if inner:
            _add_object(inner, properties, recording)
    if not (coordinates := item.get("coordinates")):
        return
    if kind in ("Point", "MultiPoint"):
        time = next(filter(None, (time_if_any(properties.get(key)) for key in _TIME_KEYS)), None)
        texts = {key: value for key, value in properties.items() if isinstance(value, str)}
        name = texts.pop("name", "") or texts.pop("title", "")
        description = texts.pop("description", "")
        others = (text for text in texts.values() if sweep_text(text, ~Holds.POSITION))
        description = joined(description, *others)
        for lon, lat, *_ in [coordinates] if kind == "Point" else coordinates:
            recording.add_waypoint(time, lat, lon, name, description)
    else:
        times = next(filter(None, map(properties.get, _TIMES_KEYS)), None)
        _add_lines(coordinates, times or [], recording)


def _add_lines(coordinates: list[Any], times: list[Any], recording: Recording) -> None:
    """A line, or lists of lines to any depth, whose times are nested alike."""
    if coordinates and isinstance(coordinates[0][0], list):
        for line, its_times in zip_longest(coordinates, times[: len(coordinates)]):
            _add_lines(line, its_times if isinstance(its_times, list) else [], recording)
    else:
        _add_line(coordinates, times, recording)


def _add_line(points: list[Any], times: list[Any], recording: Recording) -> None:
    """Adds a route whose points have the longitude first."""
    for (lon, lat, *_), time in zip_longest(points, times[: len(points)]):
        recording.add(time and time_if_any(time), lat, lon)
    recording.end_route()


def read_subtitles(content: bytes, recording: Recording) -> None:
    """Adds a drone's flight as an undated route, since its clock names no zone."""
    for position in positions_in(content.decode(errors="replace")):
        recording.add(None, *position)
