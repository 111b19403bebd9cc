"""A solution's changes as the steps that a user takes, and those steps in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from privaudit.model.account import Account
from privaudit.model.actions import Action, RecordKind, offer_for
from privaudit.model.findings import Evidence
from privaudit.model.fixes import WAITS, Fix
from privaudit.model.records import Person
from privaudit.model.wording import counted, listed

_WORDING = {
    Action.UNLOCATE: "Remove the location from {records} in {account}.",
    Action.UNLOCATE_ALL: "Remove the location from all your posts in {account}.",
    Action.STRIP: "Strip the position, serial number and names from {records} in {account}.",
    Action.UNTAG: "Remove the tags from {records} in {account}.",
    Action.REWORD: "Edit the personal details out of {records} in {account}.",
    Action.CROP: "Crop {people} out of {records} in {account}, or take them down.",
    Action.COVER: "Paint over the marked part of {records} in {account}.",
    Action.DELETE: "Take down {records} in {account}.",
    Action.CHANGE_PROFILE: "Change or hide the {fields} on {account}.",
    Action.CLOSE_SETTINGS: "On {account}, show {fields} to friends only.",
    Action.HIDE_CONTACTS: "Hide the list of your contacts on {account}.",
    Action.RESTRICT: "On {account}, keep your posts from {people}.",
    Action.MAKE_PRIVATE: "Show {account} only to people whom you know.",
    Action.DELAY: "Never post to both accounts together: on {account}, first wait a random time "
    "of up to {wait}.",
}


@dataclass(frozen=True)
class PlannedStep:
    fix: Fix
    """With one piece of evidence for each record that the user has to open."""
    how: str
    account: Account

    @property
    def slots(self) -> dict[str, Person]:
        return {f"person{n}": person for n, person in enumerate(self.fix.people)}

    @property
    def sentence(self) -> str:
        kinds = Counter(item.kind for item in self.fix.records)
        return _WORDING[self.fix.action].format(
            account=self.account.label,
            records=listed([_counted(count, kind) for kind, count in kinds.items()]),
            fields=listed([name.replace("_", " ") for name in self.fix.ids]),
            people=listed([f"{{{slot}}}" for slot in self.slots]),
            wait=WAITS.get(self.fix.seconds),
        )


def _counted(count: int, kind: RecordKind) -> str:
    return counted(count, kind.value, "stories" if kind is RecordKind.STORY else "")


def steps_for(change: Fix, account: Account, taken_down: set[str]) -> Iterator[PlannedStep]:
    """One step for each way in which the platform does it. What is taken down is not edited."""
    if change.action is Action.DELAY:
        change = replace(change, records=())
    elif change.action is Action.UNLOCATE_ALL:
        located = (Evidence.of(account.id, post) for post in account.posts if post.place)
        change = replace(change, records=tuple(located))
    by_how: dict[str, dict[str, Evidence]] = defaultdict(dict)
    for item in change.records:
        if change.action is Action.DELETE or item.record not in taken_down:
            by_how[_how(account, change.action, item.kind)].setdefault(item.record, item)
    if not change.records:
        by_how[_how(account, change.action, None)] = {}
    for how, records in by_how.items():
        yield PlannedStep(replace(change, records=tuple(records.values())), how, account)


def _how(account: Account, action: Action, kind: RecordKind | None) -> str:
    offer = offer_for(account.offers, action, kind)
    return offer.how if offer else ""
