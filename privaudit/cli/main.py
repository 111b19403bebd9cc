"""The `privaudit` program: its commands, and how it ends when something goes wrong."""

import os
import sys
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from privaudit.cli import auditing, explain, label, models, remedying, saved
from privaudit.cli.output import emit, remark
from privaudit.cli.process import tolerate_closed_streams, unwind_on_signals
from privaudit.model.errors import InputError, PrivauditError
from privaudit.model.filenames import masked_path
from privaudit.model.version import VERSION


class _Program(TyperGroup):
    """The parser quotes a misplaced argument, and an export's file name often holds a handle."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["paths"] = [
            word for word in args if not word.lstrip("-").replace("-", "").isalpha()
        ]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as fault:
            if hasattr(fault, "message"):
                for path in sorted(ctx.meta["paths"], key=len, reverse=True):
                    for written in (path, repr(path)[1:-1]):
                        fault.message = fault.message.replace(written, masked_path(path))
            raise


app = typer.Typer(
    name="privaudit",
    cls=_Program,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    auditing.scan,
    saved.report,
    auditing.check,
    auditing.inspect,
    remedying.plan,
    saved.compare,
    remedying.scrub,
    label.label,
    auditing.demo,
    explain.explain,
    saved.forget,
):
    app.command()(command)
app.add_typer(models.app, name="models")


def _print_version(wanted: bool) -> None:
    if wanted:
        emit(f"privaudit {VERSION}\n")
        raise typer.Exit


@app.callback()
def privaudit(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Find out what your social-media exports give away, and to whom. It all runs offline.

    Start with `privaudit demo`, then `privaudit scan EXPORT.zip`.
    """


def main(arguments: list[str] | None = None) -> None:
    unwind_on_signals()
    tolerate_closed_streams()
    # Our matrices are small: more threads only spin, and take cores from the face workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(arguments, prog_name="privaudit")
    except PrivauditError as error:
        _fail(error)
    except MemoryError:
        _fail(InputError("Out of memory. Close other programs, or audit fewer exports at once."))
    except Exception as fault:
        # A traceback or the fault's own message could quote the user's data.
        _fail(
            InputError(f"An internal error stopped privaudit ({_where(fault)}). Please report it.")
        )


def _where(fault: Exception) -> str:
    import traceback

    frame, line = list(traceback.walk_tb(fault.__traceback__))[-1]
    return f"{type(fault).__name__} in {frame.f_globals.get('__name__')}, line {line}"


def _fail(error: PrivauditError) -> NoReturn:
    remark(f"Error: {error}")
    sys.exit(error.exit_code)
