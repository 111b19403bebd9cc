"""A report to keep with notes, or to paste to an advocate."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from privaudit.model.audit import Audit, AuditFinding, Pointer
from privaudit.model.wording import printable
from privaudit.reporters import digest, steps
from privaudit.reporters.gaps import CAUTION, limits, not_checked
from privaudit.reporters.pointers import first_records, link, pointer_text
from privaudit.reporters.topics import ReportTopic, topics_of
from privaudit.reporters.verdict import answer_of

# Also the characters by which renderers turn bare addresses and mentions into links.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|#~&@$!]|:(?=//)|(?<=www)\.|^[-+=]")
_PLAIN_URL = re.compile(r"https://[\w./:%=?-]+", re.ASCII)
_EVIDENCE_SHOWN = 5


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", printable(text))


def render_markdown(audit: Audit) -> str:
    return _document(_report(digest.with_names(audit)))


def checklist_markdown(audit: Audit) -> str:
    audit = digest.with_names(audit)
    opening = _opening("Privacy plan", audit)
    return _document([*opening, *_plan(audit, "##"), *_gaps(audit)])


def _document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)


def _opening(title: str, audit: Audit) -> Iterator[str]:
    yield f"# {title}"
    if not audit.masked:
        yield f"> **{digest.UNMASKED}**"
    answer = answer_of(audit, topics_of(audit))
    yield f"**{escaped(answer.headline)}**"
    yield from map(
        escaped, filter(None, [*answer.details, answer.gap, digest.namesakes_note(audit)])
    )
    if digest.needs_safety_advice(audit.findings, audit):
        yield f"> {digest.KEEP_EVIDENCE} {digest.FIND_ADVOCATE}"


def _report(audit: Audit) -> Iterator[str]:
    yield from _opening("Privacy audit", audit)
    numbered = steps.numbered(audit)
    if audit.findings:
        yield "## What was found"
        yield from map(escaped, digest.notes_on(audit.findings, audit))
    for topic in topics_of(audit):
        yield from _topic(topic, audit, numbered)
    if audit.plan and (numbered or audit.plan.remaining):
        yield "## The plan"
        yield from _plan(audit, "###")
    yield from ("## What was read", _bullets(digest.what_was_read(audit)))
    yield from _gaps(audit)


def _topic(topic: ReportTopic, audit: Audit, numbered: list[steps.NumberedStep]) -> Iterator[str]:
    yield f"### {escaped(topic.title)} ({topic.lead.severity})"
    yield from (_finding(finding, audit) for finding in topic.main)
    if needed := steps.steps_against(topic.findings, numbered):
        yield f"Take {steps.step_numbers(needed)}. {escaped(steps.tested(topic, audit))}"
    yield _bullets(steps.topic_advice(topic))
    shown, rest = first_records(topic.lead, _EVIDENCE_SHOWN)
    if shown:
        yield f"Evidence ({len(shown)} of {len(shown) + rest:,}):"
        yield _bullets(map(pointer_text, shown))
    if others := (*topic.related, *topic.parts):
        yield "Related:"
        yield "\n".join(
            " ".join(["-", _finding(each, audit), *map(escaped, steps.own_fix(each, topic))])
            for each in others
        )


def _finding(finding: AuditFinding, audit: Audit) -> str:
    values = (f"({name}: {value})" for name, value in digest.revealed_values(finding).items())
    words = " ".join([digest.statement(finding), *values])
    return f"{escaped(words)} *{escaped(f'{digest.standing(finding, audit)} · {finding.rule}')}*"


def _plan(audit: Audit, level: str) -> Iterator[str]:
    """`level` is the mark of its headings."""
    if not (plan := audit.plan):
        return
    yield steps.purpose(plan)
    yield from steps.plan_notes(audit)
    for each in steps.numbered(audit):
        yield f"{level} {each.number}. {escaped(each.step.action)}"
        yield from map(escaped, [each.why, each.step.how, *each.tips])
        yield "\n".join(map(_tick_box, each.to_tick)) or "- [ ] Done"
        if each.step.at_once and each.step.records:
            yield from ("The ones that matter:", _bullets(map(pointer_text, each.step.records)))
    for title, lines in steps.closing_sections(audit).items():
        yield from (f"{level} {title}", _bullets(lines))


def _tick_box(record: Pointer) -> str:
    if not _PLAIN_URL.fullmatch(link(record)):
        return f"- [ ] {escaped(pointer_text(record))}"
    return f"- [ ] {escaped(pointer_text(replace(record, url='')))} · <{record.url}>"


def _gaps(audit: Audit) -> Iterator[str]:
    yield "## What could not be checked"
    yield _bullets([*not_checked(audit), *limits(audit), CAUTION])
