"""Data flows one way, so no stage may import a later one."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

import privaudit
from privaudit.api.plugins import load_plugins

PACKAGE = Path(__file__).parents[1] / "privaudit"
STAGES = [
    {"model"},
    {"files", "request", "samples"},
    {"archive"},
    {"media"},
    {"importers"},
    {"analyzers"},
    {"remedies"},
    {"mask"},
    {"reporters"},
    {"gate"},
    {"api"},
    {"cli"},
    {"__init__", "__main__"},
]
ORDER = {name: rank for rank, names in enumerate(STAGES) for name in names}


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports_of(stage):
    for path in [*PACKAGE.glob(f"{stage}.py"), *PACKAGE.glob(f"{stage}/**/*.py")]:
        yield from imports_in(path)


def stages_used_by(stage):
    names = (name.split(".") for name in imports_of(stage))
    return {parts[1] for parts in names if parts[0] == "privaudit" and parts[1:]} & ORDER.keys()


def test_every_module_has_a_stage():
    found = {
        path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")
    }
    assert found <= ORDER.keys()


@pytest.mark.parametrize("stage", sorted(ORDER))
def test_no_stage_imports_a_later_one(stage):
    assert {used for used in stages_used_by(stage) if ORDER[used] > ORDER[stage]} == set()


def test_analyzers_know_only_the_model():
    assert stages_used_by("analyzers") == {"model", "analyzers"}


def test_reporters_cannot_reach_unmasked_records():
    assert stages_used_by("reporters") == {"model", "reporters"}
    assert not [
        name for name in imports_of("reporters") if name.startswith("privaudit.model.account")
    ]


def test_the_planner_knows_no_analyzer():
    paths = (PACKAGE / "remedies").glob("*.py")
    used = {name for path in paths if path.stem != "blurring" for name in imports_in(path)}
    packages = {name.split(".")[2] for name in used if name.startswith("privaudit.analyzers.")}
    assert packages == {"contract", "engine"}


def test_a_rule_id_stands_only_in_its_analyzers_package():
    homes = {
        rule.id: PACKAGE / "analyzers" / type(analyzer).__module__.split(".")[2]
        for analyzer in load_plugins().analyzers
        for rule in analyzer.rules
    }
    assert all(home.name == rule.partition(".")[0] for rule, home in homes.items())
    named = re.compile(rf"(?<![\w.])({'|'.join(map(re.escape, homes))})(?![\w(])")
    strays = [
        (rule, path.relative_to(PACKAGE))
        for path in (*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.html"))
        for words in literals_in(path)
        for rule in named.findall(words)
        if not path.is_relative_to(homes[rule])
    ]
    assert strays == []


def literals_in(path):
    source = path.read_text("utf-8")
    if path.suffix != ".py":
        return re.findall(r'"[^"]*"', source)
    constants = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [node.value for node in constants if isinstance(node.value, str)]


def test_nothing_imports_back_through_the_top_of_the_package():
    paths = (path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE)
    public = {"privaudit", *(f"privaudit.{name}" for name in privaudit.__all__)}
    assert [path for path in paths if public.intersection(imports_in(path))] == []


def test_a_class_name_means_one_thing():
    sources = (path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", text))
    assert [name for name, count in names.items() if count > 1] == []
