"""What changed between two audits, in the terminal."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType

from privaudit.model.audit import Audit, AuditFinding, Comparison
from privaudit.model.levels import Observer
from privaudit.model.wording import counted
from privaudit.reporters import digest, steps, terminal
from privaudit.reporters.checklist import step_view
from privaudit.reporters.terminal import bullets, findings_view, heading, text
from privaudit.reporters.topics import topics_of
from privaudit.reporters.verdict import gap_sentence


def tally(comparison: Comparison) -> str:
    counts = [
        f"{counted(len(comparison.fixed), 'finding')} fixed",
        f"{len(comparison.remaining):,} remaining",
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
        yield from (heading("Fixed"), bullets(_in_brief(comparison.fixed, before)))
    if comparison.unchecked:
        yield heading("Not checked this time, so perhaps still there")
        for reason in dict.fromkeys(reason for _, reason in comparison.unchecked):
            alike = (finding for finding, why in comparison.unchecked if why == reason)
            yield bullets(f"{line}: {reason}." for line in _in_brief(alike, before))
    for title, findings in (("Remaining", comparison.remaining), ("New", comparison.new)):
        keys = {finding.key for finding in findings}
        topics = topics_of(after, (each for each in after.findings if each.key in keys))
        if topics:
            yield heading(title)
            yield findings_view((f for t in topics for f in t.findings), after, full=False)
    if todo := steps.numbered(after):
        yield heading("Still to do")
        yield from terminal.safety_advice(after.findings, after)
        yield from map(step_view, todo)
    yield from (text(""), text(digest.CAUTION, "dim"))


def _in_brief(findings: Iterable[AuditFinding], audit: Audit) -> Iterator[str]:
    for topic in topics_of(audit, findings):
        observer = digest.OBSERVER_NAMES[topic.lead.seen_by]
        yield f"{topic.title} ({digest.accounts_of(topic.findings, audit)}; was seen by {observer})"
