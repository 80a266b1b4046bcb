import asyncio
import copy
from pathlib import Path

import fsspec
import pytest
from llama_index.core import Document, SimpleDirectoryReader
from llama_index.core.node_parser import TokenTextSplitter
from llama_index.core.schema import MetadataMode

from readability_loaders import ReadabilityError
from readability_loaders.chunking import ChunkSettings
from readability_loaders.langchain import ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityNodeParser, ReadabilityReader, ReadabilityTransform
from tests.documents.pages import BIRDS, EXAMPLES, PROMO, RULES, page, paragraph, unplaced, words, write
from tests.documents.waiting import OffLoopCounter

FLAG = {"siblings": "flag", **RULES}
SEEN = (MetadataMode.EMBED, MetadataMode.LLM)


def raw(path, **metadata):
    return Document(text=Path(path).read_text(encoding="utf-8"), metadata={"source": str(path), **metadata})


def content(nodes):
    return [(node.node_id, node.text, unplaced(node.metadata)) for node in nodes]


def routes(paths, cut, extra_info):
    reader, parser = ReadabilityReader(**FLAG), ReadabilityNodeParser(**FLAG, **cut)
    held = [raw(path, **extra_info) for path in paths]
    return [
        ReadabilityReader(mode="chunks", **FLAG, **cut).load_data(paths, extra_info),
        parser(reader.load_data(paths, extra_info=extra_info)),
        parser(held),
        parser(ReadabilityTransform(**FLAG)(held)),
        ReadabilityTransform(mode="chunks", **FLAG, **cut)(held),
        ReadabilityTransform(mode="chunks", **cut)(reader.load_data(paths, extra_info)),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "cut", [{"max_tokens": 64}, {"overlap": 20, "max_tokens": 128, "context": True, "text_fragments": True}]
)
def test_every_route_gives_langchains_chunks(cut):
    paths = sorted(EXAMPLES.iterdir())
    chunks = ReadabilityLoader(paths, mode="chunks", **FLAG, **cut).load()
    for nodes in routes(paths, cut, {}):
        assert content(nodes) == [
            (chunk.id, chunk.page_content, unplaced(chunk.metadata)) for chunk in chunks
        ]
        assert all(node.get_content(mode) == node.text for node in nodes for mode in SEEN)


def test_nodes_cite_their_section_wherever_the_html_is_at_hand(tmp_path):
    path = tmp_path / "marsh.html"
    path.write_text(page().replace("<h2>Week 2", "<h2 id=last>Week 2"))
    read, _, parsed, _, transformed, _ = routes([path], {"max_tokens": 64}, {"url": "https://example.com/m"})
    for nodes in (read, parsed, transformed):
        cited = {
            node.metadata["headings"] for node in nodes if node.metadata["section_url"].endswith("/m#last")
        }
        assert cited == {"Week 2"}


def test_a_document_stored_before_section_urls_does_not_embed_one():
    metadata = {"url": "https://example.com/m", "flagged": False, "ancestry": "body"}
    (node,) = ReadabilityNodeParser()([Document(text="Text.", metadata=metadata)])
    assert node.metadata["section_url"] == metadata["url"]
    assert not any("section_url" in node.get_content(mode) for mode in SEEN)


def test_the_budget_counts_a_section_url_that_is_shown():
    html = page().replace("<h2>Week 1", f"<h2 id={'-'.join(BIRDS)}>Week 1")
    parser = ReadabilityNodeParser(100, shown_keys=["section_url"], **RULES)
    nodes = parser([Document(text=html, metadata={"source": "https://example.com/m"})])
    seen = [node.get_content(MetadataMode.LLM) for node in nodes]
    assert any("section_url: https://example.com/m#curlew-dunlin" in text for text in seen)
    assert max(map(ChunkSettings().count, seen)) <= 100


@pytest.mark.slow
def test_the_budget_counts_the_metadata_string_on_every_route():
    cut = {"max_tokens": 60, "tokenizer": words, "shown_keys": ["title", "headings"], "text_fragments": True}
    first, *others = routes(sorted(EXAMPLES.iterdir()), cut, {"note": "five words of my own"})
    assert all(content(nodes) == content(first) for nodes in others)
    for nodes in (first, *others):
        embedded = [node.get_content(mode) for node in nodes for mode in SEEN]
        assert 55 < max(map(words, embedded)) <= 60
        assert all("title: " in text and "note: five" in text and "ancestry" not in text for text in embedded)


def test_the_longer_metadata_string_and_the_parents_templates_count():
    parent = Document(
        text=" ".join(map(paragraph, range(9))),
        metadata={"title": "Mine", "summary": "long " * 20},
        excluded_embed_metadata_keys=["summary"],
        metadata_template="{key} is {value}",
        metadata_separator=" and ",
        text_template="Facts first. {metadata_str} Now the text. {content}",
    )
    nodes = ReadabilityNodeParser(60, tokenizer=words)([parent])
    assert all(words(node.get_content(MetadataMode.LLM)) <= 60 for node in nodes)
    assert nodes[0].get_content(MetadataMode.EMBED).startswith("Facts first. title is Mine Now")
    assert "Mine and summary is" in nodes[0].get_content(MetadataMode.LLM)


def test_metadata_that_fills_the_budget_is_refused():
    with pytest.raises(ReadabilityError, match="max_tokens"):
        ReadabilityNodeParser(20, tokenizer=words)([Document(text="Text.", metadata={"note": "long " * 30})])


