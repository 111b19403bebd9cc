"""A whole scan of a large invented X archive, beside `json.load` on its files.

python -m benchmarks.speed.x_archive [--posts N] [--keep FOLDER]
"""

import argparse
import itertools
import json
import random
import re
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.speed.timing import PRIVAUDIT, cost_of

PART_BYTES = 100 * 2**20
START = 1_356_998_400
DAY = 86_400
APPS = {"Twitter for iPhone": 70, "Twitter Web App": 24, "Instagram": 4, "Foursquare": 2}
COMMON_WORDS = "the I to a and you is in it of for that my on this so be with just at not have"
RARE_TOKENS = ["😂", "❤️", "café", "&amp;", "it's", "2019", "OK,", "really?", "wow!", "end."]

LOAD_JSON = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).glob("data/*.js"):
    with path.open(encoding="utf-8") as stream:
        while stream.read(1) != "=":
            pass
        json.load(stream)
"""
READ_ONLY = """
import sys
from privaudit.importers.loading import load_exports
from privaudit.importers.x import PLUGINS
with load_exports([sys.argv[1]], PLUGINS) as (export,):
    assert len(export.account.posts) == int(sys.argv[2]) and not export.account.unread
"""


class Author:
    """Invents tweets with the keys of a 2024 archive."""

    def __init__(self) -> None:
        self.random = random.Random(1)
        syllables = [first + second for first in "bdfghklmnprstvw" for second in "aeiou"]
        made_up = (
            "".join(self.random.choices(syllables, k=self.random.randint(2, 4)))
            for _ in range(30_000)
        )
        self.words = [*COMMON_WORDS.split(), *RARE_TOKENS, *made_up]
        self.weights = list(itertools.accumulate(1 / n for n in range(1, len(self.words) + 1)))

    def tweet(self, number: int) -> dict[str, Any]:
        chance = self.random.random
        moment = START + self.random.randrange(4_000) * DAY + int(self.random.gauss(16, 4) * 3_600)
        id = str((moment * 1_000 - 1_288_834_974_657 << 22) + number)
        (app,) = self.random.choices(list(APPS), list(APPS.values()))
        words = self.random.choices(self.words, None, cum_weights=self.weights, k=3 + number % 33)
        tweet: dict[str, Any] = {
            "edit_info": {
                "initial": {
                    "editTweetIds": [id],
                    "editableUntil": time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(moment)),
                    "editsRemaining": "5",
                    "isEditEligible": True,
                }
            },
            "retweeted": False,
            "source": f'<a href="https://example.org/app" rel="nofollow">{app}</a>',
            "entities": {"hashtags": [], "symbols": [], "user_mentions": [], "urls": []},
            "display_text_range": ["0", "140"],
            "favorite_count": str(number % 7),
            "id_str": id,
            "truncated": False,
            "retweet_count": str(number % 3),
            "id": id,
            "created_at": time.strftime("%a %b %d %H:%M:%S +0000 %Y", time.gmtime(moment)),
            "favorited": False,
            "full_text": " ".join(words),
            "lang": "en",
        }
        if chance() < 0.6:
            self._address(tweet, as_retweet=chance() < 0.35)
        if app == "Instagram" or chance() < 0.15:
            host = "www.instagram.com/p" if app == "Instagram" else "news.example.org"
            link = self._link(tweet, f"https://{host}/{number:x}/")
            tweet["entities"]["urls"].append(link)
        if chance() < 0.1:
            self._attach(tweet)
        if chance() < 0.02:
            lat, lon = (f"{self.random.gauss(centre, 0.02):.6f}" for centre in (53.8, -1.55))
            tweet["geo"] = {"type": "Point", "coordinates": [lat, lon]}
            tweet["coordinates"] = {"type": "Point", "coordinates": [lon, lat]}
        return {"tweet": tweet}

    def _address(self, tweet: dict[str, Any], as_retweet: bool) -> None:
        rank = 100 + int(20_000 ** self.random.random())
        handle, id = self.words[rank], str(1_000_000 + rank)
        mention = {"name": handle.title(), "screen_name": handle, "indices": ["0", "9"]}
        tweet["entities"]["user_mentions"].append(mention | {"id_str": id, "id": id})
        opening = f"RT @{handle}:" if as_retweet else f"@{handle}"
        tweet["full_text"] = f"{opening} {tweet['full_text']}"
        if not as_retweet:
            for ending in ("id", "id_str"):
                tweet[f"in_reply_to_status_{ending}"] = str(int(tweet["id"]) - 10**12)
                tweet[f"in_reply_to_user_{ending}"] = id
            tweet["in_reply_to_screen_name"] = handle

    def _link(self, tweet: dict[str, Any], address: str) -> dict[str, Any]:
        short = f"https://t.co/{self.random.getrandbits(40):010x}"
        tweet["full_text"] += f" {short}"
        tweet["possibly_sensitive"] = False
        shown = address[8:34]
        return {"url": short, "expanded_url": address, "display_url": shown, "indices": ["9", "32"]}

    def _attach(self, tweet: dict[str, Any]) -> None:
        file = f"pbs.twimg.com/media/{self.random.getrandbits(60):015x}.jpg"
        size = {"w": "1200", "h": "900", "resize": "fit"}
        media = self._link(tweet, f"https://x.com/ana_r/status/{tweet['id']}/photo/1") | {
            "media_url": f"http://{file}",
            "id_str": tweet["id"],
            "id": tweet["id"],
            "media_url_https": f"https://{file}",
            "sizes": dict.fromkeys(("thumb", "small", "medium", "large"), size),
            "type": "photo",
        }
        tweet["entities"]["media"] = [media]
        tweet["extended_entities"] = {"media": [media]}


def as_item(value: Any) -> bytes:
    """Indented and spaced as X writes it."""
    text = json.dumps(value, indent=2, separators=(",", " : "), ensure_ascii=False)
    return re.sub("(?m)^", "  ", text.replace("[]", "[ ]")).encode()


def write_parts(data: Path, category: str, values: Iterator[Any]) -> None:
    items = map(as_item, values)
    for part, first in enumerate(items):
        name = f"{category}-part{part}.js" if part else f"{category}.js"
        with (data / name).open("wb") as stream:
            stream.write(f"window.YTD.{category}.part{part} = [\n".encode() + first)
            for item in items:
                stream.write(b",\n" + item)
                if stream.tell() > PART_BYTES:
                    break
            stream.write(b"\n]")


def write_archive(folder: Path, posts: int) -> None:
    """The folder, and a zip of it beside it."""
    data = folder / "data"
    data.mkdir(parents=True)
    account = {"accountId": "12", "username": "ana_r", "accountDisplayName": "Ana"}
    write_parts(data, "account", iter([{"account": account}]))
    write_parts(data, "tweets", map(Author().tweet, range(posts)))
    link = "https://twitter.com/intent/user?user_id="
    for category, ids in (("follower", range(5_000)), ("following", range(4_000, 6_000))):
        people = ({category: {"accountId": str(id), "userLink": f"{link}{id}"}} for id in ids)
        write_parts(data, category, people)
    with zipfile.ZipFile(folder.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(data.iterdir()):
            archive.write(path, path.relative_to(folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=200_000)
    parser.add_argument("--keep", type=Path, help="where to keep the archive between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)) / f"archive-{options.posts}"
        if not folder.is_dir():
            write_archive(folder, options.posts)
        size = sum(path.stat().st_size for path in folder.glob("data/*"))
        print(f"{options.posts:,} posts in {size / 2**20:.0f} MB")
        baseline = cost_of([sys.executable, "-c", LOAD_JSON, folder])
        print(f"json.load: {baseline}")
        for title, command in (
            ("reading alone, folder", [sys.executable, "-c", READ_ONLY, folder, options.posts]),
            ("scan, folder", [*PRIVAUDIT, "scan", "--no-save", folder]),
            ("scan, zip", [*PRIVAUDIT, "scan", "--no-save", folder.with_suffix(".zip")]),
        ):
            cost = cost_of(command)
            print(
                f"{title}: {cost}; {cost.seconds / baseline.seconds:.2f} times json.load "
                f"({cost.cpu_seconds / baseline.cpu_seconds:.2f} by CPU)"
            )


if __name__ == "__main__":
    main()
