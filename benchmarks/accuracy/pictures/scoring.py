"""Scans pictures as a user would, and compares the findings with what the pictures hold."""

import hashlib
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import privaudit
from benchmarks.accuracy.pictures.generator import Example
from privaudit.analyzers.common.spelling import squeezed
from privaudit.media import pixels
from privaudit.model.audit import AuditFinding
from privaudit.model.levels import Severity

_ADDRESS_RULES = ("text.contact", "about.home")
RIGHT = {
    "label": (_ADDRESS_RULES, Severity.HIGH),
    "pass": (("picture.code",), Severity.HIGH),
    "badge": (("about.work",), Severity.LOW),
    "board": (("about.family", "text.school"), Severity.HIGH),
    "sign": (("about.home",), Severity.MEDIUM),
    "screenshot": (_ADDRESS_RULES, Severity.HIGH),
}
"""The rules that may tell of each kind, and from which severity. Other kinds must stay quiet."""


def findings_of(path: Path) -> list[AuditFinding]:
    """Those that rest on a part of a picture."""
    audit = privaudit.scan(path, faces=False, reveal=True, plan=False, jobs=1, cache=_cache())
    return [finding for finding in audit.findings if any(item.box for item in finding.evidence)]


def _cache() -> Path:
    """Pictures are read again only when the product's pixel code has changed."""
    sources = sorted(Path(pixels.__file__).parent.rglob("*.py"))
    code = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    return Path(tempfile.gettempdir(), f"privaudit-pictures-{os.getuid()}", code)


def scanned(example: Example, is_named: bool) -> list[AuditFinding]:
    """Posted on X, one a day, under the owner's name or under a pseudonym."""
    name = example.owner.name if is_named else "heron"
    account = {"accountId": "1", "username": "heron", "accountDisplayName": name}
    with tempfile.TemporaryDirectory() as scratch:
        media = Path(scratch, "data", "tweets_media")
        media.mkdir(parents=True)
        tweets = []
        for day, picture in enumerate(example.pictures, 1):
            (media / f"{day}-p{day}.jpg").write_bytes(picture)
            tweet = {
                "id_str": str(day),
                "created_at": f"Mon Jan {day:02d} 12:00:00 +0000 2024",
                "full_text": "Today",
                "extended_entities": {"media": [{"media_url_https": f"https://x/p{day}.jpg"}]},
            }
            tweets.append({"tweet": tweet})
        for table, items in (("account", [{"account": account}]), ("tweets", tweets)):
            script = f"window.YTD.{table}.part0 = {json.dumps(items)}"
            (media.parent / f"{table}.js").write_text(script)
        return findings_of(Path(scratch))


def is_right(example: Example, findings: Sequence[AuditFinding]) -> bool:
    """The right rule, serious enough, and with the very value. Or quiet, where that is right."""
    if example.layout.kind not in RIGHT:
        return not any(map(is_alarm, findings))
    rules, least = RIGHT[example.layout.kind]
    fitting = (f for f in findings if f.rule in rules and f.severity.rank >= least.rank)
    told = (json.dumps(finding.revealed, ensure_ascii=False) for finding in fitting)
    return any(squeezed(_value(example)) in "".join(map(squeezed, each.split())) for each in told)


def is_alarm(finding: AuditFinding) -> bool:
    return finding.severity.rank >= Severity.MEDIUM.rank


def _value(example: Example) -> str:
    owner, (kind, rows, _) = example.owner, example.layout
    if kind == "screenshot" and ("{phone}" in rows or "{email}" in rows):
        return owner.phone if "{phone}" in rows else owner.email
    values = {"pass": owner.booking, "badge": owner.employer, "board": owner.school}
    return owner.street if kind == "sign" else values.get(kind, owner.address[0])
