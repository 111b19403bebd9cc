"""Loose GPX, TCX and FIT files, judged as about to be shared as they are."""

import re
from collections.abc import Iterable, Iterator

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import Ids, post_at, track_of
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.layouts import holds
from privaudit.importers.common.offers import CHOOSING_AUDIENCE, EDITING, EVERYTHING, usual_offers
from privaudit.importers.common.routes import (
    ROUTE_FILE,
    Recording,
    read_recording,
    without_positions,
)
from privaudit.importers.contract import Importer
from privaudit.model.actions import Action, Offer
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    KnownPlace,
    Place,
    PlaceKind,
    Record,
    Unread,
    Visibility,
)
from privaudit.model.values import record_id

_LONGEST_ACTIVITY = 86_400
_is_named = re.compile(f"{ROUTE_FILE}$", re.IGNORECASE).search
_is_track = holds(r"\A(?:<\?[^>]*>)*<(?:gpx|TrainingCenterDatabase)|\A[\s\S]{0,8}\.FIT")

_OFFERS = usual_offers(
    Offer(Action.DELETE, "Leave them out of what you share.", EVERYTHING),
    without=(*EDITING, *CHOOSING_AUDIENCE, Action.STRIP),
)


class LooseTracks(Importer):
    id = "tracks"
    title = "Track files"
    offers = _OFFERS
    confirmed = True
    loose = True

    def locate(self, tree: Tree) -> list[str]:
        is_alone = len(tree) == 1
        return [m.name for m in tree if _is_named(m.name[-7:]) or (is_alone and _is_track(m))]

    def read(self, tree: Tree) -> Iterator[Record]:
        return read_tracks(tree, ASSUMED_PUBLIC)


def read_tracks(members: Iterable[Member], visibility: Visibility) -> Iterator[Record]:
    """For files that no list of activities describes."""
    ids, empty = Ids(), 0
    for member in members:
        recording = read_recording(member)
        yield from _routes(recording, visibility)
        yield from _waypoints(recording, visibility, ids)
        if recording.gap:
            yield Unread(member.name, recording.gap)
        elif not recording.routes and not recording.waypoints:
            empty += 1
    yield from without_positions(empty)


def _routes(recording: Recording, visibility: Visibility) -> Iterator[Record]:
    for points in recording.routes:
        start, end = min(points[::3]), max(points[::3])
        # One run saved in two formats gets one id, and so counts once.
        id = record_id("track", start, end)
        is_activity = end - start <= _LONGEST_ACTIVITY
        yield track_of(points, id, visibility, is_activity=is_activity)
        if is_activity:
            yield post_at(Moment(start), id, visibility)


def _waypoints(recording: Recording, visibility: Visibility, ids: Ids) -> Iterator[Record]:
    for time, position, name in recording.waypoints:
        when = Moment(time) if time else None
        place = Place(visibility, PlaceKind.DEVICE, *position, name)
        yield post_at(when, ids.of("waypoint", when), visibility, place=place)
        if name.casefold() in ("home", "work"):
            yield KnownPlace(name.casefold(), *position, visibility)


PLUGINS = [LooseTracks()]
