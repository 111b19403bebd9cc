from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.scores import scores
from privaudit.model.findings import Evidence, Finding, Rule
from privaudit.model.levels import Confidence, Observer, Severity
from privaudit.model.records import ASSUMED_PUBLIC, CONTACTS, PRIVATE, PUBLIC, Post
from tests.support import account


class Counting(Analyzer):
    """The more posts it sees, the more serious its finding."""

    id = "counting"
    title = "Counting"
    rules = (Rule("count.posts", "Posts", "", "", ""),)
    needs = ("posts",)

    def run(self, scene):
        posts = [post for each in (*scene.accounts, *scene.companions) for post in each.posts]
        if not posts:
            raise Skip("No posts.")
        if any(post.text for post in posts):
            raise ValueError(posts[-1].text)
        yield Finding(
            rule="count.posts",
            severity=list(Severity)[min(len(posts), 3)],
            confidence=Confidence.HIGH,
            accounts=("a1",),
            summary="",
            advice=(),
            evidence=tuple(Evidence.of("a1", post) for post in posts),
        )


def run(*visibilities, text="", companions=()):
    posts = [Post(str(n), visibility, n, text=text) for n, visibility in enumerate(visibilities)]
    return analyze(Scene(Observer.ARCHIVE, (account(posts),), companions), [Counting()])


def test_a_private_record_never_feeds_a_wider_finding():
    findings = run(PUBLIC, CONTACTS, PRIVATE).findings
    assert {f.seen_by: [item.record for item in f.evidence] for f in findings} == {
        Observer.PUBLIC: ["0"],
        Observer.CONTACTS: ["0", "1"],
        Observer.ARCHIVE: ["0", "1", "2"],
    }


def test_a_finding_goes_once_to_the_widest_observer_who_can_make_it():
    (finding,) = run(PUBLIC, PUBLIC, ASSUMED_PUBLIC, PRIVATE).findings
    assert (finding.seen_by, finding.assumed) == (Observer.PUBLIC, True)


def test_nobody_sees_a_companions_private_records():
    companion = account([Post("theirs", PRIVATE, 1)], id="c1")
    (finding,) = run(PUBLIC, companions=(companion,)).findings
    assert len(finding.evidence) == 1


def test_skips_and_failures_are_reported_without_the_data():
    assert [(s.status, s.reason) for s in run().statuses] == [("skipped", "No posts.")]
    assert run(PRIVATE).statuses[0].reason == "on what is public, no posts."
    (failed,) = run(PUBLIC, text="14 Tenterhook Yard").statuses
    assert failed.status == "failed"
    assert "Tenterhook" not in failed.reason


def test_scores_grow_with_what_the_observer_sees():
    assert list(scores(run(PUBLIC, CONTACTS, PRIVATE).findings).values()) == [5, 20, 60]
    assert set(scores([]).values()) == {0}


def test_reading_an_undeclared_kind_fails_and_says_which():
    careless = Counting()
    careless.needs = ("photos",)
    (status,) = analyze(Scene(Observer.ARCHIVE, (account([]),)), [careless]).statuses
    assert status.status == "failed"
    assert "reads posts" in status.reason


class Puzzled(Counting):
    def gaps(self, account):
        return ["riddles" for post in account.posts if post.id == "riddle"]


def test_a_gap_has_the_audience_of_the_widest_observer_who_meets_it():
    posts = [Post("plain", PUBLIC, 1), Post("riddle", CONTACTS, 2)]
    (gap,) = analyze(Scene(Observer.ARCHIVE, (account(posts),)), [Puzzled()]).gaps["a1"]
    assert (gap.reason, gap.audience) == ("riddles", "contacts")
