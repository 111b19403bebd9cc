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
    if any(detail.kind in _OF_A_CHILD for detail in details):
        return []  # The "I" of a board is the child.
    labels = [n.block for each in details if each.kind is EntryKind.OWN_ADDRESS for n in each.lines]
    is_own = is_screenshot(lines) or is_owners_form(lines, owner)
    blocks = blocks_of(photo)
    is_meme = any(cues.MEME.search(block.text) for block in blocks)
    is_advert = any(cues.ADVERTISING.search(block.text) for block in blocks)
    return [
        block
        for block in blocks
        if block in labels
        or cues.OWN_DETAILS.search(block.text)
        or (not is_meme and not is_advert and (is_own or _is_personal(block.text, owner)))
        or (not is_meme and is_own and any(map(owner.is_named_in, block.text.split("\n"))))
    ]


def _is_personal(text: str, owner: Owner) -> bool:
    if cues.CREDIT.search(text):
        return False
    if cues.CREDENTIAL.search(text) or any(map(owner.is_named_in, text.split("\n"))):
        return True
    # Slogans and memes shout.
    return bool(cues.FIRST_PERSON.search(text)) and sum(map(str.islower, text)) > len(text) / 3


def is_screenshot(lines: list[Line]) -> bool:
    """A clock at the very top, or two different parts of an app's interface."""
    clocks = [line for line in lines if cues.CLOCK.fullmatch(line.text)]
    words = {word.casefold() for line in lines for word in cues.INTERFACE.findall(line.text)}
    return any(line.box.top < _STATUS_BAR for line in clocks) or len(words) + bool(clocks) > 1
