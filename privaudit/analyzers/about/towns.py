"""Adds up the clues to where the owner lives and has lived."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from privaudit.analyzers.about.claims import PLACED, Kind
from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.knowledge.towns import Link, local_terms
from privaudit.analyzers.about.placenames import PlaceName, place_at_start, place_of_community
from privaudit.analyzers.about.reading.language import languages
from privaudit.analyzers.about.reading.phrases import key_of
from privaudit.analyzers.about.reading.text import SHORT_POST
from privaudit.analyzers.about.statements import Statement, total_weight
from privaudit.analyzers.common.gazetteer import Settlement
from privaudit.analyzers.common.localtime import DAY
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
_NAMED = {Link.NAME: 0.48, Link.AREA: 0.55, Link.SIGHT: 0.55, Link.LOCAL: 0.75, Link.TEAM: 0.15}
_DESTINATION = 0.25
_PLACED = 1.3
"""Multiplies a neighbourhood or town that something is said to be in."""
_EVERYDAY = 1.8
"""Multiplies a mention that is part of the writer's daily life."""
_IN_BIO = 4.0
_ENOUGH = 0.7
_FIRM = 3
"""How many times that it takes to claim a move, or to overrule a statement."""
_LEAD = 1.5
"""How far ahead of the next town an unstated one must be."""
_SAME_TOWN_KM = 30
_CONTENDERS = 30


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


@dataclass
class Candidate:
    town: Settlement
    clues: list[Clue] = field(default_factory=list)

    @property
    def score(self) -> float:
        """A term counts once in a post, and a post's further terms count half."""
        weighted: dict[tuple[int, str], float] = {}
        seen = set()
        for clue in sorted(self.clues, key=lambda clue: -clue.weight):
            record, term = id(clue.statement.passage.record), clue.place.written.lower()
            weighted.setdefault((record, term), clue.weight / (2 if record in seen else 1))
            seen.add(record)
        return total_weight((term, weight) for (_, term), weight in weighted.items())

    def last(self, kinds: Sequence[Kind]) -> float | None:
        return max((clue.time for clue in self.clues if clue.kind in kinds), default=None)

    @property
    def is_stated(self) -> bool:
        return self.last(STATED) is not None

    @property
    def is_firm(self) -> bool:
        """Where the text's language is not spoken, one term is mostly a coincidence or the news."""
        terms = {clue.place.written.lower() for clue in self.clues}
        is_home = any(
            _is_spoken(clue, self.town) or clue.kind is Kind.COMMUNITY for clue in self.clues
        )
        is_everyday = any(c.statement.claim.sure and c.kind is Kind.LOCAL_TERM for c in self.clues)
        is_plain = not all(len(term) < 4 for term in terms)  # initials have many meanings
        return bool(self.times()) and (is_home or (is_everyday and is_plain) or len(terms) > 1)

    @property
    def has_been_left(self) -> bool:
        left = self.last([Kind.FORMER_TOWN])
        return left is not None and left > (self.last(STATED) or 0)

    def times(self) -> list[float]:
        """Of the clues that say more than a name, in order."""
        telling = (c for c in self.clues if c.weight >= _NAMED[Link.NAME] and c.kind not in PAST)
        return sorted(clue.time for clue in telling)


class Whereabouts(NamedTuple):
    current: Candidate | None
    former: list[Candidate]
    moved: float | None
    """When the current town first shows, if another one came before it."""
    areas: list[Statement]
    """Statements of a home in something smaller than a town."""


def whereabouts(statements: Sequence[Statement], volume: float) -> Whereabouts:
    """`volume` is 1 for a small account, and grows with the chance of stray mentions."""
    clues = [*_clues(statements)]
    candidates = sorted(_candidates(clues), key=lambda candidate: -candidate.score)
    current, earlier = _current(candidates, _ENOUGH * volume)
    former = [c for c in candidates if c is not current and (c in earlier or c.last(PAST))]
    has_moved = current and (earlier or current.last([Kind.MOVE]))
    moved = current.times()[0] if current and has_moved else None
    towns = {id(clue.statement): each.town for each in candidates for clue in each.clues}
    areas = [
        clue.statement
        for clue in clues
        if clue.kind in STATED and _is_area(clue, towns.get(id(clue.statement)))
    ]
    return Whereabouts(current, former, moved if moved != math.inf else None, areas)


def _is_area(clue: Clue, town: Settlement | None) -> bool:
    place = clue.place
    if not place.towns:
        # Profiles hold jokes where the town should be, and essays move to new ideas and hosts.
        passage = clue.statement.passage
        is_joke = passage.field is FieldKind.CITY
        is_figurative = clue.kind is Kind.MOVE and len(passage.text) > SHORT_POST
        return not (place.region or is_joke or is_figurative)
    return place.link is Link.AREA or (town is not None and town not in place.towns)


