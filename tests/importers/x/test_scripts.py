import io
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member
from privaudit.importers.common import json_stream
from tests.importers.x.builders import script

AWKWARD = st.text('{}[],"=;\\\n é😀', max_size=12)
ITEMS = st.lists(st.fixed_dictionaries({"a": AWKWARD, "b": st.just([{"a": {"c": 1}}])}), max_size=9)
INDENTS = st.sampled_from([None, 0, 2, "\t"])


def items_of(content):
    data = content.encode()
    return json_stream.read_items(Member("f.js", len(data), lambda: io.BytesIO(data)), dict)


@given(ITEMS, INDENTS, st.integers(50, 300), st.sampled_from(["\n", "\r\n"]))
def test_any_block_size_gives_the_same_items(items, indent, size, newline):
    content = "\ufeff" + script("t", items, indent=indent).replace("\n", newline) + ";\n"
    with patch.object(json_stream, "BLOCK_BYTES", size):
        assert list(items_of(content)) == items


@pytest.mark.parametrize("indent", [None, 2])
def test_a_cut_at_any_byte_keeps_the_whole_items_and_is_reported(indent):
    items = [{"a": n, "b": [{"c": "}]"}]} for n in range(3)]
    content = script("t", items, indent=indent)
    ends = [len(script("t", items[:n], indent=indent)[:-1].rstrip()) for n in (1, 2, 3)]
    for length in range(content.index("[") + 1, len(content)):
        found = []
        with pytest.raises(EOFError):
            found.extend(items_of(content[:length]))
        assert found == items[: sum(end <= length for end in ends)]


@pytest.mark.parametrize("bad", range(3))
def test_broken_syntax_loses_one_item(bad):
    items = [{"a": n} for n in range(3)]
    content = script("t", items).replace(f'"a": {bad}', '"a": oops')
    assert list(items_of(content)) == [None if n == bad else items[n] for n in range(3)]


def test_half_an_emoji_loses_nothing_else():
    assert list(items_of(script("t", [{"a": "hi \ud83d"}]))) == [{"a": "hi ?"}]


def test_code_is_refused():
    with pytest.raises(UnreadableError):
        list(items_of("window.YTD.t.part0 = alert(1)"))
