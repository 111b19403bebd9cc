from itertools import combinations

from benchmarks.accuracy.link_writers import writers
from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.link.facts.comparing import SIGNAL
from privaudit.model.records import PUBLIC, Post, PostKind
from tests.analyzers.link.support import audit, posting, verdict
from tests.analyzers.link.test_language import STRANGER
from tests.support import account

OWN = (
    "My ferret Barnabus has hidden the car keys under the sofa again.",
    "I learned to swim at Tobermory and have been cold ever since.",
    "I cracked a molar on some peanut brittle, so that was my week.",
    *STRANGER[:6],
)
RETOLD = (
    "barnabus steals everything, mostly socks",
    "grew up near tobermory, it rains sideways",
    "never again with peanut brittle",
    "the first one is the best and the rest are not worth the time",
    "give it another hour and it will be fine",
)


def test_retold_stories_tie_the_accounts_and_only_their_posts_are_named():
    found = {each.rule: each for each in audit(posting(OWN), posting(RETOLD, "a2"))}["link.facts"]
    assert found.severity == "high"
    assert {(item.account, item.record) for item in found.evidence} == {
        (id, f"p{n}") for id in ("a1", "a2") for n in range(3)
    }
    things = found.slots["things"]
    assert "barnabus" in things.value and "barnabus" not in found.summary + things.stand_in


def test_famous_names_and_stock_phrases_tie_nothing():
    first = posting(["I watched Netflix on my iPhone in London all day.", *STRANGER[:5]])
    second = posting(["We saw it on Netflix in London, on my iPhone.", *STRANGER[5:]], "a2")
    assert SIGNAL.compare(first, second).log_ratio < 2


def test_reposts_and_shared_headlines_are_not_the_owners_telling():
    headline = ["Ferret Barnabus rescued from Tobermory lighthouse after a night in the cold"]
    for fields in ({"kind": PostKind.REPOST}, {"links": ("https://news.example/1",)}):
        outcome = SIGNAL.compare(posting(OWN), posting(headline, "a2", **fields))
        assert isinstance(outcome, NothingToCompare)


def test_stated_facts_are_compared_in_other_languages_too():
    first = posting(["Ich wohne in Göttingen.", "Mein Hund Fridolin schläft schon wieder."])
    second = posting(["Unser Hund Fridolin bellt.", "Ich wohne seit Jahren in Göttingen."], "a2")
    assert verdict(first, second).severity in ("medium", "high")


def test_one_town_alone_is_no_tie():
    first = posting(["Ich wohne in Göttingen."])
    second = posting(["Ich wohne seit Jahren in Göttingen."], "a2")
    assert SIGNAL.compare(first, second).log_ratio > 0
    assert verdict(first, second).severity == "info"


def test_a_draft_that_retells_a_post_leads_to_the_account():
    draft = posting(["So my ferret Barnabus has taken the car keys, and I am late."]).posts
    assert verdict(posting(OWN), account(draft, "a2", "draft")).severity in ("medium", "high")


def test_real_bloggers_share_too_little_with_each_other(shared):
    people = [posting(early) for early, _ in [*writers("blogs", held_out=True).values()][:20]]
    weights = [SIGNAL.compare(*pair).log_ratio for pair in combinations(people, 2)]
    assert sum(weight > 4.6 for weight in weights) <= 0.01 * len(weights)


def linking(id, address, day):
    return account([Post("p", PUBLIC, day * 86_400, text=f"Worth a read: {address}.")], id)


def test_one_page_shared_in_the_same_days_ties_the_accounts_whatever_its_trackers():
    first = linking("a1", "https://www.paper.example/2024/weir?utm_source=share&id=7", 0)
    assert (
        verdict(first, linking("a2", "http://paper.example/2024/weir/?id=7&fbclid=x", 1)).severity
        == "medium"
    )
    assert (
        verdict(first, linking("a2", "https://paper.example/2024/weir?id=8", 1)).severity == "info"
    )


def test_a_front_page_ties_nothing():
    assert (
        verdict(*(linking(id, "https://paper.example/", 0) for id in ("a1", "a2"))).severity
        == "info"
    )


def test_a_name_is_matched_in_an_account_with_hardly_any_english():
    assert verdict(posting(OWN), posting(["barnabus loves tobermory"], "a2")).severity != "info"
