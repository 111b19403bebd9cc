"""Turns Facebook's HTML posts into the records of its JSON, which are then read alike."""

import re

from privaudit.importers.common.meta.cards import Card, lines_of, names_in
from privaudit.importers.common.meta.labels import PLACE_LABELS, Item, label_key
from privaudit.importers.facebook.context import FacebookContext
from privaudit.importers.facebook.shapes import (
    ADDRESS_LABELS,
    Attached,
    Attachment,
    Comment,
    Coordinate,
    Datum,
    PostRecord,
    SharedLink,
    TaggedPlace,
)

_LABELLED = re.compile(r"([^:：]{1,24})(?::\s|：)\s*(.+)")
_PLACED = re.compile(r"(.*?)\s*[(（]([^()（）]*\d[^()（）]*|n/a, n/a)[)）]")
_PAIR = re.compile(
    r"\s*(-?\d+(?:[.,]\d+)?|n/a)\s*(?:,\s|，|;|,(?=-?\d+\.))\s*(-?\d+(?:[.,]\d+)?|n/a)\s*"
)
_TAGGED = re.compile(
    r"(?:You tagged|Etiquetaste a|Has etiquetado a|Vous avez identifié|Hai taggato"
    r"|Você marcou) (.+)"
    r"|Du hast (.+) markiert|Je hebt (.+) getagd"
)
_COMMENTED = re.compile(" (?:commented on|replied to) ")
_STAMP = re.compile(r"\d{4},? \d\d?:\d\d(:\d\d)?")
_LONGEST_STAMP = 60
_WEB_ADDRESS = re.compile(r"https?://\S+$")


def post_record(context: FacebookContext, card: Card) -> PostRecord:
    if card.is_nested:
        return PostRecord(card.time, [*card.items, Item(media=card.media_items())])
    if not (card.date or card.blocks or card.pictures):
        raise ValueError("not a post")
    texts, details = _paragraphs(card)
    tags = _tags(context, card, texts, details)
    text = next((text for text in texts[:1] if not _is_stamp(text, card)), "")
    attached = [Attached(media=item) for item in card.media_items(_album(card))]
    if details:
        shared = [*card.links, *(m[0] for line in details if (m := _WEB_ADDRESS.search(line)))]
        attached += [Attached(external_context=SharedLink(url)) for url in shared]
        attached += [Attached(place=spot) for spot in _spots(details)]
    return PostRecord(
        card.time,
        title=card.heading,
        data=[Datum(comment=Comment(text)) if _COMMENTED.search(card.heading) else Datum(text)],
        attachments=[Attachment(attached)] if attached else None,
        tags=[*tags],
    )


def _paragraphs(card: Card) -> tuple[list[str], list[str]]:
    """The lines that the owner wrote, and the deeper ones that describe attachments."""
    texts, details = [], []
    for block in card.blocks:
        for part in block.iter():
            inner = next(part.iter(), None)
            if inner is None or inner.tag not in ("div", "table", "section"):
                texts.append(part.text().strip())
            elif own := part.text(deep=False).strip():
                # A comment follows the name of its group.
                texts.append(part.text().strip().removeprefix(inner.text().strip()) or own)
            else:
                details += lines_of(part)
        texts.append(block.text(deep=False).strip())
    return list(filter(None, texts)), details


def _is_stamp(text: str, card: Card) -> bool:
    """Whether the text is Facebook's own, such as "Updated Mar 3, 2024 8:00:15 pm"."""
    stamp = _STAMP.search(text) if len(text) < _LONGEST_STAMP else None
    return bool(stamp and (stamp[1] or text.startswith("Updated ") or card.date in text))


def _tags(context: FacebookContext, card: Card, texts: list[str], details: list[str]) -> list[str]:
    """The tagged names, whose line is taken out of `texts`. Other stray lines are counted."""
    outside = []
    if card.body is None:
        outside = card.other_lines()
    elif card.blocks and (holder := card.blocks[0].parent):
        inside = {block.mem_id for block in card.blocks}
        parts = (part for part in holder.iter() if part.mem_id not in inside)
        outside = [line for part in parts for line in lines_of(part)]
    elif not card.pictures:
        outside = card.lines()
    names = []
    for line in (*outside, *details, *texts):
        if match := _TAGGED.fullmatch(line):
            names += names_in(match[match.lastindex or 0])
            texts[:] = [text for text in texts if text is not line]
    if outside and not names:
        context.unclear_cards += 1
    return names


def _album(card: Card) -> str:
    """The album's name, which follows the picture."""
    name = card.node.css_first('a + div:not([class="_3-95"])') if card.pictures else None
    return name.text().strip() if name else ""


def coordinate_in(text: str) -> tuple[str, Coordinate | None]:
    """Splits "Cafe Uno (53.8, -1.55)"."""
    if (placed := _PLACED.fullmatch(text)) and (pair := _PAIR.fullmatch(placed[2])):
        return placed[1], Coordinate(*(axis.replace(",", ".") for axis in pair.groups()))
    return text, None


def _spots(details: list[str]) -> list[TaggedPlace]:
    """The places among the lines: in any language, those that end in a position."""
    spots: list[TaggedPlace] = []
    for line in details:
        if labelled := _LABELLED.fullmatch(line):
            label = label_key(labelled[1])
            name, coordinate = coordinate_in(labelled[2])
            if coordinate or label in PLACE_LABELS:
                spots.append(TaggedPlace(name, coordinate=coordinate))
            elif (
                spots and not spots[-1].address and (label in ADDRESS_LABELS or not label.isascii())
            ):
                spots[-1].address = name
    return spots
