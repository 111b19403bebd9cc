"""Facebook's lists of people, and the privacy settings that say who sees them and the profile."""

from collections.abc import Iterator

from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_CONTACTS, PROBABLY_PUBLIC, wider
from privaudit.importers.common.meta.cards import Card
from privaudit.importers.common.meta.json_records import cleaned, unix_time
from privaudit.importers.common.meta.labels import NAME_LABELS, Labelled, label_key, value_of, walk
from privaudit.importers.facebook.context import FacebookContext
from privaudit.model.records import (
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Contact,
    Notice,
    Person,
    Record,
    Relation,
    Setting,
)

_SETTINGS = {
    "who can see your future posts?": "future_posts",
    "who can see your friends list?": "friend_list",
    "who can see posts you're tagged in on your profile?": "tagged_posts",
    "who can send you friend requests?": "friend_requests",
}
_PARTS = {
    "who can see your friends list?": "friend_list",
    "who can see your followers on your timeline?": "followers",
    "who can see the people, pages and lists you follow?": "following",
    "who can see your birthday?": "birthday",
    "who can see your birth year?": "birth_year",
    "current city": "current_city",
    "hometown": "hometown",
    "relationship": "relationship",
    "about you": "about_me",
}
_CHOICES = {
    "public": "public",
    "everyone": "public",
    "friends of friends": "friends_of_friends",
    "friends": "friends",
    "only me": "only_me",
    "custom": "custom",
}
_AUDIENCES = {
    "public": PUBLIC,
    # A stranger needs only one of the owner's friends to accept a request.
    "friends_of_friends": PROBABLY_PUBLIC,
    "friends": CONTACTS,
    "only_me": PRIVATE,
    "custom": PROBABLY_CONTACTS,
}
_SHOWN_LISTS = {
    Relation.FRIEND: "friend_list",
    Relation.FOLLOWER: "followers",
    Relation.FOLLOWING: "following",
}


class _Listed(Labelled, gc=False):
    name: str | None = None


def _listed_on(card: Card) -> _Listed:
    return _Listed(card.time, card.items, name=None if card.is_nested else card.heading)


def read_contacts(relation: Relation, context: FacebookContext, member: Member) -> Iterator[Record]:
    shown = _SHOWN_LISTS.get(relation)
    visibility = context.audience_of(shown) if shown else PRIVATE

    def convert(record: _Listed) -> Iterator[Contact]:
        if record.name is not None:
            name, time = cleaned(record.name), unix_time(record.timestamp)
        else:
            name, time = value_of(walk(record.items()), *NAME_LABELS), record.time()
        if not name:
            raise ValueError("no name")
        if relation is Relation.FRIEND:
            context.friends.add(name)
            context.contact_times += [time] if time else []
        yield Contact(Person(name), relation, visibility, time)

    return context.each(member, _Listed, convert, _listed_on)


def read_settings(context: FacebookContext, member: Member) -> Iterator[Record]:
    def convert(record: Labelled) -> Iterator[Record]:
        chosen = {
            item.key: choice
            for item in walk(record.items())
            if (choice := _CHOICES.get(label_key(item.text).removeprefix("your ")))
        }
        for label, choice in chosen.items():
            if label in _SETTINGS:
                yield Setting(_SETTINGS[label], choice)
            if part := _PARTS.get(label):
                # Two exports may disagree, and nothing says which is the newer.
                stated = _AUDIENCES[choice]
                context.stated[part] = wider(context.stated.get(part, stated), stated)
        if not chosen:
            yield Notice(
                "Facebook's privacy settings are read only in English, so the whole profile and "
                "the friend list are judged as public."
            )

    return context.each_labelled(member, Labelled, convert)
