from benchmarks.samples.life import FRIENDS, STRANGERS
from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.link.contacts import SIGNAL
from privaudit.model.records import (
    PUBLIC,
    Contact,
    FieldKind,
    Person,
    Post,
    PostKind,
    ProfileField,
    Relation,
)
from tests.analyzers.link.support import rate_of
from tests.support import account


def listing(people, id, platform="x", relation=Relation.FOLLOWER, extra=()):
    return account(
        [*(Contact(person, relation, PUBLIC) for person in people), *extra], id, platform
    )


def numbered(start, stop):
    return [Person(id=str(n)) for n in range(start, stop)]


def handles(names):
    return [Person(handle=name.lower().replace(" ", ".")) for name in names]


def test_shared_followers_are_found():
    match = SIGNAL.compare(listing(numbered(0, 100), "a1"), listing(numbered(70, 170), "a2"))
    assert match.measures["shared_contacts"] == 30
    assert match.log_ratio > 6
    assert rate_of(match) is None


def test_names_match_handles_on_another_platform_and_stay_hidden():
    friends = listing(map(Person, FRIENDS), "a1", "facebook", Relation.FRIEND)
    match = SIGNAL.compare(friends, listing(handles(FRIENDS[:20] + STRANGERS), "a2", "instagram"))
    assert match.measures["shared_contacts"] == 20
    assert match.log_ratio > 5
    assert "pellowe" not in repr(match).lower()


def test_a_person_who_is_listed_twice_counts_once():
    person = Person("Ilse Holtby", "ilse_h", "7")
    twice = listing([person, Person(handle="ilse_h")], "a1")
    assert SIGNAL.compare(twice, listing([person], "a2")).measures["shared_contacts"] == 1


def test_following_the_same_famous_accounts_counts_for_little():
    fans = (listing(numbered(0, 20), id, relation=Relation.FOLLOWING) for id in ("a1", "a2"))
    assert SIGNAL.compare(*fans).log_ratio < 2.5


def test_large_accounts_share_followers_by_chance():
    match = SIGNAL.compare(listing(numbered(0, 3_000), "a1"), listing(numbered(2_950, 6_000), "a2"))
    assert match.log_ratio == 0


def test_a_common_name_counts_for_less():
    def sharing(name):
        one, other = ([name, *others] for others in (FRIENDS, STRANGERS))
        return SIGNAL.compare(listing(map(Person, one), "a1"), listing(map(Person, other), "a2"))

    assert sharing("James Smith").log_ratio < sharing("Ysolde Quarrender").log_ratio


def test_mentioning_the_other_account_counts_but_reposting_does_not():
    handle = ProfileField(FieldKind.USERNAME, "quietheron", PUBLIC)
    other = listing(numbered(0, 5), "a2", extra=[handle])

    def mentioning(kind):
        post = Post("p", PUBLIC, 0, kind, mentioned=(Person(handle="QuietHeron"),))
        return SIGNAL.compare(listing(numbered(5, 9), "a1", extra=[post]), other)

    assert [item.record for item in mentioning(PostKind.POST).evidence] == ["p"]
    assert mentioning(PostKind.POST).log_ratio > mentioning(PostKind.REPOST).log_ratio == 0


def test_numbers_mean_nothing_on_another_platform():
    outcome = SIGNAL.compare(
        listing(numbered(0, 50), "a1"), listing(numbered(0, 50), "a2", "other")
    )
    assert isinstance(outcome, NothingToCompare)


def test_no_contacts_cannot_be_compared():
    assert isinstance(
        SIGNAL.compare(listing([], "a1"), listing(numbered(0, 5), "a2")), NothingToCompare
    )
