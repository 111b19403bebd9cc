"""Facebook's rules for audiences, places and people, whatever the files' format."""

import functools
import re
from importlib import resources
from zoneinfo import ZoneInfo

from privaudit.archive.tree import Tree
from privaudit.importers.common.meta.context import MetaContext
from privaudit.importers.common.meta.page_clock import Header, PageClock, account_clock
from privaudit.importers.common.values import Position
from privaudit.model.records import ASSUMED_PUBLIC, Person, Place, PlaceKind, Visibility

_MENTION = re.compile(r"@\[(\d+):\d+:([^\]]*)\]")
_ADDRESSEE = re.compile(r" (?:commented on|replied to|wrote on|posted on) (.+?)['’]s? \w")
_COMPANY = re.compile(r" (?:is|was|—)(?: feeling \w+)? with (.+?)(?: (?:at|in) .*)?\.?$")
_NOT_A_NAME = re.compile(r"\d+ other|(?:his|her|their|your|an?) ")
_POSSESSIVE = re.compile(r"['’]s?\b|[.,:]+(?= |$)")
_LONGEST_NAME_WORDS = 4
_REGIONS = """alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware,
    district of columbia, florida, georgia, hawaii, idaho, illinois, indiana, iowa, kansas,
    kentucky, louisiana, maine, maryland, massachusetts, michigan, minnesota, mississippi,
    missouri, montana,
    nebraska, nevada, new hampshire, new jersey, new mexico, new york, north carolina, north dakota,
    ohio, oklahoma, oregon, pennsylvania, rhode island, south carolina, south dakota, tennessee,
    texas, utah, vermont, virginia, washington, west virginia, wisconsin, wyoming, alberta,
    british columbia, manitoba, nova scotia, ontario, quebec, saskatchewan, new south wales,
    queensland, victoria, england, scotland, wales, northern ireland, united kingdom, south korea"""


class FacebookContext(MetaContext):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree, positions_are_private=True)
        self.stated: dict[str, Visibility] = {}
        """The audience of each part of the profile that the settings name."""
        self.towns: set[str] = set()
        self.friends: set[str] = set()
        self.zone: ZoneInfo | None = None

    def clock(self, header: Header) -> PageClock:
        return account_clock(header, self.zone)

    def audience_of(self, part: str) -> Visibility:
        return self.stated.get(part, ASSUMED_PUBLIC)

    def add_town(self, name: str) -> None:
        self.towns |= {name.casefold(), name.casefold().partition(",")[0]} - {""}

    def place(
        self, visibility: Visibility, name: str, address: str, position: Position | None
    ) -> Place | None:
        if not (name or address or position):
            return None
        kind = PlaceKind.AREA if self._is_town(name, address) else PlaceKind.VENUE
        lat, lon = position or (None, None)
        return Place(visibility, kind, lat, lon, name, address=address)

    def _is_town(self, name: str, address: str) -> bool:
        """Whether the place is a whole town."""
        # In doubt it is a venue, since a venue taken for a town would hide a finding.
        name, address = name.casefold(), address.casefold()
        if address and not address.isdigit() and address not in name:
            return False
        town, _, region = name.rpartition(", ")
        if name in self.towns:
            return True
        is_bare = "," not in town and not any(letter.isdigit() for letter in town)
        return bool(town) and is_bare and region in _regions()

    def addressee(self, title: str) -> tuple[Person, ...]:
        """Whose post a comment is on. Outside English, only a friend's name can be told."""
        if match := _ADDRESSEE.search(title):
            return self.others([match[1]])
        words = _POSSESSIVE.sub("", title).split() if self.friends else []
        for length in range(_LONGEST_NAME_WORDS, 1, -1):
            for start in range(1, len(words) - length + 1):
                name = " ".join(words[start : start + length])
                for form in (name, name.removesuffix("s")):
                    if form in self.friends and form not in self.own_names:
                        return (Person(form),)
        return ()

    def company(self, title: str) -> tuple[Person, ...]:
        """The people in "Ana was with Bo and Cy at Cafe Uno."."""
        match = _COMPANY.search(title) if " with " in title else None
        return self.others(re.split(", and |, | and ", match[1])) if match else ()

    def others(self, names: list[str]) -> tuple[Person, ...]:
        return tuple(
            Person(name)
            for name in dict.fromkeys(names)
            if name and name not in self.own_names and not _NOT_A_NAME.match(name)
        )

    def without_markup(self, text: str) -> tuple[str, tuple[Person, ...]]:
        """The text as it was shown, and the people that it mentions."""
        if "@[" not in text:
            return text, ()
        people = (Person(name, id=id) for id, name in _MENTION.findall(text))
        others = dict.fromkeys(person for person in people if person.name not in self.own_names)
        return _MENTION.sub(r"\2", text), tuple(others)


@functools.cache
def _regions() -> frozenset[str]:
    """What follows the comma in Facebook's name for a town."""
    table = resources.files("tzdata").joinpath("zoneinfo/iso3166.tab").read_text("utf-8")
    countries = re.findall(r"^[A-Z]{2}\t(.+)$", table, re.MULTILINE)
    return frozenset(name.strip().casefold() for name in (*countries, *_REGIONS.split(",")))
