"""What changed between two audits, in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType

from privaudit.model.audit import Audit, AuditFinding, Comparison
from privaudit.model.levels import Observer, Tier, tier_of
from privaudit.model.wording import counted
from privaudit.reporters import digest, steps, terminal
from privaudit.reporters.checklist import step_view
from privaudit.reporters.gaps import CAUTION, gap_sentence
from privaudit.reporters.terminal import bullets, heading, text
from privaudit.reporters.topics import ReportTopic, topics_of


def tally(comparison: Comparison) -> str:
    exposed = sum(tier_of(f.severity, f.seen_by) is Tier.EXPOSED for f in comparison.remaining)
    share = f" ({exposed or 'none'} serious and visible to others)" if comparison.remaining else ""
    counts = [
        f"{counted(len(comparison.fixed), 'finding')} fixed",
        f"{len(comparison.remaining):,} remaining{share}",
        f"{len(comparison.new):,} new",
    ]
    if comparison.unchecked:
        counts.append(f"{len(comparison.unchecked):,} not checked this time")
    return f"Since the scan of {comparison.before.created[:10]}: {', '.join(counts)}."


def comparison_view(comparison: Comparison) -> Group:
    return Group(*_parts(comparison))


def _parts(comparison: Comparison) -> Iterator[RenderableType]:
    before, after = digest.with_names(comparison.before), digest.with_names(comparison.after)
    yield from terminal.reveal_warning(after if before.masked else before)
    yield text(tally(comparison), "bold")
    if gap := gap_sentence(after, Observer.ARCHIVE):
        yield text(gap, "bold yellow")
    if before.created > after.created:
        yield text("The first audit is the later one. Did you mean to swap them?", "yellow")
    if comparison.after.audience and comparison.after.audience != before.audience:
        yield text(f"The new scan took your word that the audience is {after.audience}.", "yellow")
    if comparison.fixed:
        shown = (each for each in after.findings if each.seen_by is not Observer.ARCHIVE)
        still = {t.title: t for t in topics_of(after, shown) if t.tier is not Tier.NOTE}
        yield heading("Fixed")
        yield bullets(
            _fixed(t, before, still.get(t.title), after)
            for t in topics_of(before, comparison.fixed)
        )
    if comparison.unchecked:
        yield heading("Not checked this time, so perhaps still there")
        for reason in dict.fromkeys(reason for _, reason in comparison.unchecked):
            alike = (finding for finding, why in comparison.unchecked if why == reason)
            yield bullets(f"{_in_brief(t, before)}: {reason}." for t in topics_of(before, alike))
    for title, findings in (("Remaining", comparison.remaining), ("New", comparison.new)):
        keys = {finding.key for finding in findings}
        yield from _current(title, [each for each in after.findings if each.key in keys], after)
    if todo := steps.numbered(after):
        yield heading("Still to do")
        yield from terminal.safety_advice(after.findings, after)
        yield from map(step_view, todo)
    yield from (text(""), text(CAUTION, "dim"))


def _in_brief(topic: ReportTopic, audit: Audit) -> str:
    return f"{topic.title} ({digest.accounts_of(topic.main, audit)})"


def _fixed(topic: ReportTopic, before: Audit, still: ReportTopic | None, after: Audit) -> str:
    """Never lets a part stand for the whole."""
    if still:
        where = digest.accounts_of(still.main, after)
        return f"{_in_brief(topic, before)}: only in part. It still shows in {where}."
    return _in_brief(topic, before)


def _current(title: str, findings: list[AuditFinding], audit: Audit) -> Iterator[RenderableType]:
    """In full if others can see it and it is serious, and otherwise by name."""
    if not findings:
        return
    yield heading(title)
    topics = topics_of(audit, findings)
    if exposed := [topic for topic in topics if topic.tier is Tier.EXPOSED]:
        yield terminal.rows(
            (terminal.badge(topic.lead.severity), Group(*terminal.topic_lines(topic, audit)))
            for topic in exposed
        )
    private = topics_of(audit, (each for each in findings if each.seen_by is Observer.ARCHIVE))
    minor = [t for t in topics if t.tier is Tier.MINOR and t.lead.seen_by is not Observer.ARCHIVE]
    for label, some in (("Only in the export files", private), ("Minor", minor)):
        if some:
            yield text(f"{label}: {'; '.join(digest.lowered(topic.title) for topic in some)}.")
