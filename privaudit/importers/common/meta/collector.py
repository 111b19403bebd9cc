"""Builds posts and photos from what a Meta export lists, whatever the files' format.

One post or picture is often listed several times, so everything is collected before it is built.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from privaudit.archive.names import is_video
from privaudit.archive.tree import Tree
from privaudit.importers.common.audiences import wider
from privaudit.importers.common.dated import without_date
from privaudit.importers.common.meta.entries import (
    EXACT,
    ListedPost,
    Media,
    PendingPhoto,
    PendingPost,
    Twins,
    could_be_one,
    hide,
    join_versions,
    merge,
    merge_media,
    unexplained_place,
    when,
)
from privaudit.importers.common.values import Position, is_malformed, links_in, union
from privaudit.model.records import (
    PRIVATE,
    Camera,
    Inscription,
    InscriptionKind,
    Notice,
    Photo,
    Place,
    PlaceKind,
    Post,
    Record,
    Unread,
    Visibility,
)
from privaudit.model.values import plausible_position, record_id
from privaudit.model.wording import counted

# The end of a file name is Meta's id for the picture. The rest changes between exports.
_MEDIA_ID = re.compile(r"(?:^|_)(\d{12,})(?:\.\w+)?$")
_STORED = re.compile(r"[\w-]+/")
_FEW_FILES = 5


class PostCollector:
    def __init__(self, tree: Tree, *, positions_are_private: bool) -> None:
        """`positions_are_private`: a picture's position is known to be camera GPS, never shown."""
        self._tree = tree
        self._positions_are_private = positions_are_private
        self._pictures: dict[object, PendingPhoto] = {}
        self._drafts: list[PendingPost] = []
        self._listed: dict[object, PendingPost] = {}
        self._in_file: Counter[object] = Counter()
        self._echoes: list[PendingPost] = []
        self._versions: list[ListedPost] = []
        self._ids: Counter[str] = Counter()
        self.precision = EXACT
        """That of the record being read. It is given to all that is added."""
        self._bad_positions = 0

    def end_file(self, name: str) -> Iterator[Unread]:
        if self._bad_positions:
            yield Unread(name, f"{counted(self._bad_positions, 'position')} not understood")
        self._bad_positions = 0
        self._in_file.clear()

    def position(self, lat: Any, lon: Any) -> Position | None:
        position = plausible_position(lat, lon)
        self._bad_positions += position is None and is_malformed(lat, lon)
        return position

    def add(self, entry: ListedPost, *, in_rows: bool = False) -> None:
        """`in_rows`: the file gives each picture of a post a row with the same time and text."""
        draft = self._draft(entry, entry.visibility)
        has_seconds = entry.precision.has_seconds
        is_row = in_rows and entry.time and (has_seconds or entry.text)
        own = () if is_row else tuple(each.id for each in draft.pictures)
        key: object = (when(entry), entry.text, entry.mentioned, entry.links, own)
        if not has_seconds and not draft.pictures:
            # People do write the same twice in a minute, so only another file can repeat a post.
            self._in_file[key] += 1
            key = key, self._in_file[key]
        same = self._listed.setdefault(key, draft)
        if entry.place and same.entry.place and entry.place != same.entry.place:
            same = self._listed.setdefault((key, entry.place), draft)
        if same is draft:
            self._drafts.append(draft)
        else:
            merge(same, draft)

    def add_echo(self, entry: ListedPost) -> None:
        """Add from a file that repeats some posts of the main one, with other details."""
        # The pictures' audience waits for the merge, since the post may turn out to be archived.
        self._echoes.append(self._draft(entry, PRIVATE))

    def add_version(self, entry: ListedPost) -> None:
        """Add an earlier wording of a post, dated when it was edited."""
        entry.precision = self.precision
        if entry.text:
            self._versions.append(entry)

    def add_picture(self, media: Media, visibility: Visibility) -> None:
        self._picture(media, visibility)

    def entries(self) -> Iterator[ListedPost]:
        return (draft.entry for draft in (*self._drafts, *self._echoes))

    def upload_ips(self) -> set[str]:
        return {picture.media.ip for picture in self._pictures.values()}

    def records(self) -> Iterator[Record]:
        self._merge_echoes()
        self._merge_formats()
        self._drafts += join_versions(self._drafts, self._versions)
        # Posts of one second are numbered in an order that does not depend on the file's.
        for draft in sorted(self._drafts, key=_content_order):
            yield self._post(draft)
        undated = sum(draft.entry.time is None for draft in self._drafts)
        yield from without_date(undated, "post or comment", "posts or comments")
        missing = lacking = 0
        for picture in self._pictures.values():
            photo = self._photo(picture)
            missing += not photo.member
            lacking += not photo.member and bool(_STORED.match(picture.media.uri))
            yield photo
        present = len(self._pictures) - missing
        # Whole exports lack a few files too.
        if present and lacking > max(_FEW_FILES, present / 10):
            files = counted(lacking, "listed picture or video", "listed pictures or videos")
            yield Unread("media", f"lacks {files}; give all parts of the export together")
        elif missing:
            yield Notice(
                f"The export lists {counted(missing, 'picture or video', 'pictures or videos')} "
                "without the file, so only the listed details were checked. If it came in several "
                "zips, give all of them together."
            )

    def _draft(self, entry: ListedPost, visibility: Visibility) -> PendingPost:
        if self.precision is not EXACT:
            entry.precision = self.precision
        pictures = tuple(
            self._picture(media, visibility, slot) for slot, media in enumerate(entry.media)
        )
        return PendingPost(entry, pictures)

    def _picture(self, media: Media, visibility: Visibility, slot: int = 0) -> PendingPhoto:
        media.precision = self.precision
        self._bad_positions += media.has_bad_position
        name = media.uri.partition("?")[0].rpartition("/")[2]
        key: object
        seed: tuple[str, float | None]
        if numbered := _MEDIA_ID.search(name):
            key, seed = numbered[1], (numbered[1], None)
        else:
            seed = (name, media.time)
            key = media.uri if "." in name else (media.uri, media.time, media.position, slot)
        known = self._pictures.get(key)
        if known is None:
            known = self._pictures[key] = PendingPhoto(self._id("photo", *seed), media, visibility)
        else:
            merge_media(known.media, media)
            known.visibility = wider(known.visibility, visibility)
        return known

    def _id(self, *parts: object) -> str:
        id = record_id(*parts)
        self._ids[id] = repeat = self._ids.get(id, 0) + 1
        return id if repeat == 1 else f"{id}-{repeat}"

    def _merge_echoes(self) -> None:
        if not self._echoes:
            return
        by_picture = {each.id: draft for draft in self._drafts for each in draft.pictures}
        by_time = defaultdict(list)
        for draft in self._drafts:
            by_time[when(draft.entry)].append(draft)
        for echo in self._echoes:
            peers = by_time[when(echo.entry)] if echo.entry.time else []
            sharing = (by_picture[each.id] for each in echo.pictures if each.id in by_picture)
            alike = (peer for peer in peers if could_be_one(peer.entry, echo.entry))
            if same := next(sharing, None) or next(alike, None):
                if same.entry.visibility == PRIVATE:
                    hide(echo.entry)
                merge(same, echo)
            else:
                self._drafts.append(echo)
                peers.append(echo)
            for picture in echo.pictures:
                picture.visibility = wider(picture.visibility, echo.entry.visibility)
        self._echoes = []

    def _merge_formats(self) -> None:
        """Joins the posts that exports on different clocks, such as JSON and HTML, both list."""
        by_clock = defaultdict(list)
        for draft in self._drafts:
            by_clock[draft.entry.precision.clock].append(draft)
        if len(by_clock) < 2:
            return
        self._drafts = []
        for clock in sorted(by_clock):  # JSON's has no name, so its exact times are kept.
            twins = Twins(self._drafts)
            for draft in by_clock[clock]:
                if twin := twins.take(draft):
                    merge(twin, draft)
                else:
                    self._drafts.append(draft)

    def _post(self, draft: PendingPost) -> Post:
        entry, place = draft.entry, draft.entry.place
        placed = {(place.lat, place.lon)} if place else set()
        for picture in draft.pictures:
            picture.tagged = union(picture.tagged, entry.tagged)
            if captions := picture.media.captions:
                picture.media.captions = tuple(each for each in captions if each not in entry.text)
            position = picture.media.position
            if position and not self._positions_are_private:
                picture.is_placed = place is None or position in placed
                place = place or unexplained_place(position, entry.visibility)
                placed.add(position)
        photos = tuple(picture.id for picture in draft.pictures)
        return Post(
            self._id(entry.kind.value, entry.time, min(photos, default="")),
            entry.visibility,
            entry.time,
            entry.kind,
            entry.text,
            place,
            links=union(entry.links, links_in(entry.text)),
            app=entry.app,
            community=entry.community,
            tagged=entry.tagged,
            mentioned=entry.mentioned,
            photos=photos,
            time_slack=entry.precision.slack,
            utc_offset=entry.precision.utc_offset,
        )

    def _photo(self, picture: PendingPhoto) -> Photo:
        media, place, slack = picture.media, None, 0.0
        if media.position and self._positions_are_private:
            place = Place(PRIVATE, PlaceKind.DEVICE, *media.position)
            # The position is from when the picture was taken, which may be long before the upload.
            slack = abs(media.time - media.taken) if media.time and media.taken else 0.0
        elif media.position and not picture.is_placed:
            place = unexplained_place(media.position, picture.visibility)
        return Photo(
            picture.id,
            picture.visibility,
            media.time,
            self._member(media.uri),
            place,
            Camera(PRIVATE, media.camera) if media.camera else None,
            picture.tagged,
            is_video=media.is_video or is_video(media.uri),
            is_profile=media.is_profile,
            inscriptions=tuple(
                Inscription(InscriptionKind.METADATA, caption, picture.visibility)
                for caption in media.captions
            ),
            time_slack=slack + media.precision.slack,
            utc_offset=media.precision.utc_offset,
        )

    def _member(self, uri: str) -> str:
        """The file's name in the tree, whatever its leading folders, or ""."""
        if not uri or "://" in uri:
            return ""
        return uri if self._tree.get(uri) else self._by_ending.get(_ending(uri), "")

    @cached_property
    def _by_ending(self) -> dict[str, str]:
        return {_ending(member.name): member.name for member in self._tree}


def _ending(path: str) -> str:
    return "/".join(path.split("/")[-2:]).casefold()


def _content_order(draft: PendingPost) -> tuple[float, str, str]:
    entry = draft.entry
    rest = entry.place or entry.mentioned or entry.links
    return entry.time or 0.0, entry.text, repr(rest) if rest else ""
