"""Numbers for other people, and texts without the names and details that the export knows."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from privaudit.analyzers.text.detector import Topic
from privaudit.analyzers.text.search import search
from privaudit.model.account import Account
from privaudit.model.records import FieldKind, Person, PlaceKind
from privaudit.remedies.edits import REMOVED, blanked, legible
from privaudit.remedies.scrub.phrases import Phrases

_OWN_NAMES = (FieldKind.NAME, FieldKind.FORMER_NAME)
_OWN_HANDLES = (FieldKind.USERNAME, FieldKind.FORMER_USERNAME)
_PEOPLE_FIELDS = (FieldKind.PARTNER, FieldKind.RELATIVE)
_BODIES = (FieldKind.EMPLOYER, FieldKind.SCHOOL)
_ADDRESSES = (Topic.OWN_ADDRESS, Topic.ADDRESS)
_LINK = re.compile(r"(?:https?://|www\.)\S+|\b(?:[\w-]+\.)+[a-z]{2,}/\S*", re.IGNORECASE)
_MENTION = re.compile(r"(?:(?<!\w)@|\bu/)(\w(?:[\w.@-]*\w)?)")
# A lone coordinate, an IP address, or a British or Canadian postcode.
_CODES = re.compile(
    r"-?\d{1,3}\.\d{4,}|\b\d{1,3}(?:\.\d{1,3}){3}\b"
    r"|\b(?:[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b"
)
_HOUSE_NUMBER = re.compile(r"^\d\S* (?=\S+ \S)| \d\S*$")


class Pseudonyms:
    def __init__(self, accounts: Sequence[Account], unshown: Sequence[Account]) -> None:
        """`unshown` are the same accounts in full: names from private records are hidden too."""
        people = list(dict.fromkeys(_key(p) for account in accounts for p in _people(account)))
        # In the export's own order, a number would tell a name's place in the alphabet.
        random.SystemRandom().shuffle(people)
        self._numbers = {key: number for number, key in enumerate(people, 1)}
        self._known = Phrases()
        for account in unshown:
            self._learn_details(account)
            self._learn_people(account)

    def of(self, person: Person) -> str:
        return self._stand_in(_key(person))

    def _stand_in(self, key: str) -> str:
        return f"Person {self._numbers[key]}" if key in self._numbers else "[someone]"

    def _learn_details(self, account: Account) -> None:
        """A school or street that one post calls the owner's is theirs in every post."""
        for place in {post.place for post in account.posts} | {p.place for p in account.photos}:
            if place and place.kind is not PlaceKind.AREA:
                self._known.add(place.name, "[place]")
                self._learn_street(place.address)
        texts = [*(post.text for post in account.posts), *account.values(FieldKind.BIO)]
        for n, hit in search(texts):
            value = texts[n][hit.start : hit.end]
            if hit.topic in _ADDRESSES:
                self._learn_street(value)
            elif hit.topic is Topic.SCHOOL:
                self._known.add_body(value, REMOVED)
            elif hit.topic in (Topic.PHONE, Topic.HANDLE):
                self._known.add(value, REMOVED)
        for field in account.profile:
            if field.kind in _BODIES:
                self._known.add_body(field.value, REMOVED)
            elif field.kind is FieldKind.ADDRESS:
                self._learn_street(field.value)

    def _learn_street(self, address: str) -> None:
        street = address.partition(",")[0].strip()
        if (name := _HOUSE_NUMBER.sub("", street)) != street:
            self._known.add(street, "[place]")
            self._known.add(name, "[place]")

    def _learn_people(self, account: Account) -> None:
        for person in set(_people(account)):
            self._known.add_name(person.name, self.of(person))
            self._known.add(person.handle, self.of(person))
        for field in account.profile:
            if field.kind in _OWN_NAMES:
                self._known.add_name(field.value, "[me]")
            elif field.kind in _OWN_HANDLES:
                self._known.add(field.value, "[me]")
            elif field.kind in _PEOPLE_FIELDS:
                self._known.add_name(field.value, self.of(Person(field.value)))

    def cleaned(self, texts: list[str]) -> list[str]:
        unlinked = [_LINK.sub("[link]", text) for text in texts]
        return [self._without_names(text) for text in redacted(unlinked)]

    def _without_names(self, text: str) -> str:
        text = _MENTION.sub(lambda match: self._stand_in(match[1].casefold()), text)
        return self._known.replaced(_CODES.sub(REMOVED, text))


def redacted(texts: list[str]) -> list[str]:
    """Without what the text rules find."""
    spans = defaultdict(list)
    for n, hit in search(texts):
        if hit.topic is not Topic.GREETING:
            spans[n].append((hit.start, hit.end))
    return [
        legible(blanked(text, spans[n])) if n in spans else text for n, text in enumerate(texts)
    ]


def _key(person: Person) -> str:
    """A handle first, since that is what a mention in a text gives."""
    return person.handle.casefold() or person.identity


def _people(account: Account) -> Iterator[Person]:
    yield from (contact.person for contact in account.contacts)
    yield from (person for chat in account.chats for person in chat.people)
    yield from (person for post in account.posts for person in (*post.tagged, *post.mentioned))
    yield from (person for photo in account.photos for person in photo.tagged)
    yield from (Person(face.name) for photo in account.photos for face in photo.faces if face.name)
