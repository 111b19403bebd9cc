"""Every report format behind one function."""

import io
from typing import TYPE_CHECKING

from privaudit.model.audit import Audit, Plan
from privaudit.model.errors import UsageError

if TYPE_CHECKING:
    from rich.console import RenderableType


def render(audit: Audit, format: str = "text") -> str:
    """The whole report as "text", "json", "html" or "markdown"."""
    match format:
        case "text":
            from privaudit.reporters.summary import audit_view

            return as_plain_text(audit_view(audit, full=True))
        case "json":
            from privaudit.reporters.json import render_json

            return render_json(audit)
        case "html":
            from privaudit.reporters.html import render_html

            return render_html(audit)
        case "markdown":
            from privaudit.reporters.markdown import render_markdown

            return render_markdown(audit)
    raise UsageError("The format must be text, json, html or markdown.")


def render_plan(audit: Audit, format: str = "text") -> str:
    """The plan as a checklist in "text", "markdown" or "csv", or as "json"."""
    _plan_in(audit)
    match format:
        case "text":
            return as_plain_text(plan_view(audit))
        case "markdown":
            from privaudit.reporters.markdown import checklist_markdown

            return checklist_markdown(audit)
        case "csv":
            from privaudit.reporters.checklist import checklist_csv

            return checklist_csv(audit)
        case "json":
            return render(audit, format)
    raise UsageError("The format must be text, markdown, csv or json.")


def plan_view(audit: Audit) -> "RenderableType":
    from privaudit.reporters.checklist import checklist_view

    return checklist_view(audit, _plan_in(audit))


def _plan_in(audit: Audit) -> Plan:
    if audit.plan is None:
        raise UsageError("This audit has no plan. Run `privaudit plan EXPORT`.")
    return audit.plan


def as_plain_text(view: "RenderableType") -> str:
    from rich.console import Console

    page = io.StringIO()
    Console(file=page, width=80, color_system=None, force_terminal=False).print(view, crop=False)
    return "".join(line.rstrip() + "\n" for line in page.getvalue().splitlines())
