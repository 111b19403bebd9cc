"""Yelp's export. Its layout is not documented, so tables are read by their headers."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.builders import Ids, photo_at, post_at, profile
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.dated import each_row
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, columns, holds
from privaudit.importers.common.offers import (
    CHOOSING_AUDIENCE,
    DELETE_FROM_MENU,
    EDITING,
    usual_offers,
)
from privaudit.importers.common.tables import Row, Table, number, read_table, table_text
from privaudit.importers.common.values import (
    birthday,
    joined,
    stated_position,
    text_of,
    time_if_any,
)
from privaudit.model.actions import Action, Offer, RecordKind
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    PRIVATE,
    Contact,
    FieldKind,
    Person,
    Place,
    PlaceKind,
    PostKind,
    Record,
    Relation,
)

_DATA = r"\.(?:html?|csv|json)"
_DATE = "Date|Time|Created|Time Created|Date Created"
_BUSINESS = "Business Name|Business"
_TEXT = "Comment|Review|Text|Tip|Caption"
_EMAIL = "Email|Email Address"
_NAME = "Name|Friend|Friend Name|User|User Name"


def _is_yelp(member: Member) -> bool:
    """Whether it lists businesses and names Yelp, since Google's reviews look alike."""
    if member.name.lower().endswith(".csv"):
        named = re.search("yelp|user_review|check_in", member.name, re.IGNORECASE)
        return columns(_DATE, "Business Name")(member) and bool(named or holds("yelp")(member))
    return holds(
        r"^[<\[]", r"<title>[^<]*yelp|yelp\.com/biz", r'[>"]business[\W_]{0,2}(?:name)?[<"]'
    )(member)


_OFFERS = usual_offers(
    DELETE_FROM_MENU,
    Offer(
        Action.REWORD, "Edit each review. If it is too old to edit, remove it.", (RecordKind.POST,)
    ),
    without=(*EDITING, *CHOOSING_AUDIENCE),
)


class Yelp(LaidOutImporter):
    id = "yelp"
    title = "Yelp"
    offers = _OFFERS
    kinds: ClassVar = {
        "reviews": FileKind(rf"(?:user_)?reviews?{_DATA}", _is_yelp),
        "tips": FileKind(rf"(?:user_|quick_?)?tips?{_DATA}", _is_yelp),
        "checkins": FileKind(rf"(?:user_)?check[-_ ]?ins?{_DATA}", _is_yelp),
        "photos": FileKind(rf"(?:user_|biz_|business_)?(?:photo|video)s?{_DATA}"),
        "friends": FileKind(rf"(?:user_)?friends?{_DATA}"),
        "profile": FileKind(rf"(?:user|(?:user_)?profile){_DATA}"),
    }
    others = rf"[^/]+{_DATA}|.+\.css"
    harmless = r"index\.html$"
    private = r"[^/]*(?:bookmark|collection|message|search|order|reservation|vote)[^/]*$"
    download_name = "yelp(?!_academic|_dataset)"

    def owners(self, files: Files) -> Iterator[str]:
        return (row[_EMAIL] or _name(row) for row in map(_owner, files["profile"]))

    def read(self, tree: Tree) -> Iterator[Record]:
        files = self.sort(tree)
        readers = {kind: partial(_visits, kind) for kind in ("reviews", "tips", "checkins")}
        yield from files.read(
            {**readers, "photos": _photos, "friends": _friends, "profile": _profile}
        )
        yield from files.require("reviews", "user_review.html")


def _rows(member: Member) -> list[list[str]]:
    """Of a page's tables, or of a JSON list of objects. The header comes first."""
    if member.name.lower().endswith(".json"):
        items = json_in(member, list[dict[str, Any]])
        header = list({key: None for item in items for key in item})
        return [header, *([text_of(item.get(key)) for key in header] for item in items)]
    from selectolax.lexbor import LexborHTMLParser

    source = table_text(member)
    if "</table>" not in source.lower().rpartition("<table")[2]:
        raise UnreadableError("cut short, or holds no table")
    page = LexborHTMLParser(re.sub(r"(?i)<br\b[^<>]*>", "\n", source))
    rows = [[cell.text() for cell in row.css("th, td")] for row in page.css("tr")]
    if not rows or len(set(map(len, rows))) > 1:
        raise UnreadableError("layout not recognised")
    return rows


def _table(member: Member, *needed: str) -> Table:
    if member.name.lower().endswith(".csv"):
        return read_table(member, *needed)
    header, *rows = _rows(member)
    table = Table(header, lambda: ((n, row) for n, row in enumerate(rows, 2) if row != header))
    for column in needed:
        if any(header) and table.index(column) is None:
            raise UnreadableError(f"has no {column.partition('|')[0]} column")
    return table


def _visits(kind: str, member: Member) -> Iterator[Record]:
    ids = Ids()

    def visit(row: Row, when: Moment | None) -> Iterator[Record]:
        shown = ASSUMED_PUBLIC if kind == "checkins" else PROBABLY_PUBLIC
        if row["Status"].casefold() in ("removed", "deleted", "draft"):
            shown = PRIVATE
        position = stated_position(number(row["Latitude"]), number(row["Longitude"]))
        lat, lon = position or (None, None)
        place = Place(shown, PlaceKind.VENUE, lat, lon, row[_BUSINESS])
        yield post_at(when, ids.of(kind, when), shown, row[_TEXT], place=place)

    table = _table(member, _DATE, _BUSINESS)
    return each_row(member, table, _DATE, visit, utc=False, harmless="Rating|Link|URL")


def _photos(member: Member) -> Iterator[Record]:
    ids, is_video = Ids(), "video" in member.basename.lower()

    def photo(row: Row, when: Moment | None) -> Iterator[Record]:
        place = Place(PROBABLY_PUBLIC, PlaceKind.VENUE, name=row[_BUSINESS])
        id = ids.of("video" if is_video else "photo", when)
        yield photo_at(when, id, PROBABLY_PUBLIC, place=place, is_video=is_video)
        if caption := row[_TEXT]:
            yield post_at(when, id, PROBABLY_PUBLIC, caption, PostKind.COMMENT, photos=(id,))

    return each_row(member, _table(member, _DATE), _DATE, photo, utc=False)


def _name(row: Row) -> str:
    return joined(row["First Name"], row["Last Name"], by=" ") or row[_NAME]


def _friends(member: Member) -> Iterator[Record]:
    for row in _table(member, f"{_NAME}|First Name"):
        yield Contact(Person(_name(row)), Relation.FRIEND, PROBABLY_PUBLIC, time_if_any(row[_DATE]))


def _owner(member: Member) -> Row:
    rows = list(_table(member, f"{_NAME}|First Name|{_EMAIL}"))
    if len(rows) != 1:
        raise UnreadableError("layout not recognised")
    return rows[0]


def _profile(member: Member) -> Iterator[Record]:
    row = _owner(member)
    shown = {
        FieldKind.NAME: joined(row["First Name"], row["Last Name"][:1], by=" "),
        FieldKind.USERNAME: row["Nickname"],
        FieldKind.CITY: row["City|Location"],
        FieldKind.HOMETOWN: row["Hometown"],
        FieldKind.BIO: row["Headline|Tagline"],
    }
    yield from profile(PROBABLY_PUBLIC, shown)
    hidden = {
        FieldKind.NAME: _name(row),
        FieldKind.EMAIL: row[_EMAIL],
        FieldKind.BIRTHDAY: birthday(row["Birthday|Birthdate"]),
    }
    yield from profile(PRIVATE, hidden)


PLUGINS = [Yelp()]
