"""What an account's passages state outright."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from privaudit.analyzers.common.lettering.documents import EntryKind
from privaudit.analyzers.common.lettering.entries import entries
from privaudit.analyzers.common.passages import (
    PASSAGE_KINDS,
    Origin,
    Passage,
    passage_search,
    passages,
)
from privaudit.analyzers.common.spelling import squeezed
from privaudit.analyzers.text.detector import Detector, Topic
from privaudit.analyzers.text.search import Searcher, built_in_detectors, search
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Evidence
from privaudit.model.levels import Audience
from privaudit.model.records import FieldKind

_FIELD_TOPICS = {
    FieldKind.PHONE: Topic.PHONE,
    FieldKind.EMAIL: Topic.EMAIL,
    FieldKind.ADDRESS: Topic.OWN_ADDRESS,
}
_UNOWNED = (Topic.ADDRESS, Topic.OTHER_ADDRESS)
_ENTRY_TOPICS = {EntryKind.OWN_ADDRESS: Topic.OWN_ADDRESS, EntryKind.ADDRESS: Topic.ADDRESS}
# Somebody else wrote a repost, perhaps on the owner's timeline.
_IN_A_REPOST: dict[str, str | None] = {
    Topic.GREETING: Topic.OWN_BIRTHDAY,
    Topic.OWN_BIRTHDAY: None,
    Topic.FAMILY_BIRTHDAY: None,
}
# These have so few alternatives that a fingerprint must keep no trace of them.
_GUESSABLE = (Topic.OWN_BIRTHDAY, Topic.FAMILY_BIRTHDAY, Topic.PASSWORD, Topic.ENTRY)


class Disclosure(NamedTuple):
    topic: str
    evidence: Evidence
    value: str


def is_free_text(passage: Passage) -> bool:
    if passage.origin is Origin.PROFILE:
        return passage.field in (FieldKind.BIO, FieldKind.CITY)
    return passage.origin is not Origin.COMMUNITY


def reader(extra: Iterable[Detector] = ()) -> Callable[[Account], list[Disclosure]]:
    """`extra` are detectors beside the built-in ones."""
    extra = tuple(extra)
    hits_in = passage_search(Searcher((*built_in_detectors(), *extra)) if extra else search)

    @derived_from(*PASSAGE_KINDS)
    def read(account: Account) -> list[Disclosure]:
        on_labels = _on_labels(account)
        labelled = {each.evidence.record for each in on_labels}
        written = (
            _disclosure(topic, passage, hit.start, hit.end)
            for passage, hit in hits_in(account)
            if is_free_text(passage) and (topic := _topic_in(passage, hit.topic))
        )
        # On a label, whose address it is goes by the name beside it.
        kept = (d for d in written if d.topic not in _UNOWNED or d.evidence.record not in labelled)
        return [*_in_fields(account), *on_labels, *kept]

    return read


disclosures = reader()


def _in_fields(account: Account) -> list[Disclosure]:
    """A platform holds everybody's e-mail address, so a private field discloses nothing."""
    return [
        _disclosure(_FIELD_TOPICS[passage.field], passage, 0, len(passage.text))
        for passage in passages(account)
        if passage.field in _FIELD_TOPICS
        if passage.inscription or passage.record.visibility.audience is not Audience.PRIVATE
    ]


def _on_labels(account: Account) -> list[Disclosure]:
    return [
        Disclosure(_ENTRY_TOPICS[kind], passage.evidence(start, end, squeezed(value)), value)
        for kind, passage, start, end, value, _ in entries(account)
        if kind in _ENTRY_TOPICS
    ]


def _disclosure(topic: str, passage: Passage, start: int, end: int) -> Disclosure:
    value = passage.text[start:end]
    identity = "" if topic in _GUESSABLE else squeezed(value)
    return Disclosure(topic, passage.evidence(start, end, identity), value)


def _topic_in(passage: Passage, topic: str) -> str | None:
    if passage.is_reposted:
        return _IN_A_REPOST.get(topic, topic)
    if topic not in _UNOWNED:
        return topic
    if passage.origin is Origin.PROFILE:
        return Topic.OWN_ADDRESS
    if passage.origin is Origin.METADATA:
        return Topic.ADDRESS
    return None if passage.is_app_written else topic
