"""A plan as a list to work through, in the terminal or in a spreadsheet."""

import csv
import io
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.segment import Segment, Segments

from privaudit.model.audit import Audit, Plan, Pointer, Step
from privaudit.model.levels import Observer
from privaudit.model.wording import printable
from privaudit.reporters import digest, pointers, steps, terminal
from privaudit.reporters.gaps import gap_sentence
from privaudit.reporters.terminal import bullets, heading, labelled, rows, text

_COLUMNS = ("done", "step", "account", "action", "date", "kind", "link", "record", "words", "how")


def checklist_view(audit: Audit, plan: Plan) -> Group:
    return Group(*_parts(digest.with_names(audit), plan))


def _parts(audit: Audit, plan: Plan) -> Iterator[RenderableType]:
    yield text("Privacy plan", "bold")
    yield from terminal.reveal_warning(audit)
    yield text(steps.purpose(plan))
    if gap := gap_sentence(audit, plan.observer):
        yield text(gap, "bold yellow")
    yield from terminal.safety_advice(audit.findings, audit)
    yield from map(text, filter(None, [digest.namesakes_note(audit), *steps.plan_notes(audit)]))
    yield from map(step_view, steps.numbered(audit))
    for title, lines in steps.closing_sections(audit).items():
        yield from (heading(title), bullets(lines))
    yield from terminal.gaps(audit)


def step_view(each: steps.NumberedStep) -> Group:
    """With every post, since doing only some leaves the finding standing."""
    step = each.step
    table = labelled({"Why:": [each.why] if each.why else [], "How:": [step.how, *each.tips]})
    posts = (printable(f"    [ ] {pointers.pointer_text(record)}") for record in each.to_tick)
    return Group(
        text(""),
        rows([(text(f" {each.number}."), Group(text(step.action, "bold"), table))]),
        Segments(Segment(f"{line}\n") for line in posts),
    )


def checklist_csv(audit: Audit) -> str:
    stream = io.StringIO()
    lines = (_COLUMNS, *_csv_rows(digest.with_names(audit)))
    csv.writer(stream).writerows([*map(_inert, row)] for row in lines)
    return stream.getvalue()


def _csv_rows(audit: Audit) -> Iterator[list[str]]:
    names = digest.account_names(audit)
    for each in steps.numbered(audit):
        step = each.step
        for record in _posts_of(step):
            time = pointers.local_time(record)
            date = f"{time:%Y-%m-%d %H:%M}"[: None if record.has_hour else 10] if time else ""
            action = f"{step.action} {record.also}".strip()
            where = [record.kind or "", pointers.link(record), record.member or record.record]
            words = " … ".join(filter(None, [record.words, record.quote]))
            yield ["", str(each.number), names[step.account], action, date, *where, words, step.how]


def _posts_of(step: Step) -> list[Pointer]:
    return [record for record in step.records if record.kind is None or record.kind.is_item]


def beyond_csv(audit: Audit) -> Iterator[str]:
    """What the user must know and a table of posts cannot hold."""
    audit = digest.with_names(audit)
    if not audit.masked:
        yield digest.UNMASKED
    if digest.needs_safety_advice(audit.findings, audit):
        yield f"{digest.KEEP_EVIDENCE} {digest.FIND_ADVOCATE}"
    for each in steps.numbered(audit):
        if not _posts_of(each.step):
            yield f"Step {each.number} has no rows: {each.step.action} {each.step.how}"
    if audit.plan and audit.plan.remaining:
        yield "Some findings remain after every step. `privaudit plan` lists them."
    if gap := gap_sentence(audit, Observer.CONTACTS):
        yield gap


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
