"""The parts of terminal views. Everything is `Text`, so nothing in an audit is read as markup."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from privaudit.model.audit import Audit, AuditFinding, Inspection
from privaudit.model.findings import Rule
from privaudit.model.levels import Severity, Tier
from privaudit.model.wording import printable
from privaudit.reporters import digest, steps
from privaudit.reporters.gaps import CAUTION, limits, not_checked, unread_lines
from privaudit.reporters.pointers import first_records, pointer_text
from privaudit.reporters.topics import ReportTopic

_STYLES = dict(zip(Severity, ("dim", "cyan", "yellow", "bold red", "bold magenta"), strict=True))
_EVIDENCE_SHOWN = 3


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style=style)


def heading(words: str) -> Group:
    return Group(Text(), text(words, "bold"))


def rows(cells: Iterable[tuple[RenderableType, ...]]) -> Table:
    """Columns in which only the last wraps."""
    table = Table.grid(padding=(0, 1))
    for row in cells:
        if not table.columns:
            for _ in row[:-1]:
                table.add_column(no_wrap=True)
            table.add_column(overflow="fold")
        table.add_row(*row)
    return table


def bullets(lines: Iterable[str]) -> Table:
    return rows((text(" -"), text(line)) for line in lines)


def labelled(lines: dict[str, list[str]]) -> Table:
    return rows(
        (text("" if n else label, "bold"), text(line))
        for label, some in lines.items()
        for n, line in enumerate(some)
    )


def badge(severity: Severity) -> Text:
    return text("NOTE" if severity is Severity.INFO else severity.upper(), _STYLES[severity])


def reveal_warning(audit: Audit) -> Iterator[RenderableType]:
    if not audit.masked:
        yield text(digest.UNMASKED, "bold yellow")


def safety_advice(findings: Iterable[AuditFinding], audit: Audit) -> Iterator[RenderableType]:
    if digest.needs_safety_advice(findings, audit):
        yield text(f"{digest.KEEP_EVIDENCE} {digest.FIND_ADVOCATE}", "italic")


def gaps(audit: Audit, brief: bool = True) -> Iterator[RenderableType]:
    yield heading("What could not be checked")
    yield bullets([*not_checked(audit), *limits(audit, brief), CAUTION])


def findings_view(findings: Iterable[AuditFinding], audit: Audit, full: bool) -> Table:
    """With `full`, each finding's advice and evidence as well."""
    return rows((badge(f.severity), Group(*finding_lines(f, audit, full))) for f in findings)


def finding_lines(finding: AuditFinding, audit: Audit, full: bool) -> Iterator[RenderableType]:
    yield text(digest.statement(finding))
    yield from (text(f"{name}: {value}") for name, value in digest.revealed_values(finding).items())
    yield text(f"{digest.standing(finding, audit)} · {finding.rule}", "dim")
    if full:
        yield labelled({"Do:": steps.advice(finding), "See:": evidence_lines(finding)})
        yield Text()


def topic_lines(topic: ReportTopic, audit: Audit, sketch: bool = True) -> Iterator[RenderableType]:
    """With `sketch`, a topic of many findings gets a line for each rule."""
    if topic.tier is not Tier.NOTE:  # A note often says that its title is not so.
        yield text(topic.title, "bold")
    if sketch and topic.is_sketch:
        lines = ((*digest.sketch_line(alike, audit), alike[0].rule) for alike in topic.by_rule)
        yield rows(
            (text("-"), Text.assemble(text(words), text(f" {where} · {rule}", "dim")))
            for words, where, rule in lines
        )
    else:
        for finding in topic.main:
            yield from finding_lines(finding, audit, full=False)


def evidence_lines(finding: AuditFinding) -> list[str]:
    shown, rest = first_records(finding, _EVIDENCE_SHOWN)
    return [
        *map(pointer_text, shown),
        *([f"and {rest:,} more: `privaudit plan` lists those to change"] if rest else []),
    ]


def inspection_view(inspection: Inspection) -> Group:
    names = digest.account_names(inspection)
    parts: list[RenderableType] = []
    for account in inspection.accounts:
        values = (f"{name}: {value}" for name, value in digest.revealed_values(account).items())
        unread = unread_lines(account.unread)
        parts.append(text(names[account.id], "bold"))
        parts.append(
            bullets([digest.account_contents(account), *values, *unread, *account.notices])
        )
    return Group(*parts)


def rule_view(rule: Rule) -> Group:
    sections = {"Why it matters": rule.why, "Method": rule.method, "What to do": rule.remedy}
    body = (part for title, words in sections.items() for part in (heading(title), text(words)))
    return Group(text(f"{rule.id}: {rule.title}", "bold"), *body)
