import io

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

import privaudit
from privaudit.reporters.summary import audit_view
from tests.support import write_zip, x_files


def test_markup_stays_text_in_the_terminal(hostile_audit):
    console = Console(file=io.StringIO(), force_terminal=True, width=300)
    console.print(audit_view(hostile_audit, full=True))
    assert "[red]c[/red]" in console.file.getvalue()
    assert "\x1b[2J" not in console.file.getvalue()


@pytest.mark.parametrize("render", [privaudit.render, privaudit.render_plan])
def test_markup_stays_text_in_markdown(hostile_audit, render):
    page = MarkdownIt().render(render(hostile_audit, "markdown"))
    assert "&lt;img src=x" in page
    assert not any(tag in page for tag in ("<img", "<a ", "<strong>b"))


def test_an_empty_result_does_not_read_as_safe(tmp_path):
    audit = privaudit.scan(write_zip(tmp_path / "x.zip", x_files()))
    for format in ("text", "html", "markdown"):
        words = " ".join(privaudit.render(audit, format).split())
        assert "checks had enough to go on" in words
        assert "Home and work: not checked" in words
        assert " of 100" not in words
        assert "No finding does not mean safe" in words
