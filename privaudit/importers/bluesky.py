"""A Bluesky repository (.car), all of which anyone can download."""

import re
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import Ids, photo_at, post_at, profile
from privaudit.importers.common.dated import each_dated
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, holds
from privaudit.importers.common.offers import (
    CHOOSING_AUDIENCE,
    DELETE_FROM_MENU,
    EDITING,
    usual_offers,
)
from privaudit.importers.common.values import joined, links_in, list_of, text_of, time_if_any
from privaudit.model.records import (
    PUBLIC,
    Contact,
    FieldKind,
    Notice,
    Person,
    PostKind,
    Record,
    Relation,
    Unread,
)
from privaudit.model.values import record_id
from privaudit.model.wording import counted

_POST, _REPOST = "app.bsky.feed.post", "app.bsky.feed.repost"
_RELATIONS = {"app.bsky.graph.follow": Relation.FOLLOWING, "app.bsky.graph.block": Relation.BLOCKED}
_TIMESTAMP_KEY = "[2-7a-z]{13}"
_ROOTS, _VERSION = rb"eroots\x81\xd8\x2a\x58\x25.{37}", rb"gversion\x01"
_HEADER = re.compile(rb"\x3a\xa2(?:%b%b|%b%b)" % (_ROOTS, _VERSION, _VERSION, _ROOTS), re.DOTALL)
# A block's length, then its id, which ends in its SHA-256.
_FRAME = re.compile(rb"([\x80-\xff]{0,4}[\x00-\x7f])\x01.\x12\x20(.{32})", re.DOTALL)
_OPAQUE_ID = re.compile("did:plc:[2-7a-z]{24}")

_OFFERS = usual_offers(DELETE_FROM_MENU, without=(*EDITING, *CHOOSING_AUDIENCE))


class _Entry(NamedTuple):
    collection: str
    key: str
    value: Any


class Bluesky(LaidOutImporter):
    id = "bluesky"
    title = "Bluesky"
    offers = _OFFERS
    kinds: ClassVar = {
        "repository": FileKind(r".*\.car", holds(r"\A[\s\S]\xa2(?:eroots|gversion)"))
    }
    whole = "repository"

    def owners(self, files: Files) -> Iterator[str]:
        return (text_of(_decoded(member)[0]["did"]) for member in files["repository"])

    def read(self, tree: Tree) -> Iterator[Record]:
        yield from self.sort(tree).read({"repository": _repository})
        yield Notice("Bluesky's export holds no handle, followers or picture files to check.")


def _decoded(member: Member) -> tuple[Any, dict[bytes, Any]]:
    """The latest commit, and every block by its id."""
    import libipld

    try:
        header, blocks = libipld.decode_car(_verified(member.read()))
        return blocks[header["roots"][0]], blocks
    except (ValueError, LookupError):
        raise UnreadableError("cut short or damaged; download it again") from None


def _verified(content: bytes) -> bytes:
    """Raises unless each block has its hash. libipld allocates whatever a damaged length says."""
    if not (header := _HEADER.match(content)):
        raise ValueError("no header")
    start = header.end()
    while start < len(content):
        if not (frame := _FRAME.match(content, start)):
            raise ValueError("no block")
        length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(frame[1]))
        start = frame.end(1) + length
        if start > len(content) or sha256(content[frame.end() : start]).digest() != frame[2]:
            raise ValueError("a damaged block")
    return content


def _repository(member: Member) -> Iterator[Record]:
    commit, blocks = _decoded(member)
    entries, missing = _entries(commit["data"], blocks)
    ids, owner = Ids(_TIMESTAMP_KEY), text_of(commit["did"])

    def written(entry: _Entry, when: Moment | None) -> Iterator[Record]:
        if entry.collection == _POST:
            yield from _post(entry.value, when, ids.of("post", when, entry.key), owner)
        else:
            yield post_at(when, record_id("repost", entry.key), PUBLIC, kind=PostKind.REPOST)

    posts = (entry for entry in entries if entry.collection in (_POST, _REPOST))
    yield from each_dated(member, posts, lambda entry: entry.value["createdAt"], written)
    yield from each_item(member, entries, _about_owner)
    if missing:
        yield Unread(member.name, f"{counted(missing, 'part')} missing; download it again")
    # Some of those apps store check-ins.
    if foreign := sum(not e.collection.startswith(("app.bsky.", "chat.bsky.")) for e in entries):
        yield Unread(member.name, f"{counted(foreign, 'record')} of other apps")


def _entries(top: bytes, blocks: dict[bytes, Any]) -> tuple[list[_Entry], int]:
    """The records that the tree leads to, which leaves out deleted ones, and the missing blocks."""
    entries, missing = [], 0
    waiting, seen = [top], set()
    while waiting:
        link = waiting.pop()
        if link is None or link in seen:
            continue
        seen.add(link)
        if link not in blocks:
            missing += 1
            continue
        waiting.append(blocks[link]["l"])
        path = b""
        for item in blocks[link]["e"]:
            path = path[: item["p"]] + item["k"]
            waiting.append(item["t"])
            if item["v"] in blocks:
                collection, _, key = path.decode().partition("/")
                entries.append(_Entry(collection, key, blocks[item["v"]]))
            else:
                missing += 1
    return entries, missing


def _about_owner(entry: _Entry) -> Iterator[Record]:
    value = entry.value
    if relation := _RELATIONS.get(entry.collection):
        person = Person(id=text_of(value["subject"]))
        yield Contact(person, relation, PUBLIC, time_if_any(value.get("createdAt")))
    elif entry.collection == "app.bsky.actor.profile":
        bio = text_of(value.get("description"))
        shown = {
            FieldKind.NAME: value.get("displayName"),
            FieldKind.BIO: bio,
            FieldKind.LINK: (value.get("website"), *links_in(bio)),
        }
        yield from profile(PUBLIC, shown)


def _post(value: Any, when: Moment | None, id: str, owner: str) -> Iterator[Record]:
    key = id if re.fullmatch(_TIMESTAMP_KEY, id) else ""
    text = text_of(value["text"]) and value["text"]
    embed = value.get("embed") or {}
    embed = embed.get("media") or embed
    links = [text_of((embed.get("external") or {}).get("uri"))]
    people = {}
    if reply := value.get("reply"):
        author = reply["parent"]["uri"].split("/")[2]
        people[author] = Person(id=author)
    for facet in list_of(value.get("facets")):
        shown = text.encode()[facet["index"]["byteStart"] : facet["index"]["byteEnd"]]
        for feature in facet["features"]:
            links.append(text_of(feature.get("uri")))
            if did := text_of(feature.get("did")):
                people[did] = Person(handle=shown.decode(errors="replace").lstrip("@"), id=did)
    people.pop(owner, None)
    media = [embed] if "video" in embed else list_of(embed.get("images") or embed.get("items"))
    photos = [
        photo_at(when, record_id(id, number), PUBLIC, is_video="video" in each)
        for number, each in enumerate(media)
    ]
    yield post_at(
        when,
        id,
        PUBLIC,
        joined(text, *(each.get("alt") for each in media)),
        # A "did:web" holds a domain name.
        url=f"https://bsky.app/profile/{owner}/post/{id}"
        if key and _OPAQUE_ID.fullmatch(owner)
        else "",
        native_id=key,
        links=tuple(filter(None, links)),
        mentioned=tuple(people.values()),
        photos=tuple(photo.id for photo in photos),
    )
    yield from photos


PLUGINS = [Bluesky()]
