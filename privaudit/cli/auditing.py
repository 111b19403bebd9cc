"""The commands that read exports."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from privaudit.cli.options import (
    AsJson,
    Exports,
    Force,
    PluginNames,
    Reveal,
    path_option,
    with_scan_options,
)
from privaudit.cli.output import emit, keep_redirection_private, progress_bar, remark, show
from privaudit.model.errors import InputError, UsageError
from privaudit.model.levels import Observer, Severity
from privaudit.request import Options

if TYPE_CHECKING:
    from privaudit.model.audit import Audit, Comparison

_STANDARD_INPUT = Path("-")
_LONGEST_DRAFT = 10**7

NoSave = Annotated[bool, Option("--no-save", help="Leave nothing on the disk.")]


@with_scan_options
def scan(
    exports: Exports,
    options: dict[str, Any],
    as_json: AsJson = False,
    reveal: Reveal = False,
    no_save: NoSave = False,
    audit: Annotated[
        Path | None, path_option(help="Save the audit here, not as the latest.")
    ] = None,
) -> None:
    """Audit exports, print a summary and save the audit.

    An EXPORT is a zip as it was downloaded, a folder, or a single file such as a photo.
    """
    _scan_and_show(exports, {**options, "reveal": reveal}, as_json, no_save, audit)


def demo(as_json: AsJson = False, reveal: Reveal = False, no_save: NoSave = False) -> None:
    """Audit the sample exports of an invented person."""
    from privaudit.samples import sample_exports

    remark("These samples belong to an invented person. For your own: privaudit scan EXPORT.zip")
    _scan_and_show(sample_exports(), {"reveal": reveal}, as_json, no_save, None)


def _scan_and_show(
    exports: list[Path], options: dict[str, Any], as_json: bool, no_save: bool, path: Path | None
) -> None:
    from privaudit.api.scan import scan
    from privaudit.api.store import save_audit, save_previous
    from privaudit.files import Output, refuse_to_overwrite

    if path and no_save:
        raise UsageError("--audit saves and --no-save does not. Choose one.")
    if path:
        refuse_to_overwrite(path, [*exports, *Options(**options).inputs], Output.AUDIT)
    with progress_bar() as progress:
        audit = scan(exports, progress=progress, **options)
    since_last = _compared_with_latest(audit)
    keep_redirection_private()
    try:
        if as_json:
            from privaudit.reporters.json import render_json

            emit(render_json(audit))
        else:
            from privaudit.reporters.summary import audit_view

            show(audit_view(audit, full=no_save, since_last=since_last))
    finally:
        # A closed pipe must not lose the audit, nor a full disk the summary.
        if not no_save:
            save_audit(audit, path)
        if not no_save and not path:
            save_previous(since_last)
    if not no_save:
        named = " --audit FILE" if path else ""
        remark(f"Saved. For the full report, with every post: privaudit report{named} --html")
    if since_last and as_json:
        from privaudit.reporters.comparison import tally

        remark(tally(since_last))
    if since_last and not no_save and not path:
        remark("For what changed: privaudit compare")


def _compared_with_latest(audit: "Audit") -> "Comparison | None":
    """Only if the latest audit is of the same accounts."""
    from privaudit.api.compare import compare, is_rescan
    from privaudit.api.store import load_audit
    from privaudit.mask.concealing import concealed

    try:
        latest = load_audit()
    except InputError:
        return None
    return compare(concealed(latest), audit) if is_rescan(latest, audit) else None


@with_scan_options
def check(
    exports: Exports,
    options: dict[str, Any],
    observer: Annotated[
        Observer | None, Option(case_sensitive=False, help="Who is looking. Default: public.")
    ] = None,
    fail_on: Annotated[
        Severity | None, Option(case_sensitive=False, help="The level to fail on. Default: high.")
    ] = None,
    baseline: Annotated[Path | None, path_option(help="Accept the findings in this file.")] = None,
    write_baseline: Annotated[
        Path | None, path_option(help="Accept today's findings, and write them to this file.")
    ] = None,
    force: Force = False,
    policy: Annotated[Path | None, path_option(help="A TOML file of levels by rule.")] = None,
    as_json: AsJson = False,
    reveal: Reveal = False,
) -> None:
    """Pass or fail, for scripts. Saves no audit.

    Give - as an EXPORT to check a draft post from standard input.

    Exit codes: 0 passed, 1 found something, 2 bad usage, 3 unreadable input, 4 incomplete.
    """
    from privaudit.api.check import check

    if _STANDARD_INPUT in exports:
        options["draft"] = _draft()
    with progress_bar() as progress:
        verdict = check(
            [path for path in exports if path != _STANDARD_INPUT],
            observer=observer,
            fail_on=fail_on,
            policy=policy,
            baseline=baseline,
            write_baseline=write_baseline,
            force=force,
            progress=progress,
            reveal=reveal,
            **options,
        )
    keep_redirection_private()
    if as_json:
        from privaudit.reporters.json import render_json

        emit(render_json(verdict))
    else:
        from privaudit.reporters.summary import verdict_view

        show(verdict_view(verdict))
    raise Exit(verdict.exit_code)


def _draft() -> str:
    if sys.stdin.isatty():
        remark("Type or paste the draft, then press Ctrl-D.")
    content = sys.stdin.buffer.read(_LONGEST_DRAFT + 1)
    if len(content) > _LONGEST_DRAFT:
        raise InputError("The draft is past the limit of 10 MB. Name an export by its path.")
    # UTF-16 without a mark is valid UTF-8, but for its NULs.
    if b"\0" not in content:
        with suppress(UnicodeError):
            return content.decode("utf-8-sig")
    raise InputError("The draft is not UTF-8 text. Name a photo or export by its path.")


def inspect(
    exports: Exports, as_json: AsJson = False, reveal: Reveal = False, plugins: PluginNames = None
) -> None:
    """Show what exports hold and what was read, without analysis."""
    from privaudit.api.scan import inspect

    with progress_bar() as progress:
        found = inspect(exports, reveal=reveal, plugins=plugins or (), progress=progress)
    if as_json:
        from privaudit.reporters.json import render_json

        emit(render_json(found))
    else:
        from privaudit.reporters.terminal import inspection_view

        show(inspection_view(found))
