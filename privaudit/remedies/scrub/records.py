"""The records that go into a copy, as one account: whoever holds it knows they are one person's."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as replace_field

from msgspec.structs import replace

from privaudit.analyzers.contract import Analyzer, Scene
from privaudit.analyzers.engine import analyze
from privaudit.model import scope
from privaudit.model.account import Account
from privaudit.model.actions import Action, Offer, RecordKind
from privaudit.model.findings import Evidence
from privaudit.model.fixes import Fix
from privaudit.model.levels import Observer, Precision, Severity
from privaudit.model.progress import Progress
from privaudit.model.records import Box, Contact, Person, Photo, Post, PostKind, Record, Relation
from privaudit.remedies import blurring, edits
from privaudit.remedies.attack import Goal
from privaudit.remedies.planner import habits, solve
from privaudit.remedies.scrub.marks import Marks
from privaudit.remedies.scrub.pseudonyms import Pseudonyms

_RELATIONS = (Relation.FRIEND, Relation.FOLLOWER, Relation.FOLLOWING)
_DONE = {
    Action.UNLOCATE: "Location removed",
    Action.STRIP: "Position and tags removed",
    Action.UNTAG: "Tags removed",
    Action.REWORD: "Text edited",
    Action.COVER: "",  # Counted when it is painted.
    Action.CROP: "Left out",
    Action.DELETE: "Left out",
    Action.DELAY: "Time moved",
}
# A copy has no settings: all of it is seen by whoever holds it.
_OFFERS = tuple(Offer(action, "") for action in _DONE)


@dataclass
class CopyBuilder:
    """Records have new ids in the copy, and the fields below go by those."""

    everything: Scene
    analyzers: Sequence[Analyzer]
    marks: Marks
    origins: dict[str, Account] = field(default_factory=dict)
    """The account that each post and photo came from."""
    boxes: defaultdict[str, list[Box]] = field(default_factory=lambda: defaultdict(list))
    """What is to be painted over in each photo."""
    _touched: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    _dice: random.Random = field(default_factory=random.SystemRandom)

    @property
    def changes(self) -> dict[str, int]:
        """How many records each kind of change touched."""
        return {what: len(ids) for what, ids in self._touched.items() if what and ids}

    def merged(self) -> Account:
        """What was shown to others, without names and without what the marks point at."""
        shown = self._with_delays()
        names = Pseudonyms(shown, self.everything.accounts, self.marks.values)
        records = [record for account in shown for record in self._kept(account, names)]
        copy = Account.of("a1", "copy", records, "the copy").changed(
            offers=_OFFERS, batch=shown[0].batch
        )
        painted = (
            Evidence(copy.id, RecordKind.PHOTO, id, box=box)
            for id, boxes in self.boxes.items()
            for box in boxes
        )
        return edits.with_boxes_covered(copy, painted)

    def _with_delays(self) -> list[Account]:
        """Cross-posts are moved, so that they no longer match the other account's."""
        shown = {each.id: each.seen_by(Observer.CONTACTS) for each in self.everything.accounts}
        if len(shown) > 1:
            scene = replace_field(self.everything, accounts=tuple(shown.values()))
            linkers = [each for each in self.analyzers if type(each).habits is not Analyzer.habits]
            for _, wait in habits(analyze(scene, linkers).findings, linkers, scene):
                account = shown[wait.account]
                shown[wait.account] = scope.delayed(account, wait.ids, wait.seconds, self._dice)
                self._touched[_DONE[Action.DELAY]].update(f"{account.id} {id}" for id in wait.ids)
        return list(shown.values())

    def _new_id(self, account: Account) -> str:
        self.origins[id := str(len(self.origins) + 1)] = account
        return id

    def _kept(self, account: Account, names: Pseudonyms) -> Iterator[Record]:
        def renamed(people: tuple[Person, ...]) -> tuple[Person, ...]:
            return tuple(Person(names.of(person)) for person in people)

        reposted = {id for p in account.posts if p.kind is PostKind.REPOST for id in p.photos}
        photos = [p for p in account.photos if not p.is_profile and p.id not in reposted]
        ids = {photo.id: self._new_id(account) for photo in photos}
        for photo in photos:
            self.boxes[ids[photo.id]] += self.marks.boxes[account.id, photo.id]
            bare = _without_metadata(photo, account)
            yield replace(bare, id=ids[photo.id], tagged=renamed(photo.tagged))
        for post in account.posts:
            if post.kind is PostKind.REPOST:
                continue
            id, spans = self._new_id(account), self.marks.spans.get((account.id, post.id), ())
            text = "" if post.app_written else names.cleaned(post.text, spans)
            if text != post.text:
                self._touched[_DONE[Action.REWORD]].add(id)
            yield Post(
                id,
                post.visibility,
                post.time,
                post.kind,
                text,
                post.place,
                tagged=renamed(post.tagged),
                photos=tuple(ids[each] for each in post.photos if each in ids),
                time_slack=post.time_slack,
            )
        listed = (contact for contact in account.contacts if contact.relation in _RELATIONS)
        contacts = [Contact(Person(names.of(c.person)), c.relation, c.visibility) for c in listed]
        yield from sorted(contacts, key=lambda contact: contact.person.name)

    def planned(
        self, account: Account, precision: Precision, level: Severity, progress: Progress
    ) -> Account:
        """With the plan applied for whoever holds the copy, and its places made less exact."""
        if precision is Precision.NONE:
            records: tuple[Post | Photo, ...] = (*account.posts, *account.photos)
            self._touched[_DONE[Action.UNLOCATE]].update(r.id for r in records if r.place)
            account = blurring.blurred(account, blurring.to_nothing)
        supplied = {k: v for k, v in self.everything.supplied.items() if k == "pixels"}
        scene = replace_field(self.everything, accounts=(account,), supplied=supplied)
        findings = analyze(scene, self.analyzers, progress).findings
        solution = solve(scene, self.analyzers, findings, Goal(Observer.ARCHIVE, level), progress)
        (account,) = solution.after.accounts
        for change in solution.changes:
            account = self._finished(account, change)
        if precision is Precision.TOWN:
            account = blurring.blurred(account, blurring.to_towns)
        elif precision is Precision.SHIFTED:
            account = blurring.blurred(account, blurring.by_fixed_shifts(self._dice))
        posts = tuple(replace(post, text=edits.legible(post.text)) for post in account.posts)
        return account.changed(posts=posts)

    def _finished(self, account: Account, change: Fix) -> Account:
        """Does to the files what the plan has only tried on the records."""
        self._touched[_DONE[change.action]].update(change.ids)
        if change.action is Action.COVER:
            for item in change.records:
                self.boxes[item.record] += filter(None, [item.box])
        if change.action is Action.CROP:  # Nobody could tell where to cut.
            return edits.without_records(account, change.ids)
        return account


def _without_metadata(photo: Photo, account: Account) -> Photo:
    drawn = tuple(each for each in photo.inscriptions if each.boxes)
    photo = replace(edits.unnamed(photo), camera=None, inscriptions=drawn)
    # A loose photo was never posted, so its only time is the camera's, to the second.
    return replace(photo, time=None, time_slack=0.0) if account.is_loose_files else photo
