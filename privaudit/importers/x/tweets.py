"""Tweets as posts. A reply is a post too: it stands on its author's own timeline."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC, switched_to
from privaudit.importers.common.guard import each_item, each_member
from privaudit.importers.common.values import union
from privaudit.importers.x.apps import App, place_of
from privaudit.importers.x.attachments import Attachments
from privaudit.importers.x.catalogue import Catalogue
from privaudit.importers.x.shapes import (
    Entities,
    Mention,
    Tweet,
    TweetLink,
    parse_time,
    table_rows,
    tweet_in,
)
from privaudit.model.records import (
    CONTACTS,
    PRIVATE,
    Person,
    Photo,
    Post,
    PostKind,
    Record,
    Unread,
    Visibility,
)
from privaudit.model.values import LATEST_TIME, plausible_time

_STATUS_URL = "https://x.com/i/status/"
_YEAR_2006 = 1_136_073_600
_YEAR_2011 = 1_293_840_000
_DAY = 86_400
_RETWEET = re.compile(r"RT @\w+:")
_NO_ENTITIES = Entities()
_LONG_POST_OPENING = 20


def read_tweets(tree: Tree, catalogue: Catalogue, timeline: Visibility) -> Iterator[Record]:
    reader = _TweetReader(tree)
    yield from catalogue.read("note_tweet", dict, reader.keep_long_text)
    # Of two records with one id the first is kept, so the more specific files come first.
    audiences = {
        "deleted_tweets": PRIVATE,
        "twitter_circle_tweet": CONTACTS,
        # These ignore the account's switch, and the archive does not say which are closed.
        "community_tweet": PROBABLY_PUBLIC,
        "tweets": timeline,
        "month": timeline,
    }
    for category, visibility in audiences.items():
        yield from catalogue.read(category, Tweet, functools.partial(reader.convert, visibility))
    if not catalogue.members("month"):
        yield from each_member(catalogue.members("table"), lambda m: reader.read_table(m, timeline))
    yield from reader.leftovers(timeline)
    if not any(map(catalogue.members, ("tweets", "month", "table"))):
        yield Unread("data/tweets.js", "missing from the archive")


class _TweetReader:
    def __init__(self, tree: Tree) -> None:
        self._attachments = Attachments(tree)
        self._long_texts: dict[int, list[Post]] = defaultdict(list)
        self._joined: set[str] = set()
        self._versions: dict[str, list[Post]] = defaultdict(list)
        # One object for each app and person, however many tweets name them.
        self._app = functools.cache(App.of)
        self._person = functools.cache(_person)

    def convert(self, visibility: Visibility, item: Tweet) -> Iterable[Record]:
        tweet = item.tweet or item
        id = tweet.id_str
        if not id.isdecimal():
            raise ValueError
        if tweet.user and tweet.user.protected is not None and visibility.account_wide:
            visibility = switched_to(tweet.user.protected)
        time = parse_time(tweet.created_at) if tweet.created_at else None
        if time is not None and not _YEAR_2006 <= time < LATEST_TIME:
            time = None
        app = self._app(tweet.source or "")
        text = tweet.full_text or tweet.text or ""
        entities = tweet.entities or _NO_ENTITIES
        kind = PostKind.POST
        photos: tuple[Photo, ...] = ()
        links: tuple[str, ...] = ()
        if tweet.retweeted_status is not None or _RETWEET.match(text):
            # The words, links and pictures are somebody else's.
            kind, text = PostKind.REPOST, ""
            mentioned = tuple(map(self._person, entities.user_mentions[:1]))
            self._attachments.unclaimed.pop(id, None)
        else:
            mentioned = self._mentioned(tweet, entities)
            if media := (tweet.extended_entities or entities).media:
                photos = tuple(self._attachments.claim(id, media, visibility, time))
                text = text.replace(media[0].url or "", "").rstrip()
            if "&" in text:
                text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
            if entities.urls:
                text, links = _with_full_links(text, entities.urls)
        has_place = tweet.geo or tweet.coordinates or tweet.place or app.picks_venues
        post = Post(
            id,
            visibility,
            time,
            kind,
            text,
            place_of(tweet, text, app, visibility) if has_place else None,
            _STATUS_URL + id,
            links,
            app.name,
            app.wrote(text),
            native_id=id,
            mentioned=mentioned,
            photos=tuple(photo.id for photo in photos) if photos else (),
            # Old archives give some early tweets only a date.
            time_slack=_DAY if time and time < _YEAR_2011 and not time % _DAY else 0.0,
        )
        if self._long_texts:
            post = self._lengthened(post)
        if first_id := _first_version(tweet):
            self._versions[first_id].append(post)
            return photos
        return (post, *photos)

    def _mentioned(self, tweet: Tweet, entities: Entities) -> tuple[Person, ...]:
        mentions = entities.user_mentions
        handle, id = tweet.in_reply_to_screen_name, tweet.in_reply_to_user_id_str
        if handle and not (mentions and mentions[0].screen_name == handle):
            # A reply that does not name its addressee continues the owner's own thread.
            named = (tweet.full_text or tweet.text or "").startswith("@" + handle)
            if named and all(mention.screen_name != handle for mention in mentions):
                mentions = (Mention(None, handle, id), *mentions)
        return tuple(map(self._person, mentions)) if mentions else ()

    def keep_long_text(self, item: dict[str, Any]) -> Iterable[Record]:
        note = item["noteTweet"]
        core, time = note["core"], parse_time(note["createdAt"])
        urls = [
            TweetLink(url.get("shortUrl"), url.get("expandedUrl")) for url in core.get("urls", ())
        ]
        text, links = _with_full_links(core["text"].strip(), urls)
        people = tuple(Person(handle=each["screenName"]) for each in core.get("mentions", ()))
        id = str(int(note["noteTweetId"]))
        long = Post(id, PRIVATE, plausible_time(time), text=text, links=links, mentioned=people)
        self._long_texts[int(time)].append(long)
        return ()

    def _lengthened(self, post: Post) -> Post:
        """The post with its full text, which is found by its time and opening words."""
        second = int(post.time or 0)
        for near in (second, second - 1, second + 1):
            for long in self._long_texts.get(near, ()):
                if long.text[:_LONG_POST_OPENING] in post.text:
                    self._joined.add(long.id)
                    known = {person.handle for person in post.mentioned}
                    more = (person for person in long.mentioned if person.handle not in known)
                    return replace(
                        post,
                        text=long.text,
                        links=union(post.links, long.links),
                        mentioned=(*post.mentioned, *more),
                    )
        return post

    def read_table(self, member: Member, visibility: Visibility) -> Iterator[Record]:
        rows = table_rows(member)
        return each_item(member, rows, lambda row: self.convert(visibility, tweet_in(row)))

    def leftovers(self, timeline: Visibility) -> Iterator[Record]:
        """Edited posts, and the texts and files that no tweet claimed. Call it last."""
        for first_id, versions in self._versions.items():
            yield _as_one(first_id, versions)
        for longs in self._long_texts.values():
            unjoined = (long for long in longs if long.id not in self._joined)
            yield from (replace(long, visibility=timeline) for long in unjoined)
        yield from self._attachments.without_tweets(timeline)


def _person(mention: Mention) -> Person:
    id = mention.id_str or ""
    return Person(mention.name or "", mention.screen_name or "", "" if id == "-1" else id)


def _with_full_links(text: str, urls: Iterable[TweetLink]) -> tuple[str, tuple[str, ...]]:
    links = []
    for link in urls:
        if address := link.expanded_url or link.url:
            links.append(address)
            text = text.replace(link.url or address, address)
    return text, tuple(links)


def _first_version(tweet: Tweet) -> str:
    """The id that the versions of an edited tweet share; empty if it was never edited."""
    info = tweet.edit_info
    versions = info and (info.initial or info.edit)
    if not versions or not (versions.initial_tweet_id or len(versions.edit_tweet_ids) > 1):
        return ""
    return str(int(versions.initial_tweet_id or versions.edit_tweet_ids[0]))


def _as_one(first_id: str, versions: list[Post]) -> Post:
    """One post with the text of every version, since X shows the edit history."""
    widest = min(version.visibility.audience.rank for version in versions)
    shown = [version for version in versions if version.visibility.audience.rank == widest]
    shown.sort(key=lambda version: int(version.id), reverse=True)
    return replace(
        shown[-1],
        id=first_id,
        native_id=shown[0].id,  # Deleting the latest version deletes them all.
        text="\n".join(dict.fromkeys(version.text for version in shown)),
        place=next((version.place for version in shown if version.place), None),
        links=union(*(version.links for version in shown)),
        mentioned=union(*(version.mentioned for version in shown)),
        photos=union(*(version.photos for version in shown)),
    )
