"""TikTok's JSON export. Its sections are renamed every year, so lists are found by their key."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar, NamedTuple

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC, assumed, switched_to
from privaudit.importers.common.builders import (
    Ids,
    held,
    held_addresses,
    post_at,
    profile,
    track_of,
)
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.dated import each_dated
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.guard import each_item, each_member
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, holds
from privaudit.importers.common.leftovers import unknown_section
from privaudit.importers.common.offers import COMMENTS, EDITING, POSTS, usual_offers
from privaudit.importers.common.tables import column_key
from privaudit.importers.common.values import (
    birthday,
    joined,
    list_of,
    position_in,
    profile_link,
    text_of,
    time_if_any,
)
from privaudit.model.actions import Action, Offer
from privaudit.model.errors import InputError
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Contact,
    FieldKind,
    HoldingKind,
    Person,
    Place,
    PlaceKind,
    PostKind,
    Record,
    Relation,
    Unread,
    Visibility,
)

_SECTIONS = (
    "(?:Your ?)?Activity|Ads ?and ?data|App ?Settings|Comments?|Direct ?Messages?|Posts?|Videos?"
    '|Profile(?: ?and ?Settings)?|Tik ?Tok ?(?:Shop(?:ping)?|Live)|Income[^/"]{0,30}'
    "|Likes ?and ?Favorites"
)
_LEAVES = (
    "ProfileMap|SettingsMap|FansList|VideoList|CommentsList|ChatHistory|LoginHistoryList"
    "|Favorite[A-Za-z]+List|BlockList|AdInterestCategories"
)
_TEXT_FILES = "Posts|Comments|Login History|Profile Info(?:rmation)?|Follower|Watch History"
_VIDEO_PAGE = re.compile(r"https://www\.tiktokv?\.\w+/share/video/\d+")
_SITES = {
    "instagramLink": "www.instagram.com/",
    "youtubeLink": "www.youtube.com/@",
    "lemon8Link": "www.lemon8-app.com/@",
}
_UNSHOWN = re.compile("activity|^ads|settings$|^direct|^income|shop|live$|^likes|deleted|moji")
_WATCHED = ("history", "watch", "browsing", "favorite", "like")
_OWN = ("post", "posts", "video", "videos")
_NOTHING = ("none", "n/a")
_SWITCH = {
    "enabled": switched_to(is_private=True),
    "disabled": switched_to(is_private=False),
}


def _is_data(member: Member) -> bool:
    starts_so = holds(rf'^\{{"(?:{_SECTIONS})":\{{"')
    if member.basename.lower().startswith("user_data"):
        return "tiktok" in member.basename.lower() or starts_so(member)
    return starts_so(member) and holds(f'"(?:{_LEAVES})":')(member)


def _is_text_form(member: Member) -> bool:
    ending = "/".join(member.name.casefold().split("/")[-2:])
    return ending.endswith(("activity/login history.txt", "activity/watch history.txt")) or (
        ending.endswith(".txt") and holds(r"^Date:.*https://[\w.-]*tiktok")(member)
    )


_OFFERS = usual_offers(
    Offer(Action.DELETE, "On each video: menu > Privacy settings > Only you, or delete it.", POSTS),
    Offer(Action.DELETE, "Activity centre > Comment history > select and delete them.", COMMENTS),
    without=EDITING,  # A post can be edited only in its first week.
)


class TikTok(LaidOutImporter):
    id = "tiktok"
    title = "TikTok"
    offers = _OFFERS
    kinds: ClassVar = {
        "data": FileKind(r"user_data(?:_tiktok)?\.json", _is_data),
        "text": FileKind(rf"(?:{_TEXT_FILES})\.txt", _is_text_form),
    }
    subfolders = _SECTIONS
    others = r"[^/]+/[^/]+\.txt"
    download_name = "TikTok_Data"
    whole = "data"

    def owners(self, files: Files) -> Iterator[str]:
        return (_Data(member).fields("ProfileMap")["userName"] for member in files["data"])

    def read(self, tree: Tree) -> Iterator[Record]:
        files = self.sort(tree)
        if not files["data"]:
            raise InputError(
                "This TikTok export is in the TXT form, which privaudit cannot read. Request it "
                "again under Settings and privacy > Account > Download your data, and choose JSON."
            )
        return files.read({"data": lambda member: _Data(member).records()})


class _Fields:
    """An object's values, whatever the case of its keys."""

    def __init__(self, item: Any) -> None:
        self.values = {column_key(key): value for key, value in item.items()}

    def __getitem__(self, key: str) -> str:
        text = text_of(self.values.get(column_key(key)))
        return "" if text.casefold() in _NOTHING else text


