"""What the documents in an account's pictures say, for the rules that read words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from privaudit.analyzers.common.lettering import cues, postal
from privaudit.analyzers.common.lettering.documents import Detail, EntryKind, read_documents
from privaudit.analyzers.common.lettering.lines import by_block, lines_of
from privaudit.analyzers.common.lettering.names import Owner
from privaudit.analyzers.common.localtime import DAY
from privaudit.analyzers.common.passages import PASSAGE_KINDS, Origin, Passage
from privaudit.analyzers.common.spelling import squeezed, words_of
from privaudit.model.account import Account, derived_from
from privaudit.model.records import FieldKind, Photo, Post, PostKind

_SIGNS = (EntryKind.STREET, EntryKind.HOUSE_NUMBER)


class Entry(NamedTuple):
    kind: EntryKind
    passage: Passage
    start: int
    end: int
    value: str
    sure: bool
    """False for a street sign that nothing ties to the owner, and that could be anywhere."""


@derived_from(*PASSAGE_KINDS)
def entries(account: Account) -> tuple[Entry, ...]:
    """The latest picture's first. A number that nothing ties to the owner is left out."""
    details = _details(account)
    own_signs = _own_signs(account, details)
    found = []
    for photo, detail in details:
        sure = detail.kind not in _SIGNS or _key(detail) in own_signs
        if sure or detail.kind is EntryKind.STREET:
            for lines in by_block(detail.lines):
                block = lines[0].block
                passage = Passage(block.text, Origin.LETTERING, account.id, photo, block)
                start, end = min(n.start for n in lines), max(n.end for n in lines)
                found.append(Entry(detail.kind, passage, start, end, detail.value, sure))
    return tuple(found)


def days_among(photos: Iterable[Photo]) -> int:
    """On how many days they were surely taken: times less than half a day apart count as one."""
    days, last = 0, float("-inf")
    for time in sorted(photo.time for photo in photos if photo.time is not None):
        if time - last > DAY / 2:
            days, last = days + 1, time
    return max(days, 1)


@derived_from("placeless_photos", "profile")
def _details(account: Account) -> list[tuple[Photo, Detail]]:
    owner = Owner.of(account)
    photos = (photo for photo in reversed(account.placeless_photos) if photo.inscriptions)
    return [(photo, each) for photo in photos for each in read_documents(lines_of(photo), owner)]


def _own_signs(account: Account, details: list[tuple[Photo, Detail]]) -> set[str]:
    """The keys of those that recur, are posted as home, or name a street known to be home."""
    if not (signs := [(photo, detail) for photo, detail in details if detail.kind in _SIGNS]):
        return set()
    seen_in = defaultdict(list)
    for photo, detail in signs:
        seen_in[_key(detail)].append(photo)
    posts = _posts_about_home(account, signs)
    captioned = {id for post in posts for id in post.photos}
    texts = [post.text for post in posts] + account.values(FieldKind.ADDRESS)
    texts += [detail.value for _, detail in details if detail.kind is EntryKind.OWN_ADDRESS]
    known = "|".join("".join(map(squeezed, text.split())) for text in texts)
    return {
        key
        for key, photos in seen_in.items()
        if days_among(photos) > 1
        or any(photo.id in captioned for photo in photos)
        or (key.isalpha() and key in known)
    }


def _posts_about_home(account: Account, signs: list[tuple[Photo, Detail]]) -> list[Post]:
    """Among those that show a sign or hold a word of its name, which are quick to pick out."""
    ids = {photo.id for photo, _ in signs}
    streets = (detail.value.split() for _, detail in signs if detail.kind is EntryKind.STREET)
    stems = {max(words[:-1] or words, key=len).casefold() for words in streets}
    named = re.compile("|".join(map(re.escape, stems)))
    return [
        post
        for post in account.placeless_posts
        if not ids.isdisjoint(post.photos) or (stems and named.search(post.text.casefold()))
        if post.kind is not PostKind.REPOST and cues.HOME.search(post.text)
    ]


def _key(detail: Detail) -> str:
    """A street is the same with a number or without, and with "Rd" or "Road"."""
    words = [word for word in words_of(detail.value) if not word.isdecimal()]
    if detail.kind is EntryKind.HOUSE_NUMBER or not words:
        return detail.value
    *name, last = words
    return "".join(name) + (last[0] if postal.is_kind_of_street(last) else last)
