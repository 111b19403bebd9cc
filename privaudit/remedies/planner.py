"""Stops each attack in turn, then runs them all again to see what is left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

from privaudit.analyzers.contract import Analyzer, Scene
from privaudit.analyzers.engine import findings_for, handed_to, inputs_of, rules_of, seen_by
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, merged
from privaudit.model.levels import Observer
from privaudit.model.progress import Progress, silent
from privaudit.remedies.attack import Attack, Goal, view_of
from privaudit.remedies.search import Copies, Trial, cheapest

# Closing one leak can bring out the next, which gets gentler fixes for this many rounds.
_GENTLE_ROUNDS = 16
# From this many findings of one rule, their searches share each run of the analyzer.
_MANY = 4
_HIDING = (Action.DELETE, Action.MAKE_PRIVATE)


@dataclass(frozen=True)
class Outcome:
    before: Finding
    after: Finding | None
    """What is left once every change is made."""
    changes: tuple[Fix, ...]
    """Those of the solution's changes that it takes."""


@dataclass(frozen=True)
class Solution:
    goal: Goal
    changes: tuple[Fix, ...]
    """One for each action and account, in the order in which they were needed."""
    outcomes: tuple[Outcome, ...]
    remaining: tuple[Finding, ...]
    """What still misses the goal."""
    after: Scene
    caveats: tuple[str, ...]


def solve(
    everything: Scene,
    analyzers: Sequence[Analyzer],
    findings: Sequence[Finding],
    goal: Goal,
    progress: Progress = silent,
) -> Solution:
    """`findings` are those of `everything`."""
    planner = _Planner(everything, analyzers, goal)
    current = list(findings)
    for round_ in count():
        start = planner.scene
        batches = [*planner.batches(current, is_follow_up=0 < round_ < _GENTLE_ROUNDS)]
        for done, batch in enumerate(batches):
            progress("Trying remedies", done, len(batches))
            planner.stop(batch, start)
        if planner.scene is start:
            break
        current = planner.refreshed(current, start)
    for trial in planner.trials:
        # A later step may blind the analyzer, so it gets no credit for what this one left.
        if trial.left and not trial.attack.left_in(current):
            current += trial.left
    return planner.solution(findings, current)


def habits(
    findings: Sequence[Finding], analyzers: Sequence[Analyzer], everything: Scene
) -> list[tuple[Finding, Fix]]:
    """What would have prevented each finding, for future posts."""
    analyzer_of = _by_rule(analyzers)
    return [
        (finding, fix)
        for finding in findings
        for analyzer in [analyzer_of[finding.rule]]
        for fix in analyzer.habits(finding, view_of(finding, analyzer, everything))
    ]


def _by_rule(analyzers: Sequence[Analyzer]) -> dict[str, Analyzer]:
    return {rule.id: analyzer for analyzer in analyzers for rule in analyzer.rules}


class _Planner:
    def __init__(self, scene: Scene, analyzers: Sequence[Analyzer], goal: Goal) -> None:
        self.scene = scene
        self.trials: list[Trial] = []
        self._goal = goal
        self._analyzers = analyzers
        self._analyzer_of = _by_rule(analyzers)
        self._rules = rules_of(analyzers)

    def batches(self, findings: list[Finding], is_follow_up: bool) -> Iterator[list[Attack]]:
        """The attacks still to stop, in their turn."""
        lost = (trial.attack for trial in self.trials if trial.reach)
        hopeless = [finding for attack in lost for finding in attack.left_in(findings)]
        targets = [f for f in findings if self._goal.excess(f) and f not in hopeless]
        ordered = sorted(targets, key=self._turn)
        for (rule, _), alike in groupby(ordered, key=lambda f: (f.rule, f.accounts)):
            attacks = [Attack(self._analyzer_of[rule], f, self._goal, is_follow_up) for f in alike]
            yield from [attacks] if len(attacks) >= _MANY else ([attack] for attack in attacks)

    def _turn(self, finding: Finding) -> tuple[object, ...]:
        rule = self._rules[finding.rule]
        accounts = sorted(a.order for a in self.scene.accounts if a.id in finding.accounts)
        return rule.turn, rule.urgency(finding.severity, finding.seen_by), rule.id, accounts

    def stop(self, attacks: list[Attack], found_in: Scene) -> None:
        first = attacks[0]
        if self._is_unchanged(first.analyzer, found_in, first.target.accounts):
            starts = [Trial(attack, (), self.scene, [attack.target]) for attack in attacks]
        else:
            found = first.rerun(self.scene)
            starts = [Trial(attack, (), self.scene, attack.left_in(found)) for attack in attacks]
        # If all of a finding's evidence is still there, another step has only blinded our analyzer.
        blinded = [start for start in starts if not start.left and not self._was_touched(start)]
        if others := [start for start in starts if start not in blinded]:
            trials, self.scene = cheapest(others)
            self.trials += trials
        if blinded:
            trials, _ = cheapest(
                [Trial(b.attack, (), found_in, [b.attack.target]) for b in blinded]
            )
            self.scene = Copies(self.scene).with_fixes([fix for t in trials for fix in t.fixes])
            self.trials += trials

    def _was_touched(self, start: Trial) -> bool:
        evidence = start.attack.target.evidence
        return any(fix.touches(evidence) for trial in self.trials for fix in trial.fixes)

    def _is_unchanged(self, analyzer: Analyzer, old: Scene, ids: Sequence[str] = ()) -> bool:
        before, after = (
            inputs_of(analyzer, (a for a in scene.accounts if not ids or a.id in ids))
            for scene in (old, self.scene)
        )
        return before == after

    def refreshed(self, findings: list[Finding], old: Scene) -> list[Finding]:
        # What is only hidden from strangers must not be called gone, whatever the goal.
        narrowest = max(self._goal.observer, Observer.CONTACTS, key=lambda observer: observer.rank)
        fresh: list[Finding] = []
        for analyzer in self._analyzers:
            is_unchanged = self._is_unchanged(analyzer, old)
            found = None if is_unchanged else findings_for(analyzer, self.scene, narrowest)
            earlier = (f for f in findings if self._analyzer_of[f.rule] is analyzer)
            fresh += earlier if found is None else found
        return fresh

    def solution(self, original: Sequence[Finding], final: list[Finding]) -> Solution:
        changes = merged(fix for trial in self.trials for fix in trial.fixes)
        outcomes = (
            Outcome(
                trial.attack.target,
                next(iter(trial.attack.left_in(final)), None),
                tuple(change for change in changes if self._helps(change, trial)),
            )
            for trial in self.trials
            if any(trial.attack.target is finding for finding in original)
        )
        remaining = tuple(filter(self._goal.is_missed_by, final))
        seen = seen_by(self.scene, self._goal.observer)
        caveats = (each for a in self._analyzers for each in a.caveats(handed_to(a, seen)))
        return Solution(
            self._goal, tuple(changes), tuple(outcomes), remaining, self.scene, tuple(caveats)
        )

    def _helps(self, change: Fix, trial: Trial) -> bool:
        """A finding can fall, wholly or in part, to changes that were made for others."""
        target, own = trial.attack.target, trial.fixes
        if any((fix.action, fix.account) == (change.action, change.account) for fix in own):
            return True
        sums_up = any(rule.part_of == target.rule for rule in self._rules.values())
        is_alike = change.action in (*_HIDING, *(fix.action for fix in own))
        return (not own or sums_up or is_alike) and change.touches(target.evidence)
