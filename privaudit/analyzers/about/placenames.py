"""Which towns some words could mean."""

import re
from functools import lru_cache
from typing import NamedTuple

from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.knowledge.towns import (
    Link,
    local_terms,
    region_named,
    settlements_named,
)
from privaudit.analyzers.about.reading.language import rank_of
from privaudit.analyzers.about.reading.phrases import WORD, key_of
from privaudit.analyzers.common.gazetteer import Settlement

_ARTICLES = ("the", "el", "la")
_QUARTERS = re.compile(
    r"(?:(?:north|south|east|west|central|downtown|inner|outer|greater|rural|suburban|sunny"
    r"|beautiful|lovely)(?:ern|east|west)? )+"
)
_SMALLEST = 3_000
"""A smaller place shares its name with too many streets and estates to be told from them."""
_RARE_ENOUGH = 12_000
_CACHED = 2**15


class PlaceName(NamedTuple):
    """With no towns and no region, it is a name that the tables lack, such as an estate's."""

    written: str
    towns: tuple[Settlement, ...] = ()
    link: Link = Link.NAME
    region: str = ""


@lru_cache(maxsize=_CACHED)
def place_at_start(value: str) -> PlaceName | None:
    """The place that some words start with, or None if they do not start with a name."""
    spans = [word.span() for word in WORD.finditer(value)]
    words = key_of(value).split()
    quarter = _QUARTERS.match(" ".join([*words, ""]))
    skips = (
        [0, quarter[0].count(" ")] if quarter else [0, int(words[:1] in ([a] for a in _ARTICLES))]
    )
    for first in dict.fromkeys(skips):
        for last in range(min(len(words), len(spans), first + 5), first, -1):
            written = value[spans[first][0] : spans[last - 1][1]]
            key = " ".join(words[first:last])
            if key in world_list("nowhere"):
                return None
            if found := _in_table(written, key):
                return _qualified(found, words[last:])
    for first in dict.fromkeys(skips):
        rest = value[spans[first][0] :] if first < len(spans) else ""
        is_noun = first and rest[:1].islower()  # "the oasis", "rural bliss"
        if rest and not is_noun and (found := _in_gazetteer(rest)):
            return found
    return None


def _in_table(written: str, key: str) -> PlaceName | None:
    terms = [term for term in local_terms().get(key) if term.link in (Link.NAME, Link.AREA)]
    if not terms or (written.islower() and " " not in key and rank_of(key) < 600 and len(key) > 2):
        return None
    link = min((term.link for term in terms), key=lambda link: link.value)
    return PlaceName(written, tuple(term.town for term in terms if term.link is link), link)


def _in_gazetteer(value: str) -> PlaceName | None:
    spans = [word.span() for word in WORD.finditer(value)]
    words = key_of(value).split()
    if not value[0].isupper() and rank_of(words[0]) < 2_000 and len(words[0]) > 3:
        return None
    for last in range(min(len(words), len(spans), 5), 0, -1):
        written, key = value[: spans[last - 1][1]], " ".join(words[:last])
        if (region := region_named(key)) and (len(key) > 2 or written.isupper()):
            if towns := _plausible(written, key, 100_000):
                return _qualified(PlaceName(written, towns), words[last:])
            return PlaceName(written, region=region)
        if _continues(value[len(written) :]) and not _region_at_start(words[last:]):
            continue
        smallest = 0 if _region_at_start(words[last:]) else _SMALLEST
        if towns := _plausible(written, key, smallest):
            return _qualified(PlaceName(written, towns), words[last:])
    return _unlisted(value)


def _continues(rest: str) -> bool:
    """Whether a name goes on, as "Oakhurst" does in "Oakhurst Park"."""
    return bool(re.match(r" [A-Z][a-z]{2,}", rest))


def _plausible(written: str, key: str, smallest: int) -> tuple[Settlement, ...]:
    """The more usual the word, the larger a town must be to be what it means."""
    if " " not in key:
        rank = rank_of(key)
        if written.islower() and rank < _RARE_ENOUGH:
            smallest = max(smallest, 100_000 if rank > 4_000 else 10**8)
        elif rank < 3_000 or key in world_list("first_names"):
            smallest = max(smallest, 40_000)
    elif max(map(rank_of, key.split())) < 5_000:  # "the gap"
        smallest = max(smallest, 30_000)
    return tuple(town for town in settlements_named(key) if town.population >= smallest)


def _unlisted(value: str) -> PlaceName | None:
    capitalised = re.match(r"[^\W\d_a-z][\w'’-]*(?: [^\W\d_a-z][\w'’-]+){0,2}", value)
    written = capitalised[0] if capitalised else value.split()[0].rstrip(",")
    words = key_of(written).split()
    rarest = max(map(rank_of, words))
    if capitalised and not written.isupper() and (len(words) > 1 or rarest > _RARE_ENOUGH):
        return PlaceName(written)
    return PlaceName(written) if rarest > 10**5 and len(written) > 4 else None


def _region_at_start(words: list[str]) -> str | None:
    keys = (" ".join(words[:count]) for count in (2, 1) if len(words) >= count)
    return next(filter(None, map(region_named, keys)), None)


def _qualified(place: PlaceName, following: list[str]) -> PlaceName:
    """Narrowed by a state or country after the name, as in "Portland, Maine"."""
    if not following or following[0] in ("and", "for", "with", "but", "so", "now", "y", "und"):
        return place
    if not (region := _region_at_start(following)):
        return place
    towns = place.towns if place.link is Link.NAME else ()
    for among in (towns, settlements_named(key_of(place.written))):
        if within := [town for town in among if region in (town.region, town.country)]:
            return PlaceName(place.written, (max(within, key=lambda town: town.population),))
    return place


@lru_cache(maxsize=_CACHED)
def place_of_community(name: str) -> PlaceName | None:
    """The town of a forum such as "AskNYC", "leeds" or "Duluth Buy Nothing"."""
    words = key_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).split()
    affixes = world_list("community_affixes")
    core = [word for word in words if word not in affixes]
    tries = [words, core]
    if len(core) > 1 and core[-1] in world_list("regions"):
        tries.append(core[:-1])
    for key in dict.fromkeys(map(" ".join, filter(None, tries))):
        found = _in_table(key.title(), key) or _in_table(name, key.replace(" ", ""))
        if found and (found.link is Link.NAME or rank_of(key) > 4_000):
            return _qualified(found, words[len(key.split()) :])
    for key in dict.fromkeys(map(" ".join, filter(None, tries))):
        is_name = rank_of(key) > 4_000 and key not in world_list("first_names")
        towns = _plausible(key, key, 10_000) if is_name else ()
        if towns and not region_named(key):
            return _qualified(PlaceName(key.title(), towns), words[len(key.split()) :])
    return None
