"""A cut inside inline code, or after a backslash, leaves the page's text as text."""

import html

import pytest
from markdown_it import MarkdownIt

from readability_loaders import chunk, extract

PROSE = "<p>The ferry leaves the harbour at dawn, and it is back before the shops close in the evening.</p>"
TAGS = "<img src=x onerror=alert(1)> and. Then "
READER = MarkdownIt("commonmark").enable("table")


@pytest.mark.parametrize("overlap", [0, 12])
@pytest.mark.parametrize("limit", [17, 24, 41, 90])
@pytest.mark.parametrize(
    ("around", "text"),
    [
        ("<p>Write <code>{}</code> there.</p>", TAGS * 9),
        ("<p>A ` and <code>{}</code> there.</p>", f"` {TAGS} `` " * 9),
        ("<p><code>{}</code></p>", "<b>`<i>" * 40),
        ("<ul><li>Write <code>{}</code></ul>", TAGS * 9),
        ("<table><tr><th>a<th>b<tr><td>`<td><code>{}</code></table>", TAGS * 9),
        ("<p>Write {}</p>", "<b>x" * 60),
    ],
)
def test_no_chunk_has_live_html(around, text, limit, overlap):
    page = f"<article>{PROSE}{around.format(html.escape(text))}{PROSE}</article>"
    chunks = chunk(extract(page, content_selector="article"), limit, overlap, len)
    assert sum(part.text.count("<") for part in chunks) >= text.count("<")
    for part in chunks:
        assert len(part.text) == part.tokens <= limit
        tokens = [inner for token in READER.parse(part.text) for inner in (token, *(token.children or ()))]
        assert [token.content for token in tokens if token.type.startswith("html")] == []


def test_the_span_is_closed_and_reopened():
    article = extract(
        f"<article>{PROSE}<p><code>{'word ' * 30}</code></p></article>", content_selector="article"
    )
    parts = [part.text for part in chunk(article, 60, 0, len) if "word" in part.text]
    assert len(parts) > 2
    assert all(part.count("`") == 2 and part.endswith("word`") for part in parts)
