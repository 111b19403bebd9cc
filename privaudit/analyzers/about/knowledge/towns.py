"""Towns by their names, and by the neighbourhoods, sights and local words in towns.txt."""

import re
from collections import defaultdict
from enum import Enum
from functools import cache
from typing import NamedTuple

from privaudit.analyzers.about.knowledge.lists import FOLDER, world_list
from privaudit.analyzers.about.reading.phrases import PhraseIndex, key_of, unaccented
from privaudit.analyzers.common.gazetteer import Settlement, country_names, settlements

_MARKS = re.compile(r"[-'.][ .]*")


class TermKind(Enum):
    """How a term belongs to its town, in the order of the table's fields."""

    NAME = 0
    AREA = 1
    SIGHT = 2
    LOCAL = 3
    TEAM = 4


class Term(NamedTuple):
    town: Settlement
    link: TermKind
    written: str


@cache
def local_terms() -> PhraseIndex[Term]:
    index: PhraseIndex[Term] = PhraseIndex()
    for line in (FOLDER / "towns.txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        name, where, numbers, *fields = (field.strip() for field in line.split("|"))
        country, _, region = where.partition(",")
        lat, lon, population = numbers.split(", ")
        town = Settlement(name, country, region.strip(), float(lat), float(lon), int(population))
        fields[0] = f"{name}, {fields[0]}"
        for link, field in zip(TermKind, fields, strict=True):
            for written in filter(None, field.split(", ")):
                term, key = Term(town, link, written), key_of(written)
                index.add(key, term)
                if " " in key and link in (TermKind.NAME, TermKind.AREA):  # as in a hashtag
                    index.add(key.replace(" ", ""), term)
    return index


@cache
def _by_name() -> dict[str, list[Settlement]]:
    # Keys for all names at once take a fifth of the time.
    names = unaccented("\n".join(each.name for each in settlements())).lower()
    named = defaultdict(list)
    for key, settlement in zip(_MARKS.sub(" ", names).split("\n"), settlements(), strict=True):
        named[key].append(settlement)
        if " " in key:  # as in a hashtag
            named[key.replace(" ", "")].append(settlement)
    return named


def settlements_named(key: str) -> list[Settlement]:
    """From the whole gazetteer, which takes a moment to load."""
    return _by_name().get(key, [])


@cache
def _regions() -> dict[str, str]:
    listed = world_list("regions")
    states = {key_of(name): name for name in listed.values() if not name.isupper()}
    return {key_of(name): code for code, name in country_names().items()} | states | listed


def region_named(key: str) -> str | None:
    """A country's code or the name of a state, as a `Settlement` has them."""
    return _regions().get(key)
