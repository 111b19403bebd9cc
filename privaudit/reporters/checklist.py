"""A plan as a list to work through: in the terminal, in Markdown or in a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from privaudit.model.audit import Audit, Plan
from privaudit.model.wording import printable
from privaudit.reporters import digest, plan_words
from privaudit.reporters.markdown import escaped

if TYPE_CHECKING:
    from rich.console import Group, RenderableType

_RECORDS_IN_TERMINAL = 10


def checklist_view(audit: Audit, plan: Plan) -> "Group":
    from rich.console import Group

    from privaudit.reporters.terminal import bullets, gaps, heading, labelled, rows, text

    parts: list[RenderableType] = [text("Privacy plan", "bold"), text(plan_words.purpose(plan))]
    if plan.steps:
        parts += [
            heading("Before you start"),
            bullets([digest.KEEP_EVIDENCE, plan_words.ALREADY_OUT]),
        ]
    for title, steps, first in plan_words.sections(plan):
        parts.append(heading(title))
        for number, step in enumerate(steps, first):
            shown = [digest.pointer_text(each) for each in step.records[:_RECORDS_IN_TERMINAL]]
            if rest := len(step.records) - len(shown):
                shown.append(f"and {rest:,} more: --csv and --markdown list them all")
            result = plan_words.results(step.effects, audit)
            table = labelled({"How:": [step.how], "Result:": result, "Which:": shown})
            parts.append(rows([(text(f" {number}."), Group(text(step.action, "bold"), table))]))
    if plan.remaining:
        parts += [heading("What remains"), text(plan_words.NO_WAY)]
        parts.append(bullets(finding.summary for finding in plan.remaining))
    return Group(*parts, *gaps(audit))


def checklist_markdown(audit: Audit, plan: Plan) -> str:
    return "\n".join(_markdown_lines(audit, plan)) + "\n"


def _markdown_lines(audit: Audit, plan: Plan) -> Iterator[str]:
    yield "\n\n".join(
        ["# Privacy plan", plan_words.purpose(plan), digest.KEEP_EVIDENCE, plan_words.ALREADY_OUT]
    )
    for title, steps, first in plan_words.sections(plan):
        yield f"\n## {title}"
        for number, step in enumerate(steps, first):
            yield f"\n### {number}. {escaped(step.action)}\n\n{escaped(step.how)}\n"
            yield " ".join(map(escaped, plan_words.results(step.effects, audit))) + "\n"
            yield from (f"- [ ] {escaped(digest.pointer_text(each))}" for each in step.records)
    if plan.remaining:
        yield f"\n## What remains\n\n{plan_words.NO_WAY}\n"
        yield from (f"- {escaped(finding.summary)}" for finding in plan.remaining)
    yield "\n## What could not be checked\n"
    yield from (f"- {escaped(line)}" for line in [*digest.not_checked(audit), digest.CAUTION])


def checklist_csv(audit: Audit, plan: Plan) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows([*map(_inert, row)] for row in _csv_rows(plan))
    return stream.getvalue()


def _csv_rows(plan: Plan) -> Iterator[list[str]]:
    yield ["done", "step", "account", "action", "date", "link", "record", "how"]
    for number, step in enumerate(plan.steps, 1):
        for each in step.records:
            place = [each.time or "", each.url, each.member or each.record]
            yield ["", str(number), step.account, step.action, *place, step.how]


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
