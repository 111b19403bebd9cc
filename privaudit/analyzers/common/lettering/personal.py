"""Tells the lettering that is about the owner from shop fronts, posters, watermarks and memes."""

from privaudit.analyzers.common.lettering import cues
from privaudit.analyzers.common.lettering.documents import EntryKind, is_owners_form, read_documents
from privaudit.analyzers.common.lettering.lines import Line, blocks_of, lines_of
from privaudit.analyzers.common.lettering.names import Owner
from privaudit.model.account import Account, derived_from
from privaudit.model.records import Inscription, Photo

_STATUS_BAR = 0.06
"""The share of a phone's screen, from the top, that holds the clock."""
_OF_A_CHILD = (EntryKind.CHILD, EntryKind.CHILD_NAME, EntryKind.CHILD_AGE, EntryKind.CHILD_SCHOOL)


@derived_from("placeless_photos", "profile")
def personal_lettering(account: Account) -> frozenset[Inscription]:
    """The blocks that can be read like a post. Any other is taken to be on show to everybody."""
    owner = Owner.of(account)
    photos = (photo for photo in account.placeless_photos if photo.inscriptions)
    return frozenset(block for photo in photos for block in _personal_blocks(photo, owner))


def _personal_blocks(photo: Photo, owner: Owner) -> list[Inscription]:
    lines = lines_of(photo)
    details = read_documents(lines, owner)
    is_screen = is_screenshot(lines)
    if not is_screen and any(detail.kind in _OF_A_CHILD for detail in details):
        return []  # The "I" of a board is the child.
    labels = [n.block for each in details if each.kind is EntryKind.OWN_ADDRESS for n in each.lines]
    blocks = blocks_of(photo)
    whole = "\n".join(block.text for block in blocks)
    if cues.PASSED_ON.search(whole) or cues.distinct(cues.ADVERTISING, whole) > 1:
        chosen = [block for block in blocks if is_screen and _names(block.text, owner)]
    elif is_screen or is_owners_form(lines, owner):
        chosen = blocks
    elif any(cues.MEME.search(block.text) for block in blocks):
        chosen = []
    else:
        chosen = [block for block in blocks if _is_personal(block.text, owner)]
    return [*chosen, *labels, *(block for block in blocks if cues.OWN_DETAILS.search(block.text))]


def _is_personal(text: str, owner: Owner) -> bool:
    # Slogans and memes shout.
    is_prose = sum(map(str.islower, text)) > len(text) / 3
    if is_prose and cues.SINGULAR.search(text):
        return True
    if cues.CREDIT.search(text) or cues.ADVERTISING.search(text):
        return False
    is_talk = is_prose and (cues.PLURAL.search(text) or cues.CHAT.search(text))
    return bool(is_talk or cues.CREDENTIAL.search(text) or _names(text, owner))


def _names(text: str, owner: Owner) -> bool:
    return any(map(owner.is_named_in, text.split("\n")))


def is_screenshot(lines: list[Line]) -> bool:
    """A clock at the very top, or two different parts of an app's interface."""
    clocks = [line for line in lines if cues.CLOCK.fullmatch(line.text)]
    parts = cues.distinct(cues.INTERFACE, "\n".join(line.text for line in lines)) + bool(clocks)
    return parts > 1 or any(line.box.top < _STATUS_BAR for line in clocks)
