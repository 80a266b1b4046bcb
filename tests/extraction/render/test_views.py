import gc
import pickle
from itertools import pairwise

import lxml.html
import pytest
from lxml import etree

from readability_loaders import extract
from tests.extraction.render.rendering import views

PAGE = """<h2>A</h2><p>one <a href="/x" onclick="y()">two</a></p><h3>B</h3><ol start=3><li>three<li>four</ol>
<img src="i.png" onerror="y()" alt='"&gt;'><h3>gone</h3><pre class="language-c">a &lt; b</pre><h2>C</h2>
<table><tr><th colspan=2 style="color:red">x<tr><td>1<td>H<sub>2</sub>O</table><p hidden>secret</p>
<dl><dt>t<dd>&lt;script&gt;</dl>"""
PROSE = (
    "<p>The ferry leaves the harbour at dawn, and it is back before the shops close in the evening.</p>" * 4
)


def test_heading_paths():
    paths = {block.text: block.headings for block in views(PAGE, dropping=["gone"]).blocks}
    assert [paths[text] for text in ("A", "one two", "four", "a < b", "t")] == [
        ("A",),
        ("A",),
        ("A", "B"),
        ("A", "B"),
        ("C",),
    ]


def test_hidden_blocks():
    (block,) = views(PAGE).hidden
    assert (block.text, block.origin, block.verdict, block.reason) == (
        "secret",
        "outside",
        "drop",
        "hidden_attribute",
    )
    assert lxml.html.document_fromstring(PAGE).xpath(block.xpath)[0].text == "secret"


@pytest.mark.parametrize("format", ["markdown", "text"])
def test_only_separators_lie_between_spans(format):
    rendered = views(PAGE, images=True, dropping=["gone"])
    text, spans = rendered.layout(format)
    kept = [index for index, block in enumerate(rendered.blocks) if block.verdict == "keep"]
    assert [span.block for span in spans if span.block is not None] == kept
    assert sum(span.block is None for span in spans) == (format == "markdown")
    assert (spans[0].start, spans[-1].end) == (0, len(text))
    assert {text[one.end : other.start] for one, other in pairwise(spans)} <= {
        "\n",
        "\n\n",
    }


def test_html_is_written_from_an_allow_list():
    assert views(PAGE, base_url="https://example.com/", dropping=["gone"]).html.replace("\n", "") == (
        '<h2>A</h2><p>one <a href="https://example.com/x">two</a></p><h3>B</h3>'
        '<ol start="3"><li><p>three</p></li><li><p>four</p></li></ol>'
        '<p><img src="https://example.com/i.png" alt="&quot;&gt;"></p>'
        '<pre><code class="language-c">a &lt; b</code></pre><h2>C</h2>'
        '<table><tr><th colspan="2">x</th></tr><tr><td>1</td><td>H<sub>2</sub>O</td></tr></table>'
        "<dl><dt>t</dt><dd>&lt;script&gt;</dd></dl>"
    )


def test_views_are_picklable_and_hold_no_element():
    rendered = views("<div>" * 1500 + PAGE, links=True)
    copy = pickle.loads(pickle.dumps(rendered))
    assert (copy.layout("markdown"), copy.html, copy.blocks) == (
        rendered.layout("markdown"),
        rendered.html,
        rendered.blocks,
    )


@pytest.mark.slow
def test_an_article_lets_the_tree_go():
    def elements():
        gc.collect()
        return sum(type(thing) is etree._Element for thing in gc.get_objects())

    before = elements()
    article = extract(f"<article>{PROSE}</article>")
    assert article.has_content
    assert elements() <= before


def test_nothing_kept_renders_as_nothing():
    rendered = views("<p>a</p><img src=a.png>", images=True, dropping=["a"])
    assert (rendered.layout("markdown"), rendered.layout("text"), rendered.html) == (("", ()), ("", ()), "")


def test_the_base_element_resolves_targets():
    html = f'<base href="/docs/"><article>{PROSE}<p>It is all in <a href="a">the timetable</a>, as ever.'
    assert "(https://example.com/docs/a)" in extract(html, "https://example.com/x/y", links=True).markdown


def test_an_image_that_a_selector_drops_is_not_shown():
    html = f"<article>{PROSE}<div class=ad><img src=ad.png></div><img src=a.png>{PROSE}</article>"
    markdown = extract(html, images=True, drop_selectors=[".ad"]).markdown
    assert "a.png" in markdown
    assert "ad.png" not in markdown
