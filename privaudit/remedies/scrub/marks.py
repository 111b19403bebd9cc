"""What the findings about words and pictures point at, in all that the export holds."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product

from privaudit.analyzers.common.passages import PASSAGE_KINDS, passages
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.engine import handed_to
from privaudit.model.actions import RecordKind
from privaudit.model.findings import Evidence, Finding
from privaudit.model.levels import Severity
from privaudit.model.records import Box
from privaudit.remedies.scrub.words import WORD, plain

_DIGIT = re.compile(r"\d")

RecordKey = tuple[str, str]
"""The id of an account, and of a record in it."""


@dataclass
class Marks:
    spans: defaultdict[RecordKey, list[tuple[int, int]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    boxes: defaultdict[RecordKey, list[Box]] = field(default_factory=lambda: defaultdict(list))
    values: set[str] = field(default_factory=set)
    """As they were written. What is the owner's in one post is theirs in every post."""


def marks_in(scene: Scene, analyzers: Sequence[Analyzer]) -> Marks:
    marks = Marks()
    texts = defaultdict(list)
    for account in scene.accounts:
        for passage in passages(account):
            texts[account.id, Evidence.of(account.id, passage.record).record].append(passage.text)
    for finding in _findings(scene, analyzers):
        is_harmless = finding.severity is Severity.INFO
        for item in finding.evidence:
            key = item.account, item.record
            # Somebody else's address or number tells nothing of the owner, and goes too.
            is_unwanted = not is_harmless or _DIGIT.search(item.value)
            if is_unwanted and item.span and item.kind is not RecordKind.PROFILE:
                marks.spans[key].append(item.span)
            if item.box and not is_harmless:
                marks.boxes[key].append(item.box)
            if item.value and not is_harmless:
                start, end = item.span or (0, None)
                marks.values.update(_as_written(item.value, t[start:end]) for t in texts[key])
    marks.values.discard("")
    return marks


def _findings(scene: Scene, analyzers: Sequence[Analyzer]) -> Iterator[Finding]:
    """Of each account alone and in full: a public finding omits what only friends can read."""
    for account, analyzer in product(scene.accounts, analyzers):
        if {*analyzer.needs} & {*PASSAGE_KINDS} - {"profile"}:
            alone = handed_to(analyzer, replace(scene, accounts=(account,), companions=()))
            with suppress(Skip):
                yield from analyzer.run(alone)


def _as_written(value: str, text: str) -> str:
    """The words of `text` that spell the value, which may be squeezed into one. Empty if none."""
    wanted = "".join(map(plain, WORD.findall(value)))
    words = list(WORD.finditer(text))
    for at, first in enumerate(words):
        joined = ""
        for last in words[at : at + len(wanted)]:
            if not wanted.startswith(joined := joined + plain(last[0])):
                break
            if joined == wanted:
                return text[first.start() : last.end()]
    return ""
