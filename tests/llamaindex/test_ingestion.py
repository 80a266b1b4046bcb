"""A nightly re-index, through `IngestionPipeline` into embedded Chroma."""

import asyncio
import uuid
from pathlib import Path

import pytest
from chromadb import EphemeralClient, Settings
from llama_index.core import Document, VectorStoreIndex
from llama_index.core.embeddings import MockEmbedding
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import TokenTextSplitter
from llama_index.core.readers.base import ReaderConfig
from llama_index.core.schema import NodeRelationship, RelatedNodeInfo, TextNode
from llama_index.core.storage.docstore import SimpleDocumentStore
from llama_index.core.vector_stores import MetadataFilter, MetadataFilters
from llama_index.core.vector_stores.utils import node_to_metadata_dict
from llama_index.vector_stores.chroma import ChromaVectorStore
from pydantic import PrivateAttr

from readability_loaders.documents.keys import KEYS
from readability_loaders.llamaindex import (
    ReadabilityNodeParser,
    ReadabilityReader,
    ReadabilityTransform,
    delete_stale,
)
from tests.documents.pages import EXAMPLES, PROMO, RULES, WordModel, page, words, write

FLAG = {"siblings": "flag", **RULES}


class Counting(MockEmbedding):
    _model = PrivateAttr(default_factory=WordModel)

    def _get_text_embedding(self, text):
        return self._model.embed([text])[0].tolist()


class Nightly:
    def __init__(self, folder, *steps, **options):
        self.folder = folder
        self.reader = ReadabilityReader(on_error="skip", **FLAG, **options)
        self.embedding = Counting(embed_dim=512)
        self.steps = steps or [ReadabilityNodeParser(128)]
        client = EphemeralClient(Settings(anonymized_telemetry=False))
        self.collection = client.create_collection(f"test-{uuid.uuid4()}")
        self.pipeline = IngestionPipeline(
            transformations=[*self.steps, self.embedding],
            docstore=SimpleDocumentStore(),
            vector_store=ChromaVectorStore(self.collection),
        )

    def run(self):
        """How many chunks were embedded."""
        self.embedding._model.embedded.clear()
        documents = self.reader.load_data(self.folder)
        delete_stale(self.pipeline, documents)
        self.pipeline.run(documents=documents)
        return len(self.embedding._model.embedded)

    def texts(self, **where):
        return sorted(self.collection.get(where=where or None)["documents"])

    def fresh_texts(self):
        return sorted(node.text for node in self.steps[0](self.reader.load_data(self.folder)))

    def retrieved(self, **options):
        index = VectorStoreIndex.from_vector_store(self.pipeline.vector_store, self.embedding)
        return sorted(hit.text for hit in index.as_retriever(similarity_top_k=99, **options).retrieve("x"))


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["page", "blocks"])
def test_chroma_takes_our_metadata_and_a_second_run_embeds_nothing(mode):
    parser = ReadabilityNodeParser(128, positions=True, text_fragments=True)
    nightly = Nightly(EXAMPLES, parser, mode=mode, positions=True)
    assert nightly.run() == len(nightly.texts()) > 14
    nightly.pipeline.disable_cache = True
    assert nightly.run() == 0


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["page", "blocks", "chunks"])
@pytest.mark.parametrize(
    "parser", [ReadabilityNodeParser(128), TokenTextSplitter(chunk_size=128, chunk_overlap=0)]
)
def test_a_changed_page_leaves_no_stale_chunk(tmp_path, mode, parser):
    nightly = Nightly(tmp_path, parser, mode=mode)
    write(tmp_path, "other.html")
    for version in ({"sections": 5}, {"sections": 2, "promo": ""}, {"sections": 5}):
        write(tmp_path, **version)
        nightly.run()
        assert nightly.texts() == nightly.fresh_texts()


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["page", "blocks", "chunks"])
def test_documents_that_are_embedded_whole_leave_no_old_text(tmp_path, mode):
    nightly = Nightly(tmp_path, mode=mode, **({"max_tokens": 128} if mode == "chunks" else {}))
    del nightly.pipeline.transformations[0]
    path = Path(write(tmp_path))
    for html in (page(), page().replace(" the ", " that ", 3), page(site="Fen Times")):
        path.write_text(html, encoding="utf-8")
        nightly.run()
        documents = nightly.reader.load_data(tmp_path)
        assert nightly.texts() == sorted(document.text for document in documents)
    assert nightly.texts(site_name="Fen Times") == nightly.texts()
    assert nightly.run() == 0


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["page", "blocks"])
@pytest.mark.parametrize("is_shared", [False, True])
def test_a_document_with_a_source_of_its_own_leaves_no_old_text(tmp_path, mode, is_shared):
    nightly = Nightly(None, mode=mode)

    def ingest(path):
        documents = nightly.reader.load_data(path)
        for document in documents:
            document.relationships[NodeRelationship.SOURCE] = RelatedNodeInfo(
                node_id="site" if is_shared else path
            )
        delete_stale(nightly.pipeline, documents)
        nightly.pipeline.run(documents=documents)

    nightly.folder = tmp_path
    ingest(write(tmp_path, "other.html"))
    for version in ({"sections": 5}, {"sections": 5}, {"sections": 2, "promo": ""}):
        ingest(write(tmp_path, **version))
        assert nightly.texts() == nightly.fresh_texts()


