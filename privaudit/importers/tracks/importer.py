"""Loose track files, judged as about to be shared as they are."""

import re
from collections.abc import Iterator

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import Ids
from privaudit.importers.common.contents import head_of
from privaudit.importers.common.layouts import holds
from privaudit.importers.common.offers import CHOOSING_AUDIENCE, EDITING, EVERYTHING, usual_offers
from privaudit.importers.contract import Importer
from privaudit.importers.tracks.files import TRACK_FILE, read_tracks
from privaudit.media.coordinates import positions_in
from privaudit.model.actions import Action, Offer
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    Record,
)

_SUBTITLE_BYTES = 2**20
_is_named = re.compile(f"{TRACK_FILE}$", re.IGNORECASE).search
_is_track = holds(r"\A(?:<\?[^>]*>)*<(?:gpx|TrainingCenterDatabase|kml)|\A[\s\S]{0,8}\.FIT")
_is_geojson = holds(r"\A\{", '"type":"Feature(?:Collection)?"', r'"coordinates":\[')

_OFFERS = usual_offers(
    Offer(Action.DELETE, "Leave them out of what you share.", EVERYTHING),
    without=(*EDITING, *CHOOSING_AUDIENCE, Action.STRIP),
)


def _has_positions(member: Member) -> bool:
    ending = member.name[-11:].lower()
    if ending.endswith(".srt"):  # A film's subtitles have the same name.
        return any(positions_in(head_of(member, _SUBTITLE_BYTES).decode(errors="replace")))
    return _is_geojson(member) if ending.endswith(".json") else bool(_is_named(ending))


class LooseTracks(Importer):
    id = "tracks"
    title = "Track files"
    offers = _OFFERS
    confirmed = True
    loose = True

    def locate(self, tree: Tree) -> list[str]:
        if len(tree) == 1 and (_is_track(tree.members[0]) or _is_geojson(tree.members[0])):
            return [tree.members[0].name]
        return [member.name for member in tree if _has_positions(member)]

    def read(self, tree: Tree) -> Iterator[Record]:
        return read_tracks(((member, "") for member in tree), ASSUMED_PUBLIC, Ids())
