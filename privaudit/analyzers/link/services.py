"""Sites on which people have accounts: their apps, and what their addresses give away."""

import functools
import re
from typing import NamedTuple


class Service(NamedTuple):
    id: str
    """As `Account.platform`, where privaudit reads the service."""
    name: str
    hosts: tuple[str, ...]
    handle: str
    """Finds the account's name in an address without its scheme and "www"."""
    app: str = ""
    """The names of apps that post only what their own user did there."""
    shows_places: bool = False


_NAME = r"([\w.-]+)"
_FIRST_FOLDER = (
    r"^[^/]+/(?!(?:p|reels?|tv|explore|i|intent|home|search|hashtag|share|groups|events|pages|"
    r"watch|photos?|videos?|people|login|help|about|v|c|\w+\.php)(?:[/?#]|$))(?:stories/)?" + _NAME
)
_AT_NAME = rf"/@{_NAME}"

SERVICES = (
    Service("x", "X", ("x.com", "twitter.com"), _FIRST_FOLDER, "twitter$"),
    Service("instagram", "Instagram", ("instagram.com", "instagr.am"), _FIRST_FOLDER, "instagram"),
    Service(
        "facebook",
        "Facebook",
        ("facebook.com", "fb.com", "fb.me"),
        rf"/profile\.php\?id=(\d+)|{_FIRST_FOLDER}",
        "facebook",
    ),
    Service(
        "foursquare",
        "Foursquare",
        ("foursquare.com", "swarmapp.com", "4sq.com"),
        rf"/user/{_NAME}|^(?!4sq){_FIRST_FOLDER}",
        "foursquare|swarm",
        shows_places=True,
    ),
    Service(
        "strava",
        "Strava",
        ("strava.com", "strava.app.link"),
        rf"/athletes/{_NAME}",
        "strava",
        shows_places=True,
    ),
    Service("runkeeper", "Runkeeper", ("runkeeper.com",), rf"/user/{_NAME}", "runkeeper", True),
    Service("untappd", "Untappd", ("untappd.com", "untp.beer"), rf"/user/{_NAME}", "untappd", True),
    Service("yelp", "Yelp", ("yelp.com",), rf"[?&]userid={_NAME}", "yelp", shows_places=True),
    Service(
        "flickr", "Flickr", ("flickr.com", "flic.kr"), r"/(?:photos|people)/([\w@-]+)", "flickr"
    ),
    Service("linkedin", "LinkedIn", ("linkedin.com", "lnkd.in"), rf"/in/{_NAME}", "linkedin"),
    Service("tumblr", "Tumblr", ("tumblr.com", "tmblr.co"), r"^([\w-]+)\.tumblr\.com", "tumblr"),
    Service("goodreads", "Goodreads", ("goodreads.com",), rf"/user/show/{_NAME}", "goodreads"),
    Service("pinterest", "Pinterest", ("pinterest.com",), rf"^(?!.*/pin/){_FIRST_FOLDER}"),
    Service("tiktok", "TikTok", ("tiktok.com",), _AT_NAME),
    Service("threads", "Threads", ("threads.net", "threads.com"), _AT_NAME),
    Service("youtube", "YouTube", ("youtube.com",), rf"/(?:@|user/|c/|channel/){_NAME}"),
    Service("bluesky", "Bluesky", ("bsky.app",), r"/profile/([\w.:-]+)"),
    Service("mastodon", "Mastodon", ("mastodon.social", "mastodon.online", "mas.to"), _AT_NAME),
    Service("reddit", "Reddit", ("reddit.com",), rf"/u(?:ser)?/{_NAME}"),
    Service("snapchat", "Snapchat", ("snapchat.com",), rf"/(?:add/|@){_NAME}"),
    Service("github", "GitHub", ("github.com",), _FIRST_FOLDER),
    Service("twitch", "Twitch", ("twitch.tv",), _FIRST_FOLDER),
    Service("telegram", "Telegram", ("t.me",), _FIRST_FOLDER),
    Service("linktree", "Linktree", ("linktr.ee",), _FIRST_FOLDER),
)

_BY_HOST = {host: service for service in SERVICES for host in service.hosts}
_ADDRESS = re.compile(r"(?:https?://)?(?:(?:www|m|mobile)\.)?(([^/?#:]*).*)", re.DOTALL)
_SHORTENERS = ("fb.me",)


class Target(NamedTuple):
    service: Service
    handle: str
    """In lower case; empty if the address does not show it."""
    is_profile: bool


@functools.lru_cache(maxsize=1024)
def service_of_app(app: str) -> Service | None:
    named = (each for each in SERVICES if each.app and re.match(each.app, app, re.IGNORECASE))
    return next(named, None)


def target_of(link: str) -> Target | None:
    """Where a link leads, if that is a known service."""
    address, host = _ADDRESS.match(link.strip().lower()).groups()  # type: ignore[union-attr]
    service = _BY_HOST.get(host) or _BY_HOST.get(host.partition(".")[2])
    if service is None:
        return None
    found = None if host in _SHORTENERS else re.search(service.handle, address)
    if found is None:
        return Target(service, "", False)
    rest = address[found.end() :].strip("/")
    return Target(service, found[found.lastindex or 0].rstrip("."), rest[:1] in ("", "?", "#", "&"))
