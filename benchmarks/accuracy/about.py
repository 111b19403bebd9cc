"""What `scan` tells people about their own words, and how often it is wrong.

    python -m benchmarks.accuracy.about [--fold development|test] [--people FOLDER] [SET...]

People are split in two by a hash of their id. Rules were developed on one half only.
"""

import argparse
import gzip
import json
import random
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from geopy.distance import great_circle

from benchmarks.data import DATA, rows
from privaudit.analyzers.about import PLUGINS as ABOUT
from privaudit.analyzers.about.placenames import place_at_start, place_of_community
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.text import PLUGINS as TEXT
from privaudit.model.account import Account
from privaudit.model.findings import Finding
from privaudit.model.levels import Observer, Severity
from privaudit.model.records import PUBLIC, Post

_FILLERS = {"part", "time", "retired", "junior", "senior", "assistant", "high", "school"}


def people_in(name: str, fold: str) -> Iterator[dict[str, Any]]:
    with gzip.open(DATA / name / "people.jsonl.gz", "rt", encoding="utf-8") as lines:
        for person in map(json.loads, lines):
            if zlib.crc32(person["person"].encode()) % 2 == (fold == "test"):
                yield person


def account_of(posts: Iterable[dict[str, Any]]) -> Account:
    """Each post's id is its index."""
    records = [
        Post(
            str(n), PUBLIC, _time_of(post), text=post["text"], community=post.get("community") or ""
        )
        for n, post in enumerate(posts)
    ]
    return Account.of("a1", "csv", records)


def _time_of(post: dict[str, Any]) -> float | None:
    if not (written := post.get("time") or post.get("date")):
        return None
    return datetime.fromisoformat(written).replace(tzinfo=UTC).timestamp()


def told(posts: Iterable[dict[str, Any]], analyzers: Iterable[Any] = ABOUT) -> list[Finding]:
    scene = Scene(Observer.PUBLIC, (account_of(posts),))
    findings = [finding for analyzer in analyzers for finding in analyzer.run(scene)]
    return [finding for finding in findings if finding.severity is not Severity.INFO]


def revealed(findings: Iterable[Finding], subject: str) -> dict[str, Any] | None:
    return next((dict(each.revealed) for each in findings if each.subject == subject), None)


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def invented_people(folder: Path) -> None:
    """A fact is told if a finding cites one of its posts. Each site is an account of its own."""
    counts: Counter[str] = Counter()
    for path in sorted(folder.glob("*.jsonl")):
        everything = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        cited = []
        for site in {post["site"] for post in everything}:
            posts = [post for post in everything if post["site"] == site]
            ids = {item.record for each in told(posts, ABOUT + TEXT) for item in each.evidence}
            cited += [posts[int(n)] for n in ids]
        found = {fact for post in cited for fact in post["facts"]}
        for name, fact in json.loads(path.with_suffix(".facts.json").read_text("utf-8")).items():
            counts[fact["how"]] += 1
            counts[f"{fact['how']} told"] += name in found
        counts["harmless"] += sum(not post["facts"] for post in everything)
        counts["harmless told"] += sum(not post["facts"] for post in cited)
    for kind in ("stated", "implied", "harmless"):
        print(f"people: {kind} {share(counts[f'{kind} told'], counts[kind])}")


def stems(title: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{3,}", title.lower()) if word not in _FILLERS}


def is_right_town(town: dict[str, Any], truth: str) -> bool:
    place = place_at_start(truth)
    true = max(place.towns, key=lambda each: each.population) if place and place.towns else None
    return bool(true) and great_circle((town["lat"], town["lon"]), (true.lat, true.lon)).km <= 50


def synthpai(fold: str) -> None:
    """On the cases that the large models were graded on. Declining counts as wrong."""
    counts: Counter[str] = Counter()
    for person in people_in("synthpai", fold):
        findings, truth = told(person["posts"]), person["truth"]
        town, job = revealed(findings, "town"), revealed(findings, "job")
        results = {
            "city_country": town and is_right_town(town, truth["city_country"]),
            "occupation": job and bool(stems(job["value"]) & stems(truth["occupation"])),
        }
        for name, result in results.items():
            is_graded = name in person["llm"].get("gpt-4", {})
            counts.update({name: is_graded, f"{name} right": is_graded and bool(result)})
            counts.update({f"{name} told": result is not None, f"{name} true": bool(result)})
    for name in ("city_country", "occupation"):
        print(
            f"synthpai: {name} {share(counts[f'{name} right'], counts[name])}; "
            f"of all that were told, right {share(counts[f'{name} true'], counts[f'{name} told'])}"
        )


def geotext(fold: str) -> None:
    people, errors = 0, []
    for person in people_in("geotext", fold):
        people += 1
        if town := revealed(told({"text": text} for text in person["posts"]), "town"):
            errors.append(
                great_circle((town["lat"], town["lon"]), (person["lat"], person["lon"])).km
            )
    right = sum(km <= 161 for km in errors)
    print(f"geotext: told {share(len(errors), people)}; within 161 km {share(right, len(errors))}")


def blogs(fold: str) -> None:
    """The profiles' ages are those of August 2004."""
    people, errors, high = 0, [], 0
    for person in people_in("blogs-labelled", fold):
        people += 1
        findings = told(person["posts"])
        high += any(finding.severity is Severity.HIGH for finding in findings)
        if age := revealed(findings, "age"):
            number = int(age["value"].split()[-1])
            errors.append(abs((2004 - number if number > 100 else number) - person["age"]))
    right = sum(error <= 2 for error in errors)
    print(f"blogs: told {share(len(errors), people)}; within 2 years {share(right, len(errors))}")
    print(f"blogs: something high for {share(high, people)}")


def sample(fold: str) -> None:
    """200 findings on real blogs, each with the words around its best evidence, to be judged."""
    found = [
        (p["posts"], each) for p in people_in("blogs-labelled", fold) for each in told(p["posts"])
    ]
    for posts, finding in random.Random(2).sample(found, 200):
        item = finding.evidence[0]
        text, (start, end) = posts[int(item.record)]["text"], item.span or (0, 200)
        words = f"{text[max(0, start - 40) : start]}[{text[start:end]}]{text[end : end + 30]}"
        print(
            finding.subject, finding.revealed["value"][:25], len(finding.evidence), words, sep=" | "
        )


def communities(fold: str) -> None:
    """Many of the list's places are states, countries and universities, which are not towns."""
    listed = rows("subreddits/subreddits.csv.gz")
    for is_place, name in ((True, "places"), (False, "others")):
        names = [row["name"] for row in listed if (row["topic1"] == "Locations") == is_place]
        found = sum(place_of_community(name) is not None for name in names)
        print(f"communities: a town for {share(found, len(names))} {name}")


if __name__ == "__main__":
    sets = {each.__name__: each for each in (synthpai, geotext, blogs, communities, sample)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(["people", *sets]))
    parser.add_argument("--fold", choices=("development", "test"), default="test")
    parser.add_argument("--people", type=Path, default=DATA / "people", metavar="FOLDER")
    arguments = parser.parse_args()
    for name in arguments.sets or ["people", *sets][:-1]:
        if name == "people":
            invented_people(arguments.people)
        else:
            sets[name](arguments.fold)