def test_a_failed_page_keeps_its_old_chunks(tmp_path):
    nightly = Nightly(tmp_path)
    write(tmp_path, "good.html")
    path = write(tmp_path)
    nightly.run()
    before = nightly.texts()
    Path(path).write_bytes(b"%PDF-1.7\n\x00")
    assert (nightly.run(), nightly.texts(), len(nightly.reader.failures)) == (0, before, 1)


@pytest.mark.slow
@pytest.mark.parametrize("first", [[], [ReadabilityTransform(**FLAG)]])
def test_raw_html_is_upserted_by_the_callers_id(first):
    nightly = Nightly(None, *first, ReadabilityNodeParser(128, **FLAG))
    for html, is_new in ((page(sections=5), True), (page(sections=5), False), (page(promo=""), True)):
        assert bool(nightly.pipeline.run(documents=[Document(id_="marsh", text=html)])) == is_new
    assert nightly.texts() == sorted(node.text for node in nightly.steps[-1]([Document(text=page(promo=""))]))


def only(key, operator, value):
    return MetadataFilters(filters=[MetadataFilter(key=key, operator=operator, value=value)])


@pytest.mark.slow
def test_filters(tmp_path):
    nightly = Nightly(tmp_path)
    write(tmp_path, "old.html", promo="")
    new = write(tmp_path, "new.html", site="Fen Times", day="2025-06-01")
    nightly.run()
    assert nightly.texts(flagged=True) == [PROMO]
    assert nightly.texts(flagged=False) == [text for text in nightly.texts() if text != PROMO]
    assert nightly.retrieved(filters=only("site_name", "==", "Fen Times")) == nightly.texts(source=new) != []
    assert nightly.retrieved(filters=only("published_ts", ">=", 1735689600)) == nightly.texts(source=new)
    # MetadataFilter takes no booleans, so the flag goes in the store's own filter.
    assert nightly.retrieved(vector_store_kwargs={"where": {"flagged": False}}) == nightly.texts(
        flagged=False
    )


def test_no_key_of_ours_is_one_that_a_store_reserves():
    assert not set(KEYS) & set(node_to_metadata_dict(TextNode()))


def test_a_pipeline_can_hold_the_reader():
    config = ReaderConfig(reader=ReadabilityReader(**FLAG), reader_args=[str(EXAMPLES)])
    parser = ReadabilityNodeParser(128)
    nodes = IngestionPipeline(readers=[config], transformations=[parser]).run()
    assert nodes == parser(ReadabilityReader(**FLAG).load_data(EXAMPLES))


def held_pages():
    return [
        Document(id_=path.name, text=path.read_text(encoding="utf-8"), metadata={"source": path.name})
        for path in sorted(EXAMPLES.iterdir())
    ]


def steps():
    return [ReadabilityTransform(**FLAG), ReadabilityNodeParser(40, tokenizer=words, shown_keys=["title"])]


@pytest.mark.slow
def test_two_workers_and_the_async_run_agree_with_one():
    expected = IngestionPipeline(transformations=steps()).run(documents=held_pages())
    pipeline = IngestionPipeline(
        transformations=steps(), docstore=SimpleDocumentStore(), docstore_strategy="duplicates_only"
    )
    assert pipeline.run(documents=held_pages(), num_workers=2) == expected
    assert pipeline.run(documents=held_pages()) == []
    assert asyncio.run(IngestionPipeline(transformations=steps()).arun(documents=held_pages())) == expected


def test_a_saved_cache_serves_new_components(tmp_path, monkeypatch):
    first = IngestionPipeline(transformations=steps())
    expected = first.run(documents=held_pages())
    first.persist(str(tmp_path))
    second = IngestionPipeline(transformations=steps())
    second.load(str(tmp_path))
    monkeypatch.setattr("readability_loaders.loading.Job.records", None)
    monkeypatch.setattr(ReadabilityNodeParser, "_parse_nodes", None)
    assert second.run(documents=held_pages()) == expected
