"""Flickr's export: zips of JSON, and zips of the original files with their EXIF."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace

from privaudit.archive.faults import READ_FAULTS
from privaudit.archive.names import VIDEO_EXTENSIONS
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC, narrower
from privaudit.importers.common.builders import Ids, held, photo_at, post_at, profile
from privaudit.importers.common.contents import json_in
from privaudit.importers.common.dated import each_dated
from privaudit.importers.common.dates import NO_ZONE_SLACK, Moment, moment
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, holds
from privaudit.importers.common.offers import COMMENTS, POSTS, usual_offers
from privaudit.importers.common.values import (
    html_text,
    is_at,
    joined,
    list_of,
    profile_link,
    stated_position,
    strings_in,
    text_of,
)
from privaudit.media.clock import WallTime, parse_clock, resolve
from privaudit.media.metadata import Metadata, read_metadata
from privaudit.model.actions import Action, Offer
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Contact,
    FieldKind,
    HoldingKind,
    Notice,
    Person,
    Photo,
    Place,
    PlaceKind,
    PostKind,
    Record,
    Relation,
    Unread,
    Visibility,
)
from privaudit.model.values import plausible_position, record_id
from privaudit.model.wording import counted

_AUDIENCES = (
    (PUBLIC, "public|anyone|any flickr member"),
    (CONTACTS, r"(your )?(friends?|family)(( & | and | and/or | or )family)?|people you follow"),
    (PRIVATE, "private|only (you|me)|no ?one|nobody"),
)
_SOCIAL = {
    "facebook": "facebook.com/",
    "twitter": "twitter.com/",
    "instagram": "instagram.com/",
    "pintrest": "pinterest.com/",
    "tumblr": "tumblr.com/",
}
_MEDIA = rf"(?:jpe?g|png|gif|tiff?|heic|webp|{VIDEO_EXTENSIONS})"
_CAMERA_TITLE = re.compile(r"[A-Za-z_]{0,5}[-_ ]?\d{3,}[-\w]*(?:\.\w+)?")
_BEFORE_1990 = re.compile(r"\b1(?:8\d|9[0-8])\d\b")
_CITY_ZOOM = 11
_DAY = 86_400
_MONTH = 31.0 * _DAY

_OFFERS = usual_offers(
    Offer(
        Action.UNLOCATE,
        "Take each photo off the map, and replace its file with a copy from `privaudit scrub`: "
        "the original keeps its own position.",
        POSTS,
    ),
    Offer(Action.DELETE, "Set each photo to Private, or delete it.", POSTS),
    Offer(Action.DELETE, "Open each photo and delete your comment.", COMMENTS),
    Offer(
        Action.MAKE_PRIVATE,
        "In the Camera Roll, select every photo and set its privacy to Friends and family.",
    ),
)


class Flickr(LaidOutImporter):
    id = "flickr"
    title = "Flickr"
    offers = _OFFERS
    reads_media = True
    kinds: ClassVar = {
        "profile": FileKind(r"account_profile\.json", holds(r'"nsid":"\d+@N', '"screen_name"')),
        "photos": FileKind(r"photo_\d+\.json", holds(r'"photopage":"[^"]*flickr\.com')),
        "following": FileKind(r"contacts_part\d+\.json", holds(r'^\{"contacts".*flickr\.com')),
        "followers": FileKind(r"followers_part\d+\.json", holds(r'^\{"followers".*flickr\.com')),
        "comments": FileKind(r"(?:photos|sets|galleries|apps)_comments_part\d+\.json"),
        "albums": FileKind(r"(?:albums|galleries|group_discussions|account_testimonials)\.json"),
        "groups": FileKind(r"groups\.json"),
        "mail": FileKind(r"(?:sent|received)_flickrmail_part\d+\.json"),
        "originals": FileKind(rf".*\d(?:_[0-9a-f]{{10}})?_o\.{_MEDIA}"),
    }
    others = rf"[^/]+\.json|[^/]*_\d{{8,}}\.(?:{VIDEO_EXTENSIONS})"
    harmless = r"faves_part\d+\.json$"
    download_name = r"data-download-\d+"

    def owners(self, files: Files) -> Iterator[str]:
        # Only one part has the profile, but every photo's page is under the owner's alias.
        for member in files["photos"][:1] + files["photos"][-1:]:
            yield _alias(json_in(member)["photopage"])
        if not files["photos"]:
            for account in map(json_in, files["profile"]):
                yield text_of(account.get("path_alias") or account["nsid"])

    def read(self, tree: Tree) -> Iterator[Record]:
        files = self.sort(tree)
        stream = _Photostream(files)
        yield from files.read(
            {
                "profile": stream.read_profile,
                "comments": stream.read_comments,
                "photos": stream.read_photo,
                "following": partial(_people, "contacts", Relation.FOLLOWING),
                "followers": partial(_people, "followers", Relation.FOLLOWER),
                "albums": _descriptions,
                "groups": _groups,
                "mail": _mail,
            }
        )
        yield from stream.finish()
        yield from files.require("photos", "photo_*.json")


class _Photostream:
    def __init__(self, files: Files) -> None:
        self._owner = ""
        self._settings: dict[str, Any] = {}
        self._ids = Ids(r"\d+")
        self._photos = self._tagged = 0
        self._unpaired = {member.name: member for member in files.tree.find(rf"[^/]+\.{_MEDIA}")}
        # A title can hold digits too, so the run nearest the end has the first claim.
        runs = (
            (place, run, member)
            for member in self._unpaired.values()
            for place, run in enumerate(re.findall(r"(?<![^_/])\d+(?=[_.])", member.basename)[::-1])
        )
        self._by_id = {run: m for _, run, m in sorted(runs, key=lambda each: -each[0])}

    def read_profile(self, member: Member) -> Iterator[Record]:
        account = json_in(member)
        self._owner, self._settings = text_of(account["nsid"]), dict(account.get("settings") or {})
        bio, links = html_text(account.get("description"))
        social = dict(account.get("social") or {})
        elsewhere = (profile_link(site, social.get(key)) for key, site in _SOCIAL.items())
        shown = {
            FieldKind.USERNAME: (account.get("screen_name"), account.get("path_alias")),
            FieldKind.BIO: bio,
            FieldKind.LINK: (account.get("website_url"), *links, *elsewhere),
            FieldKind.HOMETOWN: account.get("hometown"),
        }
        yield from profile(PUBLIC, shown)
        for kind, key, setting, default in (
            (FieldKind.NAME, "real_name", "name", PROBABLY_PUBLIC),
            (FieldKind.CITY, "city", "city", PROBABLY_PUBLIC),
            (FieldKind.EMAIL, "email", "email", PRIVATE),
        ):
            stated = self._settings.get(f"profile_{setting}_visibility")
            yield from profile(_audience(stated) if stated else default, {kind: account.get(key)})

    def read_comments(self, member: Member) -> Iterator[Record]:
        content = json_in(member)
        comments = list_of(content["comments"] if isinstance(content, dict) else content)
        return self._own_comments(member, comments, PROBABLY_PUBLIC)

    def read_photo(self, member: Member) -> Iterator[Record]:
        item = json_in(member)
        convert = partial(self._photo, member)
        return each_dated(member, [item], lambda it: it.get("date_imported"), convert, moment)

    def finish(self) -> Iterator[Record]:
        if self._photos and not self._tagged:
            yield Notice("People tags are not available: Flickr leaves them out of its export.")
        if self._unpaired:
            yield Notice(
                f"No details for {counted(len(self._unpaired), 'original')}, judged as public. "
                "Give the zips of account data and of photos together."
            )
        for member in self._unpaired.values():
            metadata = read_metadata(member)
            yield from metadata.unread()
            yield metadata.photo(record_id(metadata.digest or member.size), ASSUMED_PUBLIC)

    def _own_comments(
        self, member: Member, items: list[Any], shown: Visibility
    ) -> Iterator[Record]:
        def comment(item: Any, when: Moment | None) -> Iterator[Record]:
            stated = text_of(item.get("comment_id") or item.get("id"))
            if item.get("user", self._owner) == self._owner:
                text, links = html_text(item["comment"])
                id = record_id("comment", stated) if stated else self._ids.of("comment", when)
                yield post_at(when, id, shown, text, PostKind.COMMENT, links=links)

        return each_dated(member, items, lambda it: it.get("date"), comment, moment)

    def _photo(self, member: Member, item: Any, uploaded: Moment | None) -> Iterator[Record]:
        stated, shown = text_of(item["id"]), _audience(item.get("privacy"))
        id = self._ids.of("photo", uploaded, stated)
        title, (description, links) = text_of(item.get("name")), html_text(item.get("description"))
        tags = (f"#{text_of(tag['tag'])}" for tag in list_of(item.get("tags")))
        people = tuple(
            Person(handle=text_of(each.get("username")), id=text_of(each.get("nsid")))
            for each in list_of(item.get("people"))
        )
        self._photos += 1
        self._tagged += bool(people)
        text = joined("" if _CAMERA_TITLE.fullmatch(title) else title, description, " ".join(tags))
        url = f"https://www.flickr.com/photo.gne?id={id}" if id == stated else ""
        try:
            place = _place(item.get("geo"), self._by_setting(shown, "view_geo"))
        except READ_FAULTS:
            place = None
            yield Unread(member.name, "position not understood")
        try:
            taken = _taken(text_of(item.get("date_taken")), uploaded, place)
        except (ValueError, OverflowError):
            taken = None
            yield Unread(member.name, "date taken not understood")
        photo = photo_at(taken or uploaded, id, shown, place=place, tagged=people)
        if original := self._by_id.get(stated):
            self._unpaired.pop(original.name, None)
            metadata = read_metadata(original)
            yield from metadata.unread()
            photo = self._with_original(photo, metadata)
        yield photo
        yield post_at(
            uploaded,
            id,
            shown,
            text,
            place=place if _are_apart(place, photo.place) else None,
            url=url,
            links=links,
            tagged=people,
            photos=(id,),
        )
        yield from self._own_comments(member, list_of(item.get("comments")), shown)

    def _with_original(self, listed: Photo, metadata: Metadata) -> Photo:
        """The photo with its file's metadata, which all who may download the original get."""
        downloaders = self._by_setting(listed.visibility, "who_can_download_photos")
        file = metadata.photo(listed.id, listed.visibility, downloaders)
        place = file.place or listed.place
        if listed.place and file.place and not _are_apart(listed.place, file.place):
            place = min(listed.place, file.place, key=lambda each: each.visibility.audience.rank)
        dated = min(listed, file, key=lambda each: (each.time is None, each.time_slack))
        shown = narrower(listed.visibility, PUBLIC)
        return replace(
            file,
            place=place,
            camera=file.camera and replace(file.camera, visibility=shown),
            tagged=listed.tagged,
            time=dated.time,
            time_slack=dated.time_slack,
            utc_offset=dated.utc_offset,
        )

    def _by_setting(self, shown: Visibility, setting: str) -> Visibility:
        return narrower(shown, _audience(self._settings.get(setting)))


