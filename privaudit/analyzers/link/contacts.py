"""`link.contacts`: two accounts that know the same people."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.common.spelling import squeezed, words_of
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.profile.estimated import bare_handle
from privaudit.analyzers.link.profile.rarity import family_share, given_share
from privaudit.analyzers.link.rules import CONTACTS
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.model.account import Account, derived_from
from privaudit.model.actions import Action, RecordKind
from privaudit.model.findings import Evidence
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import FieldKind, Person, PostKind, Relation
from privaudit.model.wording import counted

# No data set has one person's contacts on two sites, so these weights are estimates.
_CLOSE, _ONE_WAY = 1.0, 0.1
_CIRCLE = 50_000
"""Strangers from one area are taken to draw their contacts from this many people."""
_PER_LOG_SHARED, _FOR_DIRECT = 2.0, 2.5
_MOST = 6.5
"""A partner or a close friend shares many contacts too, so they never settle the matter."""
_NAMESAKES = 100
_SHORTEST_KEY = 5


class _Known(NamedTuple):
    closeness: float
    evidence: Evidence


@derived_from("contacts", "placeless_posts")
def _people(account: Account) -> dict[Person, _Known]:
    people: dict[Person, _Known] = {}
    for post in account.posts:
        if (post.mentioned or post.tagged) and post.kind is not PostKind.REPOST:
            for group, closeness in ((post.mentioned, _ONE_WAY), (post.tagged, _CLOSE)):
                for person in group:
                    if person not in people or people[person].closeness < closeness:
                        people[person] = _Known(closeness, Evidence.of(account.id, post))
    for contact in account.contacts:
        closeness = _ONE_WAY if contact.relation is Relation.FOLLOWING else _CLOSE
        if contact.person not in people or people[contact.person].closeness <= closeness:
            evidence = Evidence(
                account.id, RecordKind.CONTACTS, "contacts", contact.visibility.assumed
            )
            people[contact.person] = _Known(closeness, evidence)
    return people


def _keys(person: Person, platform: str) -> list[str]:
    """Ids hold on one platform. Handles and full names share a form, as many are the same."""
    keys = [f"{platform} id {person.id}"] if person.id else []
    if person.handle:
        keys.append(f"{platform} handle {person.handle.casefold()}")
        if len(handle := squeezed(bare_handle(person.handle))) >= _SHORTEST_KEY:
            keys.append(handle)
    if person.name:
        words = words_of(person.name)
        if len(words) > 1 or not "".join(words).isascii():
            keys.append("".join(words))
    return keys


@derived_from("contacts", "placeless_posts")
def _index(account: Account) -> dict[str, Person]:
    """By each of their keys. One person's entries that share a key lead to the closest of them."""
    people = _people(account)
    index: dict[str, Person] = {}
    for person in sorted(people, key=lambda person: -people[person].closeness):
        keys = _keys(person, account.platform)
        known = next((index[key] for key in keys if key in index), person)
        for key in keys:
            index.setdefault(key, known)
    return index


def _own_keys(account: Account) -> set[str]:
    handles = (Person(handle=value) for value in account.values(FieldKind.USERNAME))
    names = (Person(value) for value in account.values(FieldKind.NAME))
    selves = (Person(id=account.key), *handles, *names)
    return {key for person in selves for key in _keys(person, account.platform)}


def _comparable(first: Account, second: Account) -> bool:
    """Some exports list people by number alone, which means nothing on another platform."""
    indexes = (_index(first), _index(second))
    if first.platform == second.platform:
        return all(indexes)
    return all(any(" " not in key for key in index) for index in indexes)


def _unlikely_namesake(one: Person, other: Person, among: int) -> float:
    words = words_of(one.name or other.name)
    if len(words) < 2 or (one.id and one.id == other.id):
        return 1.0
    return 1 / (1 + _NAMESAKES * among * given_share(words[0]) * family_share(words[-1]))


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    mine, theirs = _index(first), _index(second)
    my_people, their_people = _people(first), _people(second)
    me, them = _own_keys(first), _own_keys(second)
    direct = [my_people[mine[key]].evidence for key in sorted(them - me) if key in mine]
    direct += [their_people[theirs[key]].evidence for key in sorted(me - them) if key in theirs]
    if not direct and not _comparable(first, second):
        return NothingToCompare("one account shows no contacts by name")
    owners = me | them
    matched = {one: theirs[key] for key, one in mine.items() if key in theirs and key not in owners}
    shared = {other: one for one, other in matched.items()}
    among = max(len(my_people), len(their_people))
    weight = sum(
        min(my_people[one].closeness, their_people[other].closeness)
        * _unlikely_namesake(one, other, among)
        for other, one in shared.items()
    )
    sizes = (sum(each.closeness for each in side.values()) for side in (my_people, their_people))
    by_chance = math.prod(sizes) / _CIRCLE
    surplus = math.log(max((1 + weight) / (1 + by_chance), 1))
    both = [each for other, one in shared.items() for each in (my_people[one], their_people[other])]
    return Match(
        log_ratio=min(_PER_LOG_SHARED * surplus + (_FOR_DIRECT if direct else 0), _MOST),
        unrelated=None,
        summary=f"{first.label} and {second.label} have "
        f"{counted(len(shared), 'person', 'people')} in common"
        f"{', and one of them lists or mentions the other' if direct else ''}.",
        advice=_advice(first, second, bool(shared)),
        evidence=tuple(dict.fromkeys([*direct, *(each.evidence for each in both)])),
        measures={"shared_contacts": len(shared), "list_each_other": bool(direct)},
    )


def _advice(first: Account, second: Account, shares_people: bool) -> tuple[str, ...]:
    apart = f"Do not let {first.label} and {second.label} follow, tag or mention each other."
    hide = (
        f"Remove the people who know you from {second.label}, or hide its list of contacts if the "
        "platform lets you."
    )
    return (hide, apart) if shares_people else (apart,)


def _fixes(match: Match, scene: Scene) -> Iterator[Fix]:
    naming = [item for each in scene.accounts for item in _naming(each, match.evidence)]
    for action in (Action.UNTAG, Action.DELETE):
        yield from fixes_for(action, [*match.evidence, *naming])


def _naming(account: Account, evidence: Sequence[Evidence]) -> list[Evidence]:
    """The evidence has one post for each shared person. Their other posts tell as much."""
    ids = {item.record for item in evidence if item.account == account.id}
    named = [(post, post.tagged + post.mentioned) for post in account.posts]
    people = {person for post, those in named if post.id in ids for person in those}
    return [Evidence.of(account.id, post) for post, those in named if not people.isdisjoint(those)]


SIGNAL = Signal(
    rule=CONTACTS,
    name="contacts",
    needs=("contacts", "placeless_posts", "profile"),
    compare=compare,
    fixes=_fixes,
)
