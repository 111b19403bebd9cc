"""Joins the later stages: a case in, a masked audit out. It prints and saves nothing."""

import time

from privaudit.analyzers.engine import Analysis, analyze
from privaudit.analyzers.scores import scores
from privaudit.api.case import Case
from privaudit.mask.accounts import summarise
from privaudit.mask.findings import FindingMasker
from privaudit.mask.fingerprints import Fingerprinter
from privaudit.mask.plans import PlanMasker
from privaudit.mask.text import Masker
from privaudit.model.audit import Audit, Plan
from privaudit.model.progress import Progress
from privaudit.model.version import VERSION
from privaudit.model.wording import iso_time
from privaudit.remedies.attack import Goal
from privaudit.remedies.delays import delays
from privaudit.remedies.planner import solve


def audit_of(case: Case, progress: Progress) -> Audit:
    options, scene, rules = case.options, case.everything, case.plugins.rules
    analysis = analyze(scene, case.plugins.analyzers, progress)
    masker = FindingMasker(
        Masker(options.reveal),
        Fingerprinter((*scene.accounts, *scene.companions)),
        rules,
        frozenset(account.id for account in scene.accounts),
    )
    plan = _plan(case, analysis, masker, progress) if options.plan else None
    steps = (*plan.steps, *plan.habits) if plan else ()
    findings = tuple(masker.mask(finding, steps) for finding in analysis.findings)
    return Audit(
        version=VERSION,
        created=iso_time(time.time()),
        masked=not options.reveal,
        since=options.start.date().isoformat() if options.start else None,
        audience=options.chosen_audience,
        plugins=case.plugins.credits,
        accounts=tuple(summarise(account, masker.masker) for account in scene.accounts),
        scores=scores(analysis.findings),
        analyzers=tuple(map(masker.status, analysis.statuses)),
        findings=findings,
        plan=plan,
        rules={f.rule: rules[f.rule] for f in (*findings, *(plan.remaining if plan else ()))},
    )


def _plan(case: Case, analysis: Analysis, masker: FindingMasker, progress: Progress) -> Plan:
    goal, scene = Goal(*case.options.goal), case.everything
    solution = solve(scene, case.plugins.analyzers, analysis.findings, goal, progress=progress)
    waits = delays([*filter(goal.is_missed_by, analysis.findings)], scene)
    return PlanMasker(masker, scene.accounts).mask(solution, list(waits))
