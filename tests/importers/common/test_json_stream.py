import io
import json
import random
from contextlib import suppress
from typing import Any
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member
from privaudit.importers.common import json_stream

TEXT = st.text('ab"\\,:[]{} é', max_size=6)
VALUES = st.recursive(
    st.none() | st.integers(-9, 9) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("a") | TEXT, inner),
    max_leaves=8,
)
ITEMS = st.lists(st.dictionaries(st.just("a") | TEXT, VALUES, max_size=3), max_size=12)
LAYOUTS = st.sampled_from([{}, {"indent": 2}, {"separators": (",", ":")}])


def items_of(data, block=16, shape=Any):
    member = Member("a.json", len(data), lambda: io.BytesIO(data))
    with patch.multiple(json_stream, BLOCK_BYTES=block, _LOOK_AHEAD=16):
        for _, batch in json_stream.read_batches(member, {"items": shape, json_stream.TOP: shape}):
            yield from batch


@given(ITEMS, VALUES, LAYOUTS, st.integers(4, 80))
def test_any_layout_and_block_size_gives_what_json_does(items, other, layout, block):
    for document in (items, {"before": other, "items": items, "after": other}):
        assert list(items_of(json.dumps(document, **layout).encode(), block)) == items


@given(ITEMS, LAYOUTS, st.data())
def test_a_cut_is_raised_after_the_whole_items(items, layout, data):
    text = json.dumps({"items": items}, **layout).encode()
    found = []
    with pytest.raises(EOFError):
        found.extend(items_of(text[: data.draw(st.integers(0, len(text) - 1))]))
    assert found == items[: len(found)]


@given(ITEMS, st.integers(0, 2**32))
def test_damage_ends_in_a_known_fault(items, seed):
    rng = random.Random(seed)
    text = bytearray(json.dumps({"items": items}).encode())
    for _ in range(3):
        text[rng.randrange(len(text))] = rng.choice(b'[]{},"\\\xff\0')
    with suppress(EOFError, UnreadableError):
        assert len(list(items_of(bytes(text)))) <= len(text)


def test_a_bad_item_costs_only_itself():
    data = b'\xef\xbb\xbf[{"a":1},{"a":"x"},{"a":NaN},{"a":4}]'
    assert list(items_of(data, shape=dict[str, int])) == [{"a": 1}, None, None, {"a": 4}]


def test_a_second_document_is_not_passed_over():
    with pytest.raises(UnreadableError, match="more follows"):
        list(items_of(b'{"items":[]}\n{"items":[1]}'))
