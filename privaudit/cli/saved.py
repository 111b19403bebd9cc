"""The commands that work on what a scan saved."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from privaudit.cli.options import AsJson, Force, OutputFile, Reveal, path_option
from privaudit.cli.output import (
    chosen_format,
    deliver,
    emit,
    keep_redirection_private,
    remark,
    show,
)
from privaudit.model.errors import InputError, UsageError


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
        from privaudit.reporters.summary import audit_view

        show(audit_view(loaded, full=True))
    else:
        deliver(render(loaded, format), output)


def compare(
    audits: Annotated[
        list[Path] | None, Argument(metavar="[OLD] [NEW]", readable=False, hidden=True)
    ] = None,
    as_json: AsJson = False,
    reveal: Reveal = False,
) -> None:
    """Show what was fixed, what remains and what is new.

    OLD and NEW are saved audits. NEW defaults to the latest, and OLD to the scan before it.
    """
    from privaudit.api.compare import compare
    from privaudit.api.store import PREVIOUS_AUDIT, load_audit
    from privaudit.files import state_folder
    from privaudit.mask.concealing import concealed

    paths: list[Path | None] = [*(audits or [state_folder() / PREVIOUS_AUDIT])]
    if len(paths) > 2:
        raise UsageError("Name two audits at most: the old one, then the new one.")
    if not audits and not (state_folder() / PREVIOUS_AUDIT).exists():
        raise InputError(
            "No earlier scan of the same accounts is saved. "
            "Name two audits that `scan --audit FILE` wrote."
        )
    loaded = map(load_audit, [*paths, None][:2])
    comparison = compare(*(audit if reveal else concealed(audit) for audit in loaded))
    keep_redirection_private()
    if as_json:
        from privaudit.reporters.json import render_json

        emit(render_json(comparison))
    else:
        from privaudit.reporters.comparison import comparison_view

        show(comparison_view(comparison))


def forget() -> None:
    """Delete the saved audits, report and labels."""
    from privaudit.api import store

    deleted = store.forget()
    emit(f"Deleted {', '.join(deleted)}.\n" if deleted else "Nothing was saved.\n")
    remark("Files that you named yourself (-o, --audit, --cache) and your exports are untouched.")
