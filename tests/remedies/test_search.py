"""The planner knows no rule, so invented ones must get the plans that they deserve."""

from hypothesis import given
from hypothesis import strategies as st

from privaudit.analyzers.contract import Analyzer
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.analyzers.text.detector import Detector, Hit, Meaning
from privaudit.api.plugins import Plugins
from privaudit.model.findings import Evidence, Finding, Rule
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import PUBLIC, Photo, Post
from tests.remedies.test_planner import START, nights, planned, summary
from tests.support import account, account_on


class Crowding(Analyzer):
    """Reports each word that more than `allowed` posts use."""

    id = title = "crowding"
    rules = (Rule("crowding.word", "", "", "", ""),)
    needs = ("posts",)

    def __init__(self, allowed):
        self.allowed, self.runs = allowed, 0

    def run(self, scene):
        self.runs += 1
        (only,) = scene.accounts
        for word in dict.fromkeys(post.text for post in only.posts):
            evidence = tuple(Evidence.of(only.id, p) for p in only.posts if p.text == word)
            if len(evidence) > self.allowed:
                yield Finding(
                    rule="crowding.word",
                    severity=Severity.HIGH,
                    confidence=Confidence.HIGH,
                    accounts=(only.id,),
                    subject=word,
                    summary="",
                    advice=(),
                    evidence=evidence,
                )


def posts(*words):
    return [Post(str(n), PUBLIC, START + n, text=word) for n, word in enumerate(words)]


@given(st.integers(1, 70))
def test_a_rule_without_fixes_loses_the_fewest_posts_that_stop_it(needed):
    solution = planned(account(posts(*["tea"] * 70)), analyzers=[Crowding(70 - needed)])
    assert (summary(solution), solution.remaining) == ([("delete", "a1", needed)], ())


def test_many_findings_of_a_rule_share_their_reruns():
    runs = []
    for count in (5, 100):
        analyzer = Crowding(2)
        solution = planned(account(posts(*map(str, [*range(count)] * 5))), analyzers=[analyzer])
        assert summary(solution) == [("delete", "a1", 3 * count)]
        runs.append(analyzer.runs)
    assert runs[0] == runs[1]


def test_a_post_that_cannot_be_edited_is_taken_down():
    solution = planned(account_on("x", posts("Ring 0113 496 0123")))
    assert summary(solution) == [("delete", "a1", 1)]


def test_one_setting_is_preferred_to_many_deletions():
    assert [action for action, _, _ in summary(planned(account_on("x", nights())))] == [
        "unlocate_all"
    ]


class Pictured(Crowding):
    needs = ("photos",)

    def run(self, scene):
        for photo in scene.accounts[0].photos:
            yield Finding(
                rule="crowding.word",
                severity=Severity.HIGH,
                confidence=Confidence.HIGH,
                accounts=("a1",),
                summary="",
                advice=(),
                evidence=(Evidence.of("a1", photo),),
            )


def test_a_photo_is_taken_down_with_its_post():
    records = [Post("p", PUBLIC, START, photos=("f",)), Photo("f", PUBLIC, START)]
    (change,) = planned(account(records), analyzers=[Pictured(0)]).changes
    assert [*change.ids] == ["p"]


def voices(first, second):
    own = [Evidence.of(a.id, p) for a in (first, second) for p in a.posts if p.text == "hum"]
    is_shared = len({item.account for item in own}) == 2 and len(own) > 8
    return Match(
        log_ratio=12.0 * is_shared, unrelated=None, summary="", advice=(), evidence=(*own,)
    )


def test_a_plugin_adds_a_link_signal():
    signal = Signal(
        rule=Rule("link.voice", "", "", "", ""), name="voices", needs=("posts",), compare=voices
    )
    analyzers = Plugins((signal,), ()).analyzers
    pair = (account(posts(*["hum"] * 5), id) for id in ("a1", "a2"))
    solution = planned(*pair, analyzers=analyzers)
    assert "link.voice" in {outcome.before.rule for outcome in solution.outcomes}
    assert "link.voice" not in {finding.rule for finding in solution.remaining}


def test_a_plugin_adds_a_text_detector():
    def find(text):
        return [Hit("locker", at := text.index("locker"), at + 9)]

    meaning = Meaning(Rule("gym.locker", "", "", "", ""), Severity.HIGH, "your locker")
    detector = Detector(find, words=("locker",), digits=2, meanings={"locker": meaning})
    owner = account(posts("always locker 12", "any locker"))
    solution = planned(owner, analyzers=Plugins((detector,), ()).analyzers)
    assert [outcome.before.rule for outcome in solution.outcomes] == ["gym.locker"]
    assert summary(solution) == [("reword", "a1", 1)]
