"""Text as the patterns see it, and the way back to the original's positions."""

import re
import unicodedata

_LOOK_ALIKES = dict(zip("‘’‚′´`“”„«»″ßøØłŁđıæÆ", "''''''\"\"\"\"\"\"soOlLdiaA", strict=True))
_REPEATED_SPACE = re.compile("(?<= ) +")


class _Letters(dict[int, str]):
    """For `str.translate`. A character becomes one character or none."""

    def __missing__(self, code: int) -> str:
        self[code] = plain = _plain(chr(code))
        return plain


def _plain(letter: str) -> str:
    category = unicodedata.category(letter)
    if letter.isspace():
        return " "
    if category in ("Mn", "Me", "Cf"):  # accents, keycaps and invisible joiners
        return ""
    if category == "Nd":
        return str(unicodedata.digit(letter))
    if category == "Pd" or letter == "\N{MINUS SIGN}":
        return "-"
    base = _LOOK_ALIKES.get(letter) or unicodedata.normalize("NFKD", letter)[0]
    return base if base.isascii() else letter


_LETTERS = _Letters()


def normalised(text: str) -> str:
    """Without accents, decorative or wide forms, invisible characters and runs of spaces."""
    if not (text.isascii() and text.isprintable()):
        text = text.translate(_LETTERS)
    return _REPEATED_SPACE.sub("", text) if "  " in text else text


def positions_in(text: str) -> list[int]:
    """Where each character of the normalised text came from, and then the text's length."""
    positions, previous = [], ""
    for at, letter in enumerate(text):
        if (plain := _LETTERS[ord(letter)]) and not plain == previous == " ":
            positions.append(at)
            previous = plain
    return [*positions, len(text)]
