"""The functions that the commands call. `privaudit` re-exports them."""

from collections.abc import Iterable
from typing import Any

from privaudit.api.audit import audit_of
from privaudit.api.case import open_case
from privaudit.api.plugins import load_plugins
from privaudit.importers.loading import load_exports
from privaudit.mask.accounts import summarise
from privaudit.mask.text import Masker
from privaudit.model.audit import Audit, Inspection
from privaudit.model.progress import Progress, silent
from privaudit.request import Options, Paths, as_paths


def scan(paths: Paths, *, progress: Progress = silent, **options: Any) -> Audit:
    """Audit one or more exports. `options` are the fields of `Options`. Nothing is saved."""
    with open_case(paths, Options(**options), progress) as case:
        return audit_of(case, progress)


def inspect(
    paths: Paths, *, reveal: bool = False, plugins: Iterable[str] = (), progress: Progress = silent
) -> Inspection:
    """What the exports hold and what could be read, without analysis."""
    masker = Masker(reveal)
    importers = load_plugins(plugins).importers
    with load_exports(as_paths(paths), importers, progress=progress) as exports:
        return Inspection(accounts=tuple(summarise(export.account, masker) for export in exports))
