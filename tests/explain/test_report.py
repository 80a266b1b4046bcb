import pickle
import subprocess
import sys

import lxml.html
import pytest

from readability_loaders import ReadabilityError, chunk, extract
from readability_loaders.chunking import ChunkSettings
from readability_loaders.explain import report_html
from tests.explain.pages import FERRY, explain, story


def texts(tree, selector):
    return [element.text_content() for element in tree.cssselect(selector)]


def framed(article):
    frame = lxml.html.fragment_fromstring(article._repr_html_())
    assert (frame.tag, frame.get("sandbox"), len(frame)) == ("iframe", "", 0)
    return lxml.html.fromstring(frame.get("srcdoc"))


@pytest.fixture
def report(tmp_path):
    def written(*flags):
        assert explain(FERRY, "--html", tmp_path / "report.html", *flags).stdout == ""
        return lxml.html.fromstring((tmp_path / "report.html").read_bytes())

    return written


def test_it_shows_every_block_in_order_with_its_verdict_reason_and_ancestry(report):
    article = extract(FERRY.read_bytes(), siblings="flag")
    blocks = (*article.blocks, *article.hidden_blocks)
    tree = report("--siblings", "flag")
    assert {block.verdict for block in blocks} == {"keep", "flag", "drop"}
    assert [row.get("class") for row in tree.cssselect(".block")] == [f"block {b.verdict}" for b in blocks]
    assert texts(tree, ".block .text") == [block.text for block in blocks]
    assert texts(tree, ".reason code") == [block.reason for block in blocks]
    assert texts(tree, ".block dd:nth-of-type(3)") == [" > ".join(map(str, b.ancestry)) for b in blocks]
    for block, numbers in zip(blocks, texts(tree, ".block dd:first-of-type small"), strict=True):
        assert block.reason.describe() == (f"{block.reason} ({numbers})" if numbers else block.reason)
    assert texts(tree, ".primary .text") == [block.text for block in blocks if block.origin == "primary"]
    assert texts(tree, ".primary h2") == ["Winning container article.story"]
    assert texts(tree, ".flag .copy") == ["p.reader-offer"]
    assert all(tree.cssselect(link.get("href")) for link in tree.cssselect("nav a"))


def test_it_names_the_source_of_each_metadata_field(report):
    sources = extract(FERRY.read_bytes()).metadata_sources
    shown = set(texts(report(), "aside dt")) - {"not found"}
    assert shown == {f"{name} from {source}" for name, source in sources.items()}


@pytest.mark.parametrize("format", ["markdown", "text"])
@pytest.mark.parametrize("max_tokens", [30, 200])
def test_boundaries_stand_where_chunk_cuts(report, max_tokens, format):
    chunks = chunk(extract(FERRY.read_bytes()), max_tokens, format=format)
    marks = report("--max-tokens", max_tokens, "--text-format", format).cssselect(".chunk")
    assert len(marks) == len(chunks) > 1
    for number, (mark, piece) in enumerate(zip(marks, chunks, strict=True), 1):
        assert mark.text_content().startswith(f"Chunk {number} {piece.tokens} token")
        is_inside = not piece.blocks[0].text.startswith(piece.text.lstrip("#> ")[:8])
        assert ("in the block above" in mark.text_content()) == is_inside
        row = mark.xpath(f"{'preceding' if is_inside else 'following'}-sibling::details[1]")[0]
        assert texts(row, ".text") == [piece.blocks[0].text]


def test_a_notebook_shows_the_same_also_after_pickling(report):
    article = extract(FERRY.read_bytes())
    restored = pickle.loads(pickle.dumps(article))
    assert restored == article
    assert texts(framed(restored), "main, aside") == texts(report(), "main, aside")


def test_without_a_token_table_only_the_boundaries_are_left_out(report, monkeypatch):
    def no_table(name):
        raise ReadabilityError("There is no table.")

    monkeypatch.setattr("readability_loaders.chunking.tokens._encoding_counter", no_table)
    article = extract(FERRY.read_bytes())
    for tree in (framed(article), report()):
        assert "Chunk boundaries are left out" in tree.text_content()
        assert not tree.cssselect(".chunk")
        assert len(tree.cssselect(".block")) == len(article.blocks) + len(article.hidden_blocks)


def test_a_notebook_does_not_download_the_table(monkeypatch):
    asked_for = []
    monkeypatch.setattr("readability_loaders.chunking.encodings.is_at_hand", lambda name: False)
    monkeypatch.setattr("readability_loaders.chunking.tokens._encoding_counter", asked_for.append)
    assert "Chunk boundaries are left out" in framed(extract(FERRY.read_bytes())).text_content()
    assert asked_for == []


def test_depth_and_long_names_do_not_multiply_the_reports_size():
    page = f"<div class='{'x' * 50_000}'>" + "<div>" * 1500 + story(100)
    assert len(report_html(extract(page), "page", ChunkSettings())) < 200_000


@pytest.mark.slow
def test_extracting_does_not_import_the_report():
    code = "import sys, readability_loaders as r; r.extract('<p>Hi'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert (
        "readability_loaders.extraction.pipeline" in modules and "readability_loaders.explain" not in modules
    )
