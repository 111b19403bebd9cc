"""A text made ready for patterns, and the guards that say whether a part of it counts."""

import re
from bisect import bisect_right
from functools import cached_property

from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.knowledge.towns import local_terms
from privaudit.analyzers.about.reading.language import RARE, language_of
from privaudit.analyzers.about.reading.phrases import WORD, unaccented

_REACH = 140
"""No pattern or guard looks further, so time stays linear in a text without full stops."""
SHORT_POST = 330
_LONGEST_NAME = 11
_PLAIN_WORD = 7_000
"""A word more frequent than this is seldom a name, whatever its case."""
_BORROWED = re.compile(
    r'"(?=(?:[^"\n ]{0,40} ){2})[^"\n]{0,600}"|^ ?(?:>|&gt;).*|\b(?:RT|rt):? ?@.{0,280}|https?://\S+'
    r"|&\w{2,5};|'(?<![\w']')\w[^'\n]{20,200}'(?!\w)",
    re.MULTILINE,
)
_STOP = re.compile(
    r"\.(?<!\b[A-Z]\.)(?<!\b[SDM][tr]\.)(?<!\bMrs\.)(?<!\b[Ss]tr\.)(?<!\bAv\.)(?<!\b[ap]\.m\.)"
    r"(?<!\b\d\.)(?<!\b\d\d\.)\s+|\.\s+(?=(?:I|We|My|The|It)\b)|[!?]\s+|\n\s*|\.{3}\s*| [|•·] "
)
_BREAK = re.compile(r"[,!?;\n]")
_MARKS = re.compile("[;:(]| - |, ")
_INNER_CAPITAL = re.compile(r"[a-z,] [A-Z][a-z]")


class Text:
    def __init__(self, original: str) -> None:
        self.original = original
        self._plain = _BORROWED.sub(lambda m: " " * (len(m[0]) - 1) + "\n", unaccented(original))
        found = list(WORD.finditer(self._plain))
        self.spans = [word.span() for word in found]
        self.words = [word[0].lower() for word in found]
        self.language = language_of(self.words)
        self.is_short = len(original) <= SHORT_POST and "://" not in original

    def rank(self, word: str) -> int:
        return self.language.ranks.get(word, RARE)

    @cached_property
    def is_lower_case(self) -> bool:
        """Whether the writer leaves names without a capital."""
        first = self._plain[self.spans[0][0]] if self.spans else ""
        return not first.isupper() and not _INNER_CAPITAL.search(self._plain)

    @cached_property
    def is_personal_note(self) -> bool:
        """A short post that is not about the news or a story. Its "I" often goes without saying."""
        return self.is_short and not self.language.guard("impersonal").search(self.cased)

    @cached_property
    def cased(self) -> str:
        """The writer's own words, where a capital marks what may be a name.

        Quotations are blank. Capitals that only start a sentence, shout or make a heading are gone,
        and a name that was typed in lower case gets one.
        """
        letters, names = list(self._plain), world_list("first_names")
        capitals = sum(letters[start].isupper() for start, _ in self.spans)
        is_heading = capitals > 4 and capitals > 0.8 * len(self.spans)
        openings = set(self._starts)
        for (start, end), word in zip(self.spans, self.words, strict=True):
            if word in names or not letters[start].isupper():
                if word in names or (self.is_lower_case and self._is_unknown(word)):
                    letters[start] = letters[start].upper()[0]
            elif (
                is_heading or start in openings or (end - start > 3 and letters[end - 1].isupper())
            ):
                if self._is_plain(word):
                    letters[start:end] = word[: end - start]
            elif word == "i":
                letters[start] = word
        return "".join(letters)

    def _is_unknown(self, word: str) -> bool:
        is_inflected = self.language.guard("inflection").fullmatch
        return len(word) > 3 and self.rank(word) == RARE and not is_inflected(word)

    def _is_plain(self, word: str) -> bool:
        if word in self.language.common:
            return True
        is_listed = word in world_list("word_names") or local_terms().get(word)
        return self.rank(word) < _PLAIN_WORD and not is_listed

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(stop.end() for stop in _STOP.finditer(self._plain)), len(self._plain) + 1]

    def sentence(self, start: int, end: int) -> tuple[int, int]:
        """Where the sentence around some words starts and ends."""
        starts = self._starts
        first, last = starts[bisect_right(starts, start) - 1], starts[bisect_right(starts, end - 1)]
        return max(first, start - _REACH), min(last, end + _REACH)

    def is_unbroken(self, first: int, last: int) -> bool:
        """Whether some words follow each other as one phrase."""
        return not _BREAK.search(self.original, self.spans[first][0], self.spans[last][1])

    def nearby(self, start: int, end: int) -> str:
        return self.cased[max(0, start - _REACH) : end + _REACH]

    def is_meant(self, start: int, key_word: int, end: int) -> bool:
        """False for words that are denied, wished for, supposed, reported or made up."""
        guard = self.language.guard
        if guard("fiction").search(self.nearby(start, end)):
            return False
        if guard("owned").match(self.cased, start):  # "if my son Theo comes" still has a son
            return True
        first, _ = self.sentence(start, end)
        clause = guard("clause").split(_MARKS.split(self.cased[first:start])[-1])[-1]
        written = self.original[start - len(clause) : key_word].replace("’", "'")
        return not (guard("denial").search(clause) or self.language.unreal.search(written))

    def subject(self, start: int, end: int) -> str | None:
        """Whom some words are about: "writer", "other", or None where nobody is named.

        It is the last person before them in the sentence, or the first after, or one just before.
        """
        first, last = self.sentence(start, end)
        people = self.language.guard("person")
        before = [*people.finditer(self.cased, first, end)]
        if self._names_somebody(before[-1].end() if before else first, start):
            return "other"
        person = before[-1] if before else people.search(self.cased, end, last)
        if person is None:
            earlier = [*people.finditer(self.cased, max(0, start - _REACH), first)]
            person = earlier[-1] if earlier else None
        return person.lastgroup if person else None

    def _names_somebody(self, start: int, end: int) -> bool:
        """Whether a stretch starts with a first name, as a sentence about that person does."""
        first = bisect_right(self.spans, (start, 0))
        is_inside = first < len(self.spans) and self.spans[first][1] < end
        return is_inside and self.words[first] in world_list("first_names")

    def is_name(self, value: str) -> bool:
        """Whether a capitalised word could be what somebody is called."""
        word = unaccented(value).lower().split()[0].removesuffix("'s")
        if word in world_list("first_names") or word in world_list("word_names"):
            return True
        return 2 < len(word) <= _LONGEST_NAME and self.rank(word) > self.language.rarest_plain_word
