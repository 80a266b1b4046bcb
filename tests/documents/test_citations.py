"""Anchors as generators write them, and what chunks and Documents make of them."""

import json
import pickle
import subprocess

import lxml.html
import pytest

from readability_loaders import chunk, extract
from readability_loaders.documents import OutputShape, records_of
from readability_loaders.documents.ids import Ids
from readability_loaders.documents.passthrough import records_of_text
from readability_loaders.documents.records import chunks_of, index_key
from readability_loaders.extraction.page.anchors import Anchors
from tests.documents.pages import RULES, paragraph
from tests.explain.test_browser import CHROMIUM, FLAGS
from tests.sources.server import reply, serving

URL = "https://example.com/marsh"
PERMALINK = '<a class="headerlink" href="#{}">¶</a>'
# Each @ is a paragraph, and beside each page are the paragraphs' anchors.
PAGES = {
    "heading": ("@<h2 id=a>A</h2>@<h3 id=b>B</h3>@<h2 id=c>C</h2>@", [None, "a", "b", "c"]),
    "no id": ("<h2 id=a>A</h2>@<h3 id=b>B</h3>@<h3>C</h3>@<h2>D</h2>@", ["a", "b", "a", None]),
    "sphinx": (
        "<section id=a><span id=label></span><h2>A</h2>@<section id=b><h3>B</h3>@</section>@</section>@",
        ["a", "b", "a", None],
    ),
    "docbook": (
        "<div class=sect2 id=a><div><div><h3>A<a id=id-1.2></a></h3></div></div>@</div>@",
        ["a", None],
    ),
    "texinfo": ("<div id=a><nav><a href=n.html>Next</a></nav><h3>A</h3>@</div>", ["a"]),
    "mediawiki": ("<h2><span id=A.2C></span><span class=mw-headline id=A,>A,</span></h2>@", ["A,"]),
    "github": (
        '<div><h2>A</h2><a id=user-content-a aria-hidden=true href="#a"></a></div>@',
        ["user-content-a"],
    ),
    "permalink": (f"<section id=a><h2 id=h-1>A{PERMALINK.format('a')}</h2>@</section>", ["a"]),
    "dead permalink": (f"<h2>A{PERMALINK.format('gone')}</h2>@", [None]),
    "names": (
        "@<a name=a></a>\n<h2>A</h2>@<h2><a name=b>B</a></h2>@<a name=c><h2>C</h2></a>@",
        [None, *"abc"],
    ),
    "name in a paragraph": ("<p>Words <a name=x></a> and more words.</p><h2>A</h2>@", [None]),
    "terms": (
        "<h2 id=a>A</h2>@<dl><dt id=b>B</dt><dt>B2</dt><dd>@<dl><dt id=c>C</dt><dd>@</dd></dl>@</dd>"
        "<dt>D</dt><dd>@</dd><dt><a name=e></a>E</dt><dd>@</dd></dl>@",
        [*"abcbaea"],
    ),
    "rustdoc": (
        "<details open><summary><section id=a><h4>fn a</h4></section></summary>@</details>@",
        ["a", None],
    ),
    "bare section": ("<h2 id=a>A</h2>@<section id=b>@</section>@", [*"aba"]),
    "quoted heading": ("<h2 id=a>A</h2>@<blockquote><h2 id=b>B</h2>@</blockquote>@", [*"aba"]),
    "dropped heading": ("<h2 id=a>A</h2>@<h2 id=ad class=ad>Offer</h2>@", [*"aa"]),
    "late heading": ("<div id=a>@@@<h2>A</h2>@</div>", [None] * 4),
    "layout": ("<div id=content><h2>A</h2>@<h2>B</h2>@</div>", [None, None]),
    "repeated id": (
        "<h2 id=a>A</h2>@<h2 id=a>B</h2>@<h2><a name=c>C</a></h2>@<h2 id=c>D</h2>@",
        ["a", None, None, "c"],
    ),
    "odd characters": ('<h2 id="größe 100% f(x)#">A</h2>@', ["größe 100% f(x)#"]),
}


def page(body, headline="<h1>The marsh</h1>"):
    first, *rest = body.split("@")
    body = first + "".join(f"<p>{paragraph(number)}</p>{part}" for number, part in enumerate(rest))
    return f"<!DOCTYPE html><title>The marsh</title><div id=app><main>{headline}{body}</main></div>"


def read(html, url=URL):
    return extract(html, url, keep_selectors=["p, dt, h2, h3, h4"], drop_selectors=[".ad"], **RULES)


def anchors(article):
    return [block.anchor for block in article.blocks if block.text.startswith("On day")]


@pytest.mark.parametrize(("body", "expected"), PAGES.values(), ids=PAGES)
def test_anchors_as_generators_write_them(body, expected):
    assert anchors(read(page(body))) == expected


def test_the_headline_is_dropped_and_still_gives_its_anchor():
    article = read(page("@@", "<h1 id=top>The marsh</h1>"))
    assert article.blocks[0].verdict == "drop"
    assert anchors(pickle.loads(pickle.dumps(article))) == ["top", "top"]


