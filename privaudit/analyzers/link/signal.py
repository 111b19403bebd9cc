"""What one signal says about two accounts."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.contract import Scene
from privaudit.model.account import Account
from privaudit.model.charts import Chart
from privaudit.model.findings import Evidence, Measure, Rule, Secret
from privaudit.model.fixes import Fix
from privaudit.model.records import Person


class Match(Struct, frozen=True, kw_only=True):
    """The outcome of a comparison, however weak. Text and values follow the rules of `Finding`."""

    log_ratio: float
    """ln of how much likelier this is for one person than for two. Finely graded, even if weak."""
    unrelated: Calibration | None
    """The log ratios of unrelated pairs like this one. None if `log_ratio` is only an estimate."""
    summary: str
    """What was found, naming both accounts. The analyzer adds the sentence on the rate."""
    advice: tuple[str, ...]
    evidence: tuple[Evidence, ...] = ()
    slots: Mapping[str, Person | Secret] = {}
    measures: Mapping[str, Measure] = {}
    charts: tuple[Chart, ...] = ()
    is_open: bool = False
    """The accounts carry the same name for this observer, so neither is a pseudonym."""


Outcome = Match | NothingToCompare | None
"""None is for a clue whose absence says nothing, and so is neither a comparison nor a gap."""


class Signal(Struct, frozen=True, kw_only=True):
    """One way to tie accounts together. Its functions are pure and see one observer's records."""

    rule: Rule
    name: str
    """A word or two that finish "matched by their ...", such as "places"."""
    needs: tuple[str, ...]
    """The `Account` fields that it reads."""
    compare: Callable[[Account, Account], Outcome]
    distinctive: Callable[[Account], str | None] | None = None
    """A sentence, with no value in it, on how much one account stands out. None without data."""
    fixes: Callable[[Match, Scene], Iterable[Fix]] | None = None
    """Without it, the plan takes down the fewest of the match's posts that stop it."""