class _Leaf(NamedTuple):
    path: tuple[str, ...]
    value: Any


def _leaves(node: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[_Leaf]:
    for key, value in node.items():
        yield _Leaf((*path, column_key(key)), value)
        if isinstance(value, dict) and len(path) < 3:
            yield from _leaves(value, (*path, column_key(key)))


class _Data:
    def __init__(self, member: Member) -> None:
        self._member = member
        self._leaves = list(_leaves(json_in(member)))
        self._ids = Ids()
        self._account = ASSUMED_PUBLIC
        self._used: set[tuple[str, ...]] = set()

    def fields(self, key: str) -> _Fields:
        # Live broadcasts have a SettingsMap of their own.
        maps = (leaf.value for leaf in self._find(key) if "live" not in "".join(leaf.path))
        return _Fields(next(filter(None, maps), {}))

    def records(self) -> Iterator[Record]:
        switch = self.fields("SettingsMap")["Private Account"].casefold()
        self._account = _SWITCH.get(switch, ASSUMED_PUBLIC)
        # One odd section must not lose the others.
        for read in (self._posts, self._remarks, self._people, self._profile, self._holdings):
            yield from each_member([self._member], read)
        if not self._used:
            raise UnreadableError("layout not recognised")
        for path, value in self._leaves:
            is_section = len(path) == 2 or (len(path) == 1 and not isinstance(value, dict))
            if is_section and path not in self._used:
                is_private = any(
                    _UNSHOWN.search(key.removeprefix("profileandsettings")) for key in path
                )
                yield from unknown_section(self._member, value, is_private)

    def _find(self, key: str) -> list[_Leaf]:
        found = [leaf for leaf in self._leaves if leaf.path[-1] == column_key(key)]
        self._used.update(leaf.path[:2] for leaf in found)
        return found

    def _items(self, key: str) -> list[Any]:
        # A section, such as "Block List", can have the name of the list inside it.
        found = self._find(key)
        lists = (value for path, value in found if len(path) > 2 or not isinstance(value, dict))
        return [item for each in lists for item in list_of(each)]

    def _each(self, items: list[Any], convert: Any) -> Iterator[Record]:
        return each_dated(
            self._member,
            items,
            lambda item: _Fields(item).values["date"],
            lambda item, when: [convert(_Fields(item), when)],
        )

    def _posts(self, member: Member) -> Iterator[Record]:
        for leaf in self._find("VideoList"):
            if any(word in part for part in leaf.path[:-1] for word in _WATCHED):
                continue
            if leaf.path[-2:-1] and leaf.path[-2] in _OWN:
                yield from self._each(list_of(leaf.value), self._video)
            elif leaf.value and "deleted" not in "".join(leaf.path):
                yield Unread(member.name, "a list of videos in a section that is not known")
        if not any(leaf.path[-1] in _OWN for leaf in self._leaves):
            yield Unread(member.name, "has no section for posts; request it again with all data")
        for leaf in self._leaves:
            is_list = isinstance(leaf.value, list) and leaf.value and len(leaf.path) > 1
            if is_list and leaf.path[-2] in _OWN and leaf.path[-1] != "videolist":
                yield Unread(member.name, "a list of posts in a layout that is not known")

    def _video(self, item: _Fields, when: Moment | None) -> Record:
        stated = item["WhoCanView"].casefold()
        shown = self._account
        if "friend" in stated or "follower" in stated:
            shown = CONTACTS
        elif stated in ("only me", "only you", "myself", "private", "self"):
            shown = PRIVATE
        elif stated not in ("everyone", "public"):
            shown = assumed(shown)
        place = Place(shown, PlaceKind.AREA, name=item["Location"]) if item["Location"] else None
        page = _VIDEO_PAGE.match(item["Link"])
        id, url = self._ids.of("video", when), page[0] if page else ""
        return post_at(when, id, shown, item["Title"], place=place, url=url)

    def _remarks(self, _: Member) -> Iterator[Record]:
        """Comments and reviews, which are on other pages and ignore the account's switch."""

        def comment(item: _Fields, when: Moment | None) -> Record:
            text = text_of(item.values["comment"])
            id = self._ids.of("comment", when)
            return post_at(when, id, PROBABLY_PUBLIC, text, PostKind.COMMENT)

        def review(item: _Fields, when: Moment | None) -> Record:
            place = Place(PROBABLY_PUBLIC, PlaceKind.VENUE, name=item["PlaceName"])
            id = self._ids.of("review", when)
            return post_at(when, id, PROBABLY_PUBLIC, item["ReviewText"], place=place)

        yield from self._each(self._items("CommentsList"), comment)
        yield from self._each(self._items("ReviewsList"), review)

    def _people(self, member: Member) -> Iterator[Record]:
        listed = assumed(self._account)
        for key, relation, shown in (
            ("FansList", Relation.FOLLOWER, listed),
            ("Following", Relation.FOLLOWING, listed),
            ("BlockList", Relation.BLOCKED, PRIVATE),
        ):
            yield from each_item(member, self._items(key), partial(_contact, relation, shown))

    def _profile(self, _: Member) -> Iterator[Record]:
        owner, saved = self.fields("ProfileMap"), self.fields("Autofill")
        shown = {
            FieldKind.USERNAME: owner["userName"],
            FieldKind.NAME: owner["displayName"],
            FieldKind.BIO: owner["bioDescription"],
            FieldKind.LINK: tuple(profile_link(site, owner[key]) for key, site in _SITES.items()),
        }
        yield from profile(PUBLIC, shown)
        hidden = {
            FieldKind.NAME: joined(saved["FirstName"], saved["LastName"], by=" "),
            FieldKind.BIRTHDAY: birthday(owner["birthDate"]),
            FieldKind.EMAIL: (owner["emailAddress"], saved["Email"]),
            FieldKind.PHONE: (owner["telephoneNumber"], saved["PhoneNumber"]),
            FieldKind.ADDRESS: saved["Address"],
        }
        yield from profile(PRIVATE, hidden)

    def _holdings(self, member: Member) -> Iterator[Record]:
        logins = self._items("LoginHistoryList")
        yield from held_addresses((_Fields(each)["IP"] for each in logins), member)
        chats = (chat for leaf in self._find("ChatHistory") for chat in (leaf.value or {}).values())
        count = sum(len(chat) for chat in chats if isinstance(chat, list))
        yield from held(HoldingKind.MESSAGES, count, member.name)
        latest = self.fields("LocationData")
        if position := position_in(latest["GpsData"]):
            time = time_if_any(latest["Date"])
            if time is None:
                raise ValueError("no date")
            yield track_of((time, *position), "latest", PRIVATE)


def _contact(relation: Relation, shown: Visibility, item: Any) -> Iterator[Record]:
    fields = _Fields(item)
    person = Person(handle=text_of(fields.values["username"]))
    yield Contact(person, relation, shown, time_if_any(fields["Date"]))


PLUGINS = [TikTok()]
