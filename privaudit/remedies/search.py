"""Finds the cheapest fixes that stop an attack, by trying them on a copy of the records.

A search is a generator: it yields the options that it wants tried, and is sent the outcome. Many
searches can then share each run of their analyzer.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, replace

from privaudit.analyzers.contract import Scene
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix
from privaudit.remedies.attack import Attack, view_of
from privaudit.remedies.edits import edited
from privaudit.remedies.options import GROWTH, Option, OptionFinder

# Once the clearest evidence is gone, an attack may point at more.
_PASSES = 3


@dataclass(frozen=True, eq=False)
class Trial:
    attack: Attack
    options: tuple[Option, ...]
    scene: Scene
    """With the options taken."""
    left: list[Finding]

    @property
    def fixes(self) -> list[Fix]:
        return [fix for option in self.options for fix in option.fixes]

    @property
    def reach(self) -> int:
        return self.attack.goal.reach(self.left)

    @property
    def is_stopped(self) -> bool:
        return not any(map(self.attack.goal.is_missed_by, self.left))

    def plus(self, option: Option) -> tuple[Option, ...]:
        return (*(each for each in self.options if not option.wanted.includes(each.wanted)), option)


_Search = Generator[tuple[Option, ...], Trial, Trial]
_Offering = Callable[[Finding, Scene], Iterable[Fix]]


class Copies:
    """Changed copies of one scene. An account with the same fixes keeps what was derived of it."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._made: dict[tuple[Fix, ...], Account] = {}

    def with_fixes(self, fixes: Sequence[Fix]) -> Scene:
        if not fixes:
            return self._scene
        return replace(
            self._scene, accounts=tuple(self._one(a, fixes) for a in self._scene.accounts)
        )

    def _one(self, account: Account, fixes: Sequence[Fix]) -> Account:
        own = tuple(fix for fix in fixes if fix.account == account.id)
        if own and own not in self._made:
            self._made[own] = edited(account, own)
        return self._made.get(own, account)


def cheapest(starts: Sequence[Trial]) -> tuple[list[Trial], Scene]:
    """The best trial for each, and the scene with them all. They share an analyzer and accounts."""
    copies, best = Copies(starts[0].scene), list(starts)
    searches = dict(enumerate(map(_search, starts)))
    replies: dict[int, Trial] = {}
    while True:
        for number, search in [*searches.items()]:
            try:
                asked = search.send(replies[number]) if replies else next(search)
                best[number] = replace(best[number], options=asked)
            except StopIteration as end:
                best[number] = end.value
                del searches[number]
        scene = copies.with_fixes([fix for trial in best for fix in trial.fixes])
        if not searches:
            return best, scene
        found = starts[0].attack.rerun(scene)
        replies = {
            number: replace(best[number], scene=scene, left=best[number].attack.left_in(found))
            for number in searches
        }


def _search(start: Trial) -> _Search:
    attack, analyzer = start.attack, start.attack.analyzer
    # Taking posts down is too dear for a near miss.
    barred = () if attack.goal.is_missed_by(attack.target) else (Action.DELETE,)
    options = OptionFinder(start.scene.accounts, barred)

    def offered(offering: _Offering, finding: Finding, scene: Scene) -> list[Option]:
        return options.by_cost(offering(finding, view_of(finding, analyzer, scene)))

    best = trial = start
    fixes = analyzer.follow_up_fixes if attack.is_follow_up else analyzer.fixes
    for _ in range(_PASSES):
        worst = max(trial.left, key=attack.goal.excess) if trial.reach else None
        for option in offered(fixes, worst, trial.scene) if worst else ():
            if trial.reach and not any(o.wanted.includes(option.wanted) for o in trial.options):
                trial = yield trial.plus(option)
                best = trial if trial.reach < best.reach else best
    for option in offered(analyzer.last_resorts, _widest(best), best.scene) if best.left else ():
        if not best.is_stopped:
            trial = yield best.plus(option)
            best = trial if trial.reach < best.reach else best
    best = yield from _without_needless(best)
    best = yield from _with_fewest_records(best, options)
    if best.is_stopped:
        for option in offered(analyzer.finishing_fixes, attack.target, best.scene):
            trial = yield best.plus(option)
            best = trial if trial.reach <= best.reach else best
    return best


def _widest(trial: Trial) -> Finding:
    return min(trial.left, key=lambda finding: finding.seen_by.rank)


def _without_needless(best: Trial) -> _Search:
    """The last option was needed. The others are tried without, the dearest first."""
    for option in sorted(best.options[:-1], key=lambda option: -option.cost):
        trial = yield tuple(other for other in best.options if other is not option)
        best = trial if trial.reach <= best.reach else best
    return best


def _with_fewest_records(best: Trial, options: OptionFinder) -> _Search:
    """Halves the gap between the part of a divisible fix that failed and the part that worked."""
    if not best.options or not (wanted := best.options[-1].wanted).divisible:
        return best
    others, enough = best.options[:-1], len(wanted.ids)
    too_few = enough // GROWTH
    while enough - too_few > 1 and (part := options.of(wanted.first((enough + too_few) // 2))):
        trial = yield (*others, part)
        if trial.reach <= best.reach:
            best, enough = trial, len(part.wanted.ids)
        else:
            too_few = len(part.wanted.ids)
    return best
