"""The records behind a position, in words."""

from collections import Counter

from privaudit.analyzers.common.footprints import Source
from privaudit.model.account import Account
from privaudit.model.levels import Audience
from privaudit.model.records import Photo, Post, Track
from privaudit.model.wording import counted, listed

KEEP_PRIVATE = "Keep this export to yourself, and delete it when you have finished with it."


def sources_in_words(records: list[Source]) -> str:
    """Such as "41 posts and 3 photos"."""
    activities = {each.id for each in records if isinstance(each, Track) and each.is_activity}
    kinds = Counter(type(record) for record in records if record.id not in activities)
    parts = [
        kinds[Post] and counted(kinds[Post], "post"),
        kinds[Photo] and counted(kinds[Photo], "photo"),
        len(activities) and counted(len(activities), "activity", "activities"),
        kinds[Track] and "your location history",
    ]
    return listed([part for part in parts if isinstance(part, str)])


def is_private(record: Source) -> bool:
    """Its position was shown to nobody."""
    place = None if isinstance(record, Track) else record.place
    return any(part.visibility.audience is Audience.PRIVATE for part in (record, place) if part)


def removal_advice(account: Account, records: list[Source]) -> str:
    shown = [record for record in records if not is_private(record)]
    if not shown:
        return KEEP_PRIVATE
    return (
        f"Remove the location from {sources_in_words(shown)} in {account.label}, "
        f"or delete {'it' if len(shown) == 1 else 'them'}."
    )
