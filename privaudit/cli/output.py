"""Results go to stdout; progress and remarks go to stderr."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from privaudit.model.errors import UsageError
from privaudit.model.progress import Progress, silent
from privaudit.model.wording import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

_WIDEST = 100


def show(view: "RenderableType") -> None:
    from rich.console import Console

    from privaudit.reporters.formats import as_plain_text

    if not sys.stdout.isatty():
        emit(as_plain_text(view))
        return
    console = Console(highlight=False)
    console.print(view, width=min(console.width, _WIDEST), crop=False)


def emit(document: str) -> None:
    """Always UTF-8, whatever the locale."""
    try:
        sys.stdout.buffer.write(document.encode())
        sys.stdout.buffer.flush()
    except OSError as fault:
        raise UsageError(f"Could not print the result: {fault.strerror}.") from None


def chosen_format(flags: dict[str, bool], output: Path | None) -> str:
    """The format that a flag names or, failing that, the output file's extension."""
    chosen = [name for name, given in flags.items() if given]
    if len(chosen) > 1:
        raise UsageError(f"Choose one format, not --{' and --'.join(chosen)}.")
    suffix = output.suffix.lower().lstrip(".") if output else ""
    by_name = {"htm": "html", "md": "markdown"}.get(suffix, suffix)
    return chosen[0] if chosen else by_name if by_name in flags else "text"


def deliver(document: str, output: Path | None) -> None:
    if output:
        from privaudit.files import write_private

        write_private(output, document.encode())
    else:
        keep_redirection_private()
        emit(document)


def remark(words: str) -> None:
    print(printable(words), file=sys.stderr)


def keep_redirection_private() -> None:
    """The shell creates the file in `> report.html` for everybody to read."""
    try:
        descriptor = sys.stdout.fileno()
        status = os.fstat(descriptor)
        if stat.S_ISREG(status.st_mode) and not status.st_size and hasattr(os, "fchmod"):
            os.fchmod(descriptor, 0o600)
    except OSError:
        pass  # Not a file, or not ours.


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(compact=True),
        progress.TextColumn("left"),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Opening", total=None)

        def update(stage: str, done: int, total: int) -> None:
            if stage != bar.tasks[0].description:
                bar.reset(task)  # Each stage has its own pace.
            bar.update(task, description=stage, completed=done, total=total or 1)

        yield update
