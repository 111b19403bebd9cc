import pytest

from privaudit.model.actions import Action
from privaudit.model.findings import Evidence, Finding, Rule
from privaudit.model.fixes import Fix
from privaudit.model.levels import Confidence, Observer, Severity
from privaudit.model.records import PUBLIC, Photo, Post
from privaudit.remedies.attack import Goal
from privaudit.remedies.planner import Outcome, Solution
from privaudit.remedies.steps import steps_of
from tests.support import account, scene

POSTS = [Post(str(n), PUBLIC, 1000.0 * n, photos=(f"p{n}",)) for n in range(4)]
PHOTO = Photo("p1", PUBLIC, 1000.0)
OWNER = account([*POSTS, PHOTO])
RULES = {id: Rule(id, id, "", "", "") for id in ("mild", "grave")}


def fix(action, *numbers):
    return Fix(action, "a1", tuple(Evidence.of("a1", POSTS[n]) for n in numbers))


def planned(**fix_by_rule):
    def outcome(rule, change):
        finding = Finding(
            rule=rule,
            severity=Severity.HIGH if rule == "grave" else Severity.MEDIUM,
            confidence=Confidence.HIGH,
            accounts=("a1",),
            summary="",
            advice=(),
            seen_by=Observer.PUBLIC,
        )
        return Outcome(finding, None, (change,))

    outcomes = tuple(outcome(*each) for each in fix_by_rule.items())
    goal = Goal(Observer.PUBLIC, Severity.MEDIUM)
    solution = Solution(goal, (*fix_by_rule.values(),), outcomes, (), scene(OWNER), ())
    return steps_of(solution, [OWNER], RULES)


def test_the_most_urgent_step_is_first_and_its_posts_are_in_date_order():
    steps = planned(mild=fix(Action.DELETE, 1), grave=fix(Action.UNLOCATE, 3, 0))
    assert [[*step.records] for step in steps] == [["0", "3"], ["1"]]
    assert all(step.minutes for step in steps)


@pytest.mark.parametrize(
    ("action", "also"), [(Action.DELETE, {}), (Action.REWORD, {"1": ["Remove its location too."]})]
)
def test_a_post_with_two_changes_is_listed_once_and_its_step_serves_both(action, also):
    steps = planned(mild=fix(action, 1), grave=fix(Action.UNLOCATE, 1, 2))
    by_action = {step.fix.action: step for step in steps}
    assert [*by_action[Action.UNLOCATE].records] == ["2"]
    assert ([*by_action[action].records], by_action[action].also) == (["1"], also)
    assert {each.before.rule for each in by_action[action].outcomes} == {"mild", "grave"}


def test_the_photo_of_a_post_that_is_taken_down_needs_no_edit():
    paint = Fix(Action.COVER, "a1", (Evidence.of("a1", PHOTO),))
    (step,) = planned(mild=fix(Action.DELETE, 1), grave=paint)
    assert ([*step.records], len(step.outcomes)) == (["1"], 2)


def test_a_step_says_all_only_when_it_is_all():
    assert "all your posts" in planned(grave=fix(Action.DELETE, 0, 1, 2, 3))[0].sentence
    assert "all" not in planned(grave=fix(Action.DELETE, 0, 1, 2))[0].sentence
    steps = planned(mild=fix(Action.DELETE, 0), grave=fix(Action.UNLOCATE, 1, 2, 3))
    assert "all 3 posts that you keep" in steps[0].sentence
