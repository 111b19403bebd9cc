"""Every claim in an account, with the passage that makes it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from privaudit.analyzers.about.claims import Claim, Kind
from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.reading.phrases import key_of
from privaudit.analyzers.about.reading.reader import read
from privaudit.analyzers.common.lettering.documents import EntryKind
from privaudit.analyzers.common.lettering.entries import entries
from privaudit.analyzers.common.passages import PASSAGE_KINDS, Origin, Passage, passages
from privaudit.model.account import Account, derived_from, per_batch
from privaudit.model.levels import Audience
from privaudit.model.processes import for_each_text
from privaudit.model.records import FieldKind, Post, ProfileField

_FIELDS = {
    FieldKind.CITY: Kind.RESIDENCE,
    FieldKind.HOMETOWN: Kind.HOMETOWN,
    FieldKind.EMPLOYER: Kind.EMPLOYER,
    FieldKind.JOB: Kind.JOB,
    FieldKind.SCHOOL: Kind.SCHOOL,
    FieldKind.BIRTHDAY: Kind.BIRTH_DATE,
    FieldKind.PARTNER: Kind.PARTNER_NAME,
    FieldKind.RELATIVE: Kind.RELATIVE_NAME,
}
_COMMUNITIES = {"health_communities": Kind.HEALTH, "trade_communities": Kind.JARGON}
_CACHED = 2**14
_read_again = lru_cache(_CACHED)(read)


class Statement(NamedTuple):
    passage: Passage
    claim: Claim

    @property
    def quote(self) -> str:
        return self.passage.text[self.claim.start : self.claim.end]

    @property
    def source(self) -> str:
        """Tells its post, photo or profile field from the others."""
        return source_of(self.passage)

    @property
    def is_community(self) -> bool:
        return self.passage.origin is Origin.COMMUNITY or self.passage.field is FieldKind.COMMUNITY


def source_of(passage: Passage) -> str:
    record = passage.record
    return record.kind.value if isinstance(record, ProfileField) else record.id


def total_weight(weighted: Iterable[tuple[str, float]]) -> float:
    """The sum of the terms' weights, where a term counts less each time that it recurs."""
    by_term = defaultdict(list)
    for term, weight in weighted:
        by_term[term].append(weight)
    ranked = (enumerate(sorted(weights, reverse=True), 1) for weights in by_term.values())
    return sum(weight / nth for weights in ranked for nth, weight in weights)


def _is_prose(passage: Passage) -> bool:
    if passage.origin is Origin.PROFILE:
        return passage.field is FieldKind.BIO
    return passage.origin is not Origin.COMMUNITY and not passage.is_reposted


@derived_from(*PASSAGE_KINDS)
def prose(account: Account) -> list[Passage]:
    """The free text that the owner wrote."""
    return [*filter(_is_prose, passages(account))]


@per_batch
def _already_read() -> dict[str, Sequence[Claim]]:
    return {}


def statements(account: Account) -> Iterator[Statement]:
    known = _already_read(account)
    posted = (each.text for each in passages(account) if each.origin is Origin.POST)
    known |= for_each_text(read, [*dict.fromkeys(text for text in posted if text not in known)])
    for passage in passages(account):
        claims = known[passage.text] if passage.origin is Origin.POST else _outside_posts(passage)
        if claims and not passage.is_reposted and not _is_fiction(passage):
            yield from (Statement(passage, claim) for claim in claims)
    for entry in entries(account):
        if entry.kind is not EntryKind.ADDRESS:
            claim = Claim(Kind(entry.kind), entry.start, entry.end, entry.value, sure=entry.sure)
            yield Statement(entry.passage, claim)


def _is_fiction(passage: Passage) -> bool:
    community = passage.record.community if isinstance(passage.record, Post) else ""
    return community.lower().removeprefix("r/") in world_list("fiction_communities")


def _outside_posts(passage: Passage) -> Sequence[Claim]:
    if not _is_prose(passage):
        return _in_label(passage)
    text = passage.text.replace("\n", " ") if passage.origin is Origin.LETTERING else passage.text
    return _read_again(text, passage.field is FieldKind.BIO)


def _in_label(passage: Passage) -> Sequence[Claim]:
    """What a profile field or the name of a community says."""
    text = passage.text
    if passage.origin is Origin.COMMUNITY:
        return _in_community(text)
    # That the platform holds the owner's private details is no news to anyone.
    if passage.field is None or passage.record.visibility.audience is Audience.PRIVATE:
        return ()
    if passage.field is FieldKind.COMMUNITY:
        return [claim._replace(sure=False) for claim in _in_community(text)]
    kind = _FIELDS.get(passage.field)
    if kind is Kind.BIRTH_DATE and text.startswith("--"):
        kind = Kind.BIRTHDAY
    return [Claim(kind, 0, len(text), text)] if kind else ()


@lru_cache(_CACHED)
def _in_community(name: str) -> list[Claim]:
    key = key_of(name.removeprefix("r/")).replace(" ", "")
    if known := _known_communities().get(key):
        return [Claim(known[0], 0, len(name), name, known[1], sure=False)]
    return [Claim(Kind.COMMUNITY, 0, len(name), name)]


@cache
def _known_communities() -> dict[str, tuple[Kind, str]]:
    return {
        key.replace(" ", ""): (kind, label)
        for table, kind in _COMMUNITIES.items()
        for key, label in world_list(table).items()
    }
