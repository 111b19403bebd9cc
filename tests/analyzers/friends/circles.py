"""Invented accounts with friends and strangers."""

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.friends import PLUGINS
from privaudit.analyzers.friends.network import network_of
from privaudit.analyzers.friends.supplied import Labels
from privaudit.model.levels import Observer
from privaudit.model.records import PUBLIC, Contact, Person, Post, Relation

DAY = 86_400
NOW = 1_700_000_000
CLUBS = ("Choir", "Rowing", "Office", "Chess", "Street", "School")


def contact(name, relation=Relation.FRIEND, visibility=PUBLIC, time=NOW, **more):
    return Contact(Person(name), relation, visibility, time, **more)


def post(*names, time=NOW, visibility=PUBLIC):
    return Post(f"p{time}-{'-'.join(names)}", visibility, time, tagged=tuple(map(Person, names)))


def club_company():
    """Six clubs of five friends. Each has 20 guests, who come with one to three of them."""
    return [
        [f"{club} guest {guest}", *(f"{club} {(guest + n) % 5}" for n in range(1 + guest % 3))]
        for club in CLUBS
        for guest in range(20)
    ]


def club_friends():
    return [f"{club} {n}" for club in CLUBS for n in range(5)]


def clubs():
    return [*map(contact, club_friends()), *(post(*names) for names in club_company())]


def labels_for(owner, rate):
    """`rate` turns a stranger's name into a rating, or None."""
    labels, strangers = Labels(1, "salt", {}), network_of(owner).strangers
    codes = labels.codes(owner, [stranger.key for stranger in strangers])
    ratings = {code: rate(s.person.name) for code, s in zip(codes, strangers, strict=True)}
    labels.accounts[labels.account_code(owner)] = {c: r for c, r in ratings.items() if r}
    return labels


def found(subject, *accounts, **given):
    analysis = analyze(Scene(Observer.ARCHIVE, accounts, supplied=given), PLUGINS)
    assert analysis.statuses[0].status != "failed"
    return [finding for finding in analysis.findings if finding.subject == subject]
