"""The commands that act on findings."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
from privaudit.cli.output import chosen_format, deliver, emit, progress_bar, remark, show
from privaudit.model.actions import DeletionTool
from privaudit.model.errors import UsageError
from privaudit.model.levels import Observer, Precision, Severity
from privaudit.model.wording import printable
from privaudit.request import Options

if TYPE_CHECKING:
    from privaudit.model.audit import Audit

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
    tool: Annotated[
        DeletionTool | None,
        Option("--for", case_sensitive=False, help="Write the posts to delete, for this tool."),
    ] = None,
    account: Annotated[
        int | None, Option(metavar="N", min=1, help="With --for: which account on that platform.")
    ] = None,
    output: OutputFile = None,
    force: Force = False,
    audit: Annotated[Path | None, path_option(help="Show the plan in this saved audit.")] = None,
    reveal: Reveal = False,
) -> None:
    """List the fewest changes that stop the attacks, each tested.

    Without exports, shows the plan in the latest audit.
    """
    from privaudit.files import Output, refuse_to_overwrite
    from privaudit.reporters.formats import plan_view, render_plan

    format = chosen_format({"markdown": as_markdown, "csv": as_csv, "json": as_json}, output)
    if tool and (not output or as_markdown or as_csv or as_json):
        raise UsageError(
            "--for writes that tool's own format. Give it -o PATH and no other format."
        )
    if account and not tool:
        raise UsageError("--account goes with --for.")
    if output:
        inputs = [*(exports or ()), *Options(**options).inputs, *filter(None, [audit])]
        kind = Output.AUDIT if format == "json" else Output.CHECKLIST
        refuse_to_overwrite(output, inputs, Output.DELETION_LIST if tool else kind, force)
    goal = {name: value for name, value in (("level", level), ("observer", observer)) if value}
    result = _planned(exports, audit, reveal, {**options, **goal})
    if tool and output:
        _write_deletion_list(result, tool, account, output)
    elif format == "text" and not output and sys.stdout.isatty():
        show(plan_view(result))
    else:
        deliver(render_plan(result, format), output)
    if format == "csv" and not tool:
        from privaudit.reporters.checklist import beyond_csv

        for line in beyond_csv(result):
            remark(line)


def _planned(
    exports: list[Path] | None, saved: Path | None, reveal: bool, options: dict[str, Any]
) -> "Audit":
    if exports and not saved:
        from privaudit.api.scan import scan

        with progress_bar() as progress:
            return scan(exports, progress=progress, reveal=reveal, **options)
    from privaudit.api.store import load_audit
    from privaudit.mask.concealing import concealed

    if exports or options.keys() & {"level", "observer"} or Options(**options) != Options():
        raise UsageError("A saved audit's plan is fixed. For another, name exports and no --audit.")
    audit = load_audit(saved)
    if reveal and audit.masked:
        raise UsageError("The saved audit holds no values. Name the exports, with --reveal.")
    return audit if reveal else concealed(audit)


def _write_deletion_list(
    audit: "Audit", tool: DeletionTool, number: int | None, path: Path
) -> None:
    from privaudit.files import private_folder, write_private
    from privaudit.reporters import deletion

    chosen = deletion.deletion_list(audit, tool, number)
    if tool is DeletionTool.TWEETXER:
        write_private(path, deletion.tweetxer_file(chosen).encode())
    elif path.suffix.lower() in (".zip", ".csv") or path.is_file():
        raise UsageError("shreddit takes a folder. Give -o the name of a new one.")
    else:
        with private_folder(path, replace_file=False) as folder:
            for name, table in deletion.shreddit_files(chosen).items():
                write_private(folder / name, table.encode())
    lines = deletion.instructions(chosen, shlex.quote(str(path)))
    emit("".join(f"{printable(line)}\n" for line in lines))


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
