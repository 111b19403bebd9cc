"""Adds up the clues to where the owner lives and has lived."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from privaudit.analyzers.about.claims import Kind
from privaudit.analyzers.about.clues import PAST, STATED, Clue, clues_in
from privaudit.analyzers.about.knowledge.towns import TermKind
from privaudit.analyzers.about.reading.text import SHORT_POST
from privaudit.analyzers.about.statements import Statement, total_weight
from privaudit.analyzers.common.gazetteer import Settlement
from privaudit.analyzers.common.localtime import DAY
from privaudit.model.records import FieldKind

_ENOUGH = 0.7
"""The weight of clues that names a town, in a small account."""
_FIRM = 3
"""How many times that it takes to claim a move, or to overrule a statement."""
_LEAD = 1.5
"""How far ahead of the next town an unstated one must be."""
_SAME_TOWN_KM = 30
_VILLAGE, _SMALL_TOWN = 10_000, 60_000
_SUBURB = 5
"""A town this many times smaller than its neighbour goes by the neighbour's name."""
_CONTENDERS = 30


@dataclass(eq=False)
class Candidate:
    town: Settlement
    clues: list[Clue] = field(default_factory=list)

    @property
    def score(self) -> float:
        """A term counts once in a post, and a post's further terms count half."""
        weighted: dict[tuple[str, str], float] = {}
        seen = set()
        for clue in sorted(self.clues, key=lambda clue: -clue.weight):
            record, term = clue.statement.source, clue.term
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
        """Whether the clues are more than one word that could be a coincidence."""
        if not self.times():
            return False
        if len({clue.term for clue in self.clues}) > 1:
            return True
        best = max(self.clues, key=lambda clue: clue.weight)
        if best.kind not in (Kind.LOCAL_TERM, Kind.MENTION):
            return best.kind is not Kind.HERE or best.is_spoken_in(self.town)
        # Initials have many meanings, and a town abroad is mostly named for being in the news.
        is_own = best.is_spoken_in(self.town) or (best.statement.claim.sure and len(best.term) > 3)
        is_repeated = len({clue.statement.source for clue in self.clues}) > 1
        return is_own and (is_repeated or best.is_unmistakable)

    @property
    def has_been_left(self) -> bool:
        left = self.last([Kind.FORMER_TOWN])
        return left is not None and left > (self.last(STATED) or 0)

    def times(self) -> list[float]:
        return sorted(clue.time for clue in self.clues if clue.is_telling)


class Whereabouts(NamedTuple):
    current: Candidate | None
    former: list[Candidate]
    moved: float | None
    """When the current town first shows, if another one came before it."""
    areas: list[Statement]
    """Statements of a home in something smaller than a town."""


def whereabouts(statements: Sequence[Statement], volume: float) -> Whereabouts:
    """`volume` is 1 for a small account, and grows with the chance of stray mentions."""
    clues = [*clues_in(statements)]
    candidates = sorted(_candidates(clues), key=lambda candidate: -candidate.score)
    current, earlier = _current(candidates, _ENOUGH * volume)
    former = [c for c in candidates if c is not current and (c in earlier or c.last(PAST))]
    has_moved = current and (earlier or current.last([Kind.MOVE]))
    moved = current.times()[0] if current and has_moved else None
    lived = filter(None, (current, *former))
    towns = {clue: each.town for each in lived for clue in each.clues}
    areas = [
        clue.statement for clue in clues if clue.kind in STATED and _is_area(clue, towns.get(clue))
    ]
    areas += _frequented(current) if current else []
    return Whereabouts(current, former, moved if moved != math.inf else None, areas)


def _frequented(home: Candidate) -> Iterator[Statement]:
    """Neighbourhoods of the owner's town that are part of their daily life. One post is too few."""
    for clue in home.clues:
        passage, claim = clue.statement
        is_named = clue.kind in (Kind.HERE, Kind.LOCAL_TERM)
        if is_named and claim.sure and clue.place.link is TermKind.AREA:
            yield Statement(passage, claim._replace(sure=False))


def _is_area(clue: Clue, town: Settlement | None) -> bool:
    place = clue.place
    if not place.towns:
        # Profiles hold jokes where the town should be, and essays move to new ideas and hosts.
        passage = clue.statement.passage
        is_joke = passage.field is FieldKind.CITY
        is_figurative = clue.kind is Kind.MOVE and len(passage.text) > SHORT_POST
        return not (place.region or is_joke or is_figurative)
    if town is None:  # outweighed, and so the namesake of a neighbourhood
        return all(each.population < _SMALL_TOWN for each in place.towns)
    return place.link is TermKind.AREA or town.population < _VILLAGE or town not in place.towns


def _candidates(clues: Sequence[Clue]) -> list[Candidate]:
    """Give each clue to the likeliest town that it could mean, and suburbs to their city."""
    regions = {clue.place.region for clue in clues}
    clues = [clue for clue in clues if clue.place.towns]
    support: dict[Settlement, dict[str, float]] = defaultdict(dict)
    for clue in clues:
        for town in clue.place.towns:
            support[town][clue.term] = clue.weight / len(clue.place.towns)

    def likelihood(clue: Clue, town: Settlement) -> float:
        others = sum(support[town].values()) - support[town][clue.term]
        is_in_region = town.region in regions - {""} or town.country in regions
        boost = (4 if clue.is_spoken_in(town) else 1) * (6 if is_in_region else 1)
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
            if each.score > city.score and each.town.population * _SUBURB > city.town.population:
                city.town = each.town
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
        is_firm = other.score >= _FIRM * enough
        outweighs = (is_firm and other.score > _LEAD * best.score) or _may_be_namesake(best, other)
        if (outweighs and not _follows(best, other)) or (is_firm and _follows(other, best)):
            best = other
    earlier = [
        each
        for each in lived
        if each is not best
        and (each.is_stated or each.score >= _FIRM * enough)
        and _follows(best, each)
    ]
    others = (each for each in ranked if each is not best and each not in earlier)
    rivals = (each.score for each in others if each.last((*PAST, *STATED)) is None)
    if not best.is_stated and best.score < _LEAD * max(rivals, default=0):
        return None, []
    return best, earlier


def _may_be_namesake(stated: Candidate, other: Candidate) -> bool:
    """Whether a small place has only its name to go on, against a town with varied clues."""
    names, terms = ({clue.term for clue in c.clues} for c in (stated, other))
    return stated.town.population < _SMALL_TOWN and len(names) == 1 and len(terms) > 1


def _follows(later: Candidate, earlier: Candidate) -> bool:
    """Whether the clues to one town start about where those to another end."""
    first, second = earlier.times(), later.times()
    lasts = later.is_stated or (len(second) >= 3 and second[-1] - second[0] > 30 * DAY)
    return lasts and second[len(second) // 5] > first[-1 - len(first) // 5]
