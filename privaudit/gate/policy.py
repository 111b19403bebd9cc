"""The TOML file that says what a check fails on."""

import difflib
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from privaudit.files import read_named
from privaudit.model.errors import UsageError
from privaudit.model.filenames import masked_path
from privaudit.model.levels import Observer, Severity
from privaudit.model.wording import printable
from privaudit.request import choice

POLICY_VERSION = 1
_KEYS = ("version", "observer", "fail_on", "rules")
_IGNORE = "ignore"


@dataclass(frozen=True)
class Policy:
    observer: Observer = Observer.PUBLIC
    fail_on: Severity = Severity.HIGH
    rules: Mapping[str, Severity | None] = field(default_factory=dict)
    """A rule's own level to fail on, or None to ignore it."""


def load_policy(path: Path, known_rules: Collection[str]) -> Policy:
    """A misspelt key or rule is an error: ignoring it would silently loosen the check."""
    try:
        table = tomllib.loads(read_named(path, "policy"))
    except (tomllib.TOMLDecodeError, RecursionError) as fault:
        position = str(fault).rpartition("(")[2].rstrip(")")
        raise UsageError(
            f"The policy is not valid TOML ({position}). docs/scripts.md has an example."
        ) from None
    settings = {_known(key.replace("-", "_"), _KEYS, "key"): value for key, value in table.items()}
    if settings.get("version", POLICY_VERSION) not in (POLICY_VERSION, str(POLICY_VERSION)):
        raise UsageError(
            f"This privaudit reads only version {POLICY_VERSION} of the policy format. "
            "Correct `version`, or upgrade privaudit."
        )
    if not isinstance(rules := settings.get("rules", {}), dict):
        raise UsageError('In the policy, [rules] must be a table, like "RULE" = "low".')
    return Policy(
        choice(Observer, settings.get("observer", Policy.observer), "The policy's observer"),
        choice(Severity, settings.get("fail_on", Policy.fail_on), "The policy's fail_on"),
        {_known(name, known_rules, "rule"): _level(name, level) for name, level in _flat(rules)},
    )


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted rule id as a table within a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _known(name: str, known: Collection[str], what: str) -> str:
    if (tidy := name.strip().lower()) in known:
        return tidy
    close = difflib.get_close_matches(tidy, known, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"Known: {', '.join(sorted(known))}."
    # What resembles none of our words may be anything, such as a name.
    shown = printable(name) if close else masked_path(name)
    raise UsageError(f"The policy has an unknown {what}, {shown}. {hint}")


def _level(rule: str, level: object) -> Severity | None:
    if str(level).strip().lower() == _IGNORE:
        return None
    return choice(Severity, level, f'The level of {printable(rule)}, unless it is "{_IGNORE}",')
