"""What one signal says about two accounts."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.contract import Scene
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.charts import Chart
from privaudit.model.findings import Evidence, Measure, Rule, Secret
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import Person


class Nearby(Struct, frozen=True):
    """A match as it looks to someone who knows the town, and compares only its people."""

    log_ratio: float
    unrelated: Calibration


class Match(Struct, frozen=True, kw_only=True):
    """The outcome of a comparison, however weak. Text and values follow the rules of `Finding`."""

    log_ratio: float
    """ln of how much likelier this is for one person than for two. Finely graded, even if weak."""
    unrelated: Calibration | None
    """The log ratios of unrelated pairs like this one. None if `log_ratio` is only an estimate."""
    nearby: Nearby | None = None
    """Set if strangers from one town match more often than those from anywhere."""
    is_unrated: bool = False
    """The accounts are unlike all that `unrelated` was measured on, so no rate can be known."""
    summary: str
    """What was found, naming both accounts. It gives no rate, since a pair has only one."""
    advice: tuple[str, ...]
    """The fix for what is already posted, then habits for the future."""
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
    """If one of the two is a pseudonym, it comes second, here and in the scene of `fixes`."""
    distinctive: Callable[[Account], str | None] | None = None
    """A sentence, with no value in it, on how much one account stands out. None without data."""
    fixes: Callable[[Match, Scene], Iterable[Fix]] | None = None
    """Without it, the plan takes down the fewest of the match's posts that stop it."""


def take_down_all(match: Match, scene: Scene) -> Iterable[Fix]:
    """The `fixes` of a signal for which one match that is left over confirms a suspicion."""
    return fixes_for(Action.DELETE, match.evidence)