def test_no_anchor_is_looked_for_until_one_is_read(monkeypatch):
    monkeypatch.setattr(Anchors, "_targets", property(lambda _: 1 / 0))
    article = read(page("<h2 id=a>A</h2>@@"))
    assert chunk(article) and records_of(article, URL, OutputShape())
    with pytest.raises(ZeroDivisionError):
        anchors(article)


@pytest.mark.parametrize("format", ["markdown", "text"])
def test_a_chunk_has_its_own_place(format):
    html = page("<section id=one><h2>One</h2>@@</section><section id=two class=late><h2>Two</h2>@@</section>")
    article = read(html, URL + "#old")
    one, two = chunk(article, 100, format=format)
    assert (one.anchor, two.anchor, two.origin) == ("one", "two", "primary")
    assert str(two.ancestry[-1]) == "section#two.late"
    assert lxml.html.fromstring(html).xpath(two.xpath)[0].get("id") == "two"
    assert chunk(article, format=format)[0].xpath == "/html/body/div/main"
    last = records_of(
        article, URL, OutputShape(mode="chunks", format=format, positions=True, max_tokens=100)
    )[-1].metadata
    assert last["ancestry"] == "body > div#app > main > section#two.late"
    assert (last["anchor"], last["section_url"], last["xpath"]) == ("two", f"{URL}#two", two.xpath)


def test_a_section_url_needs_an_address_and_no_anchor():
    def cited(html):
        records = records_of(read(html, None), "marsh.html", OutputShape(mode="blocks"))
        return [(record.metadata.get("anchor"), record.metadata.get("section_url")) for record in records]

    html = page("@<h2 id=a>A</h2>@")
    assert cited(html) == [(None, None), ("a", None), ("a", None)]
    canonical = html.replace("<title>", f"<link rel=canonical href={URL}><title>")
    assert cited(canonical) == [(None, URL), ("a", f"{URL}#a"), ("a", f"{URL}#a")]


@pytest.mark.parametrize(
    ("mode", "own", "key_in_0_1_0"),
    [
        ("blocks", {}, "ed517734-f316-5fb8-9881-a19de8c1c20e"),
        ("chunks", {}, "e2ebadf5-364c-5576-a91d-06081a4ae05f"),
        ("blocks", {"anchor": "mine"}, "f84f8165-43b6-5140-be2c-adb5831ebc35"),
        ("chunks", {"anchor": "mine"}, "3e4f06b0-fd1f-50ad-8603-af2b85326211"),
    ],
)
def test_keys_are_those_of_the_first_release(mode, own, key_in_0_1_0):
    def text(number):
        return (
            f"<p>Paragraph {number} tells how the wardens counted the flock at dawn, walked the sea wall, "
            "and wrote down what the tide had left, as they do every day of the winter.</p>"
        )

    body = "".join(map(text, range(6)))
    story = f"<div><article><h2>Counts</h2>{body}</article>{text(9)}</div>"
    html = f"<title>Marsh</title><section id=a>{story}</section>"
    last = records_of(
        extract(html, URL, siblings="keep", **RULES), URL, OutputShape(mode=mode, max_tokens=60), own
    )[-1]
    assert (last.metadata["origin"], last.metadata["anchor"]) == ("sibling", own.get("anchor", "a"))
    assert index_key(last) == key_in_0_1_0


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
def test_chromium_scrolls_to_the_section(tmp_path):
    tall = "<style>p {min-height: 700px} main {padding: 900px 0}</style><title>"
    expected = {}
    with serving() as server:
        for number, (body, _) in enumerate(PAGES.values()):
            html = page(body).replace("<title>", tall)
            server.routes[f"/{number}"] = reply(html, content_type="text/html; charset=utf-8")
            for record in records_of(
                read(html, server.url(f"/{number}")), None, OutputShape(mode="blocks", format="text")
            ):
                if "anchor" in record.metadata and record.text.startswith("On day"):
                    expected.setdefault(record.metadata["section_url"], record.text)
        frames = "".join(f'<iframe src="{url}" width=600 height=400></iframe>' for url in expected)
        server.routes["/"] = reply(
            f"""{frames}<pre id=found></pre><script>onload = () => found.textContent = JSON.stringify(
            Array.from(frames, frame => [...frame.document.querySelectorAll("p")].find(p => {{
              const top = p.getBoundingClientRect().top;
              return top > -1 && top < 400;
            }})?.textContent))</script>"""
        )
        command = [CHROMIUM, *FLAGS, f"--user-data-dir={tmp_path}", "--dump-dom", server.url()]
        dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    assert len(expected) > 20
    assert json.loads(lxml.html.fromstring(dom).get_element_by_id("found").text) == list(expected.values())


def test_without_the_html_a_chunk_cites_its_page():
    (whole,) = records_of(read(page("<h2 id=a>A</h2>@")), URL, OutputShape())
    (later,) = chunks_of(whole, OutputShape(mode="chunks"), Ids())
    (block,) = records_of_text("Some text.", "markdown", URL, URL, OutputShape(mode="blocks"), {})
    assert later.metadata["section_url"] == block.metadata["section_url"] == URL
    assert "anchor" not in later.metadata
