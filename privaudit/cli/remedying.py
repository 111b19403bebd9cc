"""The commands that act on findings."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from privaudit.cli.options import (
    AsJson,
    Exports,
    Force,
    OutputFile,
    Reveal,
    path_option,
    with_scan_options,
)
from privaudit.cli.output import chosen_format, deliver, progress_bar, show
from privaudit.model.errors import UsageError
from privaudit.model.levels import Observer, Precision, Severity
from privaudit.request import Options

Level = Annotated[
    Severity | None, Option(case_sensitive=False, help="Act on this and worse. Default: medium.")
]


@with_scan_options
def plan(
    options: dict[str, Any],
    exports: Annotated[
        list[Path] | None,
        Argument(metavar="[EXPORT]", readable=False, hidden=True),
    ] = None,
    level: Level = None,
    observer: Annotated[
        Observer | None, Option(case_sensitive=False, help="Who to stop. Default: contacts.")
    ] = None,
    as_markdown: Annotated[bool, Option("--markdown", help="Print Markdown.")] = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV, one row for each post.")] = False,
    as_json: AsJson = False,
    output: OutputFile = None,
    force: Force = False,
    audit: Annotated[Path | None, path_option(help="Show the plan in this saved audit.")] = None,
    reveal: Reveal = False,
) -> None:
    """List the fewest changes that stop the attacks, each tested.

    Without exports, shows the plan in the latest audit.
    """
    from privaudit.api.store import load_audit
    from privaudit.files import Output, refuse_to_overwrite
    from privaudit.reporters.formats import plan_view, render_plan

    format = chosen_format({"markdown": as_markdown, "csv": as_csv, "json": as_json}, output)
    goal = {name: value for name, value in (("level", level), ("observer", observer)) if value}
    if output:
        inputs = [*(exports or ()), *Options(**options).inputs, *filter(None, [audit])]
        kind = Output.AUDIT if format == "json" else Output.CHECKLIST
        refuse_to_overwrite(output, inputs, kind, force)
    if exports and not audit:
        from privaudit.api.scan import scan

        with progress_bar() as progress:
            result = scan(exports, progress=progress, reveal=reveal, **goal, **options)
    elif exports or goal or reveal or Options(**options) != Options():
        raise UsageError("A saved audit's plan is fixed. For another, name exports and no --audit.")
    else:
        result = load_audit(audit)
    if format == "text" and not output and sys.stdout.isatty():
        show(plan_view(result))
    else:
        deliver(render_plan(result, format), output)


@with_scan_options
def scrub(
    exports: Exports,
    options: dict[str, Any],
    output: Annotated[
        Path,
        path_option("--output", "-o", metavar="OUT", help="A new folder, zip or photo file."),
    ],
    places: Annotated[
        Precision, Option(case_sensitive=False, help="How much of each place to keep.")
    ] = Precision.NONE,
    cover_faces: Annotated[
        bool, Option("--cover-faces", help="Paint over the faces that are found.")
    ] = False,
    level: Level = None,
    force: Annotated[bool, Option("--force", help="Replace OUT if it is a file.")] = False,
    as_json: AsJson = False,
    reveal: Reveal = False,
) -> None:
    """Write a cleaned copy to hand over, and check it."""
    from privaudit.api.scrub import scrub

    with progress_bar() as progress:
        result = scrub(
            exports,
            output,
            places=places,
            cover_faces=cover_faces,
            force=force,
            progress=progress,
            reveal=reveal,
            **({"level": level} if level else {}),
            **options,
        )
    if as_json:
        from privaudit.reporters.json import render_json

        deliver(render_json(result), None)
    else:
        from privaudit.reporters.scrubbed import scrubbed_view

        show(scrubbed_view(result))
