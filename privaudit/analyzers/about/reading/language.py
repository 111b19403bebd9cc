"""Loads the files in languages/. The head of en.toml explains their format."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec

from privaudit.analyzers.about.claims import Kind
from privaudit.analyzers.about.reading.phrases import PhraseIndex, key_of, listed_terms, unaccented

FOLDER = files("privaudit.analyzers.about") / "languages"
NUMBER = "number"
"""The list to which every run of digits belongs."""
RARE = 10**6
"""The rank of a word that is not among a language's frequent ones."""

_LINE = re.compile(
    r"(?P<flags>(?:[?+~*] )*)(?P<left>.*?)<(?P<anchor>[\w@][^<>]*)>(?P<right>.*?)"
    r"(?: && (?P<needs>.*?))?(?: &&& (?P<nearby>.*?))?(?: !! (?P<unless>.*))?"
)
_MACRO = re.compile(r"\{(=?)([a-z_]+)\}")


class Sides(NamedTuple):
    """A pattern's expressions. None matches anything."""

    left: re.Pattern[str] | None
    right: re.Pattern[str] | None
    needs: re.Pattern[str] | None
    nearby: re.Pattern[str] | None
    unless: re.Pattern[str] | None


class Pattern:
    """One line of a language file. It is compiled only once a text holds its key word."""

    def __init__(self, kind: Kind, line: str, language: "Language") -> None:
        if not (parts := _LINE.fullmatch(line)):
            raise ValueError(f"{language.code}.toml: no <key word> in: {line}")
        flags = parts["flags"]
        self.kind = kind
        self.sure = "?" not in flags
        self.needs_writer = "+" in flags
        self.needs_nobody_else = "~" in flags
        self.needs_bio = "*" in flags
        self.anchors = parts["anchor"].split("|")
        self._parts = parts
        self._language = language

    @cached_property
    def sides(self) -> Sides:
        forms = (r"(?<!\w)(?:%s)\Z", r"(?:%s)(?!\w)", *[r"(?<!\w)(?:%s)(?!\w)"] * 3)
        return Sides(
            *(
                self._language.compile(form % source) if (source := self._parts[side]) else None
                for side, form in zip(Sides._fields, forms, strict=True)
            )
        )


class Language:
    def __init__(self, code: str, data: Mapping[str, Any]) -> None:
        self.code = code
        self.common = frozenset(key_of(data["common"]).split())
        self.countries = frozenset(data["countries"].split())
        self._data = data

    def compile(self, source: str) -> re.Pattern[str]:
        return re.compile(unaccented(self._expand(source)), re.IGNORECASE)

    def _expand(self, source: str) -> str:
        def replace(macro: re.Match[str]) -> str:
            group = "?P<value>" if macro[1] else "?:"
            return f"({group}{self._expand(self._data['macros'][macro[2]])})"

        return _MACRO.sub(replace, source)

    @cached_property
    def guards(self) -> dict[str, re.Pattern[str]]:
        return {
            name: self.compile(rf"(?<!\w)(?:{source})(?!\w)")
            for name, source in self._data["guards"].items()
        }

    @cached_property
    def patterns(self) -> list[Pattern]:
        return [
            Pattern(Kind(kind), line, self)
            for kind, lines in self._data["patterns"].items()
            for line in lines.strip().splitlines()
        ]

    @cached_property
    def by_anchor(self) -> dict[str, list[Pattern]]:
        grouped = defaultdict(list)
        for pattern in self.patterns:
            for anchor in pattern.anchors:
                grouped[anchor].append(pattern)
        return dict(grouped)

    @cached_property
    def anchors(self) -> PhraseIndex[tuple[str, list[Pattern]]]:
        """Each key word's label, and the patterns that turn on it."""
        index: PhraseIndex[tuple[str, list[Pattern]]] = PhraseIndex()
        for anchor, patterns in self.by_anchor.items():
            terms = self.terms(anchor[1:]) if anchor[0] == "@" else [("", key_of(anchor))]
            for label, key in terms:
                index.add(key, (label, patterns))
        return index

    def terms(self, name: str) -> Iterator[tuple[str, str]]:
        """The label and key of each term in a list, and of its inflected forms."""
        endings = self._data["endings"].get(name, {})
        for label, term in listed_terms(self._data["lists"][name]):
            key = key_of(term)
            yield label, key
            for ending, other in endings.items():
                if key.endswith(ending):
                    yield label, key.removesuffix(ending) + other

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Frequent words by their place in the order of frequency."""
        fitted = msgspec.json.decode((FOLDER / "frequent.json").read_bytes(), type=dict[str, str])
        return {word: rank for rank, word in enumerate(fitted.get(self.code, "").split())}


@cache
def languages() -> tuple[Language, ...]:
    """English first: it is the guess for a text that has no common word."""
    paths = {path.name.removesuffix(".toml"): path for path in FOLDER.iterdir()}
    codes = sorted((code for code in paths if code.isalpha()), key=lambda c: (c != "en", c))
    return tuple(Language(code, tomllib.loads(paths[code].read_text("utf-8"))) for code in codes)


def languages_of(words: list[str]) -> list[Language]:
    """The languages that most of the common words belong to. Several, if they are level."""
    counts = [len(language.common.intersection(words)) for language in languages()]
    most = max(counts)
    return [language for language, n in zip(languages(), counts, strict=True) if n == most]


def rank_of(word: str, among: list[Language] | None = None) -> int:
    """How frequent a word is in the language where it is most so; 0 is the most frequent."""
    return min(language.ranks.get(word, RARE) for language in among or languages())
