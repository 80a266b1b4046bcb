"""A nightly re-index, through `index()` into embedded Chroma."""

import uuid
from pathlib import Path

import pytest
from chromadb import EphemeralClient, Settings
from langchain_chroma import Chroma
from langchain_core.embeddings import Embeddings
from langchain_core.indexing import InMemoryRecordManager, index
from langchain_text_splitters import RecursiveCharacterTextSplitter

from readability_loaders.langchain import ReadabilityLoader, key_encoder
from tests.documents.pages import EXAMPLES, PROMO, RULES, WordModel, paragraph, write


class Counting(WordModel, Embeddings):
    def embed_documents(self, texts):
        return self.embed(texts).tolist()

    def embed_query(self, text):
        return WordModel().embed([text])[0].tolist()


class Nightly:
    def __init__(self, folder):
        self.folder = folder
        self.model = Counting()
        client = EphemeralClient(Settings(anonymized_telemetry=False))
        self.store = Chroma(f"test-{uuid.uuid4()}", self.model, client=client)
        self.records = InMemoryRecordManager("pages")

    def loader(self, mode="chunks", **options):
        budget = {"max_tokens": 128} if mode == "chunks" else {}
        defaults = {"siblings": "flag", "on_error": "skip", **budget, **RULES}
        return ReadabilityLoader(self.folder, mode=mode, **{**defaults, **options})

    def run(self, documents=None, encoder=key_encoder, cleanup="scoped_full", **options):
        """How many chunks were embedded. The batches are small, so that a page spans several."""
        self.model.embedded.clear()
        documents = documents or self.loader(**options)
        index(
            documents,
            self.records,
            self.store,
            batch_size=7,
            cleanup=cleanup,
            source_id_key="source",
            key_encoder=encoder,
        )
        return len(self.model.embedded)

    def texts(self, **where):
        return sorted(self.store.get(where=where or None)["documents"])

    def fresh_texts(self):
        return sorted(chunk.page_content for chunk in self.loader().load())


@pytest.fixture
def nightly(tmp_path):
    return Nightly(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["page", "blocks", "chunks"])
def test_chroma_takes_our_documents_as_they_are(nightly, mode):
    options = {"siblings": "flag", "positions": True, "text_fragments": mode == "chunks"}
    documents = ReadabilityLoader(EXAMPLES, mode=mode, **options).load()
    ids = nightly.store.add_documents(documents)
    assert {stored.id: stored for stored in nightly.store.get_by_ids(ids)} == {d.id: d for d in documents}


@pytest.mark.slow
def test_a_second_run_embeds_nothing(nightly, tmp_path):
    write(tmp_path, sections=10)
    assert nightly.run() == len(nightly.fresh_texts()) > 14
    assert nightly.run() == 0
    assert nightly.run(cleanup="incremental") > 0  # why the manual advises against it


@pytest.mark.slow
@pytest.mark.parametrize(
    ("encoder", "positions"), [(key_encoder, False), (key_encoder, True), ("sha256", False)]
)
@pytest.mark.parametrize("headings", [True, False])
def test_a_paragraph_at_the_top_embeds_at_most_three_chunks(nightly, tmp_path, encoder, positions, headings):
    options = {"encoder": encoder, "positions": positions, "drop_selectors": [] if headings else ["h2"]}
    write(tmp_path, sections=20)
    assert nightly.run(**options) > 30
    write(tmp_path, sections=20, top=paragraph(99))
    assert 1 <= nightly.run(**options) <= 3


def test_a_changed_page_leaves_no_stale_chunk(nightly, tmp_path):
    write(tmp_path, sections=6)
    nightly.run()
    write(tmp_path, sections=2, promo="")
    nightly.run()
    assert nightly.texts() == nightly.fresh_texts()


def test_a_new_template_embeds_nothing(nightly, tmp_path):
    path = Path(write(tmp_path))
    nightly.run()
    path.write_text(path.read_text().replace('id="page"', 'class="redesign"'))
    assert nightly.run() == 0


def test_corrected_metadata_reaches_the_store(nightly, tmp_path):
    write(tmp_path)
    nightly.run()
    write(tmp_path, site="Fen Times")
    nightly.run()
    assert nightly.texts() == nightly.texts(site_name="Fen Times") == nightly.fresh_texts()


@pytest.mark.slow
@pytest.mark.parametrize("broken", [b"%PDF-1.7\n\x00", b"<html><body></body></html>"])
def test_a_failed_page_keeps_its_old_chunks_unless_cleanup_is_full(nightly, tmp_path, broken):
    write(tmp_path, "good.html")
    path = write(tmp_path)
    nightly.run()
    before = nightly.texts()
    Path(path).write_bytes(broken)
    assert (nightly.run(), nightly.texts()) == (0, before)
    nightly.run(cleanup="full")
    assert nightly.texts(source=path) == []


def test_repeated_text_is_indexed_each_time(nightly, tmp_path):
    (tmp_path / "refrain.html").write_text("".join(f"<p>{paragraph(n % 2)}</p>" for n in range(12)))
    nightly.run(max_tokens=60)
    assert len(nightly.texts()) == 12
    assert all(uuid.UUID(key) for key in nightly.store.get()["ids"])


def test_the_encoder_also_serves_a_stock_splitter(nightly, tmp_path):
    splitter = RecursiveCharacterTextSplitter(chunk_size=200, chunk_overlap=0, add_start_index=True)
    write(tmp_path)
    assert nightly.run(nightly.loader(mode="page").load_and_split(splitter)) > 10
    write(tmp_path, top=paragraph(99))
    assert 1 <= nightly.run(nightly.loader(mode="page").load_and_split(splitter)) <= 3


@pytest.mark.slow
def test_filters(nightly, tmp_path):
    write(tmp_path, "old.html", promo="")
    new = write(tmp_path, "new.html", site="Fen Times", day="2025-06-01")
    nightly.run()
    assert nightly.texts(flagged=True) == [PROMO]
    assert nightly.store.similarity_search(PROMO, k=1)[0].page_content == PROMO
    assert nightly.store.similarity_search(PROMO, k=1, filter={"flagged": False})[0].page_content != PROMO
    assert nightly.texts(site_name="Fen Times") == nightly.texts(source=new) != []
    assert nightly.texts(published_ts={"$gte": 1735689600}) == nightly.texts(source=new)
