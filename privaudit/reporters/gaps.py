"""What could not be checked, in words."""

from collections import defaultdict

from privaudit.model.audit import Audit, Status
from privaudit.model.levels import Audience, Observer
from privaudit.model.records import Unread
from privaudit.model.wording import counted, listed
from privaudit.reporters.digest import account_names, lowered

CAUTION = (
    "No finding does not mean safe. It means only that these checks saw nothing in these files."
)
_UNREAD_SHOWN = 5


def gap_sentence(audit: Audit, observer: Observer) -> str | None:
    """What `observer` may be able to see, and was not checked."""
    names = account_names(audit)
    unread = [
        (names[account.id], item)
        for account in audit.accounts
        for item in account.unread
        if item.audience in observer.audiences
    ]
    causes = []
    if unread:
        shown = [(name, item) for name, item in unread if item.audience is not Audience.PRIVATE]
        reasons = [*dict.fromkeys(item.reason for _, item in shown or unread)]
        where = listed([*dict.fromkeys(name for name, _ in shown or unread)])
        part = "part" if shown else "a private part"
        others = ", among other gaps" if reasons[1:] else ""
        causes.append(f"{part} of {where} could not be checked ({reasons[0]}){others}")
    if missing := sum(account.missing_files for account in audit.accounts):
        causes.append(f"the export lacks the files of {counted(missing, 'picture')}")
    if failed := [lowered(a.title) for a in audit.analyzers if a.status is Status.FAILED]:
        causes.append(f"the check of {listed(failed)} failed")
    return f"There may be more: {'; '.join(causes)}." if causes else None


def not_checked(audit: Audit) -> list[str]:
    """The gaps that leave an audit incomplete, or that the user chose."""
    names = account_names(audit)
    lines = [
        *(f"{a.title}: FAILED; {a.reason}" for a in audit.analyzers if a.status is Status.FAILED),
        *(
            f"{names[account.id]}: {line}"
            for account in audit.accounts
            for line in unread_lines(account.unread)
        ),
    ]
    if audit.since:
        lines.append(f"Posts from before {audit.since} were left out. Others may still see them")
    return [_sentence(line) for line in lines]


def limits(audit: Audit, brief: bool = False) -> list[str]:
    """The checks that lacked data, on one line if `brief`, and each notice once."""
    states = {Status.SKIPPED: "not checked", Status.RAN: "checked in part"}
    lacking = [a for a in audit.analyzers if a.reason and a.status in states]
    lines = [f"{a.title}: {states[a.status]}; {lowered(a.reason or '')}" for a in lacking]
    if brief and lacking:
        lines = [f"Too little to go on for: {'; '.join(lowered(a.title) for a in lacking)}"]
    names, by_notice = account_names(audit), defaultdict(list)
    for account in audit.accounts:
        for notice in account.notices:
            by_notice[notice].append(names[account.id])
    for notice, where in by_notice.items():
        is_clear = len(audit.accounts) == 1 or all(name in notice for name in where)
        lines.append(notice if is_clear else f"{listed(where)}: {notice}")
    return [_sentence(line) for line in lines]


def _sentence(line: str) -> str:
    return line.rstrip(".") + "."


def unread_lines(unread: tuple[Unread, ...]) -> list[str]:
    members = defaultdict(list)
    for item in unread:
        members[item.reason].append(item.member)
    lines = []
    for reason, names in members.items():
        if len(names) > _UNREAD_SHOWN + 1:
            names[_UNREAD_SHOWN:] = [f"{len(names) - _UNREAD_SHOWN:,} more"]
        lines.append(f"not read ({reason}): {listed(names)}" if any(names) else reason)
    return lines
