import os
import re
import shutil
import subprocess
from collections import Counter

import pytest
from msgspec.structs import replace

import privaudit
from privaudit.model.audit import Pointer
from privaudit.reporters.pointers import when

SCREENS = [{"width": 390, "height": 664}, {"width": 1280, "height": 720}]


def test_the_page_holds_100_000_posts_in_under_5_mb(sample_audit):
    ids = range(10**18, 10**18 + 100_000)
    many = tuple(
        Pointer("a4", str(n), "2024-03-01T10:00:00Z", f"https://x.com/i/status/{n}", utc_offset=0)
        for n in ids
    )
    steps = (replace(sample_audit.plan.steps[0], records=many, at_once=False),)
    findings = tuple(replace(finding, evidence=many) for finding in sample_audit.findings)
    plan = replace(sample_audit.plan, steps=steps + sample_audit.plan.steps[1:])
    page = privaudit.render(replace(sample_audit, findings=findings, plan=plan), "html")
    assert len(page.encode()) < 5_000_000
    assert set(ids) <= set(map(int, re.findall(r"\d{19}", page)))


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        pytest.skip("needs Chromium on the path, or named by $CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_report(browser, tmp_path):
    def opened(audit, **options):
        (file := tmp_path / "report.html").write_text(privaudit.render(audit, "html"), "utf-8")
        page, events = browser.new_page(**options), []
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: events.append(str(what)))
        page.on("request", lambda ask: ask.url == file.as_uri() or events.append(ask.url))
        page.goto(file.as_uri())
        return page, events

    return opened


def test_in_a_browser_the_page_loads_nothing_and_markup_stays_text(open_report, hostile_audit):
    page, events = open_report(hostile_audit)
    assert events == []
    assert page.locator("img, script, [onerror], a[href^=javascript]").count() == 0
    assert "<img src=x" in page.inner_text("main")


def test_in_a_browser_the_policy_blocks_what_might_slip_in(open_report, sample_audit):
    page, _ = open_report(sample_audit)
    with page.expect_console_message() as message:
        page.evaluate("document.body.innerHTML = '<img src=beacon.png>'")
    assert "Content Security Policy" in message.value.text


def test_on_a_dark_phone_without_scripts_it_fits_and_works_by_keyboard(open_report, sample_audit):
    phone = {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark"}
    page, events = open_report(sample_audit, java_script_enabled=False, **phone)
    page.locator("summary").first.focus()
    page.keyboard.press("Enter")
    assert page.locator("details").first.get_attribute("open") is not None
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 25, 27)"
    assert events == []


@pytest.mark.parametrize("screen", SCREENS, ids=["phone", "desktop"])
def test_the_first_screen_has_the_verdict_and_each_link_opens_its_step(
    open_report, sample_audit, screen
):
    page, events = open_report(sample_audit, viewport=screen, java_script_enabled=False)
    steps = sample_audit.plan.steps
    assert re.match("A stranger could find your home", page.inner_text("h1"))
    first = page.locator("#start li").first.bounding_box()
    assert first["y"] + first["height"] <= screen["height"]
    assert page.evaluate("document.documentElement.scrollHeight") < 15 * 844
    for number in (1, 2, 3):
        link = page.locator("#start li a").nth(number - 1)
        words = link.inner_text()
        link.click()
        assert page.inner_text(":target h3") == words
        assert page.inner_text(":target .number") == str(number)
        assert 0 <= page.locator(":target").bounding_box()["y"] < 100
        shown = page.locator(":target .records > label:visible, :target .records li:visible")
        assert shown.count() == len(steps[number - 1].records)
    pairs = page.locator("a.number").evaluate_all("all => all.map(a => [a.hash, a.textContent])")
    assert pairs and all(target == f"#step-{number}" for target, number in pairs)
    assert events == []


def test_the_printed_page_holds_every_post_and_the_evidence(open_report, sample_audit, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    page, _ = open_report(sample_audit)
    page.pdf(path=tmp_path / "report.pdf")
    command = ["pdftotext", "-raw", tmp_path / "report.pdf", "-"]
    printed = " ".join(subprocess.check_output(command, text=True).split())
    findings, _, plan = printed.partition("the most urgent first")
    records = [record for step in sample_audit.plan.steps for record in step.records]
    dates = Counter(when(record) for record in records if record.time)
    assert len(records) > 100
    assert [date for date, count in dates.items() if plan.count(date) < count] == []
    assert all(record.url in plan for record in records)
    assert when(sample_audit.findings[0].evidence[0]) in findings
