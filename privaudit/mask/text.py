"""Turns a finding's sentences, slots and file names into what may be shown."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from privaudit.model.filenames import masked_path
from privaudit.model.findings import Secret
from privaudit.model.records import Person
from privaudit.model.wording import folded, printable

_SLOT = re.compile(r"\{(\w+)\}")
# A second line of defence, for a plugin that writes a value into a sentence and not into a slot.
_STRAY_VALUE = re.compile(
    r"""
    [\w.+-]{1,64}@[\w-]+\.[\w.-]*\w               # e-mail address
    | \b\d{1,3}(?:\.\d{1,3}){3}\b                 # IPv4 address
    | \b(?:[0-9a-f]{0,4}:){3,7}[0-9a-f]{1,4}\b    # IPv6 address
    | -?\d{1,3}\.\d{3,}[,;/ ]+-?\d{1,3}\.\d{3,}   # pair of coordinates
    | \+\d[\d ().-]{6,}\d                         # international phone number
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Masker:
    """One per audit, so that a person keeps their number from finding to finding."""

    def __init__(self, reveal: bool, own_names: Iterable[str] = ()) -> None:
        self.reveal = reveal
        self.stand_ins: dict[str, str] = {}
        """The masked form of each sentence that was revealed."""
        self._own_names = set(map(folded, own_names)) - {""}
        self._numbers: dict[str, int] = {}

    def sentence(self, text: str, slots: Mapping[str, Person | Secret] | None = None) -> str:
        masked = self._filled(_STRAY_VALUE.sub("[hidden]", text), slots or {}, reveal=False)
        if not self.reveal:
            return masked
        if (revealed := self._filled(text, slots or {}, reveal=True)) != masked:
            self.stand_ins[revealed] = masked
        return revealed

    def path(self, name: str) -> str:
        return printable(name if self.reveal else masked_path(name))

    def _filled(self, text: str, slots: Mapping[str, Person | Secret], reveal: bool) -> str:
        def fill(match: re.Match[str]) -> str:
            return self._slot(slots[match[1]], reveal) if match[1] in slots else match[0]

        return printable(_SLOT.sub(fill, text))

    def _slot(self, value: Person | Secret, reveal: bool) -> str:
        if isinstance(value, Secret):
            return value.value if reveal else value.stand_in
        if folded(value.handle or value.name) in self._own_names:
            return "you"
        if reveal and (value.name or value.handle):
            return value.name or f"@{value.handle}"
        return f"Person {self._numbers.setdefault(value.identity, len(self._numbers) + 1)}"


def plain(value: Any) -> Any:
    """A revealed value as printable, built-in JSON types."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, Mapping):
        return {printable(str(key)): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return plain(value.tolist()) if hasattr(value, "tolist") else value
