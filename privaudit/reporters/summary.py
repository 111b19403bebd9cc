"""An audit, or the outcome of a check, in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from privaudit.model.audit import Audit, Comparison, Verdict
from privaudit.model.levels import Severity, Tier
from privaudit.model.wording import counted, listed
from privaudit.reporters import digest, steps, terminal
from privaudit.reporters.comparison import tally
from privaudit.reporters.gaps import gap_sentence
from privaudit.reporters.terminal import bullets, findings_view, heading, rows, text
from privaudit.reporters.topics import ReportTopic, topics_of
from privaudit.reporters.verdict import Answer, answer_of

_FIRST_STEPS = 3
_TOPICS_IN_SUMMARY = 6
_LESSER_SHOWN = 3


def audit_view(audit: Audit, full: bool, since_last: Comparison | None = None) -> Group:
    """With `full`, every step and finding, with evidence and advice."""
    return Group(*_audit_parts(digest.with_names(audit), full, since_last))


def _audit_parts(
    audit: Audit, full: bool, since_last: Comparison | None
) -> Iterator[RenderableType]:
    topics, numbered = topics_of(audit), steps.numbered(audit)
    answer = answer_of(audit, topics)
    if full:
        yield text("Privacy audit", "dim")
    yield from terminal.reveal_warning(audit)
    yield text(answer.headline, "bold")
    yield from map(text, answer.details)
    if answer.gap:
        yield text(answer.gap, "bold yellow")
    if since_last:
        yield text(tally(since_last))
    yield from _next_steps(audit, topics, numbered if full else numbered[:_FIRST_STEPS])
    shown = topics if full else _most_urgent(topics, answer)
    if shown:
        yield heading("What was found")
        yield rows(
            (terminal.badge(t.lead.severity), Group(*_topic_lines(t, audit, numbered, full)))
            for t in shown
        )
    if rest := [topic for topic in topics if topic not in shown and topic.tier is not Tier.NOTE]:
        yield text(
            f"Also in the full report: {'; '.join(digest.lowered(topic.title) for topic in rest)}."
        )
    named = (f for topic in shown for f in (topic.findings if full else topic.main))
    yield from (text(note, "dim") for note in digest.notes_on(named, audit))
    yield heading("What was read")
    yield bullets(digest.what_was_read(audit))
    yield from terminal.gaps(audit, brief=not full)


def _most_urgent(topics: list[ReportTopic], answer: Answer) -> list[ReportTopic]:
    """The first few, all that the verdict names, and all at a high level that others can see."""
    return [
        topic
        for place, topic in enumerate(topics)
        if place < _TOPICS_IN_SUMMARY
        or topic in answer.topics
        or (topic.tier is Tier.EXPOSED and topic.lead.severity.rank >= Severity.HIGH.rank)
    ]


def _next_steps(
    audit: Audit, topics: list[ReportTopic], shown: list[steps.NumberedStep]
) -> Iterator[RenderableType]:
    if audit.plan and shown:
        yield heading(f"What to do ({steps.size_of(audit.plan)})")
        yield from terminal.safety_advice(audit.findings, audit)
        yield rows(
            (
                text(f" {each.number}."),
                Text.assemble(text(each.step.action), " ", text(each.why, "dim")),
            )
            for each in shown
        )
        yield text("For every step, with how to do it and which posts: privaudit plan")
    elif advice := steps.first_advice(topics):
        yield heading("What to do")
        yield from terminal.safety_advice(audit.findings, audit)
        yield bullets(advice)
    if audit.plan and audit.plan.remaining:
        titles = (digest.lowered(t.title) for t in topics_of(audit, audit.plan.remaining))
        yield text(f"No change that was tried hides {listed([*titles])}.", "yellow")


def _topic_lines(
    topic: ReportTopic, audit: Audit, numbered: list[steps.NumberedStep], full: bool
) -> Iterator[RenderableType]:
    yield from terminal.topic_lines(topic, audit, sketch=not full)
    if not full:
        return
    todo = steps.topic_advice(topic)
    if needed := steps.steps_against(topic.findings, numbered):
        todo.insert(0, f"Take {steps.step_numbers(needed)}. {steps.tested(topic, audit)}")
    yield terminal.labelled({"Do:": todo, "See:": terminal.evidence_lines(topic.lead)})
    also = [
        " ".join([f"{digest.statement(each)} ({each.rule})", *steps.own_fix(each, topic)])
        for each in (*topic.grounds, *topic.related)
    ]
    yield terminal.labelled({"Also:": also})
    yield Text()


def verdict_view(verdict: Verdict) -> Group:
    return Group(*_verdict_parts(verdict, digest.with_names(verdict.audit)))


def _verdict_parts(verdict: Verdict, audit: Audit) -> Iterator[RenderableType]:
    yield from terminal.reveal_warning(audit)
    yield _outcome(verdict)
    if gap := gap_sentence(audit, verdict.observer):
        yield text(gap, "bold yellow")
    failing_keys = {finding.key for finding in verdict.failing}
    failing = [finding for finding in audit.findings if finding.key in failing_keys]
    concerns = digest.concerns(audit)
    seen = [finding for finding in concerns if finding.seen_by.rank <= verdict.observer.rank]
    lesser = [finding for finding in seen if verdict.is_below_level(finding)]
    if failing:
        yield from terminal.safety_advice(failing, audit)
        yield from (Text(), findings_view(failing, audit, full=True))
    if lesser:
        yield heading("Found, but not enough to fail")
        yield findings_view(lesser[:_LESSER_SHOWN], audit, full=False)
    left_out = {
        "more that do not fail": len(lesser[_LESSER_SHOWN:]),
        "in the baseline": verdict.accepted,
        "ignored by the policy": verdict.ignored,
        "that only a closer observer sees": len(concerns) - len(seen),
    }
    if listing := ", ".join(f"{count} {why}" for why, count in left_out.items() if count):
        yield text(f"Not shown: {listing}.", "dim")
    if not audit.is_draft:
        yield from terminal.gaps(audit)
    elif not verdict.exit_code:
        yield text("These checks miss things, so read it once more as a stranger would.", "dim")


def _outcome(verdict: Verdict) -> Text:
    scope = f"that {digest.OBSERVER_NAMES[verdict.observer]} can see"
    if verdict.levels:
        scope += " and the policy forbids"
    else:
        scope = f"at or above {verdict.fail_on} {scope}"
    if verdict.failing:
        return text(f"Failed: {counted(len(verdict.failing), 'finding')} {scope}.", "bold red")
    new = " new" if verdict.accepted else ""
    if verdict.exit_code:
        return text(f"Incomplete: nothing{new} {scope}, but not all was checked.", "bold yellow")
    return text(f"Passed: nothing{new} {scope}.", "bold")
