"""The arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option


class AccountAudience(StrEnum):
    PUBLIC = "public"
    CONTACTS = "contacts"


def path_option(*names: str, help: str, metavar: str = "FILE") -> Any:
    # Typer's own check would print the whole path, which can hold a name.
    return Option(*names, help=help, metavar=metavar, readable=False, show_default=False)


Exports = Annotated[list[Path], Argument(metavar="EXPORT", readable=False, hidden=True)]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Reveal = Annotated[bool, Option("--reveal", help="Keep coordinates, names and other values.")]
Force = Annotated[bool, Option("--force", help="Replace a ticked checklist or a baseline.")]
OutputFile = Annotated[
    Path | None, path_option("--output", "-o", help="Write to a file only you can read.")
]
PluginNames = Annotated[
    list[str] | None, Option("--plugin", metavar="NAME", help="Load an installed plugin.")
]


def _scan_options(
    since: Annotated[
        str | None, Option(metavar="DATE", help="Leave out what is older, like 2024-03-01.")
    ] = None,
    audience: Annotated[
        AccountAudience | None,
        Option(case_sensitive=False, help="What the account is, or is about to become."),
    ] = None,
    companions: Annotated[
        list[Path] | None,
        path_option("--with", metavar="EXPORT", help="An export that a companion gave you."),
    ] = None,
    no_faces: Annotated[
        bool, Option("--no-faces", help="Do not look for faces. Text is still read.")
    ] = False,
    no_picture_text: Annotated[
        bool, Option("--no-picture-text", help="Do not read text and codes in pictures.")
    ] = False,
    pseudonym: Annotated[
        Path | None,
        path_option(metavar="EXPORT", help="The account that must not lead to the others."),
    ] = None,
    models: Annotated[
        Path | None, path_option(metavar="DIR", help="The folder with the YuNet face detector.")
    ] = None,
    cache: Annotated[
        Path | None, path_option(metavar="DIR", help="Keep what was read in pictures, to rescan.")
    ] = None,
    jobs: Annotated[int | None, Option(metavar="N", help="Cores to use. Default: all.")] = None,
    me: Annotated[
        str | None, Option(metavar="NAME|PHOTO", help="Your name in face tags, or a photo of you.")
    ] = None,
    graph: Annotated[
        Path | None, path_option(help="A CSV of your friends' friendships and profiles.")
    ] = None,
    labels: Annotated[
        Path | None, path_option(help="Ratings from `label`. Default: the saved ones.")
    ] = None,
    risk_thresholds: Annotated[
        tuple[float, float] | None,
        Option(metavar="LOW HIGH", help="Friend-risk levels, in percent. Default: 20 50."),
    ] = None,
    plugins: PluginNames = None,
) -> dict[str, Any]:
    return {
        "since": since,
        "audience": audience,
        "companions": companions or (),
        "faces": not no_faces,
        "picture_text": not no_picture_text,
        "pseudonym": pseudonym,
        "models": models,
        "cache": cache,
        "jobs": jobs,
        "me": me,
        "graph": graph,
        "labels": labels,
        "risk_thresholds": risk_thresholds,
        "plugins": plugins or (),
    }


def with_scan_options(command: Callable[..., None]) -> Callable[..., None]:
    """Put the options of `privaudit.scan` in place of the command's `options` parameter."""
    shared = inspect.signature(_scan_options).parameters
    own = inspect.signature(command).parameters

    @functools.wraps(command)
    def run(**given: Any) -> None:
        options = _scan_options(**{name: given.pop(name) for name in shared})
        command(options=options, **given)

    parameters = [p for p in (*own.values(), *shared.values()) if p.name != "options"]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
