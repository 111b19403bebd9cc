"""Points at the places, profile fields and contacts that a finding rests on."""

from collections.abc import Iterable
from itertools import chain, zip_longest

from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.findings import Evidence
from privaudit.model.records import Photo, Post, Track


def place_evidence(
    account_id: str, records: Iterable[Post | Photo | Track]
) -> tuple[Evidence, ...]:
    """A place has an audience of its own, which may be assumed where its record's is not."""
    return tuple(
        Evidence.of(account_id, record)
        if isinstance(record, Track) or record.place is None
        else Evidence.of(account_id, record, record.place.visibility)
        for record in records
    )


def in_turns(*sides: Iterable[Evidence]) -> tuple[Evidence, ...]:
    """One from each side in turn, so that the head shows them all."""
    return tuple(filter(None, chain.from_iterable(zip_longest(*sides))))


def list_evidence(account: Account) -> Evidence:
    assumed = any(contact.visibility.assumed for contact in account.contacts)
    return Evidence(account.id, RecordKind.CONTACTS, "contacts", assumed)
