"""The records on Meta's HTML pages: boxes with a heading, a body and a date.

Class names that start with `_a6` are from 2022 on, and those with `_2le` from 2018 to 2021.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from privaudit.archive.tree import Member
from privaudit.importers.common.meta.labels import AXES, Item
from privaudit.importers.common.meta.media_items import Exif, MediaItem, _MediaMetadata
from privaudit.importers.common.meta.page import pieces

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_BOX = "._a6-g, .uiBoxWhite"
_INNER_BOX = "._a6-g ._a6-g, .uiBoxWhite .uiBoxWhite"
_ROLES = {
    "box": _BOX,
    "heading": "._a6-h, ._2lel",
    "body": "._a6-p, ._2let",
    "date": "._a6-o, ._2lem",
    "block": "div._2pin",
    "caption": 'div[class="_3-95"]',
    "row": "th, td:first-child:not(.pas)",
    "media": "video, :not(video) > a > img, :not(a) > img",
    "link": 'a[href^="http"]:not([href*="/dyi/l/"])',
}
_LAST_CONJUNCTION = re.compile(r"(.*)(?:,? (?:and|und|et|y|e|en|og|och|dan) |和)")
_DECIMAL = re.compile(r"-?\d{1,3}[.,]\d{3,}")
_OPTICS = re.compile("apertur|shutter|focal|exposure|stop")
_IP = re.compile(r"[\d.]{7,15}|[\da-f]*:[\da-f]*:[\da-f:.]+")


class CardPicture(Struct, gc=False):
    uri: str
    is_video: bool
    rows: list[Item]
    caption: str = ""

    def exif(self) -> Exif:
        exif = Exif()
        for row in self.rows:
            key, text = row.key, row.text
            if AXES[0].search(key):
                exif.latitude = text.replace(",", ".")
            elif AXES[1].search(key):
                exif.longitude = text.replace(",", ".")
            elif key in ("camera make", "camera model"):
                setattr(exif, key.replace(" ", "_"), text)
            elif key in ("taken", "date taken"):
                exif.taken_timestamp = row.timestamp_value
            elif "ip" in key and _IP.fullmatch(text):
                exif.upload_ip = text
        return exif

    def hides_position(self) -> bool:
        """Whether two long decimals come first, as a position with unknown labels does."""
        first = [row.key for row in self.rows[:2] if _DECIMAL.fullmatch(row.text)]
        return len(first) == 2 and not any(p.search(first[0]) for p in (_OPTICS, *AXES))


class Card(Struct):
    node: "LexborNode"
    heading: str = ""
    date: str = ""
    time: float | None = None
    """Set by whoever knows the page's clock."""
    body: "LexborNode | None" = None
    blocks: "list[LexborNode]" = []
    """The paragraphs and attachments of a Facebook post."""
    pictures: list[CardPicture] = []
    links: list[str] = []
    items: list[Item] = []
    """The rows of its tables, nested as in JSON."""
    is_nested: bool = False
    """It holds further boxes, as the labelled records of JSON do."""

    def lines(self) -> list[str]:
        return lines_of(self.body) if self.body else []

    def other_lines(self) -> list[str]:
        """All but the heading and the date, wherever it stands."""
        return [line for line in lines_of(self.node) if line not in self.heading + self.date]

    def media_items(self, title: str = "") -> list[MediaItem]:
        items = []
        for picture in self.pictures:
            exif = picture.exif()
            metadata = _MediaMetadata(None, exif) if picture.is_video else _MediaMetadata(exif)
            items.append(MediaItem(picture.uri, self.time, title, picture.caption, metadata))
        return items


def lines_of(node: "LexborNode") -> list[str]:
    return [line for text in node.text(separator="\n").split("\n") if (line := text.strip())]


def names_in(listed: str) -> list[str]:
    """The people in "Bo, Cy and Di"."""
    last = _LAST_CONJUNCTION.match(listed)
    parts = [*re.split(", |、", last[1]), listed[last.end() :]] if last else listed.split(", ")
    return [name for part in parts if (name := part.strip())]


