"""`chunk` on extracted pages."""

import pickle
from pathlib import Path

import pytest

from readability_loaders import chunk, extract
from readability_loaders.chunking import ChunkSettings, chunk_text
from tests.chunking.promises import broken_promises

PAGES = sorted((Path(__file__).parents[2] / "examples" / "pages").glob("*.html"))
URL = "https://example.com/page"
PROMO = "Subscribe to our weekly letter today and get the best of the harbour news, free, in your inbox."


def article_of(body, **options):
    return extract(f"<title>Tides</title><main>{body}</main>", URL, content_selector="main", **options)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.parametrize("format", ["markdown", "text"])
def test_an_article_and_its_bare_rendering_are_cut_alike(page, format):
    article = extract(page.read_bytes(), URL, links=True, images=True)
    source = getattr(article, format)
    for max_tokens in (64, 256, 512):
        settings = ChunkSettings(max_tokens, 20, format=format, text_fragments=True)
        chunks = chunk(article, max_tokens, 20, format=format, text_fragments=True)
        bare = chunk_text(source, settings, title=article.title, url=URL)
        assert broken_promises(source, chunks, max_tokens, settings.count) == []
        assert [(c.text, c.start, c.link) for c in chunks] == [(c.text, c.start, c.link) for c in bare]
        assert format == "text" or chunks == bare


@pytest.mark.parametrize("format", ["markdown", "text"])
def test_a_chunk_knows_its_blocks_and_their_headings(write, format):
    names = ["Using <code>a*b</code>", "C# and 2 * 3 [sic]", "<em>Very</em> <a href=/x>big</a> __init__"]
    body = "".join(f"<h{2 + n}>{name}</h{2 + n}><p>{write.paragraph(6)}</p>" for n, name in enumerate(names))
    chunks = chunk(article_of(body, links=True), 150, format=format)
    path = ("Using a*b", "C# and 2 * 3 [sic]", "Very big __init__")
    assert [piece.headings for piece in chunks] == [path[:1], path[:2], path]
    assert [[block.kind for block in piece.blocks] for piece in chunks] == [["heading", "paragraph"]] * 3
    assert all(piece.text.endswith(piece.blocks[-1].text) for piece in chunks)


@pytest.mark.parametrize("format", ["markdown", "text"])
@pytest.mark.parametrize("max_tokens", [64, 5000])
def test_flagged_text_never_shares_a_chunk(write, format, max_tokens):
    body = "".join(f"<p>{write.paragraph(5).replace(' the ', ', the ')}</p>" for _ in range(8))
    html = f"<div><div class=content>{body}</div><p>{PROMO}</p></div>"
    article = extract(html, engine="readability", siblings="flag")
    chunks = chunk(article, max_tokens, overlap=30, format=format)
    assert [piece.text for piece in chunks if piece.flagged] == [PROMO]
    assert not any("Subscribe" in piece.text for piece in chunks if not piece.flagged)
    assert broken_promises(getattr(article, format), chunks, max_tokens, ChunkSettings().count) == []


def test_a_page_without_content_has_no_chunks():
    assert chunk(extract("<html></html>")) == []


def test_chunks_survive_pickling(write):
    chunks = chunk(article_of(f"<p>{write.paragraph(20)}</p>"), 64)
    copies = pickle.loads(pickle.dumps(chunks))
    assert copies == chunks
    assert copies[0].blocks == chunks[0].blocks


def test_a_string_in_place_of_an_article_is_refused():
    with pytest.raises(TypeError, match="extract"):
        chunk("<p>text</p>")
