"""Numbers for other people, and texts without the names and details that the export knows."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence

from privaudit.model.account import Account
from privaudit.model.records import FieldKind, Person, PlaceKind
from privaudit.model.sweep import EMAIL
from privaudit.remedies.edits import REMOVED, blanked, legible
from privaudit.remedies.scrub import details
from privaudit.remedies.scrub.phrases import Phrases
from privaudit.remedies.scrub.words import is_ordinary, plain

_OWN_NAMES = (FieldKind.NAME, FieldKind.FORMER_NAME)
_OWN_HANDLES = (FieldKind.USERNAME, FieldKind.FORMER_USERNAME)
_PEOPLE_FIELDS = (FieldKind.PARTNER, FieldKind.RELATIVE)
_BODIES = (FieldKind.EMPLOYER, FieldKind.SCHOOL)
_HOUSE_NUMBER = re.compile(r"^\d\S* (?=\S+ \S)| \d\S*$")


class Pseudonyms:
    def __init__(
        self, accounts: Sequence[Account], unshown: Sequence[Account], values: Iterable[str] = ()
    ) -> None:
        """`unshown` are the same accounts in full: names from private records are hidden too.

        So are `values`, which findings have pointed at.
        """
        people = list(dict.fromkeys(_key(p) for account in accounts for p in _people(account)))
        # In the export's own order, a number would tell a name's place in the alphabet.
        random.SystemRandom().shuffle(people)
        self._numbers = {key: number for number, key in enumerate(people, 1)}
        self._own_numbers = details.own_numbers(list(unshown))
        self._known = Phrases()
        for value in values:
            self._learn_value(value)
        for account in unshown:
            self._learn_details(account)
            self._learn_people(account)

    def of(self, person: Person) -> str:
        return self._stand_in(_key(person))

    def _stand_in(self, key: str) -> str:
        return f"Person {self._numbers[key]}" if key in self._numbers else "[someone]"

    def _learn_value(self, value: str) -> None:
        if EMAIL.search(value):
            self._known.add(value.partition("@")[0], REMOVED)
        elif any(letter.isdigit() for letter in value):
            self._known.add(value, REMOVED)
            self._learn_address(value)
        else:
            self._known.add_body(value, REMOVED)

    def _learn_details(self, account: Account) -> None:
        for place in {post.place for post in account.posts} | {p.place for p in account.photos}:
            if place and place.kind is not PlaceKind.AREA:
                self._known.add(place.name, "[place]")
                # People shorten a venue to its first word.
                if len(first := place.name.partition(" ")[0]) > 4 and not is_ordinary(plain(first)):
                    self._known.add(first, "[place]")
                self._learn_address(place.address)
        for post in account.posts:
            for postcode in details.POSTCODE.findall(post.text):
                self._known.add(postcode, REMOVED)
        for field in account.profile:
            if field.kind in _BODIES:
                self._known.add_body(field.value, REMOVED)
            elif field.kind is FieldKind.ADDRESS:
                self._learn_address(field.value)
            if field.kind in (FieldKind.ADDRESS, FieldKind.CITY):
                for postcode in details.OWN_POSTCODE.findall(field.value):
                    self._known.add(postcode, REMOVED)

    def _learn_address(self, address: str) -> None:
        street, _, rest = (part.strip() for part in address.partition(","))
        name = _HOUSE_NUMBER.sub("", street)
        if name != street and not any(letter.isdigit() for letter in name):
            self._known.add(street, "[place]")
            self._known.add(name, "[place]")
            for postcode in details.OWN_POSTCODE.findall(rest):
                self._known.add(postcode, REMOVED)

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

    def cleaned(self, text: str, spans: Sequence[tuple[int, int]] = ()) -> str:
        """`spans` are what findings point at in it."""
        if spans:
            text = blanked(text, spans)
        # Most texts lack what each pattern needs, and a search for that is far quicker.
        if "/" in text or "www." in text.lower():
            text = details.LINK.sub("[link]", text)
        if "@" in text or "u/" in text:
            text = details.EMAIL_ADDRESS.sub(REMOVED, text)
            text = details.MENTION.sub(lambda match: self._stand_in(match[1].casefold()), text)
        if details.DIGIT_OR_SLASH.search(text):
            text = details.CODES.sub(REMOVED, self._own_numbers.sub(REMOVED, text))
        return self._known.replaced(legible(text))


def _key(person: Person) -> str:
    """A handle first, since that is what a mention in a text gives."""
    return person.handle.casefold() or person.identity


def _people(account: Account) -> Iterator[Person]:
    yield from (contact.person for contact in account.contacts)
    yield from (person for chat in account.chats for person in chat.people)
    yield from (person for post in account.posts for person in (*post.tagged, *post.mentioned))
    yield from (person for photo in account.photos for person in photo.tagged)
    yield from (Person(face.name) for photo in account.photos for face in photo.faces if face.name)
