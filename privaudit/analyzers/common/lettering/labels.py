"""The address on a parcel, an envelope, a licence or an order, as against a shop's."""

import re
from collections.abc import Iterator

from privaudit.analyzers.common.lettering import cues, postal
from privaudit.analyzers.common.lettering.lines import Detail, EntryKind, Line
from privaudit.analyzers.common.lettering.names import TITLE, Owner, looks_like_name

_LARGER = 1.3
"""A shop writes its name larger than its address, and a label does not."""
_LINES_ABOVE, _LINES_BELOW, _LONGEST_LINE = 3, 4, 45
_PHONE_OR_TIME = re.compile(
    r"^\D{0,12}(?:\d[ ().-]{0,2}){9,12}$|\d ?(?:[ap]m|uhr)\b|"
    r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)days?\b",
    re.IGNORECASE | re.MULTILINE,
)
"""Shops and posters give these, and envelopes do not."""


def read_labels(lines: list[Line], owner: Owner) -> Iterator[Detail]:
    for at, street in enumerate(lines):
        if not (address := _address(street, lines[at + 1 : at + 1 + _LINES_BELOW])):
            continue
        named = _addressee(lines[max(0, at - _LINES_ABOVE) : at], address, owner)
        if not named and street.label != "recipient":
            continue
        is_own = not named or not owner.is_known or owner.is_family(named[0].text)
        kind = EntryKind.OWN_ADDRESS if is_own else EntryKind.ADDRESS
        yield Detail(kind, ", ".join(line.text for line in address), named + address)
        towns = [line for line in address[1:] if postal.town_in(line.text)]
        if is_own and towns:
            yield Detail(EntryKind.RESIDENCE, postal.town_in(towns[-1].text), towns[-1:])


def _address(street: Line, below: list[Line]) -> list[Line]:
    """The lines of the address that starts at `street`, if one does."""
    if postal.STREET_LINE.match(street.text):
        same_block = (line for line in below[:1] if line.block is street.block and not line.label)
        town = [line for line in same_block if postal.town_in(line.text) and line.text[0].isupper()]
        return [street, *(_up_to_postcode(below) or town)]
    # Without a number, or without a word for "street", it takes a town and a postcode.
    may_be = postal.NUMBERED_LINE.match(street.text) or postal.STREET_NAME.fullmatch(street.text)
    town = _up_to_postcode(below[:2]) if may_be and not postal.FLAT.fullmatch(street.text) else []
    is_town = all(postal.town_in(n.text) or postal.POSTCODE.fullmatch(n.text) for n in town)
    return [street, *town] if town and is_town else []


def _up_to_postcode(lines: list[Line]) -> list[Line]:
    for count, line in enumerate(lines, 1):
        if len(line.text) > _LONGEST_LINE or line.label not in ("", "town", "address"):
            break
        if postal.POSTCODE.search(line.text):
            return lines[:count]
    return []


def _addressee(above: list[Line], address: list[Line], owner: Owner) -> list[Line]:
    """The lines over an address, from the name of the person who lives there. Or none."""
    street = address[0]
    # Without the street, which may be named after a market or a church.
    text = street.block.text.replace(street.text, "")
    is_post = bool(cues.POSTAGE.search(text)) or any(n.label == "recipient" for n in above)
    is_advert = not is_post and cues.ADVERTISING.search(text)
    near = [line for line in above if line.block is street.block or line.label]
    for at, line in enumerate(near):
        is_firm = cues.PREMISES.search(line.text) or cues.ORGANISATION.search(line.text)
        if not is_firm and not is_advert and owner.is_named_in(line.text):
            return near[at:]
    is_shop = is_advert or cues.PREMISES.search(text) or _PHONE_OR_TIME.search(text)
    has_town = len(address) > 1 or postal.POSTCODE.search(street.text, len(street.text) // 2)
    for at, line in reversed(list(enumerate(near))):
        is_plain = has_town and line.letter_width < _LARGER * street.letter_width
        is_envelope = not is_shop and (is_plain or TITLE.match(line.text))
        if looks_like_name(line.text) and (is_post or is_envelope or line.label == "name"):
            return near[at:]
        if not is_post and not postal.FLAT.fullmatch(line.text):
            break
    return []