def _audience(value: Any) -> Visibility:
    phrase = value.strip().casefold() if isinstance(value, str) else ""
    return next((each for each, words in _AUDIENCES if re.fullmatch(words, phrase)), ASSUMED_PUBLIC)


def _alias(address: Any) -> str:
    return re.split("/(?:photos|people)/", text_of(address))[1].partition("/")[0]


def _place(geo: Any, shown: Visibility) -> Place | None:
    if not geo:
        return None
    point = geo[0] if isinstance(geo, list) else geo
    axes = [text_of(point[axis]) or "0" for axis in ("latitude", "longitude")]
    # Whole numbers are millionths of a degree, however small.
    position = stated_position(*(float(axis) / (1 if "." in axis else 1e6) for axis in axes))
    if position is None:
        return None
    is_area = 0 < int(point.get("accuracy") or 0) <= _CITY_ZOOM
    return Place(shown, PlaceKind.AREA if is_area else PlaceKind.DEVICE, *position)


def _are_apart(mapped: Place | None, other: Place | None) -> bool:
    """Whether the photo was moved on the map, or blurred to a town, since it was taken."""
    if mapped is None or other is None or mapped is other:
        return False
    return not is_at(mapped, other.lat or 0, other.lon or 0) or mapped.kind is not other.kind


