"""What each statement is worth as a clue to a town."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from privaudit.analyzers.about.claims import PLACED, Kind
from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.knowledge.towns import TermKind, local_terms, settlements_named
from privaudit.analyzers.about.placenames import PlaceName, place_at_start, place_of_community
from privaudit.analyzers.about.reading.language import languages
from privaudit.analyzers.about.reading.phrases import key_of
from privaudit.analyzers.about.statements import Statement
from privaudit.analyzers.common.gazetteer import Settlement
from privaudit.model.records import FieldKind

STATED = (Kind.RESIDENCE, Kind.MOVE)
PAST = (Kind.FORMER_TOWN, Kind.HOMETOWN)
# Our judgement of what a clue is worth, checked on real tweets.
_WEIGHTS = {
    Kind.RESIDENCE: 3.0,
    Kind.MOVE: 3.0,
    Kind.NEIGHBOURHOOD: 2.0,
    Kind.HERE: 1.3,
    Kind.COMMUNITY: 1.0,
    Kind.HOMETOWN: 0.5,
    Kind.FORMER_TOWN: 0.0,
}
_NAMED = {
    TermKind.NAME: 0.48,
    TermKind.AREA: 0.55,
    TermKind.SIGHT: 0.55,
    TermKind.LOCAL: 0.75,
    TermKind.TEAM: 0.15,
}
_DESTINATION = 0.25
_PLACED = 1.3
"""Multiplies a neighbourhood or town that something is said to be in."""
_EVERYDAY = 1.8
"""Multiplies a mention that is part of the writer's daily life."""
_IN_BIO = 4.0
_NAMESAKE = 20_000
_CACHED = 2**15


class Clue(NamedTuple):
    statement: Statement
    place: PlaceName
    weight: float

    @property
    def kind(self) -> Kind:
        return self.statement.claim.kind

    @property
    def time(self) -> float:
        """A profile speaks of today."""
        return self.statement.passage.time or math.inf

    @property
    def term(self) -> str:
        return self.place.written.lower()

    @property
    def is_telling(self) -> bool:
        """It says more about the present than that a team or a tourist's town was named."""
        return self.weight >= _NAMED[TermKind.NAME] and self.kind not in PAST

    @property
    def is_unmistakable(self) -> bool:
        """The table has it as a name in one town, and it is not a dish or another town's name."""
        term = next(iter(local_terms().get(key_of(self.place.written))), None)
        if term is None or term.written.islower() or len(self.place.towns) > 1:
            return False
        namesakes = settlements_named(key_of(term.written)) if term.link is TermKind.AREA else ()
        home = term.town.country, term.town.region
        return all(e.population < _NAMESAKE or (e.country, e.region) == home for e in namesakes)

    def is_spoken_in(self, town: Settlement) -> bool:
        """Whether its language is spoken there."""
        code = self.statement.claim.language
        return any(each.code == code and town.country in each.countries for each in languages())


def clues_in(statements: Sequence[Statement]) -> Iterator[Clue]:
    # One text alone is not worth loading the gazetteer for.
    is_worth_it = len({s.source for s in statements}) > 1
    for statement in statements:
        claim = statement.claim
        if claim.kind is Kind.LOCAL_TERM:
            yield _named(statement, _local_term(claim.value))
        elif claim.kind is Kind.MENTION:
            if is_worth_it and (place := _unlisted_town(claim.value)):
                yield _named(statement, place)
        elif claim.kind in _WEIGHTS:
            find = place_of_community if claim.kind is Kind.COMMUNITY else place_at_start
            if place := find(claim.value):
                weight = _WEIGHTS[claim.kind] * (1 if claim.sure else 0.5)
                yield Clue(_trimmed(statement, place), place, weight)


def _trimmed(statement: Statement, place: PlaceName) -> Statement:
    """Without the words that a pattern took in after the name."""
    passage, claim = statement
    _, name, rest = claim.value.partition(place.written)
    end = claim.end - len(rest) if name and statement.quote.endswith(rest) else claim.end
    return Statement(passage, claim._replace(end=end, value=place.written))


@lru_cache(_CACHED)
def _local_term(written: str) -> PlaceName:
    terms = local_terms().get(key_of(written))
    return PlaceName(written, tuple(term.town for term in terms), terms[0].link)


@lru_cache(_CACHED)
def _unlisted_town(value: str) -> PlaceName | None:
    """A town or region, if the value is its name and no more."""
    place = place_at_start(value)
    return place if place and place.written == value and (place.towns or place.region) else None


def _named(statement: Statement, place: PlaceName) -> Clue:
    weight = _NAMED[place.link]
    if place.link is TermKind.NAME and any(map(_is_destination, place.towns)):
        weight = _DESTINATION
    if statement.claim.label == PLACED:
        weight *= _PLACED
    if statement.passage.field is FieldKind.BIO:
        weight *= _IN_BIO
    elif statement.claim.sure and place.link is not TermKind.TEAM:
        weight *= _EVERYDAY
    return Clue(statement, place, weight)


@lru_cache(_CACHED)
def _is_destination(town: Settlement) -> bool:
    return key_of(town.name) in world_list("destinations") and town.population > 250_000
