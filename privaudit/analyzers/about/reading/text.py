"""A text made ready for patterns, and the guards that say whether a part of it counts."""

import re
from bisect import bisect_right
from functools import cached_property

from privaudit.analyzers.about.knowledge.lists import world_list
from privaudit.analyzers.about.reading.language import RARE, Language, languages_of, rank_of
from privaudit.analyzers.about.reading.phrases import WORD, unaccented

_REACH = 140
"""No pattern or guard looks further, so time stays linear in a text without full stops."""
_BORROWED = re.compile(
    r'"[^"\n]{0,300}? [^"\n]{0,300}? [^"\n]{0,300}"|^ ?(?:>|&gt;).*|\bRT:? ?@.*|https?://\S+'
    r"|&\w{2,5};|(?<![\w'])'\w[^'\n]{20,200}'(?!\w)",
    re.MULTILINE,
)
_STOP = re.compile(
    r"(?:(?<!\b[A-Z])(?<!\b[SDM][tr])(?<!\bMrs)(?<!\b[Ss]tr)(?<!\bAv)(?<!\b[ap]\.m)\.(?<!\d\.)"
    r"|\.(?= (?:I|We|My|The|It)\b)|(?<=\d{3})\.|[!?])\s+|\n\s*|\.{3}\s*| [|•·] "
)
_MARKS = re.compile("[;:(]| - |, ")
_OWN_CAPITAL = re.compile(r"[a-z,] [A-Z][a-z]")


class Text:
    def __init__(self, original: str) -> None:
        self.original = original
        self._plain = _BORROWED.sub(lambda m: " " * (len(m[0]) - 1) + "\n", unaccented(original))
        found = list(WORD.finditer(self._plain))
        self.spans = [word.span() for word in found]
        self.words = [word[0].lower() for word in found]
        self.languages = languages_of(self.words)

    @cached_property
    def is_lower_case(self) -> bool:
        """Whether the writer leaves names without a capital."""
        return not _OWN_CAPITAL.search(self._plain)

    @cached_property
    def cased(self) -> str:
        """The writer's own words, where a capital marks what may be a name.

        Quotations are blank. A capital that only starts a sentence is gone, and one is added to a
        first name or unknown word from somebody who uses none.
        """
        letters = list(self._plain)
        names, openings = world_list("first_names"), set(self._starts)
        common, ranks = self.languages[0].common, self.languages[0].ranks
        for (start, end), word in zip(self.spans, self.words, strict=True):
            if letters[start].isupper():
                is_shouted = end - start > 4 and letters[end - 1].isupper()
                if word == "i" or (
                    (word in common and start in openings) or (is_shouted and word in ranks)
                ):
                    letters[start] = word[0]
            elif (word in names or (word not in ranks and len(word) > 3)) and self.is_lower_case:
                letters[start] = word[0].upper()[0]
        return "".join(letters)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(stop.end() for stop in _STOP.finditer(self._plain)), len(self._plain) + 1]

    def sentence(self, start: int, end: int) -> tuple[int, int]:
        """Where the sentence around some words starts and ends."""
        first = self._starts[bisect_right(self._starts, start) - 1]
        last = self._starts[bisect_right(self._starts, end - 1)]
        return max(first, start - _REACH), min(last, end + _REACH)

    def nearby(self, start: int, end: int) -> str:
        return self.cased[max(0, start - _REACH) : end + _REACH]

    def is_meant(self, language: Language, start: int, end: int) -> bool:
        """False for words that are denied, wished for, supposed, reported or made up."""
        guards = language.guards
        if guards["fiction"].search(self.nearby(start, end)):
            return False
        if guards["owned"].match(self.cased, start):  # "if my son Theo comes" still has a son
            return True
        first, _ = self.sentence(start, end)
        clause = guards["clause"].split(_MARKS.split(self.cased[first:start])[-1])[-1]
        return not (guards["denial"].search(clause) or guards["unreal"].search(clause))

    def subject(self, language: Language, start: int, end: int) -> str | None:
        """Whom some words are about: "writer", "other", or None where nobody is named.

        It is the last person named before them in the sentence, or else the first one after.
        """
        first, last = self.sentence(start, end)
        people = language.guards["person"]
        before = [*people.finditer(self.cased, first, end)]
        person = before[-1] if before else people.search(self.cased, end, last)
        if person is None:
            earlier = [*people.finditer(self.cased, max(0, start - _REACH), first)]
            person = earlier[-1] if earlier else None
        return person and person.lastgroup

    def is_name(self, value: str) -> bool:
        """Whether a capitalised word could be what somebody is called."""
        word = unaccented(value).lower().split()[0].removesuffix("'s")
        if word in world_list("first_names") or word in world_list("word_names"):
            return True
        rank = rank_of(word, self.languages)
        return len(word) > 2 and (rank == RARE or (rank > 8000 and value[0].isupper()))
