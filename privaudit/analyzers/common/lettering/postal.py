"""The lines of a postal address, in any case. Each line is one thing, so few words are needed."""

import re

_WORD = r"(?:[^\W\d_][\w'’.-]*|\d{1,3}(?:st|nd|rd|th))"
_WORDS = rf"{_WORD}(?: {_WORD}){{0,4}}"
_NUMBER = r"\d{1,5} ?[a-h]?(?:[/-]\d{1,4})?"
_LAST = (
    r"st(?:reet)?|r(?:oa)?d|av(?:e|enue)?|lane|ln|b(?:ou)?le?v(?:ar)?d|dr(?:ive)?|c(?:our)?t|close|"
    r"cres(?:cent)?|ter(?:race)?|way|pl(?:ace)?|gardens|grove|mews|cir(?:cle)?|pkwy|parkway|trail"
)
_FIRST = (
    r"calle|c/|avenida|avda\.?|paseo|plaza|carrer|camino|rue|avenue|boulevard|chemin|impasse|"
    r"via|viale|piazza|rua|ul\.|ulica"
)
_ENDING = (
    r"stra(?:ß|ss|b)e|str\.?|weg|gasse|allee|platz|damm|ufer|straat|laan|gracht|gatan|vägen|vej"
)
_STREET = (
    rf"{_WORDS} (?:{_LAST})\.?(?: [ns]?[ew]?)?|(?:{_FIRST}) ?{_WORDS}|"
    rf"(?:{_WORD} ){{0,2}}[^\W\d_][\w.-]{{2,}} ?(?:{_ENDING})"
)
_FLAT = r"(?:flat|apt|apartment|unit|suite|ste|floor|piso|wohnung|#)\.? ?#?\w{1,4}"
_POSTCODE = (
    r"[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{5}(?:-\d{4})?|\d{2}-\d{3}|"
    r"\d{4} ?[a-z]{2}(?= )|(?<=[a-z]{2} )\d{4}$|^\d{4}(?= [^\W\d_]{3})"
)
_NOT_A_NAME = r"(?!(?:one|give|wrong|this|no|all|my|our|happy|private|keep|test)\b)"

STREET_NAME = re.compile(
    rf"{_NOT_A_NAME}(?P<street>{_STREET})(?:,? [a-z]{{1,2}}\d\d?)?", re.IGNORECASE
)
"""As on a street sign, which in Britain adds the postal district."""
STREET_LINE = re.compile(
    rf"(?:{_FLAT},? )?(?:{_NUMBER},? ?(?:{_STREET})|(?:{_STREET}),? ?(?:n[º°o]\.? ?)?{_NUMBER})"
    rf"(?: {_FLAT})?(?=$|,| \d)",
    re.IGNORECASE,
)
NUMBERED_LINE = re.compile(rf"(?:{_FLAT},? )?(?:{_NUMBER},? {_WORDS}|{_WORDS},? {_NUMBER})$", re.I)
"""A street without a word for "street". It takes a postcode to be sure."""
FLAT = re.compile(rf"{_FLAT}|c/o .*", re.IGNORECASE)
POSTCODE = re.compile(rf"(?<!\d)(?:{_POSTCODE})(?!\w)", re.IGNORECASE)
HOUSE_NUMBER = re.compile(r"(?:N[or°º]\.? ?)?([1-9]\d{0,3}[a-dA-D]?)")
_REGION = re.compile(r"[, ]+(?:[A-Z]{2}|NSW|VIC|QLD)$")


def town_in(line: str) -> str:
    """What is left of a line without its postcode and state, if that could be a town."""
    rest = _REGION.sub("", POSTCODE.sub("", line).strip(" ,")).partition(",")[0]
    return rest if re.fullmatch(_WORDS, rest) and not STREET_NAME.fullmatch(rest) else ""


def is_kind_of_street(word: str) -> bool:
    return bool(re.fullmatch(_LAST, word))
