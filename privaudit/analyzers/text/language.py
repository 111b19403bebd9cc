"""Loads the files in `languages/`: the cues and statements of each language."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec

from privaudit.analyzers.text.detector import Detector, Hit, Topic
from privaudit.analyzers.text.normalising import normalised

_FOLDER = Path(__file__).with_name("languages")
_SHARED = "any"
_FRAGMENT = re.compile(r"\{([a-z_]+)\}")
_BEFORE, _AROUND = 60, 120
# These are worth hiding even inside a wish or a joke.
_TOLD_IN_ANY_MOOD = (Topic.EMAIL, Topic.ADDRESS, Topic.POSITION, Topic.HANDLE, Topic.PHONE)


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    topic: Topic
    words: str
    patterns: tuple[str, ...]
    digits: int = 0
    also: str = ""
    near: str = ""
    cue: str = ""
    unless: str = ""


class Phrasebook(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    code: str = ""
    """Empty for forms that are known without reading a language."""
    name: str = ""
    familiar_share: float = 0.8
    """A text is in it if this share of its words is frequent there. Close relatives need more."""
    fragments: dict[str, str] = {}
    cues: dict[str, str] = {}
    statements: tuple[_Entry, ...] = ()

    def expanded(self, pattern: str) -> str:
        def fragment(match: re.Match[str]) -> str:
            known = self.fragments if match[1] in self.fragments else languages()[_SHARED].fragments
            return self.expanded(known[match[1]])

        return _FRAGMENT.sub(fragment, pattern)


@cache
def languages() -> dict[str, Phrasebook]:
    paths = sorted(_FOLDER.glob("*.toml"))
    return {p.stem: msgspec.convert(tomllib.loads(p.read_text("utf-8")), Phrasebook) for p in paths}


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # With ASCII, a number or address that touches a script without spaces still has its edges.
    return re.compile(normalised(pattern), re.IGNORECASE | re.ASCII)


@cache
def cue(name: str) -> re.Pattern[str]:
    """Matches that cue in any language."""
    known = (each.expanded(each.cues[name]) for each in languages().values() if name in each.cues)
    return _compiled("|".join(known))


def is_before(name: str, text: str, start: int, reach: int = _BEFORE) -> bool:
    return bool(cue(name).search(text, max(0, start - reach), start))


def is_near(name: str, text: str, start: int, end: int, reach: int) -> bool:
    """Whether a cue stands shortly before a span, or just after it."""
    return is_before(name, text, start, reach) or bool(
        cue(name).search(text, end, end + reach // 2)
    )


@dataclass(frozen=True)
class StatementForm:
    """One way of saying something. Its patterns are compiled once a text has one of its words."""

    language: Phrasebook
    entry: _Entry

    @property
    def detector(self) -> Detector:
        entry, expanded = self.entry, self.language.expanded
        words, also = (tuple(normalised(expanded(w)).split()) for w in (entry.words, entry.also))
        return Detector(self.find, words, entry.digits, also)

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [*map(self._pattern, self.entry.patterns)]

    def _pattern(self, written: str) -> re.Pattern[str]:
        return _compiled(self.language.expanded(written))

    def find(self, text: str) -> Iterator[Hit]:
        for pattern in self._patterns:
            for match in pattern.finditer(text):
                if self._holds(text, *match.span()):
                    part = "value" if "value" in pattern.groupindex else 0
                    yield Hit(self.entry.topic, *match.span(part))

    def _holds(self, text: str, start: int, end: int) -> bool:
        entry, before = self.entry, max(0, start - _BEFORE)
        if entry.unless and self._pattern(entry.unless).search(text, before, start):
            return False
        if entry.topic not in _TOLD_IN_ANY_MOOD and is_before("unreal", text, start):
            return False
        if entry.cue and not is_near(entry.cue, text, start, end, _BEFORE):
            return False
        around = max(0, start - _AROUND), end + _AROUND
        return not entry.near or bool(self._pattern(entry.near).search(text, *around))


def statements() -> Iterator[StatementForm]:
    return (
        StatementForm(each, entry) for each in languages().values() for entry in each.statements
    )