def _clues(statements: Sequence[Statement]) -> Iterator[Clue]:
    # One text alone is not worth loading the gazetteer for.
    is_worth_it = len({id(s.passage) for s in statements}) > 1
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


def _local_term(written: str) -> PlaceName:
    terms = local_terms().get(key_of(written))
    return PlaceName(written, tuple(term.town for term in terms), terms[0].link)


def _unlisted_town(value: str) -> PlaceName | None:
    """A town or region that the table lacks, if the value is its name and no more."""
    place = None if local_terms().get(key_of(value)) else place_at_start(value)
    return place if place and place.written == value and (place.towns or place.region) else None


def _named(statement: Statement, place: PlaceName) -> Clue:
    weight = _NAMED[place.link]
    if place.link is Link.NAME and any(map(_is_destination, place.towns)):
        weight = _DESTINATION
    if statement.claim.label == PLACED:
        weight *= _PLACED
    if statement.passage.field is FieldKind.BIO:
        weight *= _IN_BIO
    elif statement.claim.sure and place.link is not Link.TEAM:
        weight *= _EVERYDAY
    return Clue(statement, place, weight)


def _is_spoken(clue: Clue, town: Settlement) -> bool:
    code = clue.statement.claim.language
    return any(each.code == code and town.country in each.countries for each in languages())


def _is_destination(town: Settlement) -> bool:
    return key_of(town.name) in world_list("destinations") and town.population > 250_000


def _candidates(clues: Sequence[Clue]) -> list[Candidate]:
    """Give each clue to the likeliest town that it could mean, and suburbs to their city."""
    regions = {clue.place.region for clue in clues}
    clues = [clue for clue in clues if clue.place.towns]
    support: dict[Settlement, dict[str, float]] = defaultdict(dict)
    for clue in clues:
        for town in clue.place.towns:
            support[town][clue.place.written.lower()] = clue.weight / len(clue.place.towns)

    def likelihood(clue: Clue, town: Settlement) -> float:
        others = sum(support[town].values()) - support[town][clue.place.written.lower()]
        is_in_region = town.region in regions - {""} or town.country in regions
        boost = (4 if _is_spoken(clue, town) else 1) * (6 if is_in_region else 1)
        return math.sqrt(town.population + 1) * boost * (0.1 + others)

    found: dict[tuple[str, str, str], Candidate] = {}
    for clue in clues:
        town = max(clue.place.towns, key=lambda town: likelihood(clue, town))
        key = town.name, town.country, town.region
        found.setdefault(key, Candidate(town)).clues.append(clue)
    return _merged(found.values())


def _merged(candidates: Iterable[Candidate]) -> list[Candidate]:
    ranked = sorted(candidates, key=lambda each: (-bool(each.last(PAST)), -each.score))
    cities: list[Candidate] = []
    for each in sorted(ranked[:_CONTENDERS], key=lambda each: -each.town.population):
        near = (city for city in cities if _km(city.town, each.town) < _SAME_TOWN_KM)
        if city := next(near, None):
            city.clues += each.clues
        else:
            cities.append(each)
    return cities


def _km(one: Settlement, other: Settlement) -> float:
    east = (one.lon - other.lon) * math.cos(math.radians(one.lat))
    return 111.2 * math.hypot(east, one.lat - other.lat)


def _current(
    ranked: Sequence[Candidate], enough: float
) -> tuple[Candidate | None, list[Candidate]]:
    """The town of today, and the towns that were lived in before it."""
    lived = [each for each in ranked if each.is_stated or (each.score >= enough and each.is_firm)]
    present = [each for each in lived if not each.has_been_left]
    if not present:
        return None, []
    stated = [each for each in present if each.is_stated]
    best = max(stated, key=lambda each: each.last(STATED) or 0) if stated else present[0]
    for other in present:
        # A neighbourhood may share its name with a town elsewhere, which is then outweighed.
        outweighs = other.score > 1.5 * best.score and not _follows(best, other)
        if other.score >= _FIRM * enough and (outweighs or _follows(other, best)):
            best = other
    earlier = [
        each
        for each in lived
        if each is not best
        and (each.is_stated or each.score >= _FIRM * enough)
        and _follows(best, each)
    ]
    rivals = (e.score for e in ranked if e is not best and e not in earlier and not e.last(PAST))
    if not best.is_stated and best.score < _LEAD * max(rivals, default=0):
        return None, []
    return best, earlier


def _follows(later: Candidate, earlier: Candidate) -> bool:
    """Whether the clues to one town start about where those to another end."""
    first, second = earlier.times(), later.times()
    lasts = later.is_stated or (len(second) >= 3 and second[-1] - second[0] > 30 * DAY)
    return lasts and second[len(second) // 5] > first[-1 - len(first) // 5]
