"""Tells whether text that no reader understands holds a position, contact details or prose."""

import re
from enum import Flag, auto

from privaudit.model.wording import listed

EMAIL = re.compile(r"[\w.+%-]{1,64}@[\w-]+(?:\.[\w-]+)+")
LATITUDE = "latitud|breitengrad|breedtegraad|緯度|纬度|широта"
LONGITUDE = "longitud|längengrad|lengtegraad|[経經经]度|долгота"


class Holds(Flag):
    """False if the text is harmless."""

    NOTHING = 0
    POSITION = auto()
    CONTACT = auto()
    PROSE = auto()
    ANYTHING = POSITION | CONTACT | PROSE

    @property
    def described(self) -> str:
        """Such as "a position and writing"."""
        return listed([_WORDS[each] for each in self])


_WORDS = {
    Holds.POSITION: "a position",
    Holds.CONTACT: "contact details",
    Holds.PROSE: "writing",
}

# Each pattern for positions starts with a literal, which `re` finds many times faster.
_VALUE = (
    r"(?:e?e7)?(?:\s*+[^\s\d]){0,40}+\s*+"
    r"(?!0++(?:[.,]0++)?+(?![.,]?\d))(?:\d\d?[.,°/ ]+\d|\d{7,9}\b)"
)
_LABELS = (*LATITUDE.split("|"), r"lat(?<![a-z]lat)(?:_?e7)?\b")
_LABELLED = [re.compile(label + _VALUE) for label in _LABELS]
_SPELLED = [
    re.compile(pattern)
    for pattern in (
        r"°(?<=\d°)[\d .,'′\"″]*[ns]\b[ ,;]*\d",
        r"deg(?<=\d deg)[\d .'\"]*[ns]\b",
        r"\.(?<=[-+]\d\d\.)\d{3,}[-+]\d{1,3}\.\d{3}",  # ISO 6709
        r",(?<=\d,)[ns],\d{5}\.\d+,[ew]",  # NMEA
        r"\nb\d{13}[ns]\d{8}[ew]",  # IGC
        r"\+(?<=\b[2-9c][2-9cfghjmpqrvwx]{7}\+)[2-9cfghjmpqrvwx]{2,3}\b",  # a plus code
        r"///(?<![:/]///)[a-z]+\.[a-z]+\.[a-z]+",  # what3words
        r"geo_?hash\W{1,4}[\db-hjkmnp-z]{6}",
    )
]
_PAIR = re.compile(
    r"\.(?<=\d\.)\d{3}"
    r"(?:\d*+(?:°? ?[ns])?[\"\s]*+(?:[,;]|%2c(?:%20)?)[\"\s]*+|\d++\"?,\s*+\"\w+\":[\"\s]*+"
    r"|\d\d++(?:°? ?[ns])?[ \t/|]+)"
    r"[-+]?(\d{1,3})\.\d{3}"
)
_WHOLE_DEGREES = re.compile(r"(?<![\d.])(?<!\d:)\d{1,3}$")
_DOMAIN = re.compile(r"@(?<=\w@)[\w-]+(?:\.[\w-]+)*\.(?!png|jpe?g|gif|svg|webp)[a-z]{2,}\b")
_PHONE_OR_STREET = re.compile(
    r"(?<![\w.:/+=-])(?:\+[1-9](?:[ ().-]{0,2}\d){8,13}|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}"
    r"|0[1-9]\d{0,3}[ /-]\d{3,4}[ -]?\d{3,4}|0[1-9](?:[ .]\d\d){4}|0[67]\d{8,9}\b)(?![\w.:-]?\d)"
    r"|\b[a-z]{1,2}\d[a-z\d]? \d(?![ap]m|st|nd|rd|th)[abd-hjlnp-uw-z]{2}\b"  # a British postcode
    r"|(?:phone|\btel|mobile)\w*\W{1,6}\d(?:[ .-]?\d){6,11}\b"
    r"|\b\d{1,5} (?:[^\W\d_]+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive|close|walk|way)\b"
    r"|(?:stra(?:ß|ss)e|str\.|straat|weg|gatan) \d"
    r"|\b\d+,? (?:rue|avenue) \w|\bcalle (?:\w+,? ){1,3}\d"
)
# Five words in a row, or a sentence's worth of a script that has no spaces.
_PROSE = re.compile(
    r"(?<![^\s\"'>(])(?:[^\W\d_][\w'’\u0900-\u0dff-]{0,24}+[,.:;!?]? (?:\d+[,.]? )?){4}[^\W\d_]"
    r"|[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]{10}"
)


def sweep_text(text: str, wanted: Holds = Holds.ANYTHING) -> Holds:
    """Which of `wanted` the text holds."""
    text = text.lower()
    found = Holds.NOTHING
    if Holds.POSITION in wanted and _has_position(text):
        found |= Holds.POSITION
    if Holds.CONTACT in wanted and (_DOMAIN.search(text) or _PHONE_OR_STREET.search(text)):
        found |= Holds.CONTACT
    if Holds.PROSE in wanted and _PROSE.search(text):
        found |= Holds.PROSE
    return found


def _has_position(text: str) -> bool:
    if any(pattern.search(text) for pattern in (*_LABELLED, *_SPELLED)):
        return True
    for pair in _PAIR.finditer(text):
        if first := _WHOLE_DEGREES.search(text, max(pair.start() - 3, 0), pair.start()):
            smaller, larger = sorted((int(first[0]), int(pair[1])))
            # Two fractions are far likelier to be ratios than a spot in the Gulf of Guinea.
            if smaller < 90 and 1 < larger < 180:
                return True
    return False
