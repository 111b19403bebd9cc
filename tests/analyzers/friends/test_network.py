from privaudit.analyzers.friends.infer import exposure_in
from privaudit.analyzers.friends.network import network_of, networks_of
from privaudit.analyzers.friends.supplied import FriendGraph
from privaudit.model.levels import Observer
from privaudit.model.records import (
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Chat,
    Contact,
    Face,
    FieldKind,
    Person,
    Photo,
    Post,
    ProfileField,
    Relation,
)
from privaudit.remedies.edits import without_people
from tests.analyzers.friends.circles import NOW, clubs, contact, post
from tests.support import account


def strangers(*records, graph=None):
    return [
        (each.shown, sorted(friend.shown for friend in each.through))
        for each in network_of(account(records), graph).strangers
    ]


def graph_of(*edges):
    ends = [*edges, *(edge[::-1] for edge in edges)]
    return FriendGraph({a: frozenset(d for c, d in ends if c == a) for a, _ in ends}, {})


def test_strangers_come_from_tags_threads_photos_and_chats():
    ana = Person("Ana")
    assert strangers(
        contact("Ana"),
        ProfileField(FieldKind.NAME, "Owner", PUBLIC),
        post("Ana", "Bo"),
        post("Alone", "Also alone"),
        Post("c", PUBLIC, NOW + 1, mentioned=(Person("ANA", id="7"), Person("Cy"))),
        Photo("f", PUBLIC, NOW, tagged=(ana,), faces=(Face(0, 0, 1, 1, "Di"), Face(0, 0, 1, 1))),
        Chat("g", (ana, Person("Ed"), Person("Owner"), Person("Facebook user"))),
    ) == [(name, ["Ana"]) for name in ("Bo", "Cy", "Di", "Ed")]


def test_one_name_is_one_stranger_only_beside_the_same_friend():
    posts = [post(friend, "Sam", time=NOW + n) for n, friend in enumerate(("Ana", "Ana", "Bo"))]
    assert strangers(contact("Ana"), contact("Bo"), *posts) == [("Sam", ["Ana"]), ("Sam", ["Bo"])]


def test_two_friends_with_one_name_stay_two_and_neither_is_credited():
    owner = account([contact("Ana"), contact("Ana", time=NOW + 1), post("Ana", "Bo")])
    assert (len(network_of(owner).friends), network_of(owner).strangers) == (2, ())


def test_ids_outrank_names():
    lists = [Contact(Person(id="1"), r, PUBLIC) for r in (Relation.FOLLOWER, Relation.FOLLOWING)]
    people = (Person("Ana", "ana", "1"), Person("Ana", "other", "2"), Person("Star", "star", "3"))
    followed = Contact(Person(id="3"), Relation.FOLLOWING, PUBLIC)
    assert strangers(*lists, followed, Post("p", PUBLIC, NOW, mentioned=people)) == [
        ("Ana (@other)", ["Ana (@ana)"])
    ]


def test_a_graph_adds_friends_and_strangers_but_revives_no_removed_friend():
    graph = graph_of(
        ("me", "Bo"), ("me", "Ex"), ("ana", "Cy"), ("Bo", "Cy"), ("Cy", "Far"), ("Ex", "Bo")
    )
    assert strangers(contact("Ana"), contact("Ex", Relation.REMOVED), graph=graph) == [
        ("Ex", ["Bo"]),
        ("Cy", ["Ana", "Bo"]),
    ]


def test_a_graph_goes_to_the_account_whose_friends_it_names():
    accounts = [account([contact("Zed")]), account([contact("Ana")], "a2")]
    networks = networks_of(accounts, graph_of(("Ana", "Cy")))
    assert [len(network.strangers) for network in networks] == [0, 1]


def exposure(owner):
    return exposure_in(owner, network_of(owner))


def test_each_remedy_lowers_the_exposure():
    owner = account([*clubs(), post("Choir 0", visibility=CONTACTS)], platform="facebook")
    before = exposure(owner)
    assert (before.friends, before.reach, len(network_of(owner).strangers)) == (
        30,
        (2000, 12_000),
        120,
    )
    assert sum(network_of(owner).strangers_per_friend.values()) == 6 * (7 + 2 * 7 + 3 * 6)
    assert (len(before.widened_posts), before.tag_reach) == (1, (68, 400))
    after = exposure(without_people(owner, [Person(f"Choir {n}") for n in range(5)]))
    assert (after.friends, after.reach) == (25, (1700, 10_000))
    narrowed = owner.changed(posts=(post("Choir 0", visibility=PRIVATE),))
    assert exposure(narrowed).tag_reach == (0, 0)
    hidden = owner.changed(contacts=(contact("Choir 0", visibility=PRIVATE),))
    assert exposure(hidden.seen_by(Observer.PUBLIC)).reach == (0, 0)
