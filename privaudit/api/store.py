"""Saves, loads and forgets audits."""

from pathlib import Path

import msgspec

from privaudit.files import read_named, state_folder, write_private
from privaudit.model.audit import SCHEMA, Audit, Comparison
from privaudit.model.errors import InputError, UsageError
from privaudit.model.filenames import masked_path
from privaudit.request import AnyPath

LATEST_AUDIT = "latest-audit.json"
PREVIOUS_AUDIT = "previous-audit.json"
LATEST_REPORT = "latest-report.html"
LABELS = "labels.json"


class _Versioned(msgspec.Struct):
    schema: int


def save_audit(audit: Audit, path: AnyPath | None = None) -> Path:
    """Write the audit, owner-only. Without a path it becomes the latest."""
    target = state_folder() / LATEST_AUDIT if path is None else Path(path)
    write_private(target, msgspec.json.encode(audit))
    if path is None:
        # It shows the audit that was just replaced, perhaps with its values revealed.
        (state_folder() / LATEST_REPORT).unlink(missing_ok=True)
    return target


def save_previous(since_last: Comparison | None) -> None:
    """Keep the audit that the latest replaced, for `compare`, if it is of the same accounts."""
    path = state_folder() / PREVIOUS_AUDIT
    if since_last is None:
        path.unlink(missing_ok=True)
        return
    # Scanning one export twice must not lose the audit from before the clean-up.
    before, after = (
        [a.counts for a in each.accounts] for each in (since_last.before, since_last.after)
    )
    if before != after or since_last.fixed or since_last.new or not path.exists():
        save_audit(since_last.before, path)


def load_audit(path: AnyPath | None = None) -> Audit:
    """Read a saved audit, or the output of `scan --json`. Without a path, the latest."""
    source = state_folder() / LATEST_AUDIT if path is None else Path(path)
    name = masked_path(source.name)
    if path is None and not source.exists():
        raise InputError(
            "No audit is saved. Run `privaudit scan EXPORT` or `privaudit demo` first."
        )
    try:
        text = read_named(source, "audit")
        if (schema := msgspec.json.decode(text, type=_Versioned).schema) != SCHEMA:
            raise InputError(
                f"{name} has format version {schema}, and this privaudit reads version {SCHEMA}. "
                "Upgrade privaudit."
            )
        return msgspec.json.decode(text, type=Audit)
    except UsageError as fault:
        raise InputError(str(fault)) from None
    except (msgspec.DecodeError, RecursionError):
        raise InputError(
            f"{name} is not an audit, or is damaged. Run `privaudit scan EXPORT` to make one."
        ) from None


def forget() -> list[str]:
    """Delete what privaudit saved of its own accord, and return the files' names."""
    folder = state_folder()
    saved = [folder / name for name in (LATEST_AUDIT, PREVIOUS_AUDIT, LATEST_REPORT, LABELS)]
    found = [path for path in (*saved, *folder.glob(".privaudit-*")) if path.exists()]
    try:
        for path in found:
            path.unlink()
        # Even an empty folder would show that the tool has been used.
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    except OSError as fault:
        raise UsageError(
            f"Could not delete what is saved: {fault.strerror}. Check the folder's permissions."
        ) from None
    return [path.name for path in found]
