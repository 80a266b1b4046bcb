# ruff: noqa: E501 (each tool's markup stays on one line)
import pytest

from tests.extraction.render.rendering import markdown, read_back, text


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<ul><li><p>a</p><li>b<ol><li>c<li>d</ol><li>e</ul>", "- a\n- b\n  1. c\n  2. d\n- e"),
        ("<ol start=9><li>a<li>b<p>c</p></ol>", "9. a\n10. b\n\n    c"),
        ("<ol reversed><li>a<li>b</ol>", "2. a\n1. b"),
        ("<ol><li>a<li value=7>b<li>c</ol>", "1. a\n7. b\n8. c"),
        ("<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>", "- a\n  - b\n- c"),
        ("<ul><li>a<ol start=3><li>b</ol></ul>", "- a\n\n  3. b"),
        ("<ul><li>a<ul><li>b</ul>c</ul>", "- a\n  - b\n\n  c"),
        ("<ol><li>a</ol><ol><li>b</ol>", "1. a\n\n1) b"),
        ("<blockquote><p>a<br>b</p><blockquote>c</blockquote></blockquote>", "> a  \n> b\n>\n> > c"),
        ("<blockquote>a</blockquote><blockquote>b</blockquote>", "> a\n\n> b"),
        ("<dl><dt>a<dd>b<dt><code>c</code><dd><p>d</dl>", "**a**\n\nb\n\n**`c`**\n\nd"),
        ("<ol><li class=message><blockquote class=messageText>a</blockquote></ol>", "a"),
        ("<ul><li><p>a<p>b<p>c<p>d</ul>", "a\n\nb\n\nc\n\nd"),
    ],
)
def test_lists_and_quotes(html, expected):
    assert markdown(html) == expected


def test_text_has_no_marks():
    assert text("<ol><li>a<blockquote>b</blockquote></ol>") == "a\n\nb"


def test_an_item_whose_first_block_is_dropped_keeps_its_mark():
    assert markdown("<ol><li>a<li><p>x<p>b</ol>", dropping=["x"]) == "1. a\n2. b"


def test_deep_nesting_reads_back_whole():
    html = "".join(f"<ul><li>w{depth}" for depth in range(300))
    assert read_back(html).text_content().split() == [f"w{depth}" for depth in range(300)]


FOOTNOTES = {
    "pandoc": (
        '<a href="#fn1"><sup>1</sup></a>',
        '<ol><li id="fn1"><p>The note.<a href="#r">↩︎</a></p></li></ol>',
    ),
    "kramdown": (
        '<sup><a href="#fn:1">1</a></sup>',
        '<ol><li id="fn:1">The note. <a href="#r">↩</a></li></ol>',
    ),
    "wikipedia": (
        '<sup><a href="#cite_note-1"><span>[</span>1<span>]</span></a></sup>',
        '<ol><li id="cite_note-1"><span class="mw-cite-backlink"><a href="#r">^</a></span> The note.</li></ol>',
    ),
    "sphinx": (
        '<a class="footnote-reference" href="#f">[1]</a>',
        '<aside id="f"><span class="label"><span>[</span><a href="#r">1</a><span>]</span></span><p>The note.</p></aside>',
    ),
    "by hand": ('<sup><a href="#n">1</a></sup>', '<p id="n"><sup>1</sup> The note.</p>'),
}


@pytest.mark.parametrize("links", [False, True])
@pytest.mark.parametrize("name", FOOTNOTES)
def test_footnotes(name, links):
    mark, note = FOOTNOTES[name]
    html = f"<p>A claim{mark}(sic).</p>{note}"
    assert markdown(html, links=links).split() == ["A", "claim[^1]\\(sic).", "[^1]:", "The", "note."]
    assert read_back(html, links=links).findtext(".//li[@class='footnote-item']/p") == "The note. "


def test_a_mark_without_its_note_does_not_join_its_word():
    html = '<p>In 2019<sup><a href="#fn3">3</a></sup> it grew.</p>'
    assert (markdown(html), text(html)) == ("In 2019[3] it grew.", "In 2019 3 it grew.")


def test_a_note_cannot_define_a_link():
    assert "[^" not in markdown('<p>a<sup><a href="#n">1</a></sup></p><p id="n">javascript:alert(1)</p>')
