"""One account's strangers and their saved ratings, for `privaudit label`."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from privaudit.analyzers.friends.network import FriendNetwork
from privaudit.analyzers.friends.supplied import RATINGS
from privaudit.api.friend_files.labels import load_or_start, save_labels
from privaudit.api.friend_files.tables import named_table
from privaudit.archive.faults import UnreadableError
from privaudit.importers.common.tables import number
from privaudit.model.account import Account
from privaudit.model.wording import folded, printable

_MOST_MUTUAL_SHOWN = 5
_RATING = "rating|label|risk"
_BY_WORDS = {words: rating for rating, words in RATINGS.items()}
_LAYOUT = (
    "It needs the columns person and rating, with 1, 2 or 3 for each. "
    "`privaudit label EXPORT --template FILE` writes one. No rating was changed."
)


class RatingBook:
    """Strangers are known by their position in `network.strangers`."""

    def __init__(self, account: Account, network: FriendNetwork, path: Path) -> None:
        self.account, self.network, self._path = account, network, path
        self._labels = load_or_start(path)
        self._keys = [stranger.key for stranger in network.strangers]

    @property
    def ratings(self) -> dict[int, int]:
        return self._labels.of(self.account, self._keys)

    def waiting(self) -> Iterator[int]:
        from privaudit.analyzers.friends.ratings import worth_rating

        return worth_rating(self.network, self.ratings.keys())

    def rate(self, ratings: Mapping[int, int]) -> None:
        """Saves at once, on top of what another terminal may have saved since."""
        if self._path.exists():
            self._labels = load_or_start(self._path)
        saved = self._labels.accounts.setdefault(self._labels.account_code(self.account), {})
        saved.update(zip(self._codes(ratings), ratings.values(), strict=True))
        save_labels(self._labels, self._path)

    def describe(self, index: int) -> tuple[str, str, str]:
        """The stranger, their mutual friends, and what else is known."""
        stranger = self.network.strangers[index]
        mutual = sorted(friend.shown for friend in stranger.through)
        if (more := len(mutual) - _MOST_MUTUAL_SHOWN) > 0:
            mutual[_MOST_MUTUAL_SHOWN:] = [f"{more:,} more"]
        facts = [f"{name}: {', '.join(sorted(each))}" for name, each in stranger.profile.items()]
        facts += [f"seen in a {kind}" for kind in sorted(stranger.seen_in)]
        facts += [relation.replace("_", " ") for relation in stranger.relations]
        return printable(stranger.shown), printable(", ".join(mutual)), printable("; ".join(facts))

    def template(self, strangers: list[int]) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["person", "mutual friends", "about", "rating", "code"])
        for index, code in zip(strangers, self._codes(strangers), strict=True):
            writer.writerow([*map(_as_text, self.describe(index)), "", code])
        return text.getvalue().encode("utf-8-sig")

    def read_csv(self, path: Path) -> dict[int, int]:
        """Rows with an empty rating are passed over. One bad row refuses the whole file."""
        everybody = range(len(self._keys))
        by_code = dict(zip(self._codes(everybody), everybody, strict=True))
        by_text = defaultdict(set)
        for index, stranger in enumerate(self.network.strangers):
            person = stranger.person
            for text in filter(None, (stranger.shown, person.name, person.handle, person.id)):
                by_text[_plain(text)].add(index)
        ratings: dict[int, int] = {}
        with named_table(path, "ratings file", _LAYOUT, "person|name", _RATING) as table:
            for row in (row for row in table if row[_RATING]):
                if not (rating := _rating(row[_RATING])):
                    raise UnreadableError(f"line {row.line} has a rating other than 1, 2 or 3")
                code = row["code"].lower()
                found = {by_code[code]} if code in by_code else set()
                found = found if code else by_text[_plain(row["person|name"])]
                if len(found) != 1:
                    who = "several people, so it needs a code" if found else "no stranger"
                    raise UnreadableError(f"in this account, line {row.line} matches {who}")
                if ratings.setdefault(min(found), rating) != rating:
                    raise UnreadableError(f"line {row.line} gives somebody a second, other rating")
            if not ratings:
                raise UnreadableError("no rating is filled in")
        return ratings

    def _codes(self, strangers: Iterable[int]) -> list[str]:
        return self._labels.codes(self.account, (self._keys[index] for index in strangers))


def _rating(cell: str) -> int | None:
    try:
        value = number(cell)
    except ValueError:
        return _BY_WORDS.get(folded(cell))
    return next((rating for rating in RATINGS if rating == value), None)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _plain(cell: str) -> str:
    return folded(cell).removeprefix("'").removeprefix("@")
