"""Whether a line is a person's name, and whether it is the owner's."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from privaudit.analyzers.common.lettering import cues
from privaudit.analyzers.common.spelling import squeezed, words_of
from privaudit.model.account import Account
from privaudit.model.records import FieldKind

TITLE = re.compile(r"(?:mrs?|ms|mx|miss|dr|prof|herrn?|frau|familie|sra?|doña|don)\b\.? ?", re.I)
_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*\.?"
_NAME = re.compile(rf"{_WORD}(?:(?:,? |, ?|/| & |(?<=\.)){_WORD}){{1,4}}")
_NOT_IN_A_NAME = (cues.ORGANISATION, cues.PREMISES, cues.SCHOOL, cues.ADVERTISING, cues.POSTAGE)
_PHRASE = cues.any_of("by|with|for|from|your|mit|für|con|por")
_SHORTEST_FUZZY = 6


def looks_like_name(text: str) -> bool:
    if not _NAME.fullmatch(text) or _PHRASE.search(text):
        return False
    if not text[0].isupper() or not text.split()[-1][0].isupper():
        return False
    return bool(TITLE.match(text)) or not any(cue.search(text) for cue in _NOT_IN_A_NAME)


class Owner(NamedTuple):
    """What the profile says that its owner is called."""

    names: tuple[tuple[str, str], ...]
    """The first and last word of each."""
    handles: tuple[str, ...]
    is_known: bool
    """False for loose photos and under a plain pseudonym. Any name could then be the owner's."""

    @classmethod
    def of(cls, account: Account) -> "Owner":
        names = (*account.values(FieldKind.NAME), *account.values(FieldKind.FORMER_NAME))
        full = tuple((words[0], words[-1]) for words in map(words_of, names) if len(words) > 1)
        handles = tuple(map(squeezed, account.values(FieldKind.USERNAME)))
        return cls(full, handles, any(map(looks_like_name, names)))

    def is_named_in(self, text: str) -> bool:
        """By the last name, with the first or its initial, in either order."""
        words = words_of(text)
        return any(
            _holds(words, first + last)
            or (_holds(words, last) and (_holds(words, first) or first[0] in words))
            for first, last in self.names
        ) or (len(words) == 2 and any("".join(words) in handle for handle in self.handles))

    def may_be(self, text: str) -> bool:
        return self.is_named_in(text) or (not self.is_known and looks_like_name(text))

    def is_family(self, text: str) -> bool:
        return self.is_named_in(text) or any(_holds(words_of(text), last) for _, last in self.names)


def _holds(words: list[str], name: str) -> bool:
    """A long name may have a letter misread or missing."""
    if len(name) < _SHORTEST_FUZZY:
        return name in words
    return bool(get_close_matches(name, words, 1, 1 - 1.1 / len(name)))
