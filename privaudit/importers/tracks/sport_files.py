"""The positions in GPX, TCX and FIT files."""

import re
import struct
from typing import IO, Any

from privaudit.archive.faults import UnreadableError
from privaudit.importers.common.contents import without_bom
from privaudit.importers.common.values import time_if_any
from privaudit.importers.tracks.recording import Recording
from privaudit.model.values import plausible_time

VIRTUAL = re.compile("[vw]irtu|zwift|вирт|バーチャル|虚拟|虛擬|가상", re.IGNORECASE)

_CHUNK_BYTES = 2**16
_KEPT_CHILDREN = 32
_ROOTS = ("gpx", "TrainingCenterDatabase")
_TAGS = (*_ROOTS, "trk", "rte", "Activity", "type", "trkpt", "rtept", "wpt", "Trackpoint")
_FIT_EPOCH = 631_065_600
_DEGREES_PER_SEMICIRCLE = 180 / 2**31
_FIT_RECORD = 20
_FIT_MARKS_OF_VIRTUAL = (("manufacturer", "zwift"), ("sub_sport", "virtual_activity"))


def read_fit(stream: IO[bytes], recording: Recording) -> None:
    import fitdecode

    frames = fitdecode.FitReader(
        stream,
        processor=None,
        check_crc=fitdecode.CrcCheck.RAISE,
        error_handling=fitdecode.ErrorHandling.IGNORE,
    )
    try:
        for frame in frames:
            if frame.frame_type == fitdecode.FIT_FRAME_DATA:
                _add_message(frame, recording)
    except fitdecode.FitEOFError:
        raise EOFError from None
    except (fitdecode.FitError, struct.error, AssertionError):
        raise UnreadableError("a damaged FIT file") from None


def _add_message(frame: Any, recording: Recording) -> None:
    values = {each.name: each.value for each in frame.fields}
    if frame.global_mesg_num != _FIT_RECORD:
        recording.is_virtual |= any(
            values.get(name) == mark for name, mark in _FIT_MARKS_OF_VIRTUAL
        )
        return
    lat, lon, seconds = map(values.get, ("position_lat", "position_long", "timestamp"))
    if lat is not None and lon is not None:
        time = plausible_time(seconds + _FIT_EPOCH) if seconds else None
        recording.add(time, lat * _DEGREES_PER_SEMICIRCLE, lon * _DEGREES_PER_SEMICIRCLE)


def read_xml(stream: IO[bytes], recording: Recording) -> None:
    from lxml import etree

    parser = etree.XMLPullParser(
        ("start", "end"),
        tag=[f"{{*}}{tag}" for tag in _TAGS],
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    root = None
    # Strava's TCX files start with spaces, which XML forbids.
    chunk = without_bom(stream.read(_CHUNK_BYTES)).lstrip()
    try:
        while chunk:
            parser.feed(chunk)
            for event, element in parser.read_events():
                if root is None:
                    root = _checked_root(element)
                elif event == "end":
                    _add_element(element, recording)
            if root is None:
                raise UnreadableError("not a track file that is known")
            _prune(root)
            chunk = stream.read(_CHUNK_BYTES)
        parser.close()
    except etree.XMLSyntaxError:
        raise UnreadableError("cut short, or not valid XML") from None


def _checked_root(element: Any) -> Any:
    if element.getroottree().docinfo.doctype:
        raise UnreadableError("XML with a DTD, which is not read")
    if element.tag.rpartition("}")[2] not in _ROOTS:
        raise UnreadableError("not a track file that is known")
    return element


def _prune(element: Any) -> None:
    """Drops what has been read. A point that is still open has too few children to lose any."""
    while len(element):
        del element[_KEPT_CHILDREN:-1]
        element = element[-1]


def _add_element(element: Any, recording: Recording) -> None:
    tag = element.tag.rpartition("}")[2]
    if tag in ("trk", "rte", "Activity"):
        recording.end_route()
    elif tag == "type":
        recording.is_virtual |= element.getparent().tag.endswith("trk") and bool(
            VIRTUAL.search(element.text or "")
        )
    elif tag == "Trackpoint":
        lat, lon = (_inner(element, f"{axis}Degrees") for axis in ("Latitude", "Longitude"))
        recording.add(time_if_any(_inner(element, "Time")), lat, lon)
    elif tag not in _ROOTS:
        time, lat, lon = (
            time_if_any(_inner(element, "time")),
            element.get("lat"),
            element.get("lon"),
        )
        if tag == "wpt":
            name, description = (_inner(element, each) or "" for each in ("name", "desc"))
            recording.add_waypoint(time, lat, lon, name, description)
        else:
            recording.add(time if tag == "trkpt" else None, lat, lon)


def _inner(element: Any, tag: str) -> str | None:
    return next((each.text for each in element.iter("{*}" + tag)), None)
