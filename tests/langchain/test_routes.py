import asyncio
import copy
import gzip
import pickle
from pathlib import Path

import pytest
from langchain_core.documents import Document
from langchain_core.documents.base import Blob
from langchain_text_splitters import RecursiveCharacterTextSplitter

from readability_loaders import ReadabilityError
from readability_loaders.langchain import (
    ReadabilityBlobParser,
    ReadabilityChunker,
    ReadabilityLoader,
    ReadabilityTransformer,
    key_encoder,
)
from tests.documents.pages import EXAMPLES, PROMO, RULES, page, paragraph, unplaced, words, write
from tests.documents.waiting import OffLoopCounter

FLAG = {"siblings": "flag", **RULES}


def raw(path, **metadata):
    return Document(Path(path).read_text(encoding="utf-8"), metadata={"source": str(path), **metadata})


@pytest.mark.slow
@pytest.mark.parametrize(
    "cut", [{"max_tokens": 64}, {"overlap": 20, "max_tokens": 128, "context": True, "text_fragments": True}]
)
@pytest.mark.parametrize("positions", [False, True])
def test_every_route_gives_the_same_chunks(cut, positions):
    paths = sorted(EXAMPLES.iterdir())
    options = {**FLAG, "positions": positions}
    expected = ReadabilityLoader(paths, mode="chunks", **options, **cut).load()
    assert {chunk.metadata["flagged"] for chunk in expected} == {True, False}
    chunker = ReadabilityChunker(**options, **cut)
    held = [raw(path) for path in paths]
    parser = ReadabilityBlobParser("chunks", **options, **cut)

    assert ReadabilityLoader(paths, **options).load_and_split(chunker) == expected
    assert chunker.transform_documents(held) == expected
    assert ReadabilityTransformer("chunks", **options, **cut).transform_documents(held) == expected
    assert [chunk for path in paths for chunk in parser.parse(Blob.from_path(path))] == expected

    def stored(chunks):
        return [
            (chunk.id, key_encoder(chunk), chunk.page_content, unplaced(chunk.metadata)) for chunk in chunks
        ]

    pages = ReadabilityTransformer(**options).transform_documents(held)
    assert stored(chunker.split_documents(pages)) == stored(expected)


def test_plain_text_is_not_chunked_as_markdown():
    pages = ReadabilityLoader(EXAMPLES / "docs-retries.html", format="text", **RULES).load()
    pages[0].page_content += "\n\n# a comment in a shell script\n\n" + paragraph(1) * 3
    assert not any("headings" in chunk.metadata for chunk in ReadabilityChunker(40).split_documents(pages))


@pytest.mark.parametrize("transformer", [ReadabilityTransformer(**FLAG), ReadabilityChunker(64, **FLAG)])
def test_the_callers_metadata_survives_and_their_documents_do_not_change(transformer):
    held = [Document(page(), metadata={"source": "a", "tenant": 7, "tags": ["x"], "language": None})]
    before = copy.deepcopy(held)
    for document in pickle.loads(pickle.dumps(transformer)).transform_documents(held):
        assert [document.metadata[key] for key in ("tenant", "tags", "language")] == [7, ["x"], "en"]
        document.metadata["tags"].append("y")
    assert held == before


def test_the_flag_survives_a_stock_splitter(tmp_path):
    splitter = RecursiveCharacterTextSplitter(chunk_size=5000, chunk_overlap=0)
    pieces = ReadabilityLoader(write(tmp_path), **FLAG).load_and_split(splitter)
    assert [piece.page_content for piece in pieces if piece.metadata["flagged"]] == [PROMO]
    assert not any(PROMO in piece.page_content for piece in pieces if not piece.metadata["flagged"])


def test_blocks_keep_their_headings_through_the_chunker(tmp_path):
    blocks = ReadabilityLoader(write(tmp_path), mode="blocks", **FLAG).load()
    chunks = ReadabilityChunker().split_documents(blocks)
    assert [(c.page_content, c.metadata) for c in chunks] == [(b.page_content, b.metadata) for b in blocks]


def test_our_documents_are_not_extracted_twice(tmp_path):
    pages = ReadabilityLoader(write(tmp_path), **FLAG).load()
    mixed = ReadabilityTransformer(**FLAG).transform_documents([raw(write(tmp_path, "b.html")), *pages])
    assert mixed[2:] == pages


@pytest.mark.parametrize("opening", ["", '<p align="center">Logo</p>\n\n', "<!-- draft -->\n\n"])
def test_markdown_from_elsewhere_is_chunked_as_it_is(opening):
    text = f"{opening}## Birds\n\n{paragraph(1)}\n\n{paragraph(2)}"
    chunks = ReadabilityChunker(45, tokenizer=words).split_documents([Document(text)])
    assert " ".join(chunk.page_content for chunk in chunks).split() == text.split()
    assert chunks[-1].metadata == {"headings": "Birds"}


