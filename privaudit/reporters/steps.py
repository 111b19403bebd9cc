"""How every format numbers and words a plan."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from privaudit.model.audit import Audit, AuditFinding, Effect, Plan, Pointer, Step
from privaudit.model.levels import Observer, Severity, Tier
from privaudit.model.wording import counted, listed
from privaudit.reporters.deletion import tool_for
from privaudit.reporters.digest import HOW_TO_REVEAL, lowered, posted_accounts
from privaudit.reporters.topics import ReportTopic, topic_title, topics_of, whole_rule

_ALREADY_OUT = "The steps cannot recall what somebody has already read, copied or archived."
_NO_WAY = (
    "None of the changes tried stops what follows. Nothing short of leaving the account, or "
    "starting afresh, is known to work."
)
_AFTERWARDS = (
    "When you are done, download fresh exports and scan them without the old ones. "
    "`privaudit compare` then shows what is fixed and which posts are left."
)
_CHECK_COPIES = "Before you share the copies, run `privaudit check` on them."
_AUDIENCES = {
    Observer.PUBLIC: "strangers",
    Observer.CONTACTS: "strangers, friends or followers",
    Observer.ARCHIVE: "anyone, even with the export,",
}
_TOPICS_NAMED = 3
_HABITS_SHOWN = 3
_WORTH_A_TOOL = 20


@dataclass(frozen=True)
class NumberedStep:
    number: int
    step: Step
    time: str
    gain: str
    tips: tuple[str, ...]

    @property
    def to_tick(self) -> tuple[Pointer, ...]:
        return () if self.step.at_once else self.step.records

    @property
    def why(self) -> str:
        return f"{self.gain} {self.time and f'Takes {self.time}.'}".strip()


def numbered(audit: Audit) -> list[NumberedStep]:
    """The one numbering. Habits have no number, since they are never done."""
    return [
        NumberedStep(n, step, duration(step.minutes), _gain(step, audit), _tips(step, audit))
        for n, step in enumerate(audit.plan.steps if audit.plan else (), 1)
    ]


def steps_against(
    findings: Iterable[AuditFinding], steps: Iterable[NumberedStep]
) -> list[NumberedStep]:
    keys = {finding.key for finding in findings}
    return [each for each in steps if any(effect.key in keys for effect in each.step.effects)]


def step_numbers(steps: list[NumberedStep]) -> str:
    return f"step{'s' if steps[1:] else ''} {listed([str(each.number) for each in steps])}"


def duration(minutes: int) -> str:
    """Empty for an audit that holds no times."""
    if not minutes:
        return ""
    if minutes < 90:
        return f"about {counted(minutes if minutes < 10 else 5 * round(minutes / 5), 'minute')}"
    return f"about {counted(round(minutes / 60), 'hour')}"


def size_of(plan: Plan) -> str:
    time = duration(sum(step.minutes for step in plan.steps))
    return ", ".join(filter(None, [counted(len(plan.steps), "step"), time]))


def purpose(plan: Plan) -> str:
    goal = f"that {_AUDIENCES[plan.observer]} can learn"
    if not plan.steps:
        found = "No tested step helps with what is" if plan.remaining else "Nothing was found"
        return f"{found} at {plan.level} level or above {goal}."
    order = ", the most urgent first" if plan.steps[1:] else ""
    return (
        f"{size_of(plan)}{order}. Tested on a copy of your data, against everything at "
        f"{plan.level} level or above {goal}."
    )


def outcome(effects: Iterable[Effect], audit: Audit) -> str:
    """The least that the whole plan achieves against any of the findings."""

    def what_is_left(effect: Effect) -> tuple[int, bool]:
        return effect.after.severity.rank if effect.after else 0, not audit.rules[
            effect.rule
        ].part_of

    effect = max(effects, key=what_is_left)
    before, after = effect.before, effect.after
    if after is None or after.severity is Severity.INFO:
        return audit.rules[effect.rule].result
    if after.seen_by.rank > before.seen_by.rank:
        return "hidden from strangers, but not from friends and followers"
    if after.severity is Severity.LOW and before.severity is not Severity.LOW:
        return "only a minor trace is left"
    if after.severity.rank < before.severity.rank:
        return f"down from {before.severity} to {after.severity}"
    return f"still {after.severity}"


def closing_sections(audit: Audit, with_results: bool = True) -> dict[str, list[str]]:
    """The lines that follow the steps, by heading."""
    if not (plan := audit.plan):
        return {}
    by_topic = defaultdict(list)
    for step in plan.steps if with_results else ():
        for effect in step.effects:
            by_topic[topic_title(effect.rule, audit)].append(effect)
    left = [f.summary for topic in topics_of(audit, plan.remaining) for f in topic.main]
    afterwards = [_AFTERWARDS, _ALREADY_OUT] if posted_accounts(audit) else [_CHECK_COPIES]
    sections = {
        "From now on": [f"{habit.action} {habit.how}" for habit in plan.habits],
        "What the steps achieved on the copy": [
            f"{title}: {outcome(effects, audit)}." for title, effects in by_topic.items()
        ],
        "What remains": [*([_NO_WAY] if left else []), *left, *plan.caveats],
        "Did it work?": afterwards if plan.steps else [],
    }
    return {title: lines for title, lines in sections.items() if lines}


def plan_notes(audit: Audit) -> list[str]:
    has_lists = audit.plan and any(step.records for step in audit.plan.steps)
    return [HOW_TO_REVEAL] if has_lists and audit.masked else []


def tested(topic: ReportTopic, audit: Audit) -> str:
    effects = (r.effect for finding in topic.findings for r in finding.remedies if r.effect)
    rest = "" if all(map(_is_planned, topic.main)) else " The plan leaves the lesser ones alone."
    return f"Tested on a copy of your data: {outcome(effects, audit)}.{rest}"


def first_advice(topics: list[ReportTopic]) -> list[str]:
    """For an audit without steps: what to do about its most urgent findings."""
    leads = (topic.lead for topic in topics if topic.tier is not Tier.NOTE)
    return [*dict.fromkeys(line for lead in leads for line in advice(lead)[:1])][:_TOPICS_NAMED]


def advice(finding: AuditFinding) -> list[str]:
    """The untested lines: first the fix for what is posted, then habits."""
    return [remedy.action for remedy in finding.remedies if not remedy.effect]


def topic_advice(topic: ReportTopic) -> list[str]:
    """Each line once. Tested steps stand in for the findings' own fixes."""
    unplanned = () if any(map(_is_planned, topic.findings)) else topic.main
    fixes = [
        line
        for finding in unplanned[: 1 if topic.is_sketch else None]
        for line in advice(finding)[:1]
    ]
    habits = dict.fromkeys(line for finding in topic.main for line in advice(finding)[1:])
    return [*dict.fromkeys([*fixes, *[*habits][:_HABITS_SHOWN]])]


def own_fix(finding: AuditFinding, topic: ReportTopic) -> list[str]:
    """For a finding that neither the plan nor the topic's advice deals with."""
    if finding.severity is Severity.INFO or _is_planned(finding) or finding in topic.parts:
        return []
    return [line for line in advice(finding)[:1] if line not in topic_advice(topic)]


def _is_planned(finding: AuditFinding) -> bool:
    return any(remedy.effect for remedy in finding.remedies)


def _gain(step: Step, audit: Audit) -> str:
    titles = [
        *dict.fromkeys(lowered(whole_rule(effect.rule, audit).title) for effect in step.effects)
    ]
    if len(titles) > _TOPICS_NAMED:
        titles[_TOPICS_NAMED - 1 :] = ["and more"]
    return f"Helps to hide: {'; '.join(titles)}." if titles else ""


def _tips(step: Step, audit: Audit) -> tuple[str, ...]:
    tips = []
    if len(step.records) >= _WORTH_A_TOOL and (tool := tool_for(step, audit)):
        tips.append(f"To delete them in one go: `privaudit plan --for {tool} -o PATH`")
    return (*tips, *step.tips)
