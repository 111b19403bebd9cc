"""One invented life, exported as JSON and as HTML."""

import io
import random
import re

import pytest

import privaudit
from benchmarks.samples import facebook, instagram, life, meta_html, x
from benchmarks.samples.write import write_zip
from privaudit.archive.tree import Member, Tree
from privaudit.importers.facebook.importer import FacebookImporter
from privaudit.importers.instagram.importer import InstagramImporter
from privaudit.model.counts import count_records
from privaudit.model.records import FieldKind, Post, Unread
from tests.importers.common.meta.builders import holdings
from tests.media.pixels.support import needs_text
from tests.support import read_account

WRITERS = {
    "facebook-json": facebook.files,
    "facebook-html": meta_html.facebook_files,
    "instagram-json": instagram.files,
    "instagram-html": meta_html.instagram_files,
    "x": x.files,
}
MOMENTS = life.live()


@pytest.fixture(scope="module")
def zips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("life")
    return {name: write_zip(folder / f"{name}.zip", w(MOMENTS)) for name, w in WRITERS.items()}


@needs_text
def test_the_findings_are_the_same(zips):
    def findings(form):
        audit = privaudit.scan([zips[f"facebook-{form}"], zips[f"instagram-{form}"], zips["x"]])
        assert not any(account.unread for account in audit.accounts)
        return sorted(
            (f.rule, f.accounts, f.severity, f.confidence, f.seen_by, f.assumed)
            for f in audit.findings
        )

    expected = findings("json")
    assert {"places.home", "places.work", "link.timing"} <= {finding[0] for finding in expected}
    assert findings("html") == expected


def content(account):
    posts = [(p.text, p.place, p.tagged, len(p.photos), p.visibility) for p in account.posts]
    people = [(contact.person, contact.visibility) for contact in account.contacts]
    points = [list(track.times) for track in account.tracks]
    # Only the HTML export states a zone.
    profile = {field for field in account.profile if field.kind is not FieldKind.TIME_ZONE}
    return posts, people, profile, holdings(account), points, count_records(account)


@pytest.mark.parametrize("platform", ["facebook", "instagram"])
def test_the_records_are_the_same_and_count_once(zips, platform):
    paths = zips[f"{platform}-html"], zips[f"{platform}-json"]
    html, json, both = read_account(paths[0]), read_account(paths[1]), read_account(*paths)
    assert content(html) == content(json) == content(both)
    pairs = zip(html.posts, json.posts, strict=True)
    assert all(abs(shown.time - exact.time) <= shown.time_slack for shown, exact in pairs)
    assert (both.posts, both.photos) == (json.posts, json.photos)


def test_overlapping_formats_lose_nothing(zips, tmp_path):
    older = write_zip(tmp_path / "old.zip", facebook.files(MOMENTS[:600]))
    pages = dict(meta_html.facebook_files(MOMENTS[400:]))
    del pages["logged_information/location/timezone.html"]
    account = read_account(older, write_zip(tmp_path / "new.zip", pages.items()))
    assert content(account)[0] == content(read_account(zips["facebook-json"]))[0]


def damaged(page, dice):
    tokens = re.findall(rb"<[^<>]*>|[^<]+", page)
    for _ in range(dice.randint(1, 6)):
        spot = dice.randrange(len(tokens))
        junk = dice.choice([b"\xff", b"\0", b"<", b"9" * 30, b"(1e9, nan)", b"Feb 30, 2024 25:61"])
        tokens[spot] = dice.choice([b"", junk, dice.choice(tokens), tokens[spot] * 2])
    return b"".join(tokens)


@pytest.mark.parametrize(
    ("importer", "write"),
    [
        (FacebookImporter(), meta_html.facebook_files),
        (InstagramImporter(), meta_html.instagram_files),
    ],
)
def test_damaged_pages_give_sound_records_or_are_listed(importer, write):
    pages = {name: page for name, page in write(MOMENTS[700:740]) if name.endswith(".html")}
    for seed in range(80):
        dice = random.Random(seed)
        files = {name: damaged(page, dice) for name, page in pages.items()}
        tree = Tree(Member(n, len(b), lambda b=b: io.BytesIO(b)) for n, b in files.items())
        records = list(importer.read(tree))
        posts = [record for record in records if isinstance(record, Post)]
        unread = [record for record in records if isinstance(record, Unread)]
        assert posts or any("posts" in each.member for each in unread), seed
        assert not any(life.USERNAME in each.reason for each in unread), seed
        places = [post.place for post in posts if post.place and post.place.lat is not None]
        assert all(abs(place.lat) <= 90 and abs(place.lon) <= 180 for place in places), seed
