"""What an analyzer is. Built-in and third-party analyzers are written the same way."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Finding, Rule
from privaudit.model.fixes import Fix, fixes_for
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
    rules: tuple[Rule, ...]
    needs: tuple[str, ...]
    """The `Account` fields that it is handed. It runs again only for an observer who sees more."""
    depends_on_observer: ClassVar[bool] = False
    """Run it for every observer, even one who sees no more records."""
    self_contained: ClassVar[bool] = False
    """A finding depends only on the accounts that it names, so a fix is tried on those alone."""
    extension: ClassVar[type | None] = None
    """What a plugin can list in `PLUGINS` to add to this analyzer."""

    @abstractmethod
    def run(self, scene: Scene) -> Iterable[Finding]:
        """Attack what the scene holds, or raise `Skip`. The same scene gives the same findings."""

    def gaps(self, account: Account) -> Iterable[str]:
        """Why some of what it was handed could not be judged. A check is then incomplete."""
        return ()

    def confirm(self, finding: Finding, everything: Scene) -> str | None:
        """A sentence on whether private records agree with a finding made without them."""
        return None

    def same(self, wider: Finding, narrower: Finding) -> bool:
        """Whether two findings under one rule are about one thing."""
        return (wider.accounts, wider.subject) == (narrower.accounts, narrower.subject)

    def extended(self, extensions: Sequence[Any]) -> "Analyzer":
        """A copy that also uses these instances of `extension`."""
        return self

    # The methods below get what the finding's observer sees of the finding's accounts.

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        """The changes worth trying. The planner keeps the cheapest that stop the finding."""
        return fixes_for(Action.DELETE, finding.evidence, divisible=True)

    def follow_up_fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        """For a finding that came out only once others were fixed."""
        return self.fixes(finding, scene)

    def last_resorts(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        """Where nothing else stops an attack, strangers at least can be shut out."""
        shown = scene.accounts if finding.seen_by is Observer.PUBLIC else ()
        return [Fix(Action.MAKE_PRIVATE, account.id) for account in shown]

    def finishing_fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        """Against what an attacker would turn to once the finding is stopped."""
        return ()

    def habits(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        """For future posts: changes that would have prevented the finding."""
        return ()

    def caveats(self, after: Scene) -> Iterable[str]:
        """What a plan leaves, short of a finding. `after` is what its observer then sees."""
        return ()
