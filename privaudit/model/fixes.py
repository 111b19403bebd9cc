"""The changes that an analyzer offers against its findings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from privaudit.model.actions import Action, RecordKind
from privaudit.model.findings import Evidence
from privaudit.model.records import FieldKind, Person

# For each record, where taking the location off one post costs 1. Our judgement of what is lost.
COSTS = {
    Action.STRIP: 0.1,
    Action.UNLOCATE: 1,
    Action.UNTAG: 1,
    Action.CLOSE_SETTINGS: 1,
    Action.DELAY: 1,
    Action.REWORD: 1.5,
    Action.CROP: 2,
    Action.COVER: 2,
    Action.DELETE: 3,
    Action.CHANGE_PROFILE: 5,
    Action.HIDE_CONTACTS: 5,
    Action.UNLOCATE_ALL: 5,
    Action.RESTRICT: 10,
    Action.MAKE_PRIVATE: 1000,
}
_HOUR, _DAY = 3_600, 86_400
WAITS: dict[float, str] = {
    60: "a minute",
    600: "ten minutes",
    _HOUR: "an hour",
    6 * _HOUR: "six hours",
    _DAY: "a day",
    3 * _DAY: "three days",
    7 * _DAY: "a week",
    30 * _DAY: "a month",
}
"""The `seconds` that a delay can have."""
_ACTION_FOR_KIND = {
    RecordKind.PROFILE: Action.CHANGE_PROFILE,
    RecordKind.CONTACTS: Action.HIDE_CONTACTS,
    RecordKind.SETTING: Action.CLOSE_SETTINGS,
}
# These live on in other people's replies and in web archives, where no edit reaches them.
_FORMER_NAMES = (FieldKind.FORMER_USERNAME, FieldKind.FORMER_NAME)


@dataclass(frozen=True)
class Fix:
    """One action on one account. The planner swaps it for what the platform offers."""

    action: Action
    account: str
    records: tuple[Evidence, ...] = ()
    """The most telling first. `REWORD` takes their spans, `CROP` and `COVER` their boxes."""
    people: tuple[Person, ...] = ()
    seconds: float = 0.0
    """The longest wait of a `DELAY`."""
    divisible: bool = False
    """The first few records may be enough, and the planner looks for the fewest."""
    weight: float = 1.0
    """Multiplies the cost, for an account that the owner would rather leave alone."""
    is_sweeping: bool = False
    """It takes posts that are harmless one by one, so it is a step of its own, after the others."""

    @cached_property
    def ids(self) -> dict[str, None]:
        """Of the records, each once and in order."""
        return dict.fromkeys(item.record for item in self.records)

    @property
    def cost(self) -> float:
        count = 1 if self.action is Action.UNLOCATE_ALL else max(len(self.ids), 1)
        return self.weight * COSTS[self.action] * count

    def first(self, count: int) -> "Fix":
        kept = set([*self.ids][:count])
        return replace(self, records=tuple(item for item in self.records if item.record in kept))

    def includes(self, other: "Fix") -> bool:
        is_alike = replace(other, records=()) == replace(self, records=())
        return is_alike and set(other.records) <= set(self.records)

    def touches(self, evidence: Iterable[Evidence]) -> bool:
        own = (item for item in evidence if item.account == self.account)
        if self.action is Action.MAKE_PRIVATE:
            return any(own)
        if self.action is Action.HIDE_CONTACTS:
            return any(item.kind is RecordKind.CONTACTS for item in own)
        return any(item.record in self.ids for item in own)


def merged(fixes: Iterable[Fix]) -> list[Fix]:
    """One for each action and account, and one for a sweep, in order of appearance."""
    groups = defaultdict(list)
    for fix in fixes:
        groups[fix.action, fix.account, fix.is_sweeping].append(fix)
    return [
        Fix(
            action,
            account,
            tuple(dict.fromkeys(item for fix in alike for item in fix.records)),
            tuple(dict.fromkeys(person for fix in alike for person in fix.people)),
            max(fix.seconds for fix in alike),
            is_sweeping=is_sweeping,
        )
        for (action, account, is_sweeping), alike in groups.items()
    ]


def fixes_for(
    action: Action, evidence: Iterable[Evidence], divisible: bool = False
) -> Iterator[Fix]:
    """`action` on each account's records, and its counterpart where it does not apply."""
    groups = defaultdict(list)
    for item in dict.fromkeys(evidence):
        is_former_name = item.kind is RecordKind.PROFILE and item.record in _FORMER_NAMES
        if item.kind is not RecordKind.HOLDING and not is_former_name:
            groups[_fitting(action, item), item.account].append(item)
    for (chosen, account), records in groups.items():
        listed = () if chosen is Action.HIDE_CONTACTS else tuple(records)
        yield Fix(chosen, account, listed, divisible=divisible)


def _fitting(action: Action, item: Evidence) -> Action:
    if item.kind in _ACTION_FOR_KIND:
        return _ACTION_FOR_KIND[item.kind]
    if action is not Action.REWORD or item.span:
        return action
    if item.kind is RecordKind.PHOTO:
        return Action.COVER if item.box else Action.STRIP
    return Action.DELETE
