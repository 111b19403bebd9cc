"""The app behind a tweet: its name, the text that it wrote and the place that it gave."""

import html
import re
from typing import NamedTuple

from privaudit.importers.x.shapes import NamedPlace, Tweet
from privaudit.model.records import Place, PlaceKind, Visibility
from privaudit.model.values import plausible_position

_OWN_CLIENT = re.compile(r"(?:twitter|x|tweetdeck|tweetbot|web|mobile web)\b|$", re.IGNORECASE)
_ALWAYS_WRITES = re.compile(
    r"strava|runkeeper|runtastic|endomondo|nike|fitbit|garmin|mapmy|untappd|goodreads|last\.fm"
    r"|paper\.li|twittascope",
    re.IGNORECASE,
)
_PICKS_VENUES = re.compile(r"foursquare|swarm|instagram|untappd|yelp|gowalla|path$", re.IGNORECASE)
_TEMPLATE = re.compile(
    r"I['’]m at |Just posted a (?:photo|video)|I just (?:became the mayor|unlocked|ousted)"
    r"|I (?:liked|added|uploaded|favorited) a (?:video to a )?@YouTube"
    r"|I posted (?:a new photo|\d+ photos) (?:to|on) Facebook"
)
_VENUE = re.compile(r"(?:^I['’]m at |(?:^|[ (])@ )(.{1,120}?)(?= \(| w/ | https?://|\)|$)")


class App(NamedTuple):
    name: str
    is_own_client: bool
    always_writes: bool
    picks_venues: bool

    @classmethod
    def of(cls, source: str) -> "App":
        name = html.unescape(re.sub(r"<[^<>]*>", "", source)).strip()
        kinds = (_OWN_CLIENT, _ALWAYS_WRITES, _PICKS_VENUES)
        return cls(name, *(bool(kind.match(name)) for kind in kinds))

    def wrote(self, text: str) -> bool:
        return not self.is_own_client and (self.always_writes or bool(_TEMPLATE.match(text)))


def place_of(tweet: Tweet, text: str, app: App, visibility: Visibility) -> Place | None:
    """The tweet's place. From a check-in app it is the venue's position, not the phone's."""
    position = _position(tweet)
    venue = _VENUE.search(text) if app.picks_venues else None
    if position or venue:
        kind = PlaceKind.VENUE if app.picks_venues else PlaceKind.DEVICE
        lat, lon = position or (None, None)
        return Place(visibility, kind, lat, lon, venue[1] if venue else "")
    return _named_place(tweet.place, visibility) if tweet.place else None


def _position(tweet: Tweet) -> tuple[float, float] | None:
    """`geo` is latitude first and `coordinates` longitude first, unless that is off the Earth."""
    lat_first = tweet.geo.coordinates if tweet.geo else None
    lon_first = tweet.coordinates.coordinates if tweet.coordinates else None
    pairs = [pair for pair in (lat_first, lon_first and lon_first[::-1]) if pair and len(pair) == 2]
    readings = (plausible_position(*pair[::order]) for order in (1, -1) for pair in pairs)
    return next(filter(None, readings), None)


def _named_place(place: NamedPlace, visibility: Visibility) -> Place | None:
    rings = place.bounding_box.coordinates if place.bounding_box else ()
    centre = None
    if corners := [corner for ring in rings for corner in ring]:
        lons, lats = zip(*corners, strict=True)
        centre = plausible_position((min(lats) + max(lats)) / 2, (min(lons) + max(lons)) / 2)
    if not centre and not place.full_name:
        return None
    lat, lon = centre or (None, None)
    kind = PlaceKind.VENUE if place.place_type == "poi" else PlaceKind.AREA
    return Place(visibility, kind, lat, lon, place.full_name)
