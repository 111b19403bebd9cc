"""What the findings about words and pictures point at, in all that the export holds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product

from privaudit.analyzers.common.passages import PASSAGE_KINDS, passages
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.engine import handed_to
from privaudit.model.actions import RecordKind
from privaudit.model.findings import Evidence
from privaudit.model.levels import Severity
from privaudit.model.records import Box
from privaudit.remedies.scrub.words import WORD, plain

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
    for item in _evidence(scene, analyzers):
        key = item.account, item.record
        if item.box:
            marks.boxes[key].append(item.box)
        if item.span and item.kind is not RecordKind.PROFILE:
            marks.spans[key].append(item.span)
        if item.value:
            start, end = item.span or (0, None)
            marks.values.update(_as_written(item.value, text[start:end]) for text in texts[key])
    marks.values.discard("")
    return marks


def _evidence(scene: Scene, analyzers: Sequence[Analyzer]) -> Iterator[Evidence]:
    """Of each account alone and in full: a public finding omits what only friends can read."""
    for account, analyzer in product(scene.accounts, analyzers):
        if {*analyzer.needs} & {*PASSAGE_KINDS} - {"profile"}:
            alone = handed_to(analyzer, replace(scene, accounts=(account,), companions=()))
            with suppress(Skip):
                shown = (f for f in analyzer.run(alone) if f.severity is not Severity.INFO)
                yield from (item for finding in shown for item in finding.evidence)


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
