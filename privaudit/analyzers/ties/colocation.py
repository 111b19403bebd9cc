"""Turns the ties with one companion into a finding."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from privaudit.analyzers.common.comparison import NothingToCompare
from privaudit.analyzers.common.localtime import HOUR
from privaudit.analyzers.common.sources import removal_advice
from privaudit.analyzers.ties.infer import Tie, tie_between
from privaudit.analyzers.ties.intentions import occasions
from privaudit.analyzers.ties.rules import COLOCATION
from privaudit.analyzers.ties.traces import trace_of
from privaudit.model.account import Account
from privaudit.model.charts import Bar, Bars
from privaudit.model.findings import Finding
from privaudit.model.levels import Confidence, Severity
from privaudit.model.wording import counted

LEAST_SCORE = {Severity.HIGH: 0.7, Severity.MEDIUM: 0.4, Severity.LOW: 0.2, Severity.INFO: 0.0}
_CONFIDENCE = {Severity.HIGH: Confidence.HIGH, Severity.MEDIUM: Confidence.MEDIUM}


def severity_of(tie: Tie) -> Severity:
    return next(level for level, least in LEAST_SCORE.items() if tie.score >= least)


def colocation_finding(accounts: Sequence[Account], companion: Account) -> Finding:
    """The owner's most telling account sets the score. Others that tell as well are listed."""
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
            f"{owner.label} and your companion ({companion.id}) were in the same place within an "
            f"hour on {counted(days, 'day')}, at {counted(places, 'place')}. {_verdict(best)}"
            f"{caveat}"
        ),
        advice=(
            *(
                f"{removal_advice(account, tie.moments.records())} That hides when you were with "
                f"your companion ({companion.id})."
                for account, tie in telling
            ),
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
        return "Strangers hardly ever match this well, so it shows that you know each other."
    return f"{strangers} match this well, so it suggests that you know each other."


def _caveat(accounts: Sequence[Account]) -> str:
    if any((trace_of(account).prints.slack > HOUR).any() for account in accounts):
        return " Some times have no time zone, so meetings may have been missed."
    return ""
