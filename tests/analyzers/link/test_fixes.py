from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.link import PLUGINS
from privaudit.model.levels import Observer
from privaudit.model.records import ASSUMED_PUBLIC, FieldKind, Post, ProfileField
from privaudit.remedies.attack import Goal
from privaudit.remedies.planner import solve
from tests.analyzers.link.support import posting, with_fields
from tests.analyzers.link.test_facts import OWN, RETOLD
from tests.analyzers.link.test_language import STRANGER
from tests.analyzers.link.test_location import haunts, visiting
from tests.support import account_on

NAMED = with_fields(posting(OWN), name="Ines Okonedo")


def planned(*accounts, goal=Goal(), **supplied):  # noqa: B008
    scene = Scene(Observer.ARCHIVE, accounts, supplied=supplied)
    return solve(scene, PLUGINS, analyze(scene, PLUGINS).findings, goal)


def steps(solution):
    return {(fix.action, fix.account, *sorted(fix.ids)) for fix in solution.changes}


def test_the_pseudonym_loses_the_posts_though_the_named_account_would_lose_fewer():
    solution = planned(NAMED, posting([*RETOLD, "barnabus again", "oh barnabus"], "a2", "reddit"))
    assert steps(solution) == {("delete", "a2", "p0", "p1", "p2", "p5", "p6")}
    assert not solution.remaining


def test_a_stated_pseudonym_takes_the_changes():
    solution = planned(NAMED, posting(RETOLD, "a2", "reddit"), pseudonym="a1")
    assert steps(solution) == {("delete", "a1", "p0", "p1", "p2")}


def test_a_signature_is_reworded_where_the_platform_allows_it():
    solution = planned(NAMED, posting(["Best wishes, Ines Okonedo"], "a2", "reddit"))
    assert (steps(solution), solution.remaining) == ({("reword", "a2", "p0")}, ())


def test_the_named_account_is_changed_only_where_it_holds_the_tie():
    named = with_fields(posting(["Follow @quillheron_77"]), name="Ines Okonedo")
    secret = with_fields(posting(["hello"], "a2", "reddit"), username="quillheron_77")
    assert steps(planned(named, secret)) == {("delete", "a1", "p0")}


def test_only_the_pseudonym_is_ever_locked():
    def renamed(id, **fields):
        former = ProfileField(FieldKind.FORMER_USERNAME, "quillheron_77", ASSUMED_PUBLIC)
        return with_fields(account_on("x", [former], id), **fields)

    solution = planned(renamed("a1", name="Ines Okonedo"), renamed("a2"))
    assert steps(solution) == {("make_private", "a2")} and solution.remaining


def mannered(seed):
    """One writer's habits, around words that the two accounts do not share."""
    endings = ("tho..", "ngl..", "sooo yea..", "idk lol..")
    return [
        f"welp {text.lower()[:-1]} {endings[n % 4]}" for n, text in enumerate(STRANGER[seed::2])
    ] + [
        f"welp {' '.join(text.lower().split()[seed + 2 :: 1 + seed])[:-1]} {endings[n % 4]}"
        for n, text in enumerate(STRANGER[seed::2])
    ]


@pytest.mark.parametrize("pseudonym", ["a1", "a2"])
def test_a_match_by_writing_takes_the_pseudonyms_text(pseudonym):
    both = [
        account_on(
            "x",
            [Post(f"p{n}", ASSUMED_PUBLIC, None, text=t) for n, t in enumerate(mannered(seed))],
            id,
        )
        for seed, id in enumerate(("a1", "a2"))
    ]
    solution = planned(*both, pseudonym=pseudonym)
    assert "link.language" in {outcome.before.rule for outcome in solution.outcomes}
    assert [(fix.action, fix.account) for fix in solution.changes] == [("delete", pseudonym)]
    assert not solution.remaining


@settings(derandomize=True, max_examples=6, deadline=None)
@given(
    st.lists(st.sampled_from([8, 12]), min_size=3, max_size=3),
    st.sampled_from(["", "a1", "a3"]),
    st.booleans(),
)
def test_a_plan_does_not_depend_on_the_order_of_the_exports(sizes, named, tells):
    accounts = [
        visiting(f"a{n}", haunts(1, count=4), visits=size) for n, size in enumerate(sizes, 1)
    ]
    if tells:
        accounts[:2] = (
            each.changed(posts=(*posting(texts).posts, *each.posts))
            for each, texts in zip(accounts, (OWN, RETOLD), strict=False)
        )
    accounts = [with_fields(a, name="Ines Okonedo") if a.id == named else a for a in accounts]
    first, *others = (steps(planned(*order)) for order in permutations(accounts))
    assert first and all(other == first for other in others)


def test_the_posts_that_matter_are_not_lost_among_all_the_writing():
    def filler(*words):
        return [
            f"welp {one} was not so {other} tho.. idk.. lol.."
            for one, other in permutations(words, 2)
        ]

    own = ["My ferret Barnabus hid in Tobermory.", *filler("that", "this", "all", "one", "he")]
    retold = ["barnabus loves tobermory", *filler("she", "it", "much", "more", "some")]
    solution = planned(with_fields(posting(own), name="Ines Okonedo"), posting(retold, "a2"))
    few, sweep = solution.changes
    assert "p0" in few.ids and not few.is_sweeping
    assert sweep.is_sweeping and sweep.ids.keys().isdisjoint(few.ids)
