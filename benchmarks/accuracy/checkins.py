"""The check-in sets as the accounts that an importer would give. Categories stay hidden."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from benchmarks.data import rows
from privaudit.model.account import Account
from privaudit.model.records import PUBLIC, Place, PlaceKind, Post

Row = Mapping[str, str]


def rows_by_user(table: str) -> dict[str, list[Row]]:
    """A table such as "gowalla-nyc/checkins" or "twitter-foursquare/twitter"."""
    users: dict[str, list[Row]] = defaultdict(list)
    for row in rows(f"{table}.csv.gz"):
        users[row["user"]].append(row)
    return dict(users)


def as_account(
    checkins: Iterable[Row],
    id: str = "a1",
    kind: PlaceKind = PlaceKind.VENUE,
    time_slack: float = 0.0,
) -> Account:
    """Public posts from rows with `time_utc`, `lat` and `lon`. The user's number is left out."""
    posts = (
        Post(
            str(number),
            PUBLIC,
            datetime.fromisoformat(row["time_utc"]).replace(tzinfo=UTC).timestamp(),
            place=Place(PUBLIC, kind, float(row["lat"]), float(row["lon"])),
            time_slack=time_slack,
        )
        for number, row in enumerate(checkins)
    )
    return Account.of(id, "checkins", posts)


def accounts(
    table: str, kind: PlaceKind = PlaceKind.VENUE, time_slack: float = 0.0
) -> dict[str, Account]:
    """By user."""
    return {
        user: as_account(checkins, kind=kind, time_slack=time_slack)
        for user, checkins in rows_by_user(table).items()
    }
