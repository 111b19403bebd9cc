"""The fields of a tweet that are read, from JSON or from the oldest archives' tweets.csv."""

import re
from datetime import UTC, datetime

from msgspec import Struct

from privaudit.archive.tree import Member
from privaudit.importers.common.tables import Row, Table, read_table

_MONTH_NAMES = "JanFebMarAprMayJunJulAugSepOctNovDec"
_MONTHS = {_MONTH_NAMES[3 * index : 3 * index + 3]: f"{index + 1:02}" for index in range(12)}


class _Shape(Struct, frozen=True, gc=False):
    pass


class Mention(_Shape, frozen=True):
    name: str | None = None
    screen_name: str | None = None
    id_str: str | None = None


class TweetLink(_Shape, frozen=True):
    url: str | None = None
    expanded_url: str | None = None


class TweetMedia(_Shape, frozen=True):
    url: str | None = None
    media_url_https: str | None = None
    media_url: str | None = None
    type: str | None = None
    source_status_id: str | int | None = None


class Entities(_Shape, frozen=True):
    user_mentions: tuple[Mention, ...] = ()
    urls: tuple[TweetLink, ...] = ()
    media: tuple[TweetMedia, ...] = ()


class GeoPoint(_Shape, frozen=True):
    coordinates: tuple[str | float | None, ...] | None = None


class BoundingBox(_Shape, frozen=True):
    coordinates: tuple[tuple[tuple[float, float], ...], ...] = ()


class NamedPlace(_Shape, frozen=True):
    full_name: str = ""
    place_type: str = ""
    bounding_box: BoundingBox | None = None


class Versions(_Shape, frozen=True, rename="camel"):
    edit_tweet_ids: tuple[str, ...] = ()
    initial_tweet_id: str = ""


class EditInfo(_Shape, frozen=True):
    initial: Versions | None = None
    edit: Versions | None = None


class Author(_Shape, frozen=True):
    id_str: str = ""
    screen_name: str = ""
    name: str = ""
    protected: bool | None = None


class Present(_Shape, frozen=True):
    """An object of which only the presence matters."""


class Tweet(_Shape, frozen=True):
    tweet: "Tweet | None" = None
    """Since 2020 each item is a wrapper that holds the tweet here."""
    id_str: str = ""
    created_at: str | None = None
    full_text: str | None = None
    text: str | None = None
    source: str | None = None
    entities: Entities | None = None
    extended_entities: Entities | None = None
    in_reply_to_screen_name: str | None = None
    in_reply_to_user_id_str: str | None = None
    geo: GeoPoint | None = None
    coordinates: GeoPoint | None = None
    place: NamedPlace | None = None
    edit_info: EditInfo | None = None
    retweeted_status: Present | None = None
    user: Author | None = None


def parse_time(stamp: str) -> float:
    """Reads "Tue Nov 14 22:13:20 +0000 2023" in any locale, and ISO times, which are in UTC."""
    if month := _MONTHS.get(stamp[4:7]):
        stamp = f"{stamp[26:]}-{month}-{stamp[8:10]}T{stamp[11:19]}{stamp[20:25]}"
    moment = datetime.fromisoformat(stamp.replace(" +", "+"))
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def table_rows(member: Member) -> Table:
    return read_table(member, "tweet_id", "timestamp", "text")


def tweet_in(row: Row) -> Tweet:
    addresses = filter(None, row["expanded_urls"].split(","))
    return Tweet(
        id_str=row["tweet_id"].removesuffix(".0"),
        created_at=row["timestamp"],
        text=row["text"],
        source=row["source"],
        retweeted_status=Present() if row["retweeted_status_id"] else None,
        entities=Entities(
            tuple(Mention(None, handle) for handle in re.findall(r"\B@(\w+)", row["text"])),
            tuple(TweetLink(None, address) for address in addresses),
        ),
    )
