"""What every format says about accounts, findings, safety and revealed values."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from privaudit.model.audit import (
    AccountSummary,
    Audit,
    AuditFinding,
    Inspection,
)
from privaudit.model.charts import MAP_MARK
from privaudit.model.levels import Confidence, Observer, Severity
from privaudit.model.records import LOOSE_PLATFORMS
from privaudit.model.rewording import reworded
from privaudit.model.wording import counted, listed

OBSERVER_NAMES = {
    Observer.PUBLIC: "anyone",
    Observer.CONTACTS: "friends and followers",
    Observer.ARCHIVE: "whoever holds the export",
}
KEEP_EVIDENCE = (
    "If someone is stalking or threatening you, keep the evidence and talk to an advocate before "
    "you delete or block: a sudden change can alert them."
)
ADVOCATES = "nomoredirectory.org"
FIND_ADVOCATE = f"Find one in your country at {ADVOCATES}, from a device that they cannot check."
UNMASKED = "Made with --reveal: this shows places, names and your own words. Do not share it."
HOW_TO_REVEAL = (
    "To see each post's first words or picture, and the names and places, scan again with --reveal."
)
_VALUES_SHOWN = 12
_PLAIN_NAMES = {"value": "found", "values": "found"}
_UNPOSTED = (*LOOSE_PLATFORMS, "draft")
_COMPANION = re.compile(r"\(c(\d+)\)")
_NUMBERED_PERSON = re.compile(r"\bPerson \d")


def lowered(title: str) -> str:
    return title if title[1:2].isupper() else title[:1].lower() + title[1:]


def concerns(audit: Audit) -> list[AuditFinding]:
    return [finding for finding in audit.findings if finding.severity is not Severity.INFO]


def account_names(audit: Audit | Inspection) -> dict[str, str]:
    """By id. Accounts on one platform get their handles if revealed, or else numbers."""
    totals, seen = Counter(account.title for account in audit.accounts), Counter[str]()
    names = {}
    for account in audit.accounts:
        seen[account.title] += 1
        handle = (account.revealed or {}).get("username")
        mark = f"@{handle}" if handle else f"account {seen[account.title]}"
        names[account.id] = (
            f"{account.title} {mark}" if totals[account.title] > 1 else account.title
        )
        if account.platform == "draft":
            names[account.id] = "the draft"
    return names


def with_names(audit: Audit) -> Audit:
    """The audit with each account's label, such as "X (a2)", replaced by its name."""
    names = account_names(audit)
    by_label = {f"{account.title} ({account.id})": names[account.id] for account in audit.accounts}
    label = re.compile("|".join(map(re.escape, by_label)))

    def named(words: str) -> str:
        return _COMPANION.sub(r"(companion \1)", label.sub(lambda m: by_label[m[0]], words))

    return reworded(audit, named)


def accounts_of(findings: Iterable[AuditFinding], audit: Audit) -> str:
    names = account_names(audit)
    ids = (id for finding in findings for id in finding.accounts)
    return listed([*dict.fromkeys(names.get(id, "a companion's export") for id in ids)])


def account_contents(account: AccountSummary) -> str:
    names = {"stories": ("story", "stories"), "located": ("position", "positions")}
    held = [
        counted(count, *names.get(kind, (kind.removesuffix("s"), kind)))
        for kind, count in account.counts.items()
        if count
    ]
    span = (
        f"; {account.first[:10]} to {account.last[:10]}" if account.first and account.last else ""
    )
    return (", ".join(held) or "no posts, photos, positions or contacts") + span


def what_was_read(audit: Audit) -> list[str]:
    names = account_names(audit)
    return [
        *(f"{names[account.id]}: {account_contents(account)}" for account in audit.accounts),
        *(f"With the third-party plugin {plugin}" for plugin in audit.plugins),
    ]


def namesakes_note(audit: Audit) -> str | None:
    """Tells apart the accounts on one platform."""
    names = account_names(audit)
    clauses = [
        f"{names[account.id]} is export {place} of those you named ({account_contents(account)})."
        for place, account in enumerate(audit.accounts, 1)
        if sum(other.title == account.title for other in audit.accounts) > 1
    ]
    return " ".join(clauses) or None


