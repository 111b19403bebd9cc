"""Does to export files what a report's page lists, as its reader would in the apps."""

import csv
import io
import json
import re
import zipfile
from datetime import datetime
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

import privaudit
from privaudit.reporters.pointers import when
from tests.support import write_zip

ACTIONS = {
    "Take down": "delete",
    "Crop": "delete",
    "Remove the location from all your posts on": "unlocate_all",
    "Remove the location": "unlocate",
    "Edit the personal details": "reword",
    "Strip": "scrub",
    "Paint over": "scrub",
    "Show": "make_private",
    "Change or hide": "profile",
}
FIELD_KEYS = {
    "bio": ("bio", "Bio"),
    "birthday": ("birthday",),
    "city": ("current_city", "location"),
    "employer": ("work_experiences",),
    "job": ("work_experiences",),
    "name": ("name", "Name", "accountDisplayName"),
}
PROFILE_FILE = re.compile(r"(profile|account)\.js$|_information\.json$")
PLACE_KEYS = ("geo", "coordinates", "place", "media_metadata")


class Listed(NamedTuple):
    """One post on the page."""

    action: str
    time: int
    link: str
    member: str
    found: list
    also: str


class Page:
    """Of a revealed audit, since an edit needs the words that were found."""

    def __init__(self, audit):
        self.audit = audit
        self.tree = LexborHTMLParser(privaudit.render(audit, "html"))

    def cards(self):
        """The numbers of the steps that each card links to, by its title."""
        cards = self.tree.css("#urgent article, .rows > details")
        links = {card.css_first("h3, summary").text(): card.css("a.number") for card in cards}
        return {title: tuple(int(a.text()) for a in some) for title, some in links.items() if some}

    def listed(self, number):
        card, step = self.tree.css_first(f"#step-{number}"), self.audit.plan.steps[number - 1]
        heading = card.css_first("h3").text()
        action = next(action for start, action in ACTIONS.items() if heading.startswith(start))
        rows = card.css(".records > label, .records li")
        if step.at_once or not rows:
            yield Listed(action, 0, "", "", [], "")
            return
        if action == "profile":
            fields = [field for field in FIELD_KEYS if f" {field} " in heading.replace(",", "")]
            assert len(fields) == len(rows), heading
            yield Listed(action, 0, "", "", [k for field in fields for k in FIELD_KEYS[field]], "")
            return
        for row, record in zip(rows, step.records, strict=True):
            assert when(record) in row.text() and record.member in row.text()
            link = row.css_first("a")
            found = row.text().partition("Found: “")[2].rpartition("”")[0]
            time = int(datetime.fromisoformat(record.time).timestamp()) if record.time else 0
            link = link.attributes["href"] if link else ""
            yield Listed(action, time, link, record.member, found.split(" … "), record.also)

    def cleaned(self, exports, numbers, folder):
        """Copies of the exports after those steps."""
        folder.mkdir()
        copies = []
        for export, account in zip(exports, self.audit.accounts, strict=True):
            own = (n for n in numbers if self.audit.plan.steps[n - 1].account == account.id)
            todo = [item for number in own for item in self.listed(number)]
            with zipfile.ZipFile(export) as archive:
                files = {name: archive.read(name) for name in archive.namelist()}
            copy = write_zip(
                folder / export.name,
                CLEANERS[account.platform](with_profile_changed(files, todo), todo),
            )
            if any(item.action == "scrub" for item in todo):
                copy = folder / f"clean-{export.name}"
                privaudit.scrub(folder / export.name, copy, faces=False)
            copies.append(copy)
        return copies


def without(value, keys):
    if isinstance(value, dict):
        return {key: without(item, keys) for key, item in value.items() if key not in keys}
    return [without(item, keys) for item in value] if isinstance(value, list) else value


def with_profile_changed(files, todo):
    keys = [key for item in todo if item.action == "profile" for key in item.found]
    for name in filter(PROFILE_FILE.search, files if keys else ()):
        head, mark, content = re.match(
            r"(window[^=]*)?(= )?(.*)", files[name].decode(), re.S
        ).groups("")
        files = files | {name: head + mark + json.dumps(without(json.loads(content), keys))}
    return files


def reworded(value, found, spell):
    if isinstance(value, dict):
        return {key: reworded(item, found, spell) for key, item in value.items()}
    if isinstance(value, list):
        return [reworded(item, found, spell) for item in value]
    if isinstance(value, str):
        for words in found:
            value = value.replace("\n", " ").replace(spell(words), "...")
    return value


def changed(posts, todo, is_meant, spell=str):
    for post in posts:
        items = [item for item in todo if item.action == "unlocate_all" or is_meant(post, item)]
        for item in items:
            if item.action.startswith("unlocate") or "location" in item.also:
                post = without(post, PLACE_KEYS)
            if item.action == "reword":
                post = reworded(post, item.found, spell)
        if not any(item.action == "delete" for item in items):
            yield post


def clean_x(files, todo):
    if any(item.action == "make_private" for item in todo):
        event = {
            "protectedHistory": {"protectedAt": "2027-01-01T00:00:00.000Z", "action": "Protect"}
        }
        history = f"window.YTD.protected_history.part0 = {json.dumps([event])}"
        files = files | {"data/protected-history.js": history}
    head, _, tweets = files["data/tweets.js"].decode().partition("= ")
    kept = changed(json.loads(tweets), todo, lambda t, i: i.link.endswith(t["tweet"]["id_str"]))
    return files | {"data/tweets.js": f"{head}= {json.dumps([*kept])}"}


def clean_meta(files, todo):
    def is_meant(post, item):
        return item.time == (post.get("timestamp") or post["media"][0]["creation_timestamp"])

    name = next(name for name in files if "posts_" in name and name.endswith(".json"))
    posts = json.loads(files[name])
    kept = json.dumps([*changed(posts, todo, is_meant, lambda w: w.encode().decode("latin-1"))])
    pictures = {each for each in files if each.endswith(".jpg") and each not in kept}
    return {each: files[each] for each in files.keys() - pictures} | {name: kept}


def clean_reddit(files, todo):
    for name in ("posts.csv", "comments.csv"):
        rows = csv.DictReader(io.StringIO(files[name].decode()))
        kept = [*changed(rows, todo, lambda row, item: item.link.endswith("/" + row["id"]))]
        writer = csv.DictWriter(stream := io.StringIO(), rows.fieldnames)
        writer.writeheader()
        writer.writerows(kept)
        files = files | {name: stream.getvalue()}
    return files


def clean_photos(files, todo):
    gone = {item.member for item in todo if item.action == "delete"}
    return {name: content for name, content in files.items() if name not in gone}


CLEANERS = {
    "x": clean_x,
    "instagram": clean_meta,
    "facebook": clean_meta,
    "reddit": clean_reddit,
    "photos": clean_photos,
}
