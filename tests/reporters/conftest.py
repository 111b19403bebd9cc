import msgspec
import pytest

import privaudit
from privaudit.model.audit import Audit

MARKUP = '<img src=x onerror=alert(1)>"[a](b) **b** [red]c[/red] www.example.org \x1b[2J'
_NOT_FREE_TEXT = {"type", "start", "end", "rule", "fingerprint", "id", "accounts", "account"}
_NOT_FREE_TEXT |= {"severity", "confidence", "seen_by", "status", "observer", "level", "kind"}
_NOT_FREE_TEXT |= {"time", "part_of", "audience"}


def with_markup(value, key=""):
    """The audit, with markup in every string that an export or plugin could have written."""
    if isinstance(value, dict):
        return {name: with_markup(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [with_markup(item, key) for item in value]
    return value + MARKUP if isinstance(value, str) and key not in _NOT_FREE_TEXT else value


@pytest.fixture(scope="session")
def hostile_audit(sample_audit):
    document = msgspec.json.decode(privaudit.render(sample_audit, "json"))
    document["findings"][0]["revealed"] = {"name": "x"}
    document["findings"][0]["evidence"][0]["url"] = "javascript:alert(1)//"
    return msgspec.convert(with_markup(document), Audit)
