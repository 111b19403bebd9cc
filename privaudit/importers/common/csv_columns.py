"""Tells a file in the layout of docs/csv.md from a platform's tables."""

from privaudit.archive.tree import Member
from privaudit.importers.common.tables import Table, has_columns

TIME = "date|time|timestamp|datetime"
LAT, LON = "lat|latitude", "lon|lng|long|longitude"
CONTENT = f"text|audience|position|{LAT}|{LON}"

_OF_PLATFORMS = "tweet_id|Business Name"


def is_own_csv(member: Member, *needed: str) -> bool:
    """By default it needs a time and something to go with it."""
    return member.name.lower().endswith((".csv", ".tsv", ".txt")) and has_columns(
        member,
        *(needed or (TIME, CONTENT)),
        is_header=lambda keys: Table(keys, list).index(_OF_PLATFORMS) is None,
    )