def notes_on(findings: Iterable[AuditFinding], audit: Audit) -> Iterator[str]:
    """Explains the terms that these findings use."""
    findings = list(findings)
    if any(finding.assumed for finding in _posted(findings, audit)):
        yield (
            '"Assumed" means that the export does not say who can see those posts. If the account '
            "is for friends only, scan with --audience contacts."
        )
    if audit.masked and any(_NUMBERED_PERSON.search(finding.summary) for finding in findings):
        yield '"Person 1" and so on stand for names, which --reveal shows.'


def standing(finding: AuditFinding, audit: Audit) -> str:
    """Where the finding is, who can make it, and how sure it is."""
    seen = f"seen by {OBSERVER_NAMES[finding.seen_by]}{' (assumed)' if finding.assumed else ''}"
    return f"{accounts_of([finding], audit)} · {seen} · {finding.confidence} confidence"


def statement(finding: AuditFinding) -> str:
    return " ".join(filter(None, [finding.summary, finding.confirmation]))


def threat(finding: AuditFinding, audit: Audit) -> str:
    """Finishes "A stranger could ..."."""
    return finding.threat or f"learn {lowered(audit.rules[finding.rule].title)}"


def sketch_line(findings: list[AuditFinding], audit: Audit) -> tuple[str, str]:
    """What several findings under one rule give away, and where."""
    values: dict[str, dict[str, None]] = {}
    for finding in findings:
        found = values.setdefault(threat(finding, audit), {})
        value = revealed_values(finding).get("found", "")
        found.update(dict.fromkeys(filter(None, value.split("; "))))
    sure = {threat(f, audit) for f in findings if f.confidence is not Confidence.LOW}
    clauses = []
    for each, found in values.items():
        thing = f"{'' if each in sure else 'perhaps '}{each.removeprefix('learn ')}"
        unsaid = ", ".join(value for value in found if value not in thing)
        clauses.append(f"{thing} ({unsaid})" if unsaid else thing)
    words = "; ".join(clauses)
    where = accounts_of(findings, audit)
    if all(finding.seen_by is Observer.CONTACTS for finding in findings):
        where += f", seen by {OBSERVER_NAMES[Observer.CONTACTS]}"
    return f"{words[:1].upper()}{words[1:]}.", where


def needs_safety_advice(findings: Iterable[AuditFinding], audit: Audit) -> bool:
    """Whether others may have seen something that leads to the owner in person."""
    # An audit from 0.1.0 does not say which rules do, so there all of them count.
    is_known = audit.fingerprint_version > 1
    return any(
        finding.severity.rank >= Severity.MEDIUM.rank
        and finding.seen_by is not Observer.ARCHIVE
        and (audit.rules[finding.rule].locates or not is_known)
        for finding in _posted(findings, audit)
    )


def posted_accounts(audit: Audit) -> set[str]:
    """The ids of all but loose files and drafts."""
    return {account.id for account in audit.accounts if account.platform not in _UNPOSTED}


def _posted(findings: Iterable[AuditFinding], audit: Audit) -> list[AuditFinding]:
    online = posted_accounts(audit)
    return [finding for finding in findings if not online.isdisjoint(finding.accounts)]


def revealed_values(holder: AuditFinding | AccountSummary) -> dict[str, str]:
    """Each value as plain words, under a plain name."""
    values = dict(holder.revealed or {})
    values.pop(MAP_MARK, None)
    if "lat" in values and "lon" in values:
        values["position"] = [values.pop("lat"), values.pop("lon")]
    words = {
        _PLAIN_NAMES.get(name, name.replace("_", " ")): _in_words(value)
        for name, value in values.items()
    }
    return {name: text for name, text in words.items() if text}


def _in_words(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(filter(None, map(_in_words, value.values())))
    if isinstance(value, list | tuple):
        words = [*filter(None, map(_in_words, value))]
        if len(words) > _VALUES_SHOWN + 1:
            words[_VALUES_SHOWN:] = [f"and {len(words) - _VALUES_SHOWN:,} more"]
        return (", " if all(isinstance(each, int | float) for each in value) else "; ").join(words)
    if isinstance(value, float):
        return str(round(value, 5))
    return "" if value is None else str(value)
