"""The report in real Chromium, started once: a harness page frames each document and notes what it finds."""

import json
import os
import re
import shutil
import subprocess

import lxml.html
import pytest

from readability_loaders import extract
from readability_loaders.chunking import ChunkSettings
from readability_loaders.explain import report_html
from tests.explain.pages import FERRY, hostile
from tests.sources.server import reply, serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")]

FLAGS = [
    *"--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking".split(),
    *"--disable-component-update --disable-sync --no-proxy-server".split(),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
NOTEBOOK = (
    "<h1>Notes</h1><details open class='block keep'><summary><b>A</b> <code>cell</code></summary></details>"
)
HARNESS = """<pre id="found"></pre><script>
const all = (name, selector) => [...frames[name].document.querySelectorAll(selector)];
const styles = name => all(name, "html, body, h1, summary, b, code").map(element => {
  const style = frames[name].getComputedStyle(element);
  return [style.color, style.backgroundColor, style.font, style.display, style.margin, style.boxSizing];
});
onload = async () => {
  await fetch("/settled");
  const shown = () => all("ferry", ".block").filter(row => row.checkVisibility()).map(row => row.className);
  const found = {
    colours: ["keep", "flag", "drop"].map(verdict =>
      frames.ferry.getComputedStyle(all("ferry", ".block." + verdict)[0]).borderLeftColor),
    tags: all("unguarded", "*").map(element => element.localName),
    attributes: all("unguarded", "*").flatMap(element => element.getAttributeNames()),
    texts: all("unguarded", ".text").map(element => element.textContent),
    overflows: ["ferry", "report"].map(name => all(name, "html")[0].scrollWidth > frames[name].innerWidth),
    notebook: styles("notebook"),
    bare: styles("bare"),
    before: shown(),
  };
  all("ferry", "#show-drop")[0].click();
  found.after = shown();
  const selector = all("ferry", ".flag .copy")[0];
  found.selectorClosed = selector.checkVisibility();
  all("ferry", ".block.flag summary")[0].click();
  found.selectorOpen = selector.checkVisibility();
  document.getElementById("found").textContent = JSON.stringify(found);
};
</script>"""


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    with serving() as server:
        article = extract(hostile(server.url("/leak")), server.url("/leak/page"))
        report = report_html(article, f"<img src={server.url('/leak/source')}>", ChunkSettings(30))
        unguarded, policies = re.subn("<meta http-equiv[^>]+>", "", report)
        assert policies == 1
        documents = {
            "control": hostile(server.url("/control")),
            "report": report,
            "unguarded": unguarded,
            "ferry": report_html(extract(FERRY.read_bytes(), siblings="flag"), "ferry", ChunkSettings()),
            "notebook": NOTEBOOK + article._repr_html_(),
            "bare": NOTEBOOK,
        }
        frames = "".join(
            f"<iframe name={name} src=/{name} width=800 height=600></iframe>" for name in documents
        )
        for name, document in {**documents, "": frames + HARNESS}.items():
            server.routes[f"/{name}"] = reply(document, content_type="text/html; charset=utf-8")
        profile = f"--user-data-dir={tmp_path_factory.mktemp('chromium')}"
        command = [CHROMIUM, *FLAGS, profile, "--virtual-time-budget=5000", "--dump-dom", server.url()]
        dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
        found = json.loads(lxml.html.fromstring(dom).get_element_by_id("found").text)
        return {**found, "requests": set(server.paths) - set(server.routes) - {"/settled", "/favicon.ico"}}


def test_the_page_itself_would_run_and_load(visit):
    assert {"/control/script", "/control/img", "/control/css", "/control/frame"} <= visit["requests"]


def test_its_report_fetches_nothing_and_runs_nothing(visit):
    assert [path for path in visit["requests"] if not path.startswith("/control/")] == []


def test_its_markup_stays_text_even_without_the_security_policy(visit):
    assert not {"script", "img", "iframe", "link"} & set(visit["tags"])
    assert not [name for name in visit["attributes"] if name.startswith(("on", "src"))]
    assert any("<script>fetch(" in text and "&lt;b&gt;" in text for text in visit["texts"])


def test_each_verdict_has_its_colour_and_nothing_overflows(visit):
    assert len(set(visit["colours"])) == 3
    assert visit["overflows"] == [False, False]


def test_switches_and_rows_work_without_a_script(visit):
    assert "block drop" in visit["before"]
    assert visit["after"] == [row for row in visit["before"] if row != "block drop"]
    assert (visit["selectorClosed"], visit["selectorOpen"]) == (False, True)


def test_a_notebook_keeps_its_own_styles(visit):
    assert visit["notebook"] == visit["bare"] != []
