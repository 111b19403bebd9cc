"""Loads the files in languages/. The head of en.toml explains their format."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache, cached_property
from importlib.resources import files
from itertools import count
from math import log
from typing import Any

import msgspec

from privaudit.analyzers.about.claims import Kind
from privaudit.analyzers.about.reading.phrases import PhraseIndex, key_of, listed_terms, unaccented

FOLDER = files("privaudit.analyzers.about") / "languages"
NUMBER = "@number"
"""The list to which every run of digits belongs."""
FIRST_NAME = "@first_name"
"""The list that every language takes from world.toml."""
RARE = 10**6
"""The rank of a word that is not among a language's frequent ones."""

_LINE = re.compile(
    r"(?P<flags>(?:[?+~*%] )*)(?P<left>.*?)<(?P<anchor>[\w@][^<>]*)>(?P<right>.*?)"
    r"(?: && (?P<needs>.*?))?(?: &&& (?P<nearby>.*?))?(?: !! (?P<unless>.*))?"
)
_WHOLE_WORDS = r"(?<![^\W\d])(?:%s)(?!\w)"
_MACRO = re.compile(r"\{(=?)([a-z_]+)\}")


class TextKind(IntEnum):
    """Where words stand. Each has the patterns of those before it, and looser ones."""

    LONG = 0
    SHORT = 1
    BIO = 2


class Pattern:
    """One line of a language file. Each part is compiled only once a text gets as far as it."""

    def __init__(self, kind: Kind, line: str, language: "Language") -> None:
        if not (parts := _LINE.fullmatch(line)):
            raise ValueError(f"{language.code}.toml: no <key word> in: {line}")
        flags = parts["flags"]
        self.kind = kind
        self.sure = "?" not in flags
        self.needs_writer = "+" in flags
        self.needs_nobody_else = "~" in flags
        self.needs_note = "%" in flags
        self.setting = TextKind.BIO if "*" in flags else TextKind(self.needs_note)
        self.anchors = parts["anchor"].split("|")
        self._parts = parts
        self._language = language

    def _compiled(self, part: str, form: str = _WHOLE_WORDS) -> re.Pattern[str] | None:
        return self._language.compile(form % source) if (source := self._parts[part]) else None

    @cached_property
    def left(self) -> re.Pattern[str] | None:
        return self._compiled("left", r"(?<!\w)(?:%s)\Z")

    @cached_property
    def right(self) -> re.Pattern[str] | None:
        return self._compiled("right", r"(?:%s)(?!\w)")

    @cached_property
    def needs(self) -> re.Pattern[str] | None:
        return self._compiled("needs")

    @cached_property
    def nearby(self) -> re.Pattern[str] | None:
        return self._compiled("nearby")

    @cached_property
    def unless(self) -> re.Pattern[str] | None:
        return self._compiled("unless")


class Language:
    def __init__(self, code: str, data: Mapping[str, Any]) -> None:
        self.code = code
        self.common = frozenset(key_of(data["common"]).split())
        self.countries = frozenset(data["countries"].split())
        self.rarest_plain_word: int = data["rarest_plain_word"]
        self._data = data
        self._by_anchor: dict[TextKind, dict[str, list[Pattern]]] = {}
        self._guards: dict[str, re.Pattern[str]] = {}

    def compile(self, source: str) -> re.Pattern[str]:
        return re.compile(unaccented(self._expand(source)), re.IGNORECASE)

    @cached_property
    def unreal(self) -> re.Pattern[str]:
        """The one guard that keeps its accents: "hätte" is a wish and "hatte" a fact."""
        return re.compile(_WHOLE_WORDS % self._data["guards"]["unreal"], re.IGNORECASE)

    def _expand(self, source: str) -> str:
        def replace(macro: re.Match[str]) -> str:
            group = "?P<value>" if macro[1] else "?:"
            return f"({group}{self._expand(self._data['macros'][macro[2]])})"

        return _MACRO.sub(replace, source)

    def guard(self, name: str) -> re.Pattern[str]:
        if name not in self._guards:
            self._guards[name] = self.compile(_WHOLE_WORDS % self._data["guards"][name])
        return self._guards[name]

    @cached_property
    def patterns(self) -> list[Pattern]:
        return [
            Pattern(Kind(kind), line, self)
            for kind, lines in self._data["patterns"].items()
            for line in lines.strip().splitlines()
        ]

    def by_anchor(self, setting: TextKind) -> dict[str, list[Pattern]]:
        """The patterns that apply in a setting, by their key word or list."""
        if setting not in self._by_anchor:
            grouped = defaultdict(list)
            for pattern in self.patterns:
                for anchor in pattern.anchors if pattern.setting <= setting else ():
                    grouped[anchor].append(pattern)
            self._by_anchor[setting] = dict(grouped)
        return self._by_anchor[setting]

    @cached_property
    def anchors(self) -> PhraseIndex[tuple[str, str]]:
        """Each key word's label, and how the patterns refer to it."""
        index: PhraseIndex[tuple[str, str]] = PhraseIndex()
        for anchor in self.by_anchor(TextKind.BIO):
            terms = self.terms(anchor[1:]) if anchor[0] == "@" else [("", key_of(anchor))]
            for label, key in terms:
                index.add(key, (label, anchor))
        return index

    def terms(self, name: str) -> Iterator[tuple[str, str]]:
        """The label and key of each term in a list, and of its inflected forms."""
        endings = self._data["endings"].get(name, {})
        for label, term in listed_terms(self._data["lists"].get(name, "")):
            key = key_of(term)
            yield label, key
            for ending, other in endings.items():
                if key.endswith(ending):
                    yield label, key.removesuffix(ending) + other

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Frequent words by their place in the order of frequency."""
        return dict(zip(_frequent().get(self.code, "").split(), count()))


@cache
def _frequent() -> dict[str, str]:
    return msgspec.json.decode((FOLDER / "frequent.json").read_bytes(), type=dict[str, str])


@cache
def languages() -> tuple[Language, ...]:
    """English first: it is the guess for a text that has no common word."""
    paths = {path.name.removesuffix(".toml"): path for path in FOLDER.iterdir()}
    codes = sorted((code for code in paths if code.isalpha()), key=lambda c: (c != "en", c))
    return tuple(Language(code, tomllib.loads(paths[code].read_text("utf-8"))) for code in codes)


def language_of(words: list[str]) -> Language:
    """The one with most of the common words, or else the one in which the words are least rare."""
    counts = [len(language.common.intersection(words)) for language in languages()]
    most = max(counts)
    level = [language for language, n in zip(languages(), counts, strict=True) if n >= most - 1]
    if len(level) == 1:
        return level[0]
    return min(level, key=lambda each: sum(log(each.ranks.get(w, RARE) + 1) for w in words[:20]))


def rank_of(word: str) -> int:
    """How frequent a word is in the language where it is most so; 0 is the most frequent."""
    return min(language.ranks.get(word, RARE) for language in languages())
