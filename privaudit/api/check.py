"""Scans, then judges the audit by a level, a policy and a baseline."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from privaudit.analyzers.engine import analyze
from privaudit.api.case import open_case
from privaudit.api.plugins import load_plugins
from privaudit.api.scan import audit_of
from privaudit.files import Output, refuse_to_overwrite
from privaudit.gate.baseline import (
    Baseline,
    BaselineFinding,
    baseline_of,
    load_baseline,
    save_baseline,
)
from privaudit.gate.policy import Policy, load_policy
from privaudit.model.audit import Audit, Verdict
from privaudit.model.errors import UsageError
from privaudit.model.levels import Observer, Severity
from privaudit.model.progress import Progress, silent
from privaudit.model.wording import counted
from privaudit.request import AnyPath, Options, Paths, as_paths, choice


def check(
    paths: Paths,
    *,
    observer: Observer | str | None = None,
    fail_on: Severity | str | None = None,
    policy: AnyPath | None = None,
    baseline: AnyPath | None = None,
    write_baseline: AnyPath | None = None,
    force: bool = False,
    progress: Progress = silent,
    **options: Any,
) -> Verdict:
    """`observer` and `fail_on` override the policy's. `options` are those of `scan`."""
    paths = as_paths(paths)
    if options.get("draft") is not None and (baseline or write_baseline):
        raise UsageError("A baseline cannot tell one draft from another. Check the draft alone.")
    rules = Policy()
    if policy is not None:
        rules = load_policy(Path(policy), load_plugins(options.get("plugins", ())).rules)
    if observer is not None:
        rules = replace(rules, observer=choice(Observer, observer, "--observer"))
    if fail_on is not None:
        rules = replace(rules, fail_on=choice(Severity, fail_on, "--fail-on"))
    accepted = baseline_of(()) if baseline is None else load_baseline(Path(baseline))
    if write_baseline is not None:
        inputs = [*paths, *Options(**options).inputs, *as_paths(policy or ())]
        refuse_to_overwrite(Path(write_baseline), inputs, Output.BASELINE, force=True)
    with open_case(paths, Options(**options, plan=False), progress) as case:
        analysis = analyze(case.everything, case.plugins.analyzers, progress)
        audit = audit_of(case, analysis, progress)
    known = case.plugins.rules
    candidates = [BaselineFinding(f, known[f.rule], case.fingerprinter) for f in analysis.findings]
    if write_baseline is not None:
        accepted = baseline_of(candidates)
        is_update = (
            baseline is not None and Path(baseline).resolve() == Path(write_baseline).resolve()
        )
        if not (force or is_update):
            _refuse_to_lose(Path(write_baseline), candidates)
        save_baseline(accepted, Path(write_baseline))
    return _judged(audit, rules, [accepted.accepts(candidate) for candidate in candidates])


def _refuse_to_lose(path: Path, candidates: list[BaselineFinding]) -> None:
    """A baseline is rewritten unasked only if all that it accepts is still found."""
    if not path.is_file() or not path.stat().st_size:
        return
    old = load_baseline(path)
    singles = (Baseline(old.version, (entry,)) for entry in old.accepted)
    prints = {candidate.entry().fingerprint for candidate in candidates}
    lost = sum(
        single.accepted[0].fingerprint not in prints and not any(map(single.accepts, candidates))
        for single in singles
    )
    if lost:
        raise UsageError(
            f"The baseline accepts {counted(lost, 'finding')} that this check did not make. "
            "Choose another name, or pass --force to replace it."
        )


def _judged(audit: Audit, policy: Policy, are_accepted: list[bool]) -> Verdict:
    failing, accepted, ignored = [], 0, 0
    for finding, is_accepted in zip(audit.findings, are_accepted, strict=True):
        if finding.seen_by.rank > policy.observer.rank:
            continue
        if (level := policy.rules.get(finding.rule, policy.fail_on)) is None:
            ignored += 1
        elif finding.severity.rank >= level.rank and is_accepted:
            accepted += 1
        elif finding.severity.rank >= level.rank:
            failing.append(finding)
    return Verdict(
        audit=audit,
        observer=policy.observer,
        fail_on=policy.fail_on,
        levels=dict(policy.rules),
        failing=tuple(failing),
        accepted=accepted,
        ignored=ignored,
    )
