"""A throwaway Reddit account. It has no position at all, and its words give her away."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta

from benchmarks.samples import life

USERNAME = "damp_flapjack"
_FIRST_DAY = date(2023, 10, 2)
_COMMENTS = (
    ("Leeds", "Moved here from Sheffield last month. Is the 12 always this late?"),
    ("AskUK", "Cold toast is a different food and I will hear no more about it."),
    ("gis", "I work as a cartographer and half of my job is renaming layers."),
    ("Baking", "Less syrup, longer in the oven. It took me four tins to learn that."),
    ("Leeds", "I live in Roundhay, two doors down from the library. Quiet and lots of trees."),
    ("books", "The second half drags, but the last chapter earns it."),
    ("lurchers", f"My dog {life.DOG} does this too, usually at four in the morning."),
    ("AskUK", "33F here, and nobody has asked me for ID since the spring."),
    ("houseplants", "It wants less water, not more. They always do."),
    ("climbing", "I go bouldering every Tuesday at 6pm, and am still stuck on the blue ones."),
    ("Leeds", "Kirkgate Market on a weekday, if you can get there before noon."),
    ("Baking", "Any oats will do. The cheap ones hold together better."),
)


def _table(header: str, rows: Iterable[Iterable[object]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows([header.split(), *rows])
    return stream.getvalue().encode()


def _comment(number: int, community: str, text: str) -> tuple[object, ...]:
    time = datetime.fromtimestamp(life.at(_FIRST_DAY + timedelta(37 * number), 12.4), UTC)
    thread = f"https://www.reddit.com/r/{community}/comments/t{number}/_/"
    stamp = f"{time:%Y-%m-%d %H:%M:%S} UTC"
    return f"c{number}", f"{thread}c{number}/", stamp, "", community, 0, thread, "", text, ""


def files() -> Iterator[tuple[str, bytes]]:
    comments = (_comment(number, *comment) for number, comment in enumerate(_COMMENTS))
    yield "statistics.csv", _table("statistic value", [("account name", USERNAME)])
    yield "posts.csv", _table("id permalink date ip subreddit gildings title url body", [])
    header = "id permalink date ip subreddit gildings link parent body media"
    yield "comments.csv", _table(header, comments)
