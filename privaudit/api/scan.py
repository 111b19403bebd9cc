"""Audits or inspects exports. Nothing is printed or saved."""

import time
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from privaudit.analyzers.engine import Analysis, analyze
from privaudit.analyzers.scores import scores
from privaudit.api.case import Case, open_case
from privaudit.api.plugins import load_plugins
from privaudit.importers.loading import load_exports
from privaudit.mask.accounts import summarise
from privaudit.mask.findings import FindingMasker
from privaudit.mask.identity import FINGERPRINT_VERSION, Fingerprinter
from privaudit.mask.plans import PlanMasker
from privaudit.mask.pointers import PointerMasker
from privaudit.mask.text import Masker
from privaudit.model.audit import Audit, Inspection, Plan, Revealed
from privaudit.model.progress import Progress, silent
from privaudit.model.records import FieldKind
from privaudit.model.version import VERSION
from privaudit.model.wording import iso_time
from privaudit.remedies.attack import Goal
from privaudit.remedies.planner import habits, solve
from privaudit.request import Options, Paths, as_paths


def scan(paths: Paths, *, progress: Progress = silent, **options: Any) -> Audit:
    """Audit one or more exports. `options` are the fields of `Options`."""
    with open_case(paths, Options(**options), progress) as case:
        return audit_of(case, analyze(case.everything, case.plugins.analyzers, progress), progress)


def inspect(
    paths: Paths, *, reveal: bool = False, plugins: Iterable[str] = (), progress: Progress = silent
) -> Inspection:
    """What the exports hold and what could be read, without analysis."""
    masker = Masker(reveal)
    importers = load_plugins(plugins).importers
    with load_exports(as_paths(paths), importers, progress=progress) as exports:
        names = Fingerprinter(tuple(export.account for export in exports))
        summaries = (summarise(each, masker, names.of_account(each.id)) for each in names.accounts)
        return Inspection(accounts=tuple(summaries))


def audit_of(case: Case, analysis: Analysis, progress: Progress) -> Audit:
    """Its findings are in the order of the analysis's."""
    options, scene, rules = case.options, case.everything, case.plugins.rules
    words = Masker(options.reveal, _own_names(case))
    masker = FindingMasker(words, case.fingerprinter, rules, PointerMasker(words, scene.accounts))
    plan = _plan(case, analysis, masker, progress) if options.plan else None
    steps = (*plan.steps, *plan.habits) if plan else ()
    findings = tuple(masker.mask(finding, steps) for finding in analysis.findings)
    # What an analyzer could not judge is in no one file.
    gaps = {id: [replace(gap, member="") for gap in some] for id, some in analysis.gaps.items()}
    accounts = (each.changed(unread=(*each.unread, *gaps[each.id])) for each in scene.accounts)
    audit = Audit(
        version=VERSION,
        fingerprint_version=FINGERPRINT_VERSION,
        created=iso_time(time.time()),
        masked=not options.reveal,
        since=options.start.date().isoformat() if options.start else None,
        audience=options.chosen_audience,
        plugins=case.plugins.credits,
        inputs=_inputs(case),
        companions=tuple(case.fingerprinter.of_account(each.id) for each in scene.companions),
        accounts=tuple(
            summarise(each, words, case.fingerprinter.of_account(each.id)) for each in accounts
        ),
        scores=scores(analysis.findings),
        analyzers=tuple(
            map(masker.status, analysis.statuses, (a.rules for a in case.plugins.analyzers))
        ),
        findings=findings,
        plan=plan,
        rules={f.rule: rules[f.rule] for f in (*findings, *(plan.remaining if plan else ()))},
    )
    if not options.reveal:
        return audit
    return replace(audit, revealed=Revealed(_pictures(case, audit, progress), words.stand_ins))


def _own_names(case: Case) -> Iterator[str]:
    for account in case.everything.accounts:
        yield from (*account.values(FieldKind.NAME), *account.values(FieldKind.USERNAME))
    if isinstance(me := case.everything.supplied.get("me"), str):
        yield me


def _inputs(case: Case) -> tuple[str, ...]:
    options = case.options
    looked_at = {"faces": options.faces, "picture text": options.picture_text}
    supplied = (
        f"--{name}"
        for name in ("me", "graph", "labels", "pseudonym")
        if name in case.everything.supplied
    )
    return (*(name for name, is_on in looked_at.items() if is_on), *supplied)


def _pictures(case: Case, audit: Audit, progress: Progress) -> dict[str, bytes]:
    """None for a check, which makes no page to show them in."""
    if audit.plan is None:
        return {}
    from privaudit.api.previews import previews

    listed = (record for step in audit.plan.steps if not step.at_once for record in step.records)
    marked = (pointer for f in audit.findings for pointer in f.evidence if pointer.box)
    return previews(case.exports, (*listed, *marked), progress)


def _plan(case: Case, analysis: Analysis, masker: FindingMasker, progress: Progress) -> Plan:
    goal, scene, analyzers = Goal(*case.options.goal), case.everything, case.plugins.analyzers
    solution = solve(scene, analyzers, analysis.findings, goal, progress)
    future = habits([*filter(goal.is_missed_by, analysis.findings)], analyzers, scene)
    return PlanMasker(masker, scene.accounts).mask(solution, future)
