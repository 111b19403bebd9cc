import os

import pytest

from privaudit.model import processes
from privaudit.model.processes import for_each_text, using_cores

TEXTS = [f"text {number}" for number in range(9)]


@pytest.fixture(autouse=True)
def any_text_is_worth_a_core(monkeypatch):
    monkeypatch.setattr(processes, "_LETTERS_WORTH_A_CORE", 1)


def shouted_by(text):
    return text.upper(), os.getpid()


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_text_is_read_once_on_as_many_cores_as_allowed(jobs):
    with using_cores(jobs):
        results = for_each_text(shouted_by, TEXTS)
    assert {text: shout for text, (shout, _) in results.items()} == {t: t.upper() for t in TEXTS}
    assert len({process for _, process in results.values()}) == jobs


def test_a_child_that_dies_loses_nothing(monkeypatch):
    monkeypatch.setattr(processes, "_START", "raise SystemExit")
    with using_cores(2):
        assert for_each_text(len, TEXTS) == dict.fromkeys(TEXTS, 6)
