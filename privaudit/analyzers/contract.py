"""What an analyzer is. Built-in and third-party analyzers are written the same way."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from privaudit.model.account import Account
from privaudit.model.findings import Finding, Rule
from privaudit.model.levels import Observer


class Skip(Exception):
    """Raised by an analyzer that has too little to go on. The message tells the user why."""


@dataclass(frozen=True)
class Scene:
    """All that one observer can see. Hidden records are absent, so they cannot feed a finding."""

    observer: Observer
    accounts: tuple[Account, ...]
    companions: tuple[Account, ...] = ()
    """The `--with` exports, which never hold private records."""
    supplied: Mapping[str, Any] = field(default_factory=dict)
    """What the user supplied beside the exports, such as "me", by option name."""


class Analyzer(ABC):
    """List instances in a module's `PLUGINS`."""

    id: ClassVar[str]
    title: ClassVar[str]
    """What it checks, in a few plain words."""
    rules: ClassVar[tuple[Rule, ...]]
    needs: ClassVar[tuple[str, ...]]
    """The `Account` fields that it reads. It runs again only for an observer who sees more."""
    depends_on_observer: ClassVar[bool] = False
    """Run it for every observer, even one who sees no more records."""

    @abstractmethod
    def run(self, scene: Scene) -> Iterable[Finding]:
        """Attack what the scene holds, or raise `Skip`. The same scene gives the same findings."""

    def confirm(self, finding: Finding, everything: Scene) -> str | None:
        """A sentence on whether private records agree with a finding made without them."""
        return None

    def same(self, wider: Finding, narrower: Finding) -> bool:
        """Whether two observers' findings under one rule are about one thing."""
        return (wider.accounts, wider.subject) == (narrower.accounts, narrower.subject)