def cards(member: Member) -> Iterator[Card]:
    for piece in pieces(member):
        yield from _cards_in(piece)


def _cards_in(piece: str) -> list[Card]:
    """The records in a piece of a page."""
    # A few searches of the whole piece are several times faster than a few in each record.
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(piece)
    for comment in reversed(page.css(".uiBoxGray")):
        comment.decompose()  # What other people wrote under a picture.
    roles = {node.mem_id: role for role, css in _ROLES.items() for node in page.css(css)}
    roles.update((node.mem_id, "inner") for node in page.css(_INNER_BOX))
    found: list[Card] = []
    groups: dict[int, Item] = {}
    for node in page.root.traverse() if page.root else ():
        role = roles.get(node.mem_id)
        if role == "box":
            found.append(Card(node))
        elif role and found:
            _add(found[-1], role, node, groups)
    return found


def _add(card: Card, role: str, node: "LexborNode", groups: dict[int, Item]) -> None:
    if role == "date":
        card.date = node.text().strip() or card.date
    elif role == "block":
        card.blocks.append(node)
    elif role == "inner":
        card.is_nested = True
    elif role in ("heading", "body") and card.is_nested:
        _add_inner(card, role, node, groups)
    elif role == "heading":
        card.heading = node.text().strip()
    elif role == "body":
        card.body = node
    elif role == "row":
        item = _row(node)
        _file(card, node, item, groups)
        if card.pictures:
            card.pictures[-1].rows.append(item)
    elif role == "link":
        card.links.append(node.attrs.get("href") or "")
    else:
        _add_to_pictures(card.pictures, role, node)


def _add_inner(card: Card, role: str, node: "LexborNode", groups: dict[int, Item]) -> None:
    """An inner box is a titled group, or one value of a list."""
    if role == "heading" and node.parent:
        _file(card, node.parent, Item(title=node.text().strip()), groups)
    elif node.css_first(f"table, {_BOX}") is None and (text := node.text().strip()):
        _file(card, node, Item(value=text), groups)


def _add_to_pictures(pictures: list[CardPicture], role: str, node: "LexborNode") -> None:
    if role == "media":
        uri = node.attrs.get("src") or ""
        if uri and not uri.startswith("data:"):
            pictures.append(CardPicture(uri, node.tag == "video", []))
    elif pictures and node.css_first("span") is None:
        pictures[-1].caption = pictures[-1].caption or node.text().strip()


def _row(cell: "LexborNode") -> Item:
    """The value is in the next cell, or follows the label in this one."""
    parts = [cell, *list(cell.parent.iter() if cell.parent else ())[1:]]
    if len(parts) == 1:
        parts = [p for p in cell.iter(include_text=True) if p.tag == "div" or p.text().strip()]
    if len(parts) < 2:
        return Item(cell.text().strip(), value="")
    label, value = parts[0].text().strip(), parts[1]
    if cell.tag == "th":
        listed = [Item(value=each.text().strip()) for each in value.css("li")]
        return Item(label, value=value.text().strip(), vec=listed)
    if "_a6-g" in (value.html or ""):  # Inner boxes, which are filed under this row.
        return Item(label)
    return Item(label, value=value.text().strip())


def _file(card: Card, node: "LexborNode", item: Item, groups: dict[int, Item]) -> None:
    """Puts `item` in the nearest group around it. `node` is then a group for what it holds."""
    outer = node.parent if card.is_nested else None
    while outer is not None and outer.mem_id not in groups:
        outer = outer.parent
    if outer is None:
        card.items.append(item)
    elif item.label is None and item.title is None:
        group = groups[outer.mem_id]
        group.vec = group.vec or []
        group.vec.append(item)
    else:
        group = groups[outer.mem_id]
        group.group = group.group or []
        group.group.append(item)
    groups[node.mem_id] = item
