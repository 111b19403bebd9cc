"""What changed between two audits."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from privaudit.model.actions import RecordKind
from privaudit.model.audit import (
    AccountSummary,
    Audit,
    AuditFinding,
    Comparison,
    Status,
)
from privaudit.model.filenames import masked_path
from privaudit.model.levels import Observer, Severity
from privaudit.model.records import LOOSE_PLATFORMS

_WRITING = ("posts", "comments", "stories", "reposts")
_PICTURES = ("photos", "videos")


def compare(old: Audit, new: Audit) -> Comparison:
    """Sorts the findings above `info`. One that is merely out of sight is never fixed."""
    pair = _Pair(old, new)
    successors = pair.successors()
    fixed, unchecked = [], []
    for finding, found in zip(old.findings, successors, strict=True):
        if finding.severity is Severity.INFO or any(_stands(finding, each) for each in found):
            continue
        if reason := next(pair.doubts(finding), None):
            unchecked.append((finding, reason))
        else:
            fixed.append(finding)
    known = {
        id(each)
        for finding, found in zip(old.findings, successors, strict=True)
        if finding.severity is not Severity.INFO
        for each in found
        if each.seen_by.rank >= finding.seen_by.rank
    }
    current = [finding for finding in new.findings if finding.severity is not Severity.INFO]
    return Comparison(
        before=old,
        after=new,
        fixed=tuple(fixed),
        remaining=tuple(finding for finding in current if id(finding) in known),
        new=tuple(finding for finding in current if id(finding) not in known),
        unchecked=tuple(unchecked),
    )


def is_rescan(old: Audit, new: Audit) -> bool:
    """Whether both are surely of the same accounts. One folder of photos looks like another."""
    keys = [{a.key for a in audit.accounts} for audit in (old, new)]
    is_named = any(account.platform not in LOOSE_PLATFORMS for account in new.accounts)
    return is_named and keys[0] == keys[1] and old.created <= new.created


def _is_same(old: AccountSummary, new: AccountSummary) -> bool:
    """A table's key changes when its earliest row is deleted."""
    return old.key == new.key or (old.platform == "csv" and bool(old.last) and old.last == new.last)


def _stands(old: AuditFinding, new: AuditFinding) -> bool:
    is_now_private = new.seen_by is Observer.ARCHIVE and old.seen_by is not Observer.ARCHIVE
    return new.severity is not Severity.INFO and not is_now_private


