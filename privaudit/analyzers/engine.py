"""Runs each analyzer once per observer, and gives each finding to the widest who can make it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import replace as replace_field

from msgspec.structs import replace

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.model.account import Account, WithheldError
from privaudit.model.audit import AnalyzerStatus, Status
from privaudit.model.findings import Finding, Rule
from privaudit.model.levels import Audience, Observer
from privaudit.model.memo import Token
from privaudit.model.progress import Progress, silent
from privaudit.model.records import Unread


@dataclass(frozen=True)
class Analysis:
    findings: tuple[Finding, ...]
    statuses: tuple[AnalyzerStatus, ...]
    gaps: Mapping[str, tuple[Unread, ...]]
    """What was read but could not be judged, by account."""


def seen_by(everything: Scene, observer: Observer, only: Collection[str] | None = None) -> Scene:
    """`only` keeps just those of the owner's accounts."""
    accounts = (a for a in everything.accounts if only is None or a.id in only)
    # Holding the owner's export gives no access to a companion's private records.
    companions_seen_by = Observer.CONTACTS if observer is Observer.ARCHIVE else observer
    return replace_field(
        everything,
        observer=observer,
        accounts=tuple(account.seen_by(observer) for account in accounts),
        companions=tuple(other.seen_by(companions_seen_by) for other in everything.companions),
    )


def analyze(
    everything: Scene, analyzers: Sequence[Analyzer], progress: Progress = silent
) -> Analysis:
    scenes = [seen_by(everything, observer) for observer in Observer]
    findings: list[Finding] = []
    statuses = []
    for done, analyzer in enumerate(analyzers):
        progress(f"Checking {analyzer.title.lower()}", done, len(analyzers))
        found, status, reason = _run_for_each(analyzer, scenes, handed_to(analyzer, scenes[-1]))
        findings.extend(found)
        statuses.append(AnalyzerStatus(analyzer.id, analyzer.title, status, reason))
    rules = rules_of(analyzers)
    # The sort is stable, so an analyzer's own order (the current home first) breaks ties.
    findings.sort(key=lambda f: (-f.severity.rank, f.seen_by.rank, -rules[f.rule].priority))
    working = [a for a, s in zip(analyzers, statuses, strict=True) if s.status is not Status.FAILED]
    gaps = {account.id: _gaps(account, working) for account in everything.accounts}
    return Analysis(tuple(findings), tuple(statuses), gaps)


def rules_of(analyzers: Sequence[Analyzer]) -> dict[str, Rule]:
    return {rule.id: rule for analyzer in analyzers for rule in analyzer.rules}


def handed_to(analyzer: Analyzer, scene: Scene) -> Scene:
    """Only the kinds of record that the analyzer declares."""
    return replace_field(
        scene,
        accounts=tuple(account.only(analyzer.needs) for account in scene.accounts),
        companions=tuple(account.only(analyzer.needs) for account in scene.companions),
    )


def inputs_of(analyzer: Analyzer, accounts: Iterable[Account]) -> list[Token]:
    """Equal for as long as nothing that the analyzer reads changes."""
    return [token for account in accounts for token in account.tokens(analyzer.needs)]


def _gaps(account: Account, analyzers: Sequence[Analyzer]) -> tuple[Unread, ...]:
    """Each analyzer's gaps, for the widest observer who runs into any."""
    found = []
    for analyzer in analyzers:
        for observer, audience in zip(Observer, Audience, strict=True):
            if reasons := [*analyzer.gaps(account.seen_by(observer).only(analyzer.needs))]:
                found += [Unread(analyzer.id, reason, audience) for reason in reasons]
                break
    return tuple(found)


def findings_for(
    analyzer: Analyzer, everything: Scene, narrowest: Observer, only: Collection[str] | None = None
) -> list[Finding] | None:
    """One analyzer's findings, unconfirmed, for observers up to `narrowest`. None if it fails."""
    scenes = [seen_by(everything, each, only) for each in Observer if each.rank <= narrowest.rank]
    found, status, _ = _run_for_each(analyzer, scenes, confirm_with=None)
    return None if status is Status.FAILED else found


def _run_for_each(
    analyzer: Analyzer, scenes: list[Scene], confirm_with: Scene | None
) -> tuple[list[Finding], Status, str | None]:
    kept: list[Finding] = []
    skips: dict[Observer, str] = {}
    ran = False
    failure = None
    for scene in _distinct(analyzer, scenes):
        try:
            kept.extend([*_new_findings(analyzer, scene, tuple(kept), confirm_with)])
            ran = True
        except Skip as skip:
            skips[scene.observer] = str(skip)
        except WithheldError as withheld:
            failure = f"it reads {withheld.args[0]}, which its `needs` leave out; tell its author"
        except MemoryError:
            raise
        except Exception as fault:
            # The message could quote a record.
            failure = f"stopped by an internal error ({type(fault).__name__}); please report it"
    if failure:
        return kept, Status.FAILED, failure
    if not ran:
        return kept, Status.SKIPPED, [*skips.values()][-1]
    partly = skips.get(Observer.PUBLIC)
    return kept, Status.RAN, partly and f"on what is public, {partly[:1].lower()}{partly[1:]}"


def _distinct(analyzer: Analyzer, scenes: list[Scene]) -> Iterator[Scene]:
    """Leave out the observers who see nothing more of what the analyzer reads."""
    previous = None
    for scene in scenes:
        inputs = inputs_of(analyzer, (*scene.accounts, *scene.companions))
        if analyzer.depends_on_observer or inputs != previous:
            yield handed_to(analyzer, scene)
        previous = inputs


def _new_findings(
    analyzer: Analyzer, scene: Scene, wider: tuple[Finding, ...], everything: Scene | None
) -> Iterator[Finding]:
    declared = {rule.id for rule in analyzer.rules}
    for finding in analyzer.run(scene):
        if finding.rule not in declared:
            raise LookupError(finding.rule)
        if any(_covers(analyzer, known, finding) for known in wider):
            continue
        finding = replace(finding, seen_by=scene.observer)
        if everything and scene.observer is not Observer.ARCHIVE:
            finding = replace(finding, confirmation=analyzer.confirm(finding, everything))
        yield finding


def _covers(analyzer: Analyzer, wider: Finding, narrower: Finding) -> bool:
    """A wider observer already makes this finding, and it is no less serious there."""
    return (
        wider.rule == narrower.rule
        and wider.severity.rank >= narrower.severity.rank
        and analyzer.same(wider, narrower)
        and not _has_more_items(analyzer, wider, narrower)
    )


def _has_more_items(analyzer: Analyzer, wider: Finding, narrower: Finding) -> bool:
    if not any(rule.itemised for rule in analyzer.rules if rule.id == wider.rule):
        return False
    known = {(item.account, item.record) for item in wider.evidence}
    return any((item.account, item.record) not in known for item in narrower.evidence)