@pytest.mark.parametrize("opening", ["\ufeff\r\n", '<?xml version="1.0"?>', "<!-- saved -->"])
def test_raw_html_is_recognised_as_people_save_it(opening):
    chunker = ReadabilityChunker(**RULES)
    assert chunker.split_documents([Document(opening + page())]) == chunker.split_documents(
        [Document(page())]
    )


@pytest.mark.parametrize("transformer", [ReadabilityTransformer(**RULES), ReadabilityChunker(64, **RULES)])
@pytest.mark.parametrize("metadata", [{}, {"source": "cms"}])
def test_ids_are_distinct_when_sources_are_missing_or_shared(transformer, metadata):
    held = [Document(html, metadata=metadata) for html in (page(), page(), page(sections=4))]
    ids = [document.id for document in transformer.transform_documents(held)]
    assert len(set(ids)) == len(ids) >= 3
    assert ids == [document.id for document in transformer.transform_documents(held)]


def test_links_resolve_against_the_source_of_held_html():
    held = Document(
        page(top=f'<a href="/map">The map</a> {paragraph(9)}'), metadata={"source": "https://example.com/a"}
    )
    (document,) = ReadabilityTransformer(links=True, **RULES).transform_documents([held])
    assert "(https://example.com/map)" in document.page_content


@pytest.mark.parametrize("make", [ReadabilityTransformer, ReadabilityChunker])
def test_one_bad_held_page_loses_no_other(make):
    held = [
        Document(page(sections=9), metadata={"source": "big"}),
        Document(page(), metadata={"source": "ok"}),
    ]
    with pytest.raises(ReadabilityError, match="max_bytes"):
        make(max_bytes=5000).transform_documents(held)
    skipping = make(max_bytes=5000, on_error="skip", **RULES)
    assert {document.metadata["source"] for document in skipping.transform_documents(held)} == {"ok"}
    assert [failure.source for failure in skipping.failures] == ["big"]


def test_failures_stay_on_the_loader_for_one_run(tmp_path):
    write(tmp_path)
    (tmp_path / "blank.html").write_text("<html><body></body></html>")
    (tmp_path / "report.html").write_bytes(b"%PDF-1.7\n\x00\x01")
    loader = ReadabilityLoader(tmp_path, on_error="skip", **RULES)
    for _ in range(2):
        assert len(loader.load()) == 1
        assert [Path(failure.source).name for failure in loader.failures] == ["blank.html", "report.html"]


JAPANESE = "<article><p>" + "干潟では毎朝、渡り鳥の数を数えています。" * 20 + "</p></article>"


@pytest.mark.parametrize(
    "blob",
    [
        Blob.from_data(f'<meta charset="shift_jis">{JAPANESE}'.encode("shift_jis")),
        Blob.from_data(f'<meta charset="shift_jis">{JAPANESE}'),
        Blob.from_data(JAPANESE.encode("shift_jis"), encoding="shift_jis"),
        Blob.from_data(JAPANESE.encode("euc_jp"), mime_type="text/html; charset=euc-jp"),
        Blob.from_data(gzip.compress(JAPANESE.encode()), path="birds.html.gz"),
    ],
)
def test_a_blob_is_decoded_by_its_own_charset(blob):
    (document,) = ReadabilityBlobParser(**RULES).parse(blob)
    assert document.page_content.startswith("干潟では毎朝")


@pytest.mark.parametrize(
    "make", [ReadabilityLoader, ReadabilityTransformer, ReadabilityBlobParser, ReadabilityChunker]
)
def test_a_misspelt_option_fails_at_construction(make):
    with pytest.raises(ReadabilityError, match="siblings"):
        make(sibling="flag")


def test_a_loader_pickles(tmp_path):
    loader = ReadabilityLoader(write(tmp_path), mode="chunks", max_tokens=64, **FLAG)
    assert pickle.loads(pickle.dumps(loader)).load() == loader.load()


def test_async_methods_agree_and_work_off_the_loop(tmp_path):
    counter, path = OffLoopCounter(), write(tmp_path)
    options = {"max_tokens": 64, "tokenizer": counter, **FLAG}
    loader = ReadabilityLoader(path, mode="chunks", **options)
    expected = loader.load()
    assert counter.run(loader.aload) == expected
    for transformer in (ReadabilityChunker(**options), ReadabilityTransformer("chunks", **options)):
        assert counter.run(lambda t=transformer: t.atransform_documents([raw(path)])) == expected


def test_loading_streams_and_works_inside_a_running_loop(tmp_path):
    path, asked = write(tmp_path), []

    def sources():
        for number in range(500):
            asked.append(number)
            yield path

    async def main():
        assert ReadabilityLoader(path, **RULES).load()
        documents = ReadabilityLoader(sources(), **RULES).alazy_load()
        await anext(documents)
        await documents.aclose()

    asyncio.run(main())
    assert len(asked) < 500
