"""Run published privacy attacks against your own social-media exports, offline."""

import importlib
from typing import TYPE_CHECKING, Any

from privaudit.model.version import VERSION

if TYPE_CHECKING:
    from privaudit.api.check import check as check
    from privaudit.api.compare import compare as compare
    from privaudit.api.scan import inspect as inspect
    from privaudit.api.scan import scan as scan
    from privaudit.api.scrub import scrub as scrub
    from privaudit.api.store import load_audit as load_audit
    from privaudit.api.store import save_audit as save_audit
    from privaudit.model.audit import Audit as Audit
    from privaudit.model.errors import InputError as InputError
    from privaudit.model.errors import PrivauditError as PrivauditError
    from privaudit.model.errors import UsageError as UsageError
    from privaudit.reporters.formats import render as render
    from privaudit.reporters.formats import render_plan as render_plan

__version__ = VERSION

# Loaded on first use, so that `privaudit --help` does not wait for NumPy.
_MODULE_OF = {
    "scan": "api.scan",
    "inspect": "api.scan",
    "check": "api.check",
    "compare": "api.compare",
    "render": "reporters.formats",
    "render_plan": "reporters.formats",
    "scrub": "api.scrub",
    "load_audit": "api.store",
    "save_audit": "api.store",
    "Audit": "model.audit",
    "PrivauditError": "model.errors",
    "InputError": "model.errors",
    "UsageError": "model.errors",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'privaudit' has no attribute {name!r}")
    return getattr(importlib.import_module(f"privaudit.{_MODULE_OF[name]}"), name)
