"""Writes accounts as exports, and reads what `privaudit.scan` says of each pair."""

import csv
import tempfile
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

import privaudit
from privaudit.model.account import Account
from privaudit.model.audit import AuditFinding
from privaudit.model.records import PUBLIC, Post

Told = dict[str, AuditFinding]
"""A pair's findings, by rule."""


def writing(texts: Sequence[str]) -> Account:
    """Undated, so that only the words can match."""
    return Account.of(
        "a1", "csv", (Post(str(n), PUBLIC, None, text=t) for n, t in enumerate(texts))
    )


def _row(post: Post) -> list[object]:
    time = datetime.fromtimestamp(post.time, UTC).isoformat(timespec="minutes") if post.time else ""
    position = (post.place.lat, post.place.lon) if post.place else ("", "")
    return [time, *position, post.text, "public"]


def scanned(accounts: Mapping[Hashable, Account]) -> dict[frozenset[Hashable], Told]:
    """One scan of them all, by the keys of each pair."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number:04}.csv") for number in range(len(accounts))]
        for path, account in zip(paths, accounts.values(), strict=True):
            with path.open("w", encoding="utf-8", newline="") as stream:
                header = ["time", "lat", "lon", "text", "audience"]
                csv.writer(stream).writerows([header, *map(_row, account.posts)])
        audit = privaudit.scan(paths, plan=False)
    key_of = dict(zip((account.id for account in audit.accounts), accounts, strict=True))
    told: dict[frozenset[Hashable], Told] = defaultdict(dict)
    for finding in reversed(audit.findings):
        if finding.rule.startswith("link.") and len(finding.accounts) == 2:
            told[frozenset(map(key_of.get, finding.accounts))][finding.rule] = finding
    return told


def share_rated(pairs: Sequence[Told], at_most: float, measure: str = "false_match_rate") -> float:
    return float(np.mean([told["link.combined"].measures[measure] <= at_most for told in pairs]))
