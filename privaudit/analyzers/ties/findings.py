"""Puts the tie with each companion, and the people tagged in check-ins, into words."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.common.localtime import HOUR
from privaudit.analyzers.common.sources import removal_advice
from privaudit.analyzers.ties.infer import Tie, tagged_checkins, tie_between
from privaudit.analyzers.ties.intentions import occasions
from privaudit.analyzers.ties.rules import COLOCATION, COMPANIONS
from privaudit.analyzers.ties.traces import trace_of
from privaudit.model.account import Account
from privaudit.model.charts import Bar, Bars
from privaudit.model.findings import Evidence, Finding
from privaudit.model.levels import Confidence, Severity
from privaudit.model.wording import counted, listed

LEAST_SCORE = {Severity.HIGH: 0.75, Severity.MEDIUM: 0.4, Severity.LOW: 0.2, Severity.INFO: 0.0}
_CONFIDENCE = {Severity.HIGH: Confidence.HIGH, Severity.MEDIUM: Confidence.MEDIUM}
_NAMED = 3
_CHARTED = 8
_REGULAR = 3


def severity_of(tie: Tie) -> Severity:
    return next(level for level, least in LEAST_SCORE.items() if tie.score >= least)


def colocation_finding(accounts: Sequence[Account], companion: Account) -> Finding:
    """The tie of the owner's highest-scoring account. Others above info add their evidence."""
    results = [(account, tie_between(account, companion)) for account in accounts]
    ties = [(account, tie) for account, tie in results if isinstance(tie, Tie)]
    ties.sort(key=lambda pair: -pair[1].score)
    nothing = Finding(
        rule=COLOCATION.id,
        severity=Severity.INFO,
        confidence=Confidence.LOW,
        accounts=(*(account.id for account in accounts), companion.id),
        summary="",
        advice=(),
        measures={"score": 0.0, "false_match_rate": 1.0, "days": 0, "compared": bool(ties)},
    )
    if not ties:
        located = [result for result in results if len(trace_of(result[0]).prints)] or results
        reason = next(why.reason for _, why in located if isinstance(why, NothingToCompare))
        summary = f"Could not compare you with your companion ({companion.id}): {reason}."
        return replace(nothing, summary=f"{summary} This does not mean that nothing links you.")
    owner, best = ties[0]
    caveat = _caveat([*accounts, companion])
    if not best.score:
        summary = f"No position puts you and your companion ({companion.id}) together."
        return replace(
            nothing, summary=f"{summary} Tags, text and faces were not compared.{caveat}"
        )
    telling = [ties[0], *(pair for pair in ties[1:] if severity_of(pair[1]) is not Severity.INFO)]
    severity, met = severity_of(best), best.meetings.nearest.met
    days, places = (len(np.unique(column[met])) for column in (best.trace.day, best.trace.place))
    kinds = occasions(best.trace, best.meetings.mine)
    return Finding(
        rule=COLOCATION.id,
        severity=severity,
        confidence=_CONFIDENCE.get(severity, Confidence.LOW),
        accounts=(*(account.id for account, _ in telling), companion.id),
        summary=(
            f"{owner.label} puts you and your companion ({companion.id}) in the same place within "
            f"an hour on {counted(days, 'day')}, at {counted(places, 'place')}. {_verdict(best)}"
            f"{caveat}"
        ),
        advice=(
            " ".join(removal_advice(account, tie.moments.records()) for account, tie in telling),
            "When you meet, neither of you should post, check in or record a route.",
        ),
        evidence=tuple(item for who, tie in telling for item in tie.moments.evidence(who.id)),
        measures={
            "score": round(best.score, 6),
            "false_match_rate": best.false_match_rate,
            "days": days,
            "places": places,
            "compared": True,
        },
        charts=(Bars("Kinds of occasion", tuple(Bar(*kind) for kind in kinds), "meetings"),),
    )


def _verdict(tie: Tie) -> str:
    if tie.meetings.only_in_passing:
        return "Your separate habits explain that, as they would for strangers who commute."
    strangers = f"Of strangers who cross paths, about {max(tie.false_match_rate, 0.01):.0%}"
    if severity_of(tie) is Severity.INFO:
        return f"{strangers} look this close, so it would tell only someone who already suspects."
    if severity_of(tie) is Severity.HIGH:
        return "Strangers seldom match this well, so you very likely know each other."
    if severity_of(tie) is Severity.LOW:
        return f"{strangers} match this well, so it is only a hint that you know each other."
    return f"{strangers} match this well, so it suggests that you know each other."


def _caveat(accounts: Sequence[Account]) -> str:
    if any((trace_of(account).prints.slack > HOUR).any() for account in accounts):
        return " Some times have no time zone, so meetings may have been missed."
    return ""


def companions_finding(account: Account) -> Finding | None:
    tagged = tagged_checkins(account)
    if not tagged:
        return None
    posts = {post.id: post for _, theirs in tagged for post in theirs[::-1]}
    shown = {f"person{number}": pair for number, pair in enumerate(tagged[:_CHARTED])}
    rows = _rows_by_record(account)
    closest = [
        f"{{{slot}}} ({len(theirs)}{_mostly(account, [rows.get(post.id) for post in theirs])})"
        for slot, (_, theirs) in [*shown.items()][:_NAMED]
    ]
    bars = tuple(Bar(f"{{{slot}}}", len(theirs)) for slot, (_, theirs) in shown.items())
    return Finding(
        rule=COMPANIONS.id,
        severity=Severity.LOW if len(tagged[0][1]) >= _REGULAR else Severity.INFO,
        confidence=Confidence.HIGH,
        accounts=(account.id,),
        summary=(
            f"You tagged {counted(len(tagged), 'person', 'people')} in "
            f"{counted(len(posts), 'check-in')}{', most often' if len(tagged) > _NAMED else ':'} "
            f"{listed(closest)}."
        ),
        advice=(
            f"Remove the people tags from {counted(len(posts), 'check-in')} in {account.label}, "
            "so that they no longer show who you go out with.",
        ),
        evidence=tuple(Evidence.of(account.id, post) for post in posts.values()),
        measures={"people": len(tagged), "posts": len(posts)},
        slots={slot: person for slot, (person, _) in shown.items()},
        charts=(Bars("Who is tagged most", bars, "check-ins"),),
    )


def _rows_by_record(account: Account) -> dict[str, int]:
    """The row of the trace for each record that has one."""
    prints = trace_of(account).prints
    bursts = zip(prints.first_source.tolist(), prints.source_count.tolist(), strict=True)
    return {
        record.id: row
        for row, (first, count) in enumerate(bursts)
        for record in prints.sources[first : first + count]
    }


def _mostly(account: Account, moments: list[int | None]) -> str:
    """Such as ", mostly weekday lunches". Empty if none of the check-ins has a position."""
    rows = np.array([row for row in moments if row is not None], np.intp)
    if not len(rows):
        return ""
    kind, count = occasions(trace_of(account), rows)[0]
    return f", {'mostly' if 2 * count > len(moments) else 'such as'} {kind}"