def test_nodes_know_their_source_neighbours_and_offsets(tmp_path):
    article, promo = ReadabilityReader(**FLAG).load_data(write(tmp_path))
    *nodes, flagged = ReadabilityNodeParser(64).get_nodes_from_documents([article, promo])
    assert [node.ref_doc_id for node in (*nodes, flagged)] == [article.id_] * len(nodes) + [promo.id_]
    assert [node.next_node.node_id for node in nodes[:-1]] == [node.id_ for node in nodes[1:]]
    assert [node.prev_node.node_id for node in nodes[1:]] == [node.id_ for node in nodes[:-1]]
    assert all(article.text[node.start_char_idx : node.end_char_idx] == node.text for node in nodes)


@pytest.mark.parametrize("steps", [[], [ReadabilityTransform(**FLAG)]])
def test_nodes_of_raw_html_point_at_it_but_claim_no_offsets_in_it(steps):
    held = [Document(id_="mine", text=page(), metadata={"tenant": 7, "tags": ["x"], "language": None})]
    before, nodes = copy.deepcopy(held), held
    for step in (*steps, ReadabilityNodeParser(64, **FLAG)):
        nodes = step(nodes)
    assert {(node.ref_doc_id, node.start_char_idx) for node in nodes} == {("mine", None)}
    assert (nodes[-1].text, nodes[-1].prev_node, nodes[-2].next_node) == (PROMO, None, None)
    for node in nodes:
        assert [node.metadata[key] for key in ("tenant", "tags", "language")] == [7, ["x"], "en"]
        node.metadata["tags"].append("y")
    assert held == before


def test_the_base_parsers_own_options_hold(tmp_path):
    documents = ReadabilityReader(**RULES).load_data(write(tmp_path))
    parser = ReadabilityNodeParser(
        64, include_metadata=False, include_prev_next_rel=False, id_func=lambda index, _: f"n{index}"
    )
    node = parser(documents)[1]
    assert (node.id_, node.metadata, node.prev_node) == ("n1", {}, None)


def test_the_flag_survives_a_stock_splitter_whose_budget_our_metadata_does_not_eat(tmp_path):
    documents = ReadabilityReader(positions=True, **FLAG).load_data(write(tmp_path))
    nodes = TokenTextSplitter(chunk_size=60, chunk_overlap=0)(documents)
    assert [node.text for node in nodes if node.metadata["flagged"]] == [PROMO]


def test_as_a_file_extractor(tmp_path):
    write(tmp_path, "[draft] marsh.html")
    reader, parser = ReadabilityReader(**FLAG), ReadabilityNodeParser(64)
    directory = SimpleDirectoryReader(tmp_path, file_extractor={".html": reader}, raise_on_error=True)
    expected = parser(reader.load_data(tmp_path))
    for documents in (directory.load_data(), asyncio.run(directory.aload_data())):
        nodes = parser(documents)
        assert [(node.id_, node.text) for node in nodes] == [(node.id_, node.text) for node in expected]
        assert {node.metadata["file_name"] for node in nodes} == {"[draft] marsh.html"}


def test_as_a_file_extractor_on_another_file_system():
    fs = fsspec.filesystem("memory")
    fs.pipe("/site/marsh.html", page(title="Größe").encode("utf-16"))
    extractors = {".html": ReadabilityReader(**RULES)}
    (document,) = SimpleDirectoryReader(
        "/site", fs=fs, file_extractor=extractors, raise_on_error=True
    ).load_data()
    assert (document.metadata["source"], document.metadata["title"]) == ("/site/marsh.html", "Größe")


def test_failures_stay_on_the_reader_for_one_run(tmp_path):
    sources = [tmp_path / "missing.html", write(tmp_path)]
    with pytest.raises(ReadabilityError, match="missing"):
        ReadabilityReader().load_data(sources)
    reader = ReadabilityReader(on_error="skip", **RULES)
    for _ in range(2):
        assert len(reader.load_data(sources)) == 1
        assert [failure.cause for failure in reader.failures] == ["not_found"]


def test_async_methods_agree_and_work_off_the_loop(tmp_path):
    counter, path = OffLoopCounter(), write(tmp_path)
    options = {"max_tokens": 64, "tokenizer": counter, **FLAG}
    reader = ReadabilityReader(mode="chunks", **options)
    expected = content(reader.load_data(path))

    async def consumed_on_the_loop():
        return list(await reader.alazy_load_data(path))

    for work in (
        consumed_on_the_loop,
        lambda: reader.aload_data(path),
        lambda: ReadabilityNodeParser(**options).acall([raw(path)]),
        lambda: ReadabilityTransform(mode="chunks", **options).acall([raw(path)]),
    ):
        assert content(counter.run(work)) == expected


def test_reading_streams(tmp_path):
    path, reader = write(tmp_path), ReadabilityReader(**RULES)
    sources = iter([path] * 500)

    async def main():
        documents = reader.astream_data(sources)
        await anext(documents)
        await documents.aclose()

    asyncio.run(main())
    next(reader.lazy_load_data(sources))
    assert list(sources)


def test_our_documents_are_not_extracted_twice(tmp_path):
    documents = ReadabilityReader(**FLAG).load_data(write(tmp_path))
    assert ReadabilityTransform()(documents) == documents


@pytest.mark.slow
def test_our_own_workers_count_the_metadata_string_too():
    held = [raw(path) for path in sorted(EXAMPLES.iterdir())]
    options = {"mode": "chunks", "max_tokens": 64, "shown_keys": ["title"], **FLAG}
    assert ReadabilityTransform(workers=2, **options)(held) == ReadabilityTransform(**options)(held)
