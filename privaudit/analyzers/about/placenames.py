"""Which towns some words could mean."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.knowledge.towns import (
    TermKind,
    local_terms,
    region_named,
    settlements_named,
)
from privaudit.analyzers.about.reading.language import RARE, languages, rank_of
from privaudit.analyzers.about.reading.phrases import WORD, key_of
from privaudit.analyzers.common.gazetteer import Settlement

_SMALLEST = 3_000
"""A smaller place shares its name with too many streets and estates to be told from them."""
_CITY = 100_000
# Ranks by frequency. The more usual a word, the more it takes to read it as a place.
_FUNCTION_WORD, _EVERYDAY_WORD, _USUAL_WORD, _RARE_WORD = 600, 2_000, 4_000, 12_000
_LONGEST = 5
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])")
_CACHED = 2**15


class PlaceName(NamedTuple):
    """With no towns and no region, it is a name that the tables lack, such as an estate's."""

    written: str
    towns: tuple[Settlement, ...] = ()
    link: TermKind = TermKind.NAME
    region: str = ""


@lru_cache(maxsize=_CACHED)
def place_at_start(value: str) -> PlaceName | None:
    """The place that some words start with, or None if they do not start with a name."""
    starts = [value]
    while (first := WORD.match(starts[-1])) and key_of(first[0]) in world_list("place_prefixes"):
        starts.append(starts[-1][first.end() :].lstrip(" -"))
    for written, key, following in (each for start in starts for each in _beginnings(start)):
        if key in world_list("nowhere") or key in world_list("fictional_places"):
            return None
        if found := _in_table(written, key):
            return _qualified(found, following)
    # After a prefix, lower case means a noun: "the oasis", "rural bliss".
    names = (start for start in starts if start is value or start[:1].isupper())
    return next(filter(None, map(_in_gazetteer, names)), None)


def _beginnings(value: str) -> Iterator[tuple[str, str, list[str]]]:
    """The first few words as written and as a key, longest first, with the words that follow."""
    found = [*WORD.finditer(value)]
    words = [key_of(word[0]) for word in found]
    for count in range(min(len(words), _LONGEST), 0, -1):
        yield (
            value[found[0].start() : found[count - 1].end()],
            " ".join(words[:count]),
            words[count:],
        )


def _in_table(written: str, key: str) -> PlaceName | None:
    terms = [term for term in local_terms().get(key) if term.link in (TermKind.NAME, TermKind.AREA)]
    if not terms or (
        written.islower() and " " not in key and rank_of(key) < _FUNCTION_WORD and len(key) > 2
    ):
        return None
    link = min((term.link for term in terms), key=lambda link: link.value)
    return PlaceName(written, tuple(term.town for term in terms if term.link is link), link)


def _in_gazetteer(value: str) -> PlaceName | None:
    first = key_of(value).partition(" ")[0]
    if not first or (value[0].islower() and rank_of(first) < _EVERYDAY_WORD and len(first) > 3):
        return None
    for written, key, following in _beginnings(value):
        region = region_named(key) if len(key) > 2 or written.isupper() else None
        is_qualified = _region_at_start(following)
        if region:
            return PlaceName(written, region=region)
        goes_on = re.match(r" [A-Z][a-z]{2,}", value[len(written) :])  # "Oakhurst Park"
        if goes_on and not is_qualified:
            continue
        if towns := _plausible(written, key, 0 if is_qualified else _SMALLEST):
            return _qualified(PlaceName(written, towns), following)
    return _unlisted(value)


def _plausible(written: str, key: str, smallest: int) -> tuple[Settlement, ...]:
    """The more usual the words, the larger a town must be to be what they mean."""
    rank = max(map(rank_of, key.split()))
    if " " not in key and written.islower() and rank < _RARE_WORD:
        if rank < _USUAL_WORD:
            return ()
        smallest = max(smallest, _CITY)
    elif rank < _USUAL_WORD or key in world_list("first_names"):
        smallest = max(smallest, _CITY // 3)
    return tuple(town for town in settlements_named(key) if town.population >= smallest)


def _unlisted(value: str) -> PlaceName | None:
    capitalised = re.match(r"[^\W\d_a-z][\w'’-]*(?: [^\W\d_a-z][\w'’-]+){0,2}", value)
    written = capitalised[0] if capitalised else value.split()[0].rstrip(",")
    ranks = [rank_of(word) for word in key_of(written).split()]
    if capitalised and not written.isupper():
        is_name = len(ranks) > 1 or max(ranks, default=0) > _RARE_WORD
    else:
        is_name = RARE in ranks and len(written) > 4
    return PlaceName(written) if is_name else None


def _region_at_start(words: list[str]) -> str | None:
    keys = (" ".join(words[:count]) for count in (2, 1) if len(words) >= count)
    return next(filter(None, map(region_named, keys)), None)


def _qualified(place: PlaceName, following: list[str]) -> PlaceName:
    """Narrowed by a state or country after the name, as in "Portland, Maine"."""
    if not (region := _region_at_start(following)):
        return place
    towns = place.towns if place.link is TermKind.NAME else ()
    for among in (towns, settlements_named(key_of(place.written))):
        if within := [town for town in among if region in (town.region, town.country)]:
            return PlaceName(place.written, (max(within, key=lambda town: town.population),))
    return place


@lru_cache(maxsize=_CACHED)
def place_of_community(name: str) -> PlaceName | None:
    """The town of a forum such as "AskNYC", "leeds", "athensohio" or "Duluth Buy Nothing"."""
    words = key_of(_CAMEL_CASE.sub(" ", name)).split()
    core = [word for word in words if word not in world_list("community_affixes")]
    readings = [("".join(words), ""), (" ".join(core), "")]
    whole = "".join(core)
    for cut in range(len(whole) - 2, 3, -1):
        if whole[cut:] in world_list("community_affixes") or region_named(whole[cut:]):
            readings.append((whole[:cut], whole[cut:]))
    places = ((_forum_town(key), suffix) for key, suffix in readings if key)
    return next((_qualified(place, [suffix]) for place, suffix in places if place), None)


def _forum_town(key: str) -> PlaceName | None:
    rank = rank_of(key)
    if found := _in_table(key.title(), key):
        return (
            found if found.link is TermKind.NAME or (rank > _USUAL_WORD and len(key) > 4) else None
        )
    if rank < _USUAL_WORD or len(key) < 4 or key in world_list("first_names") or region_named(key):
        return None
    # Forums on cars, games and dogs have namesakes among the world's smaller towns.
    spoken = {country for language in languages() for country in language.countries}
    towns = _plausible(key.title(), key, _CITY // 10 if rank == RARE else _CITY // 3)
    towns = tuple(town for town in towns if town.country in spoken)
    return PlaceName(key.title(), towns) if towns else None
