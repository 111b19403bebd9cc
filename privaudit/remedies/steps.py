"""A solution's changes as the steps that a user takes, and those steps in words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from privaudit.model.account import Account
from privaudit.model.actions import Action, RecordKind, offer_for
from privaudit.model.findings import Evidence, Rule
from privaudit.model.fixes import COSTS, WAITS, Fix
from privaudit.model.levels import Observer
from privaudit.model.records import Person
from privaudit.model.wording import listed
from privaudit.remedies.planner import Outcome, Solution


@dataclass(frozen=True)
class _Task:
    sentence: str
    seconds_each: int = 0
    """Our estimate for one record, finding it included."""
    also: str = ""
    """For a record that another step lists."""


_TASKS = {
    Action.UNLOCATE: _Task("Remove the location from {records}.", 30, "Remove its location too."),
    Action.UNLOCATE_ALL: _Task("Remove the location from all your posts on {account}."),
    Action.STRIP: _Task(
        "Strip the position, serial number and names from {records}.", 1, "Strip its metadata too."
    ),
    Action.UNTAG: _Task("Remove the tags from {records}.", 30, "Remove its tags too."),
    Action.REWORD: _Task("Edit the personal details out of {records}.", 90, "Edit its text too."),
    Action.CROP: _Task("Crop {people} out of {records}, or take them down.", 120, "Crop it too."),
    Action.COVER: _Task("Paint over the details in {records}.", 180, "Paint over its details too."),
    Action.DELETE: _Task("Take down {records}.", 15),
    Action.CHANGE_PROFILE: _Task("Change or hide the {fields} on {account}.", 60),
    Action.CLOSE_SETTINGS: _Task("On {account}, show {fields} to friends only.", 30),
    Action.HIDE_CONTACTS: _Task("Hide the list of your contacts on {account}."),
    Action.RESTRICT: _Task("On {account}, keep your posts from {people}."),
    Action.MAKE_PRIVATE: _Task("Show {account} only to people whom you know."),
    Action.DELAY: _Task(
        "Never post to both accounts together: on {account}, first wait a random time of up to "
        "{wait}."
    ),
}
_SECONDS_TO_START = 120
_LONG_MINUTES = 20


@dataclass(eq=False)
class PlannedStep:
    fix: Fix
    account: Account
    how: str
    records: dict[str, list[Evidence]] = field(default_factory=dict)
    """What was found in each record. No record is in two steps."""
    also: dict[str, list[str]] = field(default_factory=dict)
    """The lesser edits that a record needs as well."""
    outcomes: list[Outcome] = field(default_factory=list)
    taken_down: frozenset[str] = frozenset()
    tips: list[str] = field(default_factory=list)

    @property
    def slots(self) -> dict[str, Person]:
        return {f"person{n}": person for n, person in enumerate(self.fix.people)}

    @property
    def at_once(self) -> bool:
        return _is_bulk(self.fix, self.account)

    @property
    def minutes(self) -> int:
        each = _TASKS[self.fix.action].seconds_each
        return math.ceil((_SECONDS_TO_START + each * len(self.records)) / 60)

    @property
    def sentence(self) -> str:
        return _TASKS[self.fix.action].sentence.format(
            account=self.account.label,
            records=self._records_in_words(),
            fields=listed([name.replace("_", " ") for name in self.records]),
            people=listed([f"{{{slot}}}" for slot in self.slots]),
            wait=WAITS.get(self.fix.seconds),
        )

    def _records_in_words(self) -> str:
        if self.at_once:
            return "all your photo files"
        kinds = Counter(items[0].kind for items in self.records.values())
        where = "" if self.account.is_loose_files else f" on {self.account.label}"
        if len(kinds) == 1 and len(self.records) > 1:
            ((kind, count),) = kinds.items()
            every = {post.id for post in self.account.posts if post.kind == kind.value}
            if every == self.records.keys():
                return f"all your {kind.noun(count)}{where} ({count:,})"
            if every - self.taken_down == self.records.keys():
                return f"all {count:,} {kind.noun(count)} that you keep{where}"
        return listed([f"{count:,} {kind.noun(count)}" for kind, count in kinds.items()]) + where


def steps_of(
    solution: Solution, accounts: Sequence[Account], rules: Mapping[str, Rule]
) -> list[PlannedStep]:
    """The most urgent first and, among those against one finding, the quickest."""
    steps = [step for account in accounts for step in _account_steps(solution, account)]
    for outcome in solution.outcomes:
        if rules[outcome.before.rule].itemised:
            _narrow(outcome, steps)

    def urgency(step: PlannedStep) -> tuple[object, ...]:
        before = (outcome.before for outcome in step.outcomes)
        ranks = [rules[each.rule].urgency(each.severity, each.seen_by) for each in before]
        return not ranks, step.fix.is_sweeping, min(ranks, default=()), step.minutes

    steps.sort(key=urgency)
    for account in accounts:
        _add_tips([step for step in steps if step.account is account], account)
    return steps


def habit_of(fix: Fix, account: Account) -> PlannedStep:
    return PlannedStep(fix, account, _how(account, fix.action, None))


def _account_steps(solution: Solution, account: Account) -> Iterator[PlannedStep]:
    """A record that needs several changes is listed under the most drastic."""
    changes = [change for change in solution.changes if change.account == account.id]
    changes.sort(
        key=lambda change: (_is_bulk(change, account), -COSTS[change.action], change.is_sweeping)
    )
    taken_down = frozenset(id for c in changes if c.action is Action.DELETE for id in c.ids)
    gone_with = {id: p.id for p in account.posts if p.id in taken_down for id in p.photos}
    step_of: dict[str, PlannedStep] = {}
    for change in changes:
        is_bulk = _is_bulk(change, account)
        own: dict[str, PlannedStep] = {}
        needed = set()
        for record, items in _by_record(change).items():
            post = None if change.action is Action.DELETE else gone_with.get(record)
            if (step := step_of.get(post or record)) is None:
                how = _how(account, change.action, items[0].kind)
                step = own.get(how) or PlannedStep(change, account, how, taken_down=taken_down)
                own[how] = step_of[record] = step
            elif is_bulk:
                continue
            elif step.fix.action is not Action.DELETE:
                step.also.setdefault(record, []).append(_TASKS[change.action].also)
            if post is None:
                step.records.setdefault(record, []).extend(items)
            needed.add(step)
        if not own and (is_bulk or not change.records):
            own[""] = PlannedStep(change, account, _how(account, change.action, None))
        outcomes = [o for o in solution.outcomes if any(used is change for used in o.changes)]
        for step in needed.union(own.values()):
            known = set(map(id, step.outcomes))
            step.outcomes += [outcome for outcome in outcomes if id(outcome) not in known]
        yield from own.values()


def _narrow(outcome: Outcome, steps: list[PlannedStep]) -> None:
    """If each piece of evidence is listed in some step, the other steps get no credit."""
    evidence = {(item.account, item.record) for item in outcome.before.evidence}
    serving = [step for step in steps if any(each is outcome for each in step.outcomes)]
    covered = [evidence & {(step.account.id, id) for id in step.records} for step in serving]
    if evidence and evidence == set().union(*covered):
        for step, own in zip(serving, covered, strict=True):
            if not own and not step.at_once:
                step.outcomes = [each for each in step.outcomes if each is not outcome]


def _by_record(change: Fix) -> dict[str, list[Evidence]]:
    """In date order."""
    found = defaultdict(list)
    for item in sorted(change.records, key=lambda item: item.time or 0.0):
        found[item.record].append(item)
    return found


def _is_bulk(change: Fix, account: Account) -> bool:
    """One setting or command does it all, and picking the records would be more work."""
    if change.action is Action.STRIP and account.is_loose_files and len(account.photos) > 1:
        return len(change.ids) > len(account.photos) / 2
    return change.action is Action.UNLOCATE_ALL


def _how(account: Account, action: Action, kind: RecordKind | None) -> str:
    offers = account.offers
    offer = offer_for(offers, action, kind) or next((o for o in offers if o.action is action), None)
    return offer.how if offer else ""


def _add_tips(steps: list[PlannedStep], account: Account) -> None:
    """Simpler ways than working through a long list."""
    located = {post.id for post in account.posts if post.place}
    for step in steps:
        left = located - step.taken_down
        if step.fix.action is Action.UNLOCATE and len(left) / 2 < len(step.records) < len(left):
            step.tips.append(f"Or ignore the list and remove every location ({len(left):,} posts).")
    private = offer_for(account.offers, Action.MAKE_PRIVATE, None)
    if not private or any(step.fix.action is Action.MAKE_PRIVATE for step in steps):
        return
    for step in steps:
        is_public = any(each.before.seen_by is Observer.PUBLIC for each in step.outcomes)
        if is_public and step.minutes >= _LONG_MINUTES:
            step.tips.append(f"Short of time? Shut strangers out meanwhile. {private.how}")
            return
