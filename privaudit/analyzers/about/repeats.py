"""Finds where an account repeats a name, searching no text twice for it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from privaudit.analyzers.about.statements import prose
from privaudit.analyzers.common.passages import Passage
from privaudit.model.account import Account, derived_from


class _Search:
    """Grows with the texts of every observer and every changed copy of an account."""

    def __init__(self) -> None:
        self.texts: dict[str, None] = {}
        self._lowered: list[tuple[str, str]] = []
        self._searched: dict[str, int] = defaultdict(int)
        self._found: dict[str, list[tuple[str, int]]] = defaultdict(list)

    def add(self, text: str) -> None:
        self.texts[text] = None
        # This one letter grows in lower case, which would shift every offset after it.
        self._lowered.append((text, text.replace("İ", "i").lower()))

    def find(self, name: str) -> list[tuple[str, int]]:
        """Each text that holds the name as whole words, with where."""
        whole = re.compile(rf"(?<![\w@]){re.escape(name)}\b")
        self._found[name] += [
            (text, match.start())
            for text, lowered in self._lowered[self._searched[name] :]
            if name in lowered
            for match in whole.finditer(lowered)
        ]
        self._searched[name] = len(self._lowered)
        return self._found[name]


@derived_from()
def _search(account: Account) -> _Search:
    return _Search()


def occurrences(account: Account, names: Iterable[str]) -> Iterator[tuple[Passage, str, int]]:
    """The passage, name and offset of each. The names are in lower case."""
    search, by_text = _search(account), defaultdict(list)
    if not (names := [*names]):
        return
    for passage in prose(account):
        if passage.text not in search.texts:
            search.add(passage.text)
    for name in names:
        for text, start in search.find(name):
            by_text[text].append((name, start))
    for passage in prose(account):
        if passage.text in by_text:
            yield from ((passage, name, start) for name, start in by_text[passage.text])
