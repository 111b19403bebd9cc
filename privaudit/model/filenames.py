"""File names without what people and platforms put in them: names, addresses and numbers."""

import re

# An allow-list, since no list could hold every name. It has the words of export layouts, of
# cameras and of everyday file handling, and none that is commonly a person's name.
_PLAIN_WORDS = frozenset(
    """
    a about account accounts across activities activity ads ageinfo album albums and apps archive
    archived arw audit avif b backup bad baseline before big birthday blank block blocked broken
    bsky c cache camera car change changes chat check checkins checklist cities clean cleaned close
    comment comments community connections contacts content copy corrupt cr creation csv cut damaged
    data dcim deleted device direct dng documents download downloads draft dsc dscf dscn edited
    edits email empty event events everything export exports facebook file files fit flickr folder
    follow follower followers following for foursquare friend friends geo gif google gps gpx graph
    group groups gz heic heif hevc history holiday home htm html huge id image images img in inbox
    index info information ins instagram ip jpeg jpg js json known labeled labels large last latest
    linkedin live location locations log logged login logins m manifest maps mastodon md me media
    memories message messages meta metadata missing models mov mp my mydata name nef new no note
    number of old on one original other others out outbox p part people personal personalization
    phone photo photos pic picture pictures places png policy portrait post posts preferences
    primary privacy private profile public pxl ratings raw reactions received records reddit reels
    removed repo report requests reviews sample saved scan screen screenshot security semantic sent
    settings shares sidecar snapchat stories story strava supplemental swarm takeout tar tcx test
    tgz threads tif tiff tiktok timeline to toml track truncated tweet tweets twitter two txt
    uncategorized user vid video videos webp with x xml xmp yelp you your zip
    """.split()  # noqa: SIM905
)
# Digits can be a date, a postcode or a position, so they stay only where a machine counts: a
# camera's frame, a part of an export, a second copy, and inside an extension.
_COUNTER = re.compile(
    r"""(
    ^_?(?:(?:img|dsc[fn]?|dji|gopr|mvi|vid|photo)[-_]?\d{4}|dsc0\d{4})(?=\.[a-z]|\ ?\(\d\)|$)
    | (?:^|(?<=[a-z])[-_]?)(?:0\d\d|\d)(?=\.[a-z]|$)
    | (?:(?<=part)|(?<=s[-_]))\d\d(?=\.js|\.html)
    | \(\d\)(?=\.[a-z])
    | \.(?:mp4|m4v|m2ts|3g[p2]|7z|bz2)$
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_TOKEN = re.compile(r"(?P<word>[^\W\d_]+)|\d+(?:[\W_]{1,3}\d+)*|[^ -~]")


def masked_path(path: str) -> str:
    """Turn "Trips/Ana Roy 2019.jpg" into "T*/A* R* *.jpg", which still works as a shell pattern."""
    return "/".join(map(_masked_name, path.split("/")))


def _masked_name(name: str) -> str:
    # With a group around the pattern, every second piece is a counter.
    pieces = _COUNTER.split(name)
    pieces[::2] = (_TOKEN.sub(_masked_token, piece) for piece in pieces[::2])
    return re.sub(r"\*+", "*", "".join(pieces))


def _masked_token(match: re.Match[str]) -> str:
    token = match[0]
    if token.lower() in _PLAIN_WORDS:
        return token
    return token[0] + "*" if match["word"] and token.isascii() else "*"