@dataclass(frozen=True)
class _Pair:
    old: Audit
    new: Audit

    @cached_property
    def counterparts(self) -> dict[str, AccountSummary]:
        """The new audit's accounts, by their ids in the old."""
        found = {}
        for account in self.old.accounts:
            alike = [each for each in self.new.accounts if each.platform == account.platform]
            if account.key and all(each.key for each in alike):
                alike = [each for each in alike if _is_same(account, each)]
            elif len(alike) > 1 or self._has_namesake(account):
                # An audit from 0.1.0 has no keys.
                alike = [each for each in alike if each.first == account.first]
            if len(alike) == 1:
                found[account.id] = alike[0]
        return found

    def _has_namesake(self, account: AccountSummary) -> bool:
        return sum(each.platform == account.platform for each in self.old.accounts) > 1

    def successors(self) -> list[list[AuditFinding]]:
        """For each old finding, the new ones that are about the same thing."""
        prints = {finding.fingerprint for finding in self.old.findings}
        unclaimed = [each for each in self.new.findings if each.fingerprint not in prints]
        return [
            [each for each in self.new.findings if each.fingerprint == finding.fingerprint]
            or self._lookalikes(finding, unclaimed)
            for finding in self.old.findings
        ]

    def _lookalikes(self, old: AuditFinding, unclaimed: list[AuditFinding]) -> list[AuditFinding]:
        """A place's fingerprint can shift with its posts, and all changed after 0.1.0."""
        ids = {id: account.id for id, account in self.counterparts.items()}
        accounts = {ids.get(id, id) for id in old.accounts}
        if any(each.id in old.accounts and each.id not in ids for each in self.old.accounts):
            return []
        alike = [
            each
            for each in unclaimed
            if each.rule == old.rule
            and (accounts <= {*each.accounts} or accounts >= {*each.accounts})
        ]
        records = {(ids.get(pointer.account), pointer.record) for pointer in old.evidence}
        sharing = [f for f in alike if any((p.account, p.record) in records for p in f.evidence)]
        is_other_version = self.old.fingerprint_version != self.new.fingerprint_version
        return sharing or (alike if is_other_version else [])

    def doubts(self, finding: AuditFinding) -> Iterator[str]:
        """Why the new audit might lack the finding even if nothing was changed."""
        old, new = self.old, self.new
        own = {account.id: account for account in old.accounts}
        if any(id in own and id not in self.counterparts for id in finding.accounts):
            yield "its export was not scanned this time"
            return
        if not own.keys() >= {*finding.accounts} and not {*old.companions} <= {*new.companions}:
            yield "the companion's export was not given this time"
        checks = [a for a in new.analyzers if not a.rules or finding.rule in a.rules]
        if not checks or any(check.status is Status.FAILED for check in checks):
            yield "its check failed or did not run this time"
        if new.since and new.since > (old.since or "") and _may_predate(finding, new.since):
            yield "--since left out the posts behind it"
        lost = [name for name in old.inputs if name not in new.inputs]
        needs_nothing_else = len(finding.accounts) == 1 and _rests_on_writing(finding)
        if lost and not needs_nothing_else:
            yield f"the scan was made without {lost[0]} this time"
        for id in finding.accounts:
            if id in own:
                yield from self._doubts_about(finding, own[id], self.counterparts[id])

    def _doubts_about(
        self, finding: AuditFinding, old: AccountSummary, new: AccountSummary
    ) -> Iterator[str]:
        unread = [each for each in new.unread if each.audience in finding.seen_by.audiences]
        known = {(masked_path(each.member), each.reason) for each in old.unread}
        if any((masked_path(each.member), each.reason) not in known for each in unread):
            yield "part of the new export could not be read"
        is_same_export = (old.first, old.last) == (new.first, new.last) and not _loss(
            old, new, _WRITING
        )
        if is_same_export and self.old.version != self.new.version:
            yield "the export looks unchanged, and this version of privaudit checks differently"
        evidence = [pointer for pointer in finding.evidence if pointer.account == old.id]
        has_pictures = any(pointer.member for pointer in evidence)
        if has_pictures and new.missing_files > old.missing_files:
            yield "the new export lacks its picture files"
        has_lost_contacts = old.counts.get("contacts") and not new.counts.get("contacts")
        if has_lost_contacts and not _rests_on_writing(finding) and not has_pictures:
            yield "the new export lacks its lists of friends and followers"
        steps = self.old.plan.steps if self.old.plan else ()
        listed = [record for step in steps if step.account == old.id for record in step.records]
        asked_for = len({pointer.record for pointer in (*listed, *evidence)})
        # Platforms offer exports of the last year alone, which look like a deletion of the rest.
        starts_later = (
            new.first and new.first > (old.first or "") and _may_predate(finding, new.first)
        )
        if (unread or starts_later) and _loss(old, new, _WRITING) > asked_for:
            yield "the new export lacks far more posts than the plan listed: ask for all dates"
        is_gone = has_pictures and _loss(old, new, _PICTURES) > asked_for
        if is_gone and _loss(old, new, _WRITING) <= 0:
            yield "the new export lacks far more pictures than the plan listed"


def _may_predate(finding: AuditFinding, day: str) -> bool:
    return not finding.evidence or any(p.time and p.time < day for p in finding.evidence)


def _rests_on_writing(finding: AuditFinding) -> bool:
    others = (RecordKind.PHOTO, RecordKind.CONTACTS)
    return bool(finding.evidence) and not any(
        p.member or p.kind in others for p in finding.evidence
    )


def _loss(old: AccountSummary, new: AccountSummary, kinds: tuple[str, ...]) -> int:
    return sum(old.counts.get(kind, 0) - new.counts.get(kind, 0) for kind in kinds)
