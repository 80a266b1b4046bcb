"""The command, and what it writes for a terminal and a browser."""

import json
import re
import shlex
from html import escape

import lxml.html
import pytest
from click.testing import CliRunner

from readability_loaders import RawPage, audit
from readability_loaders.auditing import report as html_report
from readability_loaders.cli import main
from tests.auditing.pages import NOTICE, html, page, prose
from tests.explain.pages import CONTROLS, hostile
from tests.explain.test_browser import CHROMIUM, FLAGS


def run(*arguments):
    return CliRunner().invoke(main, ["audit", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "site"
    folder.mkdir()
    for seed in range(3):
        (folder / f"{seed}.html").write_text(html(seed, f"<p>{NOTICE}</p>"))
    (folder / "copy.html").write_text(html(0, f"<p>{NOTICE}</p>"))
    return folder


def marked_up_report(address):
    """Markup and controls in every place that the report quotes."""
    name = f"</code>\"'><img src={address}/name>\n0 failed{CONTROLS}"
    footer = f"<footer><a href=/>Home {escape(name)}</a></footer>"
    pages = [
        RawPage(
            f"{name}{seed}", hostile(address).replace("</article>", f"{prose(seed % 3, 9)}</article>{footer}")
        )
        for seed in range(4)
    ]
    report = audit([*pages, RawPage(name, "")], keep_selectors=["article"])
    assert report.kept_texts and report.dropped_texts and report.copy_groups and report.failures
    return report


@pytest.mark.slow
def test_the_flags_that_the_command_prints_do_what_it_says(site):
    keep = "--keep-selector", "article"
    before = run(site, *keep).stdout
    assert before.startswith("4 pages, ") and NOTICE in before
    flags = shlex.split(" ".join(re.findall(r"(?:Drop it|Skip them): (.*)", before)))
    after = run(site, *keep, *flags).stdout
    assert after.startswith("3 pages, ")
    assert "Drop it" not in after


def test_a_failure_sets_the_exit_status_and_the_report_is_still_written(site, tmp_path):
    result = run(site, "missing.html", "--html", tmp_path / "audit.html", "--failures", tmp_path / "log")
    assert result.exit_code == 1
    assert "1 failed" in result.stdout
    assert "Audit of 4 pages" in (tmp_path / "audit.html").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "log").read_text())["cause"] == "not_found"


def test_html_alone_goes_to_standard_output(site):
    result = run(site, "--html", "-")
    assert result.exit_code == 0
    assert result.stdout.startswith("<!DOCTYPE html>") and result.stdout.endswith("</html>\n")


def test_a_bad_destination_is_refused_before_any_page_is_read(site, server):
    result = run(server.url(), "--allow-private", "--html", site / "no" / "audit.html")
    assert (result.exit_code, server.paths) == (1, [])
    assert "Cannot write" in result.stderr
    assert "--html names a source" in run(site / "0.html", "--html", site / "0.html").stderr


def test_a_run_without_pages_has_a_report():
    report = audit([])
    assert str(report).startswith("0 pages, 0 chunks, 0 tokens")
    assert "Audit of 0 pages" in report.to_html()


def test_a_pages_text_stays_text():
    report = marked_up_report("http://127.0.0.1")
    document = report.to_html()
    root = lxml.html.fromstring(document)
    assert not root.xpath("//script | //img | //link | //a | //@src | //@*[starts-with(name(), 'on')]")
    assert "<img src=http://127.0.0.1/name>" in root.text_content()
    assert not (set(CONTROLS) - set("[2J]0;x")) & set(document + str(report))
    assert len(re.findall(r"^0 failed", str(report), re.M)) == 1


def test_pages_past_the_reports_size_have_a_command_in_place_of_a_view(monkeypatch):
    report = audit(map(page, range(3)))
    assert report.to_html().count("<iframe") == 3
    one_frame = len(html_report.report_frame(report.worst_pages[0].article, "", report.chunk_settings))
    monkeypatch.setattr(html_report, "_MOST_FRAME_BYTES", 1.5 * one_frame)
    assert report.to_html().count("<iframe") == 1
    assert report.to_html().count("readability-loaders explain rule-") == 3


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
def test_on_a_phone_it_fits_fetches_nothing_and_opens_a_pages_view(server, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    (tmp_path / "audit.html").write_text(marked_up_report(server.url("/leak")).to_html(), encoding="utf-8")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        tab = browser.new_page(viewport={"width": 360, "height": 700})
        tab.goto((tmp_path / "audit.html").as_uri())
        tab.locator(".page > summary").first.click()
        assert tab.frame_locator(".page[open] iframe").locator("h1").is_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        assert tab.locator(".shell").first.is_visible() and not tab.locator(".python").first.is_visible()
        tab.check("#python")
        assert tab.locator(".python").first.is_visible() and not tab.locator(".shell").first.is_visible()
    assert server.paths == []
