"""The commands that work on what a scan saved."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from privaudit.cli.options import AsJson, Force, OutputFile, path_option
from privaudit.cli.output import chosen_format, deliver, emit, remark, show


def report(
    as_html: Annotated[bool, Option("--html", help="One self-contained web page.")] = False,
    as_json: AsJson = False,
    as_markdown: Annotated[bool, Option("--markdown", help="Print Markdown.")] = False,
    output: OutputFile = None,
    force: Force = False,
    audit: Annotated[Path | None, path_option(help="A saved audit. Default: the latest.")] = None,
) -> None:
    """Show the latest audit in full, with evidence and advice."""
    from privaudit.api.store import LATEST_AUDIT, LATEST_REPORT, load_audit
    from privaudit.files import Output, refuse_to_overwrite, state_folder
    from privaudit.reporters.formats import render

    format = chosen_format({"html": as_html, "json": as_json, "markdown": as_markdown}, output)
    loaded = load_audit(audit)
    at_terminal = not output and sys.stdout.isatty()
    if output:
        kind = Output.AUDIT if format == "json" else Output.REPORT
        refuse_to_overwrite(output, [audit or state_folder() / LATEST_AUDIT], kind, force)
    if at_terminal and format == "html":
        page = state_folder() / LATEST_REPORT
        deliver(render(loaded, format), page)
        remark(f"Open this in a browser: {page.resolve().as_uri()}")
    elif at_terminal and format == "text":
        from privaudit.reporters.terminal import audit_view

        show(audit_view(loaded, full=True))
    else:
        deliver(render(loaded, format), output)


def forget() -> None:
    """Delete the saved audit, report and labels."""
    from privaudit.api import store

    deleted = store.forget()
    emit(f"Deleted {', '.join(deleted)}.\n" if deleted else "Nothing was saved.\n")
    remark("Files that you named yourself (-o, --audit, --cache) and your exports are untouched.")