def _taken(text: str, uploaded: Moment | None, place: Place | None) -> Moment | None:
    """The camera's clock. Flickr copies the upload time into it for a file without one."""
    clock = _camera_clock(text)
    if clock is None or (uploaded and uploaded.time == clock.wall - (clock.offset or 0)):
        return None
    taken = resolve(clock, None, plausible_position(place.lat, place.lon) if place else None)
    if taken.time is None:
        return None
    # Where only the month is known, Flickr gives its first midnight.
    is_month = not clock.wall % _DAY and datetime.fromtimestamp(clock.wall, UTC).day == 1
    return Moment(taken.time, _MONTH if is_month else taken.slack, taken.utc_offset)


def _camera_clock(text: str) -> WallTime | None:
    """None for a blank date, or one too old to use. Raises for one that is not understood."""
    if not text.strip("0-:/. "):
        return None
    try:
        time, slack, offset = moment(text)
    except ValueError:
        # `moment` does not take the years of scanned prints.
        if (clock := parse_clock(text)) or _BEFORE_1990.search(text):
            return clock
        raise
    if slack >= NO_ZONE_SLACK:
        return WallTime(time, None, slack - NO_ZONE_SLACK)
    return WallTime(time + (offset or 0), offset or 0, slack)


def _people(key: str, relation: Relation, member: Member) -> Iterator[Record]:
    content = json_in(member)
    for name, address in ({} if content == [] else content[key] or {}).items():
        yield Contact(Person(name, _alias(address)), relation, PROBABLY_PUBLIC)


def _descriptions(member: Member) -> Iterator[Record]:
    """What the owner wrote about albums, galleries and people. It stands on their pages."""
    texts = (html_text(text)[0] for text in strings_in(json_in(member)) if " " in text)
    written = (text for text in texts if any(map(str.isalpha, text)))
    return profile(PROBABLY_PUBLIC, {FieldKind.BIO: joined(*written)})


def _groups(member: Member) -> Iterator[Record]:
    content = json_in(member)
    groups = list_of(content["groups"] if isinstance(content, dict) else content)
    return profile(PROBABLY_PUBLIC, {FieldKind.COMMUNITY: tuple(each["name"] for each in groups)})


def _mail(member: Member) -> Iterator[Record]:
    content = json_in(member)
    (messages,) = content.values() if isinstance(content, dict) else [content]
    return held(HoldingKind.MESSAGES, len(list_of(messages)), member.name)


PLUGINS = [Flickr()]
