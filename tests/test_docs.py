"""The manual names everything that the program has, and its examples run."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import privaudit
from privaudit.api.plugins import load_plugins
from privaudit.cli.main import app
from tests.media.pixels.support import needs_text
from tests.support import geotagged_photo

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands(group=None, prefix=""):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


@pytest.mark.parametrize(("name", "command"), [*commands()], ids=dict(commands()))
def test_every_command_and_option_is_documented(name, command):
    manual = page("commands.md")
    section = manual.partition(f"\n## `{name}`\n")[2].partition("\n## ")[0]
    assert section
    if name in ("check", "plan", "scrub"):
        section += manual.partition("These options are shared")[2].partition("\n## ")[0]
    options = {word for param in command.params for word in param.opts if word.startswith("-")}
    assert options - set(re.findall(r"`(-[\w-]+)", section)) == set()


def test_every_rule_has_a_section_and_every_section_a_rule():
    pages = (path.read_text("utf-8") for path in (ROOT / "docs/rules").glob("*.md"))
    headings = [line for text in pages for line in text.splitlines() if line.startswith("#")]
    assert set(re.findall(r"`(\w+\.\w+)`", "\n".join(headings))) == set(load_plugins().rules)


def test_every_platform_and_function_is_documented():
    listed = re.findall(r"\(`(\w+)`\) \|", page("exports.md"))
    assert set(listed) == {importer.id for importer in load_plugins().importers}
    assert [name for name in privaudit.__all__ if name not in page("commands.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_and_benchmarks_exist(path):
    text = re.sub(r"`[^`\n]*\]\([^`\n]*`", "", path.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles}
    for module in re.findall(r"python -m benchmarks\.([a-z_.]*[a-z])", text):
        assert list((ROOT / "benchmarks").glob(f"{module.replace('.', '/')}*")), module


@pytest.fixture
def workplace(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_exports", tmp_path / "sample_exports")
    for name, sample in (("export", "facebook"), ("me", "instagram"), ("friend", "x")):
        shutil.copy(ROOT / f"sample_exports/{sample}.zip", tmp_path / f"{name}.zip")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def shell_examples(path):
    lines = "".join(blocks(path.read_text("utf-8"), "sh")).splitlines()
    words = (shlex.split(line, comments=True) for line in lines if line.startswith("privaudit "))
    # These two need a person at a terminal, and the network.
    return [w[1:] for w in words if w[1:] != ["label", "export.zip"] and w[1] != "models"]


@pytest.mark.parametrize("path", [*filter(shell_examples, PAGES)], ids=lambda path: path.name)
@needs_text
def test_shell_examples_run(path, cli, workplace):
    for arguments in shell_examples(path):
        result = cli(*arguments)
        assert result.code == 0, (arguments, result.err)
        if "--template" in arguments:
            fill_in(workplace / arguments[-1])


def fill_in(template):
    header, *rows = template.read_text("utf-8-sig").splitlines()
    column = header.split(",").index("rating")
    rated = (",".join([*r.split(",")[:column], "2", *r.split(",")[column + 1 :]]) for r in rows)
    template.write_text("\n".join([header, *rated]), "utf-8")


def test_the_python_example_runs(workplace, capsys):
    (example,) = blocks(page("commands.md"), "python")
    exec(example, {})
    assert "places.home" in capsys.readouterr().out


def test_the_policy_hook_and_csv_examples_run(cli, workplace):
    photo = geotagged_photo(workplace / "site/images/IMG_1.jpg")
    Path("policy.toml").write_text(*blocks(page("scripts.md"), "toml"))
    assert cli("check", photo, "--policy", "policy.toml").code == 1
    configured = (ROOT / ".pre-commit-hooks.yaml").read_text("utf-8") + page("scripts.md")
    hook, job = re.findall(r"(?:entry|run): privaudit (.*)", configured)
    assert (cli(*hook.split(), photo).code, cli(*job.split()).code) == (1, 1)
    Path("posts.csv").write_text(*blocks(page("csv.md"), "csv"), "utf-8")
    assert cli("inspect", "posts.csv", "--json").json["accounts"][0]["counts"]["located"] == 2


def test_the_example_plugin_works_once_installed_and_only_when_named(cli, workplace, monkeypatch):
    manual = page("architecture.md")
    (source := workplace / "plugin").mkdir()
    (source / "pyproject.toml").write_text(*blocks(manual, "toml"))
    (source / "privaudit_diary.py").write_text(*blocks(manual, "python"))
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-build-isolation", "--no-index"]
    subprocess.run([*install, "--target", "site", source], check=True, capture_output=True)
    monkeypatch.syspath_prepend(workplace / "site")
    Path("entries.diary").write_text(
        "".join(f"{1700010000 + day * 86400} Odhran is asleep\n" for day in range(5))
    )

    assert cli("scan", "entries.diary").code == 3
    assert "privaudit_diary" not in sys.modules
    result = cli("scan", "entries.diary", "--plugin", "diary", "--json")
    assert result.json["plugins"] == ["diary (privaudit-diary 1.0)"]
    assert "diary.awake" in [finding["rule"] for finding in result.json["findings"]]
    assert "Odhran" not in result.out
    (step,) = result.json["plan"]["steps"]
    latest = [str(1700010000 + day * 86400) for day in (2, 3, 4)]
    assert sorted(each["record"] for each in step["records"]) == latest
