import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.api.friend_files import read_given, tables
from privaudit.api.friend_files.graph import read_graph
from privaudit.model.errors import LimitError, UsageError
from privaudit.request import Options

CLEAN = "person,friend,school\nAna,me,Tech\nAna,Bo,Poly\nCy,,Tech\n"


def written(folder, text):
    path = folder / "given.csv"
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffMy graph\r\n\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n") + ";;\r\n",
        "School\tTarget\tSource\nTech\tme\tAna\nPoly\tBo\t ANA \nTech\t\tCy\n",
    ],
)
def test_a_graph_reads_the_same_however_it_was_saved(tmp_path, text):
    graph = read_graph(written(tmp_path, text))
    assert graph.neighbours == {"Ana": {"me", "Bo"}, "me": {"Ana"}, "Bo": {"Ana"}}
    assert graph.profiles == {"Ana": {"school": {"Tech", "Poly"}}, "Cy": {"school": {"Tech"}}}


@given(st.lists(st.tuples(*[st.sampled_from(["a", "b, c", 'd "e"', "é;f"])] * 2)))
def test_every_friendship_runs_both_ways(tmp_path_factory, edges):
    edges, text = [("a", "z"), *edges], io.StringIO()
    csv.writer(text).writerows([("person", "friend"), *edges])
    graph = read_graph(written(tmp_path_factory.mktemp("graph"), text.getvalue()))
    pairs = {(a, b) for a, others in graph.neighbours.items() for b in others}
    assert pairs == {pair for a, b in edges if a != b for pair in ((a, b), (b, a))}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana,Bo\n", "no person column"),
        ("person,freind\nAna,Bo\n", "no friend column"),
        ("person,friend\n", "no friendship"),
        ("person,friend\n,Ana\n", "line 2 names no person"),
        ("person,friend\nAna, Jr,Bo\n", "line 2 has more cells"),
        ('person,friend\n"Ana,Bo\nCy,Di\n', "quote never closes"),
    ],
)
def test_a_bad_graph_is_refused_without_quoting_it(tmp_path, text, cause):
    with pytest.raises(UsageError, match=cause) as refusal:
        read_graph(written(tmp_path, text))
    assert "Ana" not in str(refusal.value)


def test_a_huge_graph_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_MEGABYTES", 0)
    with pytest.raises(LimitError):
        read_graph(written(tmp_path, CLEAN))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"schema": 2}', "format version 2"),
        ('{"schema": 1, "salt": "", "accounts": {"a": {"b": 4}}}', "damaged"),
        ("person,rating\nAna,1\n", "--csv"),
    ],
)
def test_a_bad_labels_file_is_refused(tmp_path, text, cause):
    with pytest.raises(UsageError, match=cause):
        read_given(Options(labels=written(tmp_path, text)))


def test_a_missing_labels_file_is_an_error_only_if_it_was_named(tmp_path):
    assert read_given(Options(me="Ana")) == {"me": "Ana"}
    with pytest.raises(UsageError, match="Check the path"):
        read_given(Options(labels=tmp_path / "absent.json"))


def test_thresholds_are_percentages():
    assert read_given(Options(risk_thresholds=(30, 75))) == {"risk_thresholds": (0.3, 0.75)}
    for bad in ((0.2, 0.5), (50, 20), (20, 150), (float("nan"), 50)):
        with pytest.raises(UsageError, match="like 20 50"):
            read_given(Options(risk_thresholds=bad))
