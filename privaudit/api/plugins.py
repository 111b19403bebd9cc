"""Finds importers and analyzers. A third party's code is loaded only when the user names it."""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from privaudit.analyzers.contract import Analyzer
from privaudit.analyzers.engine import rules_of
from privaudit.importers.contract import Importer
from privaudit.model.errors import UsageError
from privaudit.model.findings import Rule

ENTRY_POINT_GROUP = "privaudit.plugins"


@dataclass(frozen=True)
class Plugins:
    third_party: tuple[Any, ...]
    credits: tuple[str, ...]
    """Each third-party plugin's name, package and version."""

    @cached_property
    def importers(self) -> tuple[Importer, ...]:
        found = (*_built_in("privaudit.importers"), *self.third_party)
        return tuple(plugin for plugin in found if isinstance(plugin, Importer))

    @cached_property
    def analyzers(self) -> tuple[Analyzer, ...]:
        found = (*_built_in("privaudit.analyzers"), *self.third_party)
        return tuple(self._extended(plugin) for plugin in found if isinstance(plugin, Analyzer))

    def _extended(self, analyzer: Analyzer) -> Analyzer:
        extensions = [each for each in self.third_party if _extends(each, analyzer)]
        return analyzer.extended(extensions) if extensions else analyzer

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return rules_of(self.analyzers)


def _extends(plugin: object, analyzer: Analyzer) -> bool:
    return analyzer.extension is not None and isinstance(plugin, analyzer.extension)


def _is_usable(plugin: object) -> bool:
    analyzers = _built_in("privaudit.analyzers")
    return isinstance(plugin, Importer | Analyzer) or any(_extends(plugin, a) for a in analyzers)


def load_plugins(names: Iterable[str] = ()) -> Plugins:
    loaded = [_third_party(name) for name in dict.fromkeys(names)]
    return Plugins(
        tuple(plugin for plugins, _ in loaded for plugin in plugins),
        tuple(credit for _, credit in loaded),
    )


def _built_in(package: str) -> Iterator[Any]:
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        yield from getattr(importlib.import_module(f"{package}.{module.name}"), "PLUGINS", ())


def _third_party(name: str) -> tuple[list[Any], str]:
    from importlib.metadata import entry_points

    installed = entry_points(group=ENTRY_POINT_GROUP)
    if name not in installed.names:
        known = ", ".join(sorted(installed.names)) or "none"
        raise UsageError(
            f"No plugin named {name!r} is installed (installed: {known}). "
            "Install its package in the same environment as privaudit."
        )
    entry = installed[name]
    try:
        plugins = list(entry.load().PLUGINS)
    except Exception as fault:
        raise UsageError(
            f"The plugin {name!r} failed to load ({type(fault).__name__}). "
            "Update it, or run without it."
        ) from None
    if not plugins or not all(map(_is_usable, plugins)):
        raise UsageError(
            f"The plugin {name!r} must list importers, analyzers, link signals or text detectors "
            "in PLUGINS. "
            "Tell its author, and run without it."
        )
    return plugins, f"{name} ({entry.dist.name} {entry.dist.version})" if entry.dist else name
