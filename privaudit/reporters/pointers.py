"""Says which post or file is meant, in terms that the owner can find in the app."""

from datetime import datetime, timedelta, timezone
from itertools import islice

from privaudit.model.actions import RecordKind
from privaudit.model.audit import AuditFinding, Pointer

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def local_time(pointer: Pointer) -> datetime | None:
    """On the owner's clock or, if the export gives no hint of it, on this computer's."""
    if not pointer.time:
        return None
    zone = None if pointer.utc_offset is None else timezone(timedelta(seconds=pointer.utc_offset))
    try:
        return datetime.fromisoformat(pointer.time).astimezone(zone)
    except (ValueError, OverflowError, OSError):
        return None


def when(pointer: Pointer) -> str:
    if (time := local_time(pointer)) is None:
        return ""
    day = f"{time.day} {_MONTHS[time.month - 1]} {time.year}"
    return f"{day}, {time:%H:%M}" if pointer.has_hour else day


def what(pointer: Pointer) -> str:
    """Its kind, with its name if that is one that the owner would know."""
    if pointer.kind is None:
        return pointer.member or ("" if pointer.url else pointer.record)
    if pointer.kind.is_item:
        return f"{pointer.kind} {pointer.member}".strip()
    where = "in the export" if pointer.kind is RecordKind.HOLDING else pointer.kind
    return f"{where}: {pointer.record.replace('_', ' ')}"


def link(pointer: Pointer) -> str:
    return pointer.url if pointer.url.startswith("https://") else ""


def remarks(pointer: Pointer) -> list[str]:
    """Its first words and the telling part, if revealed, and what else to do to it."""
    words = "" if pointer.words in ("", pointer.quote) else f"“{pointer.words}”"
    quote = pointer.quote and f"Found: “{pointer.quote}”"
    return [each for each in (words, quote, pointer.also) if each]


def first_records(finding: AuditFinding, most: int) -> tuple[list[Pointer], int]:
    """The first few records behind a finding, each once, and how many others there are."""
    by_record: dict[str, Pointer] = {}
    for pointer in finding.evidence:
        by_record.setdefault(pointer.key, pointer)
    # An audit from 0.1.0 counts more evidence than it holds.
    total = len(by_record) + finding.evidence_total - len(finding.evidence)
    shown = [*islice(by_record.values(), most)]
    return shown, total - len(shown)


def pointer_text(pointer: Pointer) -> str:
    parts = (when(pointer), what(pointer), link(pointer), *remarks(pointer))
    return " · ".join(filter(None, parts))
