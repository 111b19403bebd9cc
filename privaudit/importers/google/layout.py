"""Tells Google's files by their content, since their names follow the account's language."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.contents import start_of


class GoogleFile(Enum):
    HISTORY = auto()
    RECENT_HISTORY = auto()
    TIMELINE_SETTINGS = auto()
    SIDECAR = auto()
    PLACES = auto()
    PROFILE = auto()


PHOTOS_FOLDER = r"Google[ \xa0](?:Photos|Fotos?|Фото|フォト)|Fotky Google|Photos from \d{4}"
TIMELINE_FOLDER = (
    r"Location History(?: \(Timeline\))?|Timeline|Tijdlijn|Zeitachse|Standortverlauf[^/]*"
    r"|Historique des positions[^/]*"
)
PRIVATE_PRODUCTS = (
    "Access Log Activity", "Calendar", "Chrome", "Contacts", "Drive", "Fit", "Fitbit",
    "Google Account", "Google Chat", "Google Pay", "Google Play Store", "Hangouts", "Home App",
    "Keep", "Mail", "My Activity", "Tasks", "Voice",
)  # fmt: skip
EXTRAS = ("print-subscriptions", "shared_album_comments", "user-generated-memory-titles")
"""Files of Google Photos that describe no picture."""

_FULLY_SNIFFED_FOLDER = 200
_SAMPLE = 20
LARGEST_SIDECAR = 2**14
_TAKEOUT_FOLDER = re.compile(r"(?:^|/)Takeout(?:[ _-]?\(?\d+\)?)?/$")
_SURE_SIGN = (
    rf"(?:{PHOTOS_FOLDER}|{TIMELINE_FOLDER}|Maps(?: \([^/]*\))?|My Activity|YouTube[^/]*)/"
    r"|archive_browser\.html$"
)
# Each is matched against the start of a file without its white space.
_CONTENT = {
    GoogleFile.HISTORY: rb'\{.*"(?:timelineObjects|semanticSegments|rawSignals|frequentPlaces)":\['
    rb'|\{"locations":\[\]\}|\{(?=.*"locations":\[).*"latitudeE7":'
    rb'|\[\{(?=.*"startTime":).*"(?:topCandidate|timelinePath|timelineMemory)":',
    GoogleFile.RECENT_HISTORY: rb'\{.*"timelineEdits":\[',
    GoogleFile.TIMELINE_SETTINGS: rb'\{(?=.*"deviceSettings":\[).*"(?:deviceTag|createdTime)":',
    GoogleFile.SIDECAR: rb'\{.*"photoTakenTime":|\{"albumData":'
    rb'|\{(?=.*"imageViews":).*"creationTime":',
    GoogleFile.PLACES: rb'\{(?=.*"features":\[).*(?:"(?i:google_?maps_?url)"|_published"'
    rb'|"StarRating"|"properties":\{(?:"(?:name|address)":"(?:[^"\\]|\\.)*",?){2}\})',
    GoogleFile.PROFILE: rb'\{(?=.*"displayName":).*"name":\{[^}]*"(?:givenName|formattedName)":',
}
_MATCHERS = [(kind, re.compile(pattern).match) for kind, pattern in _CONTENT.items()]


def kind_of(member: Member) -> GoogleFile | None:
    start = start_of(member)
    return next((kind for kind, match in _MATCHERS if match(start)), None)


def is_json(member: Member) -> bool:
    return member.name[-5:].lower() == ".json"


def sniff(members: Iterable[Member]) -> Iterator[tuple[Member, GoogleFile]]:
    """The kind of each JSON file that has one. A crowded folder's small files are sampled."""
    folders = defaultdict(list)
    for member in filter(is_json, members):
        folders[member.folder].append(member)
    for files in folders.values():
        step = len(files) // _SAMPLE if len(files) > _FULLY_SNIFFED_FOLDER else 1
        kinds = {
            at: kind_of(member)
            for at, member in enumerate(files)
            if not at % step or member.size > LARGEST_SIDECAR
        }
        unsniffed = GoogleFile.SIDECAR if GoogleFile.SIDECAR in kinds.values() else None
        yield from ((m, kind) for at, m in enumerate(files) if (kind := kinds.get(at, unsniffed)))


def takeout_roots(tree: Tree) -> set[str]:
    """Folders named Takeout that show some sign of being one, unlike an album of takeaway food."""
    top = f"{tree.origin}/"
    named = {root + "/" for root in _named_folders(tree)}
    if _TAKEOUT_FOLDER.search(top) and not named:
        named.add("")
    if not named or tree.origin.lower().startswith("takeout-"):
        return named
    sure = named & tree.roots(_SURE_SIGN)
    return sure | {root for root in named - sure if any(sniff(tree.under(root)))}


def _named_folders(tree: Tree) -> set[str]:
    found = set()
    for folder in {member.folder for member in tree if "Takeout" in member.name}:
        steps = folder.split("/")[:-1]
        depths = [at for at, step in enumerate(steps, 1) if _TAKEOUT_FOLDER.search(step + "/")]
        # "Takeout 2/Takeout/" is what unpacking into a folder of the same name leaves.
        while len(depths) > 1 and depths[1] == depths[0] + 1:
            del depths[0]
        if depths:
            found.add("/".join(steps[: depths[0]]))
    return found
