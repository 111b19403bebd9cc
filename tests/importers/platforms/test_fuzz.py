"""Damaged files raise nothing but a clear error, and never read as a clean, empty account."""

import copy
import gzip
import io
import json
import random
from functools import partial

import pytest

from privaudit.api.plugins import load_plugins
from privaudit.archive.tree import Member, Tree
from privaudit.model.account import Account
from privaudit.model.counts import bounds, time_range
from privaudit.model.records import Notice, Unread
from tests.importers.platforms import exports

ROUNDS = 60
MAKERS = {**exports.PLATFORMS, "csv": exports.own_csv, "tracks": exports.tracks}
ODD_VALUES = (None, True, -1, 1e300, 10**30, "", "x", "NaN", [], [[]], ["x"], {}, {"x": 1})
each_platform = pytest.mark.parametrize("platform", MAKERS)


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def records(platform, files):
    """Straight from the importer, without the loader's safety net."""
    importer = next(each for each in load_plugins().importers if each.id == platform)
    contents = {name: as_bytes(content) for name, content in files.items()}
    tree = Tree(Member(name, len(c), partial(io.BytesIO, c)) for name, c in contents.items())
    importer.locate(tree)
    found = list(importer.read(tree))
    account = Account.of("a1", platform, found)
    for post in account.posts:
        assert all(isinstance(each, str) for each in (post.id, post.text, *post.links))
    first, last = time_range(account) or (1e9, 1e9)
    assert 0 < first <= last < 5e9
    assert all(abs(edge) <= 180 for edge in bounds(account) or ())
    return found


def with_changed_bytes(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content))
        patch = chance.choice([chance.randbytes(1), b'"', b"\n", b",", b"9" * 30, b"<", b"\0"])
        content[at : at + chance.randint(0, 2)] = patch
    return bytes(content)


def with_odd_value(document, chance):
    parent = document = copy.deepcopy(document)
    while True:
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.8:
            parent = parent[key]
        else:
            parent[key] = chance.choice(ODD_VALUES)
            return document


@each_platform
def test_damage_raises_nothing_and_is_never_silence(platform):
    chance, files = random.Random(platform), MAKERS[platform]()
    for name, content in files.items():
        plain = gzip.decompress(content) if name.endswith(".gz") else as_bytes(content)
        sound = records(platform, {name: plain})
        usual = [record for record in sound if isinstance(record, Notice)]
        for _ in range(ROUNDS):
            damaged = with_changed_bytes(plain, chance)
            found = records(platform, {name: damaged})
            is_only_a_header = name.endswith(".csv") and b"\n" not in damaged.strip()
            assert found != usual or sound == usual or is_only_a_header, damaged
            if isinstance(content, dict | list):  # An odd value can be an honestly empty list.
                records(platform, files | {name: with_odd_value(content, chance)})


@each_platform
def test_a_file_that_is_cut_or_replaced_is_listed(platform):
    chance, files = random.Random(platform), MAKERS[platform]()
    for name, content in files.items():
        if name in ("comment_headers.csv", "visibility_settings.csv"):  # No reader needs them.
            continue
        plain = as_bytes(content)
        replacements = [b"", chance.randbytes(300), b'{"other": [{"layout": 1}]}', b"<html></html>"]
        if not name.endswith(".csv"):  # A table that is cut between rows is still a table.
            replacements += [plain[: chance.randrange(len(plain) - 15)] for _ in range(20)]
        for replacement in replacements:
            found = records(platform, files | {name: replacement})
            listed = [record.member for record in found if isinstance(record, Unread)]
            assert name in listed, replacement


def test_odd_values_in_a_repository():
    chance = random.Random(0)
    for _ in range(5 * ROUNDS):
        odd = json.dumps(with_odd_value(exports.SKY_RECORDS, chance)).replace(str(10**30), "7")
        assert len(records("bluesky", {"repo.car": exports.car(json.loads(odd))})) > 1
